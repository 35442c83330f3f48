//! What a long job says about itself while it runs.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stage {
    /// Counted in bytes.
    Download,
    Detect,
    /// Counted in lines.
    Recognise,
    Label,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: Stage,
    pub done: u64,
    pub total: u64,
}

impl Progress {
    pub fn start(stage: Stage) -> Self {
        Self { stage, done: 0, total: 1 }
    }
}

pub type Report<'a> = &'a dyn Fn(Progress);
