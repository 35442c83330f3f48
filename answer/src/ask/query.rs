//! A question: what it names, what it wants, and how it changes in a conversation.

use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::text::{fold_words, is_han};
use docent_shared::record::{Kind, Record};

use super::filter::{self, Filter};
use super::plan::{Ask, Plan, Planner, Shape, Step};
use crate::language::Language;
use crate::phrases::{Mark, has, length, longest, topical, without};

const PERSON: &str = "他|她|这位|那位|这个人|那个人|这人|此人|老人家|老先生|老爷子|老太太|he|she|his|her|him";
/// Words for a craft that is not named.
pub const CRAFT: &str = "传承的那个项目|传承的项目|传承的非遗|传承的那|传承的这|传承的手艺|传承的技艺|传的那|传的这|学的那|做的那|唱的那|演的那|跳的那|练的那|会的那|搞的那|从事的那|从事的项目|所在的项目|所属的项目|\
的项目|的非遗|的那门|的那项|的那种|的这门|的这项|的这种|的那个|的剧种|的曲种|这门手艺|那门手艺|这门技艺|这项技艺|这门艺术|这手艺|那手艺|这个项目|那个项目|这项目|那项目|这项非遗|那项非遗|这个非遗|这种技艺|该项目|这个剧种|这种戏|这个戏|这种舞|这个舞|它|\
this craft|the craft|his craft|her craft|this project|the project|his project|her project|it|its";

/// Words for the exhibition as a whole.
const WHOLE: &str = "展|馆|全|总|共|最|中国|名录|项目|目前|现在|本县|本市|本省";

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
    /// The text with marks for its subjects' names.
    pub topic: String,
    /// The topic with marks for its conditions.
    pub rest: String,
    pub plan: Plan,
    /// It picks from what the last turn listed.
    pub is_from_pool: bool,
    /// Its subject is that of the conversation.
    pub is_adopted: bool,
    /// Its subject was guessed from some English words of a name.
    pub is_loosely_named: bool,
    /// It puts someone in a project or a place that is not theirs.
    pub is_mistaken: bool,
}

impl<'a> Named<'a> {
    pub fn of(record: &'a Record) -> Self {
        Self { name: fold_words(record.name()), records: vec![record] }
    }
}

impl<'a> Query<'a> {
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

    /// Whether the question itself names its subject, and didn't take it from the conversation.
    pub fn names_in_words(&self) -> bool {
        self.names_something() && !self.is_adopted
    }

    /// Whether most of the words that it opens with are in the record's name or place.
    pub fn is_named_like(&self, record: &Record) -> bool {
        let subject = topical(
            self.text
                .split(['的', '是', '在', '由', '归', '哪', '属'])
                .find(|words| length(&topical(words)) > 1)
                .unwrap_or_default(),
        );
        let heading =
            fold_words(&["name", "applicant", "project_name"].map(|key| record.get(key).unwrap_or_default()).concat());
        let (held, all) = (subject.chars().filter(|&c| heading.contains(c)).count(), length(&subject));
        3 * held >= 2 * all || has(&self.text, "那位|那个|那种|那项|的传承人|的项目|的非遗")
    }

    /// Its project is only guessed, from two characters of a name.
    pub fn is_guess(&self) -> bool {
        self.rest.contains(char::from(Mark::Guess)) && self.works.iter().any(|work| length(&work.name) == 2)
    }

    pub fn points_at_craft(&self) -> bool {
        has(&self.topic, CRAFT)
    }

    /// The topic without the words that point at a craft.
    pub fn question(&self) -> String {
        without(&self.topic, CRAFT)
    }

    /// The characters that stand alone among its words. In a question for a list of projects, such a one is a condition, as 酒 is.
    pub fn lone_characters(&self) -> Vec<char> {
        let words = topical(&self.rest);
        let lone = words.split(' ').filter(|word| word.chars().count() == 1).flat_map(str::chars);
        lone.filter(|&c| is_han(c) && !"人项位名类种门地县市省区家共多".contains(c) && self.plan.step == Step::Projects)
            .collect()
    }

    /// Its subject: the people or, with none, the projects.
    pub fn named(&self) -> Vec<&'a Record> {
        let subjects = if self.people.is_empty() { &self.works } else { &self.people };
        subjects.iter().flat_map(|named| named.records.clone()).collect()
    }

    /// Whether its subject is one person or one project, in however many places.
    pub fn is_of_one(&self) -> bool {
        self.people.len() == 1 || (self.people.is_empty() && self.works.len() == 1)
    }

    /// Whether it asks for the people or projects of something that isn't listed, as 街舞的传承人 does. The whole
    /// catalogue would be no answer to that.
    pub fn has_unknown_owner(&self) -> bool {
        let owner = self.rest.split_once(['的', '有']).map(|(owner, _)| topical(owner)).unwrap_or_default();
        !self.names_something() && self.filters.is_empty() && length(&owner) > 1 && !has(&owner, WHOLE)
    }

    /// Whether the subject has to be searched for.
    pub fn is_description(&self, has_subject: bool) -> bool {
        let is_list = matches!(self.plan.step, Step::Inheritors | Step::Projects)
            && length(&self.plan.unexplained) <= if self.filters.is_empty() { 0 } else { 4 }
            && (!self.filters.is_empty() || !self.plan.wants_prose());
        (self.plan.step == Step::Search && !self.is_adopted && !self.is_from_pool) || !(has_subject || is_list)
    }

    /// The records' own name if they share one, and otherwise what the visitor called them.
    pub fn called(&self, records: &[&Record]) -> String {
        let is_shared = records.iter().all(|record| record.name() == records[0].name());
        let said = self.works.first().filter(|_| !is_shared).map(|work| work.name.clone());
        let stem = || records[0].name().split(['（', '(']).next().unwrap_or_default().to_owned();
        let is_one = records.iter().all(|record| record.get("project_number") == records[0].get("project_number"));
        match said {
            Some(said) => said,
            None if is_shared => self.language.name(records[0]),
            None if is_one => stem(),
            None => self.language.either("这些项目", "This group").into(),
        }
    }

    /// What the records of a step have in common.
    pub fn label(&self, named: &[&Record], step: Step) -> Option<String> {
        let first = named.first().filter(|_| !self.is_from_pool && self.people.len() < 2)?;
        let worded = |key: &str| Some(super::facts::worded(key, first.get(key)?, self.language));
        match step {
            Step::Body => worded("protection_unit"),
            Step::Area => worded("applicant"),
            Step::Project => Some(self.language.name(first)),
            _ if first.is(Kind::Inheritor) => worded("project_name"),
            _ => Some(self.called(named)),
        }
    }

    pub fn shape(&self) -> Shape {
        let marked = |mark: Mark| usize::from(self.is_from_pool && self.rest.starts_with(char::from(mark)));
        Shape { text: self.rest.clone(), people: self.people.len(), works: self.works.len() + marked(Mark::Work) }
    }

    pub fn make_plan(&mut self, planner: &Planner) {
        self.plan = planner.plan(&self.shape());
        super::settle::settle(self);
    }

    /// Makes the conversation's subject its own, in the place of the word that points at it.
    pub fn adopt(&mut self, subject: Named<'a>) {
        let is_person = subject.records[0].is(Kind::Inheritor);
        let (mark, pointers, list) =
            if is_person { (Mark::Person, PERSON, &mut self.people) } else { (Mark::Work, CRAFT, &mut self.works) };
        self.rest = match longest(&without(&self.rest, "其他|吉他|其它"), pointers) {
            Some(pointer) => self.rest.replacen(pointer, &char::from(mark).to_string(), 1),
            None => format!("{}{}", char::from(mark), self.rest.trim_start_matches('那')),
        };
        list.push(subject);
        self.is_adopted = true;
    }

    /// Words it as a question on a project's inheritors or its places, which the planner knows.
    pub fn pick_from(&mut self, first: &Record) {
        let of = if first.is(Kind::Inheritor) { "的传承人里" } else { "的子项里" };
        (self.rest, self.is_from_pool) = (format!("{}{of}{}", char::from(Mark::Work), self.rest), true);
    }

    /// The same plan, for the record that it describes.
    pub fn found_in(&self, record: &'a Record) -> Self {
        let mut query =
            Self { people: Vec::new(), works: Vec::new(), filters: Vec::new(), is_adopted: true, ..self.clone() };
        if record.is(Kind::Inheritor) { &mut query.people } else { &mut query.works }.push(Named::of(record));
        query.plan.unexplained.clear();
        query.plan.asks.retain(|&ask| ask != Ask::Prose || self.plan.wants_prose());
        query
    }

    /// All but its last clause, and that.
    pub fn halves(&self) -> Option<(&str, &str)> {
        let (before, last) =
            self.text.trim_end_matches(|c: char| !c.is_alphanumeric()).rsplit_once([',', '。', '?', ';'])?;
        (length(before) >= 4 && length(last) >= 3).then_some((before, last))
    }

    /// This question, with the subject or the conditions of a short one that follows it.
    pub fn changed(&self, catalogue: &'a Catalogue, change: &Self) -> Self {
        let mut query = Self { language: change.language, ..self.clone() };
        query
            .filters
            .retain(|filter| !change.names_something() && change.filters.iter().all(|new| !filter.is_like(new)));
        query.filters.extend(change.filters.clone());
        let choosing = self.people.iter().any(|named| named.records.len() > 1) && change.people.is_empty();
        if choosing {
            (query.works, query.topic) = (change.works.clone(), format!("{} {}", self.topic, change.topic));
        } else if let Some(new) = change.people.first().or(change.works.first()) {
            let old = self.people.first().or(self.works.first());
            query.text =
                old.map_or(format!("{}{}", new.name, self.text), |old| self.text.replace(&old.name, &new.name));
            (query.people, query.works, query.is_from_pool) = (change.people.clone(), change.works.clone(), false);
        } else {
            // Another place may keep the same project.
            for work in &mut query.works {
                work.records = super::steps::sharing(catalogue, &work.records, "project_number");
            }
        }
        query.narrow();
        if choosing {
            query.topic = self.topic.clone();
        }
        query
    }

    /// As in "那苏绣呢": it changes the last question, and asks nothing of its own.
    pub fn is_elliptical(&self) -> bool {
        let bare =
            topical(&without(&self.rest, "那么|换成|如果|要是|只算|其中|说的|问的|我是说|指的|地区|项目")).is_empty();
        bare && (self.names_something() || !self.filters.is_empty())
            && !has(&self.rest, "谁|哪|什么|啥|几|多少|介绍|讲|说说|who|tell|which|many")
    }
}
