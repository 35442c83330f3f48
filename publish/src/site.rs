//! A built site's files, and the headers that each is served with.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use docent_kb::site::{FILES, FOLDERS};
use docent_shared::site::{MANIFEST, Manifest};

use crate::error::PublishError;

pub const RECORDS: &str = "records/";
/// The digits of `docent_shared::site::content_hash`.
const HASH_DIGITS: usize = 20;

const TYPES: [(&str, &str); 19] = [
    ("html", "text/html; charset=utf-8"),
    ("css", "text/css; charset=utf-8"),
    ("js", "text/javascript; charset=utf-8"),
    ("txt", "text/plain; charset=utf-8"),
    ("json", "application/json"),
    ("webmanifest", "application/manifest+json"),
    ("wasm", "application/wasm"),
    ("woff2", "font/woff2"),
    ("svg", "image/svg+xml"),
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("webp", "image/webp"),
    ("mp3", "audio/mpeg"),
    ("m4a", "audio/mp4"),
    ("wav", "audio/wav"),
    ("ogg", "audio/ogg"),
    ("mp4", "video/mp4"),
    ("webm", "video/webm"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    /// From the top of the site, with `/` between its parts.
    pub path: String,
    pub bytes: u64,
    /// What a bucket gives as the ETag of the same content.
    pub md5: String,
}

pub struct Site {
    folder: PathBuf,
    pub manifest: Manifest,
    /// Only Docent's own: nothing else that lies in the folder is published.
    pub files: Vec<File>,
}

impl Site {
    pub fn open(folder: &Path) -> Result<Self, PublishError> {
        let no_site = || PublishError::NoSite(folder.to_owned());
        let json = fs::read(folder.join(MANIFEST)).map_err(|_| no_site())?;
        let manifest = Manifest::parse(&json).map_err(|_| no_site())?;
        let paths = paths(folder).map_err(|cause| PublishError::Disk(folder.to_owned(), cause))?;
        let present: HashSet<&str> = paths.iter().map(String::as_str).collect();
        let is_whole = FILES.into_iter().all(|name| present.contains(name))
            && manifest.chunks().all(|chunk| present.contains(chunk.path().as_str()));
        if !is_whole {
            return Err(no_site());
        }

        let mut files = Vec::new();
        for path in paths {
            let content = read(folder, &path)?;
            files.push(File { path, bytes: content.len() as u64, md5: md5_of(&content) });
        }
        if read(folder, MANIFEST)? != json {
            return Err(PublishError::Changed);
        }
        Ok(Self { folder: folder.to_owned(), manifest, files })
    }

    /// Fails if the file is no longer what it was when the site was opened, so that two builds never mix.
    pub fn content(&self, file: &File) -> Result<Vec<u8>, PublishError> {
        let content = read(&self.folder, &file.path)?;
        if md5_of(&content) == file.md5 { Ok(content) } else { Err(PublishError::Changed) }
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.iter().find(|file| file.path == path)
    }

    pub fn video(&self) -> Option<&File> {
        self.files.iter().find(|file| content_type(&file.path).starts_with("video/"))
    }
}

fn read(folder: &Path, path: &str) -> Result<Vec<u8>, PublishError> {
    fs::read(folder.join(path)).map_err(|cause| match cause.kind() {
        std::io::ErrorKind::NotFound => PublishError::Changed,
        _ => PublishError::Disk(folder.join(path), cause),
    })
}

/// Links are not followed.
fn paths(folder: &Path) -> std::io::Result<Vec<String>> {
    let mut paths = Vec::from(FILES.map(String::from));
    for name in FOLDERS.into_iter().filter(|name| folder.join(name).is_dir()) {
        for entry in folder.join(name).read_dir()? {
            paths.push(format!("{name}/{}", entry?.file_name().to_string_lossy()));
        }
    }
    let is_file = |path: &str| folder.join(path).symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    paths.retain(|path| is_site_path(path) && is_file(path));
    paths.sort();
    Ok(paths)
}

/// Whether a build could have written a file at this path.
pub fn is_site_path(path: &str) -> bool {
    let Some((folder, name)) = path.split_once('/') else { return FILES.contains(&path) };
    let is_plain =
        name.starts_with(|c: char| c != '.') && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    FOLDERS.contains(&folder) && is_plain && (path.starts_with(RECORDS) || named_hash(path).is_some())
}

/// The hash in the name of a file that is named by its content.
pub fn named_hash(path: &str) -> Option<&str> {
    let is_hash = |part: &&str| part.len() == HASH_DIGITS && part.bytes().all(|byte| byte.is_ascii_hexdigit());
    if path.starts_with(RECORDS) { None } else { path.rsplit(['/', '-', '.']).find(is_hash) }
}

pub fn md5_of(content: &[u8]) -> String {
    format!("{:x}", md5::compute(content))
}

pub fn content_type(path: &str) -> &'static str {
    let extension = path.rsplit('.').next().unwrap_or_default();
    let known = TYPES.into_iter().find(|(known, _)| *known == extension);
    known.map_or("application/octet-stream", |(_, media_type)| media_type)
}

pub fn cache_control(path: &str) -> &'static str {
    if named_hash(path).is_some() { "public, max-age=31536000, immutable" } else { "no-cache" }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// The least that is a site, and these files too. Each holds its own path.
    pub fn built(paths: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for path in FILES.iter().chain(paths) {
            let file = folder.path().join(path);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, path).unwrap();
        }
        fs::write(folder.path().join(MANIFEST), serde_json::to_vec(&Manifest::default()).unwrap()).unwrap();
        folder
    }

    #[test]
    fn only_what_a_build_writes_is_published() {
        let folder = built(&[".env", "register.xlsx", "records/.hidden", "media/notes.txt", "records/object-1.json"]);
        let site = Site::open(folder.path()).unwrap();
        assert_eq!(site.files.len(), FILES.len() + 1);
        assert!(site.file("records/object-1.json").is_some());
    }

    #[test]
    fn a_site_that_changes_or_lacks_a_file_is_refused() {
        let folder = built(&[]);
        let site = Site::open(folder.path()).unwrap();
        fs::write(folder.path().join("sw.js"), "rebuilt").unwrap();
        assert!(matches!(site.content(site.file("sw.js").unwrap()), Err(PublishError::Changed)));
        fs::remove_file(folder.path().join("sw.js")).unwrap();
        assert!(matches!(Site::open(folder.path()), Err(PublishError::NoSite(_))));
    }

    #[test]
    fn only_a_file_that_is_named_by_its_content_is_cached_for_ever() {
        for path in ["chunks/0123456789abcdef0123.bin", "app/icon-192-0123456789abcdef0123.png"] {
            assert!(cache_control(path).contains("immutable"), "{path}");
        }
        for path in ["sw.js", "records/object-0123456789abcdef0123.html"] {
            assert_eq!(cache_control(path), "no-cache");
        }
        assert_eq!(content_type("media/file-0123456789abcdef0123.m4a"), "audio/mp4");
        assert_eq!(content_type("chunks/0123456789abcdef0123.bin"), "application/octet-stream");
    }
}
