//! What the scorer knows of a candidate answer. Changing this list means training the scorer again.

use docent_catalogue::indexes::embedder::cosine;
use docent_catalogue::passages::heading;
use docent_shared::record::{Kind, Record};

use super::Guide;
use super::candidates::{Evidence, Parsed, Route};
use super::dress::Lead;
use super::plan::{Ask, Step};
use super::reading::Reach;
use crate::costume::SURE;
use crate::language::{CitedText, Language};
use crate::library::AskError;
use crate::phrases::{length, topical};
use crate::probability::log_odds;
use crate::reader::excerpt::CHARACTERS;

macro_rules! features {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        /// One that starts with `is`, `has` or `names` is 0 or 1. The others are scaled to a spread of about 1.
        #[derive(Clone, Copy, Default)]
        pub struct Features {
            $($(#[$doc])* pub $name: f32,)*
        }

        impl Features {
            pub const NAMES: &[&str] = &[$(stringify!($name)),*];

            /// In the order of [`Features::NAMES`].
            pub fn values(&self) -> Vec<f32> {
                vec![$(self.$name),*]
            }
        }
    };
}

features! {
    /// Always 1.
    bias,
    /// The reader and the embedder were at hand.
    has_models,
    is_english,
    /// A record's page is open. An entity's page counts as history.
    has_open_page,
    has_history,
    names_subject,
    /// The subject is a person, whether named or meant.
    has_person,
    /// The subject was only guessed, from two characters or some words of a name.
    is_guess,
    /// It holds what looks like the name of someone who isn't listed.
    names_stranger,
    has_conditions,
    /// The shares of the question that are on visiting, on a person, on no topic, and on its likeliest topic.
    visiting_share,
    personal_share,
    off_topic_share,
    likeliest_share,
    /// The catalogue is a hall's, in which a search has few ways to go wrong.
    is_small_catalogue,
    /// The question's characters, those of them that carry its topic, and those that the planner can't place.
    question_length,
    topic_length,
    unexplained_length,
    /// Nothing carries a topic, as in "X是谁".
    is_bare,
    /// A number in the question became no condition.
    has_unexplained_number,
    /// The planner's probability for its step, and its log-odds for its first ask and for a question on prose.
    step_probability,
    ask_odds,
    prose_odds,
    /// The subject has to be searched for.
    is_search,
    /// The question was taken to be on dress, or on nothing else.
    is_dress_first,
    is_dress_only,
    /// The question model's probability that it is on dress.
    dress_probability,
    names_garment,
    is_dated,

    /// The route and, for the planned route, what it gave.
    is_link,
    is_field,
    is_list,
    is_introduction,
    is_reread,
    is_article,
    is_graph,
    /// It says that some of the question's words could not be applied as a condition.
    is_unnarrowed,

    /// It was found by reading: perhaps in a field, in a linked record, or in one that a search found.
    is_prose,
    is_caption,
    is_linked,
    is_searched,
    /// It is of another record than the one whose page is open or that is named, or that one's project.
    is_off_page,
    /// The sentence only showed which record is meant, and the answer is something else of that record.
    is_onward,
    has_two_sentences,
    /// The reader's log-odds that the quoted sentences answer and that their excerpt does, and its probability for the span.
    sentence_odds,
    excerpt_odds,
    span_probability,
    /// The share of the question's words in the sentence.
    word_share,
    /// How well its record matched the question before it was read.
    record_similarity,
    /// Its lead in log-odds over the best sentence that is not quoted.
    lead,

    /// The weigher's log-odds, and whether those and the question's time and rank speak for the fact.
    graph_odds,
    is_graph_sure,
    /// The graph gave a description, a list or a comparison, which the weigher doesn't judge.
    is_overview,

    /// The reader's log-odds that the answer, read by itself, answers the question: of a quote, of the graph's, and of
    /// any other.
    quote_check,
    graph_check,
    field_check,
    /// The share of the question's words that the answer holds, and the weight of those that it lacks.
    answer_share,
    missing_weight,
    /// The cosine of the question's and the answer's vectors.
    answer_similarity,
    answer_length,
    /// The chance that the answer tells of the question's topic.
    topic_share,
}

fn scaled_length(text: &str) -> f32 {
    (length(text) as f32).ln_1p() / 2.0
}

fn scaled_odds(odds: f32) -> f32 {
    odds.clamp(-10.0, 10.0) / 3.0
}

impl Guide<'_> {
    pub(super) async fn features(
        &self,
        parsed: &Parsed<'_>,
        route: Route,
        said: &CitedText,
        evidence: &Evidence<'_>,
    ) -> Result<Features, AskError> {
        let Parsed { query, lead, claim, .. } = parsed;
        let plan = &query.plan;
        let topic = if route == Route::Graph { query.text.clone() } else { query.question() };
        let (answer_share, missing_weight) = self.words(&topic).await?.match_with(&said.text);
        let topics = &self.classifiers.topics;
        let asked = topics.asked(&query.topic);
        let embedder = if self.reader.is_some() { self.site.embedder().await? } else { None };
        let similarity = embedder.map(|embedder| cosine(&embedder.embed(&topic), &embedder.embed(&said.text)));
        let is_planned = route == Route::Planned;
        let mut features = Features {
            bias: 1.0,
            has_models: self.reader.is_some().into(),
            is_english: (query.language == Language::English).into(),
            has_open_page: parsed.open.is_some().into(),
            has_history: parsed.has_history.into(),
            names_subject: query.names_in_words().into(),
            has_person: query.named().iter().any(|record| record.is(Kind::Inheritor)).into(),
            is_guess: (query.is_guess() || query.is_loosely_named).into(),
            names_stranger: query.stranger().is_some().into(),
            has_conditions: (!query.filters.is_empty()).into(),
            visiting_share: topics.of_kind(&asked, Kind::Article),
            personal_share: topics.of_kind(&asked, Kind::Inheritor),
            off_topic_share: 1.0 - asked.0.iter().sum::<f32>(),
            likeliest_share: asked.likeliest().1,
            is_small_catalogue: self.site.catalogue().await?.is_small().into(),
            question_length: scaled_length(&query.text),
            topic_length: scaled_length(&topical(&query.rest)),
            unexplained_length: scaled_length(&plan.unexplained),
            has_unexplained_number: query.rest.contains(|c: char| c.is_ascii_digit()).into(),
            step_probability: plan.step_probability,
            ask_odds: scaled_odds(plan.ask_odds),
            prose_odds: scaled_odds(plan.prose_odds),
            is_search: (plan.step == Step::Search).into(),
            is_dress_first: matches!(lead, Lead::Graph | Lead::GraphThenRecords).into(),
            is_dress_only: (*lead == Lead::Graph).into(),
            dress_probability: claim.as_ref().map_or(0.0, |claim| claim.probability),
            names_garment: claim.as_ref().is_some_and(|claim| claim.is_worn).into(),
            is_dated: claim.as_ref().is_some_and(|claim| claim.is_dated).into(),
            is_link: (route == Route::Links).into(),
            is_unnarrowed: said.text.ends_with(&query.language.unapplied(&plan.unexplained)).into(),
            is_field: (is_planned && !plan.wants_prose() && plan.fields().next().is_some()).into(),
            is_list: (is_planned && (plan.wants(Ask::Names) || plan.wants(Ask::Count))).into(),
            is_bare: topical(&query.rest).is_empty().into(),
            is_reread: (route == Route::Subject).into(),
            is_article: said.citations.iter().any(|citation| citation.record.kind() == Some(Kind::Article)).into(),
            is_graph: (route == Route::Graph).into(),
            topic_share: 2.0 * asked.agreement(&topics.told(&said.text)),
            answer_share,
            missing_weight: missing_weight.ln_1p(),
            answer_similarity: 2.0 * similarity.unwrap_or_default(),
            answer_length: scaled_length(&said.text) - 1.5,
            ..Features::default()
        };
        match evidence {
            Evidence::Fields => features.field_check = self.check(&query.text, "", &said.text).await?,
            Evidence::Introduction => features.is_introduction = 1.0,
            Evidence::Prose(found) => {
                let (reading, record) = (found.reading, found.record());
                features.is_prose = 1.0;
                features.is_caption = reading.sentence.caption.is_some().into();
                features.is_linked = (reading.source.reach == Reach::Linked).into();
                features.is_searched = matches!(reading.source.reach, Reach::Described | Reach::Unrelated).into();
                let is_on_page = |open: &Record| open.id == record.id || open.project().as_ref() == Some(&record.id);
                let is_named = query.names_in_words() && !query.is_guess() && query.named().into_iter().any(is_on_page);
                features.is_off_page = parsed.open.is_some_and(|open| !is_on_page(open) && !is_named).into();
                features.is_onward = (said.citations[0] != reading.citation()).into();
                features.has_two_sentences = found.second.is_some().into();
                features.word_share = 2.0 * reading.word_share;
                features.topic_share = 2.0 * reading.topic_share;
                features.record_similarity = 2.0 * reading.source.similarity;
                features.lead = scaled_odds(found.lead);
                if let Some(verdict) = reading.verdict {
                    let second =
                        found.second.and_then(|second| second.verdict).map_or(0.0, |second| second.probability);
                    features.sentence_odds = scaled_odds(log_odds(verdict.probability + second));
                    features.excerpt_odds = scaled_odds(verdict.excerpt_odds);
                    features.span_probability = verdict.span_probability;
                }
                features.quote_check =
                    self.check(&query.text, &heading(record, reading.source.via), &found.text()).await?;
            }
            Evidence::Graph { odds, lead, is_sure, question } => {
                features.lead = scaled_odds(*lead);
                features.graph_odds = scaled_odds(*odds);
                features.is_graph_sure = (*is_sure).into();
                features.is_overview = (*odds == SURE).into();
                features.graph_check = self.check(question, "", &said.text).await?;
            }
        }
        Ok(features)
    }

    /// The reader's scaled log-odds that the start of `answer` answers the question, and 0 without a reader.
    async fn check(&self, question: &str, heading: &str, answer: &str) -> Result<f32, AskError> {
        let Some(reader) = self.reader else { return Ok(0.0) };
        let start: String = answer.chars().take(CHARACTERS / 2).collect();
        Ok(scaled_odds(reader.read(question, heading, &start).await?.answers))
    }
}
