//! Answers from the fields that the planner has no output for: an object's, a person's level, teacher and death,
//! and the curator's own columns.

use docent_shared::answer::{Answer, Citation};
use docent_shared::record::{Record, caption};

use super::curated::letters;
use super::facts::worded;
use super::phrases::{is_mark, length, topical};
use super::query::Query;
use super::replies::Language;
use super::{AskError, Guide};

/// On each line a field's key, and then the words by which visitors ask for it, between tabs.
const WORDS: &str = include_str!("particulars.tsv");
/// A question with more characters of substance than this beside the word is about something else, as 师傅的儿子 is.
const MOST_UNEXPLAINED: usize = 1;

/// The key of the field that the question asks for and for nothing else.
fn asked_field<'a>(topic: &str, record: &'a Record) -> Option<&'a str> {
    let is_asked = |word: &str| {
        let rest = topic.replacen(word, " ", 1);
        let is_whole_word =
            !word.is_ascii() || format!(" {topic} ").replace(['?', '.'], " ").contains(&format!(" {word} "));
        topic.contains(word) && is_whole_word && length(&topical(&rest.replace(is_mark, " "))) <= MOST_UNEXPLAINED
    };
    WORDS.lines().find_map(|line| {
        let mut cells = line.split('\t');
        let (key, _) = record.fields.get_key_value(cells.next()?)?;
        cells.any(is_asked).then_some(key.as_str())
    })
}

impl Guide<'_> {
    /// If the question names one record and one of those fields.
    pub(super) async fn own_column(&self, query: &Query<'_>) -> Result<Option<Answer>, AskError> {
        let [summary] = query.named()[..] else { return Ok(None) };
        let Some(record) = self.site.record(&summary.id).await? else { return Ok(None) };
        let is_named =
            |header: &&str| letters(header).chars().count() > 1 && letters(&query.topic).contains(&letters(header));
        let own = record.own_columns().map(|(header, _)| header).filter(is_named).max_by_key(|header| header.len());
        let Some(key) = own.or_else(|| asked_field(&query.topic, record)) else { return Ok(None) };

        let (chinese, english) = caption(key).unwrap_or((key, key));
        let value = query.language.field(record, key).unwrap_or_default();
        let answer = match query.language {
            Language::English => format!("{value} ({english} of {}).", query.language.name(record)),
            Language::Chinese if key == "death_date" => {
                format!("{}已于{}去世。", record.name(), worded("birth_date", value, query.language))
            }
            Language::Chinese => format!("{}的{chinese}：{value}", record.name()),
        };
        Ok(Some(Answer { answer, citations: vec![Citation::new(record.id.clone(), value)], ..Answer::default() }))
    }
}
