//! The site format: one versioned manifest over content-hashed, compressed chunks.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::GzEncoder;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::hall::Hall;
use crate::known::KnownAnswers;
use crate::model::ClassifierFiles;
use crate::policy::Policy;
use crate::record::{Record, RecordId};

pub const FORMAT: u32 = 3;
/// The manifest's place in a site folder.
pub const MANIFEST: &str = "docent.json";
/// The most that one chunk may unpack to.
pub const MAX_CHUNK_BYTES: u64 = 64 << 20;
/// Of a header with no name or comment, as [`Chunk::pack`] writes it.
const GZIP_HEADER_BYTES: usize = 10;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SiteError {
    #[error("could not read {path}: {cause}")]
    Unavailable { path: String, cause: String },
    #[error("{0} stopped coming")]
    Silent(String),
    #[error("{path} is damaged: {cause}")]
    Damaged { path: String, cause: String },
    #[error("the site has format {0}, which needs a newer Docent")]
    Newer(u32),
}

impl SiteError {
    pub fn unavailable(path: &str, cause: impl ToString) -> Self {
        Self::Unavailable { path: path.to_owned(), cause: cause.to_string() }
    }

    pub fn damaged(path: &str, cause: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), cause: cause.to_string() }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub exhibition: Exhibition,
    /// The summary of every record, in pieces of [`crate::columns`] that follow each other.
    pub catalogue: Vec<Asset>,
    /// Whole records, as JSON arrays. [`shard_of`] says which one holds a record.
    pub records: Vec<Asset>,
    pub search: Search,
    pub models: Models,
    pub workers: Workers,
    /// The code of the pages that are fetched on need.
    #[serde(default)]
    pub pages: Vec<PageGroup>,
    pub samples: Vec<Sample>,
    /// The costume graph, which a site may lack, as JSON objects whose entities and facts follow each other.
    pub costume: Vec<Asset>,
    /// The files of `media/` that a browser stores for offline use, as a JSON array of [`Chunk`]s, if there are any.
    #[serde(default)]
    pub media: Asset,
    /// English and pinyin for names and short values.
    #[serde(default)]
    pub phrasebook: Asset,
    #[serde(default)]
    pub hall: Hall,
    /// The curator's rulings on answers as a JSON array, if there are any.
    pub rulings: Asset,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exhibition {
    pub title: Bilingual,
    pub subtitle: Bilingual,
    pub footer: Bilingual,
    /// The address of the relay, if the curator runs one.
    pub relay: Option<String>,
    /// The relay has the costume graph in Neo4j.
    pub neo4j: bool,
    /// Visitors may send the museum a question that got no answer, or a wrong one.
    #[serde(default)]
    pub collects_questions: bool,
    /// Where the site is published. It ends in a slash.
    pub address: Option<String>,
    /// The licence number that sites in mainland China must show.
    pub icp: Option<String>,
    /// `zh` or `en`, if the site offers only one.
    pub language: Option<String>,
    pub inheritors: usize,
    pub projects: usize,
    #[serde(default)]
    pub objects: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bilingual {
    pub zh: String,
    pub en: String,
}

/// The keyword index, the vector index, and how the two are used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub passages: u32,
    /// In how many passages each character occurs, as a JSON object.
    pub frequencies: Asset,
    pub shards: Vec<Asset>,
    /// usearch indexes of the passages, each of a share of the records. A site may lack them, and the models for reading.
    pub vectors: Vec<Asset>,
    pub policy: Policy,
}

/// Each is a weights file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Models {
    pub detector: Asset,
    pub orienter: Asset,
    pub recogniser: Asset,
    pub card: Asset,
    pub embedder: Asset,
    pub reader: Asset,
    pub question: Asset,
    #[serde(default)]
    pub classifiers: ClassifierFiles<Asset>,
    #[serde(default)]
    pub known: KnownAnswers,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Workers {
    /// The script that starts any worker.
    pub script: String,
    /// The engine without a network, which answers by keywords.
    pub words: Bundle,
    pub cpu: Bundle,
    pub webgpu: Bundle,
    /// Turns a HEIC photo into a JPEG.
    #[serde(default)]
    pub heic: Bundle,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub script: String,
    pub wasm: Asset,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PageGroup {
    pub name: String,
    /// Wasm modules, in the order in which they are started.
    pub modules: Vec<Asset>,
}

/// A card that a visitor can try without taking a photo.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    pub name: String,
    pub photo: Asset,
    pub thumbnail: String,
}

/// Bytes kept as one or more chunks, so that a broken download resumes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Asset(pub Vec<Chunk>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// [`content_hash`] of the file as stored.
    pub hash: String,
    pub bytes: u64,
    /// Only a picture or a sound has one. It is not packed, so that the browser can show or play it as it is.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub extension: String,
}

impl Manifest {
    pub fn parse(json: &[u8]) -> Result<Self, SiteError> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let damaged = |cause: serde_json::Error| SiteError::damaged(MANIFEST, cause);
        let Version { format } = serde_json::from_slice(json).map_err(damaged)?;
        if format > FORMAT {
            return Err(SiteError::Newer(format));
        }
        serde_json::from_slice(json).map_err(damaged)
    }

    /// What an answer needs beyond keywords.
    pub fn for_reading(&self) -> impl Iterator<Item = &Asset> {
        [&self.models.reader, &self.models.question, &self.models.embedder].into_iter().chain(&self.search.vectors)
    }

    /// All that is of no use to a browser that can't run the networks.
    pub fn networks(&self) -> impl Iterator<Item = &Chunk> {
        let code = [&self.workers.cpu.wasm, &self.workers.webgpu.wasm, &self.workers.heic.wasm];
        self.models.for_scanning().into_iter().chain(self.for_reading()).chain(code).flat_map(|asset| &asset.0)
    }

    /// The code of the workers.
    pub fn bundles(&self) -> [&Bundle; 4] {
        let Workers { words, cpu, webgpu, heic, .. } = &self.workers;
        [words, cpu, webgpu, heic]
    }

    /// Every chunk of the site, but for those that `media` lists.
    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        let samples = self.samples.iter().map(|sample| &sample.photo);
        let pages = self.pages.iter().flat_map(|group| &group.modules);
        let code = self.bundles().map(|bundle| &bundle.wasm).into_iter().chain(pages);
        let search =
            self.search.shards.iter().chain([&self.search.frequencies, &self.rulings, &self.media, &self.phrasebook]);
        (self.catalogue.iter().chain(&self.costume).chain(code))
            .chain(&self.records)
            .chain(search)
            .chain(self.models.for_scanning())
            .chain(self.models.for_answering())
            .chain(self.for_reading())
            .chain(samples)
            .flat_map(|asset| &asset.0)
    }
}

impl Exhibition {
    /// The record's public address, which its label's QR code holds.
    pub fn address_of(&self, id: &RecordId) -> Option<String> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b":-_.".contains(&byte);
        let escaped: String =
            id.0.bytes()
                .map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") })
                .collect();
        Some(format!("{}#/record/{escaped}", self.address.as_deref()?))
    }

    /// The reverse of [`Exhibition::address_of`].
    pub fn record_at(&self, address: &str) -> Option<RecordId> {
        let mut pieces = address.strip_prefix(self.address.as_deref()?)?.strip_prefix("#/record/")?.split('%');
        let mut bytes = pieces.next()?.as_bytes().to_vec();
        for piece in pieces {
            bytes.push(u8::from_str_radix(piece.get(..2)?, 16).ok()?);
            bytes.extend(piece[2..].bytes());
        }
        String::from_utf8(bytes).ok().map(RecordId)
    }
}

impl Models {
    pub fn for_scanning(&self) -> [&Asset; 4] {
        [&self.detector, &self.orienter, &self.recogniser, &self.card]
    }

    /// What every answer needs.
    pub fn for_answering(&self) -> [&Asset; 4] {
        let ClassifierFiles { planner, topics, weigher, scorer } = &self.classifiers;
        [planner, topics, weigher, scorer]
    }
}

impl Asset {
    /// As stored and as downloaded.
    pub fn bytes(&self) -> u64 {
        self.0.iter().map(|chunk| chunk.bytes).sum()
    }

    /// The error for content that is not what it should be.
    pub fn damaged(&self, cause: impl ToString) -> SiteError {
        SiteError::damaged(&self.0.first().map(Chunk::path).unwrap_or_default(), cause)
    }
}

impl Chunk {
    /// Compresses `content`, giving the chunk and its file.
    pub fn pack(content: &[u8]) -> std::io::Result<(Chunk, Vec<u8>)> {
        let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(content)?;
        let file = encoder.finish()?;
        Ok((Chunk::of(&file), file))
    }

    /// Of a file that [`Chunk::pack`] made.
    pub fn of(file: &[u8]) -> Chunk {
        Chunk { hash: content_hash(file), bytes: file.len() as u64, extension: String::new() }
    }

    /// Not `.gz`, which some hosts unpack on the way and others refuse.
    pub fn path(&self) -> String {
        match self.extension.as_str() {
            "" => format!("chunks/{}.bin", self.hash),
            extension => format!("media/file-{}.{extension}", self.hash),
        }
    }

    pub fn verify(&self, file: &[u8]) -> Result<(), SiteError> {
        if content_hash(file) != self.hash {
            return Err(SiteError::damaged(&self.path(), "its hash is wrong"));
        }
        Ok(())
    }

    /// Appends the content of a verified `file`.
    pub fn unpack(&self, file: &[u8], content: &mut Vec<u8>) -> Result<(), SiteError> {
        // The hash vouches for the file, and gzip's own check would add 16 kB to the first screen. So its header is skipped.
        let deflated = file.get(GZIP_HEADER_BYTES..).unwrap_or_default();
        match DeflateDecoder::new(deflated).take(MAX_CHUNK_BYTES + 1).read_to_end(content) {
            Ok(count) if count as u64 <= MAX_CHUNK_BYTES => Ok(()),
            Ok(_) => Err(SiteError::damaged(&self.path(), "it unpacks to more than 64 MiB")),
            Err(cause) => Err(SiteError::damaged(&self.path(), cause)),
        }
    }
}

/// SHA-256 in hexadecimal.
pub fn sha256(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// The first 80 bits of SHA-256: enough to name a file and to notice damage.
pub fn content_hash(bytes: &[u8]) -> String {
    sha256(bytes)[..20].to_owned()
}

/// The catalogue's pieces. Each ends after a record that its id chooses, so a new row changes one piece.
pub fn pieces(summaries: &[Record]) -> impl Iterator<Item = &[Record]> {
    summaries.split_inclusive(|record| record.id.spread().is_multiple_of(400)).flat_map(|piece| piece.chunks(800))
}

/// Which of `shards` holds a record. It depends on the id alone, so an edit changes one shard.
pub fn shard_of(id: &RecordId, shards: usize) -> usize {
    let digest = Sha256::digest(id.0.as_bytes());
    usize::from(u16::from_le_bytes([digest[0], digest[1]])) % shards.max(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_unpacks_and_notices_any_changed_byte() {
        let (chunk, file) = Chunk::pack("云锦".as_bytes()).unwrap();
        let mut content = Vec::new();
        chunk.verify(&file).unwrap();
        chunk.unpack(&file, &mut content).unwrap();
        assert_eq!(content, "云锦".as_bytes());
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 1;
            assert!(chunk.verify(&changed).is_err());
        }
    }

    #[test]
    fn an_address_leads_back_to_its_record_and_another_sites_to_none() {
        let exhibition = Exhibition { address: Some("https://a.org/hall/".into()), ..Exhibition::default() };
        let id = RecordId("article:蜡 50%".into());
        let address = exhibition.address_of(&id).unwrap();
        assert_eq!(address, "https://a.org/hall/#/record/article:%E8%9C%A1%2050%25");
        assert_eq!(
            [exhibition.record_at(&address), exhibition.record_at(&address.replace("a.org", "b.org"))],
            [Some(id), None]
        );
    }

    #[test]
    fn a_later_format_is_named_before_its_fields_are_read() {
        assert_eq!(Manifest::parse(br#"{"format": 4, "records": 5}"#), Err(SiteError::Newer(4)));
    }
}
