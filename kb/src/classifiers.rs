//! The small models for answering that this program ships. A site gets them as chunks.

use std::sync::LazyLock;

use docent_answer::classifiers::Classifiers;
use docent_shared::model::{ClassifierFiles, ModelError};

pub static FILES: ClassifierFiles<&[u8]> = ClassifierFiles {
    planner: include_bytes!("../../models/weights/planner.bin"),
    topics: include_bytes!("../../models/weights/topics.bin"),
    weigher: include_bytes!("../../models/weights/weigher.bin"),
    scorer: include_bytes!("../../models/weights/scorer.bin"),
};

/// Commands answer with these and not with a site's, which fit only the release that built it.
pub fn shipped() -> Result<&'static Classifiers, ModelError> {
    static SHIPPED: LazyLock<Result<Classifiers, ModelError>> = LazyLock::new(|| Classifiers::from_files(&FILES));
    SHIPPED.as_ref().map_err(Clone::clone)
}
