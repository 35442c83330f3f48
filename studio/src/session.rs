//! What one running Studio knows beside the exhibition's files. None of it has to survive.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use docent_kb::t;
use docent_shared::relay::Feedback;
use docent_shared::studio::{Job, Status};
use tokio::sync::Notify;

use crate::workspace::{self, Workspace};
use crate::{Failure, Tools, hall, preview, questions};

/// In the workspaces' root, with the path of the exhibition that was last chosen in the page.
const LAST_CHOSEN: &str = "last.txt";

pub struct Session {
    pub tools: Tools,
    pub home: PathBuf,
    pub workspace: Workspace,
    folder: Mutex<PathBuf>,
    /// How often the Studio has written to the folder. It is held during each write.
    writes: Mutex<u64>,
    pub preview: preview::Builds,
    pub job: Mutex<Option<Job>>,
    pub hall: Mutex<Option<hall::Served>>,
    /// The visitors' questions that were fetched from the relay.
    pub fetched: Mutex<Vec<Feedback>>,
    pub quit: Notify,
}

/// A panic in one request leaves none of these values half made, so the lock stays usable.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes the folder if it is missing, and gives its whole path.
fn prepared(folder: &Path) -> Result<PathBuf, Failure> {
    let unusable = |cause: std::io::Error| {
        Failure::Refused(t!("无法使用文件夹 {}（{cause}）", "the folder {} can't be used ({cause})", folder.display()))
    };
    fs::create_dir_all(folder).map_err(unusable)?;
    if workspace::root().canonicalize()?.starts_with(folder.canonicalize().map_err(unusable)?) {
        return Err(Failure::Refused(t!(
            "{} 里还有别的东西；请为展览单独建一个文件夹",
            "{} holds other things too; give the exhibition a folder of its own",
            folder.display()
        )));
    }
    Ok(std::path::absolute(folder)?)
}

impl Session {
    pub fn open(folder: Option<PathBuf>, home: PathBuf, tools: Tools) -> Result<Self, Failure> {
        let workspace = Workspace::claim()?;
        let last = fs::read_to_string(workspace::root().join(LAST_CHOSEN)).ok().map(PathBuf::from);
        let folder = folder.or(last.filter(|last| last.is_dir()));
        let folder = folder.unwrap_or_else(|| home.join(t!("我的展览", "My exhibition")));
        Ok(Self {
            tools,
            folder: Mutex::new(prepared(&folder)?),
            home,
            workspace,
            writes: Mutex::default(),
            preview: preview::Builds::default(),
            job: Mutex::default(),
            hall: Mutex::default(),
            fetched: Mutex::default(),
            quit: Notify::new(),
        })
    }

    pub fn folder(&self) -> PathBuf {
        locked(&self.folder).clone()
    }

    /// `name` is a whole path, or the name of a folder in the home.
    pub fn turn_to(&self, name: &str) -> Result<(), Failure> {
        // Windows copies a path between quotation marks.
        let name = name.trim().trim_matches('"');
        if name.is_empty() {
            return Err(Failure::Refused(t!("请填写名称或文件夹的位置", "give a name, or a folder's path")));
        }
        self.ensure_idle()?;
        let folder = prepared(&self.home.join(name))?;
        hall::close(self);
        self.write(|_| Ok(fs::write(workspace::root().join(LAST_CHOSEN), folder.to_string_lossy().as_bytes())?))?;
        *locked(&self.folder) = folder;
        *locked(&self.job) = None;
        locked(&self.fetched).clear();
        Ok(())
    }

    /// Runs one write to the folder at a time, so that none undoes another.
    pub fn write(&self, write: impl FnOnce(&Path) -> Result<(), Failure>) -> Result<(), Failure> {
        let mut writes = locked(&self.writes);
        *writes += 1;
        write(&self.folder())
    }

    pub fn ensure_idle(&self) -> Result<(), Failure> {
        if self.is_busy() { Err(busy()) } else { Ok(()) }
    }

    fn is_busy(&self) -> bool {
        locked(&self.job).as_ref().is_some_and(|job| job.outcome.is_none())
    }

    /// It changes whenever the site would. A file's size and time alone may miss a quick second write.
    pub fn folder_stamp(&self) -> String {
        let writes = *locked(&self.writes);
        format!("{writes}-{}", (self.tools.fingerprint)(&self.folder(), &self.workspace.preview()))
    }

    /// It changes whenever the overview would.
    pub fn overview_stamp(&self, folder_stamp: &str) -> String {
        let folder = self.folder();
        let files = [questions::inbox(&folder), questions::dismissed(&folder)];
        let [inbox_bytes, dismissed_bytes] = files.map(|file| file.metadata().map_or(0, |metadata| metadata.len()));
        format!("{folder_stamp}-{inbox_bytes}-{dismissed_bytes}-{}", self.is_busy())
    }

    pub fn status(&self) -> Status {
        let folder_stamp = self.folder_stamp();
        let stamp = self.overview_stamp(&folder_stamp);
        let preview = self.preview.status(&folder_stamp);
        let job = locked(&self.job).clone();
        let hall = locked(&self.hall).as_ref().map(|served| served.hall.clone());
        Status { is_chinese: docent_kb::language::is_chinese(), stamp, folder_stamp, preview, job, hall }
    }
}

pub fn busy() -> Failure {
    Failure::Refused(t!("请等正在进行的发布或翻译结束", "wait for the publishing or the translation to finish"))
}
