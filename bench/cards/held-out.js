// Card layouts that training never sees. Copying one into the training set, or tuning against one, voids the test.

const SANS = "'Noto Sans CJK SC'";
const SERIF = "'Noto Serif CJK SC'";
const DEEP = ["#8c1c1c", "#1d3f66", "#22513f", "#5a3520", "#4a2a5c", "#14555e"];
const PAPER = ["#fffdf7", "#f7f0df", "#f3f5f1", "#fbf3ee", "#ffffff"];
const PERSONAL = ["gender", "birth_date", "occupation", "work_unit", "region"];

const CAPTIONS = {
  project_number: ["项目编号", "项目编号", "名录编号", "项目代码"],
  project_name: ["项目名称", "传承项目", "非遗项目", "代表性项目"],
  region: ["地区", "所在地区", "所属地区", "所在地"],
  name: ["姓名", "传承人", "传承人姓名", "代表性传承人"],
  gender: ["性别"],
  occupation: ["职业", "从事职业", "现职业"],
  birth_date: ["出生日期", "出生年月", "出生时间", "出生"],
  work_unit: ["工作单位", "所在单位", "任职单位"],
  applicant: ["申报地区或单位", "申报地区或单位", "申报单位", "申报地区（单位）"],
  description: ["简介", "个人简介", "传承人简介", "基本情况"],
  ethnicity: ["民族"],
  category: ["类别", "项目类别", "所属门类"],
  batch: ["批次", "认定批次", "公布批次"],
  protectionUnit: ["保护单位", "项目保护单位"],
};

const ENGLISH = {
  project_number: ["Item No.", "Inventory Code"],
  project_name: ["Heritage Item", "Element"],
  region: ["Region", "Location"],
  name: ["Name", "Bearer"],
  gender: ["Sex", "Gender"],
  occupation: ["Occupation", "Profession"],
  birth_date: ["Date of Birth", "Born"],
  work_unit: ["Employer", "Workplace"],
  applicant: ["Nominated by", "Applicant"],
  description: ["Profile", "Biography"],
};

const div = (style, ...children) => `<div style="${style}">${children.join("")}</div>`;
const span = (style, text) => `<span style="${style}">${text}</span>`;
const joined = (parts, separator) => parts.filter(Boolean).join(separator);
const portrait = (width, height, style = "") =>
  div(
    `flex:none;width:${width}px;height:${height}px;background:radial-gradient(circle at 50% 36%,#b99a80 20%,transparent 21%),` +
      `radial-gradient(ellipse at 50% 100%,#4b5563 42%,transparent 43%),#cfd6da;${style}`,
  );

// `show` writes the truth, so a value is fetched only inside the callback that prints it.
function layout(draw) {
  return (card, dice) => {
    const has = (key) => key in card.extra || card.has(key);
    const value = (key) => (key in card.extra ? card.extra[key] : card.show(key));
    const caption = (key) => dice.pick(CAPTIONS[key]);
    const one = (key, print = (text) => text) => (has(key) ? print(value(key), caption(key), key) : "");
    const each = (keys, print) => keys.filter(has).map((key, index) => print(value(key), caption(key), key, index)).join("");
    const whole = (low, high) => Math.round(dice.between(low, high));
    const font = dice.pick([SANS, SERIF]);
    const root = (width, style, ...children) =>
      div(`box-sizing:border-box;width:${width}px;font:23px/1.6 ${font};color:#222;overflow-wrap:anywhere;${style}`, ...children);
    return draw({ dice, extra: card.extra, has, value, caption, one, each, whole, root, ink: dice.pick(DEEP), paper: dice.pick(PAPER) });
  };
}

const newspaper = layout(({ dice, extra, one, whole, root, ink }) => {
  const person = joined([
    one("name"),
    one("gender"),
    extra.ethnicity,
    ...dice.shuffle([
      one("birth_date", (text) => dice.pick([`${text}出生`, `生于${text}`])),
      one("region", (text) => dice.pick([`家住${text}`, `来自${text}`])),
    ]),
    one("occupation", (text) => dice.pick([`职业是${text}`, `本职为${text}`])),
    one("work_unit", (text) => dice.pick([`供职于${text}`, `现在${text}工作`])),
  ], "，");
  const project = joined([
    one("project_name", (text) => `其传承的项目是“${text}”`),
    one("applicant", (text) => `由${text}申报`),
    one("project_number", (text) => `在名录中编号为${text}`),
  ], "，");
  return root(whole(920, 1060), `padding:30px 38px;background:${dice.pick(["#ecebe4", "#efe8d6"])};font-family:${SERIF}`,
    div("display:flex;justify-content:space-between;align-items:baseline;border-bottom:4px double #222",
      span(`font-size:34px;font-weight:900;color:${ink}`, dice.pick(["文化周刊", "乡土副刊", "人文视界"])),
      span("font-size:20px", `${whole(2016, 2024)}年${whole(1, 12)}月${whole(1, 28)}日&emsp;第${whole(2, 16)}版&emsp;责任编辑：周岚`)),
    div(`font:900 52px/1.9 ${dice.pick([SANS, SERIF])}`, dice.pick(["一辈子只做一件事", "老传统有了接班人", "把根留在故乡"])),
    div(`columns:${dice.pick([2, 3])};column-gap:36px;column-rule:1px solid #777;text-align:justify;text-indent:2em`,
      div("", `<b>本报讯</b>（记者 林晓舟）${person}。${project}。`),
      one("description", (text) => div("", `<b>【${dice.pick(["人物简介", "人物小传"])}】</b>${text}`))),
    div("text-align:right;font-size:20px", `（下转第${whole(17, 24)}版）`));
});

const verticalScroll = layout(({ dice, extra, one, each, root, ink, paper }) => {
  // Numbers and dates stay on the horizontal foot, where a calligrapher's mount would carry them.
  const foot = each(dice.shuffle(["project_number", "birth_date", "applicant", "work_unit"]), (text, label) =>
    div("", span(`color:${ink}`, `${label}&emsp;`), text));
  return root(980, `background:${paper};border:solid ${ink};border-width:14px 44px;padding:32px;font-family:${SERIF}`,
    div("display:flex;flex-direction:row-reverse;justify-content:space-around;gap:18px",
      div(`writing-mode:vertical-rl;font-size:24px;letter-spacing:6px;color:${ink}`, "非物质文化遗产代表性传承人"),
      one("name", (text) => div("writing-mode:vertical-rl;max-height:520px;font-size:62px;font-weight:900;letter-spacing:10px", text)),
      div("writing-mode:vertical-rl;height:520px;font-size:26px;line-height:1.9",
        each(["project_name", ...dice.shuffle(["gender", "region", "occupation"])], (text, label) =>
          div("border-left:1px solid #c9a58c", span(`color:${ink}`, `${label}&emsp;`), `<b>${text}</b>`))),
      one("description", (text) => div("writing-mode:vertical-rl;height:520px;font-size:23px;line-height:1.8", text))),
    div("display:flex;justify-content:space-between;align-items:end;gap:24px;margin-top:22px;border-top:1px solid #999;padding-top:14px",
      div("", foot), div("flex:none;border:3px solid #b3261e;color:#b3261e;padding:4px 10px", extra.category)));
});

const chat = layout(({ dice, one, each, whole, root }) => {
  const green = dice.pick(["#95ec69", "#bcdcff", "#ffe2a8"]);
  const bubble = (mine, text) => div(`display:flex;gap:12px;margin:14px 20px;flex-direction:${mine ? "row-reverse" : "row"}`,
    div(`flex:none;width:48px;height:48px;border-radius:8px;background:${mine ? "#7d93ab" : "#b5533c"}`),
    div(`max-width:470px;padding:9px 16px;border-radius:10px;background:${mine ? green : "#fff"}`, text));
  const exchange = (question, answer) => (answer ? bubble(true, question) + bubble(false, answer) : "");
  const lines = (keys) => each(dice.shuffle(keys), (text, label) => div("", `${label}：${text}`));
  return root(whole(660, 720), `background:#ededed;font-family:${SANS}`,
    div("display:flex;justify-content:space-between;padding:14px 22px;border-bottom:1px solid #ccc",
      span("", "‹ 返回"), `<b>${dice.pick(["非遗小助手", "文化馆在线咨询"])}</b>`, span("", "···")),
    div("text-align:center;color:#888;font-size:20px;margin-top:8px", `昨天 ${whole(9, 20)}:${whole(10, 59)}`),
    exchange(dice.pick(["今天展演的是哪位老师？", "想了解一下这位传承人"]), joined([
      one("name", (text) => `这位是${text}老师`),
      one("project_name", (text) => `传承的项目是${text}`),
      one("project_number", (text) => `项目编号${text}`),
    ], "，") + "。"),
    exchange("有基本资料吗", lines(PERSONAL)),
    dice.shuffle([exchange("是哪里申报的？", one("applicant")), exchange("发一下简介吧", one("description"))]).join(""),
    div("background:#f7f7f7;padding:14px 22px", div("background:#fff;color:#999;padding:6px 14px", "请输入您的问题")));
});

const certificate = layout(({ dice, extra, one, each, whole, root, paper }) => {
  const blank = (text) => span(`border-bottom:2px solid #333;padding:0 16px;font-weight:700;font-family:${SANS}`, text);
  const gold = dice.pick(["#b8892d", "#a3281f"]);
  const aside = joined([
    one("gender", (text) => `性别${blank(text)}`),
    one("birth_date", (text) => `${blank(text)}生`),
  ], "，");
  return root(whole(1000, 1140), `background:${paper};border:20px double ${gold};padding:34px 64px;font-family:${SERIF}`,
    div("text-align:right;font-size:20px", `证书编号：${whole(2010, 2023)}-${whole(1000, 9999)}`),
    div("text-align:center;font-size:62px;font-weight:900;letter-spacing:20px;color:#a3281f", dice.pick(["证书", "荣誉证书", "认定证书"])),
    div("font-size:29px;line-height:2.2;text-indent:2em;margin:14px 0",
      dice.pick(["兹认定", "经评审，命名"]), one("name", blank), aside && `（${aside}）`, `为${extra.batch}非物质文化遗产项目`,
      one("project_name", blank), one("project_number", (text) => `（编号${blank(text)}）`), "的代表性传承人。特发此证。"),
    div("font-size:22px", each(dice.shuffle(["region", "occupation", "work_unit", "applicant"]), (text, label) =>
      span("display:inline-block;margin:0 34px 8px 0", label + blank(text)))),
    one("description", (text, label) => div("font-size:21px;margin-top:10px;color:#444", `附${label}：${text}`)),
    div("text-align:right;margin-top:26px", `${extra.place}文化和旅游局<br>二〇${dice.pick(["一八", "二一", "二三"])}年六月`));
});

const noticeRoster = layout(({ dice, extra, has, value, caption, one, whole, root }) => {
  const cell = "border:1px solid #222;padding:10px 8px;text-align:center";
  const person = ["name", "gender", "birth_date"];
  const project = dice.shuffle(["project_number", "project_name"]);
  const keys = [...dice.shuffle([person, project]).flat(), "region", "applicant"].filter(has);
  const tight = ["gender", "birth_date", "project_number"];
  const job = joined(dice.shuffle(["occupation", "work_unit"]).map((key) => one(key, (text, label) => `${label}为${text}`)), "，");
  const notes = [job && `该同志${job}。`, one("description", (text, label) => `${label}：${text}`), "如有异议，请于公示期内书面反映。"];
  return root(1200, `background:#fff;padding:44px 54px;font-family:${SERIF};font-size:22px`,
    div("text-align:center;color:#d0201a;font-size:44px;font-weight:900", `${extra.place}文化和旅游局`),
    div("text-align:center;border-bottom:3px solid #d0201a;padding:8px", `文旅发〔${whole(2015, 2024)}〕${whole(3, 88)}号`),
    div("text-align:center;font-size:30px;font-weight:700;margin:22px 0", `关于${extra.batch}代表性传承人${dice.pick(["推荐人选", "补录名单"])}的公示`),
    `<table style="width:100%;border-collapse:collapse;font:inherit;overflow-wrap:normal"><tr style="font-family:${SANS}">`,
    ["序号", ...keys.map(caption)].map((label) => `<th style="${cell}">${label}</th>`).join(""),
    `</tr><tr><td style="${cell}">${whole(1, 60)}</td>`,
    keys.map((key) => `<td style="${cell};${tight.includes(key) ? "white-space:nowrap" : "min-width:4em"}">${value(key)}</td>`).join(""),
    "</tr></table>",
    div("margin-top:18px", ...notes.filter(Boolean).map((note, index) => div("text-indent:2em", `${"一二三"[index]}、${note}`))),
    div("text-align:right;margin-top:16px", `联系人：孙科长&emsp;公示期：${dice.pick([7, 15, 20])}日`));
});

const ticket = layout(({ dice, extra, one, each, whole, root, ink, paper }) => {
  const under = (text, label) => div("", div("font-size:24px;font-weight:700", text), div("font-size:20px;color:#777", label));
  return root(1180, `display:flex;background:${paper};flex-direction:${dice.pick(["row", "row-reverse"])}`,
    div("flex:1;padding:26px 34px",
      div(`color:${ink};letter-spacing:4px`, dice.pick(["非遗大师课 · 入场券", "文化和自然遗产日 · 观摩券"])),
      one("project_name", (text) => div(`font-size:46px;font-weight:900;line-height:1.3;color:${ink}`, text)),
      one("name", (text) => div("margin:8px 0", dice.pick(["主讲传承人&emsp;", "特邀传承人&emsp;"]), span("font-size:34px;font-weight:700", text))),
      div("display:flex;flex-wrap:wrap;gap:10px 44px;border-top:2px solid #333;padding:12px 0", each(dice.shuffle(PERSONAL), under)),
      one("description", (text) => div("font-size:21px;border-top:1px solid #bbb;padding-top:10px", text))),
    div(`flex:none;width:260px;padding:26px;background:${ink};color:#fff;border:dashed ${paper};border-width:0 4px`,
      div("font-size:34px;font-weight:900", "副券"), div("", `${whole(1, 18)}排 ${whole(1, 30)}座&emsp;${whole(13, 19)}:30`),
      each(["project_number", "applicant"], (text, label) => div("margin-top:14px", div("font-size:20px;opacity:.8", label), text)),
      div("height:56px;margin-top:20px;background:repeating-linear-gradient(90deg,#fff 0 3px,#000 3px 5px,#fff 5px 7px,#000 7px 12px)"),
      div("font-size:20px", `No.${whole(100000, 999999)}<br>${extra.category}专场&emsp;撕下无效`)));
});

const radialMap = layout(({ dice, has, one, each, root, ink, paper }) => {
  const keys = dice.shuffle([...PERSONAL, "applicant", "project_number", "ethnicity", "protectionUnit"].filter(has));
  const half = Math.ceil(keys.length / 2);
  const wing = (part, direction) => div("flex:1;display:flex;flex-direction:column;justify-content:space-around;gap:18px;" +
    `border-${direction === "row" ? "right" : "left"}:3px solid ${ink}`,
  each(part, (text, label) => div(`display:flex;align-items:center;flex-direction:${direction}`,
    div(`flex:1;border:2px solid ${ink};border-radius:22px;padding:6px 14px;text-align:center;background:#fff`,
      div(`font-size:20px;color:${ink}`, label), `<b>${text}</b>`),
    div(`width:30px;border-top:3px solid ${ink}`))));
  return root(1120, `background:${paper};padding:34px`,
    div(`font-size:32px;font-weight:900;color:${ink};margin-bottom:20px`, dice.pick(["一图读懂非遗传承人", "非遗知识图谱"])),
    div("display:flex", wing(keys.slice(0, half), "row"),
      div(`flex:none;align-self:center;width:270px;padding:64px 24px;border-radius:44%;background:${ink};color:#fff;text-align:center`,
        one("name", (text) => div("font-size:42px;font-weight:900;line-height:1.3", text)),
        div("font-size:20px;opacity:.8", "— 传承 —"), one("project_name", (text) => div("font-size:26px", text))),
      wing(keys.slice(half), "row-reverse")),
    one("description", (text) => div(`margin:24px 70px 0;padding:14px 22px;border:2px dashed ${ink};border-radius:16px`, text)),
    div("text-align:right;font-size:20px;color:#777;margin-top:12px", "制图：融媒体中心&emsp;审核：何静"));
});

const documentaryStill = layout(({ dice, extra, one, each, whole, root }) => {
  const accent = dice.pick(["#f3c969", "#8fe0d2", "#ffb199"]);
  const scene = dice.pick(["#4d3b2a,#17120e", "#2c4450,#0c1317", "#3e4a30,#11150c"]);
  return root(1200, `background:radial-gradient(at 30% 30%,${scene});color:#fff;padding:28px 42px;text-shadow:0 1px 3px #000`,
    div("display:flex;justify-content:space-between", span("font-size:28px;font-weight:900;opacity:.8", "纪实频道 HD"),
      span("", `《${dice.pick(["守望", "薪火", "乡音未改"])}》第${whole(2, 30)}集`)),
    div(`display:flex;justify-content:space-between;margin:26px 60px;flex-direction:${dice.pick(["row", "row-reverse"])}`,
      portrait(300, 300, "opacity:.55;border-radius:50%"),
      div("max-width:560px;align-self:center", each(dice.shuffle(["birth_date", "region", "work_unit", "applicant", "occupation"]),
        (text, label) => div("margin:5px 0", span(`color:${accent}`, `${label} / `), text)))),
    div(`border-left:8px solid ${accent};padding:4px 20px;background:linear-gradient(90deg,#000a,transparent)`,
      one("name", (text) => span("font-size:50px;font-weight:900", text)), "&emsp;", joined([one("gender"), extra.ethnicity], "&emsp;"),
      div(`font-size:27px;color:${accent}`, one("project_name"), one("project_number", (text) => `（${text}）`), "&emsp;代表性传承人")),
    one("description", (text) => div("text-align:center;font-size:25px;margin:24px 70px 0", text)),
    div("display:flex;gap:18px;align-items:center;font-size:20px;margin-top:16px", `${whole(10, 24)}:${whole(10, 59)} / 26:00`,
      div(`flex:1;height:5px;background:linear-gradient(90deg,${accent} 55%,#777 55%)`), "倍速&emsp;高清&emsp;全屏"));
});

const dictionaryEntry = layout(({ dice, extra, one, each, whole, root, paper }) => {
  const [open, close] = dice.pick([["【", "】"], ["〔", "〕"], ["［", "］"]]);
  const run = (text, label) => `${span(`font-family:${SANS};font-weight:500`, open + label + close)}${text} `;
  const life = one("birth_date", (text) => `${text}—&emsp;`);
  return root(whole(640, 780), `background:${paper};padding:36px 46px;font-family:${SERIF};font-size:24px;line-height:1.85`,
    div("display:flex;justify-content:space-between;font-size:20px;border-bottom:1px solid #222;margin-bottom:20px",
      span("", whole(40, 680)), span("", `${dice.pick(["非物质文化遗产辞典", "文化志"])} · 人物卷 · ${extra.category}`)),
    div("text-align:justify;padding-left:1em;text-indent:-1em",
      one("name", (text) => span(`font:900 31px ${SANS}`, text)), life ? `（${life}）` : "&emsp;",
      joined([one("gender"), extra.ethnicity, one("occupation")], "，"), "。",
      one("project_name", (text) => `${text}代表性传承人。`),
      each([...dice.shuffle(["region", "work_unit", "applicant", "project_number", "batch"]), "description"], run)),
    div("text-align:right;font-size:21px", `（撰稿：${dice.pick(["吴蔚", "郑启明", "许文秀"])}）`),
    div("font-size:20px;margin-top:22px;border-top:1px solid #888;padding-top:6px", `① 参见本书第${whole(10, 300)}页“代表性项目名录”条。`));
});

const adminForm = layout(({ dice, has, one, each, value, caption, whole, root }) => {
  const blue = dice.pick(["#1668dc", "#0b8a6b", "#c2372b"]);
  const box = (text, tail = "") => div("flex:1;display:flex;justify-content:space-between;gap:8px;border:1px solid #bbb;" +
    "border-radius:5px;padding:5px 12px", span("", text), tail);
  const row = (label, control, wide) => div(`display:flex;gap:12px;align-items:start;${wide ? "grid-column:1/3" : ""}`,
    div("flex:none;width:176px;text-align:right;color:#555;padding-top:5px;font-size:20px", label), control);
  const control = (key) => {
    if (!has(key)) return box(span("color:#bbb", key === "gender" ? "请选择" : "请输入"));
    return box(value(key), ["gender", "region", "category"].includes(key) ? span("color:#999", "▾") : "");
  };
  const keys = dice.shuffle([["name", ...dice.shuffle(PERSONAL)], ["project_name", "project_number", "category", "applicant"]]).flat();
  const star = (key) => (key.endsWith("name") ? span("color:#e11", "* ") : "");
  return root(1200, `background:#fff;font-family:${SANS};font-size:21px`,
    div(`display:flex;justify-content:space-between;background:${blue};color:#fff;padding:12px 26px`,
      "<b>非物质文化遗产信息管理平台</b>", span("", "当前用户：高敏&emsp;|&emsp;退出")),
    div("background:#f2f3f5;padding:8px 26px;color:#666", "首页 / 传承人管理 / 编辑"),
    div("display:grid;grid-template-columns:1fr 1fr;gap:16px 8px;padding:26px 34px 26px 10px",
      ...keys.map((key) => row(star(key) + caption(key), control(key))),
      each(["protectionUnit"], (text, label) => row(label, box(text), true)),
      one("description", (text, label) => row(label, box(text), true))),
    div("display:flex;gap:18px;align-items:center;padding:0 34px 26px",
      span("flex:1;color:#888", `最后修改：${whole(2020, 2024)}-0${whole(1, 9)}-${whole(10, 28)}`),
      span("border:1px solid #bbb;padding:5px 28px", "取消"), span(`background:${blue};color:#fff;padding:6px 28px`, "提交审核")));
});

const bilingualPlaque = layout(({ dice, one, each, whole, root }) => {
  const [metal, letter] = dice.pick([["#c9a85c,#eedc9e 45%,#b8944a", "#2b1d08"], ["#b8bdc2,#eceef0 45%,#a9afb5", "#15191d"],
    ["#3b2416,#56361f 45%,#2e1b10", "#f0d9a0"]]);
  const english = (key) => dice.pick(ENGLISH[key]);
  return root(whole(880, 1000), `background:linear-gradient(125deg,${metal});color:${letter};padding:20px`,
    div(`border:3px solid ${letter};padding:26px 40px`,
      div("text-align:center;font-size:34px;font-weight:900;letter-spacing:6px", dice.pick(["传承人工作室", "非遗传习所"])),
      div("text-align:center;font-size:20px;margin-bottom:18px", "STUDIO OF INTANGIBLE CULTURAL HERITAGE"),
      each(["name", "project_name", ...dice.shuffle([...PERSONAL, "project_number", "applicant"])], (text, label, key) =>
        div("display:flex;align-items:baseline;gap:10px;margin:7px 0",
          span("flex:none", `${label} ${span("font-size:20px;font-style:italic", english(key))}`),
          span(`flex:1;min-width:30px;border-bottom:2px dotted ${letter}`, ""),
          span("font-weight:700;font-size:26px;text-align:right", text))),
      one("description", (text, label, key) => div("margin-top:16px;text-align:center", `<b>◆ ${label} ${english(key)} ◆</b><br>${text}`)),
      div("text-align:center;font-size:20px;margin-top:18px", `语音导览 Audio Guide ${whole(101, 399)}&emsp;开放时间 9:00–17:00`)));
});

const calendarLeaf = layout(({ dice, extra, one, whole, root, ink, paper }) => {
  const facts = joined([one("gender"), one("birth_date", (text) => `${text}生`), one("region"), one("occupation")],
    dice.pick([" · ", " ｜ "]));
  const notes = joined(dice.shuffle([
    one("work_unit", (text) => `任职于${text}`), one("applicant", (text) => `本项目由${text}申报`),
  ]), "<br>");
  return root(whole(620, 700), `background:${paper};padding:26px 44px;text-align:center;border-top:22px dotted #555`,
    div(`display:flex;justify-content:space-between;color:${ink}`, span("", `${whole(2021, 2025)}年${whole(1, 12)}月`), span("", "非遗日历")),
    div(`font:900 170px/1.15 ${SERIF};color:${ink}`, whole(1, 28)),
    div(`border-bottom:2px solid ${ink};padding-bottom:12px`, `星期${dice.pick([..."一二三四五六日"])}&emsp;宜 ${dice.pick(["拜师", "访古", "静心"])}`),
    div("margin-top:18px;font-size:20px;color:#666", joined([extra.category, one("project_number")], "&emsp;")),
    one("project_name", (text) => div(`font-size:34px;font-weight:700;line-height:1.35;color:${ink}`, text)),
    one("name", (text) => div("margin-top:12px", dice.pick(["今日人物&emsp;", "守艺人&emsp;"]), span("font-size:32px;font-weight:900", text))),
    div("font-size:21px", facts),
    one("description", (text) => div("text-align:justify;margin:16px 0;font-size:22px", text)),
    div("font-size:20px;color:#555;margin-top:10px", notes));
});

const interview = layout(({ dice, one, whole, root, ink, paper }) => {
  const [ask, reply] = dice.pick([["问", "答"], ["Q", "A"]]);
  const turn = (question, answer) => answer && div("break-inside:avoid;padding-bottom:18px",
    div(`font-weight:700;color:${ink}`, `${ask}：${question}`), div("", `${reply}：${answer}。`));
  return root(whole(980, 1100), `background:${paper};padding:38px 48px`,
    div("display:flex;gap:30px;align-items:center;margin-bottom:24px", portrait(140, 140, "border-radius:50%"),
      div("", div("letter-spacing:5px;color:#777", "INTERVIEW · 口述实录"),
        one("name", (text) => div("font-size:46px;font-weight:900;line-height:1.3",
          `${dice.pick(["对话", "专访"])} ${span(`color:${ink}`, text)}`)),
        div("font-size:20px", one("gender", (text) => `受访者性别：${text}&emsp;`), "采写：方宁&emsp;摄影：罗一帆"))),
    div("columns:2;column-gap:44px",
      turn("您传承的是哪个项目？", joined([one("project_name", (text) => `是${text}`), one("project_number", (text) => `名录上的编号是${text}`)], "，")),
      ...dice.shuffle([
        turn("请说说您自己。", joined([one("birth_date", (text) => `我是${text}出生的`), one("region", (text) => `家在${text}`)], "，")),
        turn("平时做什么工作？", joined([one("occupation", (text) => `我的职业是${text}`), one("work_unit", (text) => `单位是${text}`)], "，")),
        turn("当年是哪里申报的？", one("applicant", (text) => `是${text}报上去的`)),
        turn("想对年轻人说什么？", dice.pick(["只要有人肯学，我就肯教", "别着急，慢慢来"])),
      ])),
    one("description", (text, label) => div(`background:${ink};color:#fff;padding:16px 24px`, `<b>${label}</b>&emsp;${text}`)),
    div("font-size:20px;color:#777;margin-top:14px", `${whole(12, 96)} | 人物`));
});

const kioskReceipt = layout(({ dice, extra, one, each, whole, root }) => {
  const rule = div(`border-top:2px ${dice.pick(["dashed", "dotted"])} #444;margin:12px 0`);
  const numbered = dice.chance(0.5);
  const line = (text, label, key, index) => div("display:flex;justify-content:space-between;gap:26px",
    span("flex:none", numbered ? `${index + 1}.${label}` : label), span("text-align:right", text));
  const blocks = [["name", ...dice.shuffle([...PERSONAL, "ethnicity"])], ["project_name", "project_number", "batch", "applicant"]];
  return root(whole(600, 640), `background:#f8f8f4;color:${dice.pick(["#333", "#3a3f66"])};padding:40px 34px;font-family:${SANS}`,
    div("text-align:center;font-size:28px;font-weight:700", `${extra.place}非遗馆`),
    div("text-align:center", `*** ${dice.pick(["自助查询凭条", "参观纪念小票"])} ***`),
    div("font-size:20px", `流水号 ${whole(10000000, 99999999)}&emsp;终端 0${whole(1, 9)}<br>打印日期 2024/${whole(1, 12)}/${whole(1, 28)}`),
    ...dice.shuffle(blocks).map((keys) => rule + each(keys, line)),
    one("description", (text, label) => rule + div("text-align:center", `-- ${label} --`) + div("", text)),
    rule, div("text-align:center", "查询结果 1 条&emsp;费用 0.00 元<br>谢谢参观&emsp;请妥善保管"));
});

const festivalPoster = layout(({ dice, extra, one, each, whole, root }) => {
  const [ground, bright] = dice.pick([["#a81f1a", "#ffe08a"], ["#10284b", "#ffb84d"], ["#0f4038", "#e9f2a0"], ["#1b1b1b", "#ff8a70"]]);
  const chip = (text) => span(`border:2px solid ${bright};border-radius:30px;padding:2px 18px`, text);
  const align = dice.pick(["left", "right"]);
  return root(whole(780, 880), `background:radial-gradient(circle at 80% 14%,#fff2 170px,transparent 171px),${ground};color:#fff;` +
    `padding:46px 52px;text-align:${align}`,
  div("letter-spacing:6px", dice.pick(["非遗进校园 · 名家见面会", "非遗市集 · 本周驻场"])),
  one("name", (text) => div(`font-size:96px;font-weight:900;line-height:1.2;margin:26px 0 14px;color:${bright}`, text)),
  div(`display:flex;flex-wrap:wrap;gap:10px;justify-content:${align}`,
    each(dice.shuffle(["gender", "ethnicity", "occupation", "region"]), chip), one("birth_date", (text) => chip(`生于${text}`))),
  div(`margin:34px 0;padding:12px 24px;background:${bright};color:${ground};transform:rotate(${dice.pick([-2, 2])}deg)`,
    one("project_name", (text) => span("font-size:42px;font-weight:900;line-height:1.3", text)),
    one("project_number", (text) => span("white-space:nowrap;font-size:26px", `&emsp;${text}`))),
  one("description", (text) => div("text-align:justify;font-size:24px;margin-bottom:22px", text)),
  div("display:grid;grid-template-columns:1fr 1fr;gap:12px 26px;border-top:1px solid #fff8;padding-top:16px;font-size:21px",
    each(dice.shuffle(["work_unit", "applicant", "protectionUnit"]), (text, label) => div("", div(`color:${bright}`, label), text)),
    div("", div(`color:${bright}`, "主办单位"), `${extra.place}群众艺术馆`),
    div("", div(`color:${bright}`, "活动时间"), `${whole(1, 12)}月${whole(1, 28)}日 14:00&emsp;免费入场`)));
});

const postcard = layout(({ dice, extra, one, each, whole, root, ink, paper }) => {
  const ruled = (text) => div("border-bottom:1px solid #888;padding:12px 4px 2px;font-size:25px", text);
  const digits = [...String(whole(100000, 859999))];
  return root(1140, `background:${paper};padding:32px 40px;border:12px solid;` +
    `border-image:repeating-linear-gradient(45deg,#b33 0 22px,#fff 22px 40px,#25509a 40px 62px,#fff 62px 80px) 12`,
  div("display:flex;justify-content:space-between;align-items:start",
    div("display:flex;gap:8px", ...digits.map((digit) => span("border:2px solid #c33;padding:0 12px;font-size:26px", digit))),
    div(`border:5px dotted ${ink};padding:8px 16px;text-align:center;color:${ink};font-size:20px`,
      `${extra.category}<br>${dice.pick(["80分", "1.20元"])}`)),
  div(`display:flex;gap:34px;margin-top:12px;flex-direction:${dice.pick(["row", "row-reverse"])}`,
    div("flex:1",
      div(`font-size:20px;color:${ink}`, `非遗传承人系列（12-${whole(1, 12)}）`),
      div("font-size:32px;font-weight:700;line-height:1.4", one("project_name"), " —— ", one("name")),
      one("description", (text) => div("margin:12px 0;text-indent:2em;font-size:22px", text)),
      div("font-size:20px;color:#555;margin-top:8px",
        joined(["project_number", "applicant"].map((key) => one(key, (text, label) => `${label} ${text}`)), " / "))),
    div("border-left:2px solid #888"),
    div("flex:1", each(dice.shuffle([...PERSONAL, "ethnicity"]), (text, label) =>
      ruled(span("color:#1f3a93", text) + span("font-size:20px;color:#777;white-space:nowrap", `（${label}）`))))),
  div("font-size:20px;color:#777;margin-top:20px", `POST CARD&emsp;${extra.place}邮政分公司发行`));
});

export const layouts = {
  newspaper,
  verticalScroll,
  chat,
  certificate,
  noticeRoster,
  ticket,
  radialMap,
  documentaryStill,
  dictionaryEntry,
  adminForm,
  bilingualPlaque,
  calendarLeaf,
  interview,
  kioskReceipt,
  festivalPoster,
  postcard,
};
