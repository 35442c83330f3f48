//! What the Studio's page and its server say to each other.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::answer::Answer;
use crate::inventory::{Inventory, Switch};
use crate::record::RecordId;

pub const MAX_UPLOAD_MEGABYTES: usize = 256;
/// The most files in one drop.
pub const MAX_DROPPED: usize = 5000;

/// What the page asks for every second.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub is_chinese: bool,
    /// It changes whenever the [`Overview`] does.
    pub stamp: String,
    /// It changes whenever the site would.
    pub folder_stamp: String,
    pub preview: Preview,
    pub job: Option<Job>,
    pub hall: Option<Hall>,
}

impl Status {
    /// Whether the last job published the folder as it no longer is.
    pub fn is_job_outdated(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.work != Work::Translation && job.folder_stamp != self.folder_stamp)
    }

    /// Whether there is a zip of the folder as it is now.
    pub fn has_zip(&self) -> bool {
        let is_made = |job: &Job| job.work == Work::Zip && matches!(job.outcome, Some(Ok(_)));
        self.job.as_ref().is_some_and(is_made) && !self.is_job_outdated()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// How often it has been built.
    pub builds: u64,
    pub is_current: bool,
    /// Why the last build failed.
    pub failure: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Work {
    Upload,
    Zip,
    Hall,
    Translation,
}

/// Slow work, of which one runs at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub work: Work,
    /// That of the folder when it started.
    pub folder_stamp: String,
    pub progress: String,
    /// With `None`, it is still running.
    pub outcome: Option<Result<String, String>>,
}

/// The site as it is served on the hall's Wi-Fi.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hall {
    pub address: String,
    /// The address as a QR code, in SVG.
    pub code: String,
    /// That of the folder which it was built from.
    pub folder_stamp: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub stamp: String,
    pub folder: String,
    /// The names of the exhibitions in the user's own Docent folder.
    pub others: Vec<String>,
    pub inventory: Inventory,
    /// `exhibition.toml`, as it is written.
    pub settings: Value,
    /// The published ones.
    pub records: Vec<Named>,
    /// The rooms, the tour and the highlights as the site has them, whether they are set or worked out.
    pub hall: crate::hall::Hall,
    /// The site's poster, by its path in `media/`.
    pub poster: Option<String>,
    /// Likewise.
    pub plan: Option<String>,
    pub has_keys: bool,
    /// The first translations, with the unread ones in front.
    pub drafts: Vec<Draft>,
    pub unread_drafts: usize,
    /// Those that are asked most come first.
    pub questions: Vec<Asked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Named {
    pub id: RecordId,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub chinese: String,
    pub english: String,
    pub is_reviewed: bool,
}

/// A question that visitors have sent in, and how often for each reason.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Asked {
    pub question: String,
    pub unanswered: usize,
    pub wrong: usize,
}

/// Gives one setting a value. Null takes it away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub path: Vec<String>,
    pub value: Value,
}

impl Change {
    pub fn new(path: &[&str], value: impl Into<Value>) -> Self {
        Self { path: path.iter().map(|key| (*key).to_owned()).collect(), value: value.into() }
    }
}

/// It has no `Debug`, as some hold keys.
#[derive(Clone, Serialize, Deserialize)]
pub enum Command {
    Edit(Vec<Change>),
    Flip {
        switch: Switch,
        is_public: bool,
    },
    /// Asks where dropped files belong, by their paths.
    Sort(Vec<String>),
    Ask(String),
    /// With empty keys, the saved ones are used.
    Upload {
        key_id: String,
        secret: String,
    },
    Zip,
    OpenHall,
    CloseHall,
    Translate {
        llm: String,
        model: String,
        key: String,
    },
    Review(Draft),
    FetchQuestions {
        token: String,
    },
    /// Takes a visitor's question off the list, and publishes nothing.
    Dismiss(String),
    /// Opens a table or a text in its own program. An empty path opens the folder.
    Show(String),
    /// Turns to another exhibition, by its path or by a name.
    Open(String),
    Language {
        is_chinese: bool,
    },
    Quit,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reply {
    Done,
    /// For each dropped file, its path in the exhibition, or why it is not taken.
    Places(Vec<Result<String, String>>),
    Answer(Box<Answer>),
}
