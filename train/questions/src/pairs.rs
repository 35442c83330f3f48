//! The embedder's examples: a question, or a snatch of a passage, and the passage.

use docent_cards::Dice;
use docent_engine::search::{embedded_text, passages, passages_of};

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
            let own = passages(prose(record));
            let overlaps = docent_engine::reader::excerpt::overlaps(&labelled.question, &own);
            let answers = |&passage: &usize| match &labelled.expected {
                Expected::Span(answer) => own[passage].contains(answer),
                Expected::Field(_) => true,
                Expected::Nothing => false,
            };
            let best = (0..own.len()).filter(answers).max_by(|&a, &b| overlaps[a].total_cmp(&overlaps[b]));
            written.extend(best.map(|best| (labelled.question.clone(), embedded_text(record, own[best]))));
        }
        for passage in &corpus.cmrc {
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
