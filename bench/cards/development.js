// The layouts that the reader may be tuned on.

const SANS = "'Noto Sans CJK SC'";
const SERIF = "'Noto Serif CJK SC'";
const DEEP = ["#8c1d18", "#1d3f66", "#24523f", "#5a3620", "#45305c", "#23272b"];
const PAPER = ["#fff", "#faf6ea", "#f3ead3", "#f1f4f2", "#fdf3ee"];
const SLOGANS = ["保护文化遗产 守护精神家园", "薪火相传 匠心永续", "人民的非遗 人民共享", "见人 见物 见生活", "传承文脉 留住乡愁"];
const CAPTIONS = {
  name: ["姓名", "姓名", "传承人", "传承人姓名", "代表性传承人"],
  gender: ["性别"],
  birth_date: ["出生年月", "出生日期", "出生时间", "生于"],
  region: ["地区", "所在地区", "籍贯", "所属地区"],
  occupation: ["职业", "职业", "从事职业", "职业/职务"],
  work_unit: ["工作单位", "所在单位", "单位", "任职单位"],
  project_name: ["项目名称", "非遗项目", "传承项目", "项目"],
  project_number: ["项目编号", "编号", "名录编号"],
  applicant: ["申报地区或单位", "申报地区或单位", "申报单位", "申报地区"],
  description: ["简介", "描述", "介绍", "基本情况"],
};
const ENGLISH = {
  name: "Name", gender: "Gender", birth_date: "Date of birth", region: "Region", occupation: "Occupation", work_unit: "Employer",
  project_name: "Element", project_number: "Item No.", applicant: "Nominated by", description: "About",
};
const PERSON = ["name", "gender", "birth_date", "region", "occupation", "work_unit"];
const PROJECT = ["project_name", "project_number", "applicant"];

const div = (style, ...parts) => `<div style="${style}">${parts.flat().join("")}</div>`;
const flex = (style, ...parts) => div(`display:flex;${style}`, ...parts);
const grid = (columns, style, ...parts) => div(`display:grid;grid-template-columns:${columns};${style}`, ...parts);
const heading = (size, style, text) => div(`font-size:${size}px;font-weight:700;line-height:1.35;${style}`, text);
const small = (style, ...parts) => div(`font-size:16px;${style}`, ...parts);

// Everything that a layout needs, with the choices that hold for a whole card already made.
function kit(card, dice) {
  const { extra } = card;
  const digits = (count) => Array.from({ length: count }, () => dice.whole(0, 9)).join("");
  const field = (key, before = "", after = "") => (card.has(key) ? before + card.show(key) + after : "");
  const asides = [["民族", extra.ethnicity], ["类别", extra.category], ["批次", extra.batch], ["保护单位", extra.protectionUnit]];
  const font = dice.pick([SANS, SERIF]);
  const [ink, paper] = [dice.pick(DEEP), dice.pick(PAPER)];
  return {
    dice, extra, field, digits, ink, paper,
    sheet: (width, style, ...parts) =>
      div(`box-sizing:border-box;width:${width}px;padding:40px;font:22px/1.65 ${font};color:#222;background:${paper};${style}`, ...parts),
    // [caption, text, key] for each short field that is not printed elsewhere, with captioned text that is no field among them.
    facts(...without) {
      const project = dice.shuffle(PROJECT);
      const person = dice.chance(0.7) ? PERSON : ["name", ...dice.shuffle(PERSON.slice(1))];
      const keys = (dice.chance(0.6) ? [...person, ...project] : [...project, ...person]).filter((key) => !without.includes(key));
      const facts = keys.filter(card.has).map((key) => [dice.pick(CAPTIONS[key]), card.show(key), key]);
      for (const aside of asides) if (dice.chance(0.3)) facts.splice(dice.whole(1, facts.length), 0, aside);
      return facts;
    },
    captioned: (key, between = "：") => field(key, dice.pick(CAPTIONS[key]) + between),
    line: (separator, ...parts) => parts.filter(Boolean).join(separator),
    about: (style = "", before = "") => field("description", `<div style="margin-top:18px;${style}">${before}`, "</div>"),
    aboutCaption: dice.pick(CAPTIONS.description),
    title: dice.pick(["国家级非物质文化遗产代表性传承人", "非物质文化遗产传承人", "非遗代表性传承人"]),
    slogan: dice.pick(SLOGANS),
    issuer: dice.pick(["中华人民共和国文化和旅游部", `${extra.place}文化和旅游局`, `${extra.place}人民政府`, "中国非物质文化遗产保护中心"]),
    issued: `${dice.whole(2012, 2024)}年${dice.whole(1, 12)}月${dice.chance(0.5) ? `${dice.whole(1, 28)}日` : ""}`,
    phone: `13${digits(1)} ${digits(4)} ${digits(4)}`,
    portrait: (width, style = "") => `<svg viewBox="0 0 30 38" width="${width}"
      style="flex:none;align-self:start;background:${dice.pick(["#6b9bd1", "#c9c4ba", "#b5443c"])};${style}">
      <path d="M1 38q1-14 14-14t14 14" fill="#333a45"/><ellipse cx="15" cy="15" rx="7" ry="9" fill="#d9ae8c"/>
      <path d="M8 14q-1-9 7-9t7 9q-7-8-14 0" fill="#2b2622"/></svg>`,
    seal: (style) => div(`width:96px;padding:18px 12px;border:4px solid;border-radius:50%;font:700 19px/1.45 ${SERIF};color:#d0201caa;
      text-align:center;transform:rotate(${dice.between(-25, 25)}deg);${style}`, "非遗保护<br>★<br>专用章"),
    barcode: div("height:44px;background:repeating-linear-gradient(90deg,#111 0 2px,#fff 2px 5px,#111 5px 10px,#fff 10px 13px)"),
  };
}

function businessCard({ sheet, field, line, about, dice, ink, title, phone, digits }) {
  const side = dice.pick(["left", "top", "bottom"]);
  return sheet(860, `border-${side}:22px solid ${ink};text-align:${dice.pick(["left", "center"])}`,
    heading(26, `color:${ink}`, field("work_unit")),
    div("margin:22px 0 4px", `<b style="font-size:54px;letter-spacing:6px">${field("name")}</b>`, field("occupation", " &emsp;")),
    div("color:#555", line(" | ", field("gender"), field("birth_date"), field("region"))),
    heading(28, `margin-top:20px;color:${ink}`, line(" ", field("project_name"), field("project_number"))),
    div("", line(" · ", title, field("applicant"))), about("font-size:19px"),
    small("margin-top:20px;border-top:1px solid #999;padding-top:8px", `手机 ${phone} &emsp; 邮箱 ${digits(9)}@example.com`));
}

function museumLabel({ sheet, field, line, captioned, about, dice, ink, extra, digits }) {
  return sheet(720, dice.chance(0.5) ? `background:${ink};color:#f4f0e6` : "",
    small("text-align:right", `第${dice.pick([..."一二三四"])}单元 &ensp; ${extra.category}`),
    heading(40, "", field("project_name")), div("opacity:.8", captioned("project_number", " ")),
    heading(30, "margin-top:26px", field("name")),
    div("", line("，", field("gender"), field("birth_date", "", "生"), field("region", "", "人"))),
    div("", line(" ", field("work_unit"), field("occupation"))), about("border-top:1px solid;padding-top:18px"),
    div("margin-top:14px;font-size:19px", captioned("applicant")), small("margin-top:22px", `语音导览 ${digits(3)} &emsp; 请勿触摸展品`));
}

function badge({ sheet, field, facts, about, portrait, barcode, dice, ink, digits }) {
  return sheet(560, "padding:0",
    heading(30, `padding:30px;background:${ink};color:#fff;text-align:center`, `第${dice.pick([..."三五六八"])}届非遗博览会<br>传承人证`),
    div("padding:20px 40px", div("text-align:center", portrait(120), heading(40, "margin-bottom:12px", field("name"))),
      facts("name").map(([caption, text]) => flex("gap:12px;font-size:20px",
        div("flex:none;color:#666", caption), div("flex:1;border-bottom:1px solid #888;text-align:center", text))),
      about("font-size:18px;margin-bottom:14px"), barcode, small("text-align:center", `NO.${digits(8)} 仅限本人使用`)));
}

function registrationTable({ sheet, facts, field, aboutCaption, seal, dice, issued, digits, phone }) {
  const shade = dice.pick(["none", "#0000000f"]);
  const cell = (text, style = "") => div(`border:1px solid #333;margin:0 -1px -1px 0;padding:9px;align-content:center;${style}`, text);
  const label = (text) => cell(text, `text-align:center;background:${shade}`);
  const rows = [...facts(), ["联系电话", phone]];
  if (rows.length % 2) rows.push(["备注", ""]);
  const description = field("description");
  return sheet(980, "font-size:20px", heading(32, "text-align:center", `非物质文化遗产代表性传承人${dice.pick(["登记表", "推荐表", "信息表"])}`),
    flex("justify-content:space-between;margin:14px 0", div("", `档案号：${digits(6)}`), div("", `填表日期：${issued}`)),
    grid("130px 1fr 130px 1fr", "", rows.map(([caption, text]) => label(caption) + cell(text)),
      description && label(aboutCaption) + cell(description, "grid-column:span 3"),
      label("审核意见"), cell(flex("justify-content:space-around;align-items:center", "同意推荐", seal("")), "grid-column:span 3")));
}

function twoColumnForm({ sheet, facts, about, aboutCaption, dice, ink, issuer }) {
  const box = dice.pick(["border:1px solid #aab;border-radius:6px;padding:6px 12px;background:#fff", "border-bottom:2px solid #999"]);
  const label = (text) => div(`font-size:18px;color:${ink}`, text);
  return sheet(880, "", heading(32, `border-left:10px solid ${ink};padding-left:14px;margin-bottom:20px`, "传承人信息采集卡"),
    grid("1fr 1fr", "gap:12px 36px", facts().map(([caption, text]) => div("", label(caption), div(box, text)))),
    about("", label(aboutCaption)), small("margin-top:22px;color:#666", `${issuer} 印制 &emsp; 第1页 共1页`));
}

function certificate({ sheet, field, line, captioned, about, seal, dice, extra, issuer, issued, digits }) {
  const details = line("，", field("gender"), field("birth_date", "", "出生"), field("region", "", "人"));
  return sheet(1000, `padding:50px 70px;border:20px double ${dice.pick(["#b08a2e", "#a3231d"])};font-family:${SERIF};position:relative`,
    heading(58, "text-align:center;color:#a3231d;letter-spacing:18px", dice.pick(["证书", "荣誉证书", "命名证书"])),
    small("text-align:right", `证书编号：${digits(2)}-${digits(4)}`),
    div("font-size:27px;line-height:1.9;text-indent:2em;margin:16px 0", dice.pick(["兹认定", "命名", "经评审，认定"]),
      field("name", " <u><b>", "</b></u> "), details && `（${details}）`, `为${extra.batch}国家级非物质文化遗产代表性项目`,
      field("project_name", " <u><b>", "</b></u> "), "的代表性传承人。特发此证。"),
    ["project_number", "applicant", "work_unit", "occupation"].map((key) => div("", captioned(key))), about("font-size:20px"),
    div("text-align:right;margin-top:44px", `${issuer}<br>${issued}`), seal("position:absolute;right:90px;bottom:20px"));
}

function scroll({ sheet, field, facts, about, dice, ink, title, slogan }) {
  const separator = dice.pick(["：", "&emsp;"]);
  const columns = [
    div(`color:${ink}`, title), heading(50, "margin:0 12px;letter-spacing:8px", field("name")),
    facts("name").map(([caption, text]) => div("border-left:1px solid #b5443c66;padding:0 5px", caption, separator, text)),
    about("margin:0 16px 0 0"), div(`margin-right:18px;text-align:end;color:${ink}`, slogan),
  ];
  return sheet(1160, `font-family:${SERIF};border:solid ${ink};border-width:18px 36px;display:flex;justify-content:center`,
    div("writing-mode:vertical-rl;height:680px", ...columns));
}

function bilingualPanel({ sheet, facts, about, aboutCaption, ink, title, dice }) {
  const others = { 民族: "Ethnicity", 类别: "Category", 批次: "Batch", 保护单位: "Safeguarding body" };
  const gap = dice.pick(["<br>", " "]);
  const label = (caption, english) => div(`color:${ink};line-height:1.25`, caption, gap, `<span style="font-size:16px">${english}</span>`);
  return sheet(860, `border-top:14px solid ${ink}`, heading(34, `color:${ink}`, title),
    div("margin-bottom:20px", "Representative Bearer of Intangible Cultural Heritage"),
    grid("290px 1fr", "gap:12px;align-items:center",
      facts().map(([caption, text, key]) => label(caption, ENGLISH[key] ?? others[caption]) + div("font-weight:700", text))),
    about("", label(aboutCaption, ENGLISH.description)));
}

function poster({ sheet, field, line, captioned, about, portrait, ink, slogan, issuer, issued, dice }) {
  const pill = (text) => text && div("border:1px solid;border-radius:24px;padding:2px 18px", text);
  return sheet(760, `background:radial-gradient(circle at 80% 15%,#ffffff30,#0000 45%),${ink};color:#fff;text-align:center`,
    div("letter-spacing:8px", dice.pick(["文化和自然遗产日", "非遗进校园", "大师公开课"])),
    heading(58, "color:#f3d489;margin:18px 0", field("project_name")), portrait(160, "border-radius:80px"),
    heading(44, "", field("name")), div("", line(" / ", field("occupation"), field("work_unit"))),
    flex("gap:10px;flex-wrap:wrap;justify-content:center;margin:14px 0",
      ["gender", "birth_date", "region", "project_number"].map((key) => pill(field(key)))),
    div("", captioned("applicant", " ")), about("text-align:left"), heading(30, "margin:24px 0;color:#f3d489", slogan),
    small("", `活动时间：${issued} &emsp; 主办单位：${issuer}`));
}

function biography({ sheet, field, line, extra, dice, ink, portrait }) {
  const born = dice.chance(0.5) ? field("birth_date", "生于") : field("birth_date", "", "出生");
  const home = dice.chance(0.5) ? field("region", "", "人") : field("region", "家住");
  const job = line("，", field("work_unit", dice.pick(["现就职于", "现供职于"])), field("occupation", dice.pick(["职业为", "是一名"])));
  const listing = line("，", field("applicant", "由", "申报"), field("project_number", "编号为"));
  return sheet(780, "padding:56px;line-height:1.95",
    heading(30, `color:${ink};margin-bottom:22px`, dice.pick(["传承人小传", "人物志", "守艺人的故事"])),
    portrait(130, "float:right;margin:8px 0 8px 22px"),
    div("text-indent:2em", line("，", field("name"), field("gender"), extra.ethnicity, born, home), "。", job && `${job}。`,
      `${extra.batch}国家级非物质文化遗产项目`, field("project_name"), "代表性传承人。", listing && `该项目${listing}。`),
    div("text-indent:2em", field("description")), small("clear:both;text-align:center;margin-top:26px", `— ${dice.whole(12, 260)} —`));
}

function newspaper({ sheet, field, captioned, dice, issued, extra }) {
  const paragraph = (...parts) => div("text-indent:2em", ...parts);
  const profile = ["gender", "birth_date", "occupation", "work_unit", "project_number", "applicant"].map((key) => div("", captioned(key)));
  return sheet(940, `background:#e9e4d6;font-family:${SERIF};font-size:20px`,
    flex("justify-content:space-between;border-bottom:4px double", `<b>${extra.place}文化周刊</b>`, div("", `${issued} 第${dice.whole(2, 8)}版`)),
    heading(48, "margin:18px 0", field("name") + dice.pick(["：一辈子做好一件事", "和身后的老手艺", "的坚守"])),
    div(`columns:${dice.pick([2, 3])};column-gap:28px;column-rule:1px solid #777;text-align:justify`,
      paragraph("<b>本报讯</b> 近日，记者", field("region", "来到", "，"), "走访了", field("project_name", "“", "”"), "传承人", field("name"), "。"),
      paragraph(field("description")), paragraph("“只要有人愿意学，我就一直教下去。”采访结束时，这位传承人这样说。（记者 周晓）"),
      div(`break-inside:avoid;border:1px solid;padding:10px;margin-top:10px;font-family:${SANS};text-align:left`, "<b>人物档案</b>", profile)));
}

function phoneApp({ sheet, field, facts, about, aboutCaption, portrait, ink, dice }) {
  const panel = "background:#fff;border-radius:12px;padding:12px 16px;margin-top:12px";
  const button = (text) => div(`flex:1;text-align:center;border-radius:24px;padding:7px;background:${ink};color:#fff`, text);
  return sheet(500, `padding:10px 16px 20px;background:#f0f1f4;font:18px/1.55 ${SANS}`,
    flex("justify-content:space-between;font-size:15px",
      div("", `${dice.whole(8, 22)}:${dice.whole(10, 59)}`), `5G ${dice.whole(20, 99)}%`),
    flex("justify-content:space-between;margin-top:8px", div("", "‹ 返回"), "<b>传承人详情</b>", div("", "分享")),
    flex(`${panel};gap:16px`, portrait(60, "border-radius:8px"),
      div("", heading(27, "", field("name")), small("color:#777", `已认证 · ${dice.whole(100, 9000)}人关注`))),
    div(panel, facts("name").map(([caption, text]) => flex(
      "justify-content:space-between;gap:20px;padding:7px 0;border-bottom:1px solid #eee",
      div("flex:none;color:#777", caption), div("text-align:right", text)))),
    about(panel, heading(19, "", aboutCaption)), flex("gap:14px;margin-top:16px", ["收藏", "预约体验"].map(button)));
}

function webPage({ sheet, field, facts, about, ink, dice, issued, digits, issuer }) {
  return sheet(1100, `padding:0;background:#fff;font:19px/1.7 ${SANS}`,
    small("background:#dee1e6;padding:8px 20px", `← → &ensp; www.example.org/heritage/${digits(4)}.html`),
    flex(`background:${ink};color:#fff;padding:16px 36px;gap:40px`,
      ["<b>非遗数字馆</b>", "首页", "机构", "政策", "项目名录", "传承人", "登录"].map((item) => div("", item))),
    flex("padding:22px 36px;gap:36px",
      div("flex:1", small("color:#777", "当前位置：首页 &gt; 名录 &gt; 代表性传承人"), heading(36, "margin:10px 0", field("name")),
        small("color:#777;margin-bottom:12px", `发布时间：${issued} &emsp; 浏览：${dice.whole(100, 9999)}次`),
        grid("1fr 1fr", "gap:8px 22px;background:#f5f3ee;padding:18px",
          facts("name").map(([caption, text]) => div("", `${caption}：${text}`))),
        about()),
      div("width:190px;border-left:1px solid #ddd;padding-left:20px", "<b>相关阅读</b>",
        dice.shuffle(["研修培训班开班", "非遗购物节启幕", "申报工作通知", "年度评估结果公示"]).map((item) => div("margin-top:10px;color:#357", item)))),
    small("background:#333;color:#ccc;padding:12px;text-align:center", `版权所有 ${issuer}`));
}

function plaque({ sheet, field, line, captioned, about, dice, issuer, issued }) {
  const metal = dice.pick(["#b8923c,#ecd68f 40%,#c7a24a 70%,#dcc070", "#a9adb1,#eceef0 45%,#b9bdc1", "#b98150,#e8bd8c 50%,#c08a58"]);
  return sheet(920, `background:linear-gradient(115deg,${metal});border:12px ridge #9a8046;color:#2e1c08;text-align:center;
    font-weight:600;text-shadow:0 1px #fff8`,
  heading(30, "letter-spacing:6px", "国家级非物质文化遗产"), heading(54, "color:#7c1410;margin:12px 0", field("project_name")),
  div("", captioned("project_number")), heading(34, "margin:10px 0", field("name", "代表性传承人&emsp;")),
  div("", line("&emsp;", field("gender"), field("birth_date", "", "生"), field("region"))),
  div("", line("&emsp;", captioned("work_unit"), captioned("occupation"))), div("", captioned("applicant")), about("font-size:20px"),
  div("margin-top:24px;font-size:20px", `${issuer} ${dice.pick(["颁", "授", "立"])}<br>${issued}`));
}

function tiles({ sheet, facts, about, dice, title, slogan }) {
  const captionBelow = dice.chance(0.5);
  const tile = ([caption, text]) => flex(`flex:1 1 ${Math.min(460, 110 + text.length * 22)}px;padding:18px;color:#fff;
    flex-direction:${captionBelow ? "column-reverse" : "column"};justify-content:center;background:${dice.pick(DEEP)}`,
  div("font-size:18px;opacity:.85", caption), heading(28, "", text));
  return sheet(940, "", heading(30, "margin-bottom:16px", `一图读懂 · ${title}`), flex("flex-wrap:wrap;gap:8px", facts().map(tile)),
    about("background:#0001;padding:18px"), small("margin-top:12px;text-align:right", slogan));
}

function timeline({ sheet, field, line, captioned, dice, ink, extra, issued, slogan }) {
  const step = (when, text) => text && grid("190px 1fr", "",
    div(`text-align:right;padding-right:24px;font-weight:700;color:${ink}`, when),
    div(`border-left:3px solid ${ink};padding:0 0 26px 24px;position:relative`,
      div(`position:absolute;left:-11px;top:9px;width:19px;height:19px;border-radius:50%;background:${ink}`), text));
  return sheet(860, "", div(`color:${ink}`, dice.pick(["传承之路", "从艺年表", "人物足迹"])),
    heading(42, "margin-bottom:26px", field("name") + field("gender", `<span style="font-size:24px">（`, "）</span>")),
    step(field("birth_date") || "早年", `出生${field("region", "于")}`), step("少年时期", "拜师学艺，勤学不辍"),
    step("入选名录", line("<br>", field("project_name", "<b>", "</b>"), captioned("project_number"), captioned("applicant"))),
    step(issued, `获评${extra.batch}代表性传承人`), step("如今", line("，", field("work_unit", "任职于"), field("occupation", "职业为"))),
    step("记述", field("description")), small("text-align:center", slogan));
}

function identityCard({ sheet, facts, about, portrait, dice, ink, title, issuer, digits }) {
  const tint = dice.pick(["#cfe4f2", "#f5dade", "#d9ecd8"]);
  const pair = ([caption, text]) => div("", `<span style="font-size:18px;color:${ink};margin-right:14px">${caption}</span>`, text);
  return sheet(900, `font-family:${SANS};background:repeating-radial-gradient(circle at 35% 60%,${tint} 0 2px,#f8fafb 3px 9px)`,
    heading(30, `color:${ink};margin-bottom:18px`, `${title}证`),
    flex("gap:24px", flex("flex:1;flex-wrap:wrap;gap:8px 44px;font-size:24px;align-content:start", facts().map(pair)), portrait(180)),
    about("font-size:20px"), div("margin-top:16px;font-size:19px", `证件号码 ${digits(12)} &emsp; 签发机关 ${issuer}`));
}

function roster({ sheet, facts, about, aboutCaption, dice, issuer, issued, phone }) {
  const columns = [["序号", String(dice.whole(1, 60))], ...facts()];
  const row = (tag, part) =>
    `<tr>${columns.map((c) => `<${tag} style="border:1px solid;padding:8px 6px">${c[part]}</${tag}>`).join("")}</tr>`;
  return sheet(1240, "font-size:20px", heading(44, `color:#c4161c;text-align:center;font-family:${SERIF}`, `${issuer}文件`),
    div("text-align:center;border-bottom:3px solid #c4161c;padding:8px", `文非遗发〔${issued.slice(0, 4)}〕${dice.whole(1, 90)}号`),
    heading(30, "text-align:center;margin:20px", "关于代表性传承人推荐人选的公示"), div("margin-bottom:12px", "经专家评审，现将推荐人选公示如下："),
    `<table style="width:100%;border-collapse:collapse;text-align:center;font:inherit">${row("th", 0)}${row("td", 1)}</table>`,
    about("", `${aboutCaption}：`), div("margin-top:16px", `公示期20日，监督电话：${phone}`), div("text-align:right", issued));
}

function broadcast({ sheet, field, line, captioned, about, portrait, dice, ink, slogan }) {
  return sheet(1120, `padding:0;font-family:${SANS};color:#fff;background:radial-gradient(at 20% 30%,#7d6a52,#1e2226 70%)`,
    flex("justify-content:space-between;padding:22px 40px", `<b>${dice.pick(["文旅频道", "人文纪实", "新闻综合"])} 高清</b>`, div("", "非遗里的故事")),
    flex("padding:0 60px;gap:70px", portrait(260, "background:none"),
      div("flex:1;background:#0007;padding:22px", heading(34, "color:#ffd96a", field("project_name")),
        ["project_number", "applicant"].map((key) => div("", captioned(key, " "))), about())),
    flex(`margin:18px 40px;gap:26px;align-items:center;padding:12px 26px;background:linear-gradient(90deg,${ink},#0004)`,
      heading(42, "", field("name")), div("", div("", line(" ", field("work_unit"), field("occupation")) || "代表性传承人"),
        div("", line(" · ", field("gender"), field("birth_date", "", "生"), field("region"))))),
    div("background:#eee;color:#222;padding:4px 40px", `${dice.whole(18, 22)}:${dice.whole(10, 59)} &emsp; ${slogan} &emsp; 明日多云转晴`));
}

function hangTag({ sheet, facts, about, barcode, dice, digits, slogan }) {
  const bracket = dice.chance(0.5);
  const entry = ([caption, text]) => (bracket
    ? div("padding:3px 0", `【${caption}】${text}`)
    : flex("gap:6px;padding:3px 0", div("flex:none", caption), div("flex:1 0 20px;height:22px;border-bottom:2px dotted"), div("", text)));
  return sheet(560, `background:${dice.pick(["#d5b98a", "#e3cfa8", "#efe6d2"])};color:#33220f;font-size:20px;
    outline:2px dashed;outline-offset:-16px`,
    div("width:26px;height:26px;margin:auto;border-radius:50%;background:#444"),
    heading(36, "text-align:center;margin-top:12px;letter-spacing:10px", dice.pick(["非遗好物", "匠人手作", "传承有礼"])),
    small("text-align:center;margin-bottom:16px", slogan), facts().map(entry), about("border-top:1px solid;padding:12px 0;font-size:19px"),
    div("margin:8px 0", `零售价：¥${dice.whole(28, 680)}.00`), barcode, small("text-align:center", `69${digits(11)}`));
}

const designs = {
  "business-card": businessCard, "museum-label": museumLabel, badge, "registration-table": registrationTable,
  "two-column-form": twoColumnForm, certificate, scroll, "bilingual-panel": bilingualPanel, poster, biography, newspaper,
  "phone-app": phoneApp, "web-page": webPage, plaque, tiles, timeline, "identity-card": identityCard, roster, broadcast,
  "hang-tag": hangTag,
};

export const layouts = Object.fromEntries(Object.entries(designs).map(([name, design]) => [name, (card, dice) => design(kit(card, dice))]));
