//! A trained card model, and its weights file.

use async_trait::async_trait;
use burn::prelude::Backend;
use burn::tensor::activation::softmax;
use docent_shared::card::{CardGraph, Label, LabelScores};
use docent_shared::model::{CardModel, ModelError};
use docent_shared::weights::Weights;
use serde::{Deserialize, Serialize};

use super::{Batch, CardConfig, CardNetwork, Vocabulary};
use crate::operators::Operators;
use crate::parameters;
use crate::tensors::{failed, read};

/// Of the network's shape, its labels and the engine's features together.
const FORMAT: u32 = 1;
/// Large matrices are stored in 8 bits, this finely.
const STEPS_PER_DEVIATION: f32 = 16.0;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    config: CardConfig,
    #[serde(flatten)]
    vocabulary: Vocabulary,
}

pub struct CardReader<B: Backend> {
    pub network: CardNetwork<B>,
    pub config: CardConfig,
    pub vocabulary: Vocabulary,
    /// More or fewer than a card's labels only in a benchmark, whose model is never stored.
    pub classes: usize,
    pub operators: Operators<B>,
    pub device: B::Device,
}

impl<B: Backend> CardReader<B> {
    /// With random weights.
    pub fn new(config: CardConfig, vocabulary: Vocabulary, classes: usize, device: &B::Device) -> Self {
        let network = CardNetwork::new(&config, &vocabulary, classes, device);
        Self { network, config, vocabulary, classes, operators: Operators::default(), device: device.clone() }
    }

    pub fn from_bytes(file: &[u8], device: &B::Device) -> Result<Self, ModelError> {
        let Weights { model: Header { format, config, vocabulary }, tensors } =
            Weights::from_bytes(file).map_err(failed)?;
        if format > FORMAT {
            return Err(failed(format!("card model format {format} needs a newer Docent")));
        }
        if let Some((setting, cause)) = config.fault() {
            return Err(failed(format!("{setting} {cause}")));
        }
        let empty = Self::new(config, vocabulary, Label::COUNT, device);
        Ok(Self { network: parameters::import(empty.network, tensors, device)?, ..empty })
    }

    /// The same model on another backend.
    pub fn moved<Other: Backend>(&self, device: &Other::Device) -> Result<CardReader<Other>, ModelError> {
        let empty = CardReader::new(self.config.clone(), self.vocabulary.clone(), self.classes, device);
        let network = parameters::import(empty.network, parameters::export(&self.network), device)?;
        Ok(CardReader { network, ..empty })
    }

    /// The probability of each class, for every character of every node.
    pub async fn scores(&self, cards: &[CardGraph]) -> Result<Vec<f32>, ModelError> {
        if cards.iter().all(|card| card.nodes.is_empty()) {
            return Ok(Vec::new());
        }
        let batch = Batch::new(cards, &self.vocabulary, &mut || false, &self.operators, &self.device);
        read(softmax(self.network.forward(&batch), 1)).await
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, ModelError> {
        let model = Header { format: FORMAT, config: self.config.clone(), vocabulary: self.vocabulary.clone() };
        let mut tensors = parameters::export(&self.network);
        for tensor in &mut tensors {
            tensor.narrow = matches!(tensor.shape[..], [(64..), (64..)]);
        }
        Weights { model, tensors }.to_bytes_with(STEPS_PER_DEVIATION).map_err(failed)
    }
}

#[async_trait(?Send)]
impl<B: Backend> CardModel for CardReader<B> {
    fn neighbours(&self) -> usize {
        self.config.neighbours
    }

    async fn label(&self, cards: &[CardGraph]) -> Result<Vec<Vec<LabelScores>>, ModelError> {
        let scores = self.scores(cards).await?;
        let mut characters = scores.as_chunks::<{ Label::COUNT }>().0.iter().copied();
        Ok(cards
            .iter()
            .map(|card| characters.by_ref().take(card.nodes.iter().map(|node| node.text.len()).sum()).collect())
            .collect())
    }
}
