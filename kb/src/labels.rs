//! A printable sheet of labels, each with its record's QR code and number, or the codes alone.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::wording::Wording;
use docent_shared::record::{CAPTIONS, Kind, Record, RecordId};
use qrcode::{Color, QrCode};
use serde::Deserialize;

use crate::exhibition::Exhibition;
use crate::html::{escape, fill, template};
use crate::t;

/// The blank modules that a scanner wants around a code.
const QUIET: usize = 4;
/// The years of a person's life, as a field.
const DATES: &str = "dates";
/// So many characters of a name stand in the name of its code's file.
const NAMED_CHARACTERS: usize = 40;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LabelSettings {
    /// Keys, captions or headers. Without any, each kind of record has its usual ones.
    pub fields: Vec<String>,
    pub size: Size,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Size {
    Small,
    #[default]
    Medium,
    Large,
}

#[derive(Debug, thiserror::Error)]
pub enum LabelError {
    #[error("{}", t!("展签的二维码里是网站的网址；请在 exhibition.toml 中加上一行，如 address = \"https://example.org/guide/\"",
        "a label's code holds the site's public address; add a line such as address = \"https://example.org/guide/\" to exhibition.toml"
    ))]
    NoAddress,
    #[error("{}", t!("展览里没有记录 {}；`docent export records` 会列出全部记录，如 inheritor:1", "the exhibition has no record {}; `docent export records` lists them, as inheritor:1 or project:1", .0))]
    Unknown(String),
    #[error("{}", t!("公开的记录里没有“{}”这一项；请写表头，或 period、level、dates 这样的名称", "no published record has the field \"{}\"; give a header, or a key such as period, level or dates", .0))]
    NoField(String),
    #[error("{}", t!("{} 的网址太长，二维码放不下", "the address of {} is too long for a QR code", .0))]
    TooLong(RecordId),
}

/// As SVG, for a page or as a file of its own.
pub fn code(address: &str) -> Option<String> {
    let code = QrCode::new(address).ok()?;
    let (side, mut path) = (code.width() + 2 * QUIET, String::new());
    for (y, row) in code.to_colors().chunks(code.width()).enumerate() {
        let mut x = QUIET;
        for run in row.chunk_by(|a, b| a == b) {
            path.extend(
                (run[0] == Color::Dark)
                    .then(|| format!("M{x} {}h{length}v1h-{length}z", y + QUIET, length = run.len())),
            );
            x += run.len();
        }
    }
    Some(format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" role="img" aria-label="{}" shape-rendering="crispEdges"><rect width="{side}" height="{side}" fill="#fff"/><path d="{path}"/></svg>"##,
        escape(address)
    ))
}

fn code_of(record: &Record, exhibition: &Exhibition) -> Result<String, LabelError> {
    let address = exhibition.about.address_of(&record.id).ok_or(LabelError::NoAddress)?;
    code(&address).ok_or_else(|| LabelError::TooLong(record.id.clone()))
}

fn usual_fields(record: &Record) -> &'static [&'static str] {
    match record.id.kind() {
        Some(Kind::Inheritor) => &["project_name", "level", DATES, "applicant"],
        Some(Kind::Object) => &["period", "material", "maker"],
        _ => &["level", "project_number", "applicant"],
    }
}

/// The key that a curator means by a key, a caption or a header.
fn key<'a>(field: &'a str, records: &[Record]) -> Result<&'a str, LabelError> {
    let known = CAPTIONS.iter().find(|(_, chinese, english)| *chinese == field || english.eq_ignore_ascii_case(field));
    let key = if ["生卒", "生卒年"].contains(&field) { DATES } else { known.map_or(field, |(key, ..)| key) };
    let exists = key == DATES
        || CAPTIONS.iter().any(|own| own.0 == key)
        || records.iter().any(|record| record.get(key).is_some());
    exists.then_some(key).ok_or_else(|| LabelError::NoField(field.into()))
}

/// Without `wanted`, every inheritor, project and object.
fn chosen<'a>(exhibition: &'a Exhibition, wanted: &[String]) -> Result<Vec<&'a Record>, LabelError> {
    let find = |id: &String| {
        exhibition.records.iter().find(|record| record.id.0 == *id).ok_or_else(|| LabelError::Unknown(id.clone()))
    };
    let of_kind = |kind: Kind| exhibition.records.iter().filter(move |record| record.is(kind));
    match wanted {
        [] => Ok([Kind::Inheritor, Kind::Project, Kind::Object].into_iter().flat_map(of_kind).collect()),
        _ => wanted.iter().map(find).collect(),
    }
}

/// One HTML file for A4 paper.
pub fn sheet(exhibition: &Exhibition, wanted: &[String], settings: &LabelSettings) -> Result<String, LabelError> {
    let keys: Vec<&str> =
        settings.fields.iter().map(|field| key(field, &exhibition.records)).collect::<Result<_, _>>()?;
    let catalogue = Catalogue::new(exhibition.records.iter().map(Record::summary).collect());
    let (about, phrasebook) = (&exhibition.about, crate::english::phrasebook(exhibition));
    let wording = Wording { is_english: about.language.as_deref() == Some("en"), phrasebook: &phrasebook };
    let mut labels = String::new();
    for record in chosen(exhibition, wanted)? {
        let fact = |&key: &&str| {
            let (caption, value) = match key {
                // The living are not to be captioned with a death.
                DATES if record.get("death_date").is_none() => {
                    (wording.either("生年", "Dates"), wording.years(record)?)
                }
                DATES => (wording.either("生卒年", "Dates"), wording.years(record)?),
                _ => (wording.caption(key), wording.value(record, key, &catalogue)?),
            };
            Some(format!("<dt>{}</dt><dd>{}</dd>", escape(caption), escape(&value)))
        };
        labels += &format!(
            "<article>\n<p class=\"title\">{}</p>\n<div><h2>{}</h2><p lang=\"en\">{}</p><dl>{}</dl></div>\n<figure>{}<figcaption>编号 No. <b>{}</b></figcaption></figure>\n</article>\n",
            escape(wording.either(&about.title.zh, &about.title.en)),
            escape(record.name()),
            escape(record.english("name").filter(|_| !record.is_machine_translated).unwrap_or_default()),
            if keys.is_empty() { usual_fields(record) } else { &keys }.iter().filter_map(fact).collect::<String>(),
            code_of(record, exhibition)?,
            record.id.number(),
        );
    }
    let styles = format!("<style>{}{}</style>", template("styles/labels.css"), exhibition.colours.css());
    let size = format!("{:?}", settings.size).to_lowercase();
    let values = [("title", escape(&about.title.zh)), ("styles", styles), ("size", size), ("labels", labels)];
    Ok(fill(&template("labels.html"), &values))
}

/// For a sign shop: each code as SVG, with a file name that has its label's number, its kind and its name.
pub fn codes(exhibition: &Exhibition, wanted: &[String]) -> Result<Vec<(String, String)>, LabelError> {
    let file = |record: &Record| {
        let name: String = record.name().chars().filter(|c| c.is_alphanumeric()).take(NAMED_CHARACTERS).collect();
        let kind = record.id.kind().map_or("", Kind::prefix);
        Ok((format!("{} {kind} {name}.svg", record.id.number()), code_of(record, exhibition)?))
    };
    chosen(exhibition, wanted)?.into_iter().map(file).collect()
}
