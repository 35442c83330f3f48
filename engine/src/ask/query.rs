//! What a question names: people, a project, conditions, and whatever else it says.

use docent_shared::record::{Kind, Record};

use super::filter::{self, Filter};
use super::phrases::{has, length, longest, topical, without};
use super::replies::Language;
use crate::card::normal::ProjectNumber;
use crate::catalogue::Catalogue;
use crate::text::{fold_words, is_han};

const PERSON: &str = "他|她|这位|那位|这个人|那个人|这人|此人|老人家|老先生|老爷子|老太太|he|she|his|her|him";
/// Words for a craft that is not named.
pub const CRAFT: &str = "传承的那个项目|传承的项目|传承的非遗|传承的那|传承的这|传承的手艺|传承的技艺|传的那|传的这|学的那|做的那|唱的那|演的那|跳的那|练的那|会的那|搞的那|从事的那|从事的项目|所在的项目|所属的项目|\
的项目|的非遗|的那门|的那项|的那种|的这门|的这项|的这种|的那个|的剧种|的曲种|这门手艺|那门手艺|这门技艺|这项技艺|这门艺术|这手艺|那手艺|这个项目|那个项目|这项目|那项目|这项非遗|那项非遗|这个非遗|这种技艺|该项目|这个剧种|这种戏|这个戏|这种舞|这个舞|它|\
this craft|the craft|his craft|her craft|this project|the project|his project|her project|it|its";
const VERBS: &str = "研究|从事|表演|唱|跳|练|搞|耍|扎|吹";
const MEASURES: &str = "个种门项派行套道条部手";
/// Words that may follow a name without saying anything.
const HONORIFICS: [&str; 7] = ["老师傅", "老先生", "老师", "师傅", "大师", "先生", "老人"];
/// A body, which is `_`, and the words that tie it to its projects.
const KEEPING: &str = "_为保护单位|_负责保护|_所保护|_都保护|_保护|_负责|_手上管着|_管着|_管|_申报|_报|_";
/// Words that are common in the names of projects, and name none.
const GENERIC: &str = "传统|制作|技艺|手工|工艺|艺术|文化|民间|中国|习俗|传说|故事|音乐|舞蹈|项目|保护|传承|历史|表演|地区|民族|手艺|方法|活动";

/// Records that go by one name.
#[derive(Clone)]
pub struct Named<'a> {
    /// Folded, as the question has it.
    pub name: String,
    pub records: Vec<&'a Record>,
}

#[derive(Clone)]
pub struct Query<'a> {
    pub language: Language,
    /// Folded, with same-sound typos in names put right.
    pub text: String,
    pub people: Vec<Named<'a>>,
    /// Projects, or an article.
    pub works: Vec<Named<'a>>,
    pub filters: Vec<Filter>,
    /// The text without its subjects' names.
    pub topic: String,
    /// The topic without its conditions.
    pub rest: String,
}

impl<'a> Query<'a> {
    pub fn parse(catalogue: &'a Catalogue, question: &str) -> Self {
        // "哪些国家级" asks for no countries.
        let text = catalogue.respelled(&fold_words(question)).replace("些国家级", "些").replace("个国家级", "个");
        let (mut people, mut works) = (Vec::new(), Vec::new());
        // A body's name often holds a craft's or a person's, which the question then doesn't name.
        let body = catalogue.body_in(&text);
        let outside = body.as_ref().map_or(text.clone(), |(name, _)| without(&text, &KEEPING.replace('_', name)));
        for mention in catalogue.mentions(&outside).into_iter().filter(|mention| is_meant(mention.name, &text)) {
            let (persons, others): (Vec<&Record>, Vec<&Record>) =
                mention.all.iter().partition(|record| record.is(Kind::Inheritor));
            let (list, records) = if persons.is_empty() { (&mut works, others) } else { (&mut people, persons) };
            list.push(Named { name: mention.name.to_owned(), records });
        }
        // A name that is only a place or a people is a condition.
        works.retain(|work: &Named| !filter::take(catalogue, &work.name).1.trim().is_empty());
        works.extend(numbered(catalogue, &text));
        // Many names of two characters are words too, and a project in the question tells which is meant.
        people.retain(|named: &Named| {
            length(&named.name) > 2
                || works.is_empty()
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
            topic = without(&topic, &(titled + &named.name));
        }
        // A project that is not the person's own is something that is asked about them.
        works.retain(|work| {
            people.is_empty() || people.iter().flat_map(|named| &named.records).any(|person| carries(person, work))
        });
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
        works.truncate(if has(&text, "和|跟|与|还是|and|or") { 2 } else { 1 });
        works.iter().for_each(|work| {
            topic = without(&topic, &format!("项目编号{0}|编号是{0}|编号为{0}|编号{0}|number {0}|{0}", work.name))
        });

        let (filters, rest) = filter::take(catalogue, &topic);
        let mut query = Self { language: Language::of(question), text, people, works, filters, topic, rest };
        query.narrow();
        query
    }

    /// Picks among namesakes, and among the places that keep a project. What served for that is no
    /// longer a part of the topic.
    pub fn narrow(&mut self) {
        let works = self.works.clone();
        for named in &mut self.people {
            keep_if_any(&mut named.records, |person| works.iter().any(|work| carries(person, work)));
            let hints = |person: &Record| crate::catalogue::hints(person, &self.topic);
            let most = named.records.iter().map(|person| hints(person)).max();
            named.records.retain(|person| Some(hints(person)) == most);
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

    /// Whether the question puts its subject in a place where no record of it is, or runs its name
    /// together with unknown words, as "浔阳螺壳灯舞" does with 灯舞. Then it means something else.
    pub fn means_another(&self, subject: &Named, aside: &str) -> bool {
        let Some((before, _)) = self.text.split_once(&subject.name) else { return false };
        let misplaced = |filter: &Filter| matches!(filter, Filter::Place(place) if before.contains(place) && !subject.records.iter().any(|record| filter.hints_at(record)));
        let unknown = |word: &str| {
            length(&subject.name) <= 3
                && length(word) >= 2
                && before.ends_with(word)
                && subject.records.iter().all(|record| !word.chars().all(|c| record.name().contains(c)))
        };
        !subject.records[0].is(Kind::Inheritor) && (self.filters.iter().any(misplaced) || aside.split(' ').any(unknown))
    }

    /// Makes what was taken for a project a part of the topic again.
    pub fn forget_works(&mut self, catalogue: &Catalogue) {
        (self.works, self.topic) = (Vec::new(), self.text.clone());
        (self.filters, self.rest) = filter::take(catalogue, &self.topic);
    }

    pub fn names_something(&self) -> bool {
        !self.people.is_empty() || !self.works.is_empty()
    }

    pub fn points_at_person(&self) -> bool {
        has(&without(&self.topic, "其他|吉他|他们|她们"), PERSON)
    }

    pub fn points_at_craft(&self) -> bool {
        has(&self.topic, CRAFT) || self.craft_phrase().is_some()
    }

    /// As in "侯某跳的那个舞": a verb, 的 and what is done, straight after the person.
    fn craft_phrase(&self) -> Option<String> {
        let person = self.people.first().map(|named| named.name.as_str()).filter(|name| self.text.contains(name));
        let (_, after) = person.into_iter().chain(["他", "她"]).find_map(|name| self.text.split_once(name))?;
        let listed = ["传承的", "所传承的", "所传的", "所传", "所在的项目", "所在项目", "的手艺", "的本行", "的老本行"];
        // "他跳的那个" and "他那门", but not "他拜的那位".
        let pointed = |(at, _): (usize, &str)| {
            let (verb, measure) = (
                after[..at].trim_end_matches('的'),
                after[at..].trim_start_matches(['那', '这']).trim_start_matches('一').chars().next()?,
            );
            let end = after[at..].find(measure)? + at + measure.len_utf8();
            (verb.chars().count() <= 2 && MEASURES.contains(measure)).then(|| &after[..end])
        };
        let done = || {
            longest(after, VERBS).and_then(|verb| {
                after.strip_prefix(verb)?.starts_with('的').then(|| &after[..verb.len() + '的'.len_utf8()])
            })
        };
        let phrase = after
            .match_indices(['那', '这'])
            .next()
            .and_then(pointed)
            .or(listed.into_iter().find(|phrase| after.starts_with(phrase)))
            .or_else(done)?;
        Some(phrase.to_owned())
    }

    pub fn without_craft(&self, text: &str) -> String {
        without(text, &format!("{}|{CRAFT}", self.craft_phrase().unwrap_or_default()))
    }

    /// The topic without the words that point at a craft.
    pub fn question(&self) -> String {
        self.without_craft(&self.topic)
    }

    /// As in "那苏绣呢": it changes the last question, and asks nothing of its own.
    pub fn is_elliptical(&self) -> bool {
        let bare =
            topical(&without(&self.rest, "那么|换成|如果|要是|只算|其中|说的|问的|我是说|指的|地区|项目")).is_empty();
        bare && (self.names_something() || !self.filters.is_empty())
            && !has(&self.rest, "谁|哪|什么|啥|几|多少|介绍|讲|说说|who|tell|which|many")
    }

    /// Takes a part of a project's name for the whole, as people say 云锦 for 南京云锦木机妆花手工织造技艺.
    /// `shortest` is how few characters that part may have.
    pub fn guess_project(&mut self, catalogue: &'a Catalogue, shortest: usize) {
        const MOST: usize = 4;
        let plain = |part: &str| topical(&without(&filter::take(catalogue, part).1, GENERIC));
        let characters: Vec<char> = self.topic.chars().collect();
        let parts = (shortest..=characters.len().min(12)).rev().flat_map(|length| characters.windows(length));
        for part in parts.filter(|part| part.iter().all(|&c| is_han(c))).map(String::from_iter) {
            let records = catalogue.projects_with(&part);
            let numbers: std::collections::HashSet<_> =
                records.iter().map(|record| record.get("project_number").unwrap_or(record.name())).collect();
            if (1..=MOST).contains(&numbers.len())
                && is_meant(&part, &self.text)
                && length(&plain(&part)) >= if length(&part) > 2 { 1 } else { 2 }
                && topical(if length(&part) > 3 { &self.topic } else { &self.rest }).contains(&part)
            {
                self.topic = without(&self.topic, &part);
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

/// The projects whose number, such as `Ⅷ-26`, is in a folded text.
fn numbered<'a>(catalogue: &'a Catalogue, text: &str) -> Option<Named<'a>> {
    let words =
        text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|word| word.starts_with(['i', 'v', 'x']));
    let (word, number) = words.filter_map(|word| Some((word, ProjectNumber::parse(word)?.normal()?))).next()?;
    let records: Vec<&Record> =
        catalogue.of_kind(Kind::Project).filter(|project| project.get("project_number") == Some(&number)).collect();
    (!records.is_empty()).then(|| Named { name: word.to_owned(), records })
}
