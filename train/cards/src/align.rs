//! Finds a value, given as text, among the glyphs of a page.

use std::ops::Range;

use docent_catalogue::text::fold;
use docent_scan::card::Card;

/// A page's glyphs in reading order, folded.
pub struct Strand {
    text: Vec<char>,
    /// The line and the glyph of each character.
    places: Vec<(usize, usize)>,
    /// A character starts a line or a word.
    starts: Vec<bool>,
    taken: Vec<bool>,
}

impl Strand {
    pub fn of(card: &Card) -> Self {
        let (mut text, mut places, mut starts) = (Vec::new(), Vec::new(), Vec::new());
        for (node, at) in card.nodes.iter().flat_map(|node| node.range.clone().map(move |at| (node, at))) {
            let glyph = card.lines[node.line].glyphs[at];
            for (part, character) in fold(&glyph.character.to_string()).chars().enumerate() {
                text.push(character);
                places.push((node.line, at));
                starts.push(part == 0 && (at == 0 || glyph.after_space));
            }
        }
        Self { taken: vec![false; text.len()], text, places, starts }
    }

    fn common(&self, at: usize, value: &[char]) -> usize {
        (at..self.text.len()).zip(value).take_while(|&(at, wanted)| self.text[at] == *wanted && !self.taken[at]).count()
    }

    /// Where the value stands letter for letter: as whole words if it ever does, and otherwise anywhere.
    pub fn occurrences(&self, value: &str) -> Vec<Range<usize>> {
        let value: Vec<char> = fold(value).chars().collect();
        let whole = (0..self.text.len()).filter(|&at| !value.is_empty() && self.common(at, &value) == value.len());
        let mut found: Vec<Range<usize>> = whole.map(|at| at..at + value.len()).collect();
        let is_edge = |at: usize| {
            at == 0
                || self.starts.get(at).is_none_or(|&start| {
                    start || !self.text[at].is_alphanumeric() || !self.text[at - 1].is_alphanumeric()
                })
        };
        let edges = |range: &Range<usize>| usize::from(is_edge(range.start)) + usize::from(is_edge(range.end));
        let most = found.iter().map(edges).max();
        found.retain(|range| Some(edges(range)) == most);
        found
    }

    /// The first occurrence; or else the value in pieces, as when it wraps beside other text or is misread.
    pub fn find(&self, value: &str) -> Vec<usize> {
        if let Some(first) = self.occurrences(value).into_iter().next() {
            return first.collect();
        }
        let value: Vec<char> = fold(value).chars().collect();
        let mut found: Vec<usize> = Vec::new();
        self.pieces(&value, 0..self.text.len(), &mut found);
        if 2 * found.len() <= value.len() {
            return Vec::new();
        }
        // A few characters between two pieces of one line are misread ones of the value.
        let gap = |pair: &[usize]| {
            let near = pair[1] - pair[0] <= 4 && self.places[pair[0]].0 == self.places[pair[1]].0;
            pair[0]..if near { pair[1] } else { pair[0] + 1 }
        };
        found.windows(2).flat_map(gap).chain(found.last().copied()).collect()
    }

    /// The longest common stretch, and the same again before and after it.
    fn pieces(&self, value: &[char], within: Range<usize>, found: &mut Vec<usize>) {
        let starts = (0..value.len()).flat_map(|skip| within.clone().map(move |at| (skip, at)));
        let stretches = starts.map(|(skip, at)| (self.common(at, &value[skip..]).min(within.end - at), skip, at));
        let best = stretches.max_by_key(|&(length, _, at)| (length, std::cmp::Reverse(at)));
        let Some((length @ 2.., skip, at)) = best else { return };
        // A piece lies no further off than a few lines of other text.
        let reach = |rest: usize| 2 * rest + 60;
        self.pieces(&value[..skip], within.start.max(at.saturating_sub(reach(skip)))..at, found);
        found.extend(at..at + length);
        let (rest, end) = (&value[skip + length..], at + length);
        self.pieces(rest, end..within.end.min(end + reach(rest.len())), found);
    }

    /// Labels the first of these characters `begin` and the rest `inside`. They are not found again.
    pub fn mark<L: Copy>(
        &mut self,
        found: impl IntoIterator<Item = usize>,
        labels: &mut [Vec<L>],
        [begin, inside]: [L; 2],
    ) {
        let mut first = None;
        for at in found {
            let place @ (line, glyph) = self.places[at];
            labels[line][glyph] = if *first.get_or_insert(place) == place { begin } else { inside };
            self.taken[at] = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::documents::line;

    fn marked(texts: &[&str], value: &str) -> String {
        let place = |(row, text): (usize, &&str)| line(text, [0.0, 30.0 * row as f32, 200.0, 30.0 * row as f32 + 20.0]);
        let lines: Vec<_> = texts.iter().enumerate().map(place).collect();
        let mut labels: Vec<_> = lines.iter().map(|line| vec!['.'; line.glyphs.len()]).collect();
        let mut strand = Strand::of(&Card::new(&lines));
        strand.mark(strand.find(value), &mut labels, ['B', 'i']);
        labels.join(&'/').into_iter().collect()
    }

    #[test]
    fn a_value_is_found_as_a_word_when_wrapped_and_when_misread_but_not_when_absent() {
        assert_eq!(marked(&["16.40 6.40"], "6.40"), ".....Biii");
        assert_eq!(marked(&["单位丹寨县", "性别女", "文化馆"], "丹寨縣文化馆"), "..Bii/.../iii");
        assert_eq!(marked(&["丹寨具文化馆"], "丹寨县文化馆"), "Biiiii");
        assert_eq!(marked(&["文化路"], "丹寨县文化馆"), "...");
    }
}
