// An office's own files, and what of them reaches a visitor.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch } from "./support/chromium.js";
import { makeDice } from "./support/dice.js";
import { BINARY, build, docent, fixture, folder, siteTexts } from "./support/docent.js";
import { ask, visit } from "./support/visit.js";
import { workbook } from "./support/workbook.js";

const browser = await launch();
after(() => browser.close());

const SETTINGS = { "exhibition.toml": "costume = false\naddress = 'https://example.org/'" };
const MARKER = "zqmarker";
const KNOWN = ["性别", "项目名称", "级别", "师承", "个人简介", "代表作品", "所在乡镇", "荣誉", "证书编号", "英文名"];
const GATES = [["公开", "是", "否"], ["是否同意上网", "同意", "再想想"], ["是否涉密", "否", "是"], ["肖像授权", "已签", ""]];

/** A register whose every hidden, unknown or unapproved cell holds the marker, and the names that it should publish. */
function randomRegister(dice) {
  const unknown = () => dice.pick(["备注", "家庭情况", "评语", "配偶姓名", "简介（内部）", String.fromCodePoint(dice.whole(0x6000, 0x6100), 0x9f98)]);
  const columns = dice.shuffle([
    { header: "姓名" },
    ...dice.shuffle(KNOWN).slice(0, dice.whole(2, 7)).map((header) => ({ header, hidden: dice.chance(0.3) })),
    ...Array.from({ length: dice.whole(1, 3) }, () => ({ header: unknown(), secret: true, hidden: dice.chance(0.2) })),
    ...dice.shuffle(GATES).slice(0, dice.whole(0, 2)).map(([header, ...gate]) => ({ header, gate, hidden: dice.chance(0.3) })),
  ]);
  // Known headers under a group that is not.
  const isGrouped = dice.chance(0.5);
  const width = columns.length;
  if (isGrouped) columns.push({ header: "姓名", secret: true }, { header: "职业", secret: true });
  const headers = columns.map(({ header }) => header);
  const rows = [...(dice.chance(0.5) ? [[`${MARKER}台账`]] : []), ...(isGrouped ? [[...headers.slice(0, width), "紧急联系人"], [...Array(width), "姓名", "职业"]] : [headers])];
  const top = rows.length - 2;
  const merges = isGrouped && dice.chance(0.5) ? [[top, width, top, width + 1], ...headers.slice(0, width).map((_, at) => [top, at, top + 1, at])] : [];

  const hiddenRows = [];
  const names = [];
  for (let number = 0; number < 12; number++) {
    const isHidden = number > 0 && dice.chance(0.25);
    const refusing = number > 0 && dice.chance(0.3) ? dice.pick(columns.filter(({ gate }) => gate)) : undefined;
    const name = `shown${String.fromCharCode(97 + number)}`;
    if (isHidden) hiddenRows.push(rows.length);
    if (!isHidden && !refusing) names.push(name);
    const cell = (column) => {
      if (column.gate) return column.gate[+(column === refusing)];
      if (isHidden || refusing || column.hidden || column.secret) return `${MARKER}${number}`;
      return column.header === "姓名" ? name : "平常";
    };
    rows.push(columns.map(cell));
  }
  const hiddenColumns = [...columns.keys()].filter((at) => columns[at].hidden);
  const others = [
    { name: "附表", rows: [["姓名", "金额"], [MARKER, MARKER]] },
    { name: "往年", hidden: true, rows: [headers, headers.map(() => MARKER)] },
  ];
  return { sheets: [{ name: "总表", rows, hiddenRows, hiddenColumns, merges }, ...others.filter(() => dice.chance(0.6))], names };
}

test("a marker in hidden, unknown and unapproved cells of random workbooks is never found in the site", () => {
  for (let seed = 0; seed < 24; seed++) {
    const { sheets, names } = randomRegister(makeDice(seed));
    const exhibition = folder({ ...SETTINGS, "台账.xlsx": workbook(sheets) });
    const exported = docent("export", "records", exhibition, "--format", "jsonl");
    const people = exported.json().filter(({ record }) => record.startsWith("inheritor:"));
    assert.deepEqual(people.map(({ name }) => name), names, `seed ${seed}`);
    const texts = [...siteTexts(build(exhibition)), exported.stdout, exported.stderr, docent("labels", exhibition).stdout];
    const holding = (word) => texts.filter((text) => text.includes(word)).length;
    assert.deepEqual([holding(MARKER), holding(names[0]) >= 6], [0, true], `seed ${seed}`);
  }
});

const hall = folder({
  ...SETTINGS,
  "台账（最新）.xls": readFileSync(fixture("office/register.xls")),
  "清单.csv": "藏品编号,名称,展厅,年代,质地,制作者,征集价,说明\nA-1,百鸟纹被面,第一展厅,1986年,棉布,林秀芳,9000,中心绣一只锦鸡。\n",
  "articles/须知.docx": readFileSync(fixture("office/notice.docx")),
  "media/A-1 正面.png": readFileSync("kb/starter/media/batik.png"),
});

test("check and build end with what is public and what is not, in the language of the system or of a flag", () => {
  for (const run of [docent("check", hall), docent("build", hall, "--out", folder())]) {
    assert.match(run.stdout, /2 inheritors, 1 projects, 1 objects, 1 articles[^]*Will be public:[^]*Held back[^]*approve\.column\."objects\/征集价" = true/);
  }
  const inChinese = spawnSync(BINARY, ["check", hall], { encoding: "utf8", env: { LANG: "zh_CN.UTF-8", DOCENT_CACHE: folder() } });
  assert.match(inChinese.stdout, /^ok: 2 位传承人[^]*第 6 行 SECRET甲：被隐藏/);
  const nameless = docent("check", folder({ "a.csv": "姓名,性别,级别\n,男,省级\n" }), "--lang", "zh");
  assert.match(nameless.stdout, /^a\.csv，第 2 行，列 A（姓名）：名称是空的/);
  const empty = docent("check", folder());
  assert.deepEqual([empty.status, empty.stdout.includes("ok")], [1, false]);
});

test("a visitor finds an object, asks about it, goes on to its maker, and reads a Word text", async (t) => {
  const site = build(hall);
  const { page } = await visit(t, browser, site, { at: "#/browse" });
  await page.fill("input[type=search]", "棉布");
  await page.waitForFunction(() => document.querySelectorAll(".records li").length === 1);
  await page.click(".records a");
  await page.waitForSelector(".prose img");
  assert.deepEqual(await page.locator(".facts dt").allTextContents(), ["藏品编号", "展厅", "年代", "质地", "制作者"]);
  assert.match(await ask(page, "这是什么年代的？"), /1986年/);
  await page.click(".particulars .records a");
  await page.waitForSelector("h1:text('林秀芳')");
  assert.match(await page.textContent(".particulars"), /展出的作品.*百鸟纹被面/);

  await page.evaluate(() => (location.hash = "#/record/article:须知"));
  await page.waitForSelector(".prose img");
  assert.deepEqual(await page.$$eval(".prose :is(p, ul, img, table)", (all) => all.map(({ tagName }) => tagName)), ["P", "UL", "IMG", "TABLE"]);
  assert.ok(siteTexts(site).some((text) => text.includes('"@type":"VisualArtwork"') && text.includes("<h2>制作者</h2>")));
  assert.match(docent("labels", hall).stdout, /百鸟纹被面.*<dd>1986年<\/dd>/);
});
