//! Straightens the layout of a page and puts its lines in reading order.
//!
//! Everything is placed in the frame where the main text runs to the right and its lines follow
//! each other downwards. Columns, read from right to left, become rows there.

use super::TextLine;
use super::geometry::{Point, Rect, fit_line};

/// A line, and where it lies once the page is straight.
#[derive(Clone, Debug)]
pub struct Placed {
    /// Its index among the lines that were arranged.
    pub line: usize,
    pub rect: Rect,
    /// Counts down the page, and is the same for lines side by side.
    pub row: usize,
    /// It runs across the main text, as a heading over columns does.
    pub crosswise: bool,
}

pub struct Layout {
    /// In reading order.
    pub placed: Vec<Placed>,
    pub vertical: bool,
}

pub fn arrange(lines: &[TextLine]) -> Layout {
    let weight = |line: &TextLine| (line.glyphs.len() as f32 - 1.0).max(0.01);
    let vertical =
        lines.iter().map(|line| if line.quad.is_vertical() { weight(line) } else { -weight(line) }).sum::<f32>() > 0.0;
    let crosswise = |line: &TextLine| line.quad.is_vertical() != vertical && line.glyphs.len() > 1;
    let (across, main): (Vec<usize>, Vec<usize>) = (0..lines.len()).partition(|&index| crosswise(&lines[index]));

    let frame = Frame::of(main.iter().map(|&index| &lines[index]), vertical);
    let cross_frame = Frame::of(across.iter().map(|&index| &lines[index]), !vertical);
    let mut groups = [(main, &frame), (across, &cross_frame)];
    if vertical {
        groups.reverse();
    }
    let rows = groups
        .into_iter()
        .flat_map(|(group, own)| rows(group.into_iter().map(|index| (index, own.place(&lines[index]))).collect()));
    let mut placed = Vec::new();
    for (row, members) in rows.enumerate() {
        placed.extend(members.into_iter().map(|line| Placed {
            line,
            rect: frame.place(&lines[line]),
            row,
            crosswise: crosswise(&lines[line]),
        }));
    }
    Layout { placed: by_paragraphs(placed, lines), vertical }
}

/// Keeps the lines of wrapped prose together, so that two columns of it are read one after the other.
fn by_paragraphs(placed: Vec<Placed>, lines: &[TextLine]) -> Vec<Placed> {
    let (mut open, mut ordered) = (std::collections::VecDeque::from(placed), Vec::new());
    while let Some(first) = open.pop_front() {
        let (own, em) = (first.rect, first.rect.height());
        let is_long = |placed: &Placed| lines[placed.line].glyphs.len() >= 8 && !placed.crosswise;
        let (mut last, mut under) = (own, Vec::new());
        for (index, next) in open.iter().enumerate().filter(|_| is_long(&first)) {
            let is_within = (next.rect.left - own.left).abs() < 2.3 * em && next.rect.right < own.right + em;
            if is_within && (0.5 * em..2.0 * em).contains(&(next.rect.centre().y - last.centre().y)) {
                last = next.rect;
                under.push(index);
            }
        }
        ordered.push(first);
        // Wrapping ends lines at one edge, which the values of a form seldom do.
        if under.iter().any(|&index| is_long(&open[index]) && (open[index].rect.right - own.right).abs() < 0.8 * em) {
            ordered.extend(under.into_iter().enumerate().filter_map(|(taken, index)| open.remove(index - taken)));
        }
    }
    ordered
}

/// Undoes a page's rotation, and the way its lines fan out under perspective.
struct Frame {
    origin: Point,
    axis: Point,
    /// The slope of a line at the origin, and how it changes down the page.
    fan: (f32, f32),
}

impl Frame {
    fn of<'a>(lines: impl Iterator<Item = &'a TextLine>, vertical: bool) -> Frame {
        let nominal = if vertical { Point::new(0.0, 1.0) } else { Point::new(1.0, 0.0) };
        // Only a long box knows its angle well.
        let long: Vec<(Point, Point, f32)> = lines
            .filter(|line| line.quad.aspect() > 2.0 && line.quad.run().unit().dot(nominal) > 0.7)
            .map(|line| (line.quad.centre(), line.quad.run().unit(), line.quad.aspect().powi(2)))
            .collect();
        let total = long.iter().map(|line| line.2).sum::<f32>().max(1e-6);
        let origin = long.iter().fold(Point::default(), |sum, &(centre, _, weight)| sum + centre * (weight / total));
        let axis = long.iter().fold(nominal * 1e-3, |sum, &(_, run, weight)| sum + run * weight).unit();
        let slopes: Vec<(Point, f32)> = long
            .iter()
            .map(|&(centre, run, weight)| {
                (Point::new((centre - origin).along(axis).y, run.along(axis).y / run.along(axis).x.max(0.1)), weight)
            })
            .collect();
        Frame { origin, axis, fan: fit_line(&slopes, 2000.0) }
    }

    fn place(&self, line: &TextLine) -> Rect {
        let straighten = |point: Point| {
            let Point { x, y } = (point - self.origin).along(self.axis);
            Point::new(x, (y - self.fan.0 * x) / (1.0 + self.fan.1 * x).clamp(0.5, 2.0))
        };
        // The middles of the edges, since a tilted box's corners would make it look larger.
        let [a, b, c, d] = line.quad.0;
        Rect::around([a + b, b + c, c + d, d + a].map(|sum| straighten(sum * 0.5)))
    }
}

/// Groups boxes that share a band, from the top, each group from the left.
fn rows(mut boxes: Vec<(usize, Rect)>) -> Vec<Vec<usize>> {
    boxes.sort_by(|a, b| a.1.centre().y.total_cmp(&b.1.centre().y));
    let mut rows: Vec<Vec<(usize, Rect)>> = Vec::new();
    for (index, rect) in boxes {
        let beside = |(_, other): &(usize, Rect)| rect.overlap_y(other) > 0.5 * rect.height().min(other.height());
        match rows.last_mut() {
            Some(row) if row.iter().all(beside) => row.push((index, rect)),
            _ => rows.push(vec![(index, rect)]),
        }
    }
    let from_the_left = |mut row: Vec<(usize, Rect)>| {
        row.sort_by(|a, b| a.1.centre().x.total_cmp(&b.1.centre().x));
        row.into_iter().map(|(index, _)| index).collect()
    };
    rows.into_iter().map(from_the_left).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{column, row};

    fn order(lines: &[TextLine]) -> Vec<String> {
        arrange(lines).placed.iter().map(|placed| lines[placed.line].text()).collect()
    }

    #[test]
    fn a_tilted_table_is_read_row_by_row() {
        let mut lines = [
            row("苏州刺绣", 400.0, 40.0),
            row("项目名称", 0.0, 40.0),
            row("王小明", 400.0, 0.0),
            row("传承人", 0.0, 0.0),
        ];
        for line in &mut lines {
            line.quad = line.quad.map(|point| point.along(Point::new(0.98, 0.2)));
        }
        assert_eq!(order(&lines), ["传承人", "王小明", "项目名称", "苏州刺绣"]);
    }

    #[test]
    fn prose_is_read_column_by_column() {
        let texts = ["一一一一一一一一", "二二二二二二二二", "三三", "四四四四四四四四", "五五五五五五五五"];
        let lines: Vec<_> = (0..5).map(|at| row(texts[at], (at / 3) as f32 * 240.0, (at % 3) as f32 * 36.0)).collect();
        assert_eq!(order(&lines), texts);
    }

    #[test]
    fn columns_are_read_downwards_from_the_right_after_their_heading() {
        let lines = [
            column("第三列文字", 0.0, 50.0),
            column("下半列", 80.0, 200.0),
            column("第一列", 80.0, 50.0),
            column("第二列文字", 40.0, 50.0),
            row("标题", 30.0, 0.0),
        ];
        assert_eq!(order(&lines), ["标题", "第一列", "下半列", "第二列文字", "第三列文字"]);
    }
}
