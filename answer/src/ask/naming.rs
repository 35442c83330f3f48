//! Finds what a question names: people, a project, a body and conditions.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::normal::ProjectNumber;
use docent_catalogue::text::{fold_words, is_han};
use docent_shared::record::{Kind, Record};

use super::filter::{self, Filter};
use super::plan::Plan;
use super::query::{Named, Query};
use crate::language::Language;
use crate::phrases::{Mark, has, length, replaced, topical, without};

/// Words that may follow a name without saying anything.
const HONORIFICS: [&str; 7] = ["老师傅", "老先生", "老师", "师傅", "大师", "先生", "老人"];
const BEFORE_A_NAME: &str = "的和跟与叫人问位是给比师员下道绍了那说讲到起";
const AFTER_A_NAME: &str = "的同是在学做唱传演跳练老师和跟";
/// Words that are common in the names of projects, and name none.
const GENERIC: &str = "传统|制作|技艺|手工|工艺|艺术|文化|民间|中国|习俗|传说|故事|音乐|舞蹈|项目|保护|传承|历史|表演|地区|民族|手艺|方法|活动";

impl Named<'_> {
    /// Lengthens its name by the words beside it in `text` that some of its records' names have, as in "全聚德烤鸭".
    fn take_in_neighbours(&mut self, text: &str) {
        let Some((before, after)) = text.split_once(&self.name) else { return };
        let endings = before.char_indices().map(|(at, _)| (&before[at..], true));
        let openings = after.char_indices().rev().map(|(at, c)| (&after[..at + c.len_utf8()], false));
        for (words, leads) in endings.chain(openings) {
            let holds = |record: &Record| record.name().contains(words);
            let is_new = if leads {
                text.contains(&format!("{words}{}", self.name))
            } else {
                text.contains(&format!("{}{words}", self.name))
            };
            if is_new
                && words.chars().all(is_han)
                && length(&without(words, GENERIC)) >= 2
                && self.records.iter().any(|record| holds(record))
            {
                self.records.retain(|record| holds(record));
                self.name = if leads { format!("{words}{}", self.name) } else { format!("{}{words}", self.name) };
            }
        }
    }
}

impl<'a> Query<'a> {
    pub fn parse(catalogue: &'a Catalogue, question: &str) -> Self {
        let mut text = catalogue.respelled(&fold_words(question).replace(crate::phrases::is_mark, " "));
        if !catalogue.has_levels() {
            // "哪些国家级" asks for no countries.
            text = text.replace("些国家级", "些").replace("个国家级", "个");
        }
        let (mut people, mut works) = (Vec::new(), Vec::new());
        // A body's name often holds a craft's or a person's, which the question then doesn't name.
        let body = catalogue.body_in(&text);
        let outside = body.as_ref().map_or(text.clone(), |(name, _)| replaced(&text, name, Mark::Body.into()));
        for mention in catalogue.mentions(&outside).into_iter().filter(|mention| is_meant(mention.name, &text)) {
            let (persons, others): (Vec<&Record>, Vec<&Record>) =
                mention.all.iter().partition(|record| record.is(Kind::Inheritor));
            let (list, records) = if persons.is_empty() { (&mut works, others) } else { (&mut people, persons) };
            list.push(Named { name: mention.name.to_owned(), records });
        }
        // A name that is only a place or a people is a condition.
        works.retain(|work: &Named| filter::take(catalogue, &work.name).1.contains(char::is_alphanumeric));
        works.extend(numbered(catalogue, &text));
        if let Some(named) = coded(catalogue, &text) {
            if named.records[0].is(Kind::Inheritor) { &mut people } else { &mut works }.push(named);
        }
        // Many names of two characters are words too. Their place in the question, or a project in it, tells.
        people.retain(|named: &Named| {
            let (before, after) = text.split_once(&named.name).unwrap_or_default();
            let opens = !before.ends_with(is_han) || before.ends_with(|c| BEFORE_A_NAME.contains(c));
            let closes = after.starts_with(|c| AFTER_A_NAME.contains(c));
            length(&named.name) != 2
                || if works.is_empty() { opens || closes } else { opens && closes }
                || named.records.iter().any(|person| works.iter().any(|work| carries(person, work)))
        });
        people.sort_by_key(|named| text.find(&named.name));

        let mut topic = text.clone();
        if let Some((name, records)) = body.filter(|_| people.is_empty()) {
            topic = outside;
            works.insert(0, Named { name: name.to_owned(), records });
        }
        for named in &people {
            let titled: String = HONORIFICS.iter().map(|title| format!("{}{title}|", named.name)).collect();
            topic = replaced(&topic, &(titled + &named.name), Mark::Person.into());
        }
        // A project that is not the person's own is something that is asked about them, or a mistake.
        let is_own = |work: &Named| {
            people.is_empty() || people.iter().flat_map(|named| &named.records).any(|person| carries(person, work))
        };
        let is_claimed = |work: &Named| {
            has(&text, &format!("{0}传承人|{0}的传承人|{0}的国家级|{0}国家级|{0}的代表性", work.name))
                || people.iter().any(|person| qualifies(&text, &work.name, person))
        };
        let is_mistaken = people.len() == 1
            && !works.iter().any(is_own)
            && works.iter().any(|work| length(&work.name) > 1 && is_claimed(work));
        works.retain(is_own);
        // Two names that share a record, as in "浙派古琴", are one subject.
        if let [first, second, ..] = &mut works[..] {
            let shared: Vec<&Record> =
                first.records.iter().copied().filter(|record| second.records.contains(record)).collect();
            if !shared.is_empty() {
                topic = without(&topic, &second.name);
                first.records = shared;
                works.remove(1);
            }
        }
        works.truncate(if has(&text, "和|跟|与|还是|、|比|到|and|or|than|to") { 2 } else { 1 });
        works.iter_mut().for_each(|work| {
            work.take_in_neighbours(&topic);
            let phrases = format!("项目编号{0}|编号是{0}|编号为{0}|编号{0}|number {0}|{0}", work.name);
            topic = replaced(&topic, &phrases, Mark::Work.into());
        });

        let (filters, rest) = filter::take(catalogue, &topic);
        let is_misplaced = |filter: &Filter| match (filter, &people[..]) {
            (Filter::Place(place) | Filter::Home(place), [person]) => {
                qualifies(&text, place, person) && !person.records.iter().any(|record| filter.hints_at(record))
            }
            _ => false,
        };
        let is_mistaken = is_mistaken || filters.iter().any(is_misplaced);
        let mut query = Self {
            language: Language::of(question),
            text,
            people,
            works,
            filters,
            topic,
            rest,
            plan: Plan::default(),
            is_from_pool: false,
            is_adopted: false,
            is_loosely_named: false,
            is_mistaken,
        };
        query.narrow();
        query
    }

    /// Picks among namesakes, and among the places that keep a project. What served for that is no
    /// longer a part of the topic.
    pub fn narrow(&mut self) {
        let works = self.works.clone();
        for named in &mut self.people {
            keep_if_any(&mut named.records, |person| works.iter().any(|work| carries(person, work)));
            let hints = |person: &Record| docent_catalogue::catalogue::hints(person, &self.topic);
            let most = named.records.iter().map(|person| hints(person)).max();
            named.records.retain(|person| Some(hints(person)) == most);
        }
        // "成都的蜀绣和重庆的蜀绣".
        let places: Vec<&Filter> = self.filters.iter().filter(|filter| matches!(filter, Filter::Place(_))).collect();
        if let [work] = &mut self.works[..]
            && self.people.is_empty()
            && places.iter().filter(|place| work.records.iter().any(|record| place.admits(record))).count() > 1
            && !work.records.iter().any(|record| places.iter().all(|place| place.hints_at(record)))
        {
            work.records.retain(|record| places.iter().any(|place| place.admits(record)));
            return self.filters.retain(|filter| !matches!(filter, Filter::Place(_)));
        }
        for filter in &self.filters {
            self.people.iter_mut().for_each(|named| keep_if_any(&mut named.records, |person| filter.hints_at(person)));
            if let Filter::Place(place) | Filter::Home(place) = filter {
                self.works
                    .iter_mut()
                    .for_each(|named| keep_if_any(&mut named.records, |record| filter.hints_at(record)));
                let mut subjects = self.people.iter().chain(&self.works);
                if subjects.any(|named| {
                    filter.hints_at(named.records[0]) && self.text.find(place) < self.text.find(&named.name)
                }) {
                    self.topic = without(&self.topic, &format!("{place}省|{place}市|{place}县|{place}区|{place}"));
                }
            }
        }
    }

    /// What looks like a person's name, and is nobody's in the catalogue.
    pub fn stranger(&self) -> Option<&str> {
        let is_set_off = |name: &str| {
            self.text.split_once(name).is_some_and(|(before, after)| {
                ["传承人", "叫", "艺人", "演员"].iter().any(|word| before.ends_with(word))
                    || HONORIFICS.iter().any(|title| after.starts_with(title))
                    || (before.ends_with('的') && after.starts_with('是') && name.chars().count() == 3)
                    || (before.is_empty() && after.starts_with(|c| "是的哪传生".contains(c)))
            })
        };
        let names = self.plan.unexplained.split(' ').map(|word| word.trim_end_matches('老'));
        names.filter(|_| self.people.is_empty()).find(|name| {
            (2..=4).contains(&length(name)) && name.starts_with(docent_catalogue::sound::is_surname) && is_set_off(name)
        })
    }

    /// Whether the question puts its subject in a place where no record of it is, or runs its name
    /// together with unknown words, as "浔阳螺壳灯舞" does with 灯舞. Then it means something else.
    pub fn means_another(&self, subject: &Named) -> bool {
        let Some((before, _)) = self.text.split_once(&subject.name) else { return false };
        let misplaced = |filter: &Filter| matches!(filter, Filter::Place(place) if before.contains(place) && !subject.records.iter().any(|record| filter.hints_at(record)));
        let unknown = |word: &str| {
            length(&subject.name) <= 3
                && length(word) >= 2
                && before.ends_with(word)
                && subject.records.iter().all(|record| {
                    !word.chars().all(|c| {
                        record.name().contains(c) || record.get("applicant").is_some_and(|place| place.contains(c))
                    })
                })
        };
        !subject.records[0].is(Kind::Inheritor)
            && (self.filters.iter().any(misplaced) || self.plan.unexplained.split(' ').any(unknown))
    }

    /// Takes some words of a project's or an object's English name for the whole.
    fn guess_in_english(&mut self, catalogue: &'a Catalogue, shortest: usize) {
        let found = catalogue.named_in_english(&topical(&self.topic));
        let Some((words, records)) = found.filter(|(words, _)| 2 * words.len() >= shortest) else { return };
        let marked = replaced(&self.topic, &words.join("|"), Mark::Guess.into());
        let Some((before, after)) = marked.split_once(char::from(Mark::Guess)) else { return };
        self.topic = format!("{before}{}{}", char::from(Mark::Work), after.replace(char::from(Mark::Guess), ""));
        (self.filters, self.rest) = filter::take(catalogue, &self.topic);
        self.works.push(Named { name: Language::English.name(records[0]), records });
        self.is_loosely_named = true;
    }

    /// Takes a part of a project's name for the whole, as people say 云锦 for 南京云锦木机妆花手工织造技艺.
    /// `shortest` is how few characters that part may have.
    pub fn guess_project(&mut self, catalogue: &'a Catalogue, shortest: usize) {
        const MOST: usize = 4;
        if self.language == Language::English {
            return self.guess_in_english(catalogue, shortest);
        }
        let plain = |part: &str| topical(&without(&filter::take(catalogue, part).1, GENERIC));
        let characters: Vec<char> = self.topic.chars().collect();
        let known: Vec<bool> = characters
            .windows(2)
            .map(|pair| pair.iter().all(|&c| is_han(c)) && catalogue.is_in_a_project_name([pair[0], pair[1]]))
            .collect();
        let parts = (shortest..=characters.len().min(12))
            .rev()
            .flat_map(|length| characters.windows(length).zip(known.windows(length - 1)));
        for part in parts.filter(|(_, known)| !known.contains(&false)).map(|(part, _)| String::from_iter(part)) {
            let records = catalogue.projects_with(&part);
            let numbers: std::collections::HashSet<_> =
                records.iter().map(|record| record.get("project_number").unwrap_or(record.name())).collect();
            if (1..=MOST).contains(&numbers.len())
                && is_meant(&part, &self.text)
                && length(&plain(&part)) >= if length(&part) > 2 { 1 } else { 2 }
                && topical(if length(&part) > 3 { &self.topic } else { &self.rest }).contains(&part)
            {
                self.topic = replaced(&self.topic, &part, Mark::Guess.into());
                (self.filters, self.rest) = filter::take(catalogue, &self.topic);
                self.works.push(Named { name: part, records });
                return self.narrow();
            }
        }
    }
}

/// A name is not meant if it is only common words, or only a part of a title such as 《江汉渔歌》.
pub fn is_meant(name: &str, text: &str) -> bool {
    let titles = text.split('《').skip(1).filter_map(|rest| Some(rest.split_once('》')?.0));
    let in_titles: usize = titles.filter(|title| *title != name).map(|title| title.matches(name).count()).sum();
    !without(name, GENERIC).trim().is_empty() && text.matches(name).count() > in_titles
}

/// Whether `words` say which person of that name is meant, as in 贵州的顾文霞.
fn qualifies(text: &str, words: &str, person: &Named) -> bool {
    let before = text.split_once(&person.name).map_or("", |(before, _)| before);
    before.strip_suffix('的').is_some_and(|before| {
        before.trim_end_matches(['省', '市', '县']).ends_with(words.trim_end_matches(['省', '市', '县']))
    })
}

fn keep_if_any(records: &mut Vec<&Record>, keep: impl Fn(&Record) -> bool) {
    if records.iter().any(|record| keep(record)) {
        records.retain(|record| keep(record));
    }
}

fn carries(person: &Record, work: &Named) -> bool {
    let own = person.project();
    work.records.iter().any(|project| Some(&project.id) == own.as_ref())
        || person.get("project_name").is_some_and(|name| fold_words(name).contains(&work.name))
}

/// The one record that has a code of a folded text, such as `a-03-17`, for a certificate's or an accession number or
/// in any other column. A code has a digit and a letter, which tells it from a year or a date.
fn coded<'a>(catalogue: &'a Catalogue, text: &str) -> Option<Named<'a>> {
    let is_code = |word: &&str| {
        word.len() >= 4
            && word.contains(|c: char| c.is_ascii_digit())
            && word.contains(|c: char| c.is_ascii_alphabetic())
    };
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(is_code).find_map(|code| {
        let has_code = |record: &&Record| record.more.split('|').any(|value| fold_words(value) == code);
        let records: Vec<&Record> = catalogue.records().iter().filter(has_code).collect();
        (records.len() == 1).then(|| Named { name: code.to_owned(), records })
    })
}

/// The projects whose number, such as `Ⅷ-26`, is in a folded text.
fn numbered<'a>(catalogue: &'a Catalogue, text: &str) -> Option<Named<'a>> {
    let words =
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|word| word.starts_with(['i', 'v', 'x']));
    let (word, number) = words.filter_map(|word| Some((word, ProjectNumber::parse(word)?.normal()?))).next()?;
    let records: Vec<&Record> =
        catalogue.of_kind(Kind::Project).filter(|project| project.get("project_number") == Some(&number)).collect();
    (!records.is_empty()).then(|| Named { name: word.to_owned(), records })
}
