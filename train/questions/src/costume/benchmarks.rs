//! KgCLUE (CLUE) for entities, and NLPCC-MH (Wang and Zhang) for several hops.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use docent_answer::costume::graph::Graph;
use docent_cards::archive::Archive;
use docent_catalogue::text::fold_words;
use docent_shared::costume::{Costume, Entity, Fact, MAX_STEPS, Query, Step};
use serde::Deserialize;

use super::{Example, span};

/// The subject's place in its question, if it stands there.
fn subject(text: &str, name: &str) -> Vec<(std::ops::Range<usize>, usize)> {
    let name = fold_words(name.split(['（', '(']).next().unwrap_or_default().trim());
    text.find(&name)
        .filter(|_| !name.is_empty())
        .map(|at| (span(text, &(at..at + name.len())), 1))
        .into_iter()
        .collect()
}

/// The training set and the public test set. A question that lacks its subject has no span to find, and is left out.
pub fn kgclue(data: &Path) -> anyhow::Result<[Vec<Example>; 2]> {
    #[derive(Deserialize)]
    struct Line {
        question: String,
        answer: String,
    }
    let archive = Archive::open(&data.join("benchmarks/kgclue.tar.gz"))?;
    let read = |file: &str| {
        let mut examples = Vec::new();
        for line in archive.text(file)?.lines() {
            let Line { question, answer } = serde_json::from_str(line)?;
            let text = fold_words(&question);
            let names = subject(&text, answer.split("|||").next().unwrap_or_default());
            examples.extend((!names.is_empty()).then_some(Example { text, names, kind: None, paths: Vec::new() }));
        }
        anyhow::Ok(examples)
    };
    Ok([read("kgclue/train.json")?, read("kgclue/test_public.json")?])
}

#[derive(Deserialize)]
pub struct Hops {
    pub q: String,
    /// Triples. A node is its name, ` ||| ` and an id.
    pub path: Vec<[String; 3]>,
}

pub struct MultiHop {
    /// Of the paths of both sets, since no other knowledge base comes with them.
    pub graph: Graph,
    pub training: Vec<Hops>,
    pub test: Vec<Hops>,
}

pub fn node_name(node: &str) -> &str {
    node.split(" |||").next().unwrap_or_default()
}

impl MultiHop {
    pub fn read(data: &Path) -> anyhow::Result<Self> {
        let archive = Archive::open(&data.join("benchmarks/nlpcc-mh.tar.gz"))?;
        let read = |set: &str| {
            anyhow::Ok(serde_json::from_str::<Vec<Hops>>(&archive.text(&format!("nlpcc-mh/nlpcc-mh.{set}.json"))?)?)
        };
        let (training, test) = (read("train")?, read("test")?);
        let triples: BTreeSet<&[String; 3]> = training.iter().chain(&test).flat_map(|hops| &hops.path).collect();
        let nodes: BTreeSet<&String> = triples.iter().flat_map(|[head, _, tail]| [head, tail]).collect();
        let entities = nodes.into_iter().map(|node| Entity { name: node.clone(), ..Entity::default() }).collect();
        let fact = |[head, relation, tail]: &[String; 3]| Fact {
            head: head.clone(),
            relation: fold_words(relation),
            tail: tail.clone(),
            ..Fact::default()
        };
        Ok(Self {
            graph: Graph::new(Costume { entities, facts: triples.into_iter().map(fact).collect() }),
            training,
            test,
        })
    }

    /// Every row of relations that leads from a node, of any length.
    pub fn paths(&self, node: &str) -> Vec<Vec<String>> {
        let rows = (1..=MAX_STEPS).flat_map(|hops| self.graph.run(&Query::around(node, hops, false)));
        let (paths, mut seen) =
            (rows.map(|row| row.into_iter().map(|fact| fact.relation).collect::<Vec<_>>()), HashSet::new());
        paths.filter(|path| seen.insert(path.clone())).collect()
    }

    /// The first node that a path leads to.
    pub fn end(&self, node: &str, path: &[String]) -> Option<String> {
        let steps = path.iter().map(|relation| Step { relation: Some(relation.clone()), backwards: false }).collect();
        Some(self.graph.run(&Query { from: node.into(), steps, ..Query::default() }).into_iter().next()?.pop()?.tail)
    }

    /// The nodes that a tagged name may be; failing that, those with the longest name that is in the question.
    pub fn linked(&self, text: &str, tagged: &[&str]) -> Vec<&str> {
        let heads = self.graph.costume.facts.iter().map(|fact| fact.head.as_str()).collect::<BTreeSet<_>>();
        let named = heads
            .into_iter()
            .map(|node| (node, fold_words(node_name(node).split(['（', '(']).next().unwrap_or_default())));
        let named: Vec<(&str, (bool, usize))> = named
            .filter(|(_, name)| !name.is_empty() && text.contains(name))
            .map(|(node, name)| (node, (tagged.contains(&name.as_str()), name.len())))
            .collect();
        let best = named.iter().map(|(_, rank)| *rank).max();
        named.into_iter().filter(|(_, rank)| Some(*rank) == best).map(|(node, _)| node).collect()
    }

    pub fn examples(&self) -> Vec<Example> {
        let example = |hops: &Hops| {
            let (text, start) = (fold_words(&hops.q), &hops.path.first()?[0]);
            let right: Vec<String> = hops.path.iter().map(|[_, relation, _]| fold_words(relation)).collect();
            let wrong = self.paths(start).into_iter().filter(|path| *path != right).take(40);
            let paths = [right.clone()].into_iter().chain(wrong).collect();
            Some(Example { names: subject(&text, node_name(start)), text, kind: None, paths })
        };
        self.training.iter().filter_map(example).collect()
    }
}
