//! The reader's network: an encoder, with heads that rank an excerpt and find the answer in it.

use async_trait::async_trait;
use burn::module::{Initializer, Module, Param};
use burn::nn::{Embedding, EmbeddingConfig, Linear, LinearConfig};
use burn::prelude::{Backend, Tensor};
use burn::tensor::activation::softmax;
use docent_shared::model::{ModelError, QuestionModel, ReaderFiles, ReaderModel};
use docent_shared::parsing::Units;
use docent_shared::reading::{MARKS, MAX_TOKENS, Marked, Scores, Vocabulary};
use docent_shared::weights::{Array, Weights};
use serde::{Deserialize, Serialize};

use crate::encoder::{Encoder, EncoderConfig, HIDDEN};
use crate::ocr::kernels::Kernels;
use crate::operators::Operators;
use crate::parameters;
use crate::question::{Heads, Questioner};
use crate::tensors::{failed, floats, indices, read};

/// Of the network's shape and the engine's marks together.
const FORMAT: u32 = 1;
/// The marks are new to a pretrained encoder. Scaled up, they learn faster than the rest of it.
const MARK_SCALE: f32 = 4.0;
/// WebGPU compiles its shaders anew for each length.
const GPU_LENGTH_STEP: usize = 80;
/// A smaller tensor is not worth narrowing.
const NARROW_FROM: usize = 1 << 14;

#[derive(Serialize, Deserialize)]
pub struct Header {
    format: u32,
    config: EncoderConfig,
    vocabulary: Vocabulary,
}

#[derive(Module, Debug)]
pub struct ReaderNetwork<B: Backend> {
    encoder: Encoder<B>,
    marks: Embedding<B>,
    /// Mixes each token with the first, which stands for the question.
    token: Linear<B>,
    question: Linear<B>,
    span: Linear<B>,
    rank: Linear<B>,
}

/// Logits: `[rows]` that a row answers, and `[rows, length]` for where the answer starts and ends.
pub struct Logits<B: Backend> {
    pub answers: Tensor<B, 1>,
    pub starts: Tensor<B, 2>,
    pub ends: Tensor<B, 2>,
}

impl<B: Backend> ReaderNetwork<B> {
    pub fn new(encoder: Encoder<B>, width: usize, device: &B::Device) -> Self {
        let marks = EmbeddingConfig::new(MARKS, width).with_initializer(Initializer::Normal { mean: 0.0, std: 0.01 });
        Self {
            encoder,
            marks: marks.init(device),
            token: LinearConfig::new(width, width).init(device),
            question: LinearConfig::new(width, width).init(device),
            span: LinearConfig::new(width, 3).init(device),
            rank: LinearConfig::new(width, 1).init(device),
        }
    }

    /// Starts from a pretrained ranker's last two layers, so that it ranks excerpts before it is trained.
    pub fn with_classifier(mut self, [weight, bias, last_weight, last_bias]: [Array; 4], device: &B::Device) -> Self {
        let linear = |weight: Array, bias: Array| {
            let shape = [weight.values.len() / bias.values.len(), bias.values.len()];
            Linear {
                weight: Param::from_tensor(floats(weight.values, shape, device)),
                bias: Some(Param::from_tensor(floats(bias.values, [shape[1]], device))),
            }
        };
        (self.question, self.rank) = (linear(weight, bias), linear(last_weight, last_bias));
        self
    }

    pub fn with_frozen_tokens(self) -> Self {
        Self { encoder: self.encoder.with_frozen_tokens(), ..self }
    }

    /// `[rows * length, width]`, and `[rows, length]` to add to scores.
    fn encode(
        &self,
        inputs: &[&Marked],
        length: usize,
        operators: &Operators<B>,
        device: &B::Device,
    ) -> [Tensor<B, 2>; 2] {
        let rows = inputs.len();
        let padded = |own: fn(&Marked) -> &[usize]| {
            let row =
                |input: &&Marked| (0..length).map(|at| own(input).get(at).map_or(0, |&id| id)).collect::<Vec<_>>();
            indices::<B>(&inputs.iter().flat_map(row).collect::<Vec<_>>(), device)
        };
        let positions = indices(&(0..rows * length).map(|at| at % length).collect::<Vec<_>>(), device);
        let hidden = |input: &&Marked| {
            let used = input.tokens.len();
            (0..length).map(move |at| if at < used { 0.0 } else { HIDDEN })
        };
        let padding = floats::<B, 2>(inputs.iter().flat_map(hidden).collect(), [rows, length], device);

        let embedded = self.encoder.embed(padded(|input| &input.tokens), positions)
            + self.marks.weight.val().select(0, padded(|input| &input.marks)) * MARK_SCALE;
        let mask = inputs
            .iter()
            .any(|input| input.tokens.len() < length)
            .then(|| padding.clone().reshape([rows, 1, 1, length]));
        [self.encoder.encode(embedded, [rows, length], mask, operators), padding]
    }

    /// `inputs` are padded to `length` tokens.
    pub fn forward(
        &self,
        inputs: &[&Marked],
        length: usize,
        operators: &Operators<B>,
        device: &B::Device,
    ) -> Logits<B> {
        let (rows, [encoded, padding]) = (inputs.len(), self.encode(inputs, length, operators, device));
        let width = encoded.dims()[1];
        let firsts = indices(&(0..rows).map(|row| row * length).collect::<Vec<_>>(), device);
        let question = self.question.forward(encoded.clone().select(0, firsts)).reshape([rows, 1, width]);
        let mixed = (operators.gelu)(
            ((operators.linear)(&self.token, encoded).reshape([rows, length, width]) + question)
                .reshape([rows * length, width]),
        );
        let logits = self.span.forward(mixed.clone());
        let column = |column: usize| logits.clone().narrow(1, column, 1).reshape([rows, length]) + padding.clone();
        // An excerpt is ranked by the tokens that look most like an answer.
        let pooled = softmax(column(2), 1)
            .reshape([rows, 1, length])
            .matmul(mixed.reshape([rows, length, width]))
            .reshape([rows, width]);
        Logits { answers: self.rank.forward(pooled).reshape([rows]), starts: column(0), ends: column(1) }
    }
}

pub struct TrainedReader<B: Backend> {
    pub network: ReaderNetwork<B>,
    pub config: EncoderConfig,
    pub vocabulary: Vocabulary,
    pub device: B::Device,
    /// Inputs are padded to a multiple of this.
    length_step: usize,
    pub questioner: Option<Questioner<B>>,
    pub operators: Operators<B>,
}

impl<B: Backend> TrainedReader<B> {
    pub fn new(network: ReaderNetwork<B>, config: EncoderConfig, vocabulary: Vocabulary, device: B::Device) -> Self {
        Self { network, config, vocabulary, device, length_step: 1, questioner: None, operators: Operators::default() }
    }

    /// With every weight as a float, as training and a GPU need them.
    pub fn from_bytes(file: Vec<u8>, device: &B::Device) -> Result<Self, ModelError> {
        Self::open(file, false, device)
    }

    fn open(file: Vec<u8>, keeps_narrow: bool, device: &B::Device) -> Result<Self, ModelError> {
        let stays_narrow = |array: &Array| {
            keeps_narrow && array.name.starts_with("encoder.layers.") && array.name.ends_with(".weight")
        };
        let Weights { model: Header { format, config, vocabulary }, tensors } =
            Weights::from_bytes_with(&file, stays_narrow).map_err(failed)?;
        drop(file);
        if format > FORMAT {
            return Err(failed(format!("reader format {format} needs a newer Docent")));
        }
        if config.heads == 0 || !config.width.is_multiple_of(config.heads) || config.layers > tensors.len() {
            return Err(failed("the reader's settings misfit its weights"));
        }
        let encoder = Encoder::new(&config, vocabulary.pieces.len(), MAX_TOKENS, device);
        let empty = ReaderNetwork::new(encoder, config.width, device);
        let (network, narrow) = parameters::import_narrow(empty, tensors, device)?;
        let mut reader = Self::new(network, config, vocabulary, device.clone());
        reader.operators.narrow = Some(narrow.into());
        Ok(reader)
    }

    pub fn table(&self) -> Tensor<B, 2> {
        self.network.encoder.table()
    }

    pub fn weights(&self) -> Weights<Header> {
        let model = Header { format: FORMAT, config: self.config.clone(), vocabulary: self.vocabulary.clone() };
        let mut tensors = parameters::export(&self.network);
        tensors.iter_mut().for_each(|tensor| tensor.narrow = tensor.values.len() >= NARROW_FROM);
        Weights { model, tensors }
    }
}

impl<B: Kernels> TrainedReader<B> {
    /// For reading, and not for training.
    pub fn from_files(files: ReaderFiles, device: &B::Device) -> Result<Self, ModelError> {
        let hash = docent_shared::site::content_hash(&files.reader);
        let mut reader = Self::open(files.reader, !B::COMPILES_SHAPES, device)?;
        reader.operators = Operators { narrow: reader.operators.narrow, ..B::operators() };
        reader.length_step = if B::COMPILES_SHAPES { GPU_LENGTH_STEP } else { 1 };
        if !files.question.is_empty() {
            let heads = Heads::from_bytes(&files.question, &hash, reader.config.width, device)?;
            reader.questioner = Some(Questioner { heads, table: reader.table() });
        }
        Ok(reader)
    }

    /// The encoder's vector for each unit of each question.
    pub fn encode(&self, questions: &[&Units]) -> Tensor<B, 2> {
        let marked = |units: &&Units| Marked { tokens: units.tokens.clone(), marks: Vec::new() };
        let inputs: Vec<Marked> = questions.iter().map(marked).collect();
        let length =
            inputs.iter().map(|input| input.tokens.len()).max().unwrap_or(1).next_multiple_of(self.length_step);
        let [encoded, _] =
            self.network.encode(&inputs.iter().collect::<Vec<_>>(), length, &self.operators, &self.device);
        let places = questions
            .iter()
            .enumerate()
            .flat_map(|(row, units)| units.places.iter().map(move |place| row * length + place));
        encoded.select(0, indices(&places.collect::<Vec<_>>(), &self.device))
    }
}

#[async_trait(?Send)]
impl<B: Kernels> ReaderModel for TrainedReader<B> {
    fn question_model(&self) -> Option<&dyn QuestionModel> {
        self.questioner.as_ref().map(|_| self as &dyn QuestionModel)
    }

    fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    async fn read(&self, inputs: &[Marked]) -> Result<Vec<Scores>, ModelError> {
        let Some(longest) = inputs.iter().map(|input| input.tokens.len()).max() else { return Ok(Vec::new()) };
        let length = longest.next_multiple_of(self.length_step).min(MAX_TOKENS);
        let Logits { answers, starts, ends } =
            self.network.forward(&inputs.iter().collect::<Vec<_>>(), length, &self.operators, &self.device);
        let values = read(Tensor::cat(vec![answers.unsqueeze_dim(1), starts, ends], 1)).await?;
        let scores = |(row, input): (&[f32], &Marked)| {
            let part = |from: usize| row[from..][..input.tokens.len().min(length)].to_vec();
            Scores { answers: row[0], starts: part(1), ends: part(1 + length) }
        };
        Ok(values.chunks(1 + 2 * length).zip(inputs).map(scores).collect())
    }
}
