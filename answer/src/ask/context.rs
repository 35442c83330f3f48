//! What a conversation has been about. It comes back with each answer, so no earlier question is answered twice.

use docent_shared::answer::{MAX_QUESTION_CHARACTERS, Question};
use docent_shared::costume;
use docent_shared::record::RecordId;
use serde::{Deserialize, Serialize};

use super::Guide;
use super::focus::Focus;
use crate::costume::Topic;
use crate::library::AskError;

/// How many earlier questions count.
pub const REMEMBERED: usize = 8;
/// A longer list is not kept, but made again from its question.
pub const MOST_SUBJECTS: usize = 40;

/// The earlier questions, oldest first. Callers see it only as text.
#[derive(Default, Serialize, Deserialize)]
pub struct Context(pub Vec<Outcome>);

/// A question, and what its answer was about.
#[derive(Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub question: String,
    /// `None` for a long list.
    pub subjects: Option<Vec<RecordId>>,
    /// If the costume graph was asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dress: Option<Topic>,
    /// The question was on dress, and so leaves the records in focus as they were.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_on_dress: bool,
}

/// What the open page and the earlier questions are about.
pub struct Remembered<'a> {
    pub focus: Focus<'a>,
    pub dress: Option<Topic>,
    pub is_on_dress: bool,
}

impl Context {
    pub fn push(&mut self, outcome: Outcome) {
        self.0.push(outcome);
        self.0.drain(..self.0.len().saturating_sub(REMEMBERED));
    }

    /// The context that the question carries. `None` if it has none, or one that this engine didn't write.
    pub fn of(question: &Question) -> Option<Self> {
        let is_sound = |outcome: &Outcome| {
            let questions = outcome.dress.iter().map(|dress| &dress.question).chain([&outcome.question]);
            // A follow-up on dress is kept with the words that it took from the question before.
            questions.map(|text| text.chars().count()).all(|length| length <= 2 * MAX_QUESTION_CHARACTERS)
                && outcome.subjects.as_ref().is_none_or(|subjects| subjects.len() <= MOST_SUBJECTS)
                && outcome.dress.as_ref().is_none_or(|dress| dress.subjects.len() <= MOST_SUBJECTS)
        };
        let is_sound = |context: &Self| context.0.len() <= REMEMBERED && context.0.iter().all(is_sound);
        serde_json::from_str(&question.context).ok().filter(is_sound)
    }
}

impl<'a> Guide<'a> {
    pub(super) async fn remember(
        &'a self,
        open: Option<&RecordId>,
        context: &Context,
    ) -> Result<Remembered<'a>, AskError> {
        let catalogue = self.site.catalogue().await?;
        let dress = open.and_then(costume::name_of).map(Topic::of);
        let mut earlier = Remembered { focus: Focus::default(), is_on_dress: dress.is_some(), dress };
        if let Some(record) = open.and_then(|id| catalogue.get(id)) {
            earlier.focus.turn_to(catalogue, record);
        }
        for outcome in &context.0 {
            (earlier.dress, earlier.is_on_dress) = (outcome.dress.clone(), outcome.is_on_dress);
            if outcome.is_on_dress {
                continue;
            }
            let (query, pool) = earlier.focus.resolve(catalogue, &self.classifiers.planner, &outcome.question);
            let subjects = match &outcome.subjects {
                Some(ids) => ids.iter().filter_map(|id| catalogue.get(id)).collect(),
                None => {
                    let mut turn = self.turn(catalogue, &[]);
                    turn.reply(&query, &pool).await?;
                    turn.subjects
                }
            };
            earlier.focus.follow(catalogue, query, subjects);
        }
        Ok(earlier)
    }
}
