// What a card says: a listed or an invented person, on a real project.

import { readFileSync } from "node:fs";
import { join } from "node:path";

const DIGITS = "〇一二三四五六七八九";
const SURNAMES = [..."王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐韩冯邓曹彭曾萧田董潘袁蔡蒋余杜叶程魏苏吕卢姚钟谭陆廖覃韦邹熊闫邱", "欧阳", "上官"];
const GIVEN = {
  男: [..."德福永世国建文光明正金庆学兴宝春荣昌贵祥林海山成忠义礼仁炳耀锡培根柏鸿振廷铭魁"],
  女: [..."秀桂玉凤兰英芳珍梅莲翠淑惠巧美云霞琴娥香月素丽萍瑞彩蓉娟婉菊雪燕"],
};
const MINORITY_NAMES = [
  {
    region: /西藏|藏族/, ethnicity: "藏族", joint: "",
    first: ["扎西", "次仁", "洛桑", "格桑", "丹增", "索朗"], 男: ["顿珠", "多吉", "平措", "旺堆"], 女: ["卓玛", "央宗", "拉姆", "曲珍"],
  },
  {
    region: /新疆/, ethnicity: "维吾尔族", joint: "·",
    last: ["吐尔逊", "买买提", "卡德尔", "热合曼", "尼亚孜"], 男: ["艾尔肯", "阿不力孜", "玉素甫"], 女: ["阿依古丽", "热孜万", "帕提古丽"],
  },
  {
    region: /内蒙古/, ethnicity: "蒙古族", joint: "",
    first: ["乌兰", "斯琴", "阿拉腾", "那仁"], 男: ["巴特尔", "毕力格", "朝鲁"], 女: ["其其格", "高娃", "图雅"],
  },
];
const TRADES = {
  民间文学: ["民间歌手", "故事讲述人", "小学教师"],
  传统音乐: ["乐师", "演奏员", "音乐教师", "民歌手"],
  传统舞蹈: ["舞蹈编导", "舞蹈教师", "民间艺人"],
  传统戏剧: ["演员", "国家一级演员", "剧团团长", "导演"],
  曲艺: ["曲艺演员", "说书艺人", "琴师"],
  传统美术: ["画师", "工艺美术师", "高级工艺美术师", "设计师"],
  传统技艺: ["手工艺人", "高级技师", "技术总监", "厂长", "工匠"],
  传统医药: ["主任医师", "中药师", "乡村医生"],
};
const ANY_TRADE = ["农民", "退休教师", "个体经营者", "文化站干部", "副研究馆员", "自由职业", "退休工人"];
const EMPLOYERS = ["文化馆", "群众艺术馆", "非物质文化遗产保护中心", "民间文艺家协会", "职业技术学校", "民俗博物馆", "文化旅游发展有限公司"];

const readLines = (path) => readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line));
const escapeHtml = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const numeral = (n) => (n < 10 ? DIGITS[n] : `${n >= 20 ? DIGITS[Math.floor(n / 10)] : ""}十${n % 10 ? DIGITS[n % 10] : ""}`);
const placeOf = (area) => area?.match(/^(?:.+?(?:省|自治区))?(.{1,12}?(?:自治州|地区|市|县|旗|盟|区))/)?.[1];

export function loadCatalogue(folder) {
  const projects = readLines(join(folder, "projects.jsonl"));
  return {
    people: readLines(join(folder, "inheritors.jsonl")).filter((person) => person.id % 5 >= 2),
    projectById: new Map(projects.map((project) => [project.id, project])),
    // An invented person needs a home, which a project put forward by an institution does not suggest.
    localProjects: projects.filter((project) => /(?:省|自治区|市).+[市县旗区州盟]$/.test(project.applicant)),
  };
}

function printDate(date, dice) {
  const [year, month, day] = date.split("-");
  const spelled = `${[...year].map((digit) => DIGITS[digit]).join("")}年`;
  if (!month) return dice.pick([year, `${year}年`, `${year}年`, spelled]);
  const forms = [`${year}.${month}`, `${year}年${+month}月`, `${year}年${+month}月`, `${spelled}${numeral(+month)}月`, `${year}-${month}`];
  if (day) forms.push(date, date, `${year}年${+month}月${+day}日`, `${year}.${month}.${day}`, `${year}/${month}/${day}`);
  return dice.pick(forms);
}

function excerpt(text, dice) {
  // A biography opens with gender, birth and home, which would put fields on the card that the truth does not list.
  const sentences = (text?.replace(/\s+/g, "").match(/[^。]+。”?/g) ?? []).filter((s) => !/(?:^|，)[男女]，|[年月日]出?生|代表性传承人/.test(s));
  const runs = sentences.slice(0, 3).flatMap((_, start) => [1, 2, 3].map((count) => sentences.slice(start, start + count).join("")));
  return dice.pick(runs.filter((run) => run.length >= 30 && run.length <= 110));
}

function inventName(area, gender, dice) {
  const style = MINORITY_NAMES.find(({ region }) => region.test(area));
  if (style && dice.chance(0.7)) {
    const parts = style.first ? [style.first, style[gender]] : [style[gender], style.last];
    return { name: parts.map(dice.pick).join(style.joint), ethnicity: style.ethnicity };
  }
  return { name: dice.pick(SURNAMES) + dice.shuffle(GIVEN[gender]).slice(0, dice.chance(0.8) ? 2 : 1).join(""), ethnicity: "汉族" };
}

function inventPerson(project, dice) {
  const gender = dice.pick(["男", "男", "女"]);
  const { applicant } = project;
  return {
    id: null,
    ...inventName(applicant, gender, dice),
    gender,
    birth_date: [dice.whole(1930, 1985), dice.whole(1, 12), dice.whole(1, 28)].map((n) => String(n).padStart(2, "0")).join("-"),
    region: dice.pick([applicant, placeOf(applicant), applicant.replace(/省|(?:壮族|回族|维吾尔)?自治区/, "").replace(/(?<=.{4})(?<!自治)[市县]$/, "")]),
    category: project.category,
    project_number: project.project_number,
    project_name: project.name,
    project_id: project.id,
    applicant,
    batch: dice.whole(1, 5),
  };
}

function choosePerson(catalogue, dice) {
  if (dice.chance(0.5)) return inventPerson(dice.pick(catalogue.localProjects), dice);
  // Half the list lacks a date of birth, so full records are favoured to keep that field on most cards.
  return dice.pick(dice.chance(0.9) ? catalogue.people.filter((person) => person.birth_date && person.region) : catalogue.people);
}

export function makeCard(catalogue, dice) {
  const person = choosePerson(catalogue, dice);
  const project = catalogue.projectById.get(person.project_id);
  const place = placeOf(person.applicant) ?? placeOf(person.region) ?? dice.pick(["北京市", "成都市", "杭州市"]);
  const craft = person.project_name.replace(/[（(].*/, "");
  const onShare = (share, text) => (dice.chance(share) ? text : null);
  const values = {
    name: person.name,
    project_name: person.project_name,
    project_number: onShare(0.85, person.project_number),
    region: onShare(0.87, person.region),
    gender: onShare(0.85, person.gender),
    birth_date: onShare(0.87, person.birth_date && printDate(person.birth_date, dice)),
    applicant: onShare(0.85, person.applicant),
    description: onShare(0.87, excerpt(person.biography, dice) ?? excerpt(project?.description, dice)),
    occupation: onShare(0.5, dice.pick(dice.chance(0.65) ? (TRADES[person.category] ?? ANY_TRADE) : ANY_TRADE)),
    work_unit: onShare(0.5, place + (dice.chance(0.7) ? dice.pick(EMPLOYERS) : craft + dice.pick(["传习所", "研究会", "传承基地"]))),
  };
  const shown = {};
  const card = {
    has: (key) => Boolean(values[key]),
    show(key) {
      if (!values[key]) throw new Error(`This card has no ${key}: ask card.has first`);
      shown[key] = values[key];
      return escapeHtml(values[key]);
    },
    extra: {
      ethnicity: person.ethnicity ?? "汉族",
      category: person.category,
      batch: `第${numeral(person.batch)}批`,
      place,
      protectionUnit: project?.protection_unit ?? `${place}文化馆`,
    },
  };
  return { card, shown, inheritorId: person.id };
}
