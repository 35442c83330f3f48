//! A trained card model, and its weights file.

use async_trait::async_trait;
use burn::prelude::Backend;
use burn::tensor::activation::softmax;
use docent_shared::card::{CardGraph, Label, LabelScores};
use docent_shared::model::{CardModel, ModelError};
use docent_shared::weights::Weights;
use serde::{Deserialize, Serialize};

use super::{Batch, CardConfig, CardNetwork, Vocabulary};
use crate::parameters;
use crate::tensors::{failed, read};

/// Of the network's shape, its labels and the engine's features together.
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    config: CardConfig,
    vocabulary: Vocabulary,
}

pub struct CardReader<B: Backend> {
    pub network: CardNetwork<B>,
    pub config: CardConfig,
    pub vocabulary: Vocabulary,
    pub device: B::Device,
}

impl<B: Backend> CardReader<B> {
    pub fn from_bytes(file: &[u8], device: &B::Device) -> Result<Self, ModelError> {
        let Weights { model: Header { format, config, vocabulary }, tensors } =
            Weights::from_bytes(file).map_err(failed)?;
        if format > FORMAT {
            return Err(failed(format!("card model format {format} needs a newer Docent")));
        }
        if let Some(fault) = config.fault() {
            return Err(failed(fault));
        }
        let network = parameters::import(CardNetwork::new(&config, &vocabulary, device), tensors, device)?;
        Ok(Self { network, config, vocabulary, device: device.clone() })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, ModelError> {
        let model = Header { format: FORMAT, config: self.config.clone(), vocabulary: self.vocabulary.clone() };
        Weights { model, tensors: parameters::export(&self.network) }.to_bytes().map_err(failed)
    }
}

#[async_trait(?Send)]
impl<B: Backend> CardModel for CardReader<B> {
    fn neighbours(&self) -> usize {
        self.config.neighbours
    }

    async fn label(&self, cards: &[CardGraph]) -> Result<Vec<Vec<LabelScores>>, ModelError> {
        let mut scores = Vec::new();
        if cards.iter().any(|card| !card.nodes.is_empty()) {
            let batch = Batch::new(cards, &self.vocabulary, &mut || false, &self.device);
            scores = read(softmax(self.network.forward(&batch), 1)).await?;
        }
        let mut characters = scores.as_chunks::<{ Label::COUNT }>().0.iter().copied();
        Ok(cards
            .iter()
            .map(|card| characters.by_ref().take(card.nodes.iter().map(|node| node.text.len()).sum()).collect())
            .collect())
    }
}
