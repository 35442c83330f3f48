//! The outer loop: a memory of how questions with known answers fared, which tunes the retrieval policy.

use docent_catalogue::passages::passage;
use docent_catalogue::text::fold;
use docent_shared::answer::Question;
use docent_shared::policy::Policy;
use docent_shared::record::RecordId;
use docent_shared::relay::PassageId;

use super::Guide;
use crate::library::AskError;

/// The paper's stopping rules. A smaller gain is also not taken, since it may be chance.
const LEAST_GAIN: f32 = 0.05;
const MOST_LOOPS: usize = 10;
/// A right answer earns 1, and silence 0. A wrong answer earns this.
const WRONG: f32 = -3.0;
/// What silence or a wrong answer gains if a passage with the right one was at least retrieved.
const RETRIEVED: f32 = 0.25;

/// A setting, the size of a move, its bounds, and whether it is tuned only with the trained reader.
type Knob = (fn(&mut Policy) -> &mut f32, f32, [f32; 2], bool);
const KNOBS: [Knob; 7] = [
    (|policy| &mut policy.vector_share, 0.2, [0.0, 1.0], false),
    (|policy| &mut policy.kind_weight, 0.1, [0.0, 1.0], false),
    (|policy| &mut policy.promise_weight, 1.0, [0.0, 8.0], true),
    (|policy| &mut policy.similarity_weight, 3.0, [0.0, 30.0], true),
    (|policy| &mut policy.linked_penalty, 1.0, [-2.0, 6.0], true),
    (|policy| &mut policy.unrelated_penalty, 1.0, [-2.0, 8.0], true),
    (|policy| &mut policy.least_confidence, 0.1, [0.3, 0.9], true),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Known {
    pub question: String,
    /// A right answer holds one of these. With none, it is right to abstain.
    pub spellings: Vec<String>,
}

/// What the memory keeps of one question.
#[derive(Clone)]
pub struct Episode {
    pub query: String,
    pub passages: Vec<PassageId>,
    pub answer: String,
    /// 1 for a right answer.
    pub score: f32,
}

pub struct Practice {
    pub policy: Policy,
    /// The mean score at the start, and after each loop whose gain was taken.
    pub scores: Vec<f32>,
    pub loops: usize,
    /// Under the final policy.
    pub memory: Vec<Episode>,
}

async fn episode(guide: &Guide<'_>, known: &Known) -> Result<Episode, AskError> {
    let answer = guide.ask(&Question { question: known.question.clone(), ..Question::default() }).await?;
    let holds = |text: &str| known.spellings.iter().any(|spelling| fold(text).contains(&fold(spelling)));
    let passages: Vec<PassageId> = answer.trace.iter().flat_map(|round| round.passages.clone()).collect();
    let mut score = match answer.abstained {
        true => f32::from(known.spellings.is_empty()),
        false if holds(&answer.answer) => 1.0,
        false => WRONG,
    };
    for PassageId { record, passage: number } in passages.iter().filter(move |_| score < 1.0) {
        if text(guide, record, *number).await?.is_some_and(|text| holds(&text)) {
            score += RETRIEVED;
            break;
        }
    }
    Ok(Episode { query: known.question.clone(), passages, answer: answer.answer, score })
}

async fn text(guide: &Guide<'_>, record: &RecordId, number: usize) -> Result<Option<String>, AskError> {
    Ok(guide
        .site
        .record(record)
        .await?
        .and_then(|record| Some(format!("{} {}", record.name(), passage(record, number)?))))
}

fn mean(memory: &[Episode]) -> f32 {
    memory.iter().map(|episode| episode.score).sum::<f32>() / memory.len().max(1) as f32
}

/// The memory under another policy, if that does better. The failures are asked first: unless one of
/// them is mended, the rest need not be.
async fn improved(guide: &Guide<'_>, known: &[Known], memory: &[Episode]) -> Result<Option<Vec<Episode>>, AskError> {
    let mut tried = memory.to_vec();
    for failed in [true, false] {
        for place in (0..known.len()).filter(|&place| (memory[place].score < 1.0) == failed) {
            tried[place] = episode(guide, &known[place]).await?;
        }
        if mean(&tried) <= mean(memory) {
            return Ok(None);
        }
    }
    Ok(Some(tried))
}

/// Starts from the guide's policy. One loop tries a move of every setting, each way.
pub async fn practise(guide: &Guide<'_>, known: &[Known]) -> Result<Practice, AskError> {
    let mut memory = Vec::new();
    for known in known {
        memory.push(episode(guide, known).await?);
    }
    let mut practice = Practice { policy: guide.policy, scores: vec![mean(&memory)], loops: 0, memory };
    while practice.loops < MOST_LOOPS && !known.is_empty() && 1.0 - mean(&practice.memory) >= LEAST_GAIN {
        let (mut policy, mut memory) = (practice.policy, practice.memory.clone());
        for (knob, step, [least, most], _) in KNOBS.into_iter().filter(|knob| !knob.3 || guide.reader.is_some()) {
            for step in [step, -step] {
                let mut moved = policy;
                *knob(&mut moved) = (*knob(&mut moved) + step).clamp(least, most);
                if let Some(better) = improved(&Guide { policy: moved, ..*guide }, known, &memory).await? {
                    (policy, memory) = (moved, better);
                    break;
                }
            }
        }
        practice.loops += 1;
        if mean(&memory) - mean(&practice.memory) < LEAST_GAIN {
            break;
        }
        practice.scores.push(mean(&memory));
        (practice.policy, practice.memory) = (policy, memory);
    }
    Ok(practice)
}
