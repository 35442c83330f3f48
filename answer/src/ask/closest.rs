//! What is shown in place of an answer: the closest passages, and questions that the record does answer.

use docent_catalogue::text::sentences;
use docent_shared::answer::{Citation, MAX_CLOSEST, MAX_CLOSEST_CHARACTERS};
use docent_shared::record::Kind;

use super::Guide;
use super::candidates::{Parsed, Proposals, Route};
use super::reading::{Reach, Reading};
use crate::library::AskError;
use crate::probability::log_odds;
use crate::reader::excerpt;

/// The least log-odds of a sentence that is shown: of the subject or a record linked to it, and of any other.
const LEAST_NEAR: f32 = -9.0;
const LEAST_FAR: f32 = -3.5;
/// A question with no subject, of which the topics have a smaller share than this, is small talk.
const SMALL_TALK: f32 = 0.05;
/// What a sentence loses for not having been among those that the reader was given.
const UNREAD: f32 = 3.0;
/// A fact's tail of fewer characters, such as 女子, means nothing by itself.
const SHORTEST_FACT: usize = 10;
/// So many questions are suggested, on topics that a sentence tells of with at least this probability.
const SUGGESTED: usize = 3;
const TOLD: f32 = 0.8;

/// `sentence`, a slice of `prose`, with as many of its neighbours as fit a quote. One that is too long is cut.
fn passage<'a>(prose: &'a str, sentence: &'a str) -> &'a str {
    let place = |part: &str| part.as_ptr() as usize - prose.as_ptr() as usize;
    let (mut start, mut end) = (place(sentence), place(sentence) + sentence.len());
    if let Some((cut, _)) = sentence.char_indices().nth(MAX_CLOSEST_CHARACTERS) {
        return &sentence[..cut];
    }
    let fits = |start: usize, end: usize| prose[start..end].chars().count() <= MAX_CLOSEST_CHARACTERS;
    let (before, after) = (sentences(&prose[..start]), sentences(&prose[end..]));
    for step in 0..2 {
        end = after.get(step).map(|next| place(next) + next.len()).filter(|&end| fits(start, end)).unwrap_or(end);
        start = before.iter().nth_back(step).map(|last| place(last)).filter(|&start| fits(start, end)).unwrap_or(start);
    }
    &prose[start..end]
}

impl<'a> Guide<'a> {
    /// Best first, from whatever was read and from the costume graph's candidate.
    pub(super) async fn closest(
        &self,
        parsed: &Parsed<'a>,
        proposals: &Proposals<'a>,
    ) -> Result<Vec<Citation>, AskError> {
        let (scorer, language) = (&self.classifiers.scorer, parsed.query.language);
        let on_topics: f32 = self.classifiers.topics.asked(&parsed.query.topic).0.iter().sum();
        if on_topics < SMALL_TALK && !parsed.query.names_something() {
            return Ok(Vec::new());
        }
        let mut scored: Vec<(f32, Citation, Option<&Reading>)> = Vec::new();
        for reading in proposals
            .readings
            .iter()
            .filter(|own| own.sentence.caption.is_none() && !own.sentence.text.starts_with('#'))
        {
            let is_unread = self.reader.is_some() && reading.verdict.is_none();
            let odds = reading.odds(&self.policy) - if is_unread { UNREAD } else { 0.0 };
            let is_near = matches!(reading.source.reach, Reach::Meant | Reach::Linked);
            if odds >= if is_near && parsed.query.names_something() { LEAST_NEAR } else { LEAST_FAR } {
                scored.push((odds, reading.citation(), Some(reading)));
            }
        }
        for candidate in proposals.candidates.iter().filter(|candidate| candidate.route == Route::Graph) {
            let odds = log_odds(scorer.confidence(candidate));
            let fits =
                |cited: &&Citation| (SHORTEST_FACT..=MAX_CLOSEST_CHARACTERS).contains(&cited.quote.chars().count());
            let cited = candidate.said.citations.iter().find(fits).filter(|_| odds >= LEAST_FAR);
            scored.extend(cited.map(|cited| (odds, cited.clone(), None)));
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));

        let mut closest: Vec<Citation> = Vec::new();
        for (_, mut cited, reading) in scored {
            if closest.len() == MAX_CLOSEST || closest.iter().any(|shown| shown.quote.contains(&cited.quote)) {
                continue;
            }
            if let Some(Reading { source, sentence, .. }) = reading {
                let prose = language.field(source.record, sentence.key).unwrap_or_default();
                // The paragraphs of visiting notes have nothing to do with each other.
                let is_own = |line: &&str| line.as_bytes().as_ptr_range().contains(&sentence.text.as_ptr());
                let paragraph = prose.lines().find(is_own).filter(|_| source.record.is(Kind::Article));
                let widened = passage(paragraph.unwrap_or(prose), sentence.text);
                let mut left_out =
                    closest.iter().chain(&parsed.question.rejected).flat_map(|other| sentences(&other.quote));
                let is_new = left_out.all(|other| !widened.contains(other));
                cited.quote = if is_new { widened } else { passage(sentence.text, sentence.text) }.to_owned();
            }
            if !self.may_be_forbidden(&cited).await? {
                closest.push(cited);
            }
        }
        Ok(closest)
    }

    /// Questions on the subject, on the topics that its sentences most surely tell of.
    pub(super) async fn suggestions(&self, parsed: &Parsed<'a>) -> Result<Vec<String>, AskError> {
        let (query, topics) = (&parsed.query, &self.classifiers.topics);
        let subject =
            query.named().first().copied().filter(|_| query.is_of_one() && !query.is_guess() && !query.is_mistaken);
        let Some(subject) = subject.or(parsed.open) else { return Ok(Vec::new()) };
        let Some(record) = self.site.record(&subject.id).await? else { return Ok(Vec::new()) };
        if self.may_be_forbidden(&Citation::new(record.id.clone(), "")).await? {
            return Ok(Vec::new());
        }
        let mut told = vec![0.0f32; topics.all.len()];
        for sentence in excerpt::sentences(record, record.get(record.prose_key()).unwrap_or_default()) {
            told.iter_mut().zip(topics.told_by(&sentence).0).for_each(|(most, share)| *most = most.max(share));
        }
        told[topics.asked(&query.topic).likeliest().0] = 0.0;
        let mut fitting: Vec<_> = topics.all.iter().zip(told).filter(|(_, share)| *share >= TOLD).collect();
        fitting.retain(|(topic, _)| record.id.kind().is_some_and(|kind| kind.prefix() == topic.kind));
        fitting.sort_by(|a, b| b.1.total_cmp(&a.1));
        let name = query.language.name(record);
        let name = name.split(" (").next().unwrap_or_default();
        let worded = |[chinese, english]: &[String; 2]| query.language.either(chinese, english).replace("{}", name);
        Ok(fitting.into_iter().filter_map(|(topic, _)| topic.suggestion.as_ref().map(worded)).take(SUGGESTED).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_passage_holds_whole_sentences_as_far_as_they_fit() {
        let (short, long) = (format!("{}。", "绣".repeat(59)), format!("{}。", "染".repeat(449)));
        let prose = [&short, &short, &short, &short, &long].map(String::as_str).concat();
        let lengths = sentences(&prose).into_iter().map(|sentence| passage(&prose, sentence).chars().count());
        assert_eq!(lengths.collect::<Vec<_>>(), [180, 180, 180, 180, 200]);
    }
}
