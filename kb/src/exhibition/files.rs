//! The files of an exhibition, on disk or built in.

use std::io::ErrorKind;
use std::path::{Component, Path};

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};
use include_dir::{Dir, include_dir};

use super::Problem;

static DEMO: Dir = include_dir!("$CARGO_MANIFEST_DIR/demo");
static COSTUME: Dir = include_dir!("$CARGO_MANIFEST_DIR/costume");
const MAX_FILE_MEGABYTES: u64 = 256;

pub enum Files<'a> {
    Folder(&'a Path),
    Demo,
    /// Docent's own costume tables.
    Costume,
}

impl Files<'_> {
    fn built_in(&self) -> &'static Dir<'static> {
        if matches!(self, Files::Costume) { &COSTUME } else { &DEMO }
    }

    /// `None` if there is no such file.
    pub fn bytes(&self, path: &str) -> Result<Option<Vec<u8>>, Problem> {
        let Files::Folder(folder) = self else {
            return Ok(self.built_in().get_file(path).map(|file| file.contents().to_vec()));
        };
        let file = folder.join(path);
        match file.metadata() {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Ok(metadata) if metadata.len() > MAX_FILE_MEGABYTES * 1_000_000 => {
                Err(Problem::new(path, None, format!("it is over the limit of {MAX_FILE_MEGABYTES} MB")))
            }
            Ok(metadata) if !metadata.is_file() => Err(Problem::new(path, None, "it is no plain file")),
            _ => std::fs::read(file).map(Some).map_err(|cause| Problem::new(path, None, cause)),
        }
    }

    pub fn text(&self, path: &str) -> Result<Option<String>, Problem> {
        self.bytes(path)?.map(|bytes| decode(path, &bytes)).transpose()
    }

    /// A file that a cell names, which must lie in `subfolder` and not be a link to one outside it.
    pub fn within(&self, subfolder: &str, path: &str) -> Result<Vec<u8>, String> {
        let path = path.replace('\\', "/");
        let is_plain =
            !path.contains(':') && Path::new(&path).components().all(|part| matches!(part, Component::Normal(_)));
        let leads_out = |folder: &Path| {
            let (root, file) =
                (folder.canonicalize().ok()?.join(subfolder), folder.join(subfolder).join(&path).canonicalize().ok()?);
            Some(!file.starts_with(root))
        };
        if !is_plain || matches!(self, Files::Folder(folder) if leads_out(folder) == Some(true)) {
            return Err(format!("{path} leaves the folder {subfolder}/"));
        }
        let file = format!("{subfolder}/{path}");
        self.bytes(&file).map_err(|problem| problem.to_string())?.ok_or_else(|| format!("there is no {file}"))
    }

    /// The sorted names in a subfolder that have one of `extensions`. Hidden files and Office's lock files are passed over.
    pub fn list(&self, subfolder: &str, extensions: &[&str]) -> Result<Vec<String>, Problem> {
        let paths: Vec<std::path::PathBuf> = match self {
            Files::Demo | Files::Costume => {
                (if subfolder.is_empty() { Some(self.built_in()) } else { self.built_in().get_dir(subfolder) })
                    .into_iter()
                    .flat_map(Dir::files)
                    .map(|file| file.path().to_owned())
                    .collect()
            }
            Files::Folder(folder) => match folder.join(subfolder).read_dir() {
                Err(cause) if cause.kind() == ErrorKind::NotFound => Vec::new(),
                entries => entries
                    .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
                    .map_err(|cause| Problem::new(subfolder, None, cause))?,
            },
        };
        let wanted = paths.iter().filter(|path| {
            path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
        });
        let mut names: Vec<String> = wanted
            .filter_map(|path| Some(path.file_name()?.to_string_lossy().into_owned()))
            .filter(|name| !name.starts_with(['.', '~']))
            .collect();
        names.sort();
        Ok(names)
    }
}

/// In the encoding that a byte-order mark names, or UTF-8, or GBK, or UTF-16 without a mark. Lines end in `\n`.
pub fn decode(path: &str, bytes: &[u8]) -> Result<String, Problem> {
    let decode = |encoding: &'static Encoding, skip: usize| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes[skip..])
    };
    let has_line = |end: [u8; 2]| bytes.chunks(2).any(|unit| unit == end);
    let text = match Encoding::for_bom(bytes) {
        Some((encoding, length)) => decode(encoding, length),
        None if has_line([b'\n', 0]) || has_line([b'\r', 0]) => decode(UTF_16LE, 0),
        None if has_line([0, b'\n']) || has_line([0, b'\r']) => decode(UTF_16BE, 0),
        None => decode(UTF_8, 0).or_else(|| decode(GB18030, 0)),
    };
    let text = text.filter(|text| !text.contains('\0'));
    let text =
        text.ok_or_else(|| Problem::new(path, None, "it is not text in UTF-8, GBK or UTF-16; save it as UTF-8"))?;
    // Old programs end a file with Ctrl+Z.
    Ok(text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"))
}
