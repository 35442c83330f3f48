//! Follow-ups. One is rewritten, in each way that it may be meant, as a question that stands alone.

use std::collections::HashSet;
use std::ops::Range;

use docent_shared::costume::word;
use docent_shared::model::ModelError;
use docent_shared::ontology::Class;

use super::answer::{Answerer, Told};
use super::asked::{Asked, Named, Role};
use super::index::called;
use super::lexicon::Mention;
use super::parser::units;
use super::wording::AND;
use crate::ask::Language;
use crate::ask::phrases::{found, has, longest, replaced, topical, without};
use crate::ask::replies::Said;
use crate::text::fold_words;

const PRONOUNS: &str = "它们|它|这种衣服|这件衣服|这种帽子|这个东西|这东西|这玩意|这个|这种|这件|这顶|那种|那个|it|its|they|them|this|that";
const DIFFERING: &str = "有什么区别|有什么不同|有什么不一样|有什么差别|有啥区别|有啥不|有何|的区别|怎么区分|一样吗";
const ASKING: &str = "什么|啥|哪|谁|几|多少|介绍|讲|说说|what is|what was|which|who|tell";

/// What a conversation on dress has come to.
#[derive(Clone, Default)]
pub struct Topic {
    /// The last question, standing alone.
    question: String,
    subjects: Vec<String>,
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
    for old in last.named.iter().rev() {
        let is_like = |new: &&Named| {
            let has_own = |named: &Named| named.senses[0].class == new.senses[0].class;
            new.role == old.role
                && (old.role != Role::Thing
                    || has_own(old)
                    || (subject == Some(old.bytes.start) && !last.things().any(has_own)))
        };
        if let Some(place) = rest.iter().position(is_like) {
            text.replace_range(old.bytes.clone(), &typed(rest.remove(place)));
        }
    }
    rest.into_iter().map(typed).chain([text]).collect::<Vec<_>>().join(last.language.either("", " "))
}

impl<'a> Answerer<'a> {
    /// Each with what it gains or loses beside the others.
    fn readings(&self, question: &str, topic: &Topic) -> Vec<(String, f32)> {
        let (asked, last) = (Asked::plain(self.graph, question), Asked::plain(self.graph, &topic.question));
        let language = asked.language;
        let is_bare = topical(&without(&asked.rest(), "那么|换成|如果|要是|到了|到|时候|时|官员|官|的话")).is_empty();
        if is_bare && !asked.named.is_empty() && !has(&asked.text, ASKING) {
            return vec![(changed(&last, &asked), 0.0)];
        }
        let pronoun = longest(&asked.text, PRONOUNS);
        let has_subject = asked.things().any(|named| named.senses[0].class.is_worn() && named.bytes.len() > 3);
        let is_leaning = has(&asked.text, "它|it|its") && !topic.subjects.is_empty();
        let alone = (asked.text.clone(), if pronoun.is_some() && !has_subject { -4.0 } else { 0.0 });
        let mut readings = Vec::from_iter((has_subject || !is_leaning).then_some(alone));
        if has_subject && !is_leaning {
            return readings;
        }
        // "那祭日的时候呢" and "清朝的也一样吗" ask the last question again, with words that are no names too.
        if !is_leaning && has(&asked.text, "呢|一样|what about|how about") && !has(&asked.text, "什么|哪|谁|几|多少")
        {
            let words = topical(&without(&asked.rest(), "一样|what about|how about"));
            let replaced = last.named.iter().filter(|old| old.role == Role::Occasion && asked.named.is_empty());
            let text =
                replaced.fold(changed(&last, &asked), |text, old| text.replacen(&last.text[old.bytes.clone()], "", 1));
            readings.push((format!("{words}{}{text}", language.either("", " ")), 3.0));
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

    /// "文官和武官的补子有什么不同" as a question on each.
    fn halves(&self, question: &str) -> Option<[String; 2]> {
        let text = fold_words(question);
        let (units, mentions) = (units(&text), self.graph.index().lexicon.mentions(&text, None));
        let placed = |mention: &Mention| {
            (
                Role::of(&self.graph.costume.entities[mention.senses[0]]),
                units[mention.units.start].start..units[mention.units.end - 1].end,
            )
        };
        let named: Vec<(Role, Range<usize>)> = mentions.iter().map(placed).collect();
        let mut pairs =
            named.iter().enumerate().flat_map(|(at, one)| named[at + 1..].iter().map(move |other| (one, other)));
        let ((_, one), (_, other)) = pairs.find(|(one, other)| {
            one.0 == other.0 && one.0 != Role::Thing && has(&text[one.1.end..other.1.start], AND)
        })?;
        let things: HashSet<&str> =
            named.iter().filter(|(role, _)| *role == Role::Thing).map(|(_, bytes)| &text[bytes.clone()]).collect();
        let end = found(&text[other.end..], DIFFERING)
            .into_iter()
            .map(|bytes| other.end + bytes.start)
            .min()
            .filter(|_| things.len() < 2)?;
        Some(
            [one, other]
                .map(|own| format!("{}{}{}是什么", &text[..one.start], &text[own.clone()], &text[other.end..end])),
        )
    }

    /// With the topic that follows from it.
    pub async fn ask(&self, question: &str, topic: Option<&Topic>) -> Result<(Told, Topic), ModelError> {
        let language = Language::of(question);
        if let Some([first, second]) = self.halves(question) {
            let (one, other) = (
                self.answer(&Asked::new(self, &first, language).await?).await,
                self.answer(&Asked::new(self, &second, language).await?).await,
            );
            if let Some((told, said)) = other.said.zip(one.said).filter(|(one, other)| one.text != other.text) {
                let opening = |said: Said| Said {
                    text: said.text.split_inclusive('。').next().unwrap_or_default().into(),
                    ..said
                };
                let topic = Topic { question: second, subjects: one.subjects.clone() };
                return Ok((Told { said: Said::joined(vec![opening(said), opening(told)], language), ..one }, topic));
            }
        }
        let readings = topic.map_or_else(|| vec![(question.to_owned(), 0.0)], |topic| self.readings(question, topic));
        let mut best: Option<(f32, Told, String)> = None;
        for (text, gain) in readings {
            let told = self.answer(&Asked::new(self, &text, language).await?).await;
            if best.as_ref().is_none_or(|(odds, ..)| told.odds + gain > *odds) {
                best = Some((told.odds + gain, told, text));
            }
        }
        let (_, told, question) = best.ok_or_else(|| ModelError("a question has no reading".into()))?;
        let subjects = if told.subjects.is_empty() {
            topic.map(|topic| topic.subjects.clone()).unwrap_or_default()
        } else {
            told.subjects.clone()
        };
        Ok((told, Topic { question, subjects }))
    }
}
