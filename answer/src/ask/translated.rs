//! Quotes from a record's English: whether they are a machine's draft, and which Chinese they stand for.

use docent_catalogue::site::Site;
use docent_catalogue::text::sentences;
use docent_shared::answer::{Answer, Citation};
use docent_shared::record::Record;
use docent_shared::site::SiteError;

use crate::language::Language;

/// Only English is ever drafted, so these have no Chinese.
pub const MARK: &str = "(Machine translation)";
const CLOSEST_MARK: &str = "The closest passages include machine translation.";
/// A sentence that ends so is counted as one with the next.
const HIDDEN_STOPS: [&str; 8] = [".\" ", ".” ", ".' ", ".’ ", ".) ", "!\" ", "?\" ", "… "];

fn is_draft(record: &Record, quote: &str) -> bool {
    let english = record.english(record.prose_key()).unwrap_or_default();
    // A field's value may stand in the English prose too.
    let is_field = record.fields.iter().any(|(key, value)| value == quote && !key.starts_with(record.prose_key()));
    record.is_machine_translated && !is_field && english.contains(quote)
}

/// Whether any of them is from English prose that the curator has not reviewed.
pub async fn quote_drafts(site: &Site, citations: &[Citation]) -> Result<bool, SiteError> {
    for cited in citations.iter().filter(|cited| Language::of(&cited.quote) == Language::English) {
        // A list cites many records by their summaries, and must not fetch them all.
        let summary = site.catalogue().await?.get(&cited.record);
        if summary.is_none_or(|summary| summary.fields.values().any(|own| *own == cited.quote)) {
            continue;
        }
        if site.record(&cited.record).await?.is_some_and(|record| is_draft(record, &cited.quote)) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Makes an answer that quotes a draft say so.
pub async fn mark(site: &Site, answer: &mut Answer) -> Result<(), SiteError> {
    if quote_drafts(site, &answer.citations).await? {
        answer.answer = format!("{MARK} {}", answer.answer);
    } else if quote_drafts(site, &answer.closest).await? {
        answer.answer = format!("{} {CLOSEST_MARK}", answer.answer);
    }
    Ok(())
}

/// The Chinese sentences that a quote from the English prose may translate. There are none unless the English follows
/// the Chinese line by line, as drafts do.
pub fn originals<'a>(record: &'a Record, quote: &str) -> Vec<&'a str> {
    let chinese = record.get(record.prose_key()).unwrap_or_default();
    let english = record.english(record.prose_key()).unwrap_or_default();
    let mut found = Vec::new();
    if !english.contains(quote) || chinese.contains(quote) || chinese.lines().count() != english.lines().count() {
        return found;
    }
    for (chinese, english) in chinese.lines().zip(english.lines()) {
        // A split and a join cancel out in the counts, so one of each is allowed for, and one more for each join that shows.
        let spare = 1 + HIDDEN_STOPS.iter().map(|stop| english.matches(*stop).count()).sum::<usize>();
        let (chinese, english) = (sentences(chinese), sentences(english));
        // Where sentences were split or joined, the original may lie so far before or after the quote's place.
        let before = english.len().saturating_sub(chinese.len()) + spare;
        let after = chinese.len().saturating_sub(english.len()) + spare;
        for (place, sentence) in english.into_iter().enumerate() {
            if quote.contains(sentence) || sentence.contains(quote) {
                found.extend(chinese.iter().copied().take(place + after + 1).skip(place.saturating_sub(before)));
            }
        }
    }
    found.dedup();
    found
}

#[cfg(test)]
mod tests {
    use docent_catalogue::{fixtures, memory};
    use docent_shared::answer::Question;
    use pollster::block_on;

    use super::*;
    use crate::ask::Guide;
    use crate::classifiers::tests::SHIPPED;
    use crate::library::Library;

    fn person(english: &str) -> Record {
        fixtures::record(&format!(
            "inheritor:1|name=林秀芳|birth_date=1953|biography=八岁学艺。多病。已退休。|biography_en={english}"
        ))
    }

    #[test]
    fn an_answer_is_marked_only_while_it_quotes_a_draft() {
        let said = |is_machine_translated: bool, text: &str| {
            let record = Record { is_machine_translated, ..person("Born in 1953, she began at eight.") };
            let site = Library::from(memory::site(&[record]));
            let question = Question { question: text.into(), ..Question::default() };
            block_on(Guide::new(&site, &SHIPPED, None).ask(&question)).unwrap().answer
        };
        let reviewed = said(false, "Who is Lin Xiufang?");
        assert!(reviewed.contains("began at eight") && !reviewed.contains(MARK), "{reviewed}");
        assert_eq!(said(true, "Who is Lin Xiufang?"), format!("{MARK} {reviewed}"));
        assert!(!said(true, "林秀芳是谁").contains(MARK) && !said(true, "When was Lin Xiufang born?").contains(MARK));
    }

    #[test]
    fn a_quote_leads_back_to_its_chinese() {
        let even = person("She began at eight. She is often ill. She has retired.");
        assert_eq!(originals(&even, "She began at eight."), ["八岁学艺。", "多病。"]);
        assert!(originals(&even, "多病。").is_empty());
        let split = person("She began early. She was eight. She is often ill. She has retired.");
        assert_eq!(originals(&split, "She has retired."), ["多病。", "已退休。"]);
        let split_and_joined = person("She began early. She was eight. She is often ill, and has retired.");
        assert!(originals(&split_and_joined, "She was eight.").contains(&"八岁学艺。"));
        assert!(originals(&split_and_joined, "She is often ill, and has retired.").contains(&"多病。"));
    }
}
