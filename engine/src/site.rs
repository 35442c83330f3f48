//! Reads a built site, chunk by chunk as it is needed.

use std::cell::OnceCell;

use docent_shared::record::{Record, RecordId};
use docent_shared::site::{Asset, Chunk, Manifest, SiteError, shard_of};
use docent_shared::store::Store;

use crate::catalogue::Catalogue;

pub struct Site {
    pub manifest: Manifest,
    pub store: Box<dyn Store>,
    catalogue: OnceCell<Catalogue>,
    shards: Vec<OnceCell<Vec<Record>>>,
}

impl Site {
    pub fn new(manifest: Manifest, store: Box<dyn Store>) -> Self {
        let shards = manifest.records.iter().map(|_| OnceCell::new()).collect();
        Self { manifest, store, catalogue: OnceCell::new(), shards }
    }

    pub async fn catalogue(&self) -> Result<&Catalogue, SiteError> {
        if let Some(catalogue) = self.catalogue.get() {
            return Ok(catalogue);
        }
        let records = parse(&self.manifest.catalogue, &self.store.read(&self.manifest.catalogue).await?)?;
        Ok(self.catalogue.get_or_init(|| Catalogue::new(records)))
    }

    pub async fn record(&self, id: &RecordId) -> Result<Option<&Record>, SiteError> {
        let shard = shard_of(id, self.shards.len());
        Ok(self.records_in(shard..(shard + 1).min(self.shards.len())).await?.find(|record| record.id == *id))
    }

    pub async fn all_records(&self) -> Result<impl Iterator<Item = &Record>, SiteError> {
        self.records_in(0..self.shards.len()).await
    }

    /// Fetches the missing shards together, so that a browser can ask for several at once.
    async fn records_in(&self, shards: std::ops::Range<usize>) -> Result<impl Iterator<Item = &Record>, SiteError> {
        let missing: Vec<usize> = shards.clone().filter(|&shard| self.shards[shard].get().is_none()).collect();
        let chunks: Vec<Chunk> = missing.iter().flat_map(|&shard| self.manifest.records[shard].0.clone()).collect();
        let mut files = self.store.fetch(&chunks).await?.into_iter();
        for shard in missing {
            let asset = &self.manifest.records[shard];
            let records = parse(asset, &asset.unpack(files.by_ref())?)?;
            self.shards[shard].get_or_init(|| records);
        }
        Ok(self.shards[shards].iter().filter_map(OnceCell::get).flatten())
    }
}

fn parse(asset: &Asset, json: &[u8]) -> Result<Vec<Record>, SiteError> {
    serde_json::from_slice(json)
        .map_err(|cause| SiteError::damaged(&asset.0.first().map(Chunk::path).unwrap_or_default(), cause))
}
