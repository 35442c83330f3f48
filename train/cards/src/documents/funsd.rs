//! FUNSD (Jaume et al., 2019): forms, whose given segments are labelled header, question, answer or other.

use anyhow::Context;
use serde::Deserialize;

use super::{Benchmark, Counts, Document, Labelled, Metrics, classes, every, likeliest, line, unlabelled};
use crate::archive::Archive;

const KINDS: [&str; 3] = ["header", "question", "answer"];

#[derive(Deserialize)]
struct Form {
    form: Vec<Segment>,
}

#[derive(Deserialize)]
struct Segment {
    text: String,
    #[serde(rename = "box")]
    bounds: [f32; 4],
    label: String,
}

pub fn read(archive: &Archive) -> anyhow::Result<Benchmark> {
    let document = |name: &str| {
        let Form { form } = serde_json::from_str(&archive.text(name)?).context(name.to_owned())?;
        let mut boxes = unlabelled(form.iter().map(|segment| line(&segment.text, segment.bounds)).collect());
        for (segment, labels) in form.iter().zip(&mut boxes.labels) {
            if let Some([begin, inside]) = KINDS.iter().position(|kind| *kind == segment.label).map(classes) {
                labels.fill(inside);
                labels[0] = begin;
            }
        }
        Ok(Document { boxes, truth: Vec::new() })
    };
    let split = |folder: &str| archive.names(folder, ".json").into_iter().map(document).collect::<anyhow::Result<_>>();
    let (mut training, test) = (split("training_data/")?, split("testing_data/")?);
    let validation = every(10, &mut training);
    Ok(Benchmark::new(KINDS.len(), [training, validation, test], measure))
}

fn measure(document: &Document, page: &Labelled) -> Metrics {
    let mut chances = vec![[0.0; 2 * KINDS.len() + 1]; page.lines.len()];
    for &(line, _, own) in &page.glyphs {
        chances[line].iter_mut().zip(own).for_each(|(sum, chance)| *sum += chance);
    }
    let given: Vec<_> = chances.iter().map(|chances| likeliest(chances).map(|best| best.0)).enumerate().collect();
    let shown: Vec<_> = document
        .boxes
        .labels
        .iter()
        .map(|labels| labels[0].checked_sub(1).map(|class| class / 2))
        .enumerate()
        .collect();
    let [entities, true_entities] =
        [&given, &shown].map(|all| all.iter().filter(|one| one.1.is_some()).collect::<Vec<_>>());
    vec![("entity F1", Counts::of(&entities, &true_entities)), ("node F1", Counts::of(&given, &shown))]
}
