//! Generated cards as the model's input. Every card follows from the seed and its number alone, so a
//! run that is resumed sees what an unbroken one would.

use std::collections::HashMap;

use docent_cards::score::{Reading, Score};
use docent_cards::simulate::simulate;
use docent_cards::{Dice, Source, layout};
use docent_engine::card::{Card, decode};
use docent_engine::scan::label;
use docent_models::card::Vocabulary;
use docent_shared::card::{CardGraph, Label};
use docent_shared::model::{CardModel, ModelError};

use super::config::Config;

const NOTICE_SHARE: f32 = 0.07;
/// Characters replaced by one outside the vocabulary, so that its embedding is learnt too.
const UNKNOWN_SHARE: f32 = 0.015;
/// Validation cards come from a series of their own, whatever the run's seed.
const VALIDATION_SEED: u64 = u64::MAX;

pub struct Example {
    pub graph: CardGraph,
    /// For every character, node after node.
    pub labels: Vec<Label>,
    pub masked: Vec<bool>,
}

pub fn example(source: &Source, config: &Config, number: u64) -> Example {
    let dice = &mut Dice::new(config.seed, number);
    let page = if dice.chance(NOTICE_SHARE) { layout::notice(source, dice) } else { layout::card(source, dice) };
    let boxes = simulate(&page, source, dice);
    let card = Card::new(&boxes.lines);

    let mut edges = card.edges(config.model.neighbours);
    dice.shuffle(&mut edges);
    // The paper rounds down, which would spare every card with few edges; this rounds at random.
    let deleted = (config.edge_deletion * edges.len() as f32 + dice.between(0.0, 1.0)) as usize;
    let mut graph = card.graph(&edges[deleted.min(edges.len())..]);
    graph
        .nodes
        .iter_mut()
        .flat_map(|node| &mut node.text)
        .filter(|_| dice.chance(UNKNOWN_SHARE))
        .for_each(|character| *character = '\0');
    Example {
        labels: boxes.labels_of(&card),
        masked: graph.nodes.iter().map(|_| dice.chance(config.node_masking)).collect(),
        graph,
    }
}

/// The most frequent characters of the run's first cards.
pub fn vocabulary(source: &Source, config: &Config) -> Vocabulary {
    let mut counts: HashMap<char, usize> = HashMap::new();
    for number in 0..(config.steps * config.batch as u64).min(10_000) {
        example(source, config, number)
            .graph
            .nodes
            .into_iter()
            .flat_map(|node| node.text)
            .for_each(|character| *counts.entry(character).or_default() += 1);
    }
    counts.remove(&'\0');
    let mut characters: Vec<(char, usize)> = counts.into_iter().collect();
    characters.sort_by_key(|&(character, count)| (std::cmp::Reverse(count), character));
    characters.into_iter().take(config.vocabulary).map(|(character, _)| character).collect::<String>().into()
}

/// Field F1 on simulated cards. The truth is what the true labels give, so misread characters don't count.
pub async fn validate(model: &dyn CardModel, source: &Source, cards: u64) -> Result<Score, ModelError> {
    let mut score = Score::default();
    for number in 0..cards {
        let dice = &mut Dice::new(VALIDATION_SEED, number);
        let boxes = simulate(&layout::card(source, dice), source, dice);
        let card = Card::new(&boxes.lines);
        let certain: Vec<_> = boxes.labels_of(&card).into_iter().map(Label::certain).collect();
        let [truth, read] = [certain, label(model, &card).await?].map(|scores| Reading {
            fields: decode::values(&card, &scores).into_iter().map(|(field, value)| (field, value.text())).collect(),
            record: None,
        });
        score.add(&truth, &read);
    }
    Ok(score)
}
