//! CMRC 2018 (Cui et al.), the development and trial sets. Every fifth passage is held out.

use std::io::Read;
use std::path::Path;

use anyhow::Context;
use serde::Deserialize;

pub const FILE: &str = "benchmarks/cmrc2018.tar.gz";

#[derive(Deserialize)]
struct File {
    data: Vec<Article>,
}

#[derive(Deserialize)]
struct Article {
    title: String,
    paragraphs: Vec<Passage>,
}

#[derive(Deserialize)]
pub struct Passage {
    #[serde(skip)]
    pub title: String,
    pub context: String,
    pub qas: Vec<Question>,
}

#[derive(Deserialize)]
pub struct Question {
    pub question: String,
    pub answers: Vec<Answer>,
}

#[derive(Deserialize)]
pub struct Answer {
    /// A few are numbers in the file.
    text: serde_json::Value,
}

impl Answer {
    pub fn text(&self) -> String {
        self.text.as_str().map_or_else(|| self.text.to_string(), str::to_owned)
    }
}

/// The passages for training, and those held out.
pub fn read(path: &Path) -> anyhow::Result<(Vec<Passage>, Vec<Passage>)> {
    let read = || {
        let mut files = std::collections::BTreeMap::new();
        for entry in tar::Archive::new(flate2::read::GzDecoder::new(std::fs::File::open(path)?)).entries()? {
            let (mut entry, mut json) = (entry?, Vec::new());
            if entry.path()?.extension().is_some_and(|extension| extension == "json") {
                entry.read_to_end(&mut json)?;
                files.insert(entry.path()?.into_owned(), serde_json::from_slice::<File>(&json)?);
            }
        }
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (number, article) in files.into_values().flat_map(|file| file.data).enumerate() {
            let titled = article.paragraphs.into_iter().map(|passage| Passage { title: article.title.clone(), ..passage });
            if number % 5 == 0 { &mut held_out } else { &mut training }.extend(titled);
        }
        anyhow::Ok((training, held_out))
    };
    read().with_context(|| format!("could not read {}", path.display()))
}
