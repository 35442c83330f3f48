//! The files that a browser needs before any chunk: the page, its styles and its service worker.
//!
//! The page carries the manifest and names every other file by hash, so old code never meets new data.

use docent_shared::site::{Chunk, Manifest, content_hash};
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::writer::Writer;
use super::{BuildError, Module};

static PUBLIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/../public");

fn public(name: &str) -> &'static [u8] {
    PUBLIC.get_file(name).expect("the names in this crate are of files in public/").contents()
}

pub fn public_file(writer: &Writer, name: &str) -> Result<String, BuildError> {
    writer.hashed(name, public(name))
}

pub fn write(writer: &Writer, manifest: &Manifest, app: Module) -> Result<(), BuildError> {
    let styles = ["base.css", "frame.css", "scan.css", "records.css", "ask.css", "costume.css"]
        .map(|sheet| public(&format!("styles/{sheet}")))
        .concat();
    let files = [
        ("styles", writer.hashed("styles.css", &styles)?),
        ("start", public_file(writer, "start.js")?),
        ("script", writer.hashed("app.js", app.script)?),
        ("wasm", writer.hashed("app.wasm", app.wasm)?),
        ("icon", public_file(writer, "icon.svg")?),
        ("icon-192", public_file(writer, "icon-192.png")?),
        ("icon-512", public_file(writer, "icon-512.png")?),
    ];
    let title = &manifest.exhibition.title;
    let icon = |file: usize, size: &str| json!({"src": files[file].1, "sizes": size, "type": "image/png", "purpose": "any maskable"});
    let installable = json!({
        "name": title.zh, "short_name": title.zh, "lang": "zh-Hans", "start_url": "./", "scope": "./", "display": "standalone",
        "background_color": "#f7f2e8", "theme_color": "#1d2f4f", "icons": [icon(5, "192x192"), icon(6, "512x512")],
    });
    writer.file("app.webmanifest", installable.to_string().as_bytes())?;
    writer.file("NOTICE.txt", public("NOTICE.txt"))?;

    // `<` is escaped so that no text of the curator's can close the script element.
    let json = serde_json::to_string(manifest)?.replace('<', "\\u003c");
    let version =
        content_hash(&[format!("{json}{files:?}").as_bytes(), public("index.html"), public("sw.js")].concat());
    let words = [
        ("version", version.clone()),
        ("manifest", json),
        (
            "relay",
            manifest.exhibition.relay.as_deref().and_then(crate::exhibition::origin).unwrap_or_default().to_owned(),
        ),
        ("title", escape(&title.zh)),
        ("description", escape(&manifest.exhibition.subtitle.zh)),
    ];
    writer.file(
        "index.html",
        fill(&String::from_utf8_lossy(public("index.html")), &[&files[..], &words[..]].concat()).as_bytes(),
    )?;

    let workers = &manifest.workers;
    let shell = files
        .iter()
        .map(|(_, path)| path)
        .chain([&workers.script, &workers.cpu.script, &workers.webgpu.script])
        .chain(manifest.samples.iter().map(|sample| &sample.thumbnail));
    let shell: std::collections::BTreeSet<&str> =
        shell.map(String::as_str).chain(["app.webmanifest", "NOTICE.txt"]).collect();
    let site =
        json!({"version": version, "shell": shell, "chunks": manifest.chunks().map(Chunk::path).collect::<Vec<_>>()});
    writer.file("sw.js", &[format!("const SITE = {site};\n").as_bytes(), public("sw.js")].concat())
}

/// Replaces each `{{name}}`, in one pass, so that a value is never searched for more.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    let piece = |piece: &str| {
        let filled = piece
            .split_once("}}")
            .and_then(|(name, rest)| Some(values.iter().find(|(key, _)| *key == name)?.1.clone() + rest));
        filled.unwrap_or_else(|| piece.to_owned())
    };
    template.split("{{").map(piece).collect()
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
