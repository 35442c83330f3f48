// Measures Docent beside its peers, and writes our time over theirs to target/bench.json. `scripts/bench` starts it.
//
//   DATA=DIR node bench/run.js [NAME...]

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { resolve } from "node:path";
import { BINARY } from "../tests/support/docent.js";
import { LeftOut } from "./support/figures.js";

/** Each name's file in `jobs/` exports a function that prints its figures and gives its ratio. */
const NAMES = [
  ...["scan_cpu", "scan_person", "scan_two_cores", "scan_native", "scan_gpu", "read_cpu", "read_8_bits", "train_cpu", "train_cuda"],
  ...["build_tenfold", "rebuild", "join_tenfold", "ask_tenfold", "budgets"],
];
const OUT = resolve(BINARY, "../../bench.json");

function stop(message) {
  console.error(`bench: ${message}`);
  process.exit(1);
}

const named = process.argv.slice(2);
for (const name of named) if (!NAMES.includes(name)) stop(`there is no ${name}; choose from ${NAMES.join(", ")}`);
if (!process.env.DATA) stop("set DATA to a folder with the national catalogue in heritage/ and photos in cards/");
if (!existsSync(BINARY)) stop(`${BINARY} is missing; build it, or name a binary in DOCENT`);
// The sites are removed on exit, which a signal would skip.
process.on("SIGINT", () => process.exit(130));

const ratios = named.length && existsSync(OUT) ? JSON.parse(readFileSync(OUT)) : {};
console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores`);
for (const name of NAMES.filter((own) => !named.length || named.includes(own))) {
  const started = performance.now();
  console.log(`\n${name}`);
  try {
    // On demand, so that a machine without the browser's packages can run the native jobs.
    const { default: job } = await import(`./jobs/${name.replaceAll("_", "-")}.js`);
    const ratio = await job();
    if (ratio !== undefined) ratios[name] = Number(ratio.toPrecision(3));
    console.log(`  (took ${((performance.now() - started) / 1000).toFixed(0)} s)`);
  } catch (error) {
    if (error instanceof LeftOut) {
      console.log(`  left out: ${error.message}`);
    } else {
      console.error(error);
      delete ratios[name];
      process.exitCode = 1;
    }
  }
  writeFileSync(OUT, `${JSON.stringify(ratios, null, 2)}\n`);
}
console.log(`\n${OUT}: ${JSON.stringify(ratios)}`);
