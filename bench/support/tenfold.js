// A catalogue of ten times the size: the national one, and copies of it in other characters.

import { createHash } from "node:crypto";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { folder } from "../../tests/support/docent.js";
import { HERITAGE, SIZES, build, jsonLines, range, rows } from "./inputs.js";

const FILES = ["inheritors.jsonl", "projects.jsonl"];
const TEXTS = ["name", "project_name", "protection_unit", "biography", "description"];
const IDS = ["id", "project_id"];
const ID_STEP = 1_000_000;
const HAN = /\p{Script=Han}/gu;
const SEED = "tenfold";
const RING = 16;

/**
 * Rings of characters that are about equally frequent, each in a seeded order. Copy n moves every character n places along
 * its ring. So no two copies agree in a character, and yet common characters stay common, as in a real catalogue.
 */
function rings(records) {
  const counts = new Map();
  for (const text of records.flatMap((record) => TEXTS.map((key) => record[key]))) {
    for (const character of text?.match(HAN) ?? []) counts.set(character, (counts.get(character) ?? 0) + 1);
  }
  const ranked = [...counts.keys()].sort((a, b) => counts.get(b) - counts.get(a));
  const lot = (character) => createHash("sha256").update(SEED + character).digest().readUInt32LE();
  const count = Math.floor(ranked.length / RING);
  const ring = (number) => ranked.slice(number * RING, number + 1 < count ? (number + 1) * RING : undefined);
  return range(count).map((number) => ring(number).sort((a, b) => lot(a) - lot(b)));
}

function copy(record, number, substitutes) {
  const changed = { ...record };
  for (const key of TEXTS) if (record[key]) changed[key] = record[key].replace(HAN, (character) => substitutes.get(character));
  for (const key of IDS) if (record[key]) changed[key] = Number(record[key]) + number * ID_STEP;
  return changed;
}

function exhibition() {
  const tables = FILES.map((file) => rows(join(HERITAGE, file)));
  const [all, out] = [rings(tables.flat()), folder()];
  for (const number of range(SIZES.copies)) {
    const substitutes = new Map(all.flatMap((ring) => ring.map((character, at) => [character, ring[(at + number) % ring.length]])));
    for (const [at, table] of tables.entries()) {
      appendFileSync(join(out, FILES[at]), jsonLines(table.map((record) => copy(record, number, substitutes))));
    }
  }
  return out;
}

let built;

export const tenfold = () => (built ??= build(exhibition()));
