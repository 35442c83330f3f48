//! The words beside a condition that turn it into another: 江苏以外, 1950年以前, "not before 1950".

use std::ops::Range;

use crate::phrases::found;

/// On each line an operator, the side of the condition that its words stand on, and those words. `none` is for words
/// that only start like an operator.
const WORDS: &str = include_str!("operators.tsv");

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Before,
    After,
    /// These two include the year or the batch itself.
    Until,
    Since,
}

pub struct Operators {
    pub order: Option<Order>,
    pub is_denied: bool,
    /// The bytes of the condition with these words.
    pub whole: Range<usize>,
}

/// The bytes `place` of `text` with the longest words of `operator` that stand right beside them, if any do.
fn widened(text: &str, place: &Range<usize>, operator: &str) -> Option<Range<usize>> {
    let mut fitting = Vec::new();
    for line in WORDS.lines() {
        let [own, side, phrases] = line.split('\t').collect::<Vec<_>>()[..] else { continue };
        for words in found(text, phrases).into_iter().filter(|_| own == operator) {
            let gap =
                if side == "before" { text.get(words.end..place.start) } else { text.get(place.end..words.start) };
            // 是不是苗族 asks whether, and denies nothing.
            let verb = text[words.clone()].strip_prefix('不').filter(|verb| !verb.is_empty());
            let is_question = verb.is_some_and(|verb| text[..words.start].ends_with(verb));
            if gap.is_some_and(|gap| gap.trim().is_empty()) && !is_question {
                fitting.push(words);
            }
        }
    }
    let start = fitting.iter().map(|words| words.start).min()?.min(place.start);
    Some(start..fitting.iter().map(|words| words.end).max()?.max(place.end))
}

/// Those of the condition at the bytes `place` of `text`. Only one that `is_ordered` has a before and an after.
pub fn beside(text: &str, place: Range<usize>, is_ordered: bool) -> Operators {
    let orders = [(Order::Until, "until"), (Order::Since, "since"), (Order::Before, "before"), (Order::After, "after")]
        .into_iter();
    let mut orders = orders.filter(|_| is_ordered && widened(text, &place, "none").is_none());
    let (order, ordered) = orders.find_map(|(order, name)| Some((order, widened(text, &place, name)?))).unzip();
    let ordered = ordered.unwrap_or(place);
    let denied = widened(text, &ordered, "not");
    Operators { order, is_denied: denied.is_some(), whole: denied.unwrap_or(ordered) }
}
