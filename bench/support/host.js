// A static host that compresses and revalidates as most do, and that can stand behind a slow link.

import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

/** These are sent gzipped. Chunks and pictures are compressed already. */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".txt": "text/plain",
  ".wasm": "application/wasm",
};
const PACKET = 4096;
/** The bucket holds so many milliseconds of bytes, which makes up for late timers. */
const BURST = 10;

const packed = new Map();

/** A file as it is sent. */
export function sent(file) {
  if (!(extname(file) in TYPES)) return readFileSync(file);
  if (!packed.has(file)) packed.set(file, gzipSync(readFileSync(file)));
  return packed.get(file);
}

/**
 * Serves `folders`, each under its prefix; the first that fits wins. One token bucket holds all responses to the `link`'s
 * `bitsPerSecond`, those to workers too, which the browser's own throttling of a page misses. An `isolated` page may use threads.
 */
export async function serve(folders, link, isolated) {
  const requests = [];
  let paidUntil = 0;
  async function trickle(response, body) {
    for (let at = 0; at < body.length && !response.destroyed; at += PACKET) {
      const packet = body.subarray(at, at + PACKET);
      paidUntil = Math.max(paidUntil, performance.now() - BURST) + (8000 * packet.length) / link.bitsPerSecond;
      await sleep(Math.max(0, paidUntil - performance.now()));
      response.write(packet);
    }
    response.end();
  }

  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
    const [prefix, root] = Object.entries(folders).find(([own]) => path.startsWith(own)) ?? [];
    const file = root && join(root, path.slice(prefix.length));
    if (!file || !statSync(file, { throwIfNoEntry: false })?.isFile()) return response.writeHead(404).end();
    requests.push(path);
    if (isolated) response.setHeader("Cross-Origin-Opener-Policy", "same-origin").setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    if (link) await sleep(link.latency);
    // No file changes while it is served.
    if (request.headers["if-none-match"]) return response.writeHead(304).end();
    const [body, type] = [sent(file), TYPES[extname(file)]];
    const encoding = type && { "Content-Type": type, "Content-Encoding": "gzip" };
    response.writeHead(200, { "Content-Length": body.length, "Cache-Control": "no-cache", ETag: '"1"', ...encoding });
    return link ? trickle(response, body) : response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}/`, requests, stop: () => server.close().closeAllConnections() };
}
