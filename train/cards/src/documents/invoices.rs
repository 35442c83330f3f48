//! RVL-CDIP's invoices (Harley et al.), with the words and labels of Chua et al., 2021. Their measure is an edit
//! distance over the fields and the list of line items, as an F1 of characters.

use anyhow::Context;
use docent_scan::card::Card;
use docent_scan::ocr::TextLine;
use docent_scan::ocr::geometry::Rect;
use serde_json::Value as Json;

use super::labelled::Entity;
use super::{Benchmark, Counts, Document, Labelled, Metrics, Value, classes, every, line, unlabelled};
use crate::align::Strand;
use crate::archive::Archive;

const KINDS: [&str; 7] =
    ["InvoiceNumber", "IssuedDate", "TotalAmount", "ItemDescription", "ItemTotal", "ItemUnitValue", "ItemUnitCount"];
/// The kinds before this belong to the page, and the rest to a line item.
const ITEM: usize = 3;
/// How far a sum may stand above or below its item, in its own heights.
const REACH: f32 = 1.5;

/// Words that follow each other closely make a line.
fn lines(xml: &str) -> anyhow::Result<Vec<TextLine>> {
    let mut lines: Vec<(String, [f32; 4])> = Vec::new();
    for word in roxmltree::Document::parse(xml)?.descendants().filter(|node| node.has_tag_name("box")) {
        let own =
            ["l", "t", "r", "b"].map(|side| word.attribute(side).and_then(|text| text.parse().ok()).unwrap_or(0.0f32));
        let follows = |(_, last): &&mut (String, [f32; 4])| {
            let height = (own[3] - own[1]).max(last[3] - last[1]);
            (-0.3 * height..height).contains(&(own[0] - last[2]))
                && (own[1] + own[3] - last[1] - last[3]).abs() < height
        };
        let text = word.text().unwrap_or_default();
        match lines.last_mut().filter(follows) {
            Some((words, last)) => {
                *words += &format!(" {text}");
                *last = [last[0], last[1].min(own[1]), own[2], last[3].max(own[3])];
            }
            None => lines.push((text.to_owned(), own)),
        }
    }
    Ok(lines.into_iter().map(|(text, bounds)| line(&text, bounds)).collect())
}

fn values(object: &Json) -> Vec<Value> {
    let value =
        |(kind, key): (usize, &&str)| Some((kind, object[key].as_str().filter(|text| !text.is_empty())?.to_owned()));
    KINDS.iter().enumerate().filter_map(value).collect()
}

/// The set has no split. By name, every fifth page is for the test, and every tenth of the rest for validation.
pub fn read(archive: &Archive) -> anyhow::Result<Benchmark> {
    let document = |name: &str| {
        let labels: Json = serde_json::from_str(&archive.text(name)?).context(name.to_owned())?;
        let words = name.replace("annotations/", "ocr_bounding_boxes/").replace(".json", ".xml");
        let mut boxes = unlabelled(lines(&archive.text(&words)?).context(words)?);
        let items = labels["LineItem"].as_array().into_iter().flatten();
        let truth: Vec<Vec<Value>> = [&labels].into_iter().chain(items).map(values).collect();
        let (mut strand, mut near) = (Strand::of(&Card::new(&boxes.lines)), None);
        // An amount may stand several times. An item's is the one by its description, and the total is the last.
        for &(kind, ref text) in truth[1..].iter().flatten().chain(&truth[0]) {
            let all = strand.occurrences(text).into_iter();
            let found = match kind {
                0 | 1 | ITEM => strand.find(text),
                2 => all.last().map(Vec::from_iter).unwrap_or_default(),
                _ => all
                    .min_by_key(|range| range.start.abs_diff(near.unwrap_or(0)))
                    .map(Vec::from_iter)
                    .unwrap_or_default(),
            };
            near = found.last().copied().or(near);
            strand.mark(found, &mut boxes.labels, classes(kind));
        }
        Ok(Document { boxes, truth })
    };
    let mut training =
        archive.names("annotations/", ".json").into_iter().map(document).collect::<anyhow::Result<_>>()?;
    let (test, validation) = (every(5, &mut training), every(10, &mut training));
    Ok(Benchmark::new(KINDS.len(), [training, validation, test], measure))
}

/// The most that two lists have in common, in order.
fn common<T>(a: &[T], b: &[T], shared: impl Fn(&T, &T) -> usize) -> usize {
    let mut best = vec![0; b.len() + 1];
    for one in a {
        let before = best.clone();
        for (at, other) in b.iter().enumerate() {
            best[at + 1] = best[at].max(before[at + 1]).max(before[at] + shared(one, other));
        }
    }
    best[b.len()]
}

fn counts(given: &[Vec<Value>], shown: &[Vec<Value>]) -> Counts {
    let letters = |text: &str| text.chars().collect::<Vec<char>>();
    let shared = |a: &Vec<Value>, b: &Vec<Value>| -> usize {
        let pairs = a.iter().filter_map(|(kind, text)| Some((text, &b.iter().find(|other| other.0 == *kind)?.1)));
        pairs.map(|(a, b)| common(&letters(a), &letters(b), |a, b| usize::from(a == b))).sum()
    };
    let size = |groups: &[Vec<Value>]| groups.iter().flatten().map(|value| value.1.chars().count()).sum();
    Counts { hits: common(given, shown, shared), given: size(given), shown: size(shown) }
}

/// From the top down. A sum belongs to the nearest description that has none of its kind, since tilt upsets the reading order.
fn items(page: &Labelled, entities: &[Entity]) -> Vec<Vec<Value>> {
    let mut placed: Vec<(Rect, &Entity)> =
        entities.iter().filter(|entity| entity.kind >= ITEM).map(|entity| (page.extent(entity), entity)).collect();
    placed.sort_by(|a, b| (a.1.kind != ITEM).cmp(&(b.1.kind != ITEM)).then(a.0.top.total_cmp(&b.0.top)));
    let mut items: Vec<(Rect, Vec<Value>)> = Vec::new();
    for (extent, entity) in placed {
        let (value, middle) = ((entity.kind, page.text(entity)), extent.centre().y);
        let distance = |item: &Rect| (item.top - middle).max(middle - item.bottom);
        let open = items.iter_mut().filter(|item| item.1.iter().all(|own| own.0 != entity.kind));
        let near = open.filter(|item| distance(&item.0) < REACH * extent.height());
        match near.min_by(|a, b| distance(&a.0).total_cmp(&distance(&b.0))) {
            Some(item) => item.1.push(value),
            None => items.push((extent, vec![value])),
        }
    }
    items.sort_by(|a, b| a.0.top.total_cmp(&b.0.top));
    items.into_iter().map(|item| item.1).collect()
}

fn measure(document: &Document, page: &Labelled) -> Metrics {
    let entities = page.entities();
    let own = (0..ITEM).filter_map(|kind| page.best(&entities, kind)).collect();
    let given: Vec<Vec<Value>> = [own].into_iter().chain(items(page, &entities)).collect();
    vec![
        ("character F1", counts(&given, &document.truth)),
        ("exact, without items", Counts::of(&given[0], &document.truth[0])),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_are_paired_in_order_and_a_missing_one_costs_only_its_own_characters() {
        let group = |kind: usize, text: &str| vec![(kind, text.to_owned())];
        let found =
            counts(&[group(0, "A17"), group(3, "tax")], &[group(0, "A-17"), group(3, "paper"), group(3, "tax")]);
        assert_eq!((found.hits, found.given, found.shown), (6, 6, 12));
    }

    #[test]
    fn a_sum_goes_to_the_description_in_its_row_whatever_the_order() {
        let rows = [("tea", 0.0, ITEM), ("ink", 40.0, ITEM), ("9", 38.0, ITEM + 1), ("2", 200.0, ITEM + 1)];
        let lines = rows.map(|(text, top, _)| line(text, [0.0, top, 30.0, top + 10.0]));
        let certain: Vec<Vec<f32>> =
            (0..15).map(|own| (0..15).map(|class| f32::from(class == own)).collect()).collect();
        let glyphs = (0..)
            .zip(rows)
            .flat_map(|(line, row)| (0..row.0.len()).map(move |at| (line, at, classes(row.2)[at.min(1)])));
        let page = Labelled {
            lines: &lines,
            glyphs: glyphs.map(|(line, at, class)| (line, at, &certain[class][..])).collect(),
        };
        let texts = |item: Vec<Value>| item.into_iter().map(|value| value.1).collect::<String>();
        assert_eq!(items(&page, &page.entities()).into_iter().map(texts).collect::<Vec<_>>(), ["tea", "ink9", "2"]);
    }
}
