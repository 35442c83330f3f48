//! One turn of a conversation: from a parsed question to a reply, and to what the next may refer to.

use docent_shared::answer::Citation;
use docent_shared::record::{Kind, Record};
use docent_shared::site::SiteError;

use super::facts::{self, Fact};
use super::hops::{self, Relative};
use super::phrases::{has, length, topical, without};
use super::query::{Named, Query};
use super::reader::{Reader, Reading};
use super::rounds::{Found, Rounds, Scope};
use super::{called, sets, topics};
use crate::catalogue::Catalogue;
use crate::search::passages;
use crate::search::terms::runs;
use crate::text::{fold_words, is_han};

/// The score that an answer needs: from the subject's own records; from those linked to them; from anywhere,
/// when the question asks which person or project; from anywhere when it doesn't; and when something else is named.
const OWN: f32 = 0.25;
const LINKED: f32 = 0.42;
const UNNAMED: f32 = 0.36;
const UNASKED: f32 = 0.5;
const UNRELATED: f32 = 0.6;
/// A question with more topical characters than this beside a field's cue is about something else.
const ASIDE: usize = 4;
const WHICH_PERSON: &str = "哪位|那位|这位|有位|一位|谁|传承人|艺人|演员|老人|师傅|大师|who";
const WHICH_PROJECT: &str =
    "哪个项目|什么项目|哪项|哪种|哪门|那种|那门|那项|一种|有种|什么非遗|哪个非遗|which craft|which project";

pub enum Reply {
    Answer(String, Vec<Citation>),
    /// A question back.
    Unclear(String),
    Unknown,
}

pub struct Turn<'a> {
    pub rounds: Rounds<'a>,
    catalogue: &'a Catalogue,
    /// What the reply is about.
    pub subjects: Vec<&'a Record>,
}

fn answer(found: Option<(String, Vec<Citation>)>) -> Reply {
    found.map_or(Reply::Unknown, |(text, citations)| Reply::Answer(text, citations))
}

impl<'a> Turn<'a> {
    pub fn new(rounds: Rounds<'a>, catalogue: &'a Catalogue) -> Self {
        Self { rounds, catalogue, subjects: Vec::new() }
    }

    /// `pool` is what the last turn listed, if this one may pick from it.
    pub async fn reply(&mut self, query: &Query<'a>, pool: &[&'a Record]) -> Result<Reply, SiteError> {
        if let Some(namesakes) = query.people.iter().find(|named| named.records.len() > 1) {
            self.subjects = namesakes.records.clone();
            return Ok(Reply::Unclear(query.language.which_one(&namesakes.records)));
        }
        match hops::to_relative(self.rounds.site, query).await? {
            Relative::NotAsked => {
                self.directly(hops::to_projects(self.catalogue, query).as_ref().unwrap_or(query), pool).await
            }
            Relative::Unlisted => Ok(Reply::Unknown),
            Relative::Listed(about_them, tie) => {
                self.rounds.note(&query.text, &query.people[0].records);
                Ok(match self.about(&about_them, &about_them.people[0]).await? {
                    Reply::Answer(text, citations) => Reply::Answer(
                        labelled(query, about_them.people[0].records[0], &text),
                        [citations, vec![tie]].concat(),
                    ),
                    reply => reply,
                })
            }
        }
    }

    async fn directly(&mut self, query: &Query<'a>, pool: &[&'a Record]) -> Result<Reply, SiteError> {
        if let Some(set) = sets::pick(self.catalogue, query, pool) {
            if has(&query.rest, sets::APART) {
                return Ok(answer(set.years_apart(query.language)));
            }
            let fact = facts::asked(&set.rest)
                .filter(|(fact, _)| set.by != Some(fact.key) && (fact.key != "applicant" || query.people.len() > 1));
            let (aside, scoped) =
                (sets::aside(&set.rest), query.names_something() || set.by.is_some() || !pool.is_empty());
            let listing = fact.is_none()
                && !topics::is_asked(&set.rest)
                && (aside.is_empty() || (length(&aside) <= ASIDE && (set.by.is_some() || sets::asks_which(query))));
            if scoped && !set.records.is_empty() && (!listing || (!aside.is_empty() && set.records.len() > 1)) {
                self.rounds.note(&query.text, &set.records);
                let narrowed = Query { topic: set.rest.clone(), rest: set.rest.clone(), ..query.clone() };
                let crafts =
                    set.records.iter().filter_map(|record| record.get("project_name")).take(1).collect::<String>();
                match self.about_several(&narrowed, set.records.clone()).await? {
                    // Every biography names its project, which bears out nothing.
                    Reply::Answer(text, _) if listing && !bears_out(&without(&text, &crafts), &aside) => {}
                    Reply::Unknown if listing || fact.is_none() => {}
                    reply => return Ok(reply),
                }
            }
            if scoped && fact.is_some() && set.records.is_empty() {
                return Ok(Reply::Unknown);
            }
            if listing && (scoped || aside.is_empty() || !query.filters.is_empty()) {
                self.rounds.note(&query.text, &set.records);
                self.subjects = set.records.clone();
                return Ok(answer(set.tell(sets::is_counted(query), query.language)));
            }
        }
        match query.people.first().or(query.works.first()) {
            Some(subject) => self.about(query, subject).await,
            None => self.described(query, Vec::new()).await,
        }
    }

    /// A question about records that were reached by a hop, such as a project's inheritors.
    async fn about_several(&mut self, query: &Query<'a>, records: Vec<&'a Record>) -> Result<Reply, SiteError> {
        let each = |record: &'a Record| Named { name: record.name().to_owned(), records: vec![record] };
        match (&records[..], facts::asked(&query.rest)) {
            ([only], _) => {
                let reply = self.about(query, &each(only)).await?;
                Ok(match reply {
                    Reply::Answer(text, citations) => Reply::Answer(labelled(query, only, &text), citations),
                    reply => reply,
                })
            }
            (few, Some((fact, aside))) if few.len() <= 6 && length(&aside) <= ASIDE => {
                let (mut texts, mut citations) = (Vec::new(), Vec::new());
                for &record in few {
                    if let Some((text, cited)) = self.state(query, fact, &each(record)).await? {
                        texts.push(text);
                        citations.extend(cited);
                    }
                }
                self.subjects = records;
                Ok(answer((!texts.is_empty()).then(|| (texts.join(query.language.either("", " ")), citations))))
            }
            _ => self.described(query, records).await,
        }
    }

    /// A field of the subject or, where a person has none or their craft is meant, of their project.
    async fn state(
        &mut self,
        query: &Query<'a>,
        fact: &Fact,
        subject: &Named<'a>,
    ) -> Result<Option<(String, Vec<Citation>)>, SiteError> {
        let projects = self.projects_of(&subject.records);
        let mut choices = vec![(subject.records.clone(), called(subject, query.language))];
        if let Some(project) = projects.first().filter(|_| fact.key != "project_name") {
            let at = usize::from(!query.points_at_craft() || fact.key == "applicant");
            choices.insert(at, (projects.clone(), query.language.name(project)));
        }
        for (records, name) in choices {
            let whole = self.rounds.site.whole(&records).await?;
            if let Some(found) = facts::state(self.catalogue, fact, &whole, &name, query.language) {
                self.rounds.note(&format!("{name} {}", topical(&query.rest)), &records);
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn projects_of(&self, records: &[&'a Record]) -> Vec<&'a Record> {
        records.iter().filter_map(|record| self.catalogue.get(&record.project()?)).collect()
    }

    async fn reader(&self, query: &Query<'a>, question: &str) -> Result<Reader, SiteError> {
        let site = self.rounds.site;
        Ok(Reader::new(question, query.language, site.frequencies().await?, site.manifest.search.passages))
    }

    /// A question about one person, or about a project in all the places that keep it.
    async fn about(&mut self, query: &Query<'a>, subject: &Named<'a>) -> Result<Reply, SiteError> {
        self.subjects = subject.records.clone();
        let is_person = subject.records[0].is(Kind::Inheritor);
        let fact = facts::asked(&query.without_craft(&query.rest)).or_else(|| facts::asked(&query.rest));
        if fact.as_ref().is_some_and(|(_, aside)| query.means_another(subject, aside)) {
            return Ok(Reply::Unknown);
        }
        // No prose names a protection unit, so other words can't be about that.
        let fact = fact.filter(|(fact, aside)| {
            (length(aside) <= ASIDE || fact.key == "protection_unit") && self.catalogue.mentions(aside).is_empty()
        });
        if let Some((fact, _)) = fact.as_ref().filter(|(fact, aside)| aside.is_empty() || fact.key == "protection_unit")
        {
            if fact.key == "protection_unit" && subject.records.len() > 3 {
                return Ok(Reply::Unclear(
                    query.language.which_place(&called(subject, query.language), subject.records.len()),
                ));
            }
            let found = self.state(query, fact, subject).await?;
            // Prose talks of protecting and listing without saying who or when.
            if found.is_some() || !["birth_date", "region", "ethnicity", "occupation", "work_unit"].contains(&fact.key)
            {
                return Ok(answer(found));
            }
        }

        let (own, projects) = (subject.records.clone(), self.projects_of(&subject.records));
        let of_craft = query.points_at_craft() && !projects.is_empty();
        let question = query.question();
        let reader = self.reader(query, &question).await?;
        if reader.is_empty() || (of_craft && topical(&without(&question, "传承|项目|手艺|技艺")).is_empty()) {
            return self.introduce(query, if of_craft { projects[0] } else { own[0] }).await;
        }
        let scopes = match (is_person, of_craft) {
            (true, true) => {
                vec![Scope::Known { records: projects, needed: OWN }, Scope::Known { records: own, needed: LINKED }]
            }
            (true, false) if topics::is_personal(&question) => vec![Scope::Known { records: own, needed: OWN }],
            (true, false) => {
                vec![Scope::Known { records: own, needed: OWN }, Scope::Known { records: projects, needed: UNRELATED }]
            }
            (false, _) => {
                let people = own.iter().flat_map(|project| self.catalogue.inheritors_of(&project.id)).collect();
                vec![Scope::Known { records: own, needed: OWN }, Scope::Known { records: people, needed: LINKED }]
            }
        };
        let mut found = self.rounds.run(&scopes, &question, &reader).await?;
        // A word such as 剪纸 may only be a part of describing something else.
        if !is_person
            && query.names_something()
            && length(&topical(&question)) >= 8
            && found.as_ref().is_none_or(|found| found.reading.score < LINKED)
        {
            let reader = self.reader(query, &query.text).await?;
            found =
                self.rounds.run(&[Scope::Open { kind: None, needed: LINKED }], &query.text, &reader).await?.or(found);
        }

        // Words beside a field's cue may be mere talk, unless the prose bears them out.
        if let Some((fact, aside)) = fact.filter(|(_, aside)| !aside.is_empty()) {
            // Nor does a sentence bear them out by giving the name of the subject's project.
            let craft = subject.records[0].get("project_name").unwrap_or(subject.records[0].name());
            let borne_out = found.as_ref().is_some_and(|found| {
                bears_out(&found.reading.stretch.replace(craft, ""), &aside) && found.reading.score > LINKED
            });
            if !borne_out && let Some(found) = self.state(query, fact, subject).await? {
                return Ok(answer(Some(found)));
            }
        }
        // Of a project that several places keep, a sentence may be true of one alone.
        let several = subject.records.iter().any(|record| record.name() != subject.records[0].name());
        Ok(answer(
            found.map(|Found { reading, elsewhere, .. }| {
                self.quote(query, &reading, (elsewhere || several) && !of_craft)
            }),
        ))
    }

    /// A question whose subject has to be found first, among `candidates` or, with none, anywhere.
    async fn described(&mut self, query: &Query<'a>, candidates: Vec<&'a Record>) -> Result<Reply, SiteError> {
        let reader = self.reader(query, &query.topic).await?;
        let kind = if has(&query.topic, WHICH_PROJECT) {
            Some(Kind::Project)
        } else {
            has(&query.topic, WHICH_PERSON).then_some(Kind::Inheritor)
        };
        // A few characters are found somewhere in any catalogue, so nearly all of a short question must be.
        let brevity = 0.1 * 7usize.saturating_sub(length(&topical(&query.topic))) as f32;
        let scopes = match (candidates.is_empty(), kind) {
            (true, None) => vec![Scope::Open { kind, needed: UNASKED + brevity }],
            (true, _) => vec![
                Scope::Open { kind, needed: UNNAMED + brevity },
                Scope::Open { kind: None, needed: LINKED + brevity },
            ],
            (false, _) => {
                let works = query.works.iter().flat_map(|work| work.records.clone()).collect();
                vec![Scope::Known { records: candidates, needed: OWN }, Scope::Known { records: works, needed: LINKED }]
            }
        };
        let Some(Found { reading, similarity, .. }) = self.rounds.run(&scopes, &query.topic, &reader).await? else {
            return Ok(Reply::Unknown);
        };
        self.subjects = self.catalogue.get(&reading.record.id).into_iter().collect();

        // The description comes first, and what is asked about it last.
        let last_clause = query.rest.rsplit([',', '，', '。']).find(|clause| length(clause) > 1).unwrap_or_default();
        if let Some((fact, _)) = facts::asked(last_clause)
            .filter(|(fact, _)| fact.key != "project_name" || reading.record.is(Kind::Inheritor))
        {
            // A field comes without the words that led to its record, so a wrong one would go unnoticed.
            if similarity < UNRELATED {
                return Ok(Reply::Unknown);
            }
            let subject = Named { name: reading.record.name().to_owned(), records: self.subjects.clone() };
            if let Some((text, mut citations)) = self.state(query, fact, &subject).await? {
                citations.push(cited(&reading));
                return Ok(Reply::Answer(text, citations));
            }
        }
        Ok(answer(Some(self.quote(query, &reading, true))))
    }

    async fn introduce(&mut self, query: &Query<'a>, summary: &'a Record) -> Result<Reply, SiteError> {
        self.rounds.note(summary.name(), &[summary]);
        let record = self.rounds.site.whole(&[summary]).await?.pop().unwrap_or(summary);
        let Some(opening) =
            query.language.field(record, record.prose_key()).and_then(|prose| passages(prose).first().copied())
        else {
            let craft =
                facts::FACTS.iter().find(|fact| fact.key == "project_name").filter(|_| record.is(Kind::Inheritor));
            return Ok(answer(craft.and_then(|fact| {
                facts::state(self.catalogue, fact, &[record], &query.language.name(record), query.language)
            })));
        };
        Ok(answer(Some(self.quote(query, &Reading { record, sentence: opening, stretch: opening, score: 1.0 }, true))))
    }

    fn quote(&self, query: &Query<'a>, reading: &Reading, with_name: bool) -> (String, Vec<Citation>) {
        let open = reading.stretch.strip_suffix(['，', '；', ',', ';']);
        let text = open.map_or(reading.stretch.to_owned(), |open| format!("{open}。"));
        (if with_name { labelled(query, reading.record, &text) } else { text }, vec![cited(reading)])
    }
}

/// Whether `text` holds two characters in a row, or a whole word, of `words`.
fn bears_out(text: &str, words: &str) -> bool {
    let text = fold_words(text);
    runs(words).iter().any(|run| {
        run.windows(if is_han(run[0]) { 2 } else { run.len() }).any(|piece| text.contains(&String::from_iter(piece)))
    })
}

/// `text`, after its record's name unless it opens with that.
fn labelled(query: &Query, record: &Record, text: &str) -> String {
    let name = query.language.name(record);
    if text.chars().take(name.chars().count() + 12).collect::<String>().contains(&name) {
        return text.to_owned();
    }
    format!("{name}{}{text}", query.language.either("：", ": "))
}

fn cited(reading: &Reading) -> Citation {
    Citation { record: reading.record.id.clone(), quote: reading.sentence.to_owned() }
}
