//! The whole of a scan: from a photo to fields and a catalogue record.

mod advice;
pub mod code;
mod several;
mod sureness;

use std::collections::BTreeMap;

use docent_catalogue::catalogue::Catalogue;
use docent_shared::card::LabelScores;
use docent_shared::field::Field;
use docent_shared::model::{CardModel, ModelError, OcrModel};
use docent_shared::progress::{Progress, Report, Stage};
use docent_shared::scan::{Advice, Corners, FieldValue, Line, Link, Person, Scan};

use self::several::Labelled;
use crate::card::decode::{Value, Values};
use crate::card::{Card, normal, person};
use crate::link::{likely, link};
use crate::ocr::geometry::Quad;
use crate::ocr::{self, Glyph, Reading, TextLine, layout};
use crate::photo::Photo;
use crate::repair::repair;

pub struct Scanner {
    pub ocr: Box<dyn OcrModel>,
    pub card: Box<dyn CardModel>,
}

impl Scanner {
    pub async fn scan(&self, photo: &Photo, catalogue: &Catalogue, report: Report<'_>) -> Result<Scan, ModelError> {
        let reading = ocr::read(self.ocr.as_ref(), &photo.pixels, report).await?;
        report(Progress::start(Stage::Label));
        let cards = several::cards(self.card.as_ref(), &reading).await?;

        report(Progress::start(Stage::Link));
        let mut advice = cards.first().map(|card| advice::on(&card.lines, &reading)).unwrap_or_default();
        advice.extend((cards.len() > 1 || cards.iter().any(Labelled::is_mixed)).then_some(Advice::SeveralCards));
        let mut people = cards.into_iter().map(|card| person(card, catalogue, &reading, photo));
        let lines = layout::arrange(&reading.lines).placed.into_iter().map(|placed| &reading.lines[placed.line]);
        let line = |line: &TextLine| Line {
            text: line.text(),
            confidence: rounded(line.confidence()),
            corners: corners(&line.quad, &reading, photo),
        };
        let lines: Vec<Line> = lines.map(line).collect();
        let text: String = lines.iter().map(|line| line.text.as_str()).collect();
        Ok(Scan {
            person: people.next().unwrap_or_default(),
            others: people.filter(|other| !other.fields.is_empty()).collect(),
            advice,
            projects: catalogue.projects_named(&text).into_iter().map(|project| project.id.clone()).collect(),
            lines,
            width: photo.width,
            height: photo.height,
            rotation: reading.turns as u16 * 90,
            code: None,
        })
    }
}

fn person(card: Labelled, catalogue: &Catalogue, reading: &Reading, photo: &Photo) -> Person {
    let (is_mixed, Labelled { lines, scores, mut values, .. }) = (card.is_mixed(), card);
    let listed = link(catalogue, &values).filter(|_| !is_mixed);
    if listed.is_none() && !person::is_shown(&Card::new(&lines), &scores, &values) {
        return Person::default();
    }
    repair(catalogue, listed, &mut values);
    let candidates = if listed.is_none() { likely(catalogue, &values) } else { Vec::new() };
    let read = |(field, value): (Field, Value)| {
        let is_doubted = is_mixed || value.quads.iter().any(|quad| advice::is_cut(quad, reading));
        let confidence = sureness::confidence(field, &value, listed, catalogue) * if is_doubted { 0.5 } else { 1.0 };
        let (text, boxes) = (value.text(), value.quads.iter().map(|quad| corners(quad, reading, photo)).collect());
        let (confidence, sure, repaired) = (rounded(confidence), confidence >= sureness::SURE, value.repaired);
        (field, FieldValue { value: normal::value(field, &text), text, confidence, sure, boxes, repaired })
    };
    Person {
        fields: values.into_iter().map(read).collect(),
        link: listed.map(|person| Link { record: person.id.clone() }),
        candidates,
    }
}

/// Who a card shows, once the visitor has corrected its fields.
pub fn relinked(catalogue: &Catalogue, mut fields: BTreeMap<Field, FieldValue>) -> Person {
    fields.retain(|_, value| !value.text.trim().is_empty());
    fields.iter_mut().for_each(|(&field, value)| value.value = normal::value(field, &value.text));
    let value = |(&field, read): (&Field, &FieldValue)| {
        let glyph = |character: char| Glyph { character, at: 0.0, confidence: read.confidence, after_space: false };
        (field, Value { glyphs: read.text.chars().map(glyph).collect(), certainty: 1.0, ..Value::default() })
    };
    let values: Values = fields.iter().map(value).collect();
    let link = link(catalogue, &values).map(|person| Link { record: person.id.clone() });
    Person { fields, candidates: if link.is_none() { likely(catalogue, &values) } else { Vec::new() }, link }
}

/// The scores of every character of every node, in order.
pub async fn label(model: &dyn CardModel, card: &Card<'_>) -> Result<Vec<LabelScores>, ModelError> {
    Ok(model.label(&[card.graph(&card.edges(model.neighbours()))]).await?.concat())
}

/// In pixels of the photo at its full size.
fn corners(quad: &Quad, reading: &Reading, photo: &Photo) -> Corners {
    let sides = [(photo.width, photo.pixels.width()), (photo.height, photo.pixels.height())];
    std::array::from_fn(|index| {
        let point = reading.unturned(quad.0[index / 2]);
        let (full, scaled) = sides[index % 2];
        ([point.x, point.y][index % 2] * full as f32 / scaled as f32).round().clamp(0.0, full as f32) as i32
    })
}

fn rounded(confidence: f32) -> f32 {
    (confidence * 1000.0).round() / 1000.0
}
