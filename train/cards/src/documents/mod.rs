//! The paper's public benchmarks. Each gives text and boxes, so they measure labelling and not OCR.
//!
//! Class 0 is no entity; an entity of kind `k` begins with class `2k + 1` and goes on with `2k + 2`.

mod cord;
mod funsd;
mod invoices;
mod labelled;
mod sroie;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use docent_scan::card::{Card, Node};
use docent_scan::ocr::geometry::Rect;
use docent_scan::ocr::{Glyph, TextLine, spell};
use docent_shared::card::{CardGraph, HAN_FEATURE, Pieces};
use docent_shared::model::ModelError;

use self::labelled::{Labelled, likeliest};
use crate::archive::Archive;
use crate::lesson::{Boxes, Labeller, Lesson};
use crate::{Dice, lexicon};

/// A kind, and a text.
type Value = (usize, String);
/// Each metric's name and its counts on one page. The first is the published one.
type Metrics = Vec<(&'static str, Counts)>;
type Measure = fn(&Document, &Labelled) -> Metrics;
type Reader = fn(&Archive) -> anyhow::Result<Benchmark>;

pub const NAMES: [&str; 4] = ["funsd", "sroie", "cord-r", "rvl-cdip-invoices"];
const READERS: [Reader; 4] = [funsd::read, sroie::read, cord::read, invoices::read];

pub struct Benchmark {
    kinds: usize,
    pub training: Vec<Document>,
    pub validation: Vec<Document>,
    pub test: Vec<Document>,
    measure: Measure,
    /// For each of its [`texts`], if a frozen encoder has read them.
    pub pieces: HashMap<String, Arc<Pieces>>,
}

pub struct Document {
    boxes: Boxes<usize>,
    /// The page's own values, and then those of each line item.
    truth: Vec<Vec<Value>>,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    hits: usize,
    given: usize,
    shown: usize,
}

impl Counts {
    fn of<T: PartialEq>(given: &[T], shown: &[T]) -> Self {
        Self { hits: given.iter().filter(|one| shown.contains(one)).count(), given: given.len(), shown: shown.len() }
    }
}

fn classes(kind: usize) -> [usize; 2] {
    [2 * kind + 1, 2 * kind + 2]
}

/// A line within left, top, right and bottom, its characters evenly spaced. One without text gets a mark.
pub(crate) fn line(text: &str, [left, top, right, bottom]: [f32; 4]) -> TextLine {
    let characters: Vec<char> = Some(text.trim()).filter(|text| !text.is_empty()).unwrap_or("□").chars().collect();
    let glyph = |(at, &character): (usize, &char)| Glyph {
        character,
        at: (at as f32 + 0.5) / characters.len() as f32,
        confidence: 1.0,
        after_space: at > 0 && characters[at - 1].is_whitespace(),
    };
    TextLine {
        quad: Rect::new(left, top, (right - left).max(1.0), (bottom - top).max(1.0)).quad(),
        glyphs: characters.iter().enumerate().filter(|(_, c)| !c.is_whitespace()).map(glyph).collect(),
    }
}

fn unlabelled(lines: Vec<TextLine>) -> Boxes<usize> {
    Boxes { labels: lines.iter().map(|line| vec![0; line.glyphs.len()]).collect(), lines }
}

/// Takes every `step`th document out.
fn every(step: usize, documents: &mut Vec<Document>) -> Vec<Document> {
    let mut numbers = 1..;
    documents.extract_if(.., |_| numbers.next().is_some_and(|number: usize| number.is_multiple_of(step))).collect()
}

/// With one digit for all those that training varies.
fn text_of(node: &Node) -> String {
    spell(node.glyphs).replace(|c: char| ('3'..='9').contains(&c), "5")
}

/// Those of all their nodes.
pub fn texts(documents: &[Document]) -> BTreeSet<String> {
    documents.iter().flat_map(|own| Card::new(&own.boxes.lines).nodes).map(|node| text_of(&node)).collect()
}

impl Benchmark {
    fn new(kinds: usize, [training, validation, test]: [Vec<Document>; 3], measure: Measure) -> Self {
        Self { kinds, training, validation, test, measure, pieces: HashMap::new() }
    }

    /// `name` is one of [`NAMES`], and `folder` holds `NAME.tar.gz`.
    pub fn open(folder: &Path, name: &str) -> anyhow::Result<Self> {
        let read = NAMES.iter().position(|own| *own == name).map(|index| READERS[index]);
        let read = read.ok_or_else(|| anyhow::anyhow!("no benchmark is called {name}"))?;
        let benchmark = read(&Archive::open(&folder.join(format!("{name}.tar.gz")))?)?;
        anyhow::ensure!(!benchmark.training.is_empty(), "{name}.tar.gz has no pages to train on");
        Ok(benchmark)
    }

    /// Each metric's F1, from counts summed over the documents.
    pub fn score(&self, model: &dyn Labeller, documents: &[Document]) -> Result<Vec<(&'static str, f64)>, ModelError> {
        self.score_by(documents, |_, card| {
            let mut graph = card.graph(&card.edges(model.neighbours()));
            self.adapt(card, &mut graph);
            model.scores(graph)
        })
    }

    /// The score of a model that gives just the labels that it would be taught. The rest is lost to values that the
    /// page's text lacks, and in joining characters into values.
    pub fn ceiling(&self, documents: &[Document]) -> Result<Vec<(&'static str, f64)>, ModelError> {
        let certain = |own: usize| (0..self.classes()).map(move |class| f32::from(class == own));
        self.score_by(documents, |document, card| {
            Ok(document.boxes.labels_of(card).into_iter().flat_map(certain).collect())
        })
    }

    fn score_by(
        &self,
        documents: &[Document],
        chances: impl Fn(&Document, &Card) -> Result<Vec<f32>, ModelError>,
    ) -> Result<Vec<(&'static str, f64)>, ModelError> {
        let mut totals = Metrics::new();
        for document in documents {
            let card = Card::new(&document.boxes.lines);
            let chances = chances(document, &card)?;
            let places = card.nodes.iter().flat_map(|node| node.range.clone().map(|at| (node.line, at)));
            let glyphs = places.zip(chances.chunks(self.classes())).map(|((line, at), own)| (line, at, own)).collect();
            let metrics = (self.measure)(document, &Labelled { lines: card.lines, glyphs });
            totals.resize(metrics.len(), Default::default());
            for (total, (name, Counts { hits, given, shown })) in totals.iter_mut().zip(metrics) {
                let sum = total.1;
                *total = (name, Counts { hits: sum.hits + hits, given: sum.given + given, shown: sum.shown + shown });
            }
        }
        let f1 = |counts: Counts| 2.0 * counts.hits as f64 / (counts.given + counts.shown).max(1) as f64;
        Ok(totals.into_iter().map(|(name, counts)| (name, f1(counts))).collect())
    }
}

impl Lesson for Benchmark {
    fn classes(&self) -> usize {
        2 * self.kinds + 1
    }

    fn page(&self, dice: &mut Dice) -> Boxes<usize> {
        dice.pick(&self.training).boxes.varied(dice)
    }

    fn weight(&self, class: usize) -> f32 {
        if class % 2 == 1 { 2.0 } else { 0.6 }
    }

    fn lexicon(&self, size: usize) -> Vec<String> {
        let lines = self.training.iter().flat_map(|document| &document.boxes.lines);
        lexicon::of(lines.map(TextLine::text).collect::<Vec<_>>().iter().map(String::as_str), size)
    }

    fn validate(&self, model: &dyn Labeller) -> Result<f64, ModelError> {
        Ok(self.score(model, &self.validation)?.first().map_or(0.0, |metric| metric.1))
    }

    /// These pages have no Chinese, so that feature marks capitals, which folding would lose.
    fn adapt(&self, card: &Card, graph: &mut CardGraph) {
        for (node, own) in card.nodes.iter().zip(&mut graph.nodes) {
            own.pieces = self.pieces.get(&text_of(node)).cloned();
            for (glyph, features) in node.glyphs.iter().zip(&mut own.characters) {
                features[HAN_FEATURE] = f32::from(glyph.character.is_uppercase());
            }
        }
    }
}
