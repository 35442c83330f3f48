//! Writes a site: the app, the records, the models and one manifest over them.

mod models;
mod pages;
mod policy;
mod publish;
mod sample;
mod shell;
pub mod vectors;
mod writer;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use docent_answer::library::AskError;
use docent_catalogue::indexes::embedder::Embedder;
use docent_catalogue::indexes::index::Index;
use docent_catalogue::site::Site;
use docent_shared::columns;
use docent_shared::costume::{Costume, Photograph};
use docent_shared::model::{CardModel, ModelError, ReaderFiles, ReaderModel};
use docent_shared::record::{Medium, MediumKind, Record, RecordId};
use docent_shared::site::{Asset, Bundle, FORMAT, MANIFEST, Manifest, Search, Workers, pieces, shard_of};
use docent_shared::weights::WeightsError;
use rayon::prelude::*;

pub use self::models::scan_files;
pub use self::publish::{FILES, FOLDERS};
use self::writer::Writer;
use crate::cache::Cache;
use crate::costume::{self, Tables};
use crate::exhibition::{Attachment, Exhibition, attachment};
use crate::folder::Folder;
use crate::ocr::{ConvertError, Hub, HubError};
use crate::t;

/// A shard holds up to about this many records. The number of shards is a power of two, so that it
/// rarely changes.
const SHARD_RECORDS: usize = 128;
const MOST_SHARDS: usize = 512;
/// The entities or facts in one piece of the costume graph, which a page parses without a stutter.
const COSTUME_PIECE: usize = 1500;

#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    #[error("{}", t!("{} 已经存在，而且不是 Docent 生成的网站；请换一个新的或空的文件夹", "{} exists and is not a Docent site; choose a new or empty folder", .0.display()))]
    Occupied(PathBuf),
    #[error("{}", t!("另一次生成正在写入 {}；请等它结束", "another build is writing {}", .0.display()))]
    Busy(PathBuf),
    #[error("{}", t!("无法写入 {}：{}", "could not write {}: {}", .0.display(), .1))]
    Disk(PathBuf, std::io::Error),
    #[error("samples/{}: {}", .0, attachment::advice(.1.clone()))]
    Sample(String, docent_shared::scan::PhotoError),
    #[error("could not index the passages: {0}")]
    Vectors(String),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Ask(#[from] AskError),
    #[error(transparent)]
    Hub(#[from] HubError),
    #[error(transparent)]
    Convert(#[from] ConvertError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
}

/// A wasm module and the script that loads it.
#[derive(Clone, Copy)]
pub struct Module<'a> {
    pub script: &'a [u8],
    pub wasm: &'a [u8],
}

/// These make a network of its weights, which takes Burn.
pub type LoadCard = fn(&[u8]) -> Result<Box<dyn CardModel>, ModelError>;
pub type LoadReader = fn(ReaderFiles) -> Result<Box<dyn ReaderModel>, ModelError>;

/// The compiled parts of every site.
pub struct Parts<'a> {
    pub app: Module<'a>,
    /// Its wasm, gzipped, since many hosts don't compress that.
    pub packed_app: &'a [u8],
    pub words_worker: Module<'a>,
    pub cpu_worker: Module<'a>,
    pub webgpu_worker: Module<'a>,
    pub heic_worker: Module<'a>,
    pub table: Module<'a>,
    pub card_model: &'a [u8],
    pub embedder_model: &'a [u8],
    pub reader_model: &'a [u8],
    pub question_model: &'a [u8],
    pub load_card: LoadCard,
    pub load_reader: LoadReader,
}

/// Builds beside `out`, and replaces it only when all is written. `note` hears what is being done.
pub fn build(
    exhibition: &Exhibition,
    parts: &Parts,
    hub: &Hub,
    cache: &Cache,
    out: &Path,
    note: &dyn Fn(&str),
) -> Result<Manifest, BuildError> {
    let writer = Writer::beside(out, cache.clone())?;
    let scanning = scan_files(parts.card_model, hub, cache, note)?;
    let models = models::write(&writer, &scanning, parts, !exhibition.costume.graph.entities.is_empty(), cache)?;

    note(&t!("正在写入记录", "writing the records"));
    let bundle = |module: Module, name: &str| {
        Ok::<_, BuildError>(Bundle {
            script: writer.hashed(&format!("app/{name}.js"), module.script)?,
            wasm: writer.asset(module.wasm)?,
        })
    };
    let ((costume, mut photos), records) =
        (costume_graph(&exhibition.costume, &writer)?, with_media(exhibition, &writer)?);
    photos.extend(
        records
            .iter()
            .flat_map(|record| &record.media)
            .map(|medium| medium.stored.clone())
            .filter(|asset| !asset.0.is_empty()),
    );
    let summaries: Vec<Record> = records.iter().map(Record::summary).collect();
    let mut manifest = Manifest {
        costume,
        photos,
        format: FORMAT,
        exhibition: exhibition.about.clone(),
        catalogue: pieces(&summaries).map(|piece| writer.json(columns::of(piece))).collect::<Result<_, _>>()?,
        records: shards(&records, &writer)?,
        search: search(&records, &Embedder::from_bytes(parts.embedder_model)?, &writer)?,
        rulings: Asset::default(),
        models,
        workers: Workers {
            script: shell::public_file(&writer, "worker.js")?,
            words: bundle(parts.words_worker, "words")?,
            cpu: bundle(parts.cpu_worker, "cpu")?,
            webgpu: bundle(parts.webgpu_worker, "webgpu")?,
            heic: bundle(parts.heic_worker, "heic")?,
        },
        table: bundle(parts.table, "table")?,
        samples: exhibition
            .samples
            .iter()
            .map(|(name, file)| sample::write(name, file, &writer))
            .collect::<Result<_, _>>()?,
    };
    let site = Site::new(manifest.clone(), Box::new(Folder(writer.folder()))).into();
    manifest.search.policy = pollster::block_on(policy::tuned(&site, exhibition, parts, note))?;
    if !exhibition.rulings.is_empty() {
        manifest.rulings =
            writer.json(pollster::block_on(policy::rulings(&site, exhibition, manifest.search.policy))?)?;
    }
    let styles = shell::styles(&writer, exhibition.colours)?;
    pages::write(&writer, &records, &exhibition.about, &styles)?;
    shell::write(&writer, &manifest, parts, styles, exhibition.colours)?;
    writer.file(MANIFEST, &serde_json::to_vec(&manifest)?)?;
    writer.publish()?;
    Ok(manifest)
}

fn with_media(exhibition: &Exhibition, writer: &Writer) -> Result<Vec<Record>, BuildError> {
    let write = |Attachment { kind, extension, content, alt, credit, line, .. }: &Attachment| {
        let stored = if *kind == MediumKind::Picture { writer.asset(content)? } else { Asset::default() };
        let path = writer.hashed(&format!("media/file.{extension}"), content)?;
        Ok(Medium { kind: *kind, path, stored, alt: alt.clone(), credit: credit.clone(), line: *line })
    };
    let written: Vec<Medium> = exhibition.media.par_iter().map(write).collect::<Result<_, BuildError>>()?;
    let mut media: HashMap<&RecordId, Vec<Medium>> = HashMap::new();
    for (attachment, medium) in exhibition.media.iter().zip(written) {
        media.entry(&attachment.record).or_default().push(medium);
    }
    let mut records = exhibition.records.clone();
    for record in &mut records {
        record.media = media.remove(&record.id).unwrap_or_default();
    }
    Ok(records)
}

fn shards(records: &[Record], writer: &Writer) -> Result<Vec<Asset>, BuildError> {
    let count = records.len().div_ceil(SHARD_RECORDS).next_power_of_two().min(MOST_SHARDS);
    let mut shards: Vec<Vec<&Record>> = vec![Vec::new(); count];
    records.iter().for_each(|record| shards[shard_of(&record.id, count)].push(record));
    let write = |mut shard: Vec<&Record>| {
        shard.sort_by_key(|record| &record.id);
        writer.json(shard)
    };
    shards.into_par_iter().map(write).collect()
}

fn search(records: &[Record], embedder: &Embedder, writer: &Writer) -> Result<Search, BuildError> {
    let (Index { passages, frequencies, shards }, vectors) =
        rayon::join(|| Index::of(records), || vectors::files(records, embedder));
    let shards = shards.par_iter().map(|shard| writer.asset(shard)).collect::<Result<_, _>>()?;
    Ok(Search {
        passages,
        frequencies: writer.json(frequencies)?,
        shards,
        vectors: vectors?.par_iter().map(|file| writer.asset(file)).collect::<Result<_, _>>()?,
        ..Search::default()
    })
}

/// With its photographs.
fn costume_graph(tables: &Tables, writer: &Writer) -> Result<(Vec<Asset>, Vec<Asset>), BuildError> {
    let (mut graph, mut photos) = (tables.graph.clone(), Vec::new());
    for costume::Photo { entity, jpeg, credit, alt } in &tables.photos {
        let image = writer.asset(jpeg)?;
        photos.push(image.clone());
        graph.entities[*entity].photos.push(Photograph { image, credit: credit.clone(), alt: alt.clone() });
    }
    // An entity has a description and may have a drawing.
    let entities =
        graph.entities.chunks(COSTUME_PIECE / 4).map(|piece| Costume { entities: piece.to_vec(), facts: Vec::new() });
    let facts = graph.facts.chunks(COSTUME_PIECE).map(|piece| Costume { entities: Vec::new(), facts: piece.to_vec() });
    Ok((entities.chain(facts).map(|piece| writer.json(piece)).collect::<Result<_, _>>()?, photos))
}
