//! Wrong characters of the right sound, as a pinyin keyboard gives them.

use docent_cards::Dice;
use docent_catalogue::sound::syllable;
use docent_catalogue::text::is_han;

use crate::corpus::Corpus;

/// The characters of all questions, so that a common one is a common typo.
pub struct Typos(Vec<char>);

impl Typos {
    pub fn of(corpus: &Corpus) -> Self {
        Self::among(corpus.questions.iter().map(|labelled| labelled.question.as_str()))
    }

    pub fn among<'a>(questions: impl Iterator<Item = &'a str>) -> Self {
        Self(questions.flat_map(str::chars).filter(|&c| is_han(c)).collect())
    }

    /// With the given chance, `text` has one typo.
    pub fn in_some(&self, text: &str, chance: f32, dice: &mut Dice) -> String {
        let mut typed: Vec<char> = text.chars().collect();
        if !typed.is_empty() && dice.chance(chance) {
            let (at, from) = (dice.count(0, typed.len() - 1), dice.count(0, self.0.len()));
            let alike = self.0[from..].iter().find(|&&c| c != typed[at] && syllable(c) == syllable(typed[at]));
            typed[at] = alike.copied().unwrap_or(typed[at]);
        }
        String::from_iter(typed)
    }
}
