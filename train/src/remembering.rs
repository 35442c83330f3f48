//! A reader whose scores are kept on disk, so that training the scorer again doesn't read everything again.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use async_trait::async_trait;
use docent_shared::model::{ModelError, QuestionModel, ReaderModel};
use docent_shared::reading::{Marked, Scores, Vocabulary};
use docent_shared::weights::{Array, Weights};

/// By the hash of an input: its log-odds, and then its starts and its ends.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<HashMap<String, Vec<f32>>>>);

pub struct Remembering(pub Box<dyn ReaderModel>, pub Memory);

impl Memory {
    /// Empty, unless the file holds the scores of the reader with this hash.
    pub fn read(path: &Path, reader: &str) -> Self {
        let stored = std::fs::read(path).ok().and_then(|file| Weights::<String>::from_bytes(&file).ok());
        let arrays = stored.filter(|stored| stored.model == reader).into_iter().flat_map(|stored| stored.tensors);
        Self(Arc::new(Mutex::new(arrays.map(|array| (array.name, array.values)).collect())))
    }

    pub fn to_bytes(&self, reader: &str) -> anyhow::Result<Vec<u8>> {
        let array = |(name, values): (&String, &Vec<f32>)| Array {
            name: name.clone(),
            shape: vec![values.len()],
            values: values.clone(),
            ..Array::default()
        };
        let tensors = self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().map(array).collect();
        Ok(Weights { model: reader.to_owned(), tensors }.to_bytes()?)
    }
}

#[async_trait(?Send)]
impl ReaderModel for Remembering {
    fn vocabulary(&self) -> &Vocabulary {
        self.0.vocabulary()
    }

    fn question_model(&self) -> Option<&dyn QuestionModel> {
        self.0.question_model()
    }

    async fn read(&self, inputs: &[Marked]) -> Result<Vec<Scores>, ModelError> {
        let memory = || self.1.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut all = Vec::new();
        for input in inputs {
            let mut hasher = DefaultHasher::new();
            (&input.tokens, &input.marks).hash(&mut hasher);
            let key = format!("{:x}", hasher.finish());
            if !memory().contains_key(&key) {
                for Scores { answers, starts, ends } in self.0.read(std::slice::from_ref(input)).await? {
                    // As the file will round them, so that a second run gives the same scorer as the first.
                    let values = [vec![answers], starts, ends].concat().into_iter();
                    memory().insert(key.clone(), values.map(|value| half::f16::from_f32(value).to_f32()).collect());
                }
            }
            all.extend(memory().get(&key).map(|values| {
                let (starts, ends) = values[1..].split_at(input.tokens.len());
                Scores { answers: values[0], starts: starts.to_vec(), ends: ends.to_vec() }
            }));
        }
        Ok(all)
    }
}
