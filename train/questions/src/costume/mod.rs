//! Examples for the question model, and the check of the graph's sources.

pub mod benchmarks;
pub mod sources;
pub mod templates;
pub mod weigher;

use std::ops::Range;

use docent_answer::costume::parser::{Kind, units};

/// A labelled question.
#[derive(Clone)]
pub struct Example {
    /// Folded.
    pub text: String,
    /// In units, each with its mark for the ranker. The tagger doesn't learn from a question that is not on dress.
    pub names: Vec<(Range<usize>, usize)>,
    pub kind: Option<Kind>,
    /// The candidates, of which the first is right; none if the relation is not labelled.
    pub paths: Vec<Vec<String>>,
}

/// The units that lie within `bytes` of a text.
fn span(text: &str, bytes: &Range<usize>) -> Range<usize> {
    let units = units(text);
    units.partition_point(|unit| unit.end <= bytes.start)..units.partition_point(|unit| unit.start < bytes.end)
}

/// Names that are found, given and right.
#[derive(Clone, Copy, Default)]
pub struct Spans {
    hits: usize,
    given: usize,
    right: usize,
}

impl Spans {
    pub fn add(&mut self, given: &[Range<usize>], right: &[Range<usize>]) {
        self.hits += given.iter().filter(|span| right.contains(span)).count();
        (self.given, self.right) = (self.given + given.len(), self.right + right.len());
    }

    /// Precision, recall and F1, by exact spans.
    pub fn scores(self) -> [f32; 3] {
        let share = |all: usize| self.hits as f32 / all.max(1) as f32;
        [share(self.given), share(self.right), 2.0 * share(self.given + self.right)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exact_span_is_a_hit() {
        let mut spans = Spans::default();
        spans.add(&[0..2, 3..5, 7..8, 9..10], &[0..2, 3..6]);
        assert_eq!(spans.scores(), [0.25, 0.5, 1.0 / 3.0]);
        assert_eq!(span("the 深衣", &(4..10)), 1..3);
    }
}
