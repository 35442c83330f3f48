//! Scores the reader on CMRC 2018 (Cui et al.).

use docent_answer::reader::Reader;
use docent_answer::reader::excerpt::{CHARACTERS, excerpts, sentences};

use crate::likeness::{span_f1, tokens};
use crate::public::Passage;

/// The exact match and the F1 of each question. A passage is read whole, an excerpt at a time, and the surest span wins.
pub async fn score(reader: &Reader, passages: &[Passage]) -> anyhow::Result<Vec<[f32; 2]>> {
    let mut scores = Vec::new();
    for passage in passages {
        let record = passage.record();
        let excerpts = excerpts(&sentences(&record, &passage.context), CHARACTERS);
        for asked in &passage.qas {
            let (mut surest, mut given) = (0.0, Vec::new());
            for excerpt in &excerpts {
                let (verdict, whole) =
                    (reader.read(&asked.question, &passage.title, &excerpt.text).await?, 0..excerpt.text.len());
                let (span, probability) = verdict.span_within(&whole);
                if probability * verdict.probability_of(&whole) > surest {
                    (surest, given) = (probability * verdict.probability_of(&whole), tokens(&excerpt.text[span]));
                }
            }
            let right: Vec<Vec<String>> = asked.answers.iter().map(|answer| tokens(&answer.text())).collect();
            scores.push([
                right.contains(&given).into(),
                right.iter().map(|right| span_f1(&given, right)).fold(0.0, f32::max),
            ]);
        }
    }
    Ok(scores)
}
