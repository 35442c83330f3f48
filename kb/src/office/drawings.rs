//! The pictures of xlsx and docx files, with their crops, and the cells that they stand over.

use std::collections::HashMap;

use roxmltree::Node;

use super::package::{Package, attribute, named, parse};
use super::{Failure, Picture};

/// Drawings are measured in English metric units.
const UNITS_PER_POINT: f64 = 12_700.0;
const UNITS_PER_CHARACTER: f64 = 7.0 * 9_525.0;
const USUAL_HEIGHT: f64 = 15.0;
const USUAL_WIDTH: f64 = 9.0;
/// A picture is taken to end after so many rows or columns.
const MAX_SPAN: u64 = 100;

/// The sizes of a sheet's rows and columns, by their places from 0. A hidden one has none.
#[derive(Default)]
pub struct Extents {
    /// In points.
    pub heights: HashMap<u64, f64>,
    pub usual_height: Option<f64>,
    /// In characters.
    pub widths: HashMap<u64, f64>,
}

/// A row or a column, and a distance into it.
type Edge = (u64, f64);

/// The first picture under `node`. `links` are those of its part.
fn picture(package: &mut Package, links: &HashMap<String, String>, node: Node) -> Result<Option<Picture>, Failure> {
    let part = named(node, "blip").find_map(|blip| links.get(attribute(blip, "embed")?));
    let Some(part) = part else { return Ok(None) };
    let cut = named(node, "srcRect").next();
    // In thousandths of a per cent. Below zero it is a margin.
    let share = |side: &str| cut.and_then(|cut| cut.attribute(side)?.parse::<f32>().ok()).unwrap_or(0.0) / 100_000.0;
    let crop = ["l", "t", "r", "b"].map(|side| share(side).clamp(0.0, 1.0));
    Ok(Some(Picture { file: package.picture(part)?, crop }))
}

/// Every picture of a part, in order, with its name.
pub fn all(package: &mut Package, part: &str) -> Result<Vec<(String, Picture)>, Failure> {
    let Some(text) = package.text(part)? else { return Ok(Vec::new()) };
    let links = package.links(part)?;
    let mut pictures = Vec::new();
    for node in named(parse(&text)?.root(), "pic") {
        let name = named(node, "cNvPr").find_map(|properties| properties.attribute("name")).unwrap_or_default();
        pictures.extend(picture(package, &links, node)?.map(|picture| (name.to_owned(), picture)));
    }
    Ok(pictures)
}

pub fn by_name(package: &mut Package, part: &str) -> Result<HashMap<String, Picture>, Failure> {
    Ok(all(package, part)?.into_iter().collect())
}

/// The pictures of a sheet's drawing, each with the row and the column that it covers most.
pub fn floating(package: &mut Package, part: &str, extents: &Extents) -> Result<Vec<(u64, usize, Picture)>, Failure> {
    let Some(text) = package.text(part)? else { return Ok(Vec::new()) };
    let links = package.links(part)?;
    let usual_height = extents.usual_height.unwrap_or(USUAL_HEIGHT);
    let height = |row: u64| extents.heights.get(&row).unwrap_or(&usual_height) * UNITS_PER_POINT;
    let width = |column: u64| extents.widths.get(&column).unwrap_or(&USUAL_WIDTH) * UNITS_PER_CHARACTER;
    let mut pictures = Vec::new();
    for anchor in parse(&text)?.root_element().children() {
        let is_hidden =
            named(anchor, "cNvPr").any(|properties| matches!(properties.attribute("hidden"), Some("1" | "true")));
        let row = most_covered(anchor, ["row", "rowOff", "cy"], &height);
        let column = most_covered(anchor, ["col", "colOff", "cx"], &width);
        if let (Some(row), Some(column), false) = (row, column, is_hidden) {
            pictures.extend(picture(package, &links, anchor)?.map(|picture| (row + 1, column as usize, picture)));
        }
    }
    Ok(pictures)
}

/// Along one axis, whose elements and attribute are named. A picture's corner often strays into the cell before its own.
fn most_covered(anchor: Node, [index, offset, length]: [&str; 3], size: &dyn Fn(u64) -> f64) -> Option<u64> {
    let edge = |corner: &str| -> Option<Edge> {
        let corner = named(anchor, corner).next()?;
        let number = |name: &str| named(corner, name).next()?.text()?.trim().parse::<f64>().ok();
        Some((u64::from(number(index)? as u32), number(offset)?))
    };
    let (first, start) = edge("from")?;
    // What starts in a hidden row belongs to that row, though it then seems to cover the next.
    if size(first) == 0.0 {
        return Some(first);
    }
    let end = match edge("to") {
        Some((last, end)) => (first..last.min(first + MAX_SPAN)).map(size).sum::<f64>() + end,
        None => start + named(anchor, "ext").find_map(|extent| extent.attribute(length)?.parse::<f64>().ok())?,
    };
    let mut best = (first, 0.0);
    let mut reached = 0.0;
    for place in first..first + MAX_SPAN {
        let covered = end.min(reached + size(place)) - start.max(reached);
        // A picture that is larger than its cell spills over the ones after it, so those must cover clearly more.
        let is_filled = best.1 >= 0.8 * size(best.0);
        if covered > best.1 && !is_filled {
            best = (place, covered);
        }
        reached += size(place);
    }
    Some(best.0)
}
