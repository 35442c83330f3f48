//! A record's prose: plain lines, of which some are headings, items of a list or rows of a table.
//!
//! It stays readable as text, so search, answers and exports take it as it is. The app and the plain pages show it
//! with the same code.

use crate::record::Medium;

const BULLET: &str = "• ";
const CELL_BORDER: &str = " | ";

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn heading(text: &str) -> String {
    format!("# {}", one_line(text))
}

pub fn item(number: Option<u64>, text: &str) -> String {
    // 1. would end a sentence.
    number.map_or(BULLET.to_owned(), |number| format!("{number}) ")) + &one_line(text)
}

pub fn row(cells: &[String]) -> String {
    cells.iter().map(|cell| one_line(cell).replace('|', "｜")).collect::<Vec<_>>().join(CELL_BORDER)
}

/// A line's mark as a heading or an item, with its space, and then its cells. A line that is no row has one.
pub fn parts(line: &str) -> (&str, Vec<&str>) {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_mark = |word: &str| {
        let is_heading = !word.is_empty() && word.bytes().all(|byte| byte == b'#');
        is_heading || word == BULLET.trim_end() || word.strip_suffix(')').is_some_and(is_number)
    };
    let mark = line.split_once(' ').filter(|(word, _)| is_mark(word)).map_or(0, |(word, _)| word.len() + 1);
    let (mark, text) = line.split_at(mark);
    (mark, if text.contains(CELL_BORDER) { text.split('|').map(str::trim).collect() } else { vec![text] })
}

/// A sentence as an answer gives it: without the mark of its heading or item, and with commas between a row's cells.
pub fn spoken(sentence: &str) -> String {
    sentence.trim_start_matches("# ").trim_start_matches(BULLET).replace(CELL_BORDER, "，")
}

/// Text for HTML, where it must stay text.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(c),
        }
    }
    escaped
}

/// The prose as HTML, cut where its media stand: each piece, and the medium that follows it. The first line of
/// `quote` is marked where it stands.
pub fn html<'a>(prose: &str, quote: &str, media: &'a [Medium]) -> Vec<(String, Option<&'a Medium>)> {
    let lines: Vec<&str> = prose.lines().collect();
    let quote = quote.lines().next().unwrap_or_default().trim_start_matches("# ").trim_start_matches(BULLET);
    let quote = quote.split(CELL_BORDER).next().unwrap_or_default().trim();
    let mut pieces = Vec::new();
    let mut start = 0;
    for medium in media {
        let end = medium.line.clamp(start, lines.len());
        pieces.push((piece(&lines[start..end], quote), Some(medium)));
        start = end;
    }
    pieces.push((piece(&lines[start..], quote), None));
    pieces
}

fn piece(mut lines: &[&str], quote: &str) -> String {
    let element = |html: &mut String, tag: &str, text: &str| {
        let text = match text.trim().split_once(quote).filter(|_| !quote.is_empty()) {
            Some((before, after)) => format!("{}<mark>{}</mark>{}", escape(before), escape(quote), escape(after)),
            None => escape(text.trim()),
        };
        html.extend(["<", tag, ">", &text, "</", tag, ">"]);
    };
    let mut html = String::new();
    while let Some(first) = lines.first() {
        let rows = lines.iter().take_while(|line| line.contains(CELL_BORDER)).count();
        let items = lines.iter().take_while(|line| line.starts_with(BULLET)).count();
        if items > 0 {
            html.push_str("<ul>");
            lines[..items].iter().for_each(|line| element(&mut html, "li", &line[BULLET.len()..]));
            html.push_str("</ul>");
        } else if rows > 1 {
            // A wide table scrolls by itself, which a keyboard must be able to do too.
            html.push_str("<div class=\"table\" tabindex=\"0\"><table>");
            for (number, line) in lines[..rows].iter().enumerate() {
                html.push_str("<tr>");
                line.split('|').for_each(|cell| element(&mut html, if number == 0 { "th" } else { "td" }, cell));
                html.push_str("</tr>");
            }
            html.push_str("</table></div>");
        } else if first.starts_with('#') && first.trim_start_matches('#').starts_with(' ') {
            element(&mut html, "h2", first.trim_start_matches('#'));
        } else if !first.trim().is_empty() {
            element(&mut html, "p", first);
        }
        lines = &lines[if items > 0 { items } else { rows.max(1) }..];
    }
    html
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_comes_apart_into_its_mark_and_its_cells() {
        assert_eq!(parts(&heading("活动")), ("# ", vec!["活动"]));
        assert_eq!(parts(&item(None, "甲 乙")), ("• ", vec!["甲 乙"]));
        assert_eq!(parts(&item(Some(12), "乙")), ("12) ", vec!["乙"]));
        assert_eq!(parts(&row(&["", "名", ""].map(String::from))), ("", vec!["", "名", ""]));
        assert_eq!(parts("1953 年"), ("", vec!["1953 年"]));
    }

    #[test]
    fn lines_become_blocks_and_stay_text() {
        let cells = |texts: [&str; 2]| row(&texts.map(String::from));
        let lines = [heading("活动"), cells(["名", "时"]), cells(["a|b", ""]), item(None, "<b>"), item(Some(2), "乙")];
        let expected = "<h2>活动</h2><div class=\"table\" tabindex=\"0\"><table><tr><th>名</th><th>时</th></tr>\
                        <tr><td>a｜b</td><td></td></tr></table></div><ul><li>&lt;b&gt;</li></ul><p>2) 乙</p>";
        assert_eq!(html(&lines.join("\n"), "", &[]), [(expected.to_owned(), None)]);
        assert_eq!(html("甲。<乙>。丙", "<乙>。", &[])[0].0, "<p>甲。<mark>&lt;乙&gt;。</mark>丙</p>");
    }
}
