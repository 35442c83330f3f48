//! Scans as text, as JSON lines, or as a sheet.

use std::io::{Stdout, Write, stdout};

use docent_catalogue::catalogue::Catalogue;
use docent_kb::t;
use docent_shared::field::Field;
use docent_shared::record::RecordId;
use docent_shared::scan::{Advice, FieldValue, Person, Scan};
use docent_shared::sheet::Sheet;
use serde::Serialize;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    /// One line for each image
    Json,
    /// One row for each card, for Excel, WPS and `docent build`
    Csv,
}

pub enum Output<'a> {
    Text(&'a Catalogue),
    Json,
    Csv(Box<Sheet<Stdout>>),
}

#[derive(Serialize)]
struct Line<'a> {
    file: &'a str,
    #[serde(flatten)]
    scan: Option<&'a Scan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl<'a> Output<'a> {
    pub fn new(format: Format, catalogue: &'a Catalogue) -> anyhow::Result<Self> {
        Ok(match format {
            Format::Text => Self::Text(catalogue),
            Format::Json => Self::Json,
            Format::Csv => {
                let mut sheet = Sheet::new(stdout())?;
                sheet.row([&["file"][..], &Field::SHOWN.map(Field::key), &["match", "doubtful"]].concat())?;
                Self::Csv(Box::new(sheet))
            }
        })
    }

    pub fn print(&mut self, file: &str, result: &anyhow::Result<Scan>) -> anyhow::Result<()> {
        let (scan, error) = (result.as_ref().ok(), result.as_ref().err().map(ToString::to_string));
        if let Some(error) = error.as_ref().filter(|_| !matches!(self, Self::Json)) {
            eprintln!("{file}: {error}");
        }
        match (self, scan) {
            (Self::Json, _) => writeln!(stdout(), "{}", serde_json::to_string(&Line { file, scan, error })?)?,
            (Self::Text(catalogue), Some(scan)) => writeln!(stdout(), "{}", describe(file, scan, catalogue))?,
            // A row without a person would stop `docent build`.
            (Self::Csv(_), Some(scan)) if scan.person.fields.is_empty() => {
                eprintln!("{}", t!("{file}：没有读到传承人的卡片", "{file}: no inheritor's card was found"));
            }
            (Self::Csv(sheet), Some(scan)) => scan.people().try_for_each(|person| sheet.row(row(file, person)))?,
            (Self::Text(_) | Self::Csv(_), None) => {}
        }
        Ok(())
    }
}

fn row(file: &str, person: &Person) -> Vec<String> {
    let text = |field: Field| person.fields.get(&field).map(|value| value.text.clone()).unwrap_or_default();
    let doubtful: Vec<&str> = person.to_check().into_iter().map(Field::key).collect();
    let record = person.link.as_ref().map(|link| link.record.0.clone()).unwrap_or_default();
    [&[file.to_owned()][..], &Field::SHOWN.map(text), &[record, doubtful.join(" ")]].concat()
}

fn describe(file: &str, scan: &Scan, catalogue: &Catalogue) -> String {
    let record = |id: &RecordId| format!("{id} {}", catalogue.get(id).map_or("", |record| record.name()));
    let marked = |value: &FieldValue| {
        let repaired = if value.repaired { " (repaired)" } else { "" };
        format!("{}{repaired}{}", value.text, if value.needs_checking() { " (doubtful)" } else { "" })
    };
    let mut rows: Vec<(&str, String)> = scan.code.iter().map(|address| ("code", address.clone())).collect();
    if scan.person.fields.is_empty() && scan.code.is_none() {
        rows.push(("card", "none found".into()));
        rows.extend(scan.lines.iter().map(|line| ("text", line.text.clone())));
        rows.extend(scan.projects.iter().map(|project| ("names", record(project))));
    }
    for (number, person) in (1..).zip(scan.people()).filter(|(_, person)| **person != Person::default()) {
        rows.extend((!scan.others.is_empty()).then(|| ("card", format!("{number} of {}", scan.others.len() + 1))));
        rows.extend(person.fields.iter().map(|(field, value)| (field.key(), marked(value))));
        rows.push(("match", person.link.as_ref().map_or("none".into(), |link| record(&link.record))));
        rows.extend(person.candidates.iter().map(|id| ("perhaps", record(id))));
    }
    let advice = |advice: &Advice| match advice {
        Advice::Blurred => "the text is hard to make out; take it again, steady, closer and without glare",
        Advice::CutOff => "the text runs off the picture; take it again from further back",
        Advice::SeveralCards => "the picture shows several cards; take one at a time",
    };
    rows.extend(scan.advice.iter().map(|own| ("advice", advice(own).to_owned())));
    rows.iter().fold(file.to_owned(), |text, (key, value)| format!("{text}\n  {key:<15} {value}"))
}
