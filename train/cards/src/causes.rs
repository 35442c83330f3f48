//! Which stage lost a field, judged from the true text and the lines that were read.

use crate::score::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// Three characters in a row, or the whole value, are in no line.
    Detection,
    /// Some of its characters were misread.
    Recognition,
    /// The right characters were put together in another order.
    Order,
    /// The text was read, and other characters or none were taken for the field.
    Labelling,
    /// Only some lines of a wrapped value were taken.
    Joining,
}

impl Cause {
    pub fn of(shown: &str, given: &str, lines: &[String]) -> Self {
        let (shown, given) = (fold(shown), fold(given));
        let lines: Vec<Vec<char>> = lines.iter().map(|line| fold(line)).collect();
        let is_read = |piece: &[char]| lines.iter().any(|line| line.windows(piece.len()).any(|own| own == piece));
        // A character was read if a line has it beside one of its neighbours, or at a line's end where the value wraps.
        let found = |at: usize| {
            let pairs = shown[at.saturating_sub(1)..shown.len().min(at + 2)].windows(2.min(shown.len())).any(is_read);
            pairs || lines.iter().any(|line| [line.first(), line.last()].contains(&Some(&shown[at])))
        };
        let lost: Vec<bool> = (0..shown.len()).map(|at| !found(at)).collect();
        let sorted = |text: &[char]| {
            let mut text = text.to_vec();
            text.sort_unstable();
            text
        };
        let is_part = !given.is_empty() && (shown.starts_with(&given) || shown.ends_with(&given));
        let unseen = lost.chunk_by(|a, b| a == b).any(|run| run[0] && run.len() >= 3.min(shown.len()));
        match () {
            () if unseen && given.len() < shown.len() => Self::Detection,
            () if lost.contains(&true) => Self::Recognition,
            () if sorted(&shown) == sorted(&given) => Self::Order,
            () if is_part && !is_read(&shown) => Self::Joining,
            () => Self::Labelling,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stage_is_blamed_for_its_own_fault() {
        let cause = |given: &str, lines: &str| {
            Cause::of("丹寨县文化馆", given, &lines.split('/').map(String::from).collect::<Vec<_>>())
        };
        assert_eq!(cause("丹寨县", "单位丹寨县"), Cause::Detection);
        assert_eq!(cause("丹寨具文化馆", "单位丹寨具文化馆"), Cause::Recognition);
        assert_eq!(cause("文化馆丹寨县", "文化馆/单位丹寨县"), Cause::Order);
        assert_eq!(cause("丹寨县", "单位丹寨县/文化馆"), Cause::Joining);
        assert_eq!([cause("丹寨县", "丹寨县文化馆"), Cause::of("", "农民", &[])], [Cause::Labelling; 2]);
    }
}
