//! Joins the characters of a spaced column, which the detector boxes one by one.

use docent_catalogue::text::is_han;

use super::geometry::Rect;
use super::{Glyph, TextLine};

/// In the size of a character: the widest gap within a column, and the clear space that it needs on each side.
const GAP: f32 = 1.3;
const CLEAR: f32 = 4.0;

fn bounds(line: &TextLine) -> Rect {
    Rect::around(line.quad.0)
}

fn is_like(a: f32, b: f32) -> bool {
    a.max(b) < 1.4 * a.min(b)
}

/// Every line once, in groups from the top down. Most groups are one line.
pub fn of(lines: &[TextLine]) -> Vec<Vec<usize>> {
    let has_han = |line: &TextLine| line.glyphs.iter().any(|glyph| is_han(glyph.character));
    // The spread captions of a form, as 姓　名 over 性　别, stand in columns too, but have their like beside them.
    let stands_alone = |&index: &usize| {
        let own = bounds(&lines[index]);
        let is_beside = |(other, line): (usize, &TextLine)| {
            let rect = bounds(line);
            other != index
                && has_han(line)
                && is_like(rect.height(), own.height())
                && rect.overlap_y(&own) > 0.5 * own.height()
                && -rect.overlap_x(&own) < CLEAR * own.height()
        };
        let is_piece =
            lines[index].glyphs.len() == 1 || (lines[index].glyphs.len() == 2 && lines[index].quad.is_vertical());
        is_piece && has_han(&lines[index]) && !lines.iter().enumerate().any(is_beside)
    };
    let (mut pieces, others): (Vec<usize>, Vec<usize>) = (0..lines.len()).partition(stands_alone);
    pieces.sort_by(|&a, &b| bounds(&lines[a]).top.total_cmp(&bounds(&lines[b]).top));

    let mut groups: Vec<Vec<usize>> = Vec::new();
    for piece in pieces {
        let own = bounds(&lines[piece]);
        let is_above = |group: &&mut Vec<usize>| {
            let above = bounds(&lines[group[group.len() - 1]]);
            is_like(above.width(), own.width())
                && above.overlap_x(&own) > 0.6 * own.width()
                && own.top - above.bottom < GAP * own.width()
        };
        match groups.iter_mut().find(is_above) {
            Some(group) => group.push(piece),
            None => groups.push(vec![piece]),
        }
    }
    groups.extend(others.into_iter().map(|line| vec![line]));
    groups.sort_by_key(|group| group[0]);
    groups
}

/// One of those groups as a line.
pub fn joined(lines: &[TextLine], group: &[usize]) -> TextLine {
    if let [only] = group {
        return lines[*only].clone();
    }
    let whole = Rect::around(group.iter().flat_map(|&line| lines[line].quad.0));
    let mut glyphs = Vec::new();
    for line in group.iter().map(|&line| &lines[line]) {
        let step = bounds(line).height() / line.glyphs.len() as f32;
        let at = |number: usize| (bounds(line).top + step * (number as f32 + 0.5) - whole.top) / whole.height();
        glyphs.extend(line.glyphs.iter().enumerate().map(|(number, &glyph)| Glyph { at: at(number), ..glyph }));
    }
    TextLine { quad: whole.quad().turned(1), glyphs }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::row;

    fn texts(lines: &[TextLine]) -> Vec<String> {
        of(lines).iter().map(|group| joined(lines, group).text()).collect()
    }

    #[test]
    fn a_spaced_name_is_joined_past_its_pinyin() {
        let lines = [row("林", 90.0, 0.0), row("lin", 120.0, 0.0), row("芳", 90.0, 90.0), row("秀", 91.0, 45.0)];
        assert_eq!(texts(&lines), ["林秀芳", "lin"]);
    }

    #[test]
    fn spread_captions_stay_apart() {
        let lines = [row("姓", 0.0, 0.0), row("名", 72.0, 0.0), row("性", 0.0, 40.0), row("别", 72.0, 40.0)];
        assert_eq!(texts(&lines), ["姓", "名", "性", "别"]);
    }
}
