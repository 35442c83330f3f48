//! Puts questions to a site that is being built: for the outer loop, and for the curator's rulings.

use docent_answer::ask::outer::{Known, Practice, practise};
use docent_answer::ask::{Guide, curated};
use docent_answer::library::Library;
use docent_shared::policy::Policy;
use docent_shared::ruling::Ruling;

use super::{BuildError, Parts};
use crate::classifiers::shipped;
use crate::exhibition::Exhibition;
use crate::t;

/// How many of the curator's questions that still fail are shown.
const SHOWN: usize = 10;

/// Generated questions tune retrieval alone, so that a build doesn't wait for the reader. The curator's tune all.
pub async fn tuned(
    site: &Library,
    exhibition: &Exhibition,
    parts: &Parts<'_>,
    note: &dyn Fn(&str),
) -> Result<Policy, BuildError> {
    let generated = crate::practice::questions(&exhibition.records);
    let practice = practise(
        &Guide { site, classifiers: shipped()?, remote: None, reader: None, policy: Policy::default() },
        &generated,
    )
    .await?;
    if !generated.is_empty() {
        note(&summary(&practice, &generated, &t!("自动生成的问题", "generated questions")));
    }
    if exhibition.known.is_empty() {
        return Ok(practice.policy);
    }
    let reader = site.reader(async |files| (parts.load_reader)(files)).await?;
    let practice = practise(
        &Guide { site, classifiers: shipped()?, remote: None, reader, policy: practice.policy },
        &exhibition.known,
    )
    .await?;
    note(&summary(&practice, &exhibition.known, &t!("questions.csv 中的问题", "questions of questions.csv")));
    for episode in practice.memory.iter().filter(|episode| episode.score < 1.0).take(SHOWN) {
        note(&t!("  与预期不符：{} → {}", "  not as expected: {} → {}", episode.query, episode.answer));
    }
    Ok(practice.policy)
}

/// Each wording with what keywords alone would answer to it. The reader would take a minute over 500 of them.
pub async fn rulings(site: &Library, exhibition: &Exhibition, policy: Policy) -> Result<Vec<Ruling>, BuildError> {
    let keywords = Guide { policy, ..Guide::new(site, shipped()?, None) }.by_keywords();
    let mut rulings = exhibition.rulings.clone();
    for ruling in &mut rulings {
        for wording in &mut ruling.wordings {
            *wording = curated::wording(&keywords, &wording.text, ruling.answer.is_none()).await?;
        }
    }
    Ok(rulings)
}

fn summary(practice: &Practice, known: &[Known], which: &str) -> String {
    let right = practice.memory.iter().filter(|episode| episode.score == 1.0).count();
    let outcome = match practice.scores[..] {
        [first, .., last] => {
            t!("调校使得分从 {first:.2} 升到 {last:.2}", "tuning raised their score from {first:.2} to {last:.2}")
        }
        _ => t!("调校没有带来提升", "tuning gained nothing"),
    };
    t!("{} 个{which}里答对 {right} 个；{outcome}", "{right} of {} {which} are answered rightly; {outcome}", known.len())
}
