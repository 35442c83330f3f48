// `cargo install --git`, on a workspace that has Docent's own build scripts around programs that compile at once.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder } from "./support/docent.js";

const manifest = (name, more = "") => `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "2024"\n${more}`;
const repository = folder({
  "Cargo.toml": '[workspace]\nresolver = "3"\nmembers = ["cli", "shared", "bundle"]',
  "cli/Cargo.toml": manifest("docent", '[dependencies]\ndocent-shared.path = "../shared"'),
  "cli/build.rs": readFileSync("cli/build.rs"),
  "cli/src/main.rs": 'fn main() { print!(include_str!(concat!(env!("OUT_DIR"), "/web/app.js"))) }',
  "shared/Cargo.toml": manifest("docent-shared"),
  "shared/build.rs": readFileSync("shared/build.rs"),
  "shared/src/lib.rs": "",
  "bundle/Cargo.toml": manifest("docent-bundle"),
  "bundle/src/main.rs": `fn main() {
    let web = std::env::current_exe().unwrap().ancestors().nth(2).unwrap().join("web");
    std::fs::create_dir_all(&web).and_then(|()| std::fs::write(web.join("app.js"), "bundled")).unwrap();
  }`,
});
const git = (...words) => execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...words], { cwd: repository });
execFileSync("cargo", ["generate-lockfile", "--offline", "--quiet"], { cwd: repository });
for (const words of [["init", "--quiet"], ["add", "."], ["commit", "--quiet", "--message", "Start"]]) git(...words);

/** With a compiler that says that the wasm target's libraries lie in `libraries`. */
function install(libraries, more = {}) {
  const [root, compiler] = [folder(), join(folder({ rustc: `#!/bin/sh\necho '${libraries}'\n` }), "rustc")];
  execFileSync("chmod", ["+x", compiler]);
  const env = { ...process.env, CARGO_HOME: folder(), CARGO_TARGET_DIR: undefined, DOCENT_WASM_RUSTC: compiler, ...more };
  const words = ["install", "--locked", "--git", pathToFileURL(repository).href, "docent", "--root", root];
  return { ...spawnSync("cargo", words, { cwd: root, env, encoding: "utf8", timeout: 120_000 }), program: join(root, "bin/docent") };
}

test("a missing wasm target is named, with the command that adds it", () => {
  assert.match(install(join(folder(), "none")).stderr, /run `rustup target add wasm32-unknown-unknown`/);
});

test("the install ends with the web app in it, with a build folder set or without", () => {
  for (const more of [{}, { CARGO_BUILD_BUILD_DIR: folder() }]) {
    const { status, stderr, program } = install(folder(), more);
    assert.equal(status, 0, stderr);
    assert.equal(String(execFileSync(program)), "bundled");
  }
});
