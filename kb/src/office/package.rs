//! The zip archive of XML parts that xlsx, docx and ods files are.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::sync::Arc;

use roxmltree::{Document, Node, ParsingOptions};
use zip::ZipArchive;

use super::Failure;
use crate::t;

const MAX_MEGABYTES: u64 = 512;
pub const MAX_BYTES: u64 = MAX_MEGABYTES * 1_000_000;
/// Of a part that is parsed whole.
const MAX_NODES: u32 = 20_000_000;

pub fn too_large() -> Failure {
    t!("解压后超过了 {MAX_MEGABYTES} MB 的上限", "it unpacks to more than the limit of {MAX_MEGABYTES} MB").into()
}

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// Each part's place, by its lower-case name.
    places: HashMap<String, usize>,
    /// One picture may stand in many cells.
    pictures: HashMap<String, Arc<[u8]>>,
}

impl<'a> Package<'a> {
    /// Checks its size by what it states, and then by unpacking, since the statement may lie.
    pub fn open(bytes: &'a [u8]) -> Result<Self, Failure> {
        let mut archive = ZipArchive::new(Cursor::new(bytes))?;
        if archive.decompressed_size().is_some_and(|size| size > u128::from(MAX_BYTES)) {
            return Err(too_large());
        }
        let mut room = MAX_BYTES;
        let mut places = HashMap::new();
        for index in 0..archive.len() {
            let part = archive.by_index(index)?;
            places.insert(String::from_utf8_lossy(part.name_raw()).replace('\\', "/").to_lowercase(), index);
            let size = std::io::copy(&mut part.take(room + 1), &mut std::io::sink())?;
            room = room.checked_sub(size).ok_or_else(too_large)?;
        }
        Ok(Self { archive, places, pictures: HashMap::new() })
    }

    pub fn bytes(&mut self, part: &str) -> Result<Option<Vec<u8>>, Failure> {
        let Some(&index) = self.places.get(&part.to_lowercase()) else { return Ok(None) };
        let mut bytes = Vec::new();
        self.archive.by_index(index)?.read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    pub fn text(&mut self, part: &str) -> Result<Option<String>, Failure> {
        Ok(self.bytes(part)?.map(String::from_utf8).transpose()?)
    }

    /// Empty if there is no such part.
    pub fn picture(&mut self, part: &str) -> Result<Arc<[u8]>, Failure> {
        if !self.pictures.contains_key(part) {
            let file = self.bytes(part)?.unwrap_or_default();
            self.pictures.insert(part.to_owned(), file.into());
        }
        Ok(self.pictures[part].clone())
    }

    /// The parts that `part` refers to, by the ids that it uses for them.
    pub fn links(&mut self, part: &str) -> Result<HashMap<String, String>, Failure> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let Some(text) = self.text(&resolve(folder, &format!("_rels/{name}.rels")))? else { return Ok(HashMap::new()) };
        let link = |node: Node| Some((node.attribute("Id")?.to_owned(), resolve(folder, node.attribute("Target")?)));
        Ok(parse(&text)?.descendants().filter_map(link).collect())
    }
}

/// `target` as seen from `folder`, without its `.` and `..`.
pub fn resolve(folder: &str, target: &str) -> String {
    let base = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in base.split('/').chain(target.split('/')) {
        match step {
            "" | "." => {}
            ".." if steps.last().is_some_and(|last| *last != "..") => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

pub fn parse(text: &str) -> Result<Document<'_>, Failure> {
    Ok(Document::parse_with_options(text, ParsingOptions { nodes_limit: MAX_NODES, ..ParsingOptions::default() })?)
}

/// The elements of this name under `node`, in any namespace.
pub fn named<'a, 'x>(node: Node<'a, 'x>, name: &'a str) -> impl Iterator<Item = Node<'a, 'x>> {
    node.descendants().filter(move |node| node.tag_name().name() == name)
}

/// In any namespace.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}
