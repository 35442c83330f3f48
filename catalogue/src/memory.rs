//! A site that is held in memory and never written, for training and tests.

use std::collections::HashMap;

use async_trait::async_trait;
use docent_shared::columns;
use docent_shared::costume::Costume;
use docent_shared::record::Record;
use docent_shared::site::{Asset, Chunk, Manifest, Models, Search, SiteError};
use docent_shared::store::Store;

use crate::indexes::index::Index;
use crate::site::Site;

#[derive(Default)]
struct Memory(HashMap<String, Vec<u8>>);

#[async_trait(?Send)]
impl Store for Memory {
    async fn file(&self, chunk: &Chunk) -> Result<Vec<u8>, SiteError> {
        self.0.get(&chunk.hash).cloned().ok_or(SiteError::unavailable(&chunk.path(), "no such chunk"))
    }
}

impl Memory {
    /// Neither JSON of plain data nor packing into memory can fail.
    fn keep(&mut self, content: &[u8]) -> Asset {
        let packed = Chunk::pack(content).ok();
        self.0.extend(packed.clone().map(|(chunk, file)| (chunk.hash, file)));
        Asset(packed.map(|(chunk, _)| chunk).into_iter().collect())
    }

    fn keep_json(&mut self, value: impl serde::Serialize) -> Asset {
        self.keep(&serde_json::to_vec(&value).unwrap_or_default())
    }
}

/// With its keyword index, and no models.
pub fn site(records: &[Record]) -> Site {
    site_with(records, None)
}

pub fn site_with(records: &[Record], costume: Option<&Costume>) -> Site {
    site_with_vectors(records, costume, None, &[])
}

/// `embedder` is its weights file, and `vectors` the indexes that were made with it.
pub fn site_with_vectors(
    records: &[Record],
    costume: Option<&Costume>,
    embedder: Option<&[u8]>,
    vectors: &[Vec<u8>],
) -> Site {
    let mut memory = Memory::default();
    let Index { passages, frequencies, shards } = Index::of(records);
    let manifest = Manifest {
        catalogue: vec![memory.keep_json(columns::of(&records.iter().map(Record::summary).collect::<Vec<_>>()))],
        records: vec![memory.keep_json(records)],
        search: Search {
            passages,
            frequencies: memory.keep_json(frequencies),
            shards: shards.iter().map(|shard| memory.keep(shard)).collect(),
            vectors: vectors.iter().map(|index| memory.keep(index)).collect(),
            ..Search::default()
        },
        models: Models { embedder: embedder.map(|file| memory.keep(file)).unwrap_or_default(), ..Models::default() },
        costume: costume.iter().map(|costume| memory.keep_json(costume)).collect(),
        ..Manifest::default()
    };
    Site::new(manifest, Box::new(memory))
}
