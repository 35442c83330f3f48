// The exhibition: its first page, rooms and tour, and English for a hall that has none.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { build, docent, folder } from "./support/docent.js";
import { storeOffline, visit } from "./support/visit.js";

const demo = build();
const exhibition = folder({
  "exhibition.toml": 'address = "https://example.org/"\ncostume = false',
  "projects.csv": "id,名称,类别,申报地区\n1,苏绣,传统美术,江苏省苏州市\n2,景泰蓝制作技艺,传统技艺,北京市\n3,南京云锦木机妆花手工织造技艺,传统技艺,江苏省南京市",
  "inheritors.csv": `id,姓名,project_id,级别,出生年月,去世时间,师承,简介
11,吕建萍萍,1,,,,,
12,吕建萍,1,省级,1931年3月,2020年,母亲,她八岁学艺。
13,苏秀,1,,,,吕建萍,
14,王云锦,1,,,,苏秀,`,
  "objects.csv": "藏品编号,名称,年代,质地,制作者,展厅,展柜\nA-1,双猫图,清代,丝线,吕建萍,第一展厅,10号柜\nA-2,金鱼屏,民国,丝线,,第一展厅,2号柜",
  "answers.csv": "问题,答案\n双猫图是什么年代的,不回答\n",
});
const hall = build(exhibition);
const browser = await launch();
after(() => browser.close());

const names = (page, within = ".records") => page.locator(`${within} strong`).allTextContents();

test("the demo's tour is walked offline with its sound, and taken up again", async (t) => {
  const { host, context, page } = await visit(t, browser, demo);
  await storeOffline(page);
  host.stop();
  await context.setOffline(true);
  await page.reload();
  await page.click("[data-action=tour]");
  let sounds = 0;
  for (let stop = 1; stop <= 5; stop++) {
    await page.waitForSelector(`[data-stop="${stop}"] .plan .pin:text-is("${stop}")`);
    for (const image of await page.locator(".prose img").all()) {
      await image.scrollIntoViewIfNeeded();
      assert.ok(await image.evaluate((own) => own.decode().then(() => own.naturalWidth > 500)));
    }
    for (const audio of await page.locator("audio").all()) {
      await audio.evaluate((own) => own.play().then(() => (own.currentTime = 4)));
      await page.waitForFunction(() => document.querySelector("audio").currentTime > 4.1);
      sounds++;
    }
    if (stop === 3) {
      await page.goto("about:blank");
      await page.goto(host.address);
      await page.click("[data-action=tour]:has-text('从第 3 站继续')");
    }
    await page.click("[data-action=next-stop], [data-action=end-tour]");
  }
  assert.deepEqual([sounds, await page.textContent("[data-action=tour]")], [3, "开始导览"]);
});

test("the first page shows the show with the camera in sight, and a picture zooms to its stitches", async (t) => {
  const { page } = await visit(t, browser, demo, { width: 320 });
  await page.setViewportSize({ width: 320, height: 640 });
  const camera = await page.locator("[data-action=camera]").boundingBox();
  assert.ok(camera.y + camera.height < 640 - 56);
  assert.match(await page.textContent(".visit"), /周一闭馆/);
  await page.click(".highlights a");
  await page.click("[data-action=zoom]");
  await page.waitForFunction(() => [...document.querySelectorAll(".viewer img")].some((image) => image.naturalWidth >= 2000));
  for (const key of "+++") await page.keyboard.press(key);
  assert.equal((await page.locator(".viewer img").last().boundingBox()).width > 2000, true);
  await page.keyboard.press("Escape");
  await page.click(".chip[href^='#/room']");
  assert.equal(await page.textContent("[data-room] h1"), "第三展厅 · 绣");
  assert.match(await page.textContent(".room .prose p"), /绣/);
});

test("a room has its objects case by case, and a person their dates, works and lineage", async (t) => {
  const { host, page } = await visit(t, browser, hall, { at: "#/room/1" });
  await page.waitForSelector(".records");
  assert.deepEqual(await names(page), ["金鱼屏", "双猫图"]);
  await page.goto(`${host.address}#/record/inheritor:12`);
  assert.match(await page.textContent("[data-record] header"), /省级.*吕建萍.*1931–2020/);
  assert.deepEqual(await names(page, ".lineage"), ["母亲", "吕建萍", "苏秀", "王云锦"]);
  assert.equal(await page.textContent(".lineage li li li strong"), "王云锦");
  assert.match(await page.textContent(".particulars"), /1931年3月.*展出的作品.*双猫图/);
});

test("every question that a page suggests is answered, and none that the curator has forbidden is suggested", () => {
  for (const site of [demo, hall]) {
    const questions = JSON.parse(readFileSync(join(site, "docent.json"))).hall.questions.flat();
    const batch = join(folder({ "q.jsonl": questions.map((question) => JSON.stringify({ question })).join("\n") }), "q.jsonl");
    assert.ok(questions.length >= 3);
    assert.deepEqual(docent("ask", "--site", site, "--batch", batch).json().filter(({ abstained }) => abstained), []);
  }
  assert.deepEqual(JSON.parse(readFileSync(join(hall, "docent.json"))).hall.unsuggested, ["object:A-1 period"]);
});

test("the questions under each kind of record are answered, in both languages", async (t) => {
  for (const locale of ["zh-CN", "en-GB"]) {
    const { host, page } = await visit(t, browser, hall, { locale });
    for (const [id, count] of [["inheritor:13", 1], ["object:A-1", 2], ["object:A-2", 2]]) {
      await page.goto(`${host.address}#/record/${id}`);
      await page.waitForSelector(`[data-record="${id}"]`);
      for (let turn = 0; turn < count; turn++) {
        await page.click(".chat .chip");
        assert.equal(await page.locator(".answer").nth(turn).getAttribute("class"), "answer", `${id} ${locale} ${turn}`);
      }
    }
  }
});

test("in English, names, places and dates are English, and a Chinese text says so, also on its plain page", async (t) => {
  const { host, page } = await visit(t, browser, hall, { locale: "en-GB", at: "#/record/inheritor:12" });
  await page.waitForSelector("[data-record]");
  const expected = /Provincial level\s+Lü Jianping\s+吕建萍[^]*exists only in Chinese[^]*March 1931[^]*Suzhou embroidery\s+Traditional fine arts · Suzhou, Jiangsu/i;
  assert.match(await page.innerText("main"), expected);
  await page.click("[data-action=share]");
  await page.waitForURL(`${host.address}records/inheritor-12.html#en`);
  assert.match(await page.innerText("body"), expected);
  await page.click(".language:visible");
  assert.doesNotMatch(await page.innerText("body"), /Jianping/);
});

test("search takes pinyin and English without tones or spaces, and puts the very name first", async (t) => {
  const { page } = await visit(t, browser, hall, { at: "#/browse" });
  for (const [query, first] of [["lv jianping", "吕建萍"], ["Lǚ Jiànpíng", "吕建萍"], ["cloisonne", "景泰蓝制作技艺"], ["su xiu", "苏绣"], ["yunjin", "南京云锦木机妆花手工织造技艺"]]) {
    await page.fill("input[type=search]", "无此记录");
    await page.waitForSelector(".empty");
    await page.fill("input[type=search]", query);
    assert.equal(await page.textContent(".records strong"), first, query);
  }
});

test("labels carry the fields and the size that the curator picks, or are the codes alone", () => {
  const label = (...options) => docent("labels", exhibition, ...options).stdout.split("<main")[1].replace(/<svg.*svg>|<\/?d[dt]>/g, "");
  assert.match(label("object:A-1"), /class="medium"[^]*年代清代质地丝线制作者吕建萍</);
  assert.match(label("inheritor:12"), /级别省级生卒年1931–2020</);
  assert.match(label("object:A-1", "--fields", "展柜，period", "--size", "small"), /class="small"[^]*<dl>展柜10号柜年代清代<\/dl>/);
  assert.match(docent("labels", exhibition, "--fields", "手机").stderr, /no published record has the field "手机"/);
  const codes = folder();
  docent("labels", exhibition, "inheritor:12", "--codes", codes);
  assert.deepEqual(readdirSync(codes), ["12 inheritor 吕建萍.svg"]);
  assert.match(readFileSync(join(codes, readdirSync(codes)[0]), "utf8"), /^<svg xmlns=.*example.org\/#\/record\/inheritor:12/);
});

test("a label's record shows before the app has come, also where its page is named by a hash", async (t) => {
  const { host, page } = await visit(t, browser, hall, { plainHttp: true });
  for (const [id, text] of [["inheritor:12", "她八岁学艺"], ["object:A-1", "清代"]]) {
    await page.goto("about:blank");
    let arrive;
    const arrival = new Promise((resolve) => (arrive = resolve));
    host.waits = (path) => /\.bin$/.test(path) && arrival;
    await page.goto(`${host.address}#/record/${id}`, { waitUntil: "commit" });
    await page.waitForSelector(`#early:has-text("${text}")`);
    arrive();
    await page.waitForSelector(`[data-record="${id}"]`);
    assert.equal(await page.locator("#splash").count(), 0);
  }
});

test("a browser that is too old gets the plain page, and one without SIMD downloads no model", async (t) => {
  const without = (type) => `{ const { Module } = WebAssembly; WebAssembly.Module = function (bytes) { if (bytes[13] === ${type}) throw new Error("unknown type"); return new Module(bytes); } }`;
  const old = await visit(t, browser, hall, { before: without(111), at: "#/record/object:A-1", isPlain: true });
  await old.page.waitForURL(/records\/object_\w+\.html$/);
  assert.equal(await old.page.innerText("h1:visible"), "双猫图");

  const { host, page } = await visit(t, browser, hall, { before: without(123) });
  assert.match(await page.textContent(".hero [data-no-simd]"), /不会下载模型/);
  assert.ok(await page.isDisabled("[data-action=camera]"));
  await storeOffline(page);
  await page.click("nav a[href='#/ask']");
  await page.fill("input[name=question]", "吕建萍几岁学艺？");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("[data-answer]"), /八岁/);
  const { detector, recogniser, reader } = JSON.parse(readFileSync(join(hall, "docent.json"))).models;
  assert.deepEqual([detector, recogniser, reader].flat().filter(({ hash }) => host.requests.some((path) => path.includes(hash))), []);
});

test("the graph has arrows and opens whole at 320 px, and a dynasty is jumped to and shows its dress", async (t) => {
  const { host, page } = await visit(t, browser, demo, { width: 320, at: "#/costume" });
  await page.click("[data-jump=明朝]");
  assert.ok(Math.abs((await page.locator("[data-dynasty=明朝]").boundingBox()).y) < 100);
  await page.click("[data-dynasty=明朝] h2 a");
  await page.waitForSelector("[data-dress] .plates svg");
  for (const name of ["明朝", "深衣", "旗袍"]) {
    await page.goto(`${host.address}#/record/costume:${name}`);
    await page.waitForSelector(`[data-record="costume:${name}"] .link path[marker-end]`, { state: "attached" });
    const outside = await page.$eval(".canvas > svg", (canvas) => {
      const frame = canvas.getBoundingClientRect();
      const isOutside = (box) => box.left < frame.left || box.right > frame.right || box.top < frame.top || box.bottom > frame.bottom;
      return [...canvas.querySelectorAll(".node rect")].filter((node) => isOutside(node.getBoundingClientRect())).length;
    });
    assert.equal(outside, 0, name);
  }
});
