// `docent publish`, against a real S3 server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { BINARY, build, contents, docent, folder } from "./support/docent.js";
import { s3 } from "./support/s3.js";

const PEOPLE = { 1: "林秀芳", 2: "顾文川", 3: "钟离婉" };
const MARKER = ".docent-upload-";
const ENVIRONMENT = { ...process.env, NO_PROXY: "127.0.0.1", DOCENT_CONFIG: folder(), TMPDIR: folder(), AWS_ACCESS_KEY_ID: "", DOCENT_S3_KEY_ID: "" };

/** Writes a register that publishes the people with these ids, and holds the others back. */
function publishOnly(museum, ids) {
  const rows = Object.entries(PEOPLE).map(([id, name]) => `${id},${name},蜡染,${name}八岁学画蜡。,${ids.includes(Number(id)) ? "是" : "否"}\n`);
  writeFileSync(join(museum, "inheritors.csv"), `id,姓名,项目名称,简介,公开\n${rows.join("")}`);
  return museum;
}

function exhibition({ address, endpoint, bucket }, ids, prefix = "") {
  const settings = `costume = false\naddress = "${address}${prefix}"\n[publish]\nendpoint = "${endpoint}"\nbucket = "${bucket}"\nprefix = "${prefix}"\n`;
  return publishOnly(folder({ "exhibition.toml": settings }), ids);
}

/** Adds an article with a Chinese name and a picture. Gives a function that withdraws both. */
function addArticle(museum) {
  const articles = join(museum, "articles");
  mkdirSync(articles);
  writeFileSync(join(articles, "batik.png"), readFileSync("kb/starter/media/batik.png"));
  writeFileSync(join(articles, "染布.md"), "# 染布\n\n先画蜡，再浸染。\n\n![蓝底白花](batik.png)\n");
  return () => rmSync(articles, { recursive: true });
}

/** Starts the command, and leaves this process free to serve it. */
function start(words, env = {}) {
  const running = spawn(BINARY, ["publish", ...words], { env: { ...ENVIRONMENT, ...env } });
  const output = { stdout: "", stderr: "" };
  for (const name of Object.keys(output)) running[name].setEncoding("utf8").on("data", (text) => (output[name] += text));
  return { running, output, ended: once(running, "close").then(([status]) => ({ status, ...output })) };
}

const keysOf = (store) => ({ DOCENT_S3_KEY_ID: store.keyId, DOCENT_S3_SECRET: store.secret });

async function publish(museum, store) {
  const { status, stdout, stderr } = await start([museum], keysOf(store)).ended;
  assert.equal(status, 0, stderr);
  return stdout;
}

/** In the form of `contents`. */
const hashes = (files) => Object.fromEntries([...files].map(([path, content]) => [path, createHash("sha256").update(content).digest("hex")]));

/** A server on loopback that passes requests on to the store, unless `intercept` takes them. */
async function gate(t, store) {
  const state = { writes: [], intercept: () => false };
  const server = createServer((incoming, outgoing) => {
    const key = incoming.url.split("?")[0].slice(`/${store.bucket}/`.length);
    const line = `${incoming.method} ${key}`;
    if (state.intercept(line, outgoing)) return;
    if (/^(PUT|DELETE)/.test(line) && !line.includes(MARKER)) state.writes.push(line);
    const onward = request(store.endpoint + incoming.url, { method: incoming.method, headers: incoming.headers, agent: false }, (reply) => {
      reply.pipe(outgoing.writeHead(reply.statusCode, reply.headers));
    });
    incoming.on("error", () => onward.destroy()).pipe(onward.on("error", () => outgoing.destroy()));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(state, { endpoint: `http://127.0.0.1:${server.address().port}` });
}

/** Starts an upload, and resolves once it waits on a request that matches. Gives a function that kills it. */
async function stall(t, museum, store, door, pattern) {
  const reached = new Promise((resolve) => {
    door.intercept = (line) => {
      if (pattern.test(line)) resolve();
      return pattern.test(line);
    };
  });
  const { running, ended } = start([museum], keysOf(store));
  t.after(() => running.kill("SIGKILL"));
  assert.equal(await Promise.race([reached, ended]), undefined, `the upload never came to ${pattern}`);
  return async () => {
    running.kill("SIGKILL");
    await ended;
    door.intercept = () => false;
  };
}

function assertWorks(objects, moment) {
  for (const name of ["index.html", "docent.json", "sw.js", "records/index.html"]) {
    const text = String(objects.get(name));
    const paths = text.match(/\b(app|chunks|media|records)\/[\w-]+\.\w+/g) ?? [];
    const chunks = [...text.matchAll(/"hash":"(\w{20})"/g)].map(([, hash]) => `chunks/${hash}.bin`);
    assert.ok(paths.length > 0, name);
    for (const path of [...paths, ...chunks]) assert.ok(objects.has(path), `${name} names ${path}, which is missing at ${moment}`);
  }
}

function traces(objects, id) {
  const text = (key, content) => key + (key.startsWith("chunks/") ? gunzipSync(content) : content);
  const isTrace = ([key, content]) => [PEOPLE[id], `inheritor-${id}.`].some((word) => text(key, content).includes(word));
  return [...objects].filter(isTrace).map(([key]) => key);
}

test("a site is uploaded with its headers, then only what changed, and a withdrawn person leaves no trace", async (t) => {
  const store = await s3(t);
  const door = await gate(t, store);
  const museum = exhibition({ ...store, endpoint: door.endpoint }, [1, 3]);
  // The first chunk meets a server that is briefly down.
  door.intercept = (line, outgoing) => {
    if (!line.startsWith("PUT chunks/")) return false;
    door.intercept = () => false;
    return outgoing.writeHead(503).end();
  };
  const first = await publish(museum, store);
  assert.ok(first.includes(`checked: ${store.address} has the new version`), first);
  assert.doesNotMatch(first, /old versions/);
  const before = await store.objects();
  assert.deepEqual(hashes(before), contents(build(museum)));
  assert.ok(traces(before, 3).length > 0);
  assert.ok([...before.values()].every((content) => !content.includes(store.secret) && !content.includes(door.endpoint)));

  const forever = "public, max-age=31536000, immutable";
  const wasm = [...before.keys()].find((key) => key.endsWith(".wasm"));
  for (const [key, type, cache] of [
    ["index.html", "text/html; charset=utf-8", "no-cache"],
    ["records/inheritor-1.html", "text/html; charset=utf-8", "no-cache"],
    ["sw.js", "text/javascript; charset=utf-8", "no-cache"],
    [wasm, "application/wasm", forever],
  ]) {
    const { headers } = await fetch(store.address + key, { method: "HEAD" });
    assert.deepEqual([headers.get("content-type"), headers.get("cache-control")], [type, cache], key);
  }

  door.writes = [];
  assert.match(await publish(museum, store), /^sent 0 files .* 0 removed/);
  assert.deepEqual(door.writes, []);

  await publish(publishOnly(museum, [1]), store);
  const after = await store.objects();
  assert.deepEqual(hashes(after), contents(build(museum)));
  assert.deepEqual(traces(after, 3), []);
  const changed = [...after.keys()].filter((key) => !before.get(key)?.equals(after.get(key)));
  const puts = door.writes.filter((line) => line.startsWith("PUT"));
  assert.deepEqual(puts.toSorted(), changed.map((key) => `PUT ${key}`).sort());
  assert.deepEqual(door.writes.slice(puts.length - 3, puts.length), ["PUT docent.json", "PUT index.html", "PUT sw.js"]);
});

test("an upload that is killed at any step leaves the site working, and the next clears what it left", async (t) => {
  const store = await s3(t);
  const door = await gate(t, store);
  const museum = exhibition({ ...store, endpoint: door.endpoint }, [1, 2]);
  await (await stall(t, museum, store, door, /^PUT records\//))();
  door.writes = [];
  await publish(museum, store);
  assert.ok(door.writes.every((line) => !line.startsWith("PUT chunks/")));

  publishOnly(museum, [1, 3]);
  for (const step of [/^PUT chunks\//, /^PUT records\/index/, /^PUT index\.html/, /^PUT sw\.js/, /^DELETE records\//, /^DELETE chunks\//]) {
    await (await stall(t, museum, store, door, step))();
    assertWorks(await store.objects(), step);
  }

  // This person is withdrawn before any manifest in the bucket has named them.
  await (await stall(t, publishOnly(museum, [1, 2]), store, door, /^PUT docent\.json/))();
  assert.ok((await store.objects()).has("records/inheritor-2.html"));
  await publish(publishOnly(museum, [1]), store);
  const objects = await store.objects();
  assert.deepEqual(hashes(objects), contents(build(museum)));
  assert.deepEqual([...traces(objects, 2), ...traces(objects, 3)], []);
});

test("a second upload is refused while one runs, from this computer or another", async (t) => {
  const store = await s3(t);
  const door = await gate(t, store);
  const museum = exhibition({ ...store, endpoint: door.endpoint }, [1]);
  const kill = await stall(t, museum, store, door, /^PUT (app|chunks)\//);
  for (const computer of [{}, { DOCENT_CACHE: folder() }]) {
    const { status, stderr } = await start([museum], { ...keysOf(store), ...computer }).ended;
    assert.equal(status, 1);
    assert.match(stderr, /another upload is writing this site/);
  }
  assert.deepEqual([...(await store.objects()).keys()].map((key) => key.slice(0, MARKER.length)), [MARKER]);
  await kill();
});

test("other people's objects are never touched, and a site that was uploaded by hand is taken over", async (t) => {
  const store = await s3(t);
  const theirs = new Map(
    ["index.html", "guide/CNAME", "guide/media/logo.png", "guide/records/project-plan.html", "guide/records/2024/a.html", "guide/app/main-0123456789abcdef0123.js"].map(
      (key) => [key, Buffer.from(`the county's own ${key}`)],
    ),
  );
  // These are named like Docent's files.
  theirs.set("guide/records/inheritor-3.json", Buffer.from("{}"));
  theirs.set("guide/records/sitemap-backup.txt", Buffer.from("https://county.example.org/records/a.html\n"));
  for (const [key, content] of theirs) await store.send("PUT", key, content);
  const refused = await start([exhibition(store, [1])], keysOf(store)).ended;
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /not Docent's where the site would go: index\.html/);
  assert.deepEqual(await store.objects(), theirs);

  const museum = exhibition(store, [1, 3], "guide/");
  const withdraw = addArticle(museum);
  const old = build(museum);
  assert.ok(contents(old)["records/pages-0.json"] && Object.keys(contents(old)).some((path) => path.startsWith("media/")));
  withdraw();
  for (const path of Object.keys(contents(old))) await store.send("PUT", `guide/${path}`, readFileSync(join(old, path)));
  assert.match(await publish(publishOnly(museum, [1]), store), /left alone: .*media\/logo\.png/);
  const ours = Object.entries(contents(build(museum))).map(([path, hash]) => [`guide/${path}`, hash]);
  assert.deepEqual(hashes(await store.objects()), { ...hashes(theirs), ...Object.fromEntries(ours) });
  const [chunk] = ours.find(([key]) => key.startsWith("guide/chunks/"));
  assert.match((await store.send("HEAD", chunk)).headers.get("cache-control"), /immutable/);
});

test("wrong keys, old versions and a CDN's old copies are each told", async (t) => {
  const store = await s3(t);
  const cdn = await gate(t, store);
  const museum = exhibition({ ...store, address: `${cdn.endpoint}/${store.bucket}/` }, [1, 3]);
  assert.match((await start([museum]).ended).stderr, /no keys for the bucket.*DOCENT_S3_SECRET/);
  const { status, stderr } = await start([museum], { ...keysOf(store), DOCENT_S3_SECRET: "mistyped" }).ended;
  assert.equal(status, 1);
  assert.match(stderr, /SignatureDoesNotMatch.*check the keys/);
  assert.doesNotMatch(stderr, /mistyped/);

  const withdraw = addArticle(museum);
  await store.send("PUT", "?versioning", '<VersioningConfiguration xmlns="http://s3.amazonaws.com/doc/2006-03-01/"><Status>Enabled</Status></VersioningConfiguration>');
  assert.match(await publish(museum, store), /keeps old versions/);

  const copies = await store.objects();
  const keep = (key) => (line, outgoing) => line === `GET ${key}` && outgoing.end(copies.get(key));
  cdn.intercept = keep("records/inheritor-3.html");
  assert.match(await publish(publishOnly(museum, [1]), store), /inheritor-3\.html was deleted from the bucket but is still served/);
  withdraw();
  cdn.intercept = (line, outgoing) => line.startsWith("GET media/") && outgoing.end(copies.get(line.slice("GET ".length)));
  assert.match(await publish(museum, store), /media\/\S+ was deleted from the bucket but is still served/);
  cdn.intercept = keep("index.html");
  const stale = await publish(museum, store);
  assert.match(stale, /index\.html is not what was uploaded/);
  assert.doesNotMatch(stale, /checked:/);
});

test("without a bucket, a zip holds the site and the hall is served", async (t) => {
  const museum = publishOnly(folder({ "exhibition.toml": "costume = false\naddress = 'https://hall.github.io/'" }), [1]);
  assert.match(docent("publish", museum).stderr, /no bucket to upload to/);

  const out = join(folder(), "site.zip");
  const { status, stderr } = docent("publish", museum, "--zip", out);
  assert.equal(status, 0, stderr);
  assert.match(stderr, /GitHub Pages caches/);
  assert.deepEqual(hashes(Object.entries(unzipSync(readFileSync(out)))), contents(build(museum)));

  const { running, output, ended } = start([museum, "--hall", "--host", "127.0.0.1", "--port", "0"]);
  t.after(() => running.kill());
  while (!output.stdout.includes("█")) assert.ok(Array.isArray(await Promise.race([once(running.stdout, "data"), ended])), output.stderr);
  const [address] = output.stdout.split("\n");
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.match(await (await fetch(`${address}records/inheritor-1.html`)).text(), /林秀芳/);
});

test("the hall's inbox has the guards of serve's", async (t) => {
  const museum = publishOnly(folder({ "exhibition.toml": "costume = false" }), [1]);
  const inside = join(museum, "questions.jsonl");
  for (const [file, token, cause] of [
    [inside, "", /could be published/],
    [join(folder(), "missing", "questions.jsonl"), "", /could not write/],
    [join(folder(), "questions.jsonl"), "short", /DOCENT_QUESTIONS_TOKEN needs at least/],
  ]) {
    const { running, ended } = start([museum, "--hall", "--host", "127.0.0.1", "--port", "0", "--questions", file], { DOCENT_QUESTIONS_TOKEN: token });
    t.after(() => running.kill());
    running.stdout.once("data", () => running.kill());
    const { status, stderr } = await ended;
    assert.deepEqual([status, existsSync(file)], [1, false]);
    assert.match(stderr, cause);
  }
});
