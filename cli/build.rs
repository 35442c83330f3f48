//! Embeds the web bundles if `make build` has made them. Without them the binary still compiles, so
//! that checks and unit tests never wait for wasm, and only `docent build` is refused.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    // OUT_DIR is TARGET/PROFILE/build/CRATE/out.
    let web = out.ancestors().nth(4).unwrap_or(&out).join("web");
    fs::create_dir_all(&web)?;
    println!("cargo::rerun-if-changed={}", web.display());
    for name in
        ["app", "cpu", "webgpu"].into_iter().flat_map(|bundle| [format!("{bundle}.js"), format!("{bundle}_bg.wasm")])
    {
        fs::write(out.join(&name), fs::read(web.join(&name)).unwrap_or_default())?;
    }
    Ok(())
}
