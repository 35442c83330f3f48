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
use docent_shared::record::{Record, RecordId};
use docent_shared::scan::{Advice, Corners, FieldValue, Line, Link, Person, Scan};

use self::several::Labelled;
pub(crate) use self::sureness::SURE;
use crate::card::decode::{self, Value, Values};
use crate::card::{Card, normal, person};
use crate::link::{SHOWN, likely, link};
use crate::mentions::{Text, complete};
use crate::objects::{is_label_of, objects};
use crate::ocr::geometry::Quad;
use crate::ocr::{Glyph, Reader, Reading, TextLine, layout};
use crate::photo::Photo;
use crate::repair::repair;

/// The card model is asked so often, at most, before all lines have been read.
const EARLY_TRIES: usize = 3;

pub struct Scanner {
    pub ocr: Box<dyn OcrModel>,
    pub card: Box<dyn CardModel>,
}

impl Scanner {
    /// `found` hears whose card it is, if that is certain before all its prose has been read.
    pub async fn scan(
        &self,
        photo: &Photo,
        catalogue: &Catalogue,
        report: Report<'_>,
        found: Option<&dyn Fn(&Record)>,
    ) -> Result<Scan, ModelError> {
        let mut reader = Reader::start(self.ocr.as_ref(), &photo.pixels, report).await?;
        if let Some(found) = found {
            self.person_so_far(&mut reader, catalogue).await?.into_iter().for_each(found);
        }
        let reading = reader.finish().await?;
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

    /// Reads on until the lines so far link to a record, or none is left.
    async fn person_so_far<'a>(
        &self,
        reader: &mut Reader<'_>,
        catalogue: &'a Catalogue,
    ) -> Result<Option<&'a Record>, ModelError> {
        let mut tries = 0;
        while !reader.is_done() && tries < EARLY_TRIES {
            let lines = reader.lines();
            let (card, text) = (Card::new(&lines), Text::of(&Card::new(&lines)));
            if text.people(catalogue).iter().any(|person| text.craft_of(person).is_some()) {
                let values = decode::values(&card, &label(self.card.as_ref(), &card).await?);
                let is_clear =
                    values.get(&Field::Name).is_some_and(|name| name.confidence() >= SURE && !name.has_rival);
                if let Some(person) =
                    link(catalogue, &values).filter(|_| is_clear && objects(catalogue, &card).is_empty())
                {
                    return Ok(Some(person));
                }
                tries += 1;
            }
            reader.read_more().await?;
        }
        Ok(None)
    }
}

fn person(card: Labelled, catalogue: &Catalogue, reading: &Reading, photo: &Photo) -> Person {
    let (is_mixed, Labelled { lines, scores, mut values, .. }) = (card.is_mixed(), card);
    let card = Card::new(&lines);
    if !is_mixed {
        complete(catalogue, &card, &scores, &mut values);
    }
    let listed = link(catalogue, &values).filter(|_| !is_mixed);
    let objects = objects(catalogue, &card);
    let is_label = matches!(objects[..], [object] if is_label_of(catalogue, object, &card, &values));
    let is_cut = |value: &Value| value.quads.iter().any(|quad| advice::is_cut(quad, reading));
    if listed.is_none() && !person::is_shown(&values, is_cut) {
        values.clear();
    }
    repair(catalogue, listed, &mut values);
    let (linked, candidates) = match &objects[..] {
        [object] if is_label => (Some(*object), Vec::new()),
        _ if listed.is_some() => (listed, Vec::new()),
        objects => (None, candidates(catalogue, &Text::of(&card), &values, objects)),
    };
    let read = |(field, value): (Field, Value)| {
        let is_doubted = is_mixed || is_cut(&value);
        let confidence = sureness::confidence(field, &value, listed, catalogue) * if is_doubted { 0.5 } else { 1.0 };
        let (text, boxes) = (value.text(), value.quads.iter().map(|quad| corners(quad, reading, photo)).collect());
        let (confidence, sure, repaired) = (rounded(confidence), confidence >= SURE, value.repaired);
        let doubtful = if field == Field::Description { sureness::doubtful(&value) } else { Vec::new() };
        (field, FieldValue { value: normal::value(field, &text), text, confidence, sure, boxes, doubtful, repaired })
    };
    Person {
        fields: values.into_iter().map(read).collect(),
        link: linked.map(|record| Link { record: record.id.clone() }),
        candidates,
    }
}

/// The objects of the label's name, the people whom the fields resemble, and those whom the text names with their craft.
fn candidates(catalogue: &Catalogue, text: &Text, values: &Values, objects: &[&Record]) -> Vec<RecordId> {
    let mut all: Vec<RecordId> = objects.iter().map(|object| object.id.clone()).collect();
    all.extend(likely(catalogue, values));
    for person in text.people(catalogue).into_iter().filter(|person| text.craft_of(person).is_some()) {
        all.extend((!all.contains(&person.id)).then(|| person.id.clone()));
    }
    all.truncate(SHOWN);
    all
}

/// Who a card shows, once the visitor has corrected its fields. What they left standing counts as clearly read.
pub fn relinked(catalogue: &Catalogue, fields: BTreeMap<Field, FieldValue>) -> Person {
    let value = |(&field, read): (&Field, &FieldValue)| {
        let glyph = |character: char| Glyph { character, at: 0.0, confidence: 1.0, after_space: false };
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
