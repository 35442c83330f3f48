//! Embeds the web bundles. In a checkout `make build` makes them, and without them the binary still compiles, so that
//! checks and unit tests never wait for wasm. Under `cargo install --git` nothing else would make them, so this does.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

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
        // The outer Cargo holds the locks of its own folders, so the inner one gets others for both.
        target.push("bundles");
        if let Err(advice) = bundle(&target) {
            println!("cargo::error={advice}");
        }
    }
    let web = target.join("web");
    fs::create_dir_all(&web)?;
    println!("cargo::rerun-if-changed={}", web.display());
    let copy = out.join("web");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    fs::create_dir(&copy)?;
    for entry in web.read_dir()? {
        let name = entry?.file_name();
        fs::copy(web.join(&name), copy.join(&name))?;
    }
    Ok(())
}

fn bundle(target: &Path) -> Result<(), String> {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(["run", "--locked", "--release", "-p", "docent-bundle"])
        .current_dir("..")
        .env("CARGO_TARGET_DIR", target)
        .env("CARGO_BUILD_BUILD_DIR", target);
    // Cargo gives a build script the native flags, which would override each bundle's own.
    let status = cargo.env_remove("CARGO_ENCODED_RUSTFLAGS").stdout(io::stderr()).status();
    status
        .is_ok_and(|status| status.success())
        .then_some(())
        .ok_or("the web app did not compile; `cargo install -vv` shows why".into())
}
