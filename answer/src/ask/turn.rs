//! One turn of a conversation: a plan carried out, and what the next turn may refer to.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::fold;
use docent_shared::record::{Kind, Record};

use super::facts::{self, Fact, Of};
use super::filter::Filter;
use super::plan::{Ask, Pick, Step};
use super::query::{Named, Query};
use super::rounds::Rounds;
use super::{prose, relatives, sets, steps};
use crate::language::{CitedText, Language};
use crate::library::AskError;
use crate::phrases::{has, length};

/// A field is given for each of at most this many people.
const EACH: usize = 8;
/// In a last clause: words that lead on to a linked record, and words that only ask which record it is.
const ONWARDS: &str = "传承人|传人|他的项目|她的项目|所在的|所属|所传|传承的|那个剧种|那门";
const WHICH: &str = "哪位传承人|哪个传承人|位传承人是谁|位传承人叫";

pub enum Reply {
    Answer(CitedText),
    /// A question back.
    Unclear(String),
    /// Why a list can't be given.
    Unmet(String),
    Unknown,
}

impl From<Option<CitedText>> for Reply {
    fn from(said: Option<CitedText>) -> Self {
        said.map_or(Self::Unknown, Self::Answer)
    }
}

pub struct Turn<'a> {
    pub rounds: Rounds<'a>,
    pub catalogue: &'a Catalogue,
    /// What the reply is about.
    pub subjects: Vec<&'a Record>,
    /// The reply is the opening of its subject's prose.
    pub is_introduction: bool,
}

impl<'a> Turn<'a> {
    /// `text`, as a question on a record that an earlier step led to.
    pub fn query_about(&self, record: &'a Record, text: &str, language: Language) -> Query<'a> {
        let mut query = Query { language, ..Query::parse(self.catalogue, text) };
        query.people.clear();
        query.forget_works(self.catalogue);
        query.adopt(Named::of(record));
        query.make_plan(&self.rounds.guide.classifiers.planner);
        query
    }

    /// A reply that doesn't rest on what the visitor has turned down.
    pub async fn reply_anew(&mut self, mut query: Query<'a>, pool: &[&'a Record]) -> Result<Reply, AskError> {
        let rejected = self.rounds.rejected.clone();
        let is_new = |reply: &Reply| !matches!(reply, Reply::Answer(said) if said.citations.iter().all(|cited| rejected.contains(cited)));
        if let Some(reply) = Some(self.reply(&query, pool).await?).filter(is_new) {
            return Ok(reply);
        }
        // A field was turned down, so perhaps the question was for the prose.
        query.plan.asks = vec![Ask::Prose];
        (self.is_introduction, self.rounds.found) = (false, None);
        Ok(Some(self.reply(&query, pool).await?).filter(is_new).unwrap_or(Reply::Unknown))
    }

    /// `pool` is what the last turn listed, if this one picks from it.
    pub async fn reply(&mut self, query: &Query<'a>, pool: &[&'a Record]) -> Result<Reply, AskError> {
        let plan = &query.plan;
        if let Some(namesakes) = query.people.iter().find(|named| named.records.len() > 1 && plan.step != Step::Search)
        {
            self.subjects = namesakes.records.clone();
            return Ok(Reply::Unclear(query.language.which_one(&namesakes.records)));
        }
        let named = if pool.is_empty() { query.named() } else { pool.to_vec() };
        if query.is_description(!named.is_empty()) {
            return self.described(query).await;
        }
        if named.is_empty() && query.has_unknown_owner() {
            return Ok(Reply::Unknown);
        }
        // "他是京剧传承人吗" can still be told what he carries on.
        if query.is_mistaken
            && matches!(plan.step, Step::Own | Step::Project)
            && plan.fields().all(|fact| fact.key != "project_name")
        {
            return Ok(Reply::Unknown);
        }
        let is_mistaken = query.people.is_empty() && query.works.first().is_some_and(|work| query.means_another(work));
        if !plan.wants_prose() && (is_mistaken || (query.stranger().is_some() && plan.fields().next().is_some())) {
            return if length(&plan.unexplained) > 5 { self.described(query).await } else { Ok(Reply::Unknown) };
        }
        if let (Some((tie, asked)), [person]) = (relatives::asked(query), &named[..]) {
            self.rounds.note(&query.text, &named);
            for (relative, shown) in relatives::listed(self.rounds.guide.site, query, person, tie).await? {
                let next = self.query_about(relative, asked, query.language);
                if let Reply::Answer(said) = self.carry_out(&next, next.plan.step, &[relative]).await? {
                    return Ok(Reply::Answer(said.labelled(relative, query.language).resting_on(shown)));
                }
            }
            // The person's own fields are not the relative's, but their biography may tell.
            let said = prose::sure_answer(self, query, &named, &named).await?;
            return Ok(said.filter(|said| tie.is_told_in(&said.text)).into());
        }
        self.carry_out(query, plan.step, &named).await
    }

    /// The record has to be found first. A last clause that leads on from it is then a question of its own.
    async fn described(&mut self, query: &Query<'a>) -> Result<Reply, AskError> {
        let (plan, language) = (&query.plan, query.language);
        let is_field = plan.fields().next().is_some() && !plan.wants_prose();
        let halves = query.halves().filter(|(_, last)| is_field || (has(last, ONWARDS) && !has(last, WHICH)));
        let Some(found) = prose::find(self, query, halves.map(|(description, _)| description)).await? else {
            return Ok(Reply::Unknown);
        };
        let record = self.catalogue.get(&found.record().id).unwrap_or(found.record());
        // A subject that isn't listed has no fields, however like another's its name is.
        if is_field && halves.is_none() && length(&plan.unexplained) < 7 && !query.is_named_like(record) {
            return Ok(Reply::Unknown);
        }
        self.subjects = vec![record];
        let next = halves.map_or_else(|| query.found_in(record), |(_, last)| self.query_about(record, last, language));
        let step = match next.plan.step {
            _ if halves.is_none() && plan.wants_prose() => {
                return Ok(Reply::Answer(found.said(self.catalogue, query, &language.name(record))));
            }
            Step::Search
                if record.is(Kind::Project)
                    && plan.wants(Ask::Names)
                    && has(&query.rest, "传承人是|传承人叫|传承人有") =>
            {
                Step::Inheritors
            }
            Step::Search | Step::Relative | Step::Projects => Step::Own,
            Step::Inheritors if record.is(Kind::Inheritor) => Step::Own,
            Step::Project | Step::Fellows | Step::Team if record.is(Kind::Project) => Step::Own,
            step => step,
        };
        if step == Step::Own && next.plan.fields().next().is_none() && !next.plan.wants_prose() {
            return Ok(Reply::Answer(found.naming(self.catalogue, query)));
        }
        Ok(match self.carry_out(&next, step, &[record]).await? {
            Reply::Answer(said) if plan.wants(Ask::Names) && step == Step::Own => {
                Reply::Answer(said.labelled(record, language).resting_on(found.reading.citation()))
            }
            Reply::Answer(said) => Reply::Answer(said.resting_on(found.reading.citation())),
            Reply::Unknown if plan.wants(Ask::Names) && plan.step == Step::Search => {
                Reply::Answer(found.naming(self.catalogue, query))
            }
            reply => reply,
        })
    }

    async fn carry_out(&mut self, query: &Query<'a>, step: Step, named: &[&'a Record]) -> Result<Reply, AskError> {
        let (plan, language) = (&query.plan, query.language);
        // Only people have an age, so "苏绣谁最年长" is about its inheritors.
        let of_people = plan.pick.key() == Some("birth_date")
            || plan.fields().any(|fact| ["birth_date", "gender"].contains(&fact.key));
        let step = if step == Step::Relative { Step::Own } else { step };
        let step = if of_people && step == Step::Own && named[0].is(Kind::Project) { Step::Inheritors } else { step };
        // "端砚和宣纸各有几位传承人".
        if let ([first, second], Step::Inheritors, true) =
            (&query.works[..], step, plan.wants(Ask::Count) && has(&query.rest, "各|分别|哪个|each"))
        {
            let counted = |work: &Named<'a>| {
                sets::tell(&steps::take(self.catalogue, query, step, &work.records).0, &work.name, true, language)
            };
            return Ok(CitedText::joined([first, second].into_iter().filter_map(counted).collect(), language).into());
        }
        let (mut records, filters) = steps::take(self.catalogue, query, step, named);
        let mut grounds = None;
        let is_list = !matches!(step, Step::Own | Step::Project | Step::Search) && !plan.wants_prose();
        let has_words = !plan.unexplained.is_empty() || (named.is_empty() && !query.lone_characters().is_empty());
        let mut is_narrowed = true;
        if !plan.wants_prose() && records.len() > 1 && has_words && query.people.len() < 2 {
            let before = records.len();
            (records, grounds) = prose::narrow(self, query, records).await?;
            is_narrowed = records.len() < before || plan.unexplained.is_empty();
        }
        let compared = records.clone();
        if !plan.wants(Ask::Gap) && records.len() > 1 {
            records = plan.pick.among(&records);
        }
        self.subjects = records.clone();
        if records.is_empty() {
            return Ok(if is_list && !filters.is_empty() { self.unmet(&filters, language) } else { Reply::Unknown });
        }
        let by_name = matches!(step, Step::Own | Step::Project) && (records.len() == 1 || query.is_of_one());
        let picked = records.len() < compared.len() || grounds.is_some();
        if plan.wants_prose() {
            if plan.fields().next().is_none() || length(&plan.unexplained) > 3 {
                return Ok(prose::answer(self, query, named, &records).await?.into());
            }
            if let Some(said) = prose::sure_answer(self, query, named, &records).await? {
                return Ok(Reply::Answer(said));
            }
        } else if plan.asks == [Ask::Names]
            && !picked
            && length(&plan.unexplained) > 1
            && !named.is_empty()
            && records[0].is(Kind::Inheritor)
        {
            // "传承人在哪家医院当院长" only sounds like a question for names.
            if let Some(said) = prose::sure_answer(self, query, named, &records).await? {
                return Ok(Reply::Answer(said));
            }
        }
        if plan.asks[0] == Ask::About && (by_name || records.len() == 1) {
            return Ok(prose::introduce(self, records[0], language).await?.into());
        }

        self.rounds.note(&query.text, &records);
        let mut parts = Vec::new();
        if plan.wants(Ask::Gap) {
            parts.extend(self.gap(query, step, named, &records));
        }
        let fields: Vec<&Fact> = plan.fields().collect();
        if plan.wants(Ask::Count) || (fields.is_empty() && parts.is_empty() && !picked) {
            // "他传承的是哪个项目" and "Ⅷ-25是什么".
            if by_name && !plan.wants(Ask::Count) && named[0].is(Kind::Inheritor) && step == Step::Own {
                return Ok(prose::introduce(self, records[0], language).await?.into());
            }
            let label =
                query.label(named, step).into_iter().chain(filters.iter().map(|filter| filter.describe(language)));
            let label = label.collect::<Vec<_>>().join(language.either("、", ", "));
            parts.extend(sets::tell(&records, &label, plan.wants(Ask::Count), language));
        } else if picked && (fields.is_empty() || plan.wants(Ask::Names)) {
            parts.push(self.chosen(named, &records, language));
        }
        if !fields.is_empty() && records.len() > EACH && records[0].is(Kind::Inheritor) {
            return Ok(parts.pop().map_or(Reply::Unclear(language.too_many(records.len())), Reply::Answer));
        }
        for fact in &fields {
            // Of 苏绣 and 苏绣（无锡精微绣）, the plain name is the first's alone.
            let plain = records.iter().filter(|record| query.works.iter().any(|work| work.name == fold(record.name())));
            if let (Ok(only), "protection_unit", true) =
                (<[_; 1]>::try_from(plain.copied().collect::<Vec<_>>()), fact.key, by_name)
            {
                records = only.into();
            }
            if fact.key == "protection_unit" && by_name && records.len() > 3 {
                return Ok(Reply::Unclear(language.which_place(&query.called(&records), records.len())));
            }
            parts.extend(self.state(query, fact, &records, by_name).await?);
        }
        if let Some(fact) =
            plan.pick.key().and_then(facts::of).filter(|_| fields.is_empty() && records.len() < compared.len())
        {
            parts.extend(self.state(query, fact, &records[..1], false).await?);
            if compared.iter().any(|record| record.get(fact.key).is_none()) {
                parts.push(CitedText::plain(
                    language.either("（只比较了写明日期的记录）", "(Only records with a date were compared.)"),
                ));
            }
        }
        if let ([fact], [first, second]) = (&fields[..], &records[..])
            && has(&query.rest, "同|一样|老乡|same")
            && has(&query.rest, "吗|么|是不是|是否|same")
            && !parts.is_empty()
            && let (Some(first), Some(second)) = (first.get(fact.key), second.get(fact.key))
            && !["region", "applicant", "birth_date"].contains(&fact.key)
        {
            parts.insert(0, CitedText::plain(language.alike(first == second)));
        }
        if plan.wants(Ask::Prose) && !plan.wants_prose() && length(&plan.unexplained) > 1 {
            parts.extend(prose::sure_answer(self, query, named, &records).await?);
        }
        if is_list && !is_narrowed {
            parts.push(CitedText::plain(&language.unapplied(&plan.unexplained)));
        }
        Ok(CitedText::joined(parts, language).map(|said| grounds.into_iter().fold(said, CitedText::resting_on)).into())
    }

    /// Says that no record has the field of one of the conditions, or else that none meets them all.
    fn unmet(&self, filters: &[&Filter], language: Language) -> Reply {
        let is_unrecorded = |filter: &&&Filter| !self.catalogue.records().iter().any(|record| filter.can_judge(record));
        Reply::Unmet(match filters.iter().find(is_unrecorded) {
            Some(filter) => language.unrecorded(&filter.describe(language)),
            None => language.none_fits(&language.list(filters.iter().map(|filter| filter.describe(language)))),
        })
    }

    /// The ones that were picked. A project comes with the person who led to it.
    fn chosen(&self, named: &[&Record], records: &[&Record], language: Language) -> CitedText {
        let CitedText { text, citations } = sets::names(records, EACH, language);
        let led =
            named.iter().filter(|person| records.iter().any(|record| person.project().as_ref() == Some(&record.id)));
        let mut beside: Vec<String> = led.map(|person| language.name(person)).collect();
        if let ([record], true) = (records, beside.is_empty()) {
            beside.extend(
                record.get("applicant").filter(|_| record.is(Kind::Project)).map(|place| language.place(place)),
            );
        }
        let text = text + &language.bracketed(&language.list(beside));
        CitedText { text: language.either(format!("是{text}。"), format!("{text}.")), citations }
    }

    fn gap(&self, query: &Query<'a>, step: Step, named: &[&'a Record], records: &[&'a Record]) -> Option<CitedText> {
        let listing = records[0].is(Kind::Project) || has(&query.rest, facts::LISTING);
        let pair: Vec<&Record> = match (&query.works[..], records) {
            ([_, _], _) if step == Step::Own && query.people.is_empty() => {
                query.works.iter().filter_map(|work| Pick::Earliest.among(&work.records).first().copied()).collect()
            }
            (_, [other]) if step == Step::Fellows || step == Step::Project => vec![*named.first()?, other],
            (_, [person]) if listing => [vec![*person], steps::projects_of(self.catalogue, &[person])].concat(),
            (_, [_, _]) => records.to_vec(),
            _ if listing => {
                [Pick::Earliest, Pick::Latest].iter().filter_map(|pick| pick.among(records).first().copied()).collect()
            }
            _ => {
                [Pick::Oldest, Pick::Youngest].iter().filter_map(|pick| pick.among(records).first().copied()).collect()
            }
        };
        sets::gap(&pair, if listing { "batch_year" } else { "birth_date" }, query.language)
    }

    /// A field of each record, or in one sentence if they go `by_name`. Where a person lacks it, their
    /// project or their biography may give it.
    async fn state(
        &mut self,
        query: &Query<'a>,
        fact: &Fact,
        records: &[&'a Record],
        by_name: bool,
    ) -> Result<Option<CitedText>, AskError> {
        let (language, site) = (query.language, self.rounds.guide.site);
        let is_project = records[0].is(Kind::Project);
        let fact = if is_project && fact.key == "region" { facts::of("applicant").unwrap_or(fact) } else { fact };
        let one = records.iter().all(|record| record.get("project_number") == records[0].get("project_number"));
        let together = is_project && (by_name || (one && fact.key == "applicant") || records.len() > EACH);
        let mut parts = Vec::new();
        for group in records.chunks(if together { records.len() } else { 1 }) {
            let name = if together { query.called(group) } else { language.distinct(group[0], records) };
            let mut said = facts::state(self.catalogue, fact, &site.whole(group).await?, &name, language);
            let projects = steps::projects_of(self.catalogue, group);
            if let Some(project) = projects.first().filter(|_| said.is_none() && !is_project && fact.of == Of::Any) {
                self.rounds.note(project.name(), &projects);
                said = facts::state(self.catalogue, fact, &projects, &language.name(project), language);
            }
            if let (None, Of::Person, 1) = (&said, fact.of, records.len()) {
                said = prose::answer(self, query, group, group).await?;
            }
            parts.extend(said.filter(|said| parts.iter().all(|other: &CitedText| other.text != said.text)));
        }
        Ok(CitedText::joined(parts, language))
    }
}
