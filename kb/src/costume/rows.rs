//! One row of a costume table, held against the ontology.

use std::collections::{HashMap, HashSet};

use docent_shared::costume::{COMMON_KNOWLEDGE, Entity, Fact, names};
use docent_shared::ontology::{CLASSES, Class, End, RELATIONS, Relation};

use super::{Photo, Sheet, Stated, Tables};
use crate::exhibition::renditions::scaled;
use crate::exhibition::sheet::Row;
use crate::exhibition::survey::Survey;
use crate::t;

const MAX_NAME: usize = 60;
const MAX_TEXT: usize = 500;

#[derive(Default)]
pub struct Builder {
    pub tables: Tables,
    /// Each entity's place, whether it is as Docent ships it, and where it was declared.
    declared: HashMap<String, (usize, bool, String)>,
    seen: HashSet<[String; 7]>,
}

fn cell<'a>(row: &'a Row, key: &str) -> Result<&'a str, String> {
    let text = row.cells.get(key).map_or("", String::as_str);
    let most = if ["name", "head"].contains(&key) { MAX_NAME } else { MAX_TEXT };
    if text.chars().count() > most {
        return Err(t!("{key} 超过了 {most} 字", "{key} has over {most} characters"));
    }
    Ok(text)
}

fn required<'a>(row: &'a Row, key: &str) -> Result<&'a str, String> {
    Some(cell(row, key)?).filter(|text| !text.is_empty()).ok_or_else(|| t!("{key} 是空的", "{key} is empty"))
}

/// The terms that stand for the tail.
fn wording(terms: &str, tail: &str) -> String {
    let own = |term| str::split_once(term, '=').map_or(Some(term), |(name, own)| (name == tail).then_some(own));
    terms
        .split_whitespace()
        .filter_map(own)
        .filter(|term| term.chars().count() > 1 && !tail.contains(term))
        .collect::<Vec<_>>()
        .join(" ")
}

fn classes(end: End) -> String {
    CLASSES.iter().filter(|(class, ..)| end.takes(*class)).map(|(_, name, _)| *name).collect::<Vec<_>>().join(", ")
}

impl Builder {
    fn class(&self, name: &str) -> Option<Class> {
        self.declared.get(name).map(|(place, ..)| self.tables.graph.entities[*place].class)
    }

    /// An entity's name, or an alias that only one has.
    fn resolved<'a>(&'a self, name: &'a str) -> Result<(&'a str, Class), String> {
        if let Some(class) = self.class(name) {
            return Ok((name, class));
        }
        let is_called = |entity: &&Entity| {
            entity.aliases.iter().any(|alias| alias == name) || docent_shared::costume::word(&entity.name) == name
        };
        match self.tables.graph.entities.iter().filter(is_called).collect::<Vec<_>>()[..] {
            [entity] => Ok((&entity.name, entity.class)),
            [] => Err(t!(
                "“{name}”不是已有的实体；请加一行，写上它的名称、类型和简介",
                "\"{name}\" is no entity; add a row with its name, type and description"
            )),
            ref several => Err(t!(
                "“{name}”可能是 {}；请写其中一个",
                "\"{name}\" may be {}; write one of these",
                several.iter().map(|own| own.name.as_str()).collect::<Vec<_>>().join(" or ")
            )),
        }
    }

    /// A curator's row for one of Docent's entities adds aliases, and replaces what else it gives.
    pub fn entity(&mut self, sheet: &Sheet, row: &Row) -> Result<(), String> {
        let name = required(row, "name")?;
        if name.contains(|c: char| c == '|' || c.is_control()) {
            return Err(t!("名称里不能有 | 或换行", "a name can't hold | or a line break"));
        }
        let is_addition = |is_own: bool| (is_own && !sheet.is_own) || !row.cells.contains_key("description");
        let known = match self.declared.get(name) {
            Some((place, is_own, _)) if is_addition(*is_own) => Some(*place),
            Some((.., first)) => return Err(t!("{name} 在 {first} 中已经有了", "{name} is also declared in {first}")),
            None => None,
        };
        let mut entity = known.map_or(Entity { name: name.into(), ..Entity::default() }, |place| {
            self.tables.graph.entities[place].clone()
        });
        if known.is_none() || row.cells.contains_key("type") {
            let class = required(row, "type")?;
            let class = Class::named(class).ok_or_else(|| {
                t!("类型“{class}”不在此列：{}", "the type \"{class}\" is not one of {}", classes(End::Any))
            })?;
            if known.is_some() && class != entity.class {
                return Err(t!(
                    "{name} 已经是{}了；另一个意思请写成 {name}（…）",
                    "{name} is a {} already; for another sense, write {name}（…）",
                    entity.class.chinese()
                ));
            }
            entity.class = class;
        }
        for (key, names) in [("aliases", &mut entity.aliases), ("asked_as", &mut entity.asked_as)] {
            for name in cell(row, key)?.split(['|', '｜']).map(str::trim).filter(|name| !name.is_empty()) {
                names.extend((!names.iter().any(|own| own == name)).then(|| name.into()));
            }
        }
        let Entity { pinyin, english, description, description_en, .. } = &mut entity;
        for (key, field) in
            [("pinyin", pinyin), ("english", english), ("description", description), ("description_en", description_en)]
        {
            if row.cells.contains_key(key) || (key == "description" && field.is_empty()) {
                *field = required(row, key)?.into();
            }
        }
        let entities = &mut self.tables.graph.entities;
        let place = known.unwrap_or(entities.len());
        entities.splice(place..(place + 1).min(entities.len()), [entity]);
        if row.cells.contains_key("description") {
            self.declared
                .insert(name.into(), (place, sheet.is_own, t!("{}，第 {} 行", "{}, row {}", sheet.file, row.number)));
        }
        Ok(())
    }

    fn qualifier(&self, row: &Row, key: &str, class: Class) -> Result<String, String> {
        let group = |group: &str| {
            let named = |name: &str| match self.resolved(name).map_err(|cause| format!("{key}: {cause}"))? {
                (name, own) if own == class => Ok(name.to_owned()),
                (name, own) => Err(t!(
                    "{key} 应当是{}，而 {name} 是{}",
                    "{key} takes a {}, and {name} is a {}",
                    class.chinese(),
                    own.chinese()
                )),
            };
            Ok::<_, String>(names(group).map(named).collect::<Result<Vec<_>, _>>()?.join("|"))
        };
        Ok(cell(row, key)?.replace('｜', "|").split_whitespace().map(group).collect::<Result<Vec<_>, _>>()?.join(" "))
    }

    /// With whether it is a phrase.
    fn tail<'a>(&'a self, relation: &Relation, tail: &'a str) -> Result<(&'a str, bool), String> {
        let entity =
            if relation.text { self.class(tail).map(|class| (tail, class)) } else { Some(self.resolved(tail)?) };
        match entity.filter(|_| relation.tails != End::Only(&[])) {
            Some((name, class)) if relation.tails.takes(class) => Ok((name, false)),
            Some((name, class)) => Err(t!(
                "{} 的客体应当是{}，而 {name} 是{}",
                "{} leads to a {}, and {name} is a {}",
                relation.name,
                classes(relation.tails),
                class.chinese()
            )),
            None => Ok((tail, true)),
        }
    }

    /// A fact that is there already is passed over.
    pub fn fact(&mut self, sheet: &Sheet, row: &Row) -> Result<(), String> {
        let ((head, class), relation) = (self.resolved(required(row, "head")?)?, required(row, "relation")?);
        let all = || RELATIONS.iter().map(|relation| relation.name).collect::<Vec<_>>().join(", ");
        let relation = Relation::named(relation)
            .ok_or_else(|| t!("关系“{relation}”不在此列：{}", "the relation \"{relation}\" is not one of {}", all()))?;
        if !relation.heads.takes(class) {
            return Err(t!(
                "{} 的主体应当是{}，而 {head} 是{}",
                "{} starts from a {}, and {head} is a {}",
                relation.name,
                classes(relation.heads),
                class.chinese()
            ));
        }
        let ((tail, text), source) = (self.tail(relation, required(row, "tail")?)?, required(row, "source")?);
        if tail == head && !text {
            return Err(t!("客体和主体相同", "the tail is the head"));
        }
        let sex = match cell(row, "sex")? {
            "" => "",
            "男" | "male" => "男",
            "女" | "female" => "女",
            other => {
                return Err(t!(
                    "性别应当是男、女或空着，而不是“{other}”",
                    "sex is 男, 女 or empty, and not \"{other}\""
                ));
            }
        };
        let fact = Fact {
            head: head.into(),
            relation: relation.name.into(),
            tail: tail.into(),
            text,
            english: if text { cell(row, "english")?.into() } else { String::new() },
            dynasty: self.qualifier(row, "dynasty", Class::Dynasty)?,
            rank: self.qualifier(row, "rank", Class::Wearer)?,
            sex: sex.into(),
            occasion: self.qualifier(row, "occasion", Class::Occasion)?,
            source: source.into(),
            wording: if source.ends_with('》') { wording(cell(row, "terms")?, tail) } else { String::new() },
            unchecked: !sheet.is_own || source == COMMON_KNOWLEDGE,
        };
        let [dynasty, rank, sex, occasion] = fact.qualifiers();
        if self.seen.insert([&fact.head, &fact.relation, &fact.tail, dynasty, rank, sex, occasion].map(Into::into)) {
            self.tables.stated.push(Stated {
                file: sheet.file.clone(),
                row: row.number,
                terms: cell(row, "terms")?.into(),
            });
            self.tables.graph.facts.push(fact);
        }
        Ok(())
    }

    pub fn photo(&mut self, survey: &mut Survey, row: &Row) -> Result<(), String> {
        let ((name, _), file) = (self.resolved(required(row, "name")?)?, required(row, "file")?);
        let (credit, alt) = (required(row, "credit")?.into(), required(row, "alt")?.into());
        let path = survey.files.within("costume", file).map_err(|cause| format!("{file}: {cause}"))?;
        if survey.withholds_file(&path) {
            return Ok(());
        }
        let bytes = survey.files.bytes(&path).map_err(|problem| problem.to_string())?;
        let jpeg = scaled(&bytes).map_err(|cause| format!("{file}: {cause}"))?;
        survey.claim(&path);
        survey.disclosure.list_file(&path, name.to_owned());
        survey.disclosure.publish("costume/", format!("{file} → {name}"));
        let entity = self.declared[name].0;
        self.tables.photos.push(Photo { entity, jpeg, credit, alt });
        Ok(())
    }
}
