//! Facts and descriptions as sentences, in the question's language.

use docent_catalogue::text::{fold_words, is_han};
use docent_shared::answer::{Citation, Source};
use docent_shared::costume::{self, Entity, Fact, names, word};
use docent_shared::ontology::{Class, Relation, WEARER};
use docent_shared::record::Record;

use super::asked::Asked;
use super::graph::Graph;
use super::index::{self, called, description};
use super::weigh::{FactCandidate, Featuriser};
use super::wording;
use crate::language::{CitedText, Language};

/// A sentence takes no further fact once it has this many Chinese characters, or three times as many letters.
const LONG: usize = 56;
/// The room that a classic's terms need.
const QUOTED: usize = 14;
const INHERITORS: usize = 8;

pub struct Renderer<'a, 'b> {
    graph: &'a Graph,
    asked: &'b Asked<'a>,
    language: Language,
}

/// When a fact holds: `明朝文官一品`, or `Ming dynasty, civil officials, first rank`.
pub fn scope(graph: &Graph, fact: &Fact, language: Language) -> String {
    let alternatives = |group: &str| {
        names(group).map(|name| called(graph, name, language)).collect::<Vec<_>>().join(language.either("、", " or "))
    };
    let sex = match fact.sex.as_str() {
        "男" => language.either("男子", "men"),
        "女" => language.either("女子", "women"),
        _ => "",
    };
    let occasion = alternatives(&fact.occasion);
    let mut parts = vec![alternatives(&fact.dynasty)];
    parts.extend(fact.rank.split(' ').map(alternatives));
    parts.push(if fact.rank.is_empty() && !(fact.relation == WEARER && fact.tail.starts_with(&fact.sex)) {
        sex.into()
    } else {
        String::new()
    });
    parts.push(if occasion.is_empty() { occasion } else { occasion + language.either("时", "") });
    parts.retain(|part| !part.is_empty());
    parts.join(language.either("", ", "))
}

/// The clauses from the start of `text` that fit into `most` characters, and at least one.
fn opening(text: &str, most: usize) -> &str {
    let ends = text
        .match_indices(['，', '；', '。', ',', ';'])
        .map(|(at, _)| at)
        .chain([text.trim_end_matches(['。', '.']).len()]);
    &text[..ends
        .enumerate()
        .take_while(|&(nth, end)| nth == 0 || text[..end].chars().count() <= most)
        .last()
        .map_or(0, |(_, end)| end)]
}

impl<'a, 'b> Renderer<'a, 'b> {
    pub fn of(featuriser: &Featuriser<'a, 'b>) -> Self {
        Self { graph: featuriser.graph, asked: featuriser.asked, language: featuriser.asked.language }
    }

    /// Of a fact, or with none of the entity's description.
    pub fn citation(&self, entity: &Entity, fact: Option<&Fact>) -> Citation {
        let Some(fact) = fact else {
            return Citation::new(costume::id(&entity.name), description(entity, self.language));
        };
        let source = Some(Source { name: fact.source.clone(), checked: !fact.unchecked });
        Citation { source, ..Citation::new(costume::id(&fact.head), &fact.tail) }
    }

    fn name(&self, name: &str) -> String {
        let english = called(self.graph, name, Language::English);
        self.language.either(word(name).to_owned(), format!("the {english} ({})", word(name)))
    }

    fn sentence(&self, text: &str, citations: impl IntoIterator<Item = Citation>) -> CitedText {
        let text = text.trim_end_matches(['。', '.']);
        let text: String = text.chars().take(1).flat_map(char::to_uppercase).chain(text.chars().skip(1)).collect();
        citations.into_iter().fold(CitedText::plain(&(text + self.language.either("。", "."))), CitedText::resting_on)
    }

    fn tail(&self, fact: &Fact) -> String {
        let tail = index::tail(self.graph, fact, self.language);
        let is_dynasty = self.graph.class(&fact.tail) == Some(Class::Dynasty) && !fact.text;
        match self.language {
            Language::English if is_dynasty => format!("the {tail}"),
            Language::Chinese if is_dynasty && tail.chars().count() == 1 => format!("{tail}朝"),
            _ => tail.to_owned(),
        }
    }

    /// Facts of one head and relation. Each further scope gets a clause.
    fn clause(&self, facts: &[&Fact]) -> (String, Vec<Citation>) {
        let (language, mut text, mut said) = (self.language, String::new(), Vec::<&Fact>::new());
        let is_full = |text: &str| text.chars().count() > language.either(LONG, 3 * LONG);
        for lead in facts {
            let (scope_of, before) = (|fact: &Fact| scope(self.graph, fact, language), said.len());
            let (own, mut tails) = (scope_of(lead), String::new());
            for fact in facts.iter().filter(|fact| scope_of(fact) == own) {
                if said.iter().all(|other| other.tail != fact.tail) && !is_full(&format!("{text}{tails}")) {
                    let is_phrase = fact.text || said.last().is_some_and(|last| last.text);
                    let between = if is_phrase { language.either("；", "; ") } else { language.either("、", ", ") };
                    tails += &format!("{}{}", if tails.is_empty() { "" } else { between }, self.tail(fact));
                    said.push(fact);
                }
            }
            let pattern = wording::of(&lead.relation)
                .map_or("@: #", |wording| wording.said[language.either(usize::from(lead.text), 2)]);
            // An English phrase seldom fits after a verb.
            let labelled = Relation::named(&lead.relation).map(|relation| format!("@, {}: #", relation.english));
            let pattern = labelled
                .as_deref()
                .filter(|_| language == Language::English && lead.text && !pattern.contains(':'))
                .unwrap_or(pattern);
            let (start, end) = pattern.split_once('@').unwrap_or_default();
            let (middle, head) = (end.trim_end_matches('#'), self.name(&lead.head));
            text += &match (before, own.is_empty()) {
                _ if tails.is_empty() => continue,
                (0, true) => format!("{start}{head}{middle}{tails}"),
                (0, false) => language
                    .either(format!("{own}，{head}{middle}{tails}"), format!("{start}{head}{middle}{tails} ({own})")),
                (_, true) => language.either(format!("；另有{tails}"), format!("; also {tails}")),
                (_, false) => language.either(format!("；{own}：{tails}"), format!("; {tails} ({own})")),
            };
        }
        // The classic's own term is what a label or a textbook may have.
        let terms =
            facts.iter().take(1).filter(|_| language == Language::Chinese && text.chars().count() < LONG - QUOTED);
        let terms = terms
            .flat_map(|fact| fact.wording.split_terminator(' '))
            .filter(|term| !self.asked.text.contains(term) && !text.contains(term));
        let terms = terms.take(2).collect::<Vec<_>>().join("…");
        if !terms.is_empty() && said.len() == 1 {
            text += &format!("（原文：{terms}）");
        }
        let head = facts.first().and_then(|fact| self.graph.entity(&fact.head));
        (text, said.into_iter().filter_map(|fact| Some(self.citation(head?, Some(fact)))).collect())
    }

    /// Candidates of one entity and one path. Of two hops, only those through the first candidate's middle are told.
    pub fn stating(&self, candidates: &[&FactCandidate]) -> CitedText {
        let lead = &candidates[0].path;
        let lasts = candidates
            .iter()
            .filter(|candidate| candidate.path[..lead.len() - 1] == lead[..lead.len() - 1])
            .filter_map(|candidate| candidate.path.last());
        let mut clauses: Vec<(String, Vec<Citation>)> =
            lead[..lead.len() - 1].iter().map(|fact| self.clause(&[fact])).collect();
        clauses.push(self.clause(&lasts.collect::<Vec<_>>()));
        let sentences = clauses.into_iter().map(|(text, citations)| self.sentence(&text, citations)).collect();
        CitedText::joined(sentences, self.language).unwrap_or(CitedText::plain(""))
    }

    fn labelled(&self, entity: &Entity, text: &str) -> CitedText {
        let name = self.language.either(entity.name.clone(), self.name(&entity.name));
        self.sentence(&format!("{name}{}{text}", self.language.either("：", ": ")), [self.citation(entity, None)])
    }

    /// A late clause that the question is after is brought forward.
    pub fn describing(&self, entity: &Entity, with_name: bool) -> CitedText {
        let whole = description(entity, self.language);
        if !with_name {
            return self.sentence(whole, [self.citation(entity, None)]);
        }
        let held = |clause: &&str| {
            self.asked.words.iter().map(|word| word.weight * word.credit(&fold_words(clause))).sum::<f32>()
        };
        let clauses = whole.split_inclusive(['，', '；', '。']).rev();
        let wanted = clauses.filter(|clause| held(clause) > 0.5).max_by(|a, b| held(a).total_cmp(&held(b)));
        let start = wanted
            .and_then(|clause| whole.find(clause).filter(|at| whole[..at + clause.len()].chars().count() > LONG - 6));
        self.labelled(entity, &whole[start.unwrap_or(0)..])
    }

    pub fn briefly(&self, entity: &Entity) -> CitedText {
        self.labelled(entity, opening(description(entity, self.language), self.language.either(LONG, 3 * LONG)))
    }

    pub fn senses(&self, senses: &[&Entity]) -> CitedText {
        let each = senses.iter().map(|sense| opening(description(sense, self.language), self.language.either(28, 90)));
        let (each, word, count) = (each.collect::<Vec<_>>(), word(&senses[0].name), senses.len());
        let text = self.language.either(
            format!("{word}有{count}种意思：{}", each.join("；也指")),
            format!("{word} has {count} senses: {}", each.join("; or ")),
        );
        self.sentence(&text, senses.iter().map(|sense| self.citation(sense, None)))
    }

    pub fn same(&self, [one, other]: [&str; 2]) -> CitedText {
        self.sentence(
            &self
                .language
                .either(format!("{one}和{other}是同一种东西"), format!("{one} and {other} are the same thing")),
            [],
        )
    }

    /// Each with the fact that shows it, unless its description does.
    pub fn naming(&self, things: &[(&Entity, Option<&Fact>)]) -> CitedText {
        let names = things
            .iter()
            .map(|(thing, _)| self.name(&thing.name))
            .collect::<Vec<_>>()
            .join(self.language.either("、", ", "));
        let aliases: Vec<&str> =
            things[0].0.aliases.iter().map(String::as_str).filter(|alias| alias.chars().all(is_han)).take(2).collect();
        let text = match (self.language, things.len()) {
            (Language::English, _) => names,
            (_, 1) if aliases.is_empty() => format!("是{names}"),
            (_, 1) => format!("是{names}，又称{}", aliases.join("、")),
            _ => format!("有{names}"),
        };
        self.sentence(&text, things.iter().map(|&(thing, fact)| self.citation(thing, fact)))
    }

    pub fn inheritors(&self, people: &[&Record]) -> Option<CitedText> {
        let shown = &people[..people.len().min(INHERITORS)];
        let names = self.language.list(shown.iter().map(|person| self.language.name(person)));
        let more = if shown.len() < people.len() { self.language.either("等", ", among others") } else { "" };
        let text =
            self.language.either(format!("它的传承人有{names}{more}"), format!("Its inheritors are {names}{more}"));
        (!shown.is_empty())
            .then(|| self.sentence(&text, shown.iter().map(|person| Citation::new(person.id.clone(), person.name()))))
    }
}
