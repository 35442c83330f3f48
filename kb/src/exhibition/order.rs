//! The order in which people expect names: 2 before 10, 第二 before 第三, and 前言 before all.

use chinese_number::from_chinese_to_u64_ten_thousand;
use docent_catalogue::text::fold;

use super::vocabulary::ROWS;

const NUMERALS: &str = "〇零一二三四五六七八九十百";

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Opening,
    Number(u64),
    Character(char),
    Closing,
}

/// A key to sort paths by, folder by folder.
pub fn natural(path: &str) -> Vec<Vec<Piece>> {
    path.split('/').map(|name| pieces(&fold(name))).collect()
}

/// A name with `#` in place of its first number, and that number.
pub fn numbered(name: &str) -> Option<(String, u64)> {
    let start = name.find(|c: char| c.is_ascii_digit() || NUMERALS.contains(c))?;
    let is_arabic = name[start..].starts_with(|c: char| c.is_ascii_digit());
    let after =
        name[start..].trim_start_matches(|c: char| if is_arabic { c.is_ascii_digit() } else { NUMERALS.contains(c) });
    let numerals = &name[start..name.len() - after.len()];
    let number = if is_arabic { numerals.parse().ok() } else { from_chinese_to_u64_ten_thousand(numerals).ok() };
    Some((format!("{}#{after}", &name[..start]), number?))
}

fn pieces(name: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    pieces.extend(ROWS.openings.iter().any(|word| name.starts_with(word)).then_some(Piece::Opening));
    pieces.extend(ROWS.closings.iter().any(|word| name.starts_with(word)).then_some(Piece::Closing));
    let characters: Vec<char> = name.chars().collect();
    let are_one_number = |a: &char, b: &char| {
        (a.is_ascii_digit() && b.is_ascii_digit()) || (NUMERALS.contains(*a) && NUMERALS.contains(*b))
    };
    for run in characters.chunk_by(are_one_number) {
        let text = String::from_iter(run);
        let chinese = || from_chinese_to_u64_ten_thousand(&text).ok().filter(|_| NUMERALS.contains(run[0]));
        match text.parse().ok().or_else(chinese) {
            Some(number) => pieces.push(Piece::Number(number)),
            None => pieces.extend(run.iter().copied().map(Piece::Character)),
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_count_in_either_script() {
        let expected = ["前言", "2 染", "10 银", "第一厅/b", "第二厅/a", "第三厅", "第十一厅", "第二十厅", "结束语"];
        let mut names = expected;
        names.sort();
        names.sort_by_key(|name| super::natural(name));
        assert_eq!(names, expected);
    }
}
