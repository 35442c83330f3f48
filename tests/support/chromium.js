// Finds and starts Chromium. Run by itself, it fails if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** A name that only this browser knows, for the loopback address. */
export const HALL = "hall.test";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = [process.env.CHROMIUM, ...onPath, chromium.executablePath()].find((path) => path && existsSync(path));

export function launch(flags = ["--disable-gpu"]) {
  return chromium.launch({ executablePath, args: [...QUIET, "--no-proxy-server", `--host-resolver-rules=MAP ${HALL} 127.0.0.1`, ...flags] });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(executablePath ? 0 : 1);
