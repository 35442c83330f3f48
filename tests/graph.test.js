// The typed query on petgraph and as Cypher, through the real relay, all on loopback.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { embedded, loadNeo4j, queryApi } from "./support/cypher.js";
import { build, docent, folder, freePort, relay } from "./support/docent.js";
import { ask, visit } from "./support/visit.js";

const ODD = `"袍'}]) {a}\\$x<b>`;
const quoted = `"${ODD.replaceAll('"', '""')}"`;
const port = await freePort();
const files = {
  "exhibition.toml": `relay = "http://127.0.0.1:${port}"\nneo4j = true`,
  "costume/entities.csv": `name,type,description\n${quoted},服装,${quoted}\n`,
  "costume/facts.csv": `head,relation,tail,source\n${quoted},搭配,深衣,${quoted}\n${quoted},用途,${quoted},档案\n`,
};
const site = build(folder(files));
// The server's graph has one fact that the site's lacks.
const larger = folder({ ...files, "costume/more.csv": "head,relation,tail,source\n步摇,产地,馆里的作坊,档案\n" });
const statements = (exhibition) => docent("export", "graph", exhibition, "--format", "cypher").stdout.trim().split("\n");
const browser = await launch();
after(() => browser.close());

const start = (t, options, env) => relay(t, ["--site", site, "--requests-per-minute", 1000, ...options], env);

async function run(address, query) {
  const reply = await fetch(`${address}v1/graph`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(query) });
  return [reply.status, await reply.json()];
}

const [any, back] = [{}, { backwards: true }];
const QUERIES = [
  ...["冕服", "深衣", "补子", "幞头", "云锦", ODD].map((from) => ({ from, steps: [any] })),
  { from: "唐朝", steps: [{ relation: "流行于", backwards: true }] },
  { from: "补子", steps: [{ relation: "纹样" }], dynasty: "明朝", rank: "二品" },
  { from: "襦裙", steps: [any], sex: "女", occasion: "日常" },
  { from: "补子", steps: [{ relation: "纹样" }, { relation: "象征" }], dynasty: "清朝" },
  { from: "深衣", steps: [{ relation: "搭配", backwards: true }, any] },
  { from: "龙袍", steps: [{ relation: "材料" }, back, { relation: "流行于" }] },
  { from: "明朝", steps: [back, any] },
];

async function agrees(t, address, env) {
  const [own, theirs] = [await start(t, ["--port", 0, "--llm", address, "--model", "m"]), await start(t, ["--port", 0, "--neo4j", address], env)];
  for (const query of QUERIES) {
    const [status, rows] = await run(own, query);
    assert.ok(status === 200 && rows.length > 0, JSON.stringify(query));
    assert.deepEqual(await run(theirs, query), [status, rows]);
  }
  assert.deepEqual((await run(theirs, { from: ODD, steps: [{ relation: "用途" }] }))[1].map(([fact]) => [fact.head, fact.tail]), [[ODD, ODD]]);
  assert.deepEqual(await run(theirs, { from: `深衣${ODD}`, steps: [{ relation: ODD }], rank: ODD }), [200, []]);
}

test("the same queries give the same rows on petgraph and on a Cypher engine, which gets names as parameters alone", async (t) => {
  const { address, sent } = await embedded(statements(folder(files)));
  await agrees(t, address);
  assert.deepEqual(sent.filter((statement) => /[^ -~]/.test(statement)), []);
});

test("and on a real Neo4j", { skip: !process.env.DOCENT_TEST_NEO4J && "DOCENT_TEST_NEO4J is not set" }, async (t) => {
  await loadNeo4j(process.env.DOCENT_TEST_NEO4J, statements(folder(files)));
  await agrees(t, process.env.DOCENT_TEST_NEO4J, process.env);
});

test("Neo4j's documented replies are understood, and its messages are not passed on", async (t) => {
  const errors = (code) => [{ code, message: "secret" }];
  const replies = [
    [[202, { data: { fields: [], values: [] }, bookmarks: ["FB:kcwQ"] }], 200, /^\[\]$/],
    [[202, { data: { fields: [], values: [] }, errors: errors("Neo.ClientError.Statement.ArithmeticError") }], 502, /reported Neo.ClientError.Statement.ArithmeticError"/],
    [[401, { errors: errors("Neo.ClientError.Security.Unauthorized") }], 502, /Unauthorized/],
    [[404, { errors: errors("Neo.ClientError.Database.DatabaseNotFound") }], 502, /DatabaseNotFound/],
    [[503, "<html>secret</html>"], 502, /HTTP 503/],
    [[202, { data: { values: [["深衣", 1]] } }], 502, /not understood/],
  ];
  const requests = [];
  const neo4j = await queryApi((_, request) => replies[requests.push(request) - 1][0]);
  const address = await start(t, ["--port", 0, "--neo4j", neo4j, "--database", "dress"], { DOCENT_NEO4J_PASSWORD: "word" });
  for (const [, status, pattern] of replies) {
    const reply = await run(address, QUERIES[0]);
    assert.equal(reply[0], status);
    assert.match(JSON.stringify(reply[1]), pattern);
    assert.doesNotMatch(JSON.stringify(reply[1]), /secret/);
  }
  assert.deepEqual([requests[0].url, requests[0].headers.authorization], ["/db/dress/query/v2", `Basic ${btoa("neo4j:word")}`]);

  for (const [query, status] of [[{ statement: "RETURN 1" }, 422], [{ from: "深衣", steps: [] }, 400], [{ from: "深衣", steps: [any, any, any, any] }, 400]]) {
    assert.equal((await run(address, query))[0], status);
  }
  assert.equal(requests.length, replies.length);
});

test("the page asks Neo4j only once the visitor has agreed", async (t) => {
  const { address, sent } = await embedded(statements(larger));
  const { host, page } = await visit(t, browser, site, { at: "#/ask" });
  await start(t, ["--port", port, "--neo4j", address, "--origin", new URL(host.address).origin]);
  assert.doesNotMatch(await ask(page, "步摇的产地是哪里"), /馆里的作坊/);
  await page.waitForSelector("[data-downloading]", { state: "detached" });
  assert.deepEqual(sent, []);
  await page.check("input[name=online]");
  assert.match(await ask(page, "步摇的产地是哪里"), /馆里的作坊/);
});

test("a name with quotes and braces stays a name in the page", async (t) => {
  const { page } = await visit(t, browser, site, { at: `#/record/costume:${encodeURIComponent(ODD)}` });
  for (const selector of ["h1", ".entity .lead"]) assert.equal(await page.textContent(selector), ODD);
  assert.equal(await page.getAttribute(".node", "data-node"), ODD);
  assert.equal(await page.locator("main b").count(), 0);
});
