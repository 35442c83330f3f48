// The photographs, seals and wording that the layouts of walls.js are put together from.

/** @typedef {ReturnType<typeof import("../../tests/support/dice.js").makeDice>} Dice */

export const SANS = "'Noto Sans CJK SC'";
export const SERIF = "'Noto Serif CJK SC'";
export const BRUSH = `'AR PL UKai CN',${SERIF}`;
export const HERITAGE = "非物质文化遗产";

const DEEP = ["#8a1f1b", "#23405e", "#2c4a3c", "#5b3a22", "#33302e", "#1d5560"];
const PAPER = ["#f6f0e1", "#ece3cf", "#f4f4f0", "#e6e9e4", "#fbf7ef"];
const SCENES = [["#8a6842", "#20150d"], ["#56707c", "#10181e"], ["#77804f", "#171c10"], ["#a0452f", "#220d0a"], ["#77726b", "#161514"]];
const OTHERS = ["周明远", "李守仁", "陈素云", "赵长顺", "吴晓峰", "孙慧敏", "高振华", "许丽娜", "黄启泰", "沈一鸣", "马文斌", "罗静", "方卫东", "何雨桐"];
const HEADLINES = ["择一事 终一生", "薪火相传", "岁月留痕 初心如故", "守望乡土的人", "一生痴绝处", "古韵新生", "百年一脉", "不负光阴不负艺"];
const MADE_THINGS = ["传统美术", "传统技艺"];

// The first character of each syllable in pinyin order, so a collator finds the syllable of any other.
const SYLLABLES = `
  阿a 哎ai 安an 肮ang 凹ao 八ba 掰bai 扳ban 邦bang 勹bao 卑bei 奔ben 崩beng 逼bi 边bian 灬biao 憋bie 玢bin 冫bing 拨bo 逋bu 嚓ca 猜cai 参can
  仓cang 操cao 册ce 岑cen 噌ceng 叉cha 拆chai 觇chan 伥chang 抄chao 车che 抻chen 柽cheng 吃chi 充chong 抽chou 出chu 揣chuai 巛chuan 疮chuang
  吹chui 春chun 踔chuo 呲ci 匆cong 凑cou 粗cu 汆cuan 崔cui 村cun 搓cuo 哒da 呆dai 丹dan 当dang 刀dao 得de 灯deng 氐di 掂dian 刁diao 爹die
  丁ding 丢diu 东dong 都dou 嘟du 端duan 堆dui 吨dun 多duo 婀e 诶ei 恩en 儿er 发fa 帆fan 匚fang 飞fei 分fen 丰feng 缶fou 夫fu 旮ga 该gai 甘gan
  冈gang 皋gao 戈ge 给gei 根gen 庚geng 工gong 勾gou 估gu 瓜gua 乖guai 关guan 光guang 归gui 丨gun 呙guo 哈ha 嗨hai 顸han 夯hang 蒿hao 诃he 黑hei
  痕hen 亨heng 轰hong 侯hou 乎hu 花hua 怀huai 欢huan 肓huang 灰hui 昏hun 耠huo 丌ji 加jia 戋jian 江jiang 艽jiao 阶jie 巾jin 京jing 冂jiong
  纠jiu 居ju 娟juan 噘jue 军jun 咔ka 开kai 刊kan 康kang 尻kao 苛ke 肯ken 吭keng 空kong 抠kou 刳ku 夸kua 蒯kuai 宽kuan 匡kuang 亏kui 坤kun 扩kuo
  垃la 来lai 兰lan 啷lang 捞lao 仂le 勒lei 塄leng 哩li 俩lia 奁lian 良liang 撩liao 咧lie 拎lin 伶ling 溜liu 龙long 娄lou 噜lu 娈luan 抡lun
  罗luo 妈ma 埋mai 颟man 邙mang 猫mao 么me 没mei 门men 虻meng 咪mi 宀mian 喵miao 乜mie 民min 名ming 谬miu 摸mo 哞mou 毪mu 拿na 乃nai 囡nan
  囔nang 孬nao 疒ne 馁nei 恁nen 能neng 妮ni 拈nian 娘niang 鸟niao 捏nie 您nin 宁ning 妞niu 农nong 耨nou 奴nu 暖nuan 挪nuo 喔o 讴ou 趴pa 拍pai
  潘pan 乓pang 抛pao 呸pei 喷pen 怦peng 丕pi 偏pian 剽piao 氕pie 姘pin 乒ping 钋po 剖pou 仆pu 七qi 掐qia 千qian 呛qiang 悄qiao 且qie 亲qin
  青qing 邛qiong 丘qiu 区qu 悛quan 缺que 逡qun 蚺ran 禳rang 娆rao 惹re 人ren 扔reng 日ri 戎rong 柔rou 如ru 阮ruan 蕤rui 闰run 若ruo 仨sa 塞sai
  三san 桑sang 搔sao 色se 森sen 僧seng 杀sha 筛shai 山shan 伤shang 捎shao 奢she 申shen 升sheng 尸shi 收shou 书shu 刷shua 衰shuai 闩shuan
  双shuang 水shui 吮shun 说shuo 厶si 忪song 嗖sou 苏su 狻suan 虽sui 孙sun 唆suo 他ta 胎tai 坍tan 汤tang 涛tao 忑te 疼teng 剔ti 天tian 佻tiao
  帖tie 厅ting 通tong 偷tou 凸tu 湍tuan 推tui 吞tun 乇tuo 挖wa 歪wai 弯wan 汪wang 危wei 温wen 翁weng 挝wo 乌wu 夕xi 虾xia 仙xian 乡xiang 枭xiao
  些xie 心xin 星xing 凶xiong 休xiu 吁xu 轩xuan 削xue 勋xun 丫ya 恹yan 央yang 幺yao 掖ye 一yi 因yin 应ying 哟yo 佣yong 优you 纡yu 鸢yuan 曰yue
  晕yun 匝za 灾zai 糌zan 赃zang 遭zao 则ze 贼zei 怎zen 增zeng 扎zha 斋zhai 沾zhan 张zhang 钊zhao 蜇zhe 贞zhen 争zheng 之zhi 中zhong 州zhou
  朱zhu 抓zhua 拽zhuai 专zhuan 妆zhuang 隹zhui 肫zhun 拙zhuo 孜zi 宗zong 邹zou 租zu 钻zuan 嘴zui 尊zun 昨zuo
`.trim().split(/\s+/);
const collator = new Intl.Collator("zh-u-co-pinyin");

/** @param {string} character @returns {string} its commonest reading, without the tone */
export const pinyin = (character) => SYLLABLES.findLast(([first]) => collator.compare(first, character) <= 0)?.slice(1) ?? "";

export const div = (style, ...children) => `<div style="${style}">${children.join("")}</div>`;
export const span = (style, text) => `<span style="${style}">${text}</span>`;
export const joined = (parts, separator) => parts.filter(Boolean).join(separator);
export const row = (style, ...children) => div(`display:flex;gap:28px;${style}`, ...children);
export const paragraph = (text) => div("text-indent:2em;text-align:justify;margin-bottom:.6em", text);

/** @param {Dice} dice @param {boolean} withFigure @returns {string} a CSS background that looks like a photograph */
export function scenery(dice, withFigure = true) {
  const [light, dark] = dice.pick(SCENES);
  const x = dice.whole(42, 58);
  const noise = (id, frequency, opacity) => `<filter id="${id}"><feTurbulence type="fractalNoise" baseFrequency="${frequency}"
    numOctaves="2" seed="${dice.whole(1, 999)}"/><feColorMatrix type="saturate" values=".25"/></filter>
    <rect width="100" height="100" filter="url(#${id})" opacity="${opacity}" style="mix-blend-mode:overlay"/>`;
  const clutter = Array.from({ length: 14 }, () => `<rect x="${dice.whole(-5, 95)}" y="${dice.whole(-5, 90)}" width="${dice.whole(2, 24)}"
    height="${dice.whole(2, 45)}" fill="${dice.pick([light, dark, dark, "#d8c7a0"])}" opacity=".35"/>`);
  const figure = `<path d="M${x - 27} 104q0-46 27-48q27 2 27 48" fill="${dice.pick(["#27364d", "#5e1d1d", "#2b2b2b", "#a8a08e"])}"/>
    <ellipse cx="${x}" cy="40" rx="10" ry="12" fill="#2b2622"/><ellipse cx="${x + 1}" cy="45" rx="9" ry="12" fill="#bd9270"/>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100" width="100" height="100">
    <radialGradient id="light" cx=".4" cy=".3" r=".8"><stop stop-color="${light}"/><stop offset="1" stop-color="${dark}"/></radialGradient>
    <filter id="soft"><feGaussianBlur stdDeviation=".7"/></filter><rect width="100" height="100" fill="url(#light)"/>
    <g filter="url(#soft)">${clutter.join("")}${withFigure ? figure : ""}</g>${noise("cloud", 0.07, 0.9)}${noise("grain", 1.6, 0.6)}</svg>`;
  return `url(data:image/svg+xml;base64,${btoa(svg)}) center/cover`;
}

/** @param {string} owner @param {Dice} dice @returns {string} a round red seal, which lies over the middle of its positioned parent */
export function seal(owner, dice) {
  const step = Math.min(30, 270 / owner.length);
  const letters = [...owner].map((letter, index) =>
    `<text y="-66" transform="rotate(${(index - (owner.length - 1) / 2) * step})">${letter}</text>`);
  return `<svg viewBox="-100 -100 200 200" width="210" fill="#d7221c" text-anchor="middle" style="position:absolute;opacity:.8;
    left:calc(50% - ${dice.whole(85, 135)}px);top:${dice.whole(-125, -60)}px;rotate:${dice.whole(-14, 14)}deg;mix-blend-mode:multiply;
    font:700 ${Math.min(25, step * 1.15)}px ${SERIF}"><circle r="95" fill="none" stroke="#d7221c" stroke-width="5"/>
    <text y="22" font-size="62">★</text>${letters.join("")}</svg>`;
}

/** Sentences about a life's work. They name other people, and give no field's value. */
function lifeStory({ dice, whole, others, isMade }) {
  const [teacher, pupil, secondPupil] = others;
  return {
    youth: dice.pick([
      `${whole(8, 16)}岁起师从${teacher}先生，寒来暑往，从未间断。`,
      `自幼耳濡目染，后拜老艺人${teacher}为师，尽得其传。`,
      `少时家贫，随${teacher}走村串寨，边学边做，${whole(18, 24)}岁出师。`,
    ]),
    art: dice.pick(isMade
      ? ["其作品选料考究、做工精细，多次在全国博览会上获奖。", "在恪守古法的同时大胆创新，恢复了多道濒临失传的工序。", "代表作《百鸟朝凤》《松鹤延年》被多家博物馆收藏。"]
      : ["数十年间博采众长，形成了质朴深厚的个人风格。", "足迹遍及周边城乡，深受群众喜爱和同行敬重。", "多年来走访老人，搜集整理了数十万字的珍贵资料。"]),
    teaching: dice.pick([
      `先后收徒${whole(12, 60)}余人，弟子${pupil}、${secondPupil}均已能独当一面。`,
      `${whole(2009, 2019)}年起走进中小学义务授课，徒弟${pupil}如今也带起了学生。`,
    ]),
  };
}

/** The values of a card as a wall words them. Each call writes the truth, so it is made only where the value is printed. */
function wording(card, dice, shown) {
  const print = (key, text) => (shown[key] = text);
  const peek = (key) => {
    if (!card.has(key)) return "";
    card.show(key);
    const text = shown[key];
    delete shown[key];
    return text;
  };
  const one = (key, phrase = (text) => text) => (card.has(key) ? phrase(card.show(key)) : "");
  // A wall mostly says 蔚县剪纸 where the list says 剪纸（蔚县剪纸）.
  const listed = peek("project_name");
  const local = listed.match(/[（(]([^、，（()）]{3,})[）)]$/)?.[1];
  const craft = local && dice.chance(0.6) ? local : listed;
  const [year, month] = peek("birth_date").match(/\d+/g) ?? [];
  const birth = year && `${year}年${month && dice.chance(0.6) ? `${Number(month)}月` : ""}`;
  const excerpt = peek("description");
  return {
    one,
    name: () => card.show("name"),
    craft: () => print("project_name", craft),
    born: (phrase) => (birth ? phrase(print("birth_date", birth)) : ""),
    describe: (text) => print("description", text),
    nameLength: peek("name").length,
    craftLength: craft.length,
    province: peek("applicant").match(/^.{2,6}?(?:省|自治区)|^(?:北京|天津|上海|重庆)市/)?.[0],
    // The excerpt may be about the project instead, and is then of no use in a biography.
    anecdote: excerpt.includes(peek("name")) && !/[<>&]/.test(excerpt) ? excerpt : "",
  };
}

/** Makes a layout of `draw`, which is handed the card's wording and the parts that depend on the dice. */
export function layout(draw) {
  return (card, dice, shown) => {
    const { whole, pick } = dice;
    const words = wording(card, dice, shown);
    const { one, name, craft, born } = words;
    const kit = { dice, whole, pick, ...card.extra, others: dice.shuffle(OTHERS), isMade: MADE_THINGS.includes(card.extra.category) };
    const font = pick([SANS, SERIF]);
    return draw({
      ...kit,
      ...words,
      ...lifeStory(kit),
      ink: pick(DEEP),
      paper: pick(PAPER),
      headline: pick(HEADLINES),
      display: pick([BRUSH, BRUSH, SERIF]),
      root: (width, style, ...children) =>
        div(`box-sizing:border-box;position:relative;width:${width}px;font:23px/1.7 ${font};color:#262220;${style}`, ...children),
      photo: (width, height, caption = "", withFigure = true) => div(`flex:none;width:${width}px`,
        div(`height:${height}px;background:${scenery(dice, withFigure)}`), div("font-size:17px;line-height:1.4;margin-top:6px", caption)),
      rank: () => pick([
        () => `国家级${HERITAGE}项目${craft()}代表性传承人`,
        () => `${card.extra.batch}国家级${HERITAGE}代表性项目“${craft()}”代表性传承人`,
        () => `${craft()}国家级代表性传承人`,
        () => `国家级非遗项目${craft()}第${pick([..."三四五六七八"])}代传承人`,
      ])(),
      particulars: () => joined([
        name(),
        dice.chance(0.7) && one("gender"),
        dice.chance(0.6) && card.extra.ethnicity,
        born((text) => pick([`${text}生`, `${text}出生`, `生于${text}`])),
        one("region", (text) => `${text}人`),
      ], "，"),
      history: pick([
        `相传始于明代，至清乾隆年间已十分兴盛。清末艺人${kit.others[3]}集各家之长，自成一派，此后以口传心授的方式延续至今。`,
        `据地方志记载，其源头可上溯至宋元时期。民国年间，${kit.others[3]}、${kit.others[4]}等人开门授徒，一时从者如云，影响远及邻省。`,
      ]),
    });
  };
}
