//! Puts questions to a site that is being built: for the outer loop, and for the curator's rulings.

use docent_engine::ask::outer::{Known, Practice, practise};
use docent_engine::ask::{Guide, curated};
use docent_engine::site::Site;
use docent_shared::policy::Policy;
use docent_shared::ruling::Ruling;

use super::{BuildError, Parts};
use crate::exhibition::Exhibition;

/// How many of the curator's questions that still fail are shown.
const SHOWN: usize = 10;

/// Generated questions tune retrieval alone, so that a build doesn't wait for the reader. The curator's tune all.
pub async fn tuned(
    site: &Site,
    exhibition: &Exhibition,
    parts: &Parts<'_>,
    note: &dyn Fn(&str),
) -> Result<Policy, BuildError> {
    let generated = crate::practice::questions(&exhibition.records);
    let practice = practise(&Guide { site, remote: None, reader: None, policy: Policy::default() }, &generated).await?;
    if !generated.is_empty() {
        note(&summary(&practice, &generated, "generated questions"));
    }
    if exhibition.known.is_empty() {
        return Ok(practice.policy);
    }
    let reader = site.reader(async |files| (parts.load_reader)(files)).await?;
    let practice = practise(&Guide { site, remote: None, reader, policy: practice.policy }, &exhibition.known).await?;
    note(&summary(&practice, &exhibition.known, "questions of questions.csv"));
    for episode in practice.memory.iter().filter(|episode| episode.score < 1.0).take(SHOWN) {
        note(&format!("  not as expected: {} → {}", episode.query, episode.answer));
    }
    Ok(practice.policy)
}

/// Each wording with what it would be answered, by keywords and by the reader.
pub async fn rulings(
    site: &Site,
    exhibition: &Exhibition,
    parts: &Parts<'_>,
    policy: Policy,
) -> Result<Vec<Ruling>, BuildError> {
    let reader = site.reader(async |files| (parts.load_reader)(files)).await?;
    let keywords = Guide { policy: Policy { vector_share: 0.0, ..policy }, ..Guide::new(site, None) };
    let (guides, mut rulings) = ([keywords, Guide { policy, ..Guide::new(site, reader) }], exhibition.rulings.clone());
    for wording in rulings.iter_mut().flat_map(|ruling| &mut ruling.wordings) {
        *wording = curated::wording(&guides, &wording.text).await?;
    }
    Ok(rulings)
}

fn summary(practice: &Practice, known: &[Known], which: &str) -> String {
    let right = practice.memory.iter().filter(|episode| episode.score == 1.0).count();
    let outcome = match practice.scores[..] {
        [first, .., last] => format!("tuning raised their score from {first:.2} to {last:.2}"),
        _ => "tuning gained nothing".into(),
    };
    format!("{right} of {} {which} are answered rightly; {outcome}", known.len())
}
