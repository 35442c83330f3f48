//! Field F1 and linking, over a set of cards.

use std::collections::BTreeMap;
use std::fmt;

use docent_shared::field::Field;
use docent_shared::record::RecordId;
use unicode_normalization::UnicodeNormalization;

/// A description needs this similarity; any other field must be equal.
const SIMILAR: f64 = 0.95;

/// What a card shows, or what was read from it.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub fields: BTreeMap<Field, String>,
    pub record: Option<RecordId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    hits: usize,
    given: usize,
    shown: usize,
}

#[derive(Debug, Default)]
pub struct Score {
    fields: BTreeMap<Field, Counts>,
    cards: usize,
    listed: usize,
    linked: usize,
    wrong_links: usize,
}

impl Score {
    /// Counts one card, and returns the fields that were wrong, missed or invented.
    pub fn add(&mut self, truth: &Reading, scan: &Reading) -> Vec<Field> {
        self.cards += 1;
        self.listed += usize::from(truth.record.is_some());
        self.linked += usize::from(scan.record.is_some() && scan.record == truth.record);
        self.wrong_links += usize::from(scan.record.is_some() && scan.record != truth.record);
        let mut wrong = Vec::new();
        for field in Field::ALL {
            let [shown, given] =
                [truth, scan].map(|reading| reading.fields.get(&field).map_or_else(Vec::new, |text| fold(text)));
            let hit = !shown.is_empty()
                && (given == shown || (field == Field::Description && similarity(&given, &shown) >= SIMILAR));
            let counts = self.fields.entry(field).or_default();
            counts.hits += usize::from(hit);
            counts.given += usize::from(!given.is_empty());
            counts.shown += usize::from(!shown.is_empty());
            wrong.extend((!hit && given != shown).then_some(field));
        }
        wrong
    }

    /// Of the fields that some card shows.
    fn f1s(&self) -> impl Iterator<Item = (Field, Counts, f64)> {
        let shown = self.fields.iter().filter(|(_, counts)| counts.shown > 0);
        shown.map(|(&field, &counts)| (field, counts, 2.0 * counts.hits as f64 / (counts.given + counts.shown) as f64))
    }

    /// Precision, recall and F1.
    pub fn by_field(&self) -> impl Iterator<Item = (Field, [f64; 3])> {
        let share = |hits: usize, all: usize| hits as f64 / all.max(1) as f64;
        self.f1s().map(move |(field, Counts { hits, given, shown }, f1)| {
            (field, [share(hits, given), share(hits, shown), f1])
        })
    }

    pub fn macro_f1(&self) -> f64 {
        self.f1s().map(|(_, _, f1)| f1).sum::<f64>() / self.f1s().count().max(1) as f64
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "field           shown  given   hits     F1")?;
        for (field, Counts { hits, given, shown }, f1) in self.f1s() {
            writeln!(f, "{:<15}{shown:>6}{given:>7}{hits:>7}{f1:>7.3}", field.key())?;
        }
        writeln!(f, "macro F1 {:.3} on {} cards", self.macro_f1(), self.cards)?;
        write!(f, "linked {} of {} listed people, {} wrong links", self.linked, self.listed, self.wrong_links)
    }
}

/// NFKC without white space. Case, punctuation and script all count.
pub fn fold(text: &str) -> Vec<char> {
    text.nfkc().filter(|c| !c.is_whitespace()).collect()
}

/// Ratcliff and Obershelp's measure, as Python's `difflib` computes it without junk.
fn similarity(a: &[char], b: &[char]) -> f64 {
    2.0 * matched(a, b) as f64 / (a.len() + b.len()) as f64
}

fn matched(a: &[char], b: &[char]) -> usize {
    let (mut i, mut j, mut length) = (0, 0, 0);
    for start_a in 0..a.len() {
        for start_b in 0..b.len() {
            let common = a[start_a..].iter().zip(&b[start_b..]).take_while(|(x, y)| x == y).count();
            if common > length {
                (i, j, length) = (start_a, start_b, common);
            }
        }
    }
    if length == 0 { 0 } else { length + matched(&a[..i], &b[..j]) + matched(&a[i + length..], &b[j + length..]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reading(fields: &[(Field, &str)], record: Option<&str>) -> Reading {
        Reading {
            fields: fields.iter().map(|&(field, text)| (field, text.to_owned())).collect(),
            record: record.map(|id| RecordId(id.into())),
        }
    }

    #[test]
    fn similarity_is_difflibs() {
        assert_eq!(similarity(&fold("tide"), &fold("diet")), 0.25);
        assert_eq!(similarity(&fold("diet"), &fold("tide")), 0.5);
    }

    #[test]
    fn a_wrong_value_costs_precision_and_recall_and_any_link_to_a_stranger_is_wrong() {
        let mut score = Score::default();
        let truth = reading(&[(Field::Name, "林秀芳"), (Field::ProjectNumber, "Ⅳ-71")], Some("inheritor:2"));
        assert_eq!(
            score.add(
                &truth,
                &reading(&[(Field::Name, "林 秀芳"), (Field::ProjectNumber, "IV-71")], Some("inheritor:2"))
            ),
            []
        );
        let wrong = score
            .add(&reading(&[(Field::Name, "顧文川")], None), &reading(&[(Field::Name, "顾文川")], Some("inheritor:3")));
        assert_eq!((wrong, score.macro_f1(), score.linked, score.wrong_links), (vec![Field::Name], 0.75, 1, 1));
    }
}
