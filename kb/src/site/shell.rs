//! The files that a browser needs before any chunk: the page, its styles and its service worker.
//!
//! The page carries the manifest and names every other file by hash, so old code never meets new data.

use docent_shared::site::{Chunk, Manifest, content_hash};
use serde_json::json;

use super::writer::Writer;
use super::{BuildError, Parts};
use crate::exhibition::{Colours, origin};
use crate::html::{escape, fill, public, script, template};

pub fn public_file(writer: &Writer, name: &str) -> Result<String, BuildError> {
    writer.hashed(&format!("app/{name}"), public(name))
}

/// Gives its path.
pub fn styles(writer: &Writer, colours: Colours) -> Result<String, BuildError> {
    let sheets = ["base", "frame", "scan", "records", "ask", "costume", "table"]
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

pub fn write(
    writer: &Writer,
    manifest: &Manifest,
    parts: &Parts,
    styles: String,
    colours: Colours,
) -> Result<(), BuildError> {
    let files = [
        ("icon-192", public_file(writer, "icon-192.png")?),
        ("icon-512", public_file(writer, "icon-512.png")?),
        ("icon", public_file(writer, "icon.svg")?),
        ("styles", styles),
        ("start", writer.hashed("app/start.js", compact(&template("start.js")).as_bytes())?),
        ("kiosk", writer.hashed("app/kiosk.js", compact(&template("kiosk.js")).as_bytes())?),
        ("script", writer.hashed("app/app.js", parts.app.script)?),
    ];
    // A browser needs only one of the two.
    let wasm = [
        ("packed", writer.hashed("app/app.bin", parts.packed_app)?),
        ("wasm", writer.hashed("app/app.wasm", parts.app.wasm)?),
    ];
    let (about, colour) = (&manifest.exhibition, colours.primary.to_string());
    let icon = |file: usize, size: &str| json!({"src": files[file].1, "sizes": size, "type": "image/png", "purpose": "any maskable"});
    let installable = json!({
        "name": about.title.zh, "short_name": about.title.zh, "lang": "zh-Hans", "start_url": "./", "scope": "./", "display": "standalone",
        "background_color": "#f7f2e8", "theme_color": colour, "icons": [icon(0, "192x192"), icon(1, "512x512")],
    });
    writer.file("app.webmanifest", installable.to_string().as_bytes())?;
    writer.file("NOTICE.txt", &[public("NOTICE.txt"), b"\n", include_bytes!("../../../LICENSE")].concat())?;

    let json = script(&serde_json::to_string(manifest)?);
    let version =
        content_hash(&[format!("{json}{files:?}{wasm:?}").as_bytes(), public("index.html"), public("sw.js")].concat());
    let words = [
        ("version", version.clone()),
        ("manifest", json),
        ("relay", about.relay.as_deref().and_then(origin).unwrap_or_default().to_owned()),
        ("title", escape(&about.title.zh)),
        ("description", escape(&about.subtitle.zh)),
        ("colour", colour),
    ];
    writer
        .file("index.html", fill(&template("index.html"), &[&files[..], &wasm[..], &words[..]].concat()).as_bytes())?;

    let scripts = manifest.bundles().map(|bundle| &bundle.script).into_iter().chain([&manifest.workers.script]);
    let shell = files
        .iter()
        .map(|(_, path)| path)
        .chain(scripts)
        .chain(manifest.samples.iter().map(|sample| &sample.thumbnail));
    let shell: std::collections::BTreeSet<&str> =
        shell.map(String::as_str).chain(["app.webmanifest", "NOTICE.txt"]).collect();
    let site = json!({"version": version, "shell": shell, "packed": wasm[0].1, "wasm": wasm[1].1, "chunks": manifest.chunks().map(Chunk::path).collect::<Vec<_>>()});
    writer.file("sw.js", &[format!("const SITE = {site};\n").as_bytes(), public("sw.js")].concat())
}
