//! What the scorer knows of a candidate answer. Changing this list means training the scorer again.

use docent_shared::record::Kind;

use super::candidates::{Evidence, Parsed, Route};
use super::dress::Lead;
use super::phrases::{has, length, topical};
use super::plan::{Ask, Step};
use super::replies::{Language, Said};
use super::rounds::Reach;
use super::words::{PRACTICAL, Words};
use super::{AskError, Guide};
use crate::costume::SURE;
use crate::search::embedder::cosine;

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
    /// The subject was only guessed, from two characters of a project's name.
    is_guess,
    /// It holds what looks like the name of someone who isn't listed.
    names_stranger,
    has_conditions,
    /// It asks for a price, an opening time or the like.
    is_practical,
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

    /// The route and, for the planned route, what it gave.
    is_column,
    is_field,
    is_list,
    is_introduction,
    is_reread,
    is_article,
    is_graph,

    /// It was read from prose: perhaps of a linked record, or of one that a search found.
    is_prose,
    is_linked,
    is_searched,
    /// The reader read it, and its log-odds that it answers.
    is_read,
    reader_odds,
    /// The share of the question's words in the stretch that was read.
    stretch_share,
    /// How well its record matched the question before it was read.
    record_similarity,
    /// Its lead in log-odds over the best reading of another sentence.
    lead,

    /// The weigher's log-odds, and the question model's probability that the question is on dress.
    graph_odds,
    dress_probability,
    /// The graph gave a description, a list or a comparison, which the weigher doesn't judge.
    is_overview,
    names_garment,
    is_dated,

    /// The share of the question's words that the answer holds, and the weight of those that it lacks.
    answer_share,
    missing_weight,
    /// The cosine of the question's and the answer's vectors.
    answer_similarity,
    answer_length,
    /// The answer is on a topic of the question, such as teachers or opening hours.
    has_topic,
}

/// The most records that count as a hall's.
const SMALL_CATALOGUE: usize = 500;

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
        said: &Said,
        evidence: &Evidence,
    ) -> Result<Features, AskError> {
        let Parsed { question, query, lead, .. } = parsed;
        let plan = &query.plan;
        let topic = if route == Route::Graph { query.text.clone() } else { query.question() };
        let words =
            Words::new(&topic, query.language, self.site.frequencies().await?, self.site.manifest.search.passages);
        let (answer_share, missing_weight) = words.match_with(&said.text);
        let embedder = if self.reader.is_some() { self.site.embedder().await? } else { None };
        let similarity = embedder.map(|embedder| cosine(&embedder.embed(&topic), &embedder.embed(&said.text)));
        let is_planned = route == Route::Planned;
        let mut features = Features {
            bias: 1.0,
            has_models: self.reader.is_some().into(),
            is_english: (query.language == Language::English).into(),
            has_open_page: parsed.open.is_some().into(),
            has_history: (!question.history.is_empty() || parsed.topic.is_some()).into(),
            names_subject: query.names_in_words().into(),
            has_person: query.named().iter().any(|record| record.is(Kind::Inheritor)).into(),
            is_guess: query.is_guess().into(),
            names_stranger: query.stranger().is_some().into(),
            has_conditions: (!query.filters.is_empty()).into(),
            is_practical: has(&query.text, PRACTICAL).into(),
            is_small_catalogue: (self.site.catalogue().await?.records().len() <= SMALL_CATALOGUE).into(),
            question_length: scaled_length(&query.text),
            topic_length: scaled_length(&topical(&query.rest)),
            unexplained_length: scaled_length(&plan.aside),
            has_unexplained_number: query.rest.contains(|c: char| c.is_ascii_digit()).into(),
            step_probability: plan.step_probability,
            ask_odds: scaled_odds(plan.ask_odds),
            prose_odds: scaled_odds(plan.prose_odds),
            is_search: (plan.step == Step::Search).into(),
            is_dress_first: matches!(lead, Lead::Graph | Lead::GraphThenRecords).into(),
            is_dress_only: (*lead == Lead::Graph).into(),
            is_column: (route == Route::Column).into(),
            is_field: (is_planned && !plan.wants_prose() && plan.fields().next().is_some()).into(),
            is_list: (is_planned && (plan.wants(Ask::Names) || plan.wants(Ask::Count))).into(),
            is_bare: topical(&query.rest).is_empty().into(),
            is_reread: (route == Route::Subject).into(),
            is_article: said.citations.iter().any(|citation| citation.record.kind() == Some(Kind::Article)).into(),
            is_graph: (route == Route::Graph).into(),
            has_topic: words.shares_topic(&said.text).into(),
            answer_share,
            missing_weight: missing_weight.ln_1p(),
            answer_similarity: 2.0 * similarity.unwrap_or_default(),
            answer_length: scaled_length(&said.text) - 1.5,
            ..Features::default()
        };
        match evidence {
            Evidence::Fields => {}
            Evidence::Introduction => features.is_introduction = 1.0,
            Evidence::Prose(support) => {
                features.is_prose = 1.0;
                features.is_linked = (support.reach == Reach::Linked).into();
                features.is_searched = matches!(support.reach, Reach::Described | Reach::Unrelated).into();
                features.is_read = support.reader_odds.is_some().into();
                features.reader_odds = scaled_odds(support.reader_odds.unwrap_or_default());
                features.stretch_share = 2.0 * support.word_share;
                features.record_similarity = 2.0 * support.similarity;
                features.lead = scaled_odds(support.lead);
            }
            Evidence::Graph { odds, claim } => {
                features.graph_odds = scaled_odds(*odds);
                features.is_overview = (*odds == SURE).into();
                features.dress_probability = claim.probability;
                features.names_garment = claim.is_worn.into();
                features.is_dated = claim.is_dated.into();
            }
        }
        Ok(features)
    }
}
