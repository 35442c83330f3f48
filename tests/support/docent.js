// The binary under test, and folders for it to work in.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

export const BINARY = resolve(process.env.DOCENT ?? "target/release/docent");

// The tests read messages in English, whatever the system's language.
process.env.DOCENT_LANG = "en";

export const sample = (number) => resolve(`kb/demo/samples/${number}.jpg`);
export const fixture = (name) => resolve("tests/fixtures", name);

const made = [];
process.on("exit", () => made.forEach((path) => rmSync(path, { recursive: true, force: true })));

/** A folder that holds `files`, and is removed at the end. */
export function folder(files = {}) {
  const path = mkdtempSync(join(tmpdir(), "docent-test-"));
  made.push(path);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), content);
  }
  return path;
}

// What a build keeps for the next one stays out of the user's own cache.
process.env.DOCENT_CACHE = folder();

/** The text of every file of a site, with its chunks unpacked. Its models and code are left out. */
export function siteTexts(site) {
  const read = (path) => readFileSync(join(site, path));
  const { models, workers, pages } = JSON.parse(read("docent.json"));
  const compiled = JSON.stringify([models, workers, pages]);
  const own = Object.keys(contents(site)).filter((path) => !path.startsWith("app/") && !compiled.includes(basename(path, ".bin")));
  return own.map((path) => String(path.endsWith(".bin") ? gunzipSync(read(path)) : read(path)));
}

/** The hash of every file under a folder, by its path. */
export function contents(path) {
  const files = readdirSync(path, { recursive: true }).filter((file) => statSync(join(path, file)).isFile());
  return Object.fromEntries(files.sort().map((file) => [file, createHash("sha256").update(readFileSync(join(path, file))).digest("hex")]));
}

export async function freePort() {
  const spare = createServer();
  await once(spare.listen(0, "127.0.0.1"), "listening");
  const { port } = spare.address();
  await once(spare.close(), "close");
  return port;
}

export function docent(...words) {
  const { status, stdout, stderr } = spawnSync(BINARY, words, { encoding: "utf8", maxBuffer: 1 << 28 });
  return { status, stdout, stderr, json: () => stdout.trim().split("\n").map((line) => JSON.parse(line)) };
}

/** Runs a relay until the test ends, and gives its address. */
export async function relay(t, options, env = {}) {
  const running = spawn(BINARY, ["relay", ...options], { env: { NO_PROXY: "127.0.0.1", DOCENT_CACHE: folder(), ...env } });
  t.after(() => running.kill());
  return String(await once(running.stdout, "data")).trim();
}

/** Builds an exhibition, or the demo. */
export function build(exhibition, out = folder()) {
  const { status, stderr } = docent("build", ...(exhibition ? [exhibition] : []), "--out", out);
  assert.equal(status, 0, stderr);
  return out;
}

export function texts(scan) {
  return Object.fromEntries(Object.entries(scan.fields).map(([key, value]) => [key, value.text]));
}
