//! The files of an exhibition, on disk or built in.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use docent_shared::site::MANIFEST;
use include_dir::{Dir, include_dir};

use crate::office::text::decode;
use crate::problem::Problem;
use crate::t;

pub static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");
/// Docent's own costume tables.
pub static COSTUME: Dir = include_dir!("$CARGO_MANIFEST_DIR/costume");
const MAX_FILE_MEGABYTES: u64 = 256;
/// Folders that lie deeper are not entered.
pub const MAX_DEPTH: usize = 8;

enum Source {
    Folder(PathBuf),
    BuiltIn(&'static Dir<'static>),
}

pub struct Files {
    source: Source,
    /// Every file's path from the top, with `/` between folders. A folder that was not entered ends in `/`.
    pub paths: BTreeSet<String>,
}

/// Hidden files, and the lock files of Office and WPS.
pub fn is_hidden(path: &str) -> bool {
    path.split('/').any(|name| name.starts_with(['.', '~']) || name == "__MACOSX")
}

pub fn extension(path: &str) -> String {
    Path::new(path).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file's name without its folder and its extension.
pub fn stem(path: &str) -> &str {
    Path::new(path).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

pub fn read_file(file: &Path, name: &str) -> Result<Vec<u8>, Problem> {
    let cause = match file.metadata() {
        Ok(metadata) if metadata.len() > MAX_FILE_MEGABYTES * 1_000_000 => {
            t!("超过了 {MAX_FILE_MEGABYTES} MB 的上限", "it is over the limit of {MAX_FILE_MEGABYTES} MB")
        }
        Ok(metadata) if !metadata.is_file() => t!("不是普通文件", "it is no plain file"),
        Err(cause) if cause.kind() == std::io::ErrorKind::NotFound => t!("没有这个文件", "there is no such file"),
        _ => match std::fs::read(file) {
            Ok(bytes) => return Ok(bytes),
            Err(cause) => t!(
                "无法读取（{cause}）；如果它正被别的程序打开，请先关闭",
                "it can't be read ({cause}); if another program has it open, close it"
            ),
        },
    };
    Err(Problem::new(name, None, cause))
}

impl Files {
    pub fn built_in(top: &'static Dir<'static>) -> Self {
        let mut paths = BTreeSet::new();
        let mut open = vec![top];
        while let Some(folder) = open.pop() {
            paths.extend(folder.files().map(|file| file.path().to_string_lossy().replace('\\', "/")));
            open.extend(folder.dirs());
        }
        Self { source: Source::BuiltIn(top), paths }
    }

    /// A site inside it, and hidden folders such as `.git`, are not entered.
    pub fn of_folder(top: &Path) -> Result<Self, Problem> {
        if !top.is_dir() {
            return Err(Problem::new(
                &top.display().to_string(),
                None,
                t!("没有这个文件夹", "there is no such folder"),
            ));
        }
        let mut paths = BTreeSet::new();
        let mut open = vec![String::new()];
        while let Some(folder) = open.pop() {
            let entries = top.join(&folder).read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
            for entry in entries.map_err(|cause| Problem::new(&top.join(&folder).display().to_string(), None, cause))? {
                let path = format!("{folder}{}", entry.file_name().to_string_lossy());
                // A link to a folder may lead in a circle, so only those at the top are followed.
                let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink()) && !folder.is_empty();
                let is_closed = is_link || is_hidden(&path) || path.split('/').count() > MAX_DEPTH;
                match entry.path().is_dir() {
                    false => drop(paths.insert(path)),
                    true if is_closed || entry.path().join(MANIFEST).exists() => drop(paths.insert(path + "/")),
                    true => open.push(path + "/"),
                }
            }
        }
        Ok(Self { source: Source::Folder(top.to_owned()), paths })
    }

    /// Where it is on disk, unless it is built in.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        match &self.source {
            Source::Folder(top) => Some(top.join(path)),
            Source::BuiltIn(_) => None,
        }
    }

    pub fn bytes(&self, path: &str) -> Result<Vec<u8>, Problem> {
        match &self.source {
            Source::Folder(top) => read_file(&top.join(path), path),
            Source::BuiltIn(top) => {
                let missing = || Problem::new(path, None, t!("没有这个文件", "there is no such file"));
                top.get_file(path).map(|file| file.contents().to_vec()).ok_or_else(missing)
            }
        }
    }

    pub fn text(&self, path: &str) -> Result<String, Problem> {
        decode(path, &self.bytes(path)?)
    }

    /// The path of a file that a cell names, which must lie in `folder` and not be a link to one outside it.
    /// Case doesn't count, as on Windows.
    pub fn within(&self, folder: &str, name: &str) -> Result<String, String> {
        let name = name.replace('\\', "/");
        let leaves = || t!("文件必须放在 {folder}/ 里面", "it leaves the folder {folder}/");
        if name.contains(':') || !Path::new(&name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(leaves());
        }
        let wanted = format!("{folder}/{name}");
        let path =
            self.paths.get(&wanted).or_else(|| self.paths.iter().find(|path| path.eq_ignore_ascii_case(&wanted)));
        let path = path.ok_or_else(|| t!("{folder}/ 里没有这个文件", "there is no such file in {folder}/"))?;
        if let Source::Folder(top) = &self.source {
            let ends = top.canonicalize().ok().zip(top.join(path).canonicalize().ok());
            if !ends.is_some_and(|(top, file)| file.starts_with(top.join(&path[..folder.len()]))) {
                return Err(leaves());
            }
        }
        Ok(path.clone())
    }

    /// The files in a folder, which is `""` or ends in `/`, that are not hidden and have one of `extensions`.
    pub fn with_extension(&self, folder: &str, in_subfolders: bool, extensions: &[&str]) -> Vec<String> {
        let is_inside = |path: &str| {
            let rest = path.split_at_checked(folder.len()).filter(|(start, _)| start.eq_ignore_ascii_case(folder));
            rest.is_some_and(|(_, rest)| !rest.ends_with('/') && (in_subfolders || !rest.contains('/')))
        };
        let fits =
            |path: &&String| is_inside(path) && !is_hidden(path) && extensions.contains(&extension(path).as_str());
        self.paths.iter().filter(fits).cloned().collect()
    }
}
