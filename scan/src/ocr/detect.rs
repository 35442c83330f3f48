//! Finds boxes of text, from the detector's map of probabilities.

use docent_shared::model::{ModelError, OcrModel};
use image::{RgbImage, imageops};

use super::crop;
use super::geometry::{Point, Quad, Rect, fit_line};

const PIXEL_THRESHOLD: f32 = 0.3;
const BOX_THRESHOLD: f32 = 0.5;
/// The detector marks a shrunken core of each line. This says how far to grow it back.
const UNCLIP: f32 = 1.6;
/// The detector first sees so many pixels, and at most so many. A small picture is enlarged by up to two.
const FIRST_PIXELS: f32 = 450_000.0;
const MAX_PIXELS: f32 = 1_300_000.0;
/// Those are for a picture that is at most so many times as long as it is wide.
const LONGEST: f32 = 2.5;
/// A longer one counts as at most so many pictures, which bounds its time and memory.
const MAX_PICTURES: f32 = 5.0;
/// The pieces of a longer one overlap by twice this many pixels.
const MARGIN: u32 = 32;
/// It looks closer if a quarter of the lines were thinner than the first of these, to make them as thick as the second.
const THICKNESS: [f32; 2] = [19.0, 25.0];
/// Of a picture with more boxes, the largest are read.
const MAX_BOXES: f32 = 200.0;

/// Boxes whose first edge runs more or less to the right, whichever way their text runs.
pub async fn find_boxes(model: &dyn OcrModel, picture: &RgbImage) -> Result<Vec<Quad>, ModelError> {
    let size = Point::new(picture.width() as f32, picture.height() as f32);
    let pictures = pictures_in(picture);
    let [first, closest] =
        [FIRST_PIXELS, MAX_PIXELS].map(|pixels| (pictures * pixels / (size.x * size.y)).sqrt().min(2.0));
    let boxes = at_scale(model, picture, first).await?;
    let mut thicknesses: Vec<f32> = boxes.iter().map(|quad| first * quad.thickness().min(quad.length())).collect();
    thicknesses.sort_by(f32::total_cmp);
    let thin = thicknesses.get(thicknesses.len() / 4).copied().unwrap_or(1.0);
    let closer = (first * THICKNESS[1] / thin).min(closest);
    if thin < THICKNESS[0] && closer > 1.2 * first { at_scale(model, picture, closer).await } else { Ok(boxes) }
}

/// A panorama or a long screenshot is so many pictures in a row.
fn pictures_in(picture: &RgbImage) -> f32 {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    (width.max(height) / width.min(height) / LONGEST).clamp(1.0, MAX_PICTURES)
}

async fn at_scale(model: &dyn OcrModel, picture: &RgbImage, scale: f32) -> Result<Vec<Quad>, ModelError> {
    let size = Point::new(picture.width() as f32, picture.height() as f32);
    let [width, height] = [size.x, size.y].map(|side| ((side * scale / 32.0).round().max(1.0) * 32.0) as u32);
    let scaled = crop::warp(picture, &Rect::new(0.0, 0.0, size.x, size.y).quad(), width, height);
    let map = probabilities(model, &scaled).await?;
    let restore = |point: Point| Point::new(point.x * size.x / width as f32, point.y * size.y / height as f32);
    let (mut boxes, most) = (boxes_of(&map, width as usize), (MAX_BOXES * pictures_in(picture)) as usize);
    if boxes.len() > most {
        boxes.sort_by(|a, b| (b.length() * b.thickness()).total_cmp(&(a.length() * a.thickness())));
        boxes.truncate(most);
    }
    Ok(boxes.into_iter().map(|quad| quad.map(restore)).collect())
}

/// For each pixel. A long picture is done piece by piece, which bounds the memory.
async fn probabilities(model: &dyn OcrModel, picture: &RgbImage) -> Result<Vec<f32>, ModelError> {
    let (width, height) = picture.dimensions();
    let count = ((width * height) as f32 / (1.1 * MAX_PIXELS)).ceil() as u32;
    let (length, is_tall) = (width.max(height), height > width);
    let step = length.div_ceil(count).next_multiple_of(32);
    let mut map = vec![0.0; (width * height) as usize];
    for start in (0..length).step_by(step as usize) {
        let (from, to) = (start.saturating_sub(MARGIN), length.min(start + step + MARGIN));
        let [left, top, across, down] =
            if is_tall { [0, from, width, to - from] } else { [from, 0, to - from, height] };
        let piece = imageops::crop_imm(picture, left, top, across, down).to_image();
        let own = model.detect(crop::planes(&[&piece], across as usize)).await?;
        if own.len() != (across * down) as usize {
            return Err(ModelError("the detector's map has the wrong size".into()));
        }
        // Its first margin is left to the piece before, and its last is overwritten by the next.
        let [skipped_rows, skipped] = if is_tall { [start - from, 0] } else { [0, start - from] };
        for (y, row) in (top..).zip(own.chunks(across as usize)).skip(skipped_rows as usize) {
            let kept = &row[skipped as usize..];
            map[(y * width + left + skipped) as usize..][..kept.len()].copy_from_slice(kept);
        }
    }
    Ok(map)
}

fn boxes_of(map: &[f32], width: usize) -> Vec<Quad> {
    let mut open: Vec<bool> = map.iter().map(|&probability| probability > PIXEL_THRESHOLD).collect();
    let mut boxes = Vec::new();
    for start in 0..map.len() {
        if open[start] {
            let blob = take_blob(&mut open, width, start);
            let score = blob.iter().map(|&at| map[at]).sum::<f32>() / blob.len() as f32;
            let points: Vec<Point> =
                blob.iter().map(|at| Point::new((at % width) as f32 + 0.5, (at / width) as f32 + 0.5)).collect();
            boxes.extend((score >= BOX_THRESHOLD).then(|| enclose(&points)).flatten());
        }
    }
    boxes
}

/// The pixels that are connected to `start`, which it also closes.
fn take_blob(open: &mut [bool], width: usize, start: usize) -> Vec<usize> {
    let height = open.len() / width;
    let mut blob = vec![start];
    open[start] = false;
    let mut next = 0;
    while let Some(&at) = blob.get(next) {
        let (x, y) = (at % width, at / width);
        for row in y.saturating_sub(1)..(y + 2).min(height) {
            let neighbours = row * width + x.saturating_sub(1)..row * width + (x + 2).min(width);
            blob.extend(neighbours.filter(|&neighbour| std::mem::take(&mut open[neighbour])));
        }
        next += 1;
    }
    blob
}

/// The grown box around a blob, or nothing if it is a speck.
fn enclose(points: &[Point]) -> Option<Quad> {
    let hull = convex_hull(points);
    let bounds = |axis: Point| Rect::around(hull.iter().map(|point| point.along(axis)));
    let area = |axis: Point| (bounds(axis).width() + 1.0) * (bounds(axis).height() + 1.0);
    let edges = hull.iter().zip(hull.iter().cycle().skip(1)).map(|(&from, &to)| rightwards((to - from).unit()));
    let level = Point::new(1.0, 0.0);
    let tightest = edges.filter(|axis| axis.x > 0.5).min_by(|&a, &b| area(a).total_cmp(&area(b))).unwrap_or(level);
    // The blob of a single character is round, so its tightest box may lie at any angle.
    let round = (0.6..1.6).contains(&(bounds(tightest).width() / bounds(tightest).height()));
    let axis = if round && area(level) < 1.3 * area(tightest) { level } else { tightest };

    let core = bounds(axis);
    let (width, height) = (core.width() + 1.0, core.height() + 1.0);
    if width.min(height) < 3.0 {
        return None;
    }
    let margin = width * height * UNCLIP / (2.0 * (width + height)) + 0.5;
    let (left, right) = (core.left - margin, core.right + margin);
    let local: Vec<Point> = points.iter().map(|point| point.along(axis)).collect();
    let [top, bottom] = tapered_edges(&local, &core).unwrap_or([(core.top, 0.0), (core.bottom, 0.0)]);
    let corner = |x: f32, (base, slope): (f32, f32), out: f32| axis * x + axis.across() * (base + slope * x + out);
    Some(Quad([
        corner(left, top, -margin),
        corner(right, top, -margin),
        corner(right, bottom, margin),
        corner(left, bottom, margin),
    ]))
}

/// The upper and lower edge of a long line that narrows as it recedes, each as base and slope.
fn tapered_edges(points: &[Point], core: &Rect) -> Option<[(f32, f32); 2]> {
    if core.width() < 8.0 * core.height() {
        return None;
    }
    let mut columns = vec![(f32::MAX, f32::MIN); (core.width() / 2.0) as usize + 1];
    for point in points {
        let (top, bottom) = columns.get_mut(((point.x - core.left) / 2.0) as usize)?;
        (*top, *bottom) = (top.min(point.y), bottom.max(point.y));
    }
    let edge = |lower: bool| {
        let rim = columns.iter().enumerate().filter(|(_, (top, bottom))| top <= bottom);
        let rim: Vec<(Point, f32)> = rim
            .map(|(index, &(top, bottom))| {
                (Point::new(core.left + 2.0 * index as f32 + 1.0, if lower { bottom } else { top }), 1.0)
            })
            .collect();
        let (_, slope) = fit_line(&rim, 0.0);
        let bases = rim.iter().map(|(point, _)| point.y - slope * point.x);
        (if lower { bases.fold(f32::MIN, f32::max) } else { bases.fold(f32::MAX, f32::min) }, slope)
    };
    let (top, bottom) = (edge(false), edge(true));
    let taper = (bottom.1 - top.1).abs() * core.width() / core.height();
    (0.2..0.7).contains(&taper).then_some([top, bottom])
}

/// Of an axis and its quarter turns, the one that points most to the right.
fn rightwards(axis: Point) -> Point {
    let turns = [axis.across(), axis * -1.0, axis.across() * -1.0];
    turns.into_iter().fold(axis, |best, turn| if turn.x > best.x { turn } else { best })
}

/// Andrew's monotone chain.
fn convex_hull(points: &[Point]) -> Vec<Point> {
    let mut sorted = points.to_vec();
    sorted.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Point> = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<Point> = Vec::new();
        for &point in &sorted {
            while matches!(chain[..], [.., a, b] if (b - a).across().dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        hull.extend(&chain[..(chain.len() - 1).max(1)]);
        sorted.reverse();
    }
    hull
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(inside: impl Fn(f32, f32) -> f32) -> Vec<f32> {
        (0..400 * 200).map(|at| inside((at % 400) as f32, (at / 400) as f32)).collect()
    }

    #[test]
    fn a_slanted_line_gets_a_slanted_and_grown_box() {
        let boxes =
            boxes_of(&map(|x, y| f32::from((50.0..350.0).contains(&x) && (y - 40.0 - x * 0.2).abs() < 5.0)), 400);
        assert_eq!(boxes.len(), 1);
        assert!((boxes[0].run().y / boxes[0].run().x - 0.2).abs() < 0.01);
        assert!((23.0..28.0).contains(&boxes[0].thickness()), "{}", boxes[0].thickness());
    }

    #[test]
    fn a_receding_line_gets_a_box_that_narrows() {
        let boxes =
            boxes_of(&map(|x, y| f32::from((20.0..380.0).contains(&x) && (y - 100.0).abs() < 12.0 - x / 60.0)), 400);
        let [a, b, c, d] = boxes[0].0;
        assert!((d - a).length() > (c - b).length() + 8.0);
    }

    #[test]
    fn specks_and_faint_blobs_are_dropped() {
        let faint = |x: f32, y: f32| if x < 100.0 && y < 20.0 { 0.4 } else { f32::from(x == 200.0 && y == 100.0) };
        assert_eq!(boxes_of(&map(faint), 400), []);
    }
}
