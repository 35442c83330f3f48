//! Embeds the web bundles. In a checkout `make build` makes them, and without them the binary still compiles, so that
//! checks and unit tests never wait for wasm. Under `cargo install --git` nothing else would make them, so this does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

const BUNDLES: [&str; 7] = ["app", "studio", "table", "words", "heic", "cpu", "webgpu"];
const WASM: &str = "wasm32-unknown-unknown";

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    let profile = out.ancestors().find(|folder| folder.join(".cargo-lock").exists()).unwrap_or(&out);
    let mut target = profile.parent().unwrap_or(&out).to_owned();
    // A cross build lies one folder deeper.
    if env::var_os("TARGET").is_some_and(|triple| target.ends_with(triple)) {
        target.pop();
    }
    // Cargo marks its own checkouts so.
    if Path::new("../.cargo-ok").exists() {
        // The outer Cargo holds the lock of its own folder.
        target.push("bundles");
        if let Err(advice) = bundle(&target) {
            println!("cargo::error={advice}");
        }
    }
    let web = target.join("web");
    fs::create_dir_all(&web)?;
    println!("cargo::rerun-if-changed={}", web.display());
    let files = BUNDLES.into_iter().flat_map(|bundle| [format!("{bundle}.js"), format!("{bundle}_bg.wasm")]);
    for name in files.chain(["app.gz".into()]) {
        fs::write(out.join(&name), fs::read(web.join(&name)).unwrap_or_default())?;
    }
    Ok(())
}

fn bundle(target: &Path) -> Result<(), String> {
    let rustc = env::var_os("DOCENT_WASM_RUSTC").or(env::var_os("RUSTC")).unwrap_or("rustc".into());
    let libraries = Command::new(rustc).args(["--print", "target-libdir", "--target", WASM]).output();
    if !libraries.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir()) {
        return Err(format!(
            "Docent's web app needs Rust's wasm target: run `rustup target add {WASM}`, and install again"
        ));
    }
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(["run", "--locked", "--release", "-p", "docent-bundle"])
        .current_dir("..")
        .env("CARGO_TARGET_DIR", target);
    // Cargo gives a build script the native flags, which would override each bundle's own.
    let status = cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").stdout(io::stderr()).status();
    status
        .is_ok_and(|status| status.success())
        .then_some(())
        .ok_or("the web app did not compile; `cargo install -vv` shows why".into())
}
