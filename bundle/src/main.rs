//! Builds the pages and the workers for the browser, into `web/` in Cargo's target folder, where
//! the `docent` binary's build script finds them.
//!
//! wasm-bindgen is linked in as a library, so `Cargo.lock` keeps it at the crates' version and nothing
//! has to be installed.

mod notices;
mod pages;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The one bundle that is no part of a site.
const STUDIO: &str = "studio";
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
const BUNDLES: [Bundle; 6] = [
    Bundle {
        name: STUDIO,
        cargo: &["-p", "docent-studio-page"],
        profile: "app",
        flags: ERASED,
        artifact: "docent-studio-page.wasm",
    },
    Bundle {
        name: "app",
        cargo: &["-p", "docent-app", "--features", "split"],
        profile: "app",
        flags: ERASED,
        artifact: "docent-app.wasm",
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
        .try_for_each(|bundle| build(bundle, target))?;
    let shipped = Vec::from_iter(BUNDLES.iter().filter(|bundle| bundle.name != STUDIO).map(|bundle| bundle.cargo));
    let (file, notices) = (target.join("web/notices.txt"), notices::text(&shipped, TARGET)?);
    // A newer file would have Cargo link the binary again.
    if std::fs::read_to_string(&file).ok().as_ref() != Some(&notices) {
        std::fs::write(file, notices)?;
    }
    Ok(())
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
    std::fs::create_dir_all(&web)?;
    let is_app = bundle.name == "app";
    Bindgen::new()
        .input_path(if is_app { pages::split(&wasm, &web)? } else { wasm })
        .keep_lld_exports(is_app)
        .out_name(bundle.name)
        .web(true)?
        .typescript(false)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(&web)?;
    if is_app { pages::pack(&web) } else { Ok(()) }
}
