//! A printable sheet of labels, each with its record's QR code and number.

use docent_shared::record::{Kind, Record, RecordId, caption};
use qrcode::{Color, QrCode};

use crate::exhibition::Exhibition;
use crate::html::{escape, fill, template};
use crate::t;

/// The blank modules that a scanner wants around a code.
const QUIET: usize = 4;
const FIELDS: [&str; 3] = ["project_name", "project_number", "applicant"];
const OBJECT_FIELDS: [&str; 3] = ["period", "material", "maker"];

#[derive(Debug, thiserror::Error)]
pub enum LabelError {
    #[error("{}", t!("展签的二维码里是网站的网址；请在 exhibition.toml 中加上一行，如 address = \"https://example.org/guide/\"",
        "a label's code holds the site's public address; add a line such as address = \"https://example.org/guide/\" to exhibition.toml"
    ))]
    NoAddress,
    #[error("{}", t!("展览里没有记录 {}；`docent export records` 会列出全部记录，如 inheritor:1", "the exhibition has no record {}; `docent export records` lists them, as inheritor:1 or project:1", .0))]
    Unknown(String),
    #[error("{}", t!("{} 的网址太长，二维码放不下", "the address of {} is too long for a QR code", .0))]
    TooLong(RecordId),
}

fn code(address: &str) -> Option<String> {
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
        r#"<svg viewBox="0 0 {side} {side}" role="img" aria-label="{}" shape-rendering="crispEdges"><path d="{path}"/></svg>"#,
        escape(address)
    ))
}

fn label(record: &Record, exhibition: &Exhibition) -> Result<String, LabelError> {
    let address = exhibition.about.address_of(&record.id).ok_or(LabelError::NoAddress)?;
    let is_english = exhibition.about.language.as_deref() == Some("en");
    let fact = |key: &&str| {
        let (chinese, english) = caption(key)?;
        Some(format!("<dt>{}</dt><dd>{}</dd>", if is_english { english } else { chinese }, escape(record.get(key)?)))
    };
    Ok(format!(
        "<article>\n<p class=\"title\">{}</p>\n<div><h2>{}</h2><p lang=\"en\">{}</p><dl>{}</dl></div>\n<figure>{}<figcaption>编号 No. <b>{}</b></figcaption></figure>\n</article>\n",
        escape(if is_english { &exhibition.about.title.en } else { &exhibition.about.title.zh }),
        escape(record.name()),
        escape(record.english("name").unwrap_or_default()),
        if record.is(Kind::Object) { OBJECT_FIELDS } else { FIELDS }.iter().filter_map(fact).collect::<String>(),
        code(&address).ok_or_else(|| LabelError::TooLong(record.id.clone()))?,
        record.id.number(),
    ))
}

/// One HTML file for A4 paper. Without `wanted`, it has every inheritor, project and object.
pub fn sheet(exhibition: &Exhibition, wanted: &[String]) -> Result<String, LabelError> {
    let find = |id: &String| {
        exhibition.records.iter().find(|record| record.id.0 == *id).ok_or_else(|| LabelError::Unknown(id.clone()))
    };
    let mut records: Vec<&Record> = wanted.iter().map(find).collect::<Result<_, _>>()?;
    if wanted.is_empty() {
        records.extend(
            [Kind::Inheritor, Kind::Project, Kind::Object]
                .into_iter()
                .flat_map(|kind| exhibition.records.iter().filter(move |record| record.is(kind))),
        );
    }
    let labels = records.into_iter().map(|record| label(record, exhibition)).collect::<Result<String, _>>()?;
    let styles = format!("<style>{}{}</style>", template("styles/labels.css"), exhibition.colours.css());
    Ok(fill(
        &template("labels.html"),
        &[("title", escape(&exhibition.about.title.zh)), ("styles", styles), ("labels", labels)],
    ))
}
