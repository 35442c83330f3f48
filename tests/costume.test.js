// The costume graph as a visitor and a curator meet it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { BINARY, build, docent, folder, sample } from "./support/docent.js";
import { ask, visit } from "./support/visit.js";

const site = build();
const browser = await launch();
after(() => browser.close());

const EXAMPLES = [
  ["冕服起源于什么朝代", /^冕服起源于[商周]/],
  ["请为我介绍一下大裘冕", /^大裘冕：.*祭天/],
  ["秦朝至汉朝时期深衣如何演变？", /汉朝.*直裾/],
  ["练麻是什么", /^练麻：.*丧/],
  ["水田衣为什么叫这个名字", /水田|稻田/],
  ["六合统一帽有什么寓意", /天地四方|天下|一统/],
  ["十二章纹包括哪些", /日.*月.*星/],
  ["古代男性戴什么头饰？", /^有幞头.*巾/],
  ["明朝御史的补子是什么", /^.{0,20}獬豸/],
  ["what did Tang women wear?", /^The .*(襦裙|半臂|披帛|帷帽)/],
];

test("the paper's examples and the issue's are answered, and every quote is a stated fact or a description", () => {
  const file = join(folder({ "q.jsonl": EXAMPLES.map(([question]) => JSON.stringify({ question })).join("\n") }), "q.jsonl");
  const stated = docent("export", "graph", "--format", "jsonld").stdout;
  for (const [number, { answer, citations }] of docent("ask", "--site", site, "--batch", file).json().entries()) {
    assert.match(answer, EXAMPLES[number][1]);
    assert.ok(citations.length > 0 && citations.every(({ record, quote }) => record.startsWith("costume:") && stated.includes(JSON.stringify(quote))));
  }
});

test("the page gives the command line's answer, with its source and the part lit", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/ask" });
  const question = "冕冠上的冕旒有多少串";
  await ask(page, question);
  await page.waitForSelector("[data-downloading]", { state: "detached" });
  const [expected] = docent("ask", "--site", site, "--json", question).json();
  assert.equal(await page.textContent("[data-answer]"), expected.answer);
  assert.equal(await page.getAttribute("[data-lit]", "data-part"), "冕旒");
  assert.ok((await page.textContent("[data-citation] summary")).includes(expected.citations[0].source.name));
});

test("the timeline leads to an entity, whose page has facts with sources and takes questions", async (t) => {
  const { page } = await visit(t, browser, site, { at: "#/costume" });
  await page.click("[data-dynasty=唐朝] .chip:text-is('幞头')");
  await page.waitForSelector("[data-record='costume:幞头'] .drawing svg");
  assert.equal(await page.locator(".statements li").count(), await page.locator(".statements li > cite").count());
  assert.match(await ask(page, "它是用什么做的"), /幞头的材料/);
  await page.click("nav a[href='#/costume']");
  await page.fill("input[type=search]", "馬面");
  assert.equal(await page.textContent(".chip"), "马面裙");
});

test("the graph is panned, pinched and expanded by touch, and by keyboard as a list", async (t) => {
  const { context, page } = await visit(t, browser, site, { at: "#/record/costume:冕服" });
  await page.locator(".canvas").scrollIntoViewIfNeeded();
  const { x, y } = await page.locator(".canvas").boundingBox();
  const input = await context.newCDPSession(page);
  const touch = async (...moments) => {
    for (const [number, points] of moments.entries()) {
      const touchPoints = points.map(([across, down], id) => ({ x: x + across, y: y + down, id }));
      await input.send("Input.dispatchTouchEvent", { type: number ? "touchMove" : "touchStart", touchPoints });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await touch([[20, 20]], [[50, 40]]);
  await page.waitForSelector("[data-view][transform='translate(30 20) scale(1000e-3)']");
  await touch([[20, 20], [220, 20]], [[70, 20], [170, 20]]);
  await page.waitForSelector("[data-view][transform$='scale(500e-3)'], [data-view][transform$='scale(499e-3)']");

  const [nodes, first] = [page.locator(".node"), await page.locator(".node").count()];
  const box = await nodes.nth(2).boundingBox();
  await touch([[box.x - x + box.width / 2, box.y - y + box.height / 2]]);
  await nodes.nth(first).waitFor();

  const second = await nodes.count();
  await page.press(".explorer summary", "Enter");
  await page.press(".explorer li:last-child button[aria-disabled=false] >> nth=-1", "Enter");
  await nodes.nth(second).waitFor();
  assert.equal(await page.locator(".explorer li").count(), await page.locator(".link").count());
});

test("a curator's photograph shows with its credit, and the graph can be switched off", async (t) => {
  const files = { "costume/photos.csv": "名称,文件,署名,图片说明\n步摇,a.jpg,本馆摄,金步摇正面\n", "costume/a.jpg": readFileSync(sample(1)) };
  const { page } = await visit(t, browser, build(folder(files)), { at: "#/record/costume:步摇" });
  await page.waitForFunction(() => document.querySelector("img[alt=金步摇正面]")?.naturalWidth > 0);
  assert.equal(await page.textContent("img + figcaption"), "本馆摄");

  const without = build(folder({ ...files, "exhibition.toml": "costume = false" }));
  assert.ok(docent("ask", "--site", without, "--json", "步摇是什么").json()[0].abstained);
});

test("check lists every problem of the tables, and a build refuses them", () => {
  const broken = folder({ "costume/facts.csv": "head,relation,tail,source\n深衣,材料,唐朝,档案\n深衣,价格,十两,档案\n" });
  const { status, stdout } = docent("check", broken);
  assert.equal(status, 1);
  assert.match(stdout, /^costume\/facts.csv, row 2: 材料 leads to a 材料.*\ncostume\/facts.csv, row 3: the relation "价格"/);
  assert.match(docent("build", broken, "--out", folder()).stderr, /facts.csv, row 2/);
  assert.equal(docent("check").status, 0);
});

const TEXT = "本馆收藏的鹭羽褂是清代女子在婚礼时穿的衣服，又称白羽褂。它多用绸制成，象征清白自守。深衣起源于明代。";

test("a text's proposals enter the graph only once they are accepted", () => {
  const exhibition = folder({ "展签.txt": TEXT, "costume/.keep": "" });
  const [review, facts] = [join(exhibition, "costume/review.csv"), () => docent("export", "graph", exhibition, "--format", "csv").stdout];
  const grow = () => docent("grow", exhibition, "--text", join(exhibition, "展签.txt"), "--out", review);
  assert.match(grow().stdout, /1 in conflict/);
  assert.match(grow().stderr, /exists/);
  const sheet = readFileSync(review, "utf8");
  assert.match(sheet, /^,鹭羽褂,服装,.*\n(.*\n)*,鹭羽褂,,白羽褂,/m);
  assert.match(sheet, /深衣,起源于,明朝,.*深衣起源于明代。,conflict: /);
  assert.doesNotMatch(facts(), /鹭羽褂/);

  writeFileSync(review, sheet.replaceAll(/^(?=,.*鹭羽褂)/gm, "yes"));
  for (const fact of ["鹭羽褂,材料,绸", "鹭羽褂,穿着者,女子", "鹭羽褂,象征,清白自守"]) assert.ok(facts().includes(fact), fact);
  assert.doesNotMatch(facts(), /深衣,起源于,明朝/);
});

test("an LLM can propose in place of the tagger", async (t) => {
  const content = '好的：\n```json\n[{"head": "鹭羽褂", "type": "服装", "relation": "材料", "tail": "丝绸"}, {"head": 1}]\n```';
  const llm = createServer((_, response) => response.end(JSON.stringify({ choices: [{ message: { content } }] })));
  await once(llm.listen(0, "127.0.0.1"), "listening");
  t.after(() => llm.close().closeAllConnections());
  const work = folder({ "a.txt": "鹭羽褂是丝绸做的。" });
  const options = ["--text", join(work, "a.txt"), "--out", join(work, "r.csv"), "--llm", `http://127.0.0.1:${llm.address().port}`, "--model", "m"];
  assert.deepEqual(await once(spawn(BINARY, ["grow", ...options], { env: { NO_PROXY: "127.0.0.1" } }), "exit"), [0, null]);
  assert.match(readFileSync(join(work, "r.csv"), "utf8"), /\n,鹭羽褂,服装,.*\n,,,,,鹭羽褂,材料,帛,.*,a,鹭羽褂是丝绸做的。,\n$/);
});
