//! The sheets of an OpenDocument workbook, which stores each cell's text as it is shown.

use std::collections::HashSet;

use roxmltree::Node;

use super::grid::{Cell, Grid, Merge, Room, SHEET_WIDTH};
use super::package::{Package, attribute, named, parse};
use super::{Failure, Picture};

/// LibreOffice's own limit, empty rows included.
const SHEET_HEIGHT: u64 = 1 << 20;

/// The names of the styles that hide a sheet, strike text out, or crop a picture.
struct Styles<'a> {
    hiding: HashSet<&'a str>,
    striking: HashSet<&'a str>,
    cropping: HashSet<&'a str>,
}

fn has_style(node: Node, styles: &HashSet<&str>) -> bool {
    attribute(node, "style-name").is_some_and(|name| styles.contains(name))
}

fn count(node: Node, name: &str) -> u64 {
    attribute(node, name).and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, SHEET_HEIGHT)
}

fn is_hidden(node: Node) -> bool {
    attribute(node, "visibility").is_some_and(|visibility| visibility != "visible")
}

pub fn read(file: &str, content: &str, package: &mut Package, room: &mut Room) -> Result<Vec<Grid>, Failure> {
    let document = parse(content)?;
    let styles_with = |property: &str, applies: &dyn Fn(&str) -> bool| {
        let has = |style: &Node| style.children().any(|child| attribute(child, property).is_some_and(applies));
        named(document.root(), "style").filter(has).filter_map(|style| attribute(style, "name")).collect()
    };
    let styles = Styles {
        hiding: styles_with("display", &|display| display == "false"),
        striking: styles_with("text-line-through-style", &|line| line != "none"),
        cropping: styles_with("clip", &|clip| clip.contains(|c: char| ('1'..='9').contains(&c))),
    };
    let spreadsheet = named(document.root(), "spreadsheet").next().ok_or("it holds no sheets")?;
    let mut grids = Vec::new();
    for table in spreadsheet.children().filter(|node| node.tag_name().name() == "table") {
        let mut grid = Grid::new(file, Some(attribute(table, "name").unwrap_or_default()));
        grid.is_hidden = has_style(table, &styles.hiding);
        if !grid.is_hidden {
            sheet(table, &styles, package, &mut grid, room)?;
        }
        grids.push(grid);
    }
    Ok(grids)
}

fn sheet(table: Node, styles: &Styles, package: &mut Package, grid: &mut Grid, room: &mut Room) -> Result<(), Failure> {
    grid.has_loose_pictures = named(table, "shapes").any(|shapes| named(shapes, "image").next().is_some());
    let mut next = 0;
    for column in named(table, "table-column") {
        let end = (next + count(column, "number-columns-repeated") as usize).min(SHEET_WIDTH);
        grid.hidden_columns.extend((next..end).filter(|_| is_hidden(column)));
        next = end;
    }
    let mut top = 1;
    for row in named(table, "table-row") {
        let rows = top..top + count(row, "number-rows-repeated");
        top = rows.end;
        let mut left = 0;
        for node in row.children().filter(Node::is_element) {
            let columns = left..(left + count(node, "number-columns-repeated") as usize).min(SHEET_WIDTH);
            left = columns.end;
            let (height, width) = (count(node, "number-rows-spanned"), count(node, "number-columns-spanned") as usize);
            if height > 1 || width > 1 {
                let rows = rows.start..=rows.start + height - 1;
                grid.merges.push(Merge { rows, columns: columns.start..=columns.start + width - 1 });
            }
            let cell = cell(node, styles, package, grid)?;
            if cell.is_empty() || columns.is_empty() {
                continue;
            }
            for number in rows.clone() {
                grid.hidden_rows.extend(is_hidden(row).then_some(number));
                columns.clone().try_for_each(|column| grid.put(number, column, cell.clone(), room))?;
            }
        }
    }
    Ok(())
}

fn cell(node: Node, styles: &Styles, package: &mut Package, grid: &mut Grid) -> Result<Cell, Failure> {
    // A comment is a child too, with paragraphs of its own.
    let paragraphs: Vec<String> = node.children().filter(|child| child.tag_name().name() == "p").map(text).collect();
    let stored =
        ["string-value", "value", "date-value", "boolean-value"].into_iter().find_map(|name| attribute(node, name));
    let mut cell =
        Cell::of(&if paragraphs.is_empty() { stored.unwrap_or_default().into() } else { paragraphs.join("\n") });
    cell.is_uncomputed = attribute(node, "formula").is_some() && paragraphs.is_empty() && stored.is_none();
    cell.is_struck_out = has_style(node, &styles.striking);
    if let Some(date) = attribute(node, "date-value") {
        // It shows a year, a month and a day if it has as many numbers or names.
        let parts = cell.text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|part| !part.is_empty()).count();
        let length = [None, Some("YYYY"), Some("YYYY-MM")].get(parts).copied().unwrap_or(Some("YYYY-MM-DD"));
        cell.bare = length.and_then(|form| date.get(..form.len())).map(str::to_owned);
    }
    for frame in named(node, "frame") {
        let Some(part) = named(frame, "image").find_map(|image| attribute(image, "href")) else { continue };
        // A crop is given in lengths, which depend on the picture's resolution.
        if has_style(frame, &styles.cropping) {
            grid.has_loose_pictures = true;
        } else {
            cell.pictures.push(Picture { file: package.picture(part)?, ..Picture::default() });
        }
    }
    Ok(cell)
}

fn text<'a>(paragraph: Node<'a, '_>) -> String {
    let piece = |node: Node<'a, '_>| match node.tag_name().name() {
        "s" | "tab" => " ",
        "line-break" => "\n",
        _ if node.is_text() => node.text().unwrap_or_default(),
        _ => "",
    };
    paragraph.descendants().map(piece).collect()
}
