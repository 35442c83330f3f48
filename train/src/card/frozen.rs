//! A pretrained encoder that is not trained: it reads each text of a benchmark once, and the card network gets its states.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use burn::backend::Flex;
use docent_cards::documents::{Benchmark, texts};
use docent_catalogue::tokens::{Token, Tokenizer};
use docent_models::encoder::{Encoder, EncoderConfig};
use docent_models::operators::cpu;
use docent_models::tensors::indices;
use docent_shared::card::{MAX_NODE_CHARACTERS, Pieces};
use rayon::prelude::*;

use crate::pretrained::Pretrained;

const TOKENS_AT_ONCE: usize = 512;
/// The usual length of a state as the network gets it. That of a narrow embedding, so that one learning rate suits both.
const LENGTH: f32 = 7.0;

pub struct Frozen {
    encoder: Encoder<Flex>,
    tokenizer: Tokenizer,
    pub width: usize,
}

/// A text with its tokens.
type Text = (String, Vec<Token>);

impl Frozen {
    /// With only its first `layers`, if given.
    pub fn open(name: &str, layers: Option<usize>) -> anyhow::Result<Self> {
        let pretrained = Pretrained::open(name)?;
        let config = EncoderConfig { layers: layers.unwrap_or(pretrained.config.layers), ..pretrained.config };
        let tokens: Vec<usize> = (0..pretrained.vocabulary.pieces.len()).collect();
        // SentencePiece may give a word's mark a token of its own.
        let arrays = pretrained.arrays(config.layers, 2 * MAX_NODE_CHARACTERS + 2, &tokens)?;
        let encoder = Encoder::pretrained(&config, arrays, &Default::default())?;
        Ok(Self { encoder, tokenizer: Tokenizer::new(&pretrained.vocabulary)?, width: config.width })
    }

    pub fn read(&self, benchmark: &Benchmark) -> HashMap<String, Arc<Pieces>> {
        let [training, validation, test] =
            [&benchmark.training, &benchmark.validation, &benchmark.test].map(|part| texts(part));
        // Texts of one length need no padding.
        let mut by_length: BTreeMap<usize, Vec<Text>> = BTreeMap::new();
        for text in &(&training | &validation) | &test {
            let tokens = self.tokenizer.tokens(&text);
            by_length.entry(tokens.len()).or_default().push((text, tokens));
        }
        by_length.remove(&0);
        let batches = by_length.iter().flat_map(|(length, texts)| texts.chunks(TOKENS_AT_ONCE.div_ceil(length + 2)));
        let jobs: Vec<(&[Text], Encoder<Flex>)> = batches.map(|texts| (texts, self.encoder.clone())).collect();
        let (tokenizer, width) = (&self.tokenizer, self.width);
        let mut all: Vec<(String, Pieces)> =
            jobs.into_par_iter().flat_map_iter(|(texts, encoder)| encode(&encoder, tokenizer, width, texts)).collect();
        standardise(&mut all, &training, width);
        all.into_iter().map(|(text, pieces)| (text, Arc::new(pieces))).collect()
    }
}

fn encode(encoder: &Encoder<Flex>, tokenizer: &Tokenizer, width: usize, texts: &[Text]) -> Vec<(String, Pieces)> {
    let (length, device) = (texts[0].1.len() + 2, Default::default());
    let framed = |(_, tokens): &Text| {
        [vec![tokenizer.start], tokens.iter().map(|token| token.id).collect(), vec![tokenizer.separator]].concat()
    };
    let (ids, positions): (Vec<usize>, _) = (texts.iter().flat_map(framed).collect(), Vec::from_iter(0..length));
    let embedded = encoder.embed(indices(&ids, &device), indices(&positions.repeat(texts.len()), &device));
    let states = cpu::values(encoder.encode(embedded, [texts.len(), length], None, &cpu::OPERATORS));
    let pieces = |((text, tokens), states): (&Text, &[f32])| {
        let states = states[width..(length - 1) * width].to_vec();
        (text.clone(), Pieces { width, states, of_characters: of_characters(text, tokens) })
    };
    texts.iter().zip(states.chunks(length * width)).map(pieces).collect()
}

/// A node holds no spaces.
fn of_characters(text: &str, tokens: &[Token]) -> Vec<usize> {
    let printed = text.chars().enumerate().filter(|(_, character)| !character.is_whitespace());
    printed.map(|(at, _)| tokens.iter().rposition(|token| token.characters.start <= at).unwrap_or(0)).collect()
}

/// A few of BERT's dimensions dwarf the others, so each gets the same mean and spread over the training texts.
fn standardise(all: &mut [(String, Pieces)], training: &BTreeSet<String>, width: usize) {
    let (mut sums, mut count) = (vec![[0.0f64; 2]; width], 0.0);
    for state in
        all.iter().filter(|(text, _)| training.contains(text)).flat_map(|(_, pieces)| pieces.states.chunks(width))
    {
        for ([sum, squares], &value) in sums.iter_mut().zip(state) {
            (*sum, *squares) = (*sum + f64::from(value), *squares + f64::from(value).powi(2));
        }
        count += 1.0;
    }
    let rule = |[sum, squares]: [f64; 2]| {
        let variance = (squares / count - (sum / count).powi(2)).max(1e-12);
        ((sum / count) as f32, LENGTH / (variance * width as f64).sqrt() as f32)
    };
    let rules: Vec<(f32, f32)> = sums.into_iter().map(rule).collect();
    for (_, pieces) in all {
        for (value, (mean, scale)) in pieces.states.iter_mut().zip(rules.iter().cycle()) {
            *value = (*value - mean) * scale;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_printed_character_gets_the_piece_that_holds_it() {
        let tokens = [0..3, 3..4, 5..6, 6..8].map(|characters| Token { id: 0, characters });
        assert_eq!(of_characters("Dyes $55", &tokens), [0, 0, 0, 1, 2, 3, 3]);
    }
}
