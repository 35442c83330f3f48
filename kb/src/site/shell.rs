//! The files that a browser needs before any chunk: the page, its styles and its service worker.
//!
//! The page carries the manifest and names every other file by hash, so old code never meets new data.

use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use docent_shared::site::{Chunk, Manifest, content_hash};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::writer::Writer;
use super::{BuildError, Parts};
use crate::exhibition::{Colours, origin};
use crate::html::{escape, fill, public, script, template};

pub fn public_file(writer: &Writer, name: &str) -> Result<String, BuildError> {
    writer.hashed(&format!("app/{name}"), public(name))
}

/// Gives its path.
pub fn styles(writer: &Writer, colours: Colours) -> Result<String, BuildError> {
    let sheets = ["base", "frame", "scan", "hall", "records", "ask", "costume", "table"]
        .map(|sheet| template(&format!("styles/{sheet}.css")));
    writer.hashed("app/styles.css", (compact(&sheets.concat()) + &colours.css()).as_bytes())
}

/// One of our own styles or scripts without its indentation and its lines of comment, which the first screen would wait for.
fn compact(source: &str) -> String {
    let mut kept = String::new();
    let mut is_in_comment = false;
    for line in source.lines().map(str::trim) {
        is_in_comment |= line.starts_with("/*");
        if !is_in_comment && !line.starts_with("//") && !line.is_empty() {
            kept.extend([line, "\n"]);
        }
        is_in_comment &= !line.ends_with("*/");
    }
    kept
}

pub struct Shell<'a> {
    pub manifest: &'a Manifest,
    /// Those that a browser stores.
    pub media: &'a [Chunk],
    /// The path of the style sheet.
    pub styles: String,
    /// How many lists of plain pages there are.
    pub page_lists: usize,
    pub colours: Colours,
}

impl Shell<'_> {
    pub fn write(self, writer: &Writer, parts: &Parts) -> Result<(), BuildError> {
        let Self { manifest, media, styles, page_lists, colours } = self;
        let own_script = |name: &str| writer.hashed(&format!("app/{name}"), compact(&template(name)).as_bytes());
        let files = [
            ("icon-192", public_file(writer, "icon-192.png")?),
            ("icon-512", public_file(writer, "icon-512.png")?),
            ("icon", public_file(writer, "icon.svg")?),
            ("styles", styles),
            ("kiosk", own_script("kiosk.js")?),
            ("place", own_script("place.js")?),
            ("start", own_script("start.js")?),
            ("script", writer.hashed("app/app.js", (parts.web)("app.js"))?),
        ];
        // Many hosts don't compress wasm, and some browsers can't unpack it. A browser needs only one of the two.
        let wasm = [
            ("packed", writer.hashed("app/app.bin", (parts.web)("app.gz"))?),
            ("wasm", writer.hashed("app/app.wasm", (parts.web)("app_bg.wasm"))?),
        ];
        let (about, colour) = (&manifest.exhibition, colours.primary.to_string());
        let icon = |file: usize, size: &str| json!({"src": files[file].1, "sizes": size, "type": "image/png", "purpose": "any maskable"});
        let installable = json!({
            "name": about.title.zh, "short_name": about.title.zh, "lang": "zh-Hans", "start_url": "./", "scope": "./", "display": "standalone",
            "background_color": "#f7f2e8", "theme_color": colour, "icons": [icon(0, "192x192"), icon(1, "512x512")],
        });
        let notice = [public("NOTICE.txt"), (parts.web)("notices.txt"), include_bytes!("../../../LICENSE")];
        // The mark tells a browser that the text is UTF-8, which many hosts don't.
        let notice = ["\u{feff}".as_bytes(), &notice.join(&b'\n')].concat();
        let mut unhashed = serde_json::Map::new();
        for (path, content) in [("app.webmanifest", installable.to_string().as_bytes()), ("NOTICE.txt", &notice)] {
            writer.file(path, content)?;
            unhashed.insert(path.into(), content_hash(content).into());
        }

        let (json, early) = (script(&serde_json::to_string(manifest)?), compact(&template("early.js")));
        let all = format!("{json}{early}{files:?}{wasm:?}{unhashed:?}");
        let version = content_hash(&[all.as_bytes(), public("index.html"), public("sw.js")].concat());
        let words = [
            ("version", version.clone()),
            ("manifest", json),
            ("early-hash", BASE64_STANDARD.encode(Sha256::digest(&early))),
            ("early", early),
            ("page-lists", page_lists.to_string()),
            ("language", about.language.clone().unwrap_or_default()),
            ("relay", about.relay.as_deref().and_then(origin).unwrap_or_default().to_owned()),
            ("title", escape(&about.title.zh)),
            ("description", escape(&about.subtitle.zh)),
            ("colour", colour),
        ];
        let page = fill(&template("index.html"), &[&files[..], &wasm[..], &words[..]].concat());
        writer.file("index.html", page.as_bytes())?;

        let scripts = manifest.bundles().map(|bundle| &bundle.script).into_iter().chain([&manifest.workers.script]);
        let thumbnails = manifest.samples.iter().map(|sample| &sample.thumbnail);
        let shell = files.iter().map(|(_, path)| path).chain(scripts).chain(thumbnails).chain(unhashed.keys());
        let site = json!({
            "version": version, "shell": shell.collect::<BTreeSet<_>>(), "hashes": unhashed, "packed": wasm[0].1, "wasm": wasm[1].1,
            "networks": manifest.networks().map(Chunk::path).collect::<BTreeSet<_>>(),
            "chunks": manifest.chunks().chain(media).map(Chunk::path).collect::<BTreeSet<_>>(),
        });
        writer.file("sw.js", &[format!("const SITE = {site};\n").as_bytes(), public("sw.js")].concat())
    }
}
