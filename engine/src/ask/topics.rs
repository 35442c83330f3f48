//! The things that visitors ask about, in their words and in a catalogue's.

/// Phrases that ask for something, and phrases that tell it.
#[derive(Clone, Copy)]
pub struct Topic {
    pub asked: &'static str,
    pub told: &'static str,
}

const fn topic(asked: &'static str, told: &'static str) -> Topic {
    Topic { asked, told }
}

pub const TEACHER: Topic = topic(
    "师父|的师傅|位师傅|师傅是|老师|启蒙老师|跟谁学|师傅学|跟着谁|跟谁|和谁学|向谁学|找谁学|随谁|拜谁|拜的|拜师|师从|师承|谁教|谁带|传给他|传给她|领进门|teacher|taught|learn from|learned from|learnt from|study with",
    "师从|师承|为师|拜|随父|随母|随其|跟随|起随|岁随|幼随|受教|从师|真传|亲授|指点|指导|传授|学艺|学戏|学习|启蒙|learn|studied|taught|guided|under|pupil",
);
pub const PUPILS: Topic = topic(
    "徒弟|弟子|学生|带徒|收徒|学员|教出|带出|传给了|传给谁|接班|pupils|students|apprentices",
    "徒弟|弟子|学生|带徒|收徒|授徒|学员|学徒|艺徒|培养|传授给|传给|培训|pupils|students|apprentices|trained",
);
pub const WORKS: Topic = topic(
    "代表作品|代表作|代表剧目|代表曲目|作品|拿手|出名的|有名的|看家|剧目|曲目|书目|哪些戏|什么戏|works|repertoire|known for",
    "代表作|代表性作品|代表剧目|代表曲目|作品|剧目|曲目|书目|节目|works|repertoire|known for",
);
pub const AWARDS: Topic = topic(
    "获奖|得奖|拿奖|什么奖|啥奖|奖项|荣誉|称号|头衔|得过|拿过|拿了|得了|拿到|评上|评为|award|awards|prize",
    "获|授予|评为|称号|誉为|award|prize|won",
);
pub const ORIGIN: Topic = topic(
    "起源|发源|由来|来历|兴起|最早|形成|出现|就有了|开始有|传下来|多少年历史|多久|多长历史|历史|怎么来的|origin|history|how old",
    "起源|源于|源自|始于|发源|形成|产生|兴起|历史|距今|最早|早在|追溯|创立|创始|创于|始创|相传|传入|origin|history|began|dates",
);
pub const MATERIALS: Topic = topic(
    "原材料|原料|材料|料子|材质|用料|什么做的|啥做的|什么做成|made of|made from|material|materials",
    "原料|材料|选用|采用|选料|用料|取材|制成|为主料|取自|made of|made from|material",
);
pub const STEPS: Topic =
    topic("工序|步骤|流程|几步|怎么做|怎么制作|steps|how is", "工序|步骤|流程|环节|程序|steps|stages");
pub const TRAITS: Topic = topic(
    "特点|特色|风格|特别|擅长|绝活|绝技|长处|style|special|good at",
    "特点|特色|风格|特征|著称|见长|擅长|擅|善于|精通|尤精|绝技|绝活|style|known for",
);
pub const TOOLS: Topic =
    topic("乐器|伴奏|工具|道具|家伙|instruments|tools|tool", "乐器|伴奏|乐队|工具|道具|手持|手执|instrument|tool");
pub const PLIGHT: Topic = topic(
    "现状|处境|困难|失传|濒危|现在怎么样|today|endangered",
    "目前|如今|现在|现状|濒危|濒临|失传|后继|亟待|抢救|冲击|困境|today|now",
);

pub fn all() -> impl Iterator<Item = Topic> {
    // On each line, the words of a question on visiting, a tab, and those of a notice that answers it.
    let visiting = include_str!("visiting.tsv").lines().filter_map(|line| line.split_once('\t'));
    TOPICS.iter().copied().chain(visiting.map(|(asked, told)| topic(asked, told)))
}

const TOPICS: &[Topic] = &[
    TEACHER,
    PUPILS,
    WORKS,
    AWARDS,
    ORIGIN,
    MATERIALS,
    STEPS,
    TRAITS,
    TOOLS,
    PLIGHT,
    topic(
        "别名|别称|俗称|又叫|还叫|也叫|别的名字|别的叫法|其他名字|另一个名字|叫法|以前叫|原来叫|过去叫|管它叫|艺名|外号|绰号|昵称|行话|怎么叫|怎么称呼|原名|本名|other name|also called",
        "又称|又名|俗称|也称|亦称|古称|旧称|别称|别名|又叫|也叫|原名|原称|曾称|简称|艺名|人称|被称|称之为|也被|also called|also known",
    ),
    topic("流传|流行|分布|一带|哪些地方", "流传|流行|分布|流布|盛行于|一带"),
    topic(
        "入行|开始学|学艺|从艺|学起|学戏|学手艺|起步|接触|start|begin",
        "学艺|从艺|学习|学戏|起随|岁随|开始|入|拜|began",
    ),
    topic("去世|哪年走|过世|逝世|离世|在世|健在|不在了|died|alive", "去世|逝世|已故|病逝|辞世|卒|died"),
    topic("职务|职位|当过|担任|做什么工作|干什么工作|什么官", "任|职"),
    topic("毕业|学校|上学|念书|读书|科班", "毕业|学校|学院|考入|就读|进修"),
    topic("分成|分为|几类|几种|种类|类型", "分为|分成|可分|包括|种|类"),
    topic(
        "什么意思|啥意思|意思|含义|寓意|象征|得名|说法|讲究|为什么叫|为啥叫",
        "意为|意思|意即|即|寓意|象征|得名|故名|之意",
    ),
    topic("出国|国外|哪个国家|哪些国家|海外", "赴|出访|访问|国"),
    topic("收藏|哪家博物馆", "藏"),
    topic("鼎盛|最兴盛|最红火|最火|最盛|兴旺|全盛", "鼎盛|兴盛|盛于|全盛|繁荣|盛行|高峰"),
    topic(
        "创立|创办|创始|开创|发明|办起|办了|开办|首创|谁创|开张|开业|开店|开的|创的|琢磨出|想出来",
        "创|成立|建立|组建|开办|始建|开设",
    ),
    topic("写过|写的|出过|出版|编写|著作", "著|出版|编|撰|发表"),
    // Fields that a row may lack and its prose still give.
    topic("出生|生于|生在|生日|年生|多大年纪|多大岁数|高寿|born", "年生|月生|日生|生于|出生|born"),
    topic("哪里人|哪儿人|哪的人|籍贯|老家|家乡", "市人|县人|区人|省人|旗人|州人|祖籍|籍贯"),
    // Speech and its written counterparts.
    topic("爸爸|他爸|她爸|父亲|他爹|她爹", "父"),
    topic("妈妈|他妈|她妈|母亲|他娘|她娘", "母"),
    topic("爷爷|姥爷|外公", "祖父|外公|爷爷"),
    topic("奶奶|姥姥|外婆", "祖母|外婆|奶奶"),
    topic("儿子|孩子|子女", "其子|儿子|之子|长子|次子|子女|女儿|之女"),
    topic("闺女|女儿", "女儿|其女|之女|长女"),
    topic("媳妇|老婆|老伴|爱人|太太|老公", "妻|夫"),
    topic("长辈|家里人|家传|祖传", "父|母|叔|伯|舅|姑|祖|世家|家传"),
    topic("小时候|从小|打小", "幼|从小|少年|童年"),
    topic("辈", "代"),
    topic("祖师爷|神仙|供谁", "祖师|鼻祖|始祖|供奉|奉为|行业神"),
    topic("行当|什么角|啥角|工种", "工|行当|攻"),
    topic("衣裳|衣服|穿的|打扮", "服|衣|身着|穿"),
    topic("脑袋|头上", "头"),
    topic("手里|手上", "手"),
    topic("好处|治什么|治啥|管什么|管用|有什么用|干什么用|干啥用|作用", "功效|作用|主治|治疗|疗效|用于|用以|功能"),
    topic("头一|第一次|头回|头一回", "第一|首"),
    topic("留着|还剩|留下来|保留下来", "现存|保留|保存|留存|流传下来|尚存"),
    topic("明朝", "明代|明末|明初|明清"),
    topic("清朝", "清代|清末|清初|明清|晚清"),
    topic("颜色", "色"),
];

const OTHER_PEOPLE: &str = "的师父|的师傅|的老师|师父|师祖|叔叔|伯父|舅舅|哥哥|弟弟|姐姐|妹妹|父亲|母亲|爸|妈|祖父|的爷爷|外婆|外公|儿子|女儿|孩子|徒弟|弟子|学生|妻子|丈夫|老伴|爱人|夫人|创始人|祖师|teacher|father|mother|wife|husband|son|daughter";

/// Whether only a person's own biography can answer.
pub fn is_personal(question: &str) -> bool {
    [TEACHER.asked, PUPILS.asked, WORKS.asked, AWARDS.asked, OTHER_PEOPLE]
        .iter()
        .any(|asked| super::phrases::has(question, asked))
}
