import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, build, contents, docent, fixture, folder, sample, texts } from "./support/docent.js";

const site = build();

test("every sample is read, and linked unless its person is invented", () => {
  const scans = docent("scan", "--site", site, "--json", ...[1, 2, 3, 4, 5, 6].map(sample)).json();
  assert.deepEqual(
    scans.map((scan) => scan.match?.record),
    ["inheritor:2627", "inheritor:2772", "inheritor:2773", "inheritor:2987", "inheritor:2599", undefined],
  );
  const { text, value, confidence, sure, boxes } = scans[0].fields.birth_date;
  assert.deepEqual([text, value, boxes[0].length], ["1931/03", "1931-03", 8]);
  assert.ok(sure && confidence > 0.9 && confidence <= 1);
  assert.match(scans[2].fields.description.text, /^柳建新是长沙人.*山花奖金奖/);
  assert.equal(Object.keys(scans[5].fields).length, 10);
});

test("a bad file in a batch gets its own line, and the rest still run", () => {
  const bad = join(folder({ "a.jpg": "text" }), "a.jpg");
  const run = docent("scan", "--site", site, "--json", bad, "no-such.jpg", fixture("small-card.png"));
  const [text, missing, card] = run.json();
  assert.deepEqual([run.status, text], [1, { file: bad, error: "this file is not a JPEG, PNG, WebP or HEIC picture" }]);
  assert.match(missing.error, /No such file/);
  assert.deepEqual([texts(card).name, card.match], ["林秀芳", null]);
});

test("a batch of questions keeps its ids, its history and its order", () => {
  const lines = ['{"id": "q1", "question": "她哪年出生", "history": ["顾文霞是谁"], "kind": 1}', "{", '{"id": 3, "question": "有停车场吗"}'];
  const run = docent("ask", "--site", site, "--batch", join(folder({ "q.jsonl": lines.join("\r\n") }), "q.jsonl"));
  const [first, second, third] = run.json();
  assert.deepEqual([first.id, first.abstained, first.citations], ["q1", false, [{ record: "inheritor:2627", quote: "1931-03" }]]);
  assert.match(second.error, /line 2/);
  assert.deepEqual([run.status, third.id, third.abstained], [1, 3, true]);
});

test("a line of a batch may name its own record, and an unknown one fails alone", () => {
  const lines = ["inheritor:0", "inheritor:2627"].map((about) => JSON.stringify({ question: "她哪年出生", about }));
  const [unknown, known] = docent("ask", "--site", site, "--batch", join(folder({ "q.jsonl": lines.join("\n") }), "q.jsonl")).json();
  assert.deepEqual([unknown.error, known.citations[0].quote], ["the site has no record inheritor:0", "1931-03"]);
});

test("bad usage exits with 2, and bad input with 1 and its cause", () => {
  assert.equal(docent("scan", "--site", site).status, 2);
  const { status, stdout, stderr } = docent("ask", "--site", folder(), "苏绣");
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /docent\.json.*docent build/);
});

test("a build is repeatable, and writes no file over 20 MiB", () => {
  const files = (path) => Object.keys(contents(path));
  assert.deepEqual(contents(build()), contents(site));
  assert.ok(files(site).every((file) => statSync(join(site, file)).size < 20 * 2 ** 20));
});

test("a build that fails, or meets other files, leaves the folder as it was", () => {
  const mine = folder({ "thesis.txt": "mine" });
  assert.match(docent("build", "--out", mine).stderr, /is not a Docent site/);
  assert.deepEqual(readdirSync(mine), ["thesis.txt"]);

  const manifest = readFileSync(join(site, "docent.json"));
  assert.match(docent("build", folder({ "projects.csv": "id,name\n1,\n" }), "--out", site).stderr, /projects\.csv, row 2/);
  assert.deepEqual(readFileSync(join(site, "docent.json")), manifest);
});

test("a damaged chunk is named", () => {
  const damaged = build();
  const [[{ hash }]] = JSON.parse(readFileSync(join(damaged, "docent.json"))).catalogue;
  writeFileSync(join(damaged, "chunks", `${hash}.bin`), "x");
  assert.match(docent("ask", "--site", damaged, "苏绣").stderr, new RegExp(`${hash}.bin is damaged`));
});

test("serve prints its address on loopback, and serves the site there and nothing else", async (t) => {
  const served = folder({ ".git/config": "token", ".env": "key", "说明.txt": "public" });
  const outside = folder({ "index.html": "private" });
  cpSync(site, served, { recursive: true });
  symlinkSync(outside, join(served, "out"));
  symlinkSync(join(served, ".env"), join(served, "settings"));
  const server = spawn(BINARY, ["serve", "--site", served, "--port", "0"]);
  t.after(() => server.kill());
  const address = String(await once(server.stdout, "data")).trim();
  assert.match(address, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.match(await (await fetch(address)).text(), /<title>经纬之间<\/title>/);
  assert.equal(await (await fetch(`${address}说明.txt`)).text(), "public");
  for (const path of [".git/config", "%2egit%2fconfig", ".env", "settings", "out/", "out/index.html"]) {
    assert.equal((await fetch(address + path)).status, 404, path);
  }
});
