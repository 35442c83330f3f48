//! The small models that every answer needs. They run without Burn, so they work before the reader has been downloaded.

use docent_shared::model::{ClassifierFiles, ModelError};
use docent_shared::weights::WeightsError;

use crate::ask::Scorer;
use crate::ask::plan::Planner;
use crate::ask::topics::Topics;
use crate::costume::Weigher;
use crate::perceptron::Perceptron;

pub struct Classifiers {
    pub planner: Planner,
    pub topics: Topics,
    pub weigher: Weigher,
    pub scorer: Scorer,
}

impl Classifiers {
    /// Each file fits only the features of the code that it was trained with.
    pub fn from_files(files: &ClassifierFiles<impl AsRef<[u8]>>) -> Result<Self, ModelError> {
        let unfit = |name: &'static str| {
            move |cause: WeightsError| ModelError(format!("the {name} doesn't fit this version of Docent: {cause}"))
        };
        Ok(Self {
            planner: Planner::from_bytes(files.planner.as_ref()).map_err(unfit("planner"))?,
            topics: Topics::from_bytes(files.topics.as_ref()).map_err(unfit("topic model"))?,
            weigher: Weigher::from_bytes(files.weigher.as_ref()).map_err(unfit("weigher"))?,
            scorer: Scorer(Perceptron::from_bytes(files.scorer.as_ref()).map_err(unfit("scorer"))?),
        })
    }
}

#[cfg(test)]
pub mod tests {
    use std::sync::LazyLock;

    use super::*;

    fn files() -> ClassifierFiles<Vec<u8>> {
        let read = |name: &str| std::fs::read(format!("../models/weights/{name}.bin")).unwrap();
        ClassifierFiles {
            planner: read("planner"),
            topics: read("topics"),
            weigher: read("weigher"),
            scorer: read("scorer"),
        }
    }

    pub static SHIPPED: LazyLock<Classifiers> = LazyLock::new(|| Classifiers::from_files(&files()).unwrap());

    #[test]
    fn a_file_of_other_features_is_an_error_that_names_it() {
        let swapped = ClassifierFiles { scorer: files().weigher, ..files() };
        assert!(Classifiers::from_files(&swapped).err().unwrap().0.starts_with("the scorer doesn't fit"));
    }
}
