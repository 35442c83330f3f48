//! Follow-ups. One is rewritten, in each way that it may be meant, as a question that stands alone.

use docent_shared::costume::word;
use docent_shared::model::ModelError;
use docent_shared::ontology::Class;
use serde::{Deserialize, Serialize};

use super::answer::{Answerer, GraphAnswer};
use super::asked::{Asked, Named, Role};
use super::index::called;
use super::wording::DRESSING;
use crate::language::Language;
use crate::phrases::{has, longest, replaced, topical, without};

const PRONOUNS: &str = "它们|它|这种衣服|这件衣服|这种帽子|这个东西|这东西|这玩意|这个|这种|这件|这顶|那种|那个|it|its|they|them|this|that";
const ASKING: &str = "什么|啥|哪|谁|几|多少|介绍|讲|说说|what is|what was|what did|which|who|tell";
const GOING_ON: &str = "那么|换成|如果|要是|到了|到|时候|时|官员|官|的话|一样|what about|how about";
const GRADES: [&str; 9] = ["一品", "二品", "三品", "四品", "五品", "六品", "七品", "八品", "九品"];

/// What a conversation on dress has come to.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Topic {
    /// The last question, standing alone.
    pub question: String,
    pub subjects: Vec<String>,
}

impl Topic {
    /// On an entity's page.
    pub fn of(name: &str) -> Self {
        Self { question: format!("{}是什么", word(name)), subjects: vec![name.to_owned()] }
    }
}

/// The last question with the names of a short one that follows it, as in "那二品呢".
fn changed(last: &Asked, change: &Asked) -> String {
    let typed = |named: &Named| change.text[named.bytes.clone()].to_owned();
    let (mut text, mut rest) = (last.text.clone(), change.named.iter().collect::<Vec<_>>());
    let subject = last.things().min_by_key(|named| named.senses[0].class > Class::Part).map(|named| named.bytes.start);
    // From the end, so that the places before it stay true. Names may overlap, and are not listed in the text's order.
    let mut olds: Vec<&Named> = last.named.iter().collect();
    olds.sort_by_key(|old| old.bytes.start);
    let mut untouched = text.len();
    for old in olds.into_iter().rev() {
        if old.bytes.end > untouched {
            continue;
        }
        let is_like = |new: &&Named| {
            let has_own = |named: &Named| named.senses[0].class == new.senses[0].class;
            let is_subject = subject == Some(old.bytes.start) && !last.things().any(has_own);
            new.role == old.role && (old.role != Role::Thing || has_own(old) || is_subject)
        };
        if let Some(place) = rest.iter().position(is_like) {
            text.replace_range(old.bytes.clone(), &typed(rest.remove(place)));
            untouched = old.bytes.start;
        }
    }
    rest.into_iter().map(typed).chain([text]).collect::<Vec<_>>().join(last.language.either("", " "))
}

/// For "再低一品呢".
fn regraded(last: &Asked, change: &Asked) -> Option<String> {
    let step = [("低一品|低一级|低一等|下一品|下一级", 1), ("高一品|高一级|高一等|上一品|上一级", -1)];
    let (_, step) = step.into_iter().find(|(words, _)| has(&change.text, words))?;
    let old = last.named.iter().find(|named| named.role == Role::Grade)?;
    let grade = GRADES.get(GRADES.iter().position(|grade| *grade == old.senses[0].name)?.checked_add_signed(step)?)?;
    Some(format!("{}{grade}{}", &last.text[..old.bytes.start], &last.text[old.bytes.end..]))
}

/// The last question with `words`, which are no name, in the place of words that begin as they do, or else of
/// its last wearer, grade or occasion.
fn reworded(last: &Asked, words: &str) -> String {
    let opening: String = words.chars().take(1).collect();
    let alike = last
        .text
        .find(&opening)
        .filter(|_| !opening.is_ascii())
        .map(|at| at..last.text.ceil_char_boundary(at + words.len()));
    let condition = last.named.iter().rfind(|old| !matches!(old.role, Role::Thing | Role::Dynasty));
    let (old, space) =
        (alike.or(condition.map(|old| old.bytes.clone())).unwrap_or(0..0), last.language.either("", " "));
    format!("{}{words}{space}{}", &last.text[..old.start], &last.text[old.end..])
}

impl Answerer<'_> {
    /// Each with the log-odds that it gains beside the others.
    fn readings(&self, question: &str, topic: &Topic) -> Vec<(String, f32)> {
        let (asked, last) = (Asked::plain(self.graph, question), Asked::plain(self.graph, &topic.question));
        let (language, is_asking, words) = (
            asked.language,
            has(&asked.text, ASKING) && !has(&asked.text, "一样"),
            topical(&without(&asked.rest(), GOING_ON)),
        );
        let is_leaning = has(&asked.text, "它|it|its") && !topic.subjects.is_empty();
        let is_going_on = !is_leaning && !is_asking && has(&asked.text, "呢|一样|what about|how about");
        let is_condition =
            is_going_on && asked.named.iter().any(|named| matches!(named.role, Role::Grade | Role::Dynasty));
        let is_bare = is_condition || (words.is_empty() && !asked.named.is_empty() && !is_asking && !is_leaning);
        if let Some(text) = regraded(&last, &asked).or_else(|| is_bare.then(|| changed(&last, &asked))) {
            return vec![(text, 0.0)];
        }
        // "这种冠" is one pronoun.
        let general = |pronoun: &str| {
            let start = asked.text.find(pronoun)?;
            let noun = asked.things().find(|named| named.is_general && named.bytes.start == start + pronoun.len());
            Some(&asked.text[start..noun.map_or(start + pronoun.len(), |noun| noun.bytes.end)])
        };
        let pronoun = longest(&asked.text, PRONOUNS).and_then(general);
        let has_subject =
            asked.things().any(|named| named.senses[0].class.is_worn() && !named.is_general && !named.is_sort);
        // "唐代女子穿什么" says who and when, and so needs no garment.
        let is_whole = has_subject
            || (pronoun.is_none()
                && is_asking
                && asked.named.len() > 1
                && has(&asked.text, DRESSING)
                && !has(&asked.text, "那|呢"));
        let alone = (question.to_owned(), if pronoun.is_some() && !has_subject { -4.0 } else { 0.0 });
        let mut readings = Vec::from_iter((has_subject || !is_leaning).then_some(alone));
        if is_whole && !is_leaning {
            return readings;
        }
        if is_going_on && !words.is_empty() {
            let text = changed(&last, &asked);
            readings
                .push((if asked.named.is_empty() { reworded(&last, &words) } else { format!("{words} {text}") }, 4.0));
        }
        let is_kept = |old: &&Named| old.role != Role::Thing && asked.named.iter().all(|new| new.role != old.role);
        let kept: Vec<&str> = last.named.iter().filter(is_kept).map(|old| &last.text[old.bytes.clone()]).collect();
        for (nth, subject) in topic.subjects.iter().enumerate() {
            let (name, space) = (called(self.graph, subject, language), language.either("", " "));
            let text = match pronoun {
                Some(pronoun) => replaced(&asked.text, pronoun, '\0').replacen('\0', name, 1).replace('\0', pronoun),
                None => format!("{name}{space}{}", asked.text.trim_start_matches('那')),
            };
            let text = text.trim_start_matches('那').to_owned();
            if !kept.is_empty() && nth == 0 {
                readings.push((format!("{}{space}{text}", kept.join(space)), 2.0));
            }
            readings.push((text, 1.5 - 0.5 * nth as f32));
        }
        readings
    }

    /// With the topic that follows from it.
    pub async fn ask(&self, question: &str, topic: Option<&Topic>) -> Result<(GraphAnswer, Topic), ModelError> {
        let language = Language::of(question);
        let mut best = self.contrast(question).await?.map(|told| (f32::MAX, told, question.to_owned()));
        let readings = topic.map_or_else(|| vec![(question.to_owned(), 0.0)], |topic| self.readings(question, topic));
        for (text, gain) in if best.is_none() { readings } else { Vec::new() } {
            let told = self.answer(&Asked::new(self, &text, language).await?).await?;
            if best.as_ref().is_none_or(|(odds, ..)| told.odds + gain > *odds) {
                best = Some((told.odds + gain, told, text));
            }
        }
        let (_, told, question) = best.ok_or_else(|| ModelError("a question has no reading".into()))?;
        let earlier = || topic.map(|topic| topic.subjects.clone()).unwrap_or_default();
        let subjects = if told.subjects.is_empty() { earlier() } else { told.subjects.clone() };
        Ok((told, Topic { question, subjects }))
    }
}
