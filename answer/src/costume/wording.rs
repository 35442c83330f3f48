//! How each relation is asked for and stated, and the words for each class. Phrases have `|` between them.

use docent_shared::ontology::Class;

pub struct Wording {
    pub relation: &'static str,
    /// They stand in for the question model until it is downloaded.
    pub cues: &'static str,
    /// With the head for `@` and the tails for `#`: for entities, for phrases, and in English.
    pub said: [&'static str; 3],
    /// Relations whose facts often answer a question for this one.
    pub near: &'static str,
}

const fn worded(relation: &'static str, cues: &'static str, said: [&'static str; 3], near: &'static str) -> Wording {
    Wording { relation, cues, said, near }
}

#[rustfmt::skip]
static WORDINGS: [Wording; 30] = [
    worded("属于", "属于|哪一类|哪类|算是|归类|kind of|type of|belong", ["@属于#", "@属于#", "@ belongs to: #"], ""),
    worded("别称", "别称|别名|又叫|又称|也叫|还叫|俗称|叫法|also called|other name", ["@又称#", "@又称#", "@ is also called #"], "得名"),
    worded("包含", "包含|包括|组成|构成|哪几|分为|种类|部分|include|consist|parts", ["@包括#", "@的组成：#", "@ includes #"], "形制|数量|装饰"),
    worded("形制", "形制|样子|形状|样式|款式|特点|特征|什么样|啥样|结构|look|shape|form", ["@的形制是#", "@的形制：#", "The form of @: #"], "包含|装饰|区别"),
    worded("材料", "材料|材质|料子|面料|原料|质地|做的|制成|做成|made of|made from|material", ["@的材料是#", "@的材料：#", "@ is made of #"], "装饰|工艺"),
    worded("颜色", "颜色|什么色|啥色|服色|色彩|colour|color", ["@的颜色是#", "@的颜色：#", "The colour of @ is #"], ""),
    worded("纹样", "纹样|图案|花纹|纹饰|绣什么|绣的|动物|pattern|motif|animal|bird", ["@的纹样是#", "@的纹样：#", "The pattern on @ is #"], "装饰"),
    worded("工艺", "工艺|技法|怎么做|怎么织|制作|做法|technique|craft", ["@的工艺是#", "@的工艺：#", "@ is made by #"], "形制"),
    worded("装饰", "装饰|点缀|镶|饰有|插|adorn|decorat", ["@饰有#", "@的装饰：#", "@ is adorned with #"], "纹样|材料|包含|形制"),
    worded("尺寸", "尺寸|多长|多宽|多高|多大|长度|宽度|高度|size|how long|how wide|how tall", ["@的尺寸：#", "@的尺寸：#", "The size of @: #"], "形制"),
    worded("数量", "数量|多少|几个|几道|几条|几根|几颗|几种|几幅|how many", ["@的数量：#", "@的数量：#", "The number for @: #"], "包含|形制"),
    worded("位置", "位置|部位|在哪|哪个地方|where", ["@位于#", "@的位置：#", "The place of @: #"], "形制|用途"),
    worded("穿着者", "谁|什么人|哪些人|身份|穿着者|who", ["@的使用者是#", "@的使用者：#", "@ is worn by #"], "规定"),
    worded("场合", "场合|什么时候穿|什么时候戴|啥时候穿|何时|occasion", ["@用于#", "@的场合：#", "The occasion for @ is #"], "用途|穿着者"),
    worded("时长", "多久|多长时间|几年|几个月|期限|duration", ["@的期限：#", "@的期限：#", "The duration of @: #"], "规定"),
    worded("用途", "用途|作用|功能|用处|用来|干什么|干嘛|什么用|used for|purpose", ["@的用途：#", "@的用途：#", "The purpose of @: #"], "场合|象征"),
    worded("搭配", "搭配|配什么|配套|一起|worn with|go with", ["@搭配#", "@搭配#", "@ is worn with #"], "包含"),
    worded("象征", "象征|寓意|含义|代表|意义|讲究|symbol|stand for|represent", ["@象征#", "@的寓意：#", "@ stands for #"], "用途|得名"),
    worded("得名", "得名|为什么叫|为啥叫|为何叫|名字|名称|由来|named|why", ["@的得名：#", "@的得名：#", "The name of @: #"], "典故|象征|形制"),
    worded("起源于", "起源|最早|始于|开始|出现|源于|origin|first|begin", ["@起源于#", "@起源于#", "@ dates from #"], "流行于|创制者|变化"),
    worded("创制者", "发明|创制|首创|创造|设计|谁发明|invent|creat", ["@的创制者是#", "@的创制者：#", "@ was created by #"], "典故|得名"),
    worded("流行于", "流行|盛行|朝代|时期|年代|dynasty|popular|when", ["@见于#", "@见于#", "@ was in use in #"], "起源于"),
    worded("变化", "变化|演变|发展|改变|沿革|change|evolve", ["@的变化：#", "@的变化：#", "The changes in @: #"], "演变为"),
    worded("演变为", "演变成|演变为|变成|发展成|became|become", ["@演变为#", "@演变为#", "@ became #"], "变化"),
    worded("废止于", "废止|废除|消失|取消|不再|abolish|disappear", ["@废止于#", "@废止于#", "@ was abolished in #"], "变化"),
    worded("区别", "区别|不同|差别|不一样|区分|differ", ["@的不同之处：#", "@的不同之处：#", "What sets @ apart: #"], "形制"),
    worded("规定", "规定|规矩|禁止|允许|能不能|限制|rule|allowed|ban", ["@的规定：#", "@的规定：#", "The rule on @: #"], "穿着者"),
    worded("典故", "典故|故事|传说|成语|story|legend", ["@的典故：#", "@的典故：#", "The story of @: #"], "得名|创制者"),
    worded("产地", "产地|产自|出产|哪里产|produced|come from", ["@的产地：#", "@的产地：#", "@ is made in #"], ""),
    worded("非遗项目", "非遗|传承人|传人|heritage|inheritor", ["@的非遗项目是#", "@的非遗项目是#", "The heritage project for @ is #"], ""),
];

pub fn all() -> &'static [Wording] {
    &WORDINGS
}

pub fn of(relation: &str) -> Option<&'static Wording> {
    WORDINGS.iter().find(|wording| wording.relation == relation)
}

/// Words for a thing of each class.
pub const CLASS_WORDS: [(Class, &str); 11] = [
    (
        Class::Garment,
        "衣服|服装|服饰|衣物|上衣|外衣|内衣|外套|礼服|丧服|官服|袍|裙|裤|穿|wear|wore|robe|garment|clothes|dress",
    ),
    (Class::Headwear, "帽|冠|头巾|头饰|首服|头上|戴|hat|hats|cap|caps|headwear|crown|headdress"),
    (Class::Footwear, "鞋|靴|袜|足衣|脚上|shoe|shoes|boots|footwear"),
    (Class::Ornament, "首饰|饰物|饰品|配饰|佩饰|头饰|发饰|佩|戴|带子|腰带|板子|ornament|jewellery|jewelry"),
    (Class::Hairstyle, "发型|发式|发髻|假发|梳|hairstyle"),
    (Class::Makeup, "妆|面饰|脸上|make-up|makeup"),
    (Class::Part, "部分|部件|部位|那块|part"),
    (Class::Material, "布料|织物|面料|料子|丝织品|织锦|染料|fabric|cloth"),
    (Class::Craft, "工艺|技法|技艺|手艺|technique"),
    (Class::Pattern, "图案|纹样|花纹|哪一章|哪章|pattern|motif"),
    (Class::Colour, "颜色|colour|color"),
];

/// Words of questions on dress that say nothing of which fact is wanted.
pub const SHAPING: &str = "古时候|古代|古人|以前|过去|从前|中国|传统|叫什么|叫做|叫作|称为|名字|名称|服饰|衣服|服装|那会|时期|年间|一下|看到|电视剧|古装剧|博物馆|展厅|\
叫|穿|戴|用|做|种|样|时|人|为|何|上|来|去|到|从|对|应|该|吗|么|不|没|想|看|说|问|以|之|其|所|于|而|呗|\
ancient|china|chinese|wear|wore|worn|called|people|used|use|like|from|would|could|you|kind|dynasty";

/// A question that has one asks which thing it is.
pub const WHICH: &str =
    "叫什么|叫啥|称为什么|是哪种|哪种|哪一种|哪些|哪顶|哪件|穿什么|戴什么|穿啥|戴啥|穿的是|戴的是|wear|wore|which";
/// A question that has one is on dress, though it names nothing that is worn.
pub const DRESSING: &str = "穿|戴|服饰|衣服|服装|官服|服色|帽|鞋|头饰|首饰|发型|wear|wore|worn|dress|clothes|clothing";
pub const AND: &str = "和|与|跟|同|、|还是|比|and|or|than|versus|vs";

#[cfg(test)]
mod tests {
    use docent_shared::ontology::RELATIONS;

    #[test]
    fn every_relation_is_worded_and_every_near_one_exists() {
        for relation in &RELATIONS {
            let near = super::of(relation.name).unwrap().near;
            assert!(near.split('|').all(|near| near.is_empty() || super::of(near).is_some()), "{near}");
        }
    }
}
