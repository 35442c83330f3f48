//! The costume graph, and answers from it.
//!
//! Names in a question are linked to entities, and the question model says what kind of question it is and
//! which relation it asks for. Facts around the entities are then weighed against all of the question.

mod answer;
mod asked;
mod books;
mod claim;
mod compare;
mod contrast;
pub mod crf;
pub mod graph;
pub mod grow;
pub mod index;
pub mod layout;
pub mod lexicon;
mod overview;
pub mod parser;
pub mod picture;
mod sentences;
mod talk;
mod telling;
mod weigh;
mod wording;

pub use self::answer::{Answerer, GraphAnswer, Pipeline, SURE, TrainingCandidate};
pub use self::asked::{ABOUT, NOTHING, paths};
pub use self::claim::Claim;
pub use self::sentences::scope;
pub use self::talk::Topic;
pub use self::weigh::{FEATURES, Features, Weigher};

#[cfg(test)]
pub(crate) mod fixtures;
#[cfg(test)]
mod tests;
