//! The embedder's examples: a question, or a snatch of a passage, and the passage.

use docent_cards::Dice;
use docent_catalogue::passages::{embedded_text, passages, passages_of};

use crate::cases::Place;
use crate::corpus::{Corpus, Expected, Reference, prose};

/// The share of a batch that is written questions. They are few, and a table soon has them by heart.
const WRITTEN: f32 = 0.12;

pub struct Pairs {
    /// As the builder embeds them.
    pub passages: Vec<String>,
    written: Vec<(String, String)>,
}

impl Pairs {
    pub fn of(corpus: &Corpus) -> Self {
        let mut written = Vec::new();
        for (labelled, record) in corpus.labelled().filter(|(labelled, _)| labelled.reference != Reference::Via) {
            let span = match &labelled.expected {
                Expected::Span(span) => span,
                Expected::Field(_) => "",
                Expected::Nothing => continue,
            };
            let Some(place) = Place::likeliest(record, span, &labelled.question) else { continue };
            let holds = |passage: &&str| passage.contains(&prose(record)[place.bytes.clone()]);
            let passage = passages(prose(record)).into_iter().find(holds);
            written.extend(passage.map(|passage| (labelled.question.clone(), embedded_text(record, passage))));
        }
        for (_, passage) in &corpus.passages {
            for (asked, answer) in passage.qas.iter().filter_map(|asked| Some((asked, asked.answers.first()?.text()))) {
                let found = passages(&passage.context).into_iter().find(|text| text.contains(&answer));
                written.extend(found.map(|text| (asked.question.clone(), format!("{} {text}", passage.title))));
            }
        }
        let records = corpus.catalogue.records().iter();
        let all =
            records.flat_map(|record| passages_of(record).into_iter().map(move |text| embedded_text(record, text)));
        Self { passages: all.collect(), written }
    }

    /// Questions, and for each its passage.
    pub fn batch(&self, seed: u64, step: usize, size: usize) -> (Vec<String>, Vec<String>) {
        let mut dice = Dice::new(seed, step as u64);
        (0..size).map(|_| self.pair(&mut dice)).unzip()
    }

    fn pair(&self, dice: &mut Dice) -> (String, String) {
        if self.passages.is_empty() || (!self.written.is_empty() && dice.chance(WRITTEN)) {
            return dice.pick(&self.written).clone();
        }
        // Two snatches of the passage. It often loses one, so that meaning has to do what the words did.
        let mut passage: Vec<char> = dice.pick(&self.passages).chars().collect();
        let mut query = String::new();
        for cut in [false, dice.chance(0.6)] {
            let length = dice.count(4, 10).min(passage.len() / 2);
            let start = dice.count(0, passage.len() - length);
            query.extend(passage[start..start + length].iter().chain([&' ']));
            if cut {
                passage.splice(start..start + length, [' ']);
            }
        }
        (query, String::from_iter(passage))
    }
}
