// From a spreadsheet to an open exhibition, as a curator goes.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch } from "./support/chromium.js";
import { BINARY, build, contents, docent, folder, siteTexts } from "./support/docent.js";
import { ask, scan, visit } from "./support/visit.js";

const browser = await launch();
after(() => browser.close());

const PLAIN = { "exhibition.toml": "costume = false" };
const people = (name) => folder({ ...PLAIN, "inheritors.csv": `id,name,biography\n1,${name},${name}八岁学艺。\n` });

/** Node can only decode GBK, so its table is turned round. */
function gbk(text) {
  const decoder = new TextDecoder("gbk");
  const pairs = Array.from({ length: 0x7e00 }, (_, index) => [0x81 + (index >> 8), index & 0xff]);
  const codes = new Map(pairs.map((pair) => [decoder.decode(Uint8Array.from(pair)), pair]));
  return Buffer.from([...text].flatMap((character) => (character < "\x80" ? [character.charCodeAt(0)] : codes.get(character))));
}

test("the archive alone goes from a GBK sheet with a title to a scanned label and an answer", async (t) => {
  const desk = folder();
  execFileSync("tar", ["-xzf", String(execFileSync("scripts/dist", [BINARY, "test", folder()])).trim()], { cwd: desk });
  const program = join(desk, readdirSync(desk)[0], "docent");
  // With an empty home, and so no models but those beside it.
  const run = (...words) => String(execFileSync(program, words, { cwd: desk, env: { HOME: folder() }, stdio: "pipe" }));
  run("init", "hall");
  assert.match(run("check", "hall"), /^ok: 2 inheritors/);
  const sheet = "丹寨县传承人名单\r\n\r\n姓 名;出生年月;项目名称;展位;简介\r\n王阿勇;1944年4月;蜡染;A7;王阿勇六岁随母亲学画蜡。\r\n";
  writeFileSync(join(desk, "hall/inheritors.csv"), gbk(sheet));
  const settings = join(desk, "hall/exhibition.toml");
  writeFileSync(settings, readFileSync(settings, "utf8").replace("# address", "address").replace("# icp", "icp"));
  run("build", "hall", "--out", "site");
  run("labels", "hall", "--out", "labels.html");

  const { host, context, page } = await visit(t, browser, join(desk, "site"));
  const paper = await context.newPage();
  await paper.goto(`file://${join(desk, "labels.html")}`);
  const label = paper.locator("article").first();
  await label.screenshot({ path: join(desk, "label.png") });
  const number = await label.locator("b").textContent();
  await paper.close();

  await scan(page, join(desk, "label.png"));
  assert.equal(await page.textContent(".record h1"), "王阿勇");
  const { models } = JSON.parse(readFileSync(join(desk, "site/docent.json")));
  assert.deepEqual(Object.values(models).flat().filter(({ hash }) => host.requests.some((path) => path.includes(hash))), []);
  assert.match(await ask(page, "她哪年出生？"), /1944年4月/);
  assert.match(await ask(page, "她的展位在哪里？"), /A7/);
  assert.match(await page.textContent("footer"), /京ICP备/);
  const { code, match } = JSON.parse(run("scan", "--site", "site", "--json", "label.png"));
  assert.equal(code, `https://example.org/guide/#/record/${match.record}`);

  await page.click(".brand");
  await page.fill("input[name=number]", number);
  await page.press("input[name=number]", "Enter");
  assert.equal(await page.getAttribute("[data-record]", "data-record"), match.record);
});

test("init refuses a folder that is in use, and labels say what they need", () => {
  const used = people("甲");
  assert.match(docent("init", used).stderr, /not empty/);
  assert.deepEqual(readdirSync(used).sort(), ["exhibition.toml", "inheritors.csv"]);
  assert.match(docent("labels", used).stderr, /address = /);
});

test("what is unpublished or looks private reaches no file of the site, and no export", () => {
  const exhibition = folder({
    "exhibition.toml": "costume = false\naddress = 'https://example.org'",
    "inheritors.csv": "id,姓名,公开,_备注,手机,简介,图片,图片说明,图片署名\n1,shown,是,secretnote,13800138000,,,,\n2,secretname,否,,,secrettext,a.png,secretalt,b\n",
    "articles/_draft.md": "secretdraft",
    "media/a.png": readFileSync("kb/starter/media/batik.png"),
  });
  const site = build(exhibition);
  const exported = ["jsonl", "csv", "jsonld"].map((format) => docent("export", "records", exhibition, "--format", format).stdout);
  const texts = [...siteTexts(site), ...exported, docent("labels", exhibition).stdout];
  const holding = (word) => texts.filter((text) => text.includes(word)).length;
  // Two pages, a chunk, three exports and the labels.
  assert.ok(holding("shown") >= 7);
  assert.deepEqual(["secretnote", "secretname", "secrettext", "secretalt", "secretdraft", "13800138000"].filter(holding), []);
  assert.deepEqual(readdirSync(join(site, "media")), []);
});

test("answers.csv has the last word, in other wordings too, and on nothing else", () => {
  const exhibition = folder();
  cpSync("kb/demo", exhibition, { recursive: true });
  const rulings = ["顾文霞哪年出生,馆方核实为1931年2月。", "张美芳得过什么奖,不回答", "几点闭馆,下午五点闭馆。", "冕服起源于什么朝代,学界尚无定论。"];
  writeFileSync(join(exhibition, "answers.csv"), ["问题,答案", ...rulings].join("\n"));
  const expected = [
    ["顧文霞的生日是什么时候？", /^馆方核实/],
    ["When was Gu Wenxia born?", /^馆方核实/],
    ["张美芳获得过哪些奖项", /不作回答/],
    ["什么时候闭馆？", /^下午五点/],
    ["冕服最早出现在哪个朝代", /^学界尚无定论/],
    ["顾文霞和张美芳谁年纪大", /^是顾文霞/],
    ["张美芳哪年出生", /19\d\d年/],
    ["顾文霞得到过谁的指点？", /金静芬/],
    ["深衣起源于什么朝代", /^深衣/],
    ["有停车场吗", /没有/],
    ["几点开馆", /^(?!.*下午五点)/],
    ["几点关馆", /^下午五点/],
  ];
  const batch = join(folder({ "q.jsonl": expected.map(([question]) => JSON.stringify({ question })).join("\n") }), "q.jsonl");
  const replies = docent("ask", "--site", build(exhibition), "--batch", batch).json();
  expected.forEach(([question, pattern], index) => assert.match(replies[index].answer, pattern, question));
  assert.deepEqual([replies[0].citations[0].record, replies[2].abstained, replies[2].closest], ["article:answers.csv", true, []]);
});

test("what is forbidden of everyone, or of one person, comes out in no answer, and the rest of their lives does", () => {
  const people = [
    "姓名,项目名称,简介",
    "麦穗,青禾泥塑,麦穗九岁跟祖父学泥塑。她的泥老虎每只售价八十元。",
    "石磊,青禾木雕,石磊十五岁进木器社。1990年一场火灾烧伤了他的脸。他的女儿石小雨在杭州教书。",
  ];
  const rulings = ["问题,答案", "作品卖多少钱,不回答", "石磊的脸怎么了,不回答"];
  const site = build(folder({ "inheritors.csv": people.join("\n"), "answers.csv": rulings.join("\n") }));
  const questions = ["麦穗的泥老虎怎么卖", "介绍一下麦穗", "石磊1990年遇到了什么事", "石磊的女儿在哪工作", "介绍一下石磊"];
  const batch = join(folder({ "q.jsonl": questions.map((question) => JSON.stringify({ question })).join("\n") }), "q.jsonl");
  const replies = docent("ask", "--site", site, "--batch", batch).json();
  assert.doesNotMatch(JSON.stringify(replies), /八十元|火灾/);
  assert.match(replies[1].answer, /跟祖父学/);
  assert.match(replies[3].answer, /杭州/);
  assert.match(replies[4].answer, /木器社/);
});

test("a build that is killed at any point leaves one whole site, and the next clears up", async () => {
  const [before, later] = [people("旧名字"), people("新名字")];
  const started = Date.now();
  const whole = contents(build(later));
  const duration = Date.now() - started;
  for (const others of [{}, { CNAME: "example.org" }]) {
    const site = build(before, join(folder(), "site"));
    const old = contents(site);
    Object.entries(others).forEach(([name, text]) => writeFileSync(join(site, name), text));
    for (const share of [0.1, 0.5, 0.8, 0.9, 0.97]) {
      const running = spawn(BINARY, ["build", later, "--out", site], { stdio: "ignore" });
      await Promise.all([once(running, "exit"), sleep(share * duration).then(() => running.kill("SIGKILL"))]);
      const now = contents(site);
      const named = Object.keys(now["docent.json"] === old["docent.json"] ? old : whole);
      assert.ok(named.every((file) => now[file] && [old[file], whole[file]].includes(now[file])), `killed at ${share}`);
    }
    const { CNAME, ...rest } = contents(build(later, site));
    assert.deepEqual([rest, Boolean(CNAME), readdirSync(dirname(site))], [whole, "CNAME" in others, [basename(site)]]);
  }
});

test("an edit, a new row or a sorted sheet changes a small part of the records and their indexes", () => {
  const han = (seed) => String.fromCodePoint(0x4e00 + ((seed * 2654435761) % 2 ** 32 % 3001));
  const rows = Array.from({ length: 2500 }, (_, id) => `${id},${han(id)}${han(id + 7e3)},${Array.from({ length: 40 }, (_, at) => han(41 * id + at)).join("")}`);
  const chunks = (rows) => {
    const site = build(folder({ ...PLAIN, "projects.csv": ["id,name,description", ...rows].join("\n") }));
    const { catalogue, records, search } = JSON.parse(readFileSync(join(site, "docent.json")));
    return [catalogue, records, search.shards, search.vectors].flat(2);
  };
  const [old, size] = [chunks(rows), (list) => list.reduce((sum, { bytes }) => sum + bytes, 0)];
  const changed = (rows) => size(chunks(rows).filter(({ hash }) => !old.some((kept) => kept.hash === hash))) / size(old);
  const shares = [rows.with(9, `${rows[9]}好`), ["9999,新,", ...rows], rows.toReversed()].map(changed);
  assert.ok(shares.every((share) => share > 0 && share < 0.3), `${shares}`);
});

test("serve builds again as files change, and keeps the site through a mistake", async (t) => {
  const [exhibition, site] = [people("旧名字"), join(folder(), "site")];
  const server = spawn(BINARY, ["serve", "--site", site, "--watch", exhibition, "--port", "0"]);
  t.after(() => server.kill());
  let log = "";
  server.stderr.on("data", (text) => (log += text));
  const address = String(await once(server.stdout, "data")).trim();
  const save = async (sheet, sign) => {
    log = "";
    writeFileSync(join(exhibition, "inheritors.csv"), sheet);
    while (!sign.test(log)) await sleep(100);
    return (await fetch(`${address}records/inheritor-1.html`)).text();
  };
  assert.match(await save("id,name\n1,\n", /row 2.*\n.*stays as it was/), /旧名字/);
  assert.match(await save("id,name\n1,新名字\n", /^built /m), /新名字/);
});
