//! Reads a built site, chunk by chunk as it is needed.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use docent_shared::columns;
use docent_shared::costume::Costume;
use docent_shared::model::ScanFiles;
use docent_shared::record::{Record, RecordId};
use docent_shared::ruling::Ruling;
use docent_shared::site::{Asset, Chunk, Manifest, SiteError, shard_of};
use docent_shared::store::Store;

use crate::catalogue::Catalogue;
use crate::indexes::embedder::Embedder;
use crate::indexes::index::{self, Frequencies, Posting};
use crate::indexes::terms::Term;
use crate::indexes::vectors::Vectors;
use crate::phrasebook::Phrasebook;

pub struct Site {
    pub manifest: Manifest,
    pub store: Box<dyn Store>,
    catalogue: OnceCell<Catalogue>,
    opening: OnceCell<Catalogue>,
    frequencies: OnceCell<Frequencies>,
    rulings: OnceCell<Vec<Ruling>>,
    phrasebook: OnceCell<Phrasebook>,
    media: OnceCell<Vec<Chunk>>,
    embedder: OnceCell<Embedder>,
    vectors: OnceCell<Vectors>,
    records: Vec<OnceCell<Vec<Record>>>,
    index: Vec<OnceCell<Vec<u8>>>,
}

impl Site {
    pub fn new(manifest: Manifest, store: Box<dyn Store>) -> Self {
        let records = manifest.records.iter().map(|_| OnceCell::new()).collect();
        let index = manifest.search.shards.iter().map(|_| OnceCell::new()).collect();
        Self {
            manifest,
            store,
            catalogue: OnceCell::new(),
            opening: OnceCell::new(),
            frequencies: OnceCell::new(),
            rulings: OnceCell::new(),
            phrasebook: OnceCell::new(),
            media: OnceCell::new(),
            embedder: OnceCell::new(),
            vectors: OnceCell::new(),
            records,
            index,
        }
    }

    pub async fn catalogue(&self) -> Result<&Catalogue, SiteError> {
        self.catalogue_opening(None).await
    }

    /// `opened` gets the first records while the rest are on their way, if there is a rest to wait for.
    pub async fn catalogue_opening<'a>(
        &'a self,
        mut opened: Option<&dyn Fn(&'a Catalogue)>,
    ) -> Result<&'a Catalogue, SiteError> {
        if let Some(catalogue) = self.catalogue.get() {
            return Ok(catalogue);
        }
        let (assets, mut records) = (&self.manifest.catalogue, Vec::new());
        let mut take = |json: Vec<u8>| {
            columns::read(&json, &mut records)?;
            if let Some(opened) = opened.take().filter(|_| assets.len() > 1) {
                opened(self.opening.get_or_init(|| Catalogue::new(records.clone())));
            }
            Ok(())
        };
        self.store.each(assets, &mut take).await?;
        Ok(self.catalogue.get_or_init(|| Catalogue::new(records)))
    }

    pub async fn scan_files(&self) -> Result<ScanFiles, SiteError> {
        let models = &self.manifest.models;
        Ok(ScanFiles {
            detector: self.store.read(&models.detector).await?,
            orienter: self.store.read(&models.orienter).await?,
            recogniser: self.store.read(&models.recogniser).await?,
            card: self.store.read(&models.card).await?,
        })
    }

    /// Empty if the site has none.
    pub async fn costume(&self) -> Result<Costume, SiteError> {
        let mut whole = Costume::default();
        for piece in self.pieces::<Costume>(&self.manifest.costume, |json| serde_json::from_slice(&json)).await? {
            whole.entities.extend(piece.entities);
            whole.facts.extend(piece.facts);
        }
        Ok(whole)
    }

    pub async fn rulings(&self) -> Result<&[Ruling], SiteError> {
        if self.manifest.rulings.0.is_empty() {
            return Ok(&[]);
        }
        Ok(self.once(&self.manifest.rulings, &self.rulings, |json| serde_json::from_slice(&json)).await?)
    }

    pub async fn phrasebook(&self) -> Result<&Phrasebook, SiteError> {
        self.once(&self.manifest.phrasebook, &self.phrasebook, |json| Phrasebook::parse(&json)).await
    }

    /// `None` until [`Site::phrasebook`] has read it.
    pub fn phrasebook_at_hand(&self) -> Option<&Phrasebook> {
        self.phrasebook.get()
    }

    /// The pictures and sounds that a browser stores for offline use.
    pub async fn media(&self) -> Result<&[Chunk], SiteError> {
        if self.manifest.media.0.is_empty() {
            return Ok(&[]);
        }
        Ok(self.once(&self.manifest.media, &self.media, |json| serde_json::from_slice(&json)).await?)
    }

    pub async fn frequencies(&self) -> Result<&Frequencies, SiteError> {
        self.once(&self.manifest.search.frequencies, &self.frequencies, |json| serde_json::from_slice(&json)).await
    }

    /// `None` if the site has none.
    pub async fn embedder(&self) -> Result<Option<&Embedder>, SiteError> {
        let asset = &self.manifest.models.embedder;
        if self.embedder.get().is_none() && !asset.0.is_empty() {
            let embedder =
                Embedder::from_bytes(&self.store.read(asset).await?).map_err(|cause| asset.damaged(cause))?;
            self.embedder.get_or_init(|| embedder);
        }
        Ok(self.embedder.get())
    }

    /// `None` if the site has none.
    pub async fn vectors(&self) -> Result<Option<(&Embedder, &Vectors)>, SiteError> {
        let (assets, embedder) = (&self.manifest.search.vectors, self.embedder().await?);
        if let (None, Some(embedder), Some(first)) = (self.vectors.get(), embedder, assets.first()) {
            let vectors = Vectors::new(embedder.width, self.pieces(assets, Ok).await?);
            let vectors = vectors.ok_or_else(|| first.damaged("the vector index is not one of this embedder"))?;
            self.vectors.get_or_init(|| vectors);
        }
        Ok(embedder.zip(self.vectors.get()))
    }

    pub async fn record(&self, id: &RecordId) -> Result<Option<&Record>, SiteError> {
        let summary = Record { id: id.clone(), ..Record::default() };
        Ok(self.whole(&[&summary]).await?.pop())
    }

    /// The whole records of `summaries`, in their order.
    pub async fn whole(&self, summaries: &[&Record]) -> Result<Vec<&Record>, SiteError> {
        let shard = |summary: &&Record| shard_of(&summary.id, self.records.len());
        self.load(&self.manifest.records, &self.records, summaries.iter().map(shard), |json| {
            serde_json::from_slice(&json)
        })
        .await?;
        let find =
            |summary: &&Record| self.records.get(shard(summary))?.get()?.iter().find(|record| record.id == summary.id);
        Ok(summaries.iter().filter_map(find).collect())
    }

    /// For each term, the passages that hold it.
    pub async fn postings(&self, terms: &[Term]) -> Result<Vec<Vec<Posting>>, SiteError> {
        let shard = |&term: &Term| index::shard_of(term, self.index.len());
        self.load(&self.manifest.search.shards, &self.index, terms.iter().map(shard), Ok).await?;
        let find = |term: &Term| index::postings(self.index.get(shard(term))?.get()?, *term);
        Ok(terms.iter().map(|term| find(term).unwrap_or_default()).collect())
    }

    async fn once<'a, T>(&self, asset: &Asset, cell: &'a OnceCell<T>, parse: Parse<T>) -> Result<&'a T, SiteError> {
        if let Some(value) = cell.get() {
            return Ok(value);
        }
        let value = parse(self.store.read(asset).await?).map_err(|cause| asset.damaged(cause))?;
        Ok(cell.get_or_init(|| value))
    }

    async fn pieces<T>(&self, assets: &[Asset], parse: Parse<T>) -> Result<Vec<T>, SiteError> {
        let mut values = Vec::new();
        self.store.each(assets, &mut |content| parse(content).map(|value| values.push(value))).await?;
        Ok(values)
    }

    async fn load<T>(
        &self,
        assets: &[Asset],
        cells: &[OnceCell<T>],
        wanted: impl Iterator<Item = usize>,
        parse: Parse<T>,
    ) -> Result<(), SiteError> {
        let missing: BTreeSet<usize> =
            wanted.filter(|&shard| cells.get(shard).is_some_and(|cell| cell.get().is_none())).collect();
        if missing.is_empty() {
            return Ok(());
        }
        let assets: Vec<Asset> = missing.iter().map(|&shard| assets[shard].clone()).collect();
        for (shard, value) in missing.into_iter().zip(self.pieces(&assets, parse).await?) {
            cells[shard].get_or_init(|| value);
        }
        Ok(())
    }
}

type Parse<T> = fn(Vec<u8>) -> serde_json::Result<T>;
