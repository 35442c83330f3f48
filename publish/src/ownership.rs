//! Tells Docent's objects from anyone else's. Only Docent's are ever replaced or deleted.
//!
//! Each object carries its own proof, so the bucket holds no list that could be out of date or name a withdrawn person.
//! The proof is the label that an upload gave it or, for a site that was uploaded by other means, its content.

use std::collections::BTreeMap;

use docent_shared::record::RecordId;
use docent_shared::site::{MANIFEST, content_hash};

use crate::client::{Client, MAX_BYTES};
use crate::error::PublishError;
use crate::listing::Object;
use crate::site::{File, RECORDS, is_site_path, named_hash};

/// The start and end of a path, and texts that every such file of a site has.
const FINGERPRINTS: [(&str, &str, &[&str]); 6] = [
    ("NOTICE.txt", "", &["built with Docent"]),
    ("app.webmanifest", "", &["\"app/icon-192-", "\"app/icon-512-"]),
    (MANIFEST, "", &["\"format\":", "\"catalogue\":"]),
    ("index.html", "", &["id=\"manifest\"", "\"catalogue\":"]),
    ("sw.js", "", &["const SITE = {", "docent-shell-"]),
    (RECORDS, ".html", &["href=\"../app/styles-", "class=\"masthead\""]),
];
/// The same for a sitemap.
const SITEMAP_TEXTS: &[&str] = &["/records/", ".html\n"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finding {
    /// Docent's, and just as the site has it.
    Current,
    /// Docent's, and to be replaced or deleted.
    Outdated,
    Foreign,
}

/// It holds the path, since a copy of an object keeps the label, and is the property of whoever made it.
pub fn label(file: &File) -> String {
    format!("{}-{}", content_hash(file.path.as_bytes()), file.md5)
}

/// `file` is what the site has at the object's path.
pub fn inspect(client: &Client, object: &Object, file: Option<&File>) -> Result<Finding, PublishError> {
    let path = object.path.as_str();
    if !is_site_path(path) {
        return Ok(Finding::Foreign);
    }
    let found = client.label(path)?;
    if found.is_some() && found == file.map(label) {
        return Ok(Finding::Current);
    }
    // An object that was uploaded by other means is sent again, since its headers may be wrong.
    let is_the_same = file.is_some_and(|file| file.md5 == object.etag || named_hash(path).is_some());
    let is_ours = is_the_same || is_label_of(path, found) || (object.bytes <= MAX_BYTES && is_built(client, path)?);
    Ok(if is_ours { Finding::Outdated } else { Finding::Foreign })
}

fn is_label_of(path: &str, label: Option<String>) -> bool {
    label.is_some_and(|label| label.starts_with(&content_hash(path.as_bytes())))
}

/// Whether a build wrote an object that has no label.
fn is_built(client: &Client, path: &str) -> Result<bool, PublishError> {
    if named_hash(path).is_none() && fingerprint(path).is_none() && !is_list_of_pages(path) {
        return Ok(false);
    }
    match client.get(path) {
        Ok(content) => Ok(is_built_content(path, &content)),
        Err(PublishError::Refused(404, _, _)) => Ok(false),
        Err(error) => Err(error),
    }
}

/// Whether a path has only digits between `start` and `end`.
fn is_numbered(path: &str, start: &str, end: &str) -> bool {
    let number = path.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    number.is_some_and(|number| !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
}

fn is_list_of_pages(path: &str) -> bool {
    is_numbered(path, "records/pages-", ".json")
}

fn fingerprint(path: &str) -> Option<&'static [&'static str]> {
    if path == "records/sitemap.txt" || is_numbered(path, "records/sitemap-", ".txt") {
        return Some(SITEMAP_TEXTS);
    }
    let found = FINGERPRINTS.into_iter().find(|&(start, end, _)| path.starts_with(start) && path.ends_with(end));
    found.map(|(_, _, texts)| texts)
}

fn is_built_content(path: &str, content: &[u8]) -> bool {
    if let Some(hash) = named_hash(path) {
        return hash == content_hash(content);
    }
    if is_list_of_pages(path) {
        let list = serde_json::from_slice::<BTreeMap<String, String>>(content);
        return list.is_ok_and(|list| list.into_iter().all(|(id, page)| RecordId(id).page() == page));
    }
    let content = String::from_utf8_lossy(content);
    fingerprint(path).is_some_and(|texts| texts.iter().all(|text| content.contains(*text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_alone_proves_nothing() {
        let hashed = format!("app/main-{}.js", content_hash(b"ours"));
        assert!(is_built_content(&hashed, b"ours"));
        assert!(!is_built_content(&hashed, b"another bundler's"));
        for path in ["index.html", "sw.js", MANIFEST, "records/project-plan.html", "records/minutes.pdf"] {
            assert!(!is_built_content(path, b"<h1>The county's own</h1>"), "{path}");
        }
        for path in ["app/", "app/..", "media/logo.png", "records/2024/a.html", "CNAME"] {
            assert!(!is_site_path(path), "{path}");
        }
    }

    #[test]
    fn the_manifest_of_each_format_is_known() {
        for format in 1..=2 {
            let path = format!("{}/../tests/frozen/{format}/site/{MANIFEST}", env!("CARGO_MANIFEST_DIR"));
            assert!(is_built_content(MANIFEST, &std::fs::read(path).unwrap()), "{format}");
        }
    }

    #[test]
    fn a_label_holds_for_its_own_path_only() {
        let file = File { path: "records/object-1.html".into(), bytes: 1, md5: "ab".into() };
        assert!(is_label_of(&file.path, Some(label(&file))));
        assert!(!is_label_of("records/copy.html", Some(label(&file))));
        assert!(!is_label_of(&file.path, None));
    }

    #[test]
    fn lists_are_known_by_their_exact_names_and_their_content() {
        let list = serde_json::json!({"article:染布": RecordId("article:染布".into()).page()}).to_string();
        let sitemap = "https://guide.example.org/records/object-1.html\n";
        for (path, content, is_ours) in [
            ("records/pages-0.json", list.as_str(), true),
            ("records/pages-12.json", "{}", true),
            ("records/pages-0.json", r#"{"article:染布": "records/other.html"}"#, false),
            ("records/pages-0.json", "[]", false),
            ("records/pages-old.json", "{}", false),
            ("records/object-1.json", "{}", false),
            ("records/sitemap.txt", sitemap, true),
            ("records/sitemap-2.txt", sitemap, true),
            ("records/sitemap-.txt", sitemap, false),
            ("records/sitemap-backup.txt", sitemap, false),
        ] {
            assert_eq!(is_built_content(path, content.as_bytes()), is_ours, "{path} {content}");
        }
    }
}
