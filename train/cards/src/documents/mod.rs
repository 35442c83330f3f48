//! The paper's public benchmarks. Each gives text and boxes, so they measure labelling and not OCR.
//!
//! Class 0 is no entity; an entity of kind `k` begins with class `2k + 1` and goes on with `2k + 2`.

mod cord;
mod funsd;
mod invoices;
mod sroie;

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use docent_engine::card::{Card, Node};
use docent_engine::ocr::geometry::Rect;
use docent_engine::ocr::{Glyph, TextLine, spell};
use docent_shared::card::{CardGraph, HAN_FEATURE, Pieces};
use docent_shared::model::ModelError;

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

/// A model's chances for every glyph of a page, in reading order.
struct Labelled<'a> {
    lines: &'a [TextLine],
    /// Line, glyph, and the chance of no entity and then of each kind's two classes.
    glyphs: Vec<(usize, usize, &'a [f32])>,
}

struct Entity {
    kind: usize,
    places: Vec<(usize, usize)>,
    /// The chance of its kind, summed over its glyphs.
    mass: f32,
}

/// The likeliest kind, with its chance.
fn likeliest(chances: &[f32]) -> Option<(usize, f32)> {
    let kinds = chances[1..].chunks(2).map(|pair| pair[0] + pair[1]).enumerate();
    kinds.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 > chances[0])
}

impl Labelled<'_> {
    /// A word has one kind, by its glyphs' mean chances. One that begins no entity joins the last of its kind.
    fn entities(&self) -> Vec<Entity> {
        let mut entities: Vec<Entity> = Vec::new();
        let glyph = |&(line, at, _): &(usize, usize, &[f32])| self.lines[line].glyphs[at];
        let is_one_word = |a: &_, b: &(usize, usize, &[f32])| {
            b.1 > 0
                && !glyph(b).after_space
                && [a, b].iter().all(|one| glyph(one).character.is_alphanumeric())
                && glyph(a).character.is_numeric() == glyph(b).character.is_numeric()
        };
        for word in self.glyphs.chunk_by(|a, b| is_one_word(a, b)) {
            let summed = |class: usize| word.iter().map(|glyph| glyph.2[class]).sum();
            let Some((kind, mass)) = likeliest(&(0..word[0].2.len()).map(summed).collect::<Vec<f32>>()) else {
                continue;
            };
            let (places, begins) =
                (word.iter().map(|glyph| (glyph.0, glyph.1)), word[0].2[2 * kind + 1] > word[0].2[2 * kind + 2]);
            match entities.iter_mut().rfind(|entity| entity.kind == kind).filter(|_| !begins) {
                Some(entity) => {
                    entity.places.extend(places);
                    entity.mass += mass;
                }
                None => entities.push(Entity { kind, places: places.collect(), mass }),
            }
        }
        entities
    }

    /// With a space between words and between lines.
    fn text(&self, entity: &Entity) -> String {
        let mut text = String::new();
        for &(line, at) in &entity.places {
            let glyph = self.lines[line].glyphs[at];
            text.extend((!text.is_empty() && (at == 0 || glyph.after_space)).then_some(' '));
            text.push(glyph.character);
        }
        text
    }

    /// Of a kind that a page has once. A text that stands in several places has all their votes.
    fn best(&self, entities: &[Entity], kind: usize) -> Option<Value> {
        let own: Vec<(String, f32)> = entities
            .iter()
            .filter(|entity| entity.kind == kind)
            .map(|entity| (self.text(entity), entity.mass))
            .collect();
        let votes = |text: &str| own.iter().filter(|one| one.0 == text).map(|one| one.1).sum::<f32>();
        own.iter().max_by(|a, b| votes(&a.0).total_cmp(&votes(&b.0))).map(|(text, _)| (kind, text.clone()))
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
        let mut totals = Metrics::new();
        for document in documents {
            let card = Card::new(&document.boxes.lines);
            let mut graph = card.graph(&card.edges(model.neighbours()));
            self.adapt(&card, &mut graph);
            let chances = model.scores(graph)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_join_into_entities_and_a_repeated_text_wins_the_vote() {
        let lines = [line("ab cd 7", [0.0; 4]), line("ef 9 9", [0.0; 4])];
        let certain: Vec<Vec<f32>> = [1, 0, 2, 2, 3, 2, 2, 3, 3]
            .map(|own| (0..5).map(|class| if class == own { 1.0 - own as f32 / -9.0 } else { 0.0 }).collect())
            .into();
        let places = (0..2).flat_map(|line| (0..5 - line).map(move |at| (line, at)));
        let page = Labelled {
            lines: &lines,
            glyphs: places.zip(&certain).map(|((line, at), own)| (line, at, &own[..])).collect(),
        };
        let best = [0, 1].map(|kind| page.best(&page.entities(), kind).unwrap().1);
        assert_eq!(best, ["ab cd ef", "9"]);
    }
}
