//! The sentence that reading ended on, and how it is given as an answer.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::is_han;
use docent_shared::answer::Citation;
use docent_shared::policy::Policy;
use docent_shared::prose::spoken;
use docent_shared::record::{Kind, Record, caption};

use super::query::Query;
use super::reading::Reading;
use super::{english, facts};
use crate::language::{CitedText, Language};

/// A second sentence of the same record is quoted too, if its log-odds are within this of the best one's, and both fit
/// in so many characters.
const CLOSE_ODDS: f32 = 1.5;
const BOTH_CHARACTERS: usize = 150;
/// A short answer that ends later than this many characters into its quote is also said before it.
const AT_A_GLANCE: usize = 48;
/// A short answer that is less likely than this is not pointed out.
const LIKELY_SPAN: f32 = 0.1;

#[derive(Clone, Copy)]
pub struct Found<'a> {
    pub reading: Reading<'a>,
    pub second: Option<Reading<'a>>,
    /// Its log-odds, and by how much they lead those of any sentence that is not quoted.
    pub odds: f32,
    pub lead: f32,
}

impl<'a> Found<'a> {
    pub fn best_of(mut readings: Vec<Reading<'a>>, policy: &Policy) -> Option<Self> {
        readings.sort_by(|a, b| b.odds(policy).total_cmp(&a.odds(policy)));
        let reading = *readings.first()?;
        let odds = reading.odds(policy);
        let mut others = readings.into_iter().filter(|other| other.sentence.text != reading.sentence.text).peekable();
        let second = others.next_if(|other| {
            let both = [reading, *other];
            other.source.record.id == reading.source.record.id
                && other.odds(policy) > odds - CLOSE_ODDS
                && both.iter().all(|own| own.verdict.is_some() && own.sentence.caption.is_none())
                && both.iter().map(|own| own.sentence.text.chars().count()).sum::<usize>() <= BOTH_CHARACTERS
        });
        Some(Self { reading, second, odds, lead: others.next().map_or(0.0, |other| odds - other.odds(policy)) })
    }

    pub fn record(&self) -> &'a Record {
        self.reading.source.record
    }

    /// The short answer. One that starts a list goes on to the end of that.
    pub fn span(&self) -> Option<&'a str> {
        let span = self.reading.verdict.filter(|verdict| verdict.span_probability >= LIKELY_SPAN)?.span;
        let sentence = self.reading.sentence.text;
        let start = span.as_ptr() as usize - sentence.as_ptr() as usize;
        let after = &sentence[start + span.len()..];
        let more = if after.starts_with(['、', '《']) {
            after.find(['，', '。', '；']).unwrap_or(after.len())
        } else {
            0
        };
        Some(&sentence[start..start + span.len() + more]).filter(|span| !span.is_empty())
    }

    /// The short answer, if it is true by itself: 触摸 is not, where the clause is 请勿触摸.
    pub fn marked(&self) -> Option<&'a str> {
        self.span().filter(|span| !english::is_denied(self.reading.sentence.text, span))
    }

    /// Its sentences in the order of their record, since the later may lean on the earlier.
    fn quoted(&self) -> Vec<Reading<'a>> {
        let mut readings: Vec<Reading> = [Some(self.reading), self.second].into_iter().flatten().collect();
        readings.sort_by_key(|reading| reading.sentence.text.as_ptr());
        readings
    }

    /// What the reader checks against the question.
    pub fn text(&self) -> String {
        let captioned = |Reading { sentence, .. }: Reading| match sentence.caption {
            Some(caption) => format!("{caption}：{}。", sentence.text),
            None => spoken(sentence.text),
        };
        let text = self.quoted().into_iter().map(captioned).collect::<Vec<_>>();
        text.join(if text[0].ends_with(|c: char| c.is_ascii() || c.is_alphanumeric()) { " " } else { "" })
    }

    /// `label` stands before the quote, to say whose it is.
    pub fn said(&self, catalogue: &Catalogue, query: &Query, label: &str) -> CitedText {
        let (language, sentence) = (query.language, self.reading.sentence);
        if sentence.caption.is_some() {
            return field(catalogue, self.record(), sentence.key, language);
        }
        let citations = [Some(self.reading), self.second].iter().flatten().map(Reading::citation).collect();
        let (quote, span) = (CitedText { text: self.text(), citations }, self.marked());
        if language == Language::English && Language::of(&quote.text) == Language::Chinese {
            let short = span.and_then(|span| english::short_answer(catalogue, &query.text, sentence.text, span));
            return english::quoting(quote, short, label);
        }
        let quote = quote.after_label(label, language);
        let ends_late = |span: &&str| {
            quote.text.find(*span).is_some_and(|at| quote.text[..at + span.len()].chars().count() > AT_A_GLANCE)
        };
        match span.filter(ends_late).filter(|_| language == Language::Chinese) {
            Some(span) => CitedText { text: format!("{span}——{}", quote.text), ..quote },
            None => quote,
        }
    }

    /// For a question on which record it is.
    pub fn naming(&self, catalogue: &Catalogue, query: &Query) -> CitedText {
        let (record, language) = (self.record(), query.language);
        let beside = match record.get("project_name").filter(|_| record.is(Kind::Inheritor)) {
            Some(project) => facts::worded("project_name", project, language),
            None => record.get("applicant").map(|place| language.place(place)).unwrap_or_default(),
        };
        let bare = Self { reading: Reading { verdict: None, ..self.reading }, second: None, ..*self };
        let CitedText { text, citations } = bare.said(catalogue, query, "");
        let name = language.name(record) + &language.bracketed(&beside);
        CitedText { text: format!("{name}{}{text}", language.either("：", ": ")), citations }
    }
}

/// One field of a whole record, as a sentence.
fn field(catalogue: &Catalogue, record: &Record, key: &str, language: Language) -> CitedText {
    let name = language.name(record);
    if let Some(said) = facts::of(key).and_then(|fact| facts::state(catalogue, fact, &[record], &name, language)) {
        return said;
    }
    let (chinese, english) = caption(key).unwrap_or((key, key));
    let value = language.field(record, key).unwrap_or_default();
    let text = match language {
        Language::Chinese if key == "death_date" => {
            format!("{name}已于{}去世。", facts::worded("birth_date", value, language))
        }
        Language::Chinese => format!("{name}的{chinese}：{value}"),
        Language::English => {
            let is_person = ["teacher", "maker"].contains(&key);
            let glossed = english::short_answer(catalogue, if is_person { "who" } else { "" }, value, value);
            let english = docent_catalogue::glossary::word(english).unwrap_or(english);
            match glossed.filter(|_| value.contains(is_han)) {
                Some(glossed) => format!("{glossed} ({english} of {name}: {value})."),
                None => format!("{value} ({english} of {name})."),
            }
        }
    };
    CitedText { text, citations: vec![Citation::new(record.id.clone(), value)] }
}
