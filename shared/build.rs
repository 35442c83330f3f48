//! `cargo install --git` needs Rust's wasm target for the web app. That is checked here, and not where the app is
//! built, since Cargo takes up first what most other crates wait for.

use std::env;
use std::path::Path;
use std::process::Command;

const WASM: &str = "wasm32-unknown-unknown";

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Cargo marks its own checkouts so.
    if !Path::new("../.cargo-ok").exists() {
        return;
    }
    let rustc = env::var_os("DOCENT_WASM_RUSTC").or(env::var_os("RUSTC")).unwrap_or("rustc".into());
    let libraries = Command::new(rustc).args(["--print", "target-libdir", "--target", WASM]).output();
    if !libraries.is_ok_and(|output| Path::new(String::from_utf8_lossy(&output.stdout).trim()).is_dir()) {
        println!(
            "cargo::error=Docent's web app needs Rust's wasm target: run `rustup target add {WASM}`, and install again"
        );
    }
}
