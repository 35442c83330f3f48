// A running Studio, and the curator's browser on it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { BINARY, folder } from "./docent.js";
import { watchedPage } from "./visit.js";

/** Runs the Studio on `dir` until the test ends. `send` gives it a command as its page would. */
export async function studio(t, dir, language = "en") {
  const own = { DOCENT_LANG: language, DOCENT_CONFIG: folder(), NO_PROXY: "127.0.0.1", AWS_ACCESS_KEY_ID: "", DOCENT_S3_KEY_ID: "" };
  const running = spawn(BINARY, ["studio", dir, "--no-open"], { env: { ...process.env, ...own }, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(running, "exit");
  const kill = () => (running.kill("SIGKILL"), ended);
  t.after(kill);
  const address = String(await Promise.race([once(running.stdout, "data"), ended])).trim();
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const send = (command) =>
    fetch(`${address}command`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(command) });
  return { address, send, kill };
}

/** Opens the Studio's page. */
export async function desk(t, browser, address, locale) {
  const { page } = await watchedPage(t, browser, { viewport: { width: 1280, height: 960 }, locale });
  await page.goto(address);
  await page.waitForSelector("main");
  return page;
}
