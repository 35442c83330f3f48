//! Whether a question is for the costume graph or for the records, or for one and then the other.

use docent_catalogue::text::fold_words;
use docent_shared::answer::Citation;
use docent_shared::record::Kind;

use super::Guide;
use super::context::Remembered;
use super::query::Query;
use crate::costume::{Answerer, Claim, Pipeline};
use crate::library::AskError;
use crate::phrases::{has, length};

const OF_RECORDS: &str =
    "传承人|传人|非遗|非物质|保护单位|申报|批次|名录|项目|编号|inheritor|inheritors|heritage|project|projects";

#[derive(Clone, Copy, PartialEq)]
pub enum Lead {
    Records,
    RecordsThenGraph,
    GraphThenRecords,
    Graph,
}

impl<'a> Guide<'a> {
    /// `None` if the site has no graph.
    pub(super) async fn answerer(&self, rejected: &'a [Citation]) -> Result<Option<Answerer<'a>>, AskError> {
        let Some(graph) = self.site.graph().await? else { return Ok(None) };
        let embedder = if self.reader.is_some() { self.site.embedder().await? } else { None };
        Ok(Some(Answerer {
            graph,
            weigher: &self.classifiers.weigher,
            catalogue: self.site.catalogue().await?,
            parser: self.reader.and_then(|reader| reader.parser()),
            embedder,
            remote: self.remote,
            pipeline: Pipeline::Ranked,
            rejected,
        }))
    }

    /// A question on a person seldom loads the graph.
    pub(super) async fn lead(
        &self,
        text: &str,
        query: &Query<'_>,
        earlier: &Remembered<'_>,
    ) -> Result<(Lead, Option<Claim>), AskError> {
        let on_dress = earlier.is_on_dress;
        let is_adopted = query.names_something() && !query.names_in_words() && !on_dress;
        // A name of two characters may be a word, or someone else.
        let person = query.people.iter().filter(|_| query.names_in_words()).map(|named| length(&named.name)).max();
        let is_typed = query.people.iter().any(|named| fold_words(text).contains(&named.name));
        if (is_typed && person > Some(2)) || (is_adopted && query.points_at_person()) {
            return Ok((Lead::Records, None));
        }
        if is_adopted && query.points_at_craft() {
            return Ok((if earlier.dress.is_some() { Lead::RecordsThenGraph } else { Lead::Records }, None));
        }
        let Some(answerer) = self.answerer(&[]).await? else { return Ok((Lead::Records, None)) };
        let claim = answerer.claim(text).await?;
        let Claim { thing, is_worn, is_dated, is_subject: opens, is_reverse, is_stated, probability } = claim;
        let works =
            || query.works.iter().filter(|work| query.text.contains(&work.name) && !work.records[0].is(Kind::Article));
        let (work, is_cued) = (works().map(|work| work.name.len()).max().unwrap_or(0), has(&query.text, OF_RECORDS));
        // A project that opens the question is its subject. Further on, a short name may be a word of a description.
        let is_subject =
            work > 9 || works().any(|work| query.text.find(&work.name).is_some_and(|at| at < 10) && !query.is_guess());
        let is_short = length(&query.text) <= 12
            && (work == 0 || (has(&query.text, "呢") && !(is_subject && work > 6.max(thing))));
        let is_plainly_dress = is_worn || is_dated;
        let after_records = |least: f32| if probability > least { Lead::RecordsThenGraph } else { Lead::Records };
        let lead = match () {
            () if person.is_some() && (is_typed || !is_worn) => after_records(0.8),
            () if on_dress && !is_cued && is_short => Lead::Graph,
            () if is_cued && is_worn && work < thing && probability > 0.5 => Lead::GraphThenRecords,
            () if is_cued => after_records(if is_worn { 0.3 } else { 1.0 }),
            () if work > thing && is_subject && !(is_dated && is_reverse) => after_records(0.6),
            () if work == thing && is_stated && query.plan.wants_prose() && query.filters.is_empty() => {
                Lead::GraphThenRecords
            }
            () if work == thing && is_subject && !is_worn => after_records(0.0),
            () if on_dress && probability > 0.3 => Lead::Graph,
            () if is_adopted && !is_plainly_dress && !opens => after_records(0.8),
            () if is_plainly_dress && probability > 0.65 => Lead::Graph,
            () if (is_plainly_dress || is_reverse || opens || thing > 3) && probability > 0.45 => {
                Lead::GraphThenRecords
            }
            () => after_records(if is_worn { 0.25 } else { 0.6 }),
        };
        Ok((lead, Some(claim)))
    }
}
