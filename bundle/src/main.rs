//! Builds the pages and the workers for the browser, into `web/` in Cargo's target folder, where
//! the `docent` binary's build script finds them.
//!
//! wasm-bindgen is linked in as a library, so `Cargo.lock` keeps it at the crates' version and nothing
//! has to be installed.

use std::fs::File;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

const TARGET: &str = "wasm32-unknown-unknown";
const ERASED: &str = "--cfg erase_components";
const SIMD: &str = "-C target-feature=+simd128";

struct Bundle {
    name: &'static str,
    cargo: &'static [&'static str],
    profile: &'static str,
    flags: &'static str,
    artifact: &'static str,
}

/// Only the last two have SIMD, so that a phone too old to scan can still browse and ask.
const BUNDLES: [Bundle; 7] = [
    Bundle { name: "app", cargo: &["-p", "docent-app"], profile: "app", flags: ERASED, artifact: "docent-app.wasm" },
    Bundle { name: "table", cargo: &["-p", "docent-app"], profile: "app", flags: ERASED, artifact: "table.wasm" },
    Bundle {
        name: "studio",
        cargo: &["-p", "docent-studio-page"],
        profile: "app",
        flags: ERASED,
        artifact: "docent-studio-page.wasm",
    },
    Bundle { name: "heic", cargo: &["-p", "docent-heic"], profile: "app", flags: ERASED, artifact: "docent_heic.wasm" },
    Bundle {
        name: "words",
        cargo: &["-p", "docent-worker"],
        profile: "app",
        flags: ERASED,
        artifact: "docent_worker.wasm",
    },
    Bundle {
        name: "cpu",
        cargo: &["-p", "docent-worker", "--features", "cpu"],
        profile: "worker",
        flags: SIMD,
        artifact: "docent_worker.wasm",
    },
    Bundle {
        name: "webgpu",
        cargo: &["-p", "docent-worker", "--features", "webgpu"],
        profile: "worker-gpu",
        flags: SIMD,
        artifact: "docent_worker.wasm",
    },
];

/// Arguments name the bundles to build; with none, all are built.
fn main() -> anyhow::Result<()> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let executable = std::env::current_exe()?;
    let target = executable.ancestors().nth(2).context("run this through cargo")?;
    BUNDLES
        .iter()
        .filter(|bundle| wanted.is_empty() || wanted.iter().any(|name| name == bundle.name))
        .try_for_each(|bundle| build(bundle, target))
}

fn build(bundle: &Bundle, target: &Path) -> anyhow::Result<()> {
    let mut cargo = Command::new("cargo");
    cargo
        .args(["build", "--locked", "--target", TARGET, "--profile", bundle.profile])
        .args(bundle.cargo)
        .env("RUSTFLAGS", bundle.flags);
    // Set where the default compiler has no wasm target.
    cargo.envs(std::env::var_os("DOCENT_WASM_RUSTC").filter(|rustc| !rustc.is_empty()).map(|rustc| ("RUSTC", rustc)));
    ensure!(cargo.status().context("could not run cargo")?.success(), "the {} bundle did not compile", bundle.name);

    let (wasm, web) = (target.join(TARGET).join(bundle.profile).join(bundle.artifact), target.join("web"));
    let modified = |path: &Path| path.metadata().and_then(|metadata| metadata.modified()).ok();
    let last = if bundle.name == "app" { "app.gz".into() } else { format!("{}.js", bundle.name) };
    if modified(&web.join(last)) > modified(&wasm) {
        return Ok(());
    }
    Bindgen::new()
        .input_path(&wasm)
        .out_name(bundle.name)
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&web)?;
    // Every visitor waits for the app, so it is packed as tightly as gzip allows.
    if bundle.name == "app" {
        let script = web.join("app.js");
        std::fs::write(&script, bare(&std::fs::read_to_string(&script)?))?;
        without_streams(&web.join("app_bg.wasm"))?;
        let packed = File::create(web.join("app.gz"))?;
        zopfli::compress(Options::default(), Format::Gzip, File::open(web.join("app_bg.wasm"))?, packed)?;
    }
    Ok(())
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

/// wasm-bindgen's script without its indentation, empty lines and line comments.
fn bare(script: &str) -> String {
    let lines = script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    lines.flat_map(|line| [line, "\n"]).collect()
}
