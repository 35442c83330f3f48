// What the jobs work on, and how much of it.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { folder } from "../../tests/support/docent.js";
import { docent } from "./native.js";

/** To keep a run short, each side scans each card once, and the tenfold site is built once. */
export const SIZES = { browserCards: 20, nativeCards: 128, batches: 4, reads: 15, rounds: 2, copies: 10, questions: 60, scans: [5, 50] };

export const DATA = resolve(process.env.DATA);
export const HERITAGE = join(DATA, "heritage");
const TOOLS = resolve(process.env.DOCENT_TOOLS ?? "target/tools", "bench");
export const PYTHON = join(TOOLS, "venv/bin/python");
export const ONNXRUNTIME_WEB = join(TOOLS, "node_modules/onnxruntime-web/dist");

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const peer = (file = "") => inRepository(`bench/peers/${file}`);

export const range = (length) => [...Array(length).keys()];

/** `count` of `all`, evenly spaced, since cards and questions are sorted by kind. */
export function spaced(all, count) {
  const length = Math.min(count, all.length);
  return range(length).map((number) => all[Math.floor((number * all.length) / length)]);
}

export function cards(count) {
  const names = readdirSync(join(DATA, "cards")).filter((name) => name.endsWith(".jpg"));
  assert.ok(names.length > 0, `${DATA} has no cards/*.jpg`);
  return spaced(names.sort(), count).map((name) => join(DATA, "cards", name));
}

export const rows = (file) => readFileSync(file, "utf8").trim().split("\n").map((line) => JSON.parse(line));
export const jsonLines = (all) => all.map((row) => `${JSON.stringify(row)}\n`).join("");
export const questions = (set) => rows(inRepository(`train/questions/development/${set}.jsonl`));
export const batchFile = (asked) => join(folder({ "batch.jsonl": jsonLines(asked) }), "batch.jsonl");

/** Builds into an empty folder and with an empty cache, so that nothing of an earlier build is used. */
export async function build(exhibition) {
  process.env.DOCENT_CACHE = folder();
  const site = folder();
  const { seconds, peak } = await docent("build", exhibition, "--out", site);
  return { site, seconds, peak, manifest: JSON.parse(readFileSync(join(site, "docent.json"))) };
}

let built;

/** The one build of the national catalogue that all jobs share. */
export const national = () => (built ??= build(HERITAGE));
