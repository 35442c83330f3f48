//! CMRC 2018 (Cui et al.), the development and trial sets. Every fifth passage is held out.

use std::path::Path;

use anyhow::Context;
use docent_engine::reader::{Reader, excerpt};
use serde::Deserialize;

use crate::likeness::{span_f1, tokens};
use docent_cards::archive::Archive;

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
        let archive = Archive::open(path)?;
        let file = |set: &str| {
            anyhow::Ok(serde_json::from_str::<File>(&archive.text(&format!("cmrc2018/cmrc2018_{set}.json"))?)?)
        };
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (number, article) in [file("dev")?, file("trial")?].into_iter().flat_map(|file| file.data).enumerate() {
            let titled =
                article.paragraphs.into_iter().map(|passage| Passage { title: article.title.clone(), ..passage });
            if number % 5 == 0 { &mut held_out } else { &mut training }.extend(titled);
        }
        anyhow::Ok((training, held_out))
    };
    read().with_context(|| format!("could not read {}", path.display()))
}

/// The mean exact match and F1. Each passage is read whole, an excerpt at a time, and the surest span wins.
pub async fn score(reader: &Reader, passages: &[Passage]) -> anyhow::Result<[f32; 2]> {
    let (mut sums, mut count) = ([0.0; 2], 0.0);
    for (passage, asked) in passages.iter().flat_map(|passage| passage.qas.iter().map(move |asked| (passage, asked))) {
        let pieces = excerpt::pieces(&passage.context);
        let mut promise = excerpt::overlaps(&asked.question, &pieces);
        let (mut surest, mut given) = (f32::MIN, Vec::new());
        while promise.iter().any(|promise| promise.is_finite()) {
            let chosen = excerpt::choose(&pieces, &promise, excerpt::CHARACTERS);
            chosen.iter().for_each(|&piece| promise[piece] = f32::NEG_INFINITY);
            let text: String = chosen.into_iter().map(|piece| pieces[piece]).collect();
            let verdict = reader.read(&asked.question, &passage.title, &text).await?;
            if let Some((span, probability)) =
                verdict.spans.first().filter(|(_, probability)| verdict.answers + probability.ln() > surest)
            {
                (surest, given) = (verdict.answers + probability.ln(), tokens(&text[span.clone()]));
            }
        }
        let right: Vec<Vec<String>> = asked.answers.iter().map(|answer| tokens(&answer.text())).collect();
        sums[0] += f32::from(right.contains(&given));
        sums[1] += right.iter().map(|right| span_f1(&given, right)).fold(0.0, f32::max);
        count += 1.0;
    }
    Ok(sums.map(|sum| sum / f32::max(count, 1.0)))
}
