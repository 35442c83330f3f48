// Timing programs, on two cores where the system can pin them.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { BINARY } from "../../tests/support/docent.js";

/** A figure of a process in MB, from Linux's /proc. It is 0 elsewhere, and once the process has ended. */
export function megabytes(pid, file, key) {
  try {
    return Number(readFileSync(`/proc/${pid}/${file}`, "utf8").match(`\n${key}:\\s*(\\d+)`)[1]) * 0.001024;
  } catch {
    return 0;
  }
}

/** A container may not be allowed cores 0 and 1. */
function pinning() {
  const allowed = spawnSync("taskset", ["-cp", String(process.pid)], { encoding: "utf8" }).stdout?.match(/: ([\d,-]+)/)?.[1];
  if (!allowed) return [];
  const cores = allowed.split(",").flatMap((range) => (range.includes("-") ? [parseInt(range), parseInt(range) + 1] : range));
  return ["taskset", "-c", cores.slice(0, 2).join()];
}

const PIN = pinning();
export const CORES = PIN.length ? "pinned to two cores" : "on all cores, for want of taskset";

/** Gives a command's seconds, peak memory in MB, lines of output, and the second at which each line came. */
export async function timed(command, { pinned = true } = {}) {
  const [program, ...words] = [...(pinned ? PIN : []), ...command];
  const started = performance.now();
  const elapsed = () => (performance.now() - started) / 1000;
  const child = spawn(program, words, { stdio: ["ignore", "pipe", "pipe"] });
  let [peak, output] = [0, ""];
  const arrivals = [];
  const watch = setInterval(() => (peak = Math.max(peak, megabytes(child.pid, "status", "VmHWM"))), 50).unref();
  child.stdout.setEncoding("utf8").on("data", (piece) => {
    output += piece;
    arrivals.push(...Array.from(piece.matchAll("\n"), elapsed));
  });
  const [[status, signal], errors] = await Promise.all([once(child, "close"), text(child.stderr)]);
  const seconds = elapsed();
  clearInterval(watch);
  assert.ok(status === 0, `${command.slice(0, 2).join(" ")} ended with ${signal ?? status}: ${errors.slice(-2000)}`);
  return { seconds, peak, lines: output.split("\n").filter(Boolean), arrivals };
}

export const docent = (...words) => timed([BINARY, ...words]);

/** How many characters the JSON lines of these runs hold, in the form of `docent scan --json`. */
export function characters(runs) {
  const lines = runs.flatMap((run) => run.lines).flatMap((line) => JSON.parse(line).lines);
  return [...lines.map((line) => line.text).join("")].length;
}
