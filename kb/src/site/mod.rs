//! Writes a site: the app, the records, the models and one manifest over them.

mod hall;
mod media;
mod models;
mod pages;
mod policy;
mod publish;
mod sample;
mod shell;
pub mod vectors;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use docent_answer::library::{AskError, Library};
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::indexes::embedder::Embedder;
use docent_catalogue::indexes::index::Index;
use docent_catalogue::site::Site;
use docent_shared::columns;
use docent_shared::costume::{Costume, Photograph};
use docent_shared::hall::{Hall, PLAN, POSTER};
use docent_shared::model::{CardModel, ModelError, ReaderFiles, ReaderModel};
use docent_shared::record::{Record, RecordId};
use docent_shared::site::{Asset, Bundle, FORMAT, MANIFEST, Manifest, PageGroup, Search, Workers, pieces, shard_of};
use docent_shared::weights::WeightsError;
use rayon::prelude::*;

use self::media::Media;
pub use self::models::scan_files;
use self::pages::Pages;
pub use self::publish::{FILES, FOLDERS};
use self::shell::Shell;
use self::writer::Writer;
use crate::cache::Cache;
use crate::costume::{self, Tables};
use crate::exhibition::{Exhibition, renditions};
use crate::folder::Folder;
use crate::ocr::{ConvertError, Hub, HubError};
use crate::{english, t};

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
    #[error("samples/{}: {}", .0, renditions::advice(.1.clone()))]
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

/// These make a network of its weights, which takes Burn.
pub type LoadCard = fn(&[u8]) -> Result<Box<dyn CardModel>, ModelError>;
pub type LoadReader = fn(ReaderFiles) -> Result<Box<dyn ReaderModel>, ModelError>;

/// The compiled parts of every site.
pub struct Parts<'a> {
    /// A file that `docent-bundle` made, by its name.
    pub web: fn(&str) -> &'static [u8],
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
    let bundle = |name: &str| {
        Ok::<_, BuildError>(Bundle {
            script: writer.hashed(&format!("app/{name}.js"), (parts.web)(&format!("{name}.js")))?,
            wasm: writer.asset((parts.web)(&format!("{name}_bg.wasm")))?,
        })
    };
    let mut media = Media::new(&writer);
    let costume = costume_graph(&exhibition.costume, &writer, &mut media)?;
    let (mut attached, mut records) = (media.of(exhibition)?, exhibition.records.clone());
    for record in &mut records {
        record.media = attached.remove(&record.id).unwrap_or_default();
    }
    let [poster, plan] = [POSTER, PLAN].map(|id| attached.remove(&RecordId(id.into()))?.pop());
    let (media, stored_media) = media.finish()?;
    let catalogue = Catalogue::new(records.iter().map(Record::summary).collect());
    let phrasebook = english::phrasebook(exhibition);
    let mut manifest = Manifest {
        format: FORMAT,
        exhibition: exhibition.about.clone(),
        hall: hall::with_names(Hall { poster, plan, ..exhibition.hall.clone() }, &catalogue, &phrasebook),
        catalogue: pieces(catalogue.records())
            .map(|piece| writer.json(columns::of(piece)))
            .collect::<Result<_, _>>()?,
        records: shards(&records, &writer)?,
        phrasebook: writer.json(phrasebook.columns())?,
        search: search(&records, &Embedder::from_bytes(parts.embedder_model)?, &writer)?,
        rulings: Asset::default(),
        costume,
        media,
        models,
        workers: Workers {
            script: shell::public_file(&writer, "worker.js")?,
            words: bundle("words")?,
            cpu: bundle("cpu")?,
            webgpu: bundle("webgpu")?,
            heic: bundle("heic")?,
        },
        pages: page_groups(parts, &writer)?,
        samples: exhibition
            .samples
            .iter()
            .map(|(name, file)| sample::write(name, file, &writer))
            .collect::<Result<_, _>>()?,
    };
    let open = |manifest: &Manifest| Library::from(Site::new(manifest.clone(), Box::new(Folder(writer.folder()))));
    let site = open(&manifest);
    manifest.search.policy = pollster::block_on(policy::tuned(&site, exhibition, parts, note))?;
    if !exhibition.rulings.is_empty() {
        manifest.rulings =
            writer.json(pollster::block_on(policy::rulings(&site, exhibition, manifest.search.policy))?)?;
    }
    let site = open(&manifest);
    pollster::block_on(hall::suggest(&mut manifest.hall, &site, exhibition, &phrasebook))?;

    let styles = shell::styles(&writer, exhibition.colours)?;
    let (about, hall) = (&exhibition.about, &manifest.hall);
    Pages { exhibition: about, hall, catalogue: &catalogue, phrasebook: &phrasebook, styles: &styles }
        .write(&writer, &records)?;
    let page_lists = pages::write_lists(&writer, &records)?;
    Shell { manifest: &manifest, media: &stored_media, styles, page_lists, colours: exhibition.colours }
        .write(&writer, parts)?;
    writer.file(MANIFEST, &serde_json::to_vec(&manifest)?)?;
    writer.publish()?;
    Ok(manifest)
}

fn page_groups(parts: &Parts, writer: &Writer) -> Result<Vec<PageGroup>, BuildError> {
    let groups: BTreeMap<String, Vec<String>> = serde_json::from_slice((parts.web)("pages.json"))?;
    let module = |name: &String| writer.asset((parts.web)(&format!("{name}.wasm")));
    let group = |(name, files): (String, Vec<String>)| {
        Ok(PageGroup { name, modules: files.iter().map(module).collect::<Result<_, _>>()? })
    };
    groups.into_iter().map(group).collect()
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

fn costume_graph(tables: &Tables, writer: &Writer, media: &mut Media) -> Result<Vec<Asset>, BuildError> {
    let mut graph = tables.graph.clone();
    for costume::Photo { entity, jpeg, credit, alt } in &tables.photos {
        let path = media.stored_picture(jpeg)?;
        graph.entities[*entity].photos.push(Photograph { path, credit: credit.clone(), alt: alt.clone() });
    }
    // An entity has a description and may have a drawing.
    let entities =
        graph.entities.chunks(COSTUME_PIECE / 4).map(|piece| Costume { entities: piece.to_vec(), facts: Vec::new() });
    let facts = graph.facts.chunks(COSTUME_PIECE).map(|piece| Costume { entities: Vec::new(), facts: piece.to_vec() });
    entities.chain(facts).map(|piece| writer.json(piece)).collect()
}
