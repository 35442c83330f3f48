// A real S3 server, SeaweedFS, on loopback. `scripts/setup s3` installs it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash, createHmac } from "node:crypto";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { folder, freePort } from "./docent.js";

const [BUCKET, KEY_ID, SECRET] = ["museum", "docent-test-id", "docent-test-secret"];
const IDENTITIES = [
  { name: "curator", credentials: [{ accessKey: KEY_ID, secretKey: SECRET }], actions: ["Admin", "Read", "List", "Write"] },
  { name: "anonymous", actions: [`Read:${BUCKET}`] },
];
const PARTS = ["master", "volume", "filer", "s3"];
const PORTS = PARTS.flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);

/** Sends a request with AWS's signature, version 4. */
function signed(address, method, body) {
  const url = new URL(address);
  const time = new Date().toISOString().replace(/[-:]|\.\d+/g, "");
  const scope = [time.slice(0, 8), "us-east-1", "s3", "aws4_request"];
  const headers = { "x-amz-content-sha256": "UNSIGNED-PAYLOAD", "x-amz-date": time };
  const names = ["host", ...Object.keys(headers)].join(";");
  const lines = Object.entries({ host: url.host, ...headers }).map(([name, value]) => `${name}:${value}\n`);
  url.searchParams.sort();
  const request = [method, url.pathname, url.searchParams, lines.join(""), names, "UNSIGNED-PAYLOAD"].join("\n");
  const text = ["AWS4-HMAC-SHA256", time, scope.join("/"), createHash("sha256").update(request).digest("hex")].join("\n");
  const signature = [...scope, text].reduce((key, part) => createHmac("sha256", key).update(part).digest(), `AWS4${SECRET}`);
  const authorization = `AWS4-HMAC-SHA256 Credential=${KEY_ID}/${scope.join("/")}, SignedHeaders=${names}, Signature=${signature.toString("hex")}`;
  // A test may block for longer than the server keeps an idle connection.
  return fetch(url, { method, body, headers: { ...headers, authorization, connection: "close" } });
}

async function start(t) {
  const data = folder({ "s3.json": JSON.stringify({ identities: IDENTITIES }) });
  const ports = new Set();
  while (ports.size < PORTS.length) ports.add(await freePort());
  const chosen = Object.fromEntries([...ports].map((port, at) => [PORTS[at], port]));
  const options = {
    ...chosen,
    dir: data,
    ip: "127.0.0.1",
    "ip.bind": "127.0.0.1",
    "master.telemetry": false,
    "master.peers": "none",
    "master.volumeSizeLimitMB": 256,
    "volume.max": 32,
    "volume.minFreeSpace": "100MiB",
    "filer.localSocket": join(data, "filer.sock"),
    s3: true,
    "s3.config": join(data, "s3.json"),
    "s3.localSocket": join(data, "s3.sock"),
    "s3.port.iceberg": 0,
  };
  const installed = resolve(process.env.DOCENT_TOOLS ?? "target/tools", "bin/weed");
  const words = [`-logdir=${data}`, "server", ...Object.entries(options).map(([name, value]) => `-${name}=${value}`)];
  const server = spawn(existsSync(installed) ? installed : "weed", words, { cwd: data, env: { PATH: process.env.PATH }, stdio: "ignore" });
  await once(server, "spawn");
  const ended = once(server, "exit");
  t.after(async () => {
    server.kill("SIGKILL");
    await ended;
    // No option moves these sockets into its folder.
    for (const part of PARTS) rmSync(`/tmp/seaweedfs-${part}-grpc-${chosen[`${part}.port.grpc`]}.sock`, { force: true });
  });
  return { server, endpoint: `http://127.0.0.1:${chosen["s3.port"]}` };
}

/**
 * Runs a server with one empty bucket, whose objects anyone may read, until the test ends.
 * It hosts no website, so a site's first page is at `${address}index.html`.
 * `send(method, key, body)` makes a request with the keys.
 */
export async function s3(t) {
  const { server, endpoint } = await start(t);
  const address = `${endpoint}/${BUCKET}/`;
  const send = (method, key, body) => signed(address + key, method, body);
  const succeeds = (request) => request.then((response) => response.ok).catch(() => false);

  // It listens a little before it can store anything.
  for (let tries = 0; !(await succeeds(send("PUT", "ready", Buffer.alloc(1 << 16)))); tries++) {
    assert.ok(server.exitCode === null && tries < 600, "SeaweedFS did not start");
    await succeeds(signed(`${endpoint}/${BUCKET}`, "PUT"));
    await sleep(200);
  }
  assert.ok(await succeeds(send("DELETE", "ready")));

  async function read(key) {
    const response = await send("GET", key);
    assert.equal(response.status, 200, key);
    return Buffer.from(await response.arrayBuffer());
  }

  async function objects() {
    const found = new Map();
    for (let marker = "", isTruncated = true; isTruncated; ) {
      const page = String(await read(`?marker=${encodeURIComponent(marker)}`));
      for (const [, key] of page.matchAll(/<Key>(.*?)<\/Key>/g)) {
        found.set(key, await read(key.split("/").map(encodeURIComponent).join("/")));
        marker = key;
      }
      isTruncated = page.includes("<IsTruncated>true");
    }
    return found;
  }

  return { endpoint, bucket: BUCKET, keyId: KEY_ID, secret: SECRET, address, objects, send };
}
