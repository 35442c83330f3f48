//! The model that a run starts from. It is made on the CPU, so that every backend starts from the same weights.

use std::sync::Mutex;

use anyhow::{Context, ensure};
use burn::backend::Flex;
use burn::module::Module;
use burn::prelude::Backend;
use docent_cards::lesson::{self, Lesson};
use docent_models::card::{CardReader, Vocabulary};
use docent_models::encoder::{Encoder, EncoderConfig};
use docent_shared::card::MAX_NODE_CHARACTERS;

use super::config::Config;
use crate::pretrained::Pretrained;

pub type Model = CardReader<Flex>;

/// Burn has one source of chance, which runs side by side would share.
static CHANCE: Mutex<()> = Mutex::new(());

pub fn from_file(path: &std::path::Path) -> anyhow::Result<Model> {
    let path = if path.is_dir() { path.join("card.bin") } else { path.to_owned() };
    let read = || anyhow::Ok(Model::from_bytes(&std::fs::read(&path)?, &Default::default())?);
    read().with_context(|| format!("could not read the model {}", path.display()))
}

/// With random weights, but for a pretrained encoder's.
pub fn fresh(config: &Config, lesson: &dyn Lesson) -> anyhow::Result<Model> {
    let pages = (config.steps * config.batch as u64).min(4000);
    let characters = lesson::characters(lesson, config.seed, pages, config.vocabulary);
    let vocabulary = Vocabulary::new(&characters, &lesson.lexicon(config.lexicon));
    let encoder =
        config.pretrained.as_deref().map(|name| encoder(name, &config.model.encoder, &vocabulary)).transpose()?;

    let mut model = Model::new(config.model.clone(), vocabulary, lesson.classes(), &Default::default());
    model.network.encoder = encoder.unwrap_or(model.network.encoder);
    Ok(drawn(model, config.seed))
}

/// A model that has no lexicon gets the one that the settings ask for.
pub fn with_lexicon(mut model: Model, config: &Config, lesson: &dyn Lesson) -> Model {
    if model.vocabulary.word_rows().is_none() {
        model.vocabulary =
            Vocabulary::new(&String::from_iter(model.vocabulary.characters()), &lesson.lexicon(config.lexicon));
        model.network.words =
            Model::new(model.config.clone(), model.vocabulary.clone(), model.classes, &model.device).network.words;
    }
    drawn(model, config.seed)
}

/// Random parameters are drawn when they are first used, which this does.
fn drawn(model: Model, seed: u64) -> Model {
    let _alone = CHANCE.lock();
    Flex::seed(&model.device, seed);
    Model { network: model.network.fork(&model.device), ..model }
}

/// Each character gets the embedding of its own piece. A Chinese BERT has one for nearly all.
fn encoder(name: &str, config: &EncoderConfig, vocabulary: &Vocabulary) -> anyhow::Result<Encoder<Flex>> {
    let pretrained = Pretrained::open(name)?;
    let EncoderConfig { width, heads, feed_forward, .. } = pretrained.config;
    ensure!(
        *config == EncoderConfig { layers: config.layers, ..pretrained.config },
        "{name} needs an encoder with width = {width}, heads = {heads} and feed_forward = {feed_forward}"
    );
    let ids: std::collections::HashMap<&str, usize> =
        pretrained.vocabulary.pieces.iter().map(String::as_str).zip(0..).collect();
    let unknown = pretrained.vocabulary.unknown;
    let own = vocabulary.characters().iter().map(|c| ids.get(&c.to_string()[..]).copied().unwrap_or(unknown));
    let arrays =
        pretrained.arrays(config.layers, MAX_NODE_CHARACTERS, &[unknown].into_iter().chain(own).collect::<Vec<_>>())?;
    Ok(Encoder::pretrained(config, arrays, &Default::default())?)
}
