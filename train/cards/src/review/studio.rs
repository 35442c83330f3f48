//! Label Studio's JSON, for its OCR template. A region is three results with one id: a shape, a label and a text.
//! Its lengths are percentages of the picture's sides, and its rotation is in degrees about its first corner.

use docent_scan::ocr::geometry::{Point, Quad, Rect};
use docent_shared::field::Field;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Region;

/// Label Studio serves the files under its `LOCAL_FILES_DOCUMENT_ROOT` at this address.
const LOCAL_FILES: &str = "/data/local-files/?d=";

/// The labelling interface, to paste into a project's settings.
pub fn interface() -> String {
    let labels: String = Field::ALL.iter().map(|field| format!("    <Label value=\"{}\"/>\n", field.key())).collect();
    format!(
        "<View>\n  <Image name=\"image\" value=\"$ocr\" zoom=\"true\"/>\n  <Labels name=\"label\" toName=\"image\">\n{labels}  </Labels>\n  \
        <Rectangle name=\"bbox\" toName=\"image\"/>\n  <Polygon name=\"poly\" toName=\"image\"/>\n  \
        <TextArea name=\"transcription\" toName=\"image\" editable=\"true\" perRegion=\"true\" maxSubmissions=\"1\" displayMode=\"region-list\"/>\n</View>\n"
    )
}

/// The regions stand under `predictions`, with the name of their `machine`. Only a person's review makes annotations of them.
pub fn task(folder: &str, file: &str, size: Point, machine: &str, regions: &[Region]) -> Value {
    let results = |(number, Region { field, quad, text }): (usize, &Region)| {
        let (corner, run) = (quad.0[0], quad.run());
        let shape = json!({
            "x": 100.0 * corner.x / size.x, "y": 100.0 * corner.y / size.y,
            "width": 100.0 * quad.length() / size.x, "height": 100.0 * quad.thickness() / size.y,
            "rotation": run.y.atan2(run.x).to_degrees().rem_euclid(360.0),
        });
        let parts = [
            ("bbox", "rectangle", None),
            ("label", "labels", Some(("labels", field.key()))),
            ("transcription", "textarea", Some(("text", &text[..]))),
        ];
        parts.map(|(from, kind, content)| {
            let mut value = shape.clone();
            content.into_iter().for_each(|(key, text)| value[key] = json!([text]));
            json!({
                "id": format!("r{number}"), "from_name": from, "to_name": "image", "type": kind, "value": value,
                "original_width": size.x as u32, "original_height": size.y as u32, "image_rotation": 0,
            })
        })
    };
    let escaped = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"/.-_".contains(&byte) {
            char::from(byte).into()
        } else {
            format!("%{byte:02X}")
        }
    };
    let path: String = format!("{folder}/{file}").bytes().map(escaped).collect();
    json!({
        "data": {"ocr": format!("{LOCAL_FILES}{path}"), "file": file},
        "predictions": [{"model_version": machine, "result": regions.iter().enumerate().flat_map(results).collect::<Vec<_>>()}],
    })
}

#[derive(Deserialize)]
pub struct Task {
    data: Data,
    #[serde(default)]
    annotations: Vec<Labelling>,
    /// An export may hold only their numbers.
    #[serde(default)]
    predictions: Vec<Value>,
}

#[derive(Deserialize)]
struct Data {
    file: Option<String>,
    #[serde(alias = "image")]
    ocr: String,
}

#[derive(Deserialize)]
struct Labelling {
    #[serde(default)]
    was_cancelled: bool,
    result: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    #[serde(default)]
    id: String,
    #[serde(default)]
    value: Content,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Content {
    x: Percent,
    y: Percent,
    width: Percent,
    height: Percent,
    rotation: f32,
    points: Vec<[Percent; 2]>,
    #[serde(alias = "rectanglelabels", alias = "polygonlabels")]
    labels: Vec<Field>,
    text: Vec<String>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f32")]
struct Percent(f32);

impl TryFrom<f32> for Percent {
    type Error = String;

    /// A turned box's length is measured against the picture's other side, so it may well pass 100.
    fn try_from(value: f32) -> Result<Self, String> {
        (-50.0..=400.0)
            .contains(&value)
            .then_some(Self(value / 100.0))
            .ok_or(format!("{value} is no percentage of the picture"))
    }
}

impl Content {
    fn quad(&self, size: Point) -> Quad {
        let point = |x: Percent, y: Percent| Point::new(x.0 * size.x, y.0 * size.y);
        let corners: Vec<Point> = self.points.iter().map(|&[x, y]| point(x, y)).collect();
        match corners[..] {
            [] => {
                let (corner, sides) = (point(self.x, self.y), point(self.width, self.height));
                let axis = Point::new(self.rotation.to_radians().cos(), self.rotation.to_radians().sin());
                Rect::new(0.0, 0.0, sides.x, sides.y).quad().map(|own| corner + axis * own.x + axis.across() * own.y)
            }
            [a, b, c, d] => Quad([a, b, c, d]),
            _ => Rect::around(corners).quad(),
        }
    }
}

impl Task {
    /// The address of its picture, as it stands in the file.
    pub fn address(&self) -> &str {
        &self.data.ocr
    }

    /// The names that its picture may have. Label Studio puts eight digits and a dash before that of an upload.
    pub fn names(&self) -> Vec<&str> {
        let last = self.data.ocr.rsplit(['/', '=']).next();
        self.data
            .file
            .as_deref()
            .into_iter()
            .chain(last)
            .chain(last.and_then(|last| Some(last.split_once('-')?.1)))
            .collect()
    }

    fn review(&self) -> Option<&Labelling> {
        self.annotations.iter().rfind(|labelling| !labelling.was_cancelled)
    }

    pub fn is_reviewed(&self) -> bool {
        self.review().is_some()
    }

    /// Of the last review or, without one, of the machine. `size` is the picture's.
    pub fn regions(&self, size: Point) -> Result<Vec<Region>, serde_json::Error> {
        let predicted = self.predictions.last().filter(|last| last.is_object() && !self.is_reviewed());
        let predicted = predicted.map(Labelling::deserialize).transpose()?;
        let parts = self.review().or(predicted.as_ref()).map_or(&[][..], |labelling| &labelling.result);
        let region = |part: &Part| {
            let texts = parts.iter().filter(|other| other.id == part.id).flat_map(|other| other.value.text.first());
            Some(Region {
                field: *part.value.labels.first()?,
                quad: part.value.quad(size),
                text: texts.cloned().collect(),
            })
        };
        Ok(parts.iter().filter_map(region).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_comes_back_in_its_place_and_counts_as_reviewed_only_once_it_is_an_annotation() {
        let (size, quad) = (Point::new(400.0, 900.0), Rect::new(300.0, 50.0, 40.0, 600.0).quad().turned(1));
        let mut written =
            task("卡", "a b.jpg", size, "model", &[Region { field: Field::Name, quad, text: "林秀芳".into() }]);
        assert_eq!(written["data"]["ocr"], "/data/local-files/?d=%E5%8D%A1/a%20b.jpg");
        assert!(!Task::deserialize(&written).unwrap().is_reviewed());

        written["annotations"] = std::mem::replace(&mut written["predictions"], json!([7]));
        let read = Task::deserialize(&written).unwrap();
        let [region] = &read.regions(size).unwrap()[..] else { panic!("not one region") };
        assert!(read.is_reviewed() && (region.field, &region.text[..]) == (Field::Name, "林秀芳"));
        assert!(region.quad.0.iter().zip(quad.0).all(|(&a, b)| (a - b).length() < 0.01));
    }
}
