//! An answer that the curator has fixed or forbidden, as a site stores it.

use serde::{Deserialize, Serialize};

use crate::answer::Citation;
use crate::record::{Kind, RecordId};
use crate::site::Bilingual;

/// The id of the article that the fixed answers form.
pub const ARTICLE: &str = "answers.csv";

pub fn is_fixed_answers(id: &RecordId) -> bool {
    *id == RecordId::new(Kind::Article, ARTICLE)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ruling {
    pub wordings: Vec<Wording>,
    /// `None` forbids an answer.
    pub answer: Option<Bilingual>,
    /// The article that holds the answer, and so can be cited.
    pub record: RecordId,
}

/// One way of asking, and what Docent would have made of it without the ruling.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub text: String,
    pub subjects: Vec<RecordId>,
    pub answers: Vec<String>,
    pub citations: Vec<Citation>,
}
