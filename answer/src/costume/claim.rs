//! How strong a claim the graph has on a question.

use docent_shared::model::ModelError;
use docent_shared::ontology::Class;

use super::answer::Answerer;
use super::asked::{Asked, Role};
use super::parser::Kind;
use super::wording::DRESSING;
use crate::language::Language;
use crate::phrases::has;

#[derive(Clone, Copy)]
pub struct Claim {
    /// The bytes of the longest thing that it names, and whether that is worn.
    pub thing: usize,
    pub is_worn: bool,
    /// It speaks of a dynasty, a grade, a classic or old times.
    pub is_dated: bool,
    /// It opens with a thing or an occasion.
    pub is_subject: bool,
    /// It describes what it asks for.
    pub is_reverse: bool,
    /// It plainly asks for one relation of a thing, and the graph has that.
    pub is_stated: bool,
    /// That it is on dress.
    pub probability: f32,
}

impl Answerer<'_> {
    pub async fn claim(&self, question: &str) -> Result<Claim, ModelError> {
        let asked = Asked::new(self, question, Language::of(question)).await?;
        let longest = asked.things().max_by_key(|named| named.bytes.len());
        let (thing, is_worn) =
            longest.map_or((0, false), |named| (named.bytes.len(), named.senses[0].class <= Class::Part));
        let is_dated = asked.named.iter().any(|named| matches!(named.role, Role::Dynasty | Role::Grade))
            || asked.book.is_some()
            || has(&asked.text, "古代|古人|古时|ancient");
        let by_words = match () {
            () if thing > 3 && (is_worn || asked.words.len() < 5) => 0.9,
            () if thing > 0 && asked.words.len() < 3 => 0.7,
            () if (is_dated || asked.named.len() > asked.things().count()) && has(&asked.text, DRESSING) => 0.75,
            () => 0.1,
        };
        let probability =
            if self.parser.is_some() { 0.3 * by_words + 0.7 * (1.0 - asked.is(Kind::Other)) } else { by_words };
        let mut facts =
            longest.iter().flat_map(|named| &named.senses).flat_map(|sense| self.graph.facts(&sense.name, false));
        let is_stated = asked.words.len() <= 5 && facts.any(|fact| asked.probability(&[&fact.relation]) > 0.7);
        Ok(Claim {
            is_stated,
            thing,
            is_worn,
            is_dated,
            is_subject: asked
                .named
                .iter()
                .any(|named| named.bytes.start == 0 && matches!(named.role, Role::Thing | Role::Occasion)),
            is_reverse: asked.is(Kind::Reverse) > 0.5,
            probability,
        })
    }
}
