//! Splits the app, so that a visitor downloads a page's code only on opening it. `app/src/on_need.rs` loads the parts.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow};
use wasm_split_cli_support::Options;
use zopfli::Format;

/// The module that the app imports its loaders from.
const LOADERS: &str = "./loaders.js";
/// The app fetches, checks and starts a part by itself, so a loader only has to call back that it is there.
const CALL_BACK: &str =
    "new Proxy({}, { get: () => (callback, data) => wasm.__indirect_function_table.get(callback)(data, true) })";

/// Writes the parts into `web`, with `pages.json`, which lists those that each group of pages needs. Gives the rest.
pub fn split(wasm: &Path, web: &Path) -> anyhow::Result<PathBuf> {
    let (folder, input) = (wasm.with_extension("parts"), fs::read(wasm)?);
    let main = folder.join("main.wasm");
    let mut options = Options::new(&input);
    options.output_dir = &folder;
    options.main_out_path = &main;
    options.link_name = LOADERS;
    let split = wasm_split_cli_support::transform(options).map_err(|cause| anyhow!("{cause:#}"))?;
    // The last build may have had other parts.
    for entry in web.read_dir()? {
        let path = entry?.path();
        if path.extension().is_some_and(|end| end == "wasm") && !path.to_string_lossy().ends_with("_bg.wasm") {
            fs::remove_file(path)?;
        }
    }
    for part in &split.split_modules {
        let mut module = walrus::ModuleConfig::new()
            .generate_producers_section(false)
            .generate_name_section(false)
            .parse_file(part)?;
        for section in module.customs.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            module.customs.delete(section);
        }
        module.emit_wasm_file(web.join(part.file_name().context("a part has no name")?))?;
    }
    let groups: BTreeMap<String, Vec<String>> = split.prefetch_map.into_iter().collect();
    fs::write(web.join("pages.json"), serde_json::to_vec(&groups)?)?;
    Ok(main)
}

/// Every visitor waits for what wasm-bindgen made of the rest, so it is made as small as it can be.
pub fn pack(web: &Path) -> anyhow::Result<()> {
    let (script, wasm) = (web.join("app.js"), web.join("app_bg.wasm"));
    fs::write(&script, bare(&fs::read_to_string(&script)?))?;
    without_streams(&wasm)?;
    let packed = File::create(web.join("app.gz"))?;
    Ok(zopfli::compress(zopfli::Options::default(), Format::Gzip, File::open(wasm)?, packed)?)
}

/// Leptos links `wasm-streams`, whose classes are exported whether or not anything makes one. The app never does.
fn without_streams(path: &Path) -> anyhow::Result<()> {
    let mut module = walrus::ModuleConfig::new().generate_producers_section(false).parse_file(path)?;
    let unused = module.exports.iter().filter(|export| export.name.contains("intounderlying"));
    for export in unused.map(walrus::Export::id).collect::<Vec<_>>() {
        module.exports.delete(export);
    }
    walrus::passes::gc::run(&mut module);
    module.emit_wasm_file(path)
}

/// wasm-bindgen's script without its indentation, empty lines and line comments, and with the loaders in it.
fn bare(script: &str) -> String {
    let mut kept = String::new();
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//")) {
        let imported = line.strip_prefix("import * as ").filter(|_| line.contains(LOADERS));
        match imported.and_then(|rest| rest.split(' ').next()) {
            Some(name) => kept += &format!("const {name} = {CALL_BACK};\n"),
            None => kept.extend([line, "\n"]),
        }
    }
    kept
}
