//! Labelled boxes as the model's input. Every example follows from the seed and its number alone, so a
//! run that is resumed sees what an unbroken one would.

use std::collections::HashMap;

use docent_catalogue::text::fold_character;
use docent_scan::card::Card;
use docent_scan::ocr::TextLine;
use docent_scan::ocr::geometry::Point;
use docent_shared::card::CardGraph;
use docent_shared::model::ModelError;

use crate::Dice;

/// The lines of a page, and a label for each of their glyphs.
#[derive(Clone)]
pub struct Boxes<L> {
    pub lines: Vec<TextLine>,
    pub labels: Vec<Vec<L>>,
}

impl<L: Copy> Boxes<L> {
    /// The label of every character of a card made of these lines, node after node.
    pub fn labels_of(&self, card: &Card) -> Vec<L> {
        card.nodes.iter().flat_map(|node| &self.labels[node.line][node.range.clone()]).copied().collect()
    }

    pub fn map<M>(self, change: impl Fn(L) -> M) -> Boxes<M> {
        let labels = self.labels.into_iter().map(|line| line.into_iter().map(&change).collect()).collect();
        Boxes { lines: self.lines, labels }
    }

    /// A real page is seen many times, so each time it is stretched, loses some boxes and gets other digits.
    pub fn varied(&self, dice: &mut Dice) -> Self {
        let (stretch, loss) = (Point::new(1.0 + dice.jitter(0.25), 1.0), *dice.pick(&[0.0, 0.05, 0.15]));
        let shift = dice.count(0, 9) as u32 * u32::from(dice.chance(0.5));
        let (mut lines, mut labels) = (Vec::new(), Vec::new());
        for (line, own) in self.lines.iter().zip(&self.labels).filter(|_| !dice.chance(loss)) {
            let mut line = line.clone();
            line.quad = line.quad.map(|point| Point::new(point.x * stretch.x, point.y * stretch.y));
            for glyph in &mut line.glyphs {
                // 0, 1 and 2 stay, since they begin years and end sums.
                let digit = glyph.character.to_digit(10).filter(|&digit| digit > 2);
                glyph.character =
                    digit.and_then(|digit| char::from_digit(3 + (digit + shift) % 7, 10)).unwrap_or(glyph.character);
            }
            lines.push(line);
            labels.push(own.clone());
        }
        Self { lines, labels }
    }
}

/// A trained model, of any backend.
pub trait Labeller {
    fn neighbours(&self) -> usize;

    /// The probability of each class, for every character of every node.
    fn scores(&self, graph: CardGraph) -> Result<Vec<f32>, ModelError>;
}

pub trait Lesson: Sync {
    fn classes(&self) -> usize;

    /// Labelled with classes.
    fn page(&self, dice: &mut Dice) -> Boxes<usize>;

    /// How much a character of this class counts in the loss.
    fn weight(&self, class: usize) -> f32;

    /// Its `size` commonest words.
    fn lexicon(&self, size: usize) -> Vec<String>;

    /// A score from 0 to 1, on pages that [`Lesson::page`] never gives.
    fn validate(&self, model: &dyn Labeller) -> Result<f64, ModelError>;

    /// A last change to the model's input.
    fn adapt(&self, _: &Card, _: &mut CardGraph) {}
}

/// The shares of things that training hides.
#[derive(Clone, Copy)]
pub struct Noise {
    pub nodes: f32,
    pub edges: f32,
    /// Replaced by one outside the vocabulary, so that its embedding is learnt too. So many nodes lose their pieces.
    pub characters: f32,
}

pub struct Example {
    pub graph: CardGraph,
    /// For every character, node after node.
    pub classes: Vec<usize>,
    pub masked: Vec<bool>,
}

pub fn example(lesson: &dyn Lesson, neighbours: usize, noise: Noise, dice: &mut Dice) -> Example {
    let boxes = lesson.page(dice);
    let card = Card::new(&boxes.lines);
    let mut edges = card.edges(neighbours);
    dice.shuffle(&mut edges);
    // The paper rounds down, which would spare every card with few edges; this rounds at random.
    let deleted = (noise.edges * edges.len() as f32 + dice.between(0.0, 1.0)) as usize;
    let mut graph = card.graph(&edges[deleted.min(edges.len())..]);
    lesson.adapt(&card, &mut graph);
    let characters = graph.nodes.iter_mut().flat_map(|node| &mut node.text);
    characters.filter(|_| dice.chance(noise.characters)).for_each(|character| *character = '\0');
    graph.nodes.iter_mut().for_each(|node| drop(node.pieces.take_if(|_| dice.chance(noise.characters))));
    let masked = graph.nodes.iter().map(|_| dice.chance(noise.nodes)).collect();
    Example { classes: boxes.labels_of(&card), masked, graph }
}

/// The `size` commonest characters of a run's first `pages`.
pub fn characters(lesson: &dyn Lesson, seed: u64, pages: u64, size: usize) -> String {
    let mut counts: HashMap<char, usize> = HashMap::new();
    for number in 0..pages {
        for glyph in lesson.page(&mut Dice::new(seed, number)).lines.iter().flat_map(|line| &line.glyphs) {
            *counts.entry(fold_character(glyph.character)).or_default() += 1;
        }
    }
    commonest(counts, size).collect()
}

pub(crate) fn commonest<T: Ord>(counts: HashMap<T, usize>, size: usize) -> impl Iterator<Item = T> {
    let mut ranked: Vec<_> = counts.into_iter().map(|(thing, count)| (std::cmp::Reverse(count), thing)).collect();
    ranked.sort();
    ranked.into_iter().take(size).map(|(_, thing)| thing)
}
