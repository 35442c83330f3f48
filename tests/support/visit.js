// A visitor's browser, and the plainest of static hosts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { HALL } from "./chromium.js";

const PREFIX = "/museum/hall-2/";
// Like many hosts, it doesn't know wasm.
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".txt": "text/plain" };

/**
 * Serves `host.site` under a sub-path. For a path, it answers 503 if it `refuses`, goes silent halfway if it `stalls`,
 * first sleeps for its `delay` and `waits` for a promise, or gives the status, headers and body of its `answers`.
 */
export async function serve(t, site) {
  const never = () => false;
  const host = { site, requests: [], refuses: never, stalls: never, delay: never, waits: never, answers: never };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(PREFIX.length) || "index.html";
    host.requests.push(path);
    if (host.delay(path)) await setTimeout(host.delay(path));
    await host.waits(path);
    const [status, headers, body] = host.answers(path, request.headers) || [];
    if (status) return response.writeHead(status, { "Content-Type": "text/html", ...headers }).end(body);
    if (host.refuses(path)) return response.writeHead(503).end();
    const file = pathname.startsWith(PREFIX) && (await readFile(join(host.site, path)).catch(() => null));
    if (!file) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    if (host.stalls(path)) response.write(file.subarray(0, file.length / 2));
    else response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.address = `http://127.0.0.1:${server.address().port}${PREFIX}`;
  host.stop = () => server.close().closeAllConnections();
  t.after(host.stop);
  return host;
}

/** A page in a context of its own. The test fails if it throws, or breaks its own security policy. */
export async function watchedPage(t, browser, options) {
  const context = await browser.newContext(options);
  const page = await context.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && errors.push(message.text()));
  t.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  page.setDefaultTimeout(120_000);
  return { context, page };
}

/** Opens `site` on a new phone. */
export async function visit(t, browser, site, { at = "", locale = "zh-CN", before, plainHttp, width = 390, colorScheme, isPlain } = {}) {
  const host = await serve(t, site);
  // Loopback counts as secure by its own name, and not by another.
  if (plainHttp) host.address = host.address.replace("127.0.0.1", HALL);
  const { context, page } = await watchedPage(t, browser, { viewport: { width, height: 844 }, locale, colorScheme });
  if (before) await page.addInitScript(before);
  await page.goto(host.address + at, { waitUntil: isPlain ? "commit" : "load" });
  if (!isPlain) await page.waitForSelector("main > :not(.waiting)");
  return { host, context, page };
}

/** For what depends on timing. Rounds that only wait run "at once", and others "in turn". */
export function tenTimes(t, how, round) {
  const rounds = Array.from({ length: 10 }, (_, number) => number);
  if (how === "at once") return Promise.all(rounds.map((number) => round(t, number)));
  return Promise.all(rounds.map((number) => t.test(`round ${number + 1}`, (own) => round(own, number))));
}

/** Chooses a file, and gives the text of each field that is shown. */
export async function scan(page, file, timeout) {
  // The page drops its last result before this resolves, so what is awaited below is the new one.
  await page.setInputFiles("input[type=file]", file);
  await page.waitForSelector("[data-scan=done], [data-scan=failed]", { timeout });
  return page.$$eval("[data-field]", (all) => Object.fromEntries(all.map((one) => [one.dataset.field, one.textContent])));
}

export async function ask(page, question) {
  const answers = page.locator("[data-answer]");
  const count = await answers.count();
  await page.fill("input[name=question]", question);
  await page.press("input[name=question]", "Enter");
  return answers.nth(count).textContent();
}

export async function storeOffline(page) {
  await page.click("[data-action=store-offline]");
  await page.waitForSelector("html[data-offline=ready]");
}
