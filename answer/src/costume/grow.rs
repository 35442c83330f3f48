//! Proposes entities, aliases and facts from a curator's text, for review.

use docent_catalogue::text::{fold_words, is_han};
use docent_shared::costume::{Fact, names};
use docent_shared::model::ModelError;
use docent_shared::ontology::{ABOLISHED, ALIAS, Class, End, IN_USE, IS_A, ORIGIN, Relation, WEARER};

use super::asked::Role;
use super::graph::Graph;
use super::parser::{Parser, units};
use crate::phrases::{has, longest};

const ALIASES: &str = "又称为|又称|也称|亦称|又叫|也叫|俗称|又名|别称";
/// What follows one of these in its clause is a phrase for the relation.
const PHRASES: [(&str, &str); 6] = [
    ("象征", "象征着|象征|寓意着|寓意|代表着"),
    ("用途", "用来|用以|可以|用于"),
    ("得名", "得名于"),
    ("产地", "产于|产自|出自"),
    ("典故", "相传|传说|据说"),
    ("形制", "形似|形如|状如|特点是"),
];
/// A thing has one of each, for the same qualifiers.
const SINGLE: [&str; 5] = [ORIGIN, ABOLISHED, "创制者", "颜色", "纹样"];

/// What a sentence says, in its own words, by the tagger or by an LLM.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct Statement {
    pub head: String,
    #[serde(rename = "type")]
    pub class: String,
    pub relation: String,
    pub tail: String,
    pub dynasty: String,
    pub rank: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    Entity { name: String, class: Class },
    Alias { name: String, alias: String },
    Fact(Box<Fact>),
}

#[derive(Debug, PartialEq)]
pub struct Proposal {
    pub item: Item,
    pub sentence: String,
    /// A conflict, or a doubt.
    pub note: String,
}

/// That of most entities whose name ends as this one does.
fn class_by_ending(graph: &Graph, name: &str) -> Option<Class> {
    let last = name.chars().next_back()?;
    let alike = graph.costume.entities.iter().filter(|entity| entity.class.is_thing() && entity.name.ends_with(last));
    let classes: Vec<Class> = alike.map(|entity| entity.class).collect();
    classes.iter().copied().max_by_key(|class| classes.iter().filter(|other| *other == class).count())
}

/// The names in a clause, known or new, with their class.
async fn names_in(graph: &Graph, parser: Parser<'_>, clause: &str) -> Result<Vec<(String, Class)>, ModelError> {
    let (units, lexicon, tagged) =
        (units(clause), &graph.index().lexicon, parser.parse(clause, &graph.index().lexicon).await?.names());
    let typed = |span: &std::ops::Range<usize>| &clause[units[span.start].start..units[span.end - 1].end];
    let known = lexicon.mentions(clause, Some(&tagged));
    let mut found = Vec::new();
    for span in tagged.iter().filter(|span| (2..=6).contains(&span.len()) && lexicon.senses(typed(span)).is_empty()) {
        let is_within = known.iter().any(|own| {
            own.units.start <= span.start && span.end <= own.units.end && !lexicon.senses(typed(&own.units)).is_empty()
        });
        let class = class_by_ending(graph, typed(span)).filter(|_| !is_within && typed(span).chars().all(is_han));
        found.extend(class.map(|class| (span.clone(), class)));
    }
    for mention in known.into_iter().filter(|mention| !lexicon.senses(typed(&mention.units)).is_empty()) {
        if found.iter().all(|(span, _)| span.end <= mention.units.start || mention.units.end <= span.start) {
            found.push((mention.units, graph.costume.entities[mention.senses[0]].class));
        }
    }
    // The tagger has learnt from questions, which seldom name a material by one character.
    for at in (1..units.len()).filter(|&at| ["用", "以"].contains(&typed(&(at - 1..at)))) {
        let mut classes = lexicon.senses(typed(&(at..at + 1))).iter().map(|&place| graph.costume.entities[place].class);
        let is_in_known = found.iter().any(|(span, _)| span.contains(&at) && !lexicon.senses(typed(span)).is_empty());
        if classes.any(|class| class == Class::Material) && !is_in_known {
            found.retain(|(span, _)| !span.contains(&at));
            found.push((at..at + 1, Class::Material));
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    Ok(found.iter().map(|(span, class)| (typed(span).to_owned(), *class)).collect())
}

/// The first thing that a sentence names is its subject, unless it goes on from `subject`, which it then updates.
pub async fn tagged(
    graph: &Graph,
    parser: Parser<'_>,
    sentence: &str,
    subject: &mut Option<(String, Class)>,
) -> Result<Vec<Statement>, ModelError> {
    let text = fold_words(sentence);
    let mut clauses = Vec::new();
    for clause in text.split([',', ';', '。', ':', '!', '?']).filter(|clause| clause.contains(char::is_alphanumeric)) {
        clauses.push((clause, names_in(graph, parser, clause).await?));
    }
    let all = || clauses.iter().flat_map(|(_, names)| names);
    if !text.starts_with(['它', '其', '这', '此']) {
        let opening = clauses.iter().take(1).flat_map(|(_, names)| names).find(|(_, class)| class.is_thing());
        *subject = all().find(|(_, class)| *class <= Class::Part).or(opening).cloned().or(subject.take());
    }
    let Some((head, class)) = subject.clone() else { return Ok(Vec::new()) };
    let first = |wanted: fn(&(String, Class)) -> bool| {
        all().find(|name| wanted(name)).map(|(name, _)| name.clone()).unwrap_or_default()
    };
    let (dynasty, rank) = (first(|(_, class)| *class == Class::Dynasty), first(|(name, _)| name.ends_with('品')));
    let mut statements = Vec::new();
    let mut state = |relation: &str, tail: &str| {
        let is_dated = ![ORIGIN, IN_USE, ABOLISHED, ALIAS, IS_A].contains(&relation);
        let [dynasty, rank] =
            [&dynasty, &rank].map(|own| if is_dated && own != tail { own.clone() } else { String::new() });
        statements.push(Statement {
            head: head.clone(),
            class: class.chinese().into(),
            relation: relation.into(),
            tail: tail.into(),
            dynasty,
            rank,
        });
    };
    for (clause, names) in &clauses {
        let after = |cues: &str| {
            longest(clause, cues)
                .and_then(|cue| clause.split_once(cue))
                .map(|(_, rest)| rest.trim_matches(['“', '”', '"']))
        };
        if let Some(aliases) = after(ALIASES) {
            aliases
                .split(['、', '或', '“', '”'])
                .filter(|alias| !alias.is_empty())
                .for_each(|alias| state(ALIAS, alias));
            continue;
        }
        if let Some((relation, phrase)) =
            PHRASES.iter().find_map(|(relation, cues)| Some((relation, after(cues).filter(|rest| rest.len() > 3)?)))
        {
            state(relation, phrase);
            continue;
        }
        for (name, own) in names.iter().filter(|(name, _)| *name != head) {
            let relation = match own {
                Class::Dynasty if has(clause, "起源|始于|源于|出现|最早") => ORIGIN,
                Class::Dynasty if has(clause, "废止|废除|消失") => ABOLISHED,
                Class::Dynasty => IN_USE,
                Class::Person if has(clause, "创|发明") => "创制者",
                Class::Wearer | Class::Person => WEARER,
                Class::Material | Class::Colour | Class::Pattern | Class::Craft | Class::Occasion => own.chinese(),
                _ if has(clause, "搭配|配") => "搭配",
                _ if has(clause, "一种|属于") => IS_A,
                Class::Part => "包含",
                _ => continue,
            };
            state(relation, name);
        }
    }
    Ok(statements)
}

/// Proposals so far, against the graph that they would join.
pub struct Review<'a> {
    graph: &'a Graph,
    pub proposals: Vec<Proposal>,
}

impl<'a> Review<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, proposals: Vec::new() }
    }

    /// The entity that goes by a name, in the graph or among the proposals, of those whose class `end` takes.
    fn merged(&self, typed: &str, end: End) -> Option<(String, Class)> {
        let known = self.graph.index().lexicon.senses(typed).iter().map(|&place| &self.graph.costume.entities[place]);
        let proposed = self.proposals.iter().find_map(|proposal| match &proposal.item {
            Item::Entity { name, class } if name == typed => Some((name.clone(), *class)),
            Item::Alias { name, alias } if alias == typed && name != typed => self.merged(name, end),
            _ => None,
        });
        known.map(|entity| (entity.name.clone(), entity.class)).chain(proposed).find(|(_, class)| end.takes(*class))
    }

    fn propose(&mut self, item: Item, sentence: &str, note: String) {
        if self.proposals.iter().all(|proposal| proposal.item != item) {
            self.proposals.push(Proposal { item, sentence: sentence.into(), note });
        }
    }

    /// The facts of the graph and the proposals that have the same head and relation.
    fn rivals<'b>(&'b self, fact: &'b Fact) -> impl Iterator<Item = &'b Fact> {
        let proposed = self
            .proposals
            .iter()
            .filter_map(|proposal| if let Item::Fact(own) = &proposal.item { Some(&**own) } else { None });
        self.graph
            .facts(&fact.head, false)
            .chain(proposed)
            .filter(|other| other.head == fact.head && other.relation == fact.relation)
    }

    /// One whose sentence names a known thing by another name is about that thing.
    pub fn take(&mut self, sentence: &str, statements: &[Statement]) {
        for Statement { head, tail, .. } in statements.iter().filter(|statement| statement.relation == ALIAS) {
            if let (None, Some((name, _))) = (self.merged(head, End::Any), self.merged(tail, End::Things)) {
                self.propose(Item::Alias { name, alias: head.clone() }, sentence, String::new());
            }
        }
        for statement in statements {
            self.statement(sentence, statement);
        }
    }

    /// What the ontology refuses, and what is known already, gives nothing.
    fn statement(&mut self, sentence: &str, statement: &Statement) -> Option<()> {
        let relation = Relation::named(&statement.relation)
            .filter(|_| !statement.head.is_empty() && !statement.tail.is_empty())?;
        let is_stated = |words: &&String| fold_words(sentence).contains(&fold_words(words));
        let doubt =
            if is_stated(&&statement.tail) { String::new() } else { "the sentence doesn't have these words".into() };
        let head = match self.merged(&statement.head, End::Any) {
            Some((name, class)) => relation.heads.takes(class).then_some(name)?,
            None => {
                let class = Class::named(&statement.class).or(class_by_ending(self.graph, &statement.head));
                let class = class.filter(|class| relation.heads.takes(*class) && is_stated(&&statement.head))?;
                self.propose(
                    Item::Entity { name: statement.head.clone(), class },
                    sentence,
                    "new; check its type and description".into(),
                );
                statement.head.clone()
            }
        };
        if relation.name == ALIAS {
            let note = match self.merged(&statement.tail, End::Any) {
                Some((name, _)) if name == head => return None,
                Some((name, _)) => format!("conflict: {} is a name of {name}", statement.tail),
                None => doubt,
            };
            self.propose(Item::Alias { name: head, alias: statement.tail.clone() }, sentence, note);
            return Some(());
        }
        let entity = self.merged(&statement.tail, relation.tails).map(|(name, _)| name);
        let is_phrase =
            relation.text && (relation.tails == End::Only(&[]) || self.graph.entity(&statement.tail).is_none());
        let qualifier = |typed: &str, role: Role| {
            let senses =
                self.graph.index().lexicon.senses(typed).iter().map(|&place| &self.graph.costume.entities[place]);
            senses
                .into_iter()
                .find(|sense| {
                    sense.class != Class::Person
                        && (Role::of(sense) == role || (role, sense.class) == (Role::Grade, Class::Wearer))
                })
                .map(|sense| sense.name.clone())
                .unwrap_or_default()
        };
        let fact = Fact {
            text: entity.is_none(),
            tail: entity.or(is_phrase.then(|| statement.tail.clone())).filter(|tail| *tail != head)?,
            relation: relation.name.into(),
            dynasty: qualifier(&statement.dynasty, Role::Dynasty),
            rank: qualifier(&statement.rank, Role::Grade),
            head,
            ..Fact::default()
        };
        let is_like = |other: &&Fact| {
            other
                .qualifiers()
                .into_iter()
                .zip(fact.qualifiers())
                .all(|(theirs, own)| theirs == own || names(theirs).any(|name| name == own))
        };
        if self.rivals(&fact).filter(is_like).any(|other| other.tail == fact.tail) {
            return None;
        }
        let rival = self.rivals(&fact).find(is_like).filter(|_| SINGLE.contains(&relation.name));
        let source = |rival: &Fact| if rival.source.is_empty() { "this text".to_owned() } else { rival.source.clone() };
        let note = rival.map_or(doubt, |rival| format!("conflict: {} has {}", source(rival), rival.tail));
        self.propose(Item::Fact(Box::new(fact)), sentence, note);
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::costume::fixtures;

    fn proposed(sentence: &str, statements: &[[&str; 3]]) -> Vec<String> {
        let graph = Graph::new(fixtures::costume());
        let statement = |[head, relation, tail]: &[&str; 3]| Statement {
            head: (*head).into(),
            relation: (*relation).into(),
            tail: (*tail).into(),
            class: "服装".into(),
            ..Statement::default()
        };
        let mut review = Review::new(&graph);
        review.take(sentence, &statements.iter().map(statement).collect::<Vec<_>>());
        let line = |Proposal { item, note, .. }: &Proposal| match item {
            Item::Entity { name, .. } => format!("+{name}"),
            Item::Alias { name, alias } => format!("{name}={alias} {note}"),
            Item::Fact(fact) => format!("{} {} {} {note}", fact.head, fact.relation, fact.tail),
        };
        review.proposals.iter().map(|proposal| line(proposal).trim().to_owned()).collect()
    }

    #[test]
    fn aliases_are_merged_and_what_is_known_is_left_out() {
        let statements = [["官补", "流行于", "清代"], ["官补", "别称", "胸背"], ["官补", "流行于", "明代"]];
        assert_eq!(proposed("官补又称胸背，流行于明代和清代。", &statements), ["补子=官补", "补子 流行于 清朝"]);
    }

    #[test]
    fn conflicts_and_unstated_words_are_flagged_and_the_ontology_holds() {
        let statements = [
            ["深衣", "起源于", "明代"],
            ["深衣", "别称", "步摇"],
            ["云衫", "用途", "防雨"],
            ["云衫", "起源于", "很早"],
            ["雾衫", "用途", "防雨"],
        ];
        let expected = [
            "深衣 起源于 明朝 conflict: 《礼记》 has 周朝",
            "深衣=步摇 conflict: 步摇 is a name of 步摇",
            "+云衫",
            "云衫 用途 防雨 the sentence doesn't have these words",
        ];
        assert_eq!(proposed("深衣又称步摇，起源于明代，云衫则很早。", &statements), expected);
    }
}
