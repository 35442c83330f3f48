// What hangs on museum walls, and four things near it that show no inheritor. Written without sight of the training layouts.
// The truth has a description only where exactly one paragraph tells of the person.

import { BRUSH, HERITAGE, SANS, SERIF, div, joined, layout, paragraph, pinyin, row, scenery, seal, span } from "./wall-parts.js";

const GOLD = "#e9cf8e";
const BRONZE = ["#b9923f,#f0dc9a 40%,#c9a24e 70%,#e2c87e", "#a97b3c,#dfbd7c 50%,#9c6f33", "#aeb2b5,#eceeef 45%,#a5a9ad"];
const WOOD = "repeating-linear-gradient(1deg,#33200f 0 7px,#402914 12px,#2b1a0c 26px,#33200f 33px)";
const CRAFTS = [
  ["苏绣", "发源于苏州吴县一带，以精细雅洁著称。", "清末沈寿吸收西洋画法，创“仿真绣”，并由张謇笔录成《雪宧绣谱》。"],
  ["昆曲", "元末发源于江苏昆山，曲词典雅，行腔婉转。", "明嘉靖年间魏良辅改革声腔，梁辰鱼作《浣纱记》，自此流布天下。"],
  ["宜兴紫砂陶制作技艺", "以当地特有的紫泥为原料，用打身筒、镶身筒之法成型。", "明代供春开其先，时大彬继其后，清代陈鸿寿又与杨彭年合作，将诗书画印融于一壶。"],
  ["徽墨制作技艺", "以松烟、桐油烟为主料，经和胶、捶打、晾干、描金而成。", "南唐李廷珪所制之墨坚如玉石，清代曹素功、胡开文各擅胜场。"],
  ["京剧", "唱念做打并重，分生、旦、净、丑四大行当。", "徽班进京之后，经程长庚、谭鑫培等几代人锤炼，至梅兰芳而蜚声海外。"],
  ["古琴艺术", "已有三千余年历史，居“琴棋书画”之首。", "伯牙与钟子期的故事流传至今，明代朱权所辑《神奇秘谱》保存了大量古曲。"],
];

const heading = (ink, text) => div(`font-size:30px;font-weight:700;color:${ink};border-bottom:2px solid;margin:20px 0 12px`, text);
const upright = (style, text) => div(`writing-mode:vertical-rl;${style}`, text);
const fitted = (most, room, letters) => Math.min(most, Math.floor(room / letters));
const dated = ({ pick }) => `二〇${pick(["〇九", "一二", "一五", "一七"])}年${pick(["五", "六", "十二"])}月`;
const signed = (body, kit) => div("position:relative;width:max-content;margin:60px 30px 0 auto;text-align:center;font-size:27px",
  body, "<br>", dated(kit), seal(body, kit.dice));

// The pinyin is generated content, which leaves the name whole in the text that the camera checks.
const spelled = (name, position) => `<style>.letter{position:relative;display:inline-block}
  .letter::before{content:attr(title);position:absolute;writing-mode:horizontal-tb;
  font:24px/1 ${SERIF};letter-spacing:2px;text-transform:uppercase;${position}}</style>` +
  [...name].map((letter) => `<span class="letter" title="${pinyin(letter)}">${letter}</span>`).join("");

const prosePanel = layout(({ pick, whole, root, photo, ink, paper, display, headline, others, history, ...say }) =>
  root(whole(900, 1000), `background:${paper};padding:54px 60px;border-top:30px solid ${ink}`,
    div(`font:700 72px/1.4 ${display};color:${ink};text-align:${pick(["left", "center"])};margin-bottom:26px`, headline),
    row(`flex-direction:${pick(["row", "row-reverse"])}`, photo(300, 380, `摄影：${others[5]}`),
      paragraph(say.describe(`${say.particulars()}，${say.rank()}。${say.youth}${say.art}${say.teaching}`))),
    heading(ink, pick(["历史渊源", "源流", "项目溯源"])), paragraph(history),
    row("justify-content:space-between;gap:0;margin-top:20px", photo(245, 170, `▲ 师父${others[0]}（左）旧照`),
      photo(245, 170, `▲ ${whole(1982, 1999)}年的老物件`, false), photo(245, 170, `▲ 徒弟${others[1]}在练习`))));

const storyPanel = layout(({ pick, whole, root, photo, ink, paper, display, headline, others, ...say }) =>
  root(whole(1300, 1420), `background:${paper};padding:50px 56px`, row("gap:44px",
    upright(`flex:none;font:700 62px/1.5 ${display};letter-spacing:8px;background:${ink};color:${paper};padding:30px 12px`, headline),
    div("flex:1", div(`color:${ink};letter-spacing:6px;margin-bottom:22px`, `第${pick([..."二三四"])}单元 · ${pick(["守艺人", "口传心授"])}`),
      paragraph(pick([`天刚蒙蒙亮，${say.name()}就开始了一天的功课。`, `在当地，提起${say.name()}，几乎无人不晓。`]) + `作为${say.rank()}，这样的日子已经过了大半辈子。`),
      paragraph(say.youth + say.art), say.anecdote && paragraph(say.anecdote),
      paragraph(`“老辈人传下来的东西，不能断在我手里。”${say.teaching}`),
      paragraph(`民俗学者${others[6]}评价说：“这是一部活着的地方史。”`)),
    div("display:grid;gap:16px;align-content:start", photo(380, 290, `日常一景（${others[5]} 摄）`), photo(380, 230, `与弟子${others[1]}在一起`)))));

const darkPanel = layout(({ pick, whole, root, photo, ink, display, others, category, ...say }) =>
  root(whole(1200, 1340), `background:linear-gradient(#0002,#0008),${ink};color:#f3ecdd;padding:56px 64px`,
    row("gap:52px", photo(400, 540, `图片提供 / ${others[5]}`), div("flex:1",
      div(`font:700 ${fitted(84, 460, say.nameLength)}px/1.3 ${display};color:${GOLD}`, say.name(),
        span("font-size:30px;margin-left:14px", pick(["先生", "老师", "大师"]))),
      div(`font-size:27px;color:${GOLD};border-bottom:1px solid;padding:8px 0 18px;margin-bottom:26px`, say.rank()),
      paragraph(say.describe(`${joined([say.one("gender"), say.born((text) => `${text}生`), say.one("region", (text) => `${text}人`),
        say.one("work_unit", (text) => `现任职于${text}`), say.youth], "，")}${say.anecdote || say.art}${say.teaching}`)))),
    row("justify-content:space-between;font-size:18px;opacity:.7;margin-top:24px",
      span("", `${category} | INTANGIBLE CULTURAL HERITAGE`), span("", `语音导览 ${whole(101, 399)}`))));

const lineagePanel = layout(({ pick, whole, root, photo, ink, paper, display, others, history, ...say }) => {
  const forebears = others.slice(6, whole(9, 13));
  const generation = (index) => `第${"一二三四五六七八"[index]}代`;
  return root(whole(880, 960), `background:${paper};padding:50px 60px`,
    div(`font:700 ${fitted(70, 1400, say.craftLength)}px/1.3 ${display};color:${ink};text-align:center`, say.craft()),
    heading(ink, "项目简介"), paragraph(history), heading(ink, "传承谱系"),
    row("justify-content:space-around;gap:0;text-align:center;font-size:21px",
      forebears.map((person, index) => div("", generation(index), "<br>", person)).join(div("align-self:center", "→"))),
    heading(ink, pick(["当代传人", "代表性传承人"])),
    row("", photo(220, 290), div("",
      div("font-size:32px;font-weight:700", say.name(), pick(["", " "]), `${generation(forebears.length)}传承人`),
      paragraph(say.describe(joined([say.born((text) => `${text}出生`), say.youth], "，") + say.art + say.teaching)))));
});

const rollUp = layout(({ dice, pick, whole, root, photo, ink, paper, display, headline, others, place, ...say }) =>
  root(whole(640, 700), `background:${paper};border-bottom:26px solid #b5b8bb`,
    div(`height:440px;background:linear-gradient(#0008,#0000 30% 70%,${paper}),${scenery(dice)};color:#fff;text-align:center;padding-top:24px`,
      `${whole(2018, 2025)}年“文化和自然遗产日”非遗宣传展示活动`),
    div("padding:0 50px 30px", div(`font:700 56px/1.6 ${display};color:${ink};text-align:center`, headline),
      heading(ink, pick(["传承人风采", "人物简介"])),
      paragraph(say.describe(`${say.name()}${say.born((text) => `（${text}— ）`)}，${say.youth}${say.art}现为${say.rank()}。`)),
      row("justify-content:space-between;gap:0;margin:20px 0 40px", photo(260, 190, `非遗进校园（${others[5]}摄）`), photo(260, 190, "活动现场", false)),
      div("font-size:19px;text-align:center", `主办：${place}文化和旅游局<br>扫码了解更多`))));

const columnBanner = layout(({ dice, pick, whole, root, display, headline, ...say }) => {
  const hasPinyin = dice.chance(0.6);
  const name = hasPinyin ? spelled(say.name(), "left:100%;top:35%") : say.name();
  const side = pick(["left", "right"]);
  const size = fitted(whole(130, 170), 700, say.nameLength);
  return root(whole(760, 860), `height:1300px;background:linear-gradient(to ${side},#0000,#0009),${scenery(dice)};
    background-position:${side};color:${pick(["#fff", GOLD])};text-shadow:0 2px 8px #000a`,
    row(`padding:90px 50px 0;gap:${hasPinyin ? 125 : 30}px;align-items:start;justify-content:${side}`,
      upright(`font:700 ${size}px/1.1 ${display};letter-spacing:${dice.between(0.2, 0.5)}em;white-space:nowrap`, name),
      upright("font-size:27px;letter-spacing:4px;max-height:1060px", `国家级${HERITAGE}项目 ${say.craft()} 代表性传承人`)),
    div("position:absolute;bottom:40px;width:100%;text-align:center;letter-spacing:10px", headline));
});

const portraitPoster = layout(({ dice, pick, whole, root, display, headline, others, ...say }) => {
  const isWide = dice.chance(0.5);
  const name = dice.chance(0.7) ? spelled(say.name(), "left:0;width:75%;top:-22px;text-align:center") : say.name();
  return root(isWide ? 1400 : 900, `height:${isWide ? 800 : 1260}px;background:linear-gradient(#0000 45%,#000b),${scenery(dice)};color:#fff`,
    upright(`position:absolute;top:60px;right:60px;font:46px ${BRUSH};letter-spacing:8px`, headline),
    div(`position:absolute;inset:auto 70px 80px;text-align:${pick(["left", "center"])}`,
      div(`font:700 ${fitted(whole(110, 150), 560, say.nameLength)}px/1.3 ${display};letter-spacing:.35em;white-space:nowrap`, name),
      div(`font-size:26px;color:${GOLD}`, `国家级${HERITAGE}项目`, pick([" ", "<br>"]), `${say.craft()} 代表性传承人`)),
    div("position:absolute;right:30px;bottom:20px;font-size:17px;opacity:.8", `${HERITAGE}影像展&emsp;摄影/${others[5]}`));
});

const ministryCertificate = layout((kit) => {
  const { pick, whole, root, name, craft } = kit;
  const blank = pick(["", "padding:0 20px;border-bottom:2px solid"]);
  const filled = (text) => span(`font:700 42px ${BRUSH};${blank}`, text);
  return root(whole(1150, 1260), `background:#fbf5e0;border:30px solid #8f1d18;outline:8px double #b9923f;outline-offset:-56px;
    padding:70px 110px;font-family:${SERIF}`,
  div("font-size:78px;font-weight:900;text-align:center;color:#a8822f;margin-bottom:20px", "证&emsp;书"),
  div("font-size:35px;line-height:2.1;text-indent:2em", pick(["命名", "认定"]), filled(name()), `为国家级${HERITAGE}`,
    pick(["项目", "代表性项目"]), filled(craft()), pick(["的", ""]), "代表性传承人。"),
  signed("中华人民共和国文化部", kit), div("font-size:20px", `证书编号：0${whole(1, 5)}-${whole(1000, 2999)}`));
});

const localCertificate = layout((kit) => {
  const { dice, pick, whole, root, name, craft, province, place, batch } = kit;
  const isProvincial = province?.endsWith("省") && dice.chance(0.55);
  const level = `${isProvincial ? "省" : (place.match(/自治区$|[县旗州盟区]$/)?.[0] ?? "市")}级`;
  const sentence = pick([
    () => `${name()}同志：${paragraph(`经专家评审并公示，您被认定为${batch}${level}${HERITAGE}项目“${craft()}”代表性传承人。`)}`,
    () => paragraph(`兹命名${name()}同志为${level}${HERITAGE}代表性项目（${craft()}）代表性传承人，特发此证。`),
    () => paragraph(`授予${name()}“${level}${HERITAGE}${craft()}代表性传承人”称号。`),
  ])();
  return root(pick([820, 1120]), `background:radial-gradient(#fffdf4,#f8e9c4);border:26px solid;padding:50px 80px 90px;font-family:${SERIF};
    border-image:repeating-linear-gradient(45deg,#b3261e 0 5px,#e3bd62 5px 9px) 26`,
  div("font-size:76px;font-weight:900;color:#b3261e;text-align:center;letter-spacing:14px", pick(["荣誉证书", "命名证书"])),
  div("text-align:center;color:#a8822f;letter-spacing:5px;margin-bottom:36px", "CERTIFICATE"),
  div(`font:${whole(34, 40)}px/1.9 ${pick([BRUSH, SERIF])};margin-bottom:-56px`, sentence),
  signed(isProvincial ? `${province}文化厅` : `${place}${pick(["人民政府", "文化广电新闻出版局"])}`, kit));
});

const plaque = ({ root, pick, whole }, ...children) =>
  root(whole(1050, 1150), `background:linear-gradient(${whole(100, 160)}deg,${pick(BRONZE)});border:${pick(["14px ridge #b08c45", "34px solid #4a2013"])};
    padding:70px 60px 50px;text-align:center;font-weight:700;text-shadow:1px 1px #fff7`, ...children);

const bronzePlaque = layout((kit) => {
  const { dice, pick, name, craft, nameLength, place } = kit;
  const large = (text) => div(`font:900 ${fitted(96, 800, nameLength)}px/1.8 ${kit.display};color:${pick(["#9c1a14", "#1d1508"])}`, text);
  const isNational = dice.chance(0.5);
  const title = `${isNational ? "国家级" : place}${HERITAGE}项目`;
  return plaque(kit, dice.chance(0.5)
    ? div("font-size:42px", title, "<br>", `${craft()}代表性传承人`, large([...name()].join(nameLength < 4 ? " " : "")))
    : div("font-size:46px;margin-bottom:30px", div("text-align:left", `授予：${name()}`), title, "<br>", `“${craft()}”`, div("font-size:80px;color:#9c1a14", "代表性传承人")),
  div("font-size:27px;text-align:right;margin-top:30px", isNational ? "中华人民共和国文化部" : `${place}人民政府`, "<br>", dated(kit)));
});

const objectLabel = layout(({ dice, pick, whole, root, ink, paper, others, isMade, name, craft, rank }) => {
  const [title, english, material] = pick(isMade
    ? [["《松鹤延年》", "Pine and Crane", "现代"], ["《连年有余》", "Abundance Year after Year", "当代"], ["成套工具", "Set of Tools", "二十世纪八十年代"]]
    : [["手抄本", "Manuscript", "纸本"], ["随身木箱", "Wooden Chest", "木、铜"], ["授徒笔记", "Teaching Notes", "纸本墨笔"]]);
  const credit = pick([
    () => `${isMade ? "作者" : "使用者"}：${name()}（${rank()}）`,
    () => `${name()} ${isMade ? "制" : "提供"}<br>${rank()}`,
    () => `此件由${rank()}${name()}${isMade ? "制作" : "捐赠"}。`,
  ])();
  return root(whole(700, 820), `padding:44px 52px;${dice.chance(0.6) ? `background:${paper}` : `background:${ink};color:#f5f1e8`}`,
    div("font-size:42px;font-weight:700", dice.chance(0.4) && isMade ? craft() : "", title), div("font-style:italic;margin-bottom:18px", english),
    div("", `${material}&emsp;长${whole(20, 90)}厘米&ensp;宽${whole(12, 20)}厘米`), div("font-size:25px;margin:8px 0", credit),
    div("font-size:20px", pick(["本馆藏", `${others[6]}先生旧藏`]), `&emsp;藏品号 FY${whole(1000, 9999)}`));
});

const lowerThird = layout(({ dice, pick, whole, root, ink, headline, name, craft }) => {
  const isStacked = dice.chance(0.5);
  return root(1280, `height:720px;background:${scenery(dice)};color:#fff;font-family:${SANS};text-shadow:0 1px 3px #000`,
    div("position:absolute;left:56px;top:34px;font-size:30px;font-weight:900;opacity:.85",
      span("background:#c8281e;border-radius:22px 4px;padding:0 12px;margin-right:8px", "TV"), pick(["文旅频道", "新闻综合", "公共频道"])),
    div("position:absolute;right:56px;top:38px;opacity:.8", pick(["高清", `${whole(18, 21)}:${whole(10, 59)}`, headline])),
    div(`position:absolute;left:${whole(60, 130)}px;bottom:125px;padding:6px 90px 8px 24px;background:linear-gradient(90deg,${ink} 60%,#0000)`,
      span("font-size:42px;font-weight:700", name()), isStacked ? "<br>" : "&emsp;",
      span("font-size:26px", pick([`国家级非遗${craft()}代表性传承人`, `${craft()}第${pick([..."四五六八"])}代传承人`, `${craft()} 国家级传承人`]))),
    div("position:absolute;bottom:44px;width:100%;text-align:center;font-size:35px",
      pick(["我十几岁就跟着我父亲学", "那个时候条件苦 没有人愿意干", "只要有人来学 我就一直教下去", "师傅说 先学做人再学艺"])));
});

const doorSign = layout(({ dice, pick, whole, root, name, craft, nameLength, place }) => {
  const room = pick(["工作室", "大师工作室", "传习所", "技能大师工作室"]);
  const size = fitted(110, 900, nameLength + room.length);
  if (dice.chance(0.35)) {
    return root(400, `background:${WOOD};color:${GOLD};padding:70px 0;border:10px ridge #4d3319`, row("justify-content:center;gap:14px",
      upright(`font:700 ${size}px/1.2 ${BRUSH};letter-spacing:8px;white-space:nowrap`, name() + room),
      upright("font-size:30px;letter-spacing:5px;max-height:900px", `${HERITAGE}&emsp;${craft()}`)));
  }
  return root(whole(1150, 1280), `background:${WOOD};color:${GOLD};padding:46px 60px;border:16px ridge #4d3319;text-align:center`,
    div("font-size:34px;letter-spacing:4px", pick([`国家级${HERITAGE} · ${craft()}`, `${craft()}代表性传承人`])),
    div(`font:700 ${size}px/1.7 ${BRUSH};letter-spacing:8px;text-shadow:3px 3px 4px #000`, name() + room),
    div("text-align:right", pick([`${place}文化馆 监制`, "开放时间 9:00—17:00&emsp;周一休息"])));
});

const phoneArticle = layout(({ pick, whole, root, photo, headline, others, place, history, ...say }) =>
  root(560, `background:#fff;font:22px/1.7 ${SANS};padding:8px 28px 20px`,
    row("justify-content:space-between;font-size:18px", `<b>${whole(9, 22)}:${whole(10, 59)}</b>`, span("", `5G ${whole(20, 99)}%`)),
    row("justify-content:space-between;font-size:28px", span("", "×"), span("", "···")),
    div("font-size:30px;font-weight:700;line-height:1.4", pick([`【非遗传承人】${say.name()}：${headline}`, `${headline}｜走近${say.name()}老师`])),
    div("font-size:19px;color:#888;margin:10px 0 18px", span("color:#576b95", `${place}文旅`), ` ${whole(2019, 2025)}-0${whole(1, 9)}-${whole(10, 28)}`),
    photo(504, 260, `图 / ${others[5]}`), heading("#a3281f", "01 人物"),
    paragraph(say.describe(`${say.particulars()}，${say.rank()}。${say.youth}${say.teaching}`)),
    photo(504, 170, "", false), heading("#a3281f", "02 渊源"), paragraph(history),
    div("font-size:19px;color:#888", `编辑：${others[6]}&emsp;审核：${others[7]}<br>阅读 ${whole(300, 9000)}&emsp;分享&emsp;收藏&emsp;在看`)));

const craftPanel = layout(({ pick, whole, root, photo, ink, paper, display, others }) => {
  const [craft, nature, masters] = pick(CRAFTS);
  return root(whole(880, 1100), `background:${paper};padding:54px 60px;border-left:34px solid ${ink}`,
    div(`font:700 70px/1.4 ${display};color:${ink}`, craft), div("letter-spacing:4px;margin-bottom:24px", `国家级${HERITAGE}代表性项目`),
    paragraph(`${craft}${nature}2006年列入第一批国家级${HERITAGE}名录。`), heading(ink, pick(["历史沿革", "名家辈出"])),
    paragraph(`${masters}历代艺人口传心授，使之绵延不绝。`),
    row("margin-top:24px", photo(340, 260, "清代文献书影", false), photo(340, 260, `展厅一角（${others[5]} 摄）`, false)));
});

const sitePlaque = layout((kit) => {
  const { pick, place, whole } = kit;
  return plaque(kit, div("font-size:46px;letter-spacing:6px", pick(["省级文物保护单位", "市级文物保护单位", "历史文化遗产保护点"])),
    div(`font:900 120px/1.9 ${kit.display};letter-spacing:16px`, pick(["陈氏宗祠", "文昌阁", "万寿宫戏台", `${kit.others[0]}故居`, "永济桥"])),
    div("font-size:28px", `${place}人民政府&emsp;${whole(1982, 2006)}年${whole(1, 12)}月公布<br>${place}文物局&emsp;${dated(kit)}立`));
});

const preface = layout(({ dice, pick, whole, root, ink, paper, display, others, place }) =>
  root(whole(860, 1100), `padding:70px 90px;font-size:26px;line-height:2;${dice.chance(0.5) ? `background:${paper}` : `background:${ink};color:#f5eedd`}`,
    div(`font:700 80px ${display};text-align:center`, pick(["前&emsp;言", "序"])), div("text-align:center;letter-spacing:8px;margin-bottom:30px", "PREFACE"),
    paragraph(`${HERITAGE}是中华优秀传统文化的重要组成部分。${place}历史悠久，世代生活在这里的人们创造了丰富多彩的民间文化。`),
    paragraph(`本次展览汇集${whole(20, 60)}个项目、${whole(30, 90)}位代表性传承人的作品与影像，愿观众在此看见手艺，记住乡愁。`),
    paragraph("谨向所有默默坚守的传承人致以崇高的敬意！"),
    div("text-align:right;margin-top:30px", pick(["策展人&emsp;", "馆长：", "总策划 "]), others[0], `<br>${whole(2016, 2025)}年${whole(1, 12)}月`)));

const streetSign = layout(({ dice, pick, whole, root, ink, others }) => {
  if (dice.chance(0.35)) {
    const street = pick(["张自忠路", "文化馆街", "绣衣坊巷", "赵登禹路"]);
    return root(980, `background:${pick(["#17499c", "#14683f"])};color:#fff;text-align:center;font-family:${SANS};border:8px solid #ddd`,
      div("font-size:140px;font-weight:700;letter-spacing:20px", street),
      row("justify-content:space-between;background:#f4f4f4;color:#222;font-size:42px;padding:6px 30px",
        span("", "西 W"), span("", [...street].map(pinyin).join(" ").toUpperCase()), span("", "E 东")));
  }
  const [shop, goods] = pick([["王记剪纸", "窗花 喜字 礼品定制"], ["李家银铺", "手工银饰 以旧换新"], ["张三丰茶庄", "新茶上市 批发零售"], ["刘嫂米粉", "祖传手艺 地道风味"]]);
  return root(whole(1150, 1300), `background:${pick([WOOD, ink])};color:${GOLD};padding:30px 60px;text-align:center;border:12px ridge #6b4a22`,
    div("font-size:30px;letter-spacing:8px", pick(["百年老店", "非遗好物", "传统手工"])),
    div(`font:700 160px/1.3 ${BRUSH};letter-spacing:16px`, shop, span("font-size:24px;letter-spacing:0", `${others[0]}题`)),
    div("font-size:30px", `${goods}&emsp;老街${whole(2, 199)}号`));
});

export const layouts = {
  prosePanel,
  storyPanel,
  darkPanel,
  lineagePanel,
  rollUp,
  columnBanner,
  portraitPoster,
  ministryCertificate,
  localCertificate,
  bronzePlaque,
  objectLabel,
  lowerThird,
  doorSign,
  phoneArticle,
  craftPanel,
  sitePlaque,
  preface,
  streetSign,
};
