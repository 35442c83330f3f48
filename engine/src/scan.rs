//! The whole of a scan: from a photo to fields and a catalogue record.

use docent_shared::card::LabelScores;
use docent_shared::model::{CardModel, ModelError, OcrModel};
use docent_shared::progress::{Progress, Report, Stage};
use docent_shared::scan::{Corners, FieldValue, Line, Link, Scan};

use crate::card::{Card, decode, normal, person};
use crate::catalogue::Catalogue;
use crate::catalogue::link::link;
use crate::catalogue::repair::repair;
use crate::ocr::geometry::Quad;
use crate::ocr::{self, Reading, TextLine};
use crate::photo::Photo;

pub struct Scanner {
    pub ocr: Box<dyn OcrModel>,
    pub card: Box<dyn CardModel>,
}

impl Scanner {
    pub async fn scan(&self, photo: &Photo, catalogue: &Catalogue, report: Report<'_>) -> Result<Scan, ModelError> {
        let reading = ocr::read(self.ocr.as_ref(), &photo.pixels, report).await?;
        report(Progress::start(Stage::Label));
        let card = Card::new(&reading.lines);
        let scores = label(self.card.as_ref(), &card).await?;
        let mut values = decode::values(&card, &scores);

        report(Progress::start(Stage::Link));
        let person = link(catalogue, &values);
        if person.is_some() || person::is_shown(&card, &scores, &values) {
            repair(catalogue, person, &mut values);
        } else {
            values.clear();
        }
        let lines: Vec<&TextLine> =
            card.nodes.iter().filter(|node| node.range.start == 0).map(|node| &reading.lines[node.line]).collect();
        let text: String = lines.iter().map(|line| line.text()).collect();

        let corners = |quad: &Quad| corners(quad, &reading, photo);
        let fields = values.into_iter().map(|(field, value)| {
            let (text, boxes) = (value.text(), value.quads.iter().map(corners).collect());
            let confidence = rounded(value.confidence());
            (
                field,
                FieldValue { value: normal::value(field, &text), text, confidence, sure: confidence > 0.8, boxes, repaired: value.repaired },
            )
        });
        Ok(Scan {
            fields: fields.collect(),
            link: person.map(|person| Link { record: person.id.clone() }),
            projects: catalogue.projects_named(&text).into_iter().map(|project| project.id.clone()).collect(),
            lines: lines
                .iter()
                .map(|line| Line {
                    text: line.text(),
                    confidence: rounded(line.confidence()),
                    corners: corners(&line.quad),
                })
                .collect(),
            width: photo.width,
            height: photo.height,
            rotation: reading.turns as u16 * 90,
        })
    }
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
