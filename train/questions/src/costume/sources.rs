//! Looks for each fact's terms in its source. That shows that the words stand together there, and not that
//! the passage means what the fact says.

use std::collections::HashMap;
use std::path::Path;

use docent_answer::costume::graph::Graph;
use docent_cards::archive::Archive;
use docent_catalogue::text::simplified;
use docent_shared::costume::{Fact, word};
use docent_shared::ontology::Class;
use docent_shared::record::{Kind, Record};
use serde_json::Value;

/// How many characters from the head the other terms may stand.
const REACH: usize = 400;
const PAPER: &str = "服饰问答论文";
/// A dynasty's own treatise seldom names it.
const OWN_BOOKS: [(&str, &str); 13] = [
    ("周朝", "周礼|仪礼|礼记"),
    ("汉朝", "后汉书|独断"),
    ("晋朝", "晋书"),
    ("南朝", "宋书|南齐书"),
    ("隋朝", "隋书·礼仪志七"),
    ("唐朝", "旧唐书|新唐书|通典·卷一百八"),
    ("宋朝", "宋史"),
    ("辽朝", "辽史"),
    ("金（朝代）", "金史"),
    ("元朝", "元史"),
    ("明朝", "明史|明集礼"),
    ("清朝", "清史稿"),
    ("清朝", "皇朝礼器图式"),
];

/// By their folded citation; there may be several copies of one.
#[derive(Default)]
pub struct Sources(HashMap<String, Vec<String>>);

/// Script and punctuation differ from copy to copy.
fn bare(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).map(|c| simplified(c).to_ascii_lowercase()).collect()
}

/// All the strings of a JSON value, but for its pinyin.
fn strings(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(strings).collect(),
        Value::Object(fields) => {
            fields.iter().filter(|(key, _)| *key != "pinyin").map(|(_, value)| strings(value)).collect()
        }
        _ => String::new(),
    }
}

impl Sources {
    pub fn add(&mut self, citation: &str, text: &str) {
        self.0.entry(bare(citation)).or_default().push(bare(text));
    }

    /// `folder` holds `classics.tar.gz` and `dictionaries.tar.gz`.
    pub fn read(folder: &Path, records: &[Record], paper: &str) -> anyhow::Result<Self> {
        let (mut sources, classics) = (Self::default(), Archive::open(&folder.join("classics.tar.gz"))?);
        for line in classics.text("classics/index.jsonl")?.lines() {
            let entry: Value = serde_json::from_str(line)?;
            sources
                .add(&strings(&entry["citation"]), &classics.text(&format!("classics/{}", strings(&entry["file"])))?);
        }
        let dictionaries = Archive::open(&folder.join("dictionaries.tar.gz"))?;
        for (file, title, key) in [("moedict", "国语辞典", "term"), ("shuowen", "说文解字注", "char")] {
            for line in dictionaries.text(&format!("reference/{file}_costume.jsonl"))?.lines() {
                let entry: Value = serde_json::from_str(line)?;
                let headwords = [key, "simplified"].map(|key| strings(&entry[key]));
                let body = ["explanation", "duan_notes", "senses"].map(|key| strings(&entry[key])).concat();
                headwords
                    .iter()
                    .for_each(|headword| sources.add(&format!("{title}{headword}"), &(headwords.concat() + &body)));
            }
        }
        for project in records.iter().filter(|record| record.is(Kind::Project)) {
            let text = ["name", "applicant", "description"].map(|key| project.get(key).unwrap_or_default());
            sources.add(&format!("国家级非遗名录{}", project.name()), &text.concat());
        }
        sources.add(PAPER, paper);
        Ok(sources)
    }

    /// `terms` are the source's own words, and `X=Y` says that it calls the head or the tail X by the word Y.
    pub fn check(&self, graph: &Graph, fact: &Fact, terms: &str) -> Result<(), String> {
        let texts =
            self.0.get(&bare(&fact.source)).ok_or_else(|| format!("{} is not among the sources", fact.source))?;
        let (renamed, plain): (Vec<&str>, Vec<&str>) = terms.split_whitespace().partition(|term| term.contains('='));
        let forms = |name: &str| -> Vec<String> {
            let other = renamed
                .iter()
                .filter_map(|term| term.split_once('='))
                .rfind(|(own, _)| [name, word(name)].contains(own));
            let entity = graph.entity(name).filter(|_| other.is_none());
            let short = entity.filter(|entity| matches!(entity.class, Class::Colour | Class::Pattern | Class::Dynasty));
            let short = short.and_then(|_| word(name).strip_suffix(['色', '纹', '朝']));
            let aliases = entity.into_iter().flat_map(|entity| entity.aliases.iter().map(String::as_str));
            aliases
                .chain([other.map_or(word(name), |(_, other)| other)])
                .chain(short)
                .map(bare)
                .filter(|form| !form.is_empty())
                .collect()
        };
        let is_own_book = |(dynasty, books): &(&str, &str)| {
            *dynasty == fact.tail && books.split('|').any(|book| fact.source.starts_with(&format!("《{book}")))
        };
        let mut groups: Vec<Vec<String>> = plain.iter().map(|term| vec![bare(term)]).collect();
        match fact.tail_entity() {
            Some(_) if OWN_BOOKS.iter().any(is_own_book) => {}
            Some(tail) => groups.push(forms(tail)),
            None if groups.is_empty() => groups.push(vec![bare(&fact.tail)]),
            None => {}
        }
        let heads = forms(&fact.head);
        let is_near = |text: &String, at: usize, head: &str| {
            let start = text[..at].char_indices().rev().take(REACH).last().map_or(at, |(start, _)| start);
            let end =
                text[at..].char_indices().nth(head.chars().count() + REACH).map_or(text.len(), |(end, _)| at + end);
            groups.iter().all(|group| group.iter().any(|term| text[start..end].contains(term)))
        };
        let found = texts
            .iter()
            .any(|text| heads.iter().any(|head| text.match_indices(head).any(|(at, head)| is_near(text, at, head))));
        let wanted = groups.iter().map(|group| group.join("/")).collect::<Vec<_>>().join(", ");
        if found {
            Ok(())
        } else {
            Err(format!("{} doesn't have {wanted} within {REACH} characters of {}", fact.source, heads.join("/")))
        }
    }
}

#[cfg(test)]
mod tests {
    use docent_shared::costume::{Costume, Entity};

    use super::*;

    #[test]
    fn a_fact_passes_only_if_its_terms_stand_near_its_head() {
        let entity = |name: &str| Entity { name: name.into(), ..Entity::default() };
        let graph = Graph::new(Costume { entities: vec![entity("獬豸冠"), entity("御史")], facts: Vec::new() });
        let mut sources = Sources::default();
        sources.add("《志》", &format!("法冠，執法者服之，侍御史也。{}高五寸。", "其他".repeat(300)));
        let check = |tail: &str, text: bool, source: &str, terms: &str| {
            let fact =
                Fact { head: "獬豸冠".into(), tail: tail.into(), text, source: source.into(), ..Fact::default() };
            sources.check(&graph, &fact, terms).is_ok()
        };
        assert!(
            check("御史", false, "《志》", "獬豸冠=法冠") && check("执法的人", true, "《志》", "獬豸冠=法冠 执法者")
        );
        assert!(!check("御史", false, "《志》", "") && !check("御史", false, "《别志》", "獬豸冠=法冠"));
        assert!(!check("五寸", true, "《志》", "獬豸冠=法冠") && !check("御史", false, "《志》", "獬豸冠=法冠 铁柱"));
    }
}
