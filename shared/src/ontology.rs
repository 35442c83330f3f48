//! The costume graph's classes, and its relations with the classes that each may join.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    #[default]
    Garment,
    Headwear,
    Footwear,
    Ornament,
    Hairstyle,
    Makeup,
    Part,
    Material,
    Craft,
    Pattern,
    Colour,
    Institution,
    Dynasty,
    Wearer,
    Person,
    Occasion,
    Meaning,
}

/// Each class with its names in Chinese and English, in the order above.
pub const CLASSES: [(Class, &str, &str); 17] = [
    (Class::Garment, "服装", "garment"),
    (Class::Headwear, "首服", "headwear"),
    (Class::Footwear, "足衣", "footwear"),
    (Class::Ornament, "配饰", "ornament"),
    (Class::Hairstyle, "发式", "hairstyle"),
    (Class::Makeup, "妆容", "make-up"),
    (Class::Part, "部件", "part"),
    (Class::Material, "材料", "material"),
    (Class::Craft, "工艺", "craft"),
    (Class::Pattern, "纹样", "pattern"),
    (Class::Colour, "颜色", "colour"),
    (Class::Institution, "制度", "institution"),
    (Class::Dynasty, "朝代", "dynasty"),
    (Class::Wearer, "穿着者", "wearer"),
    (Class::Person, "人物", "person"),
    (Class::Occasion, "场合", "occasion"),
    (Class::Meaning, "寓意", "meaning"),
];

impl Class {
    pub fn named(name: &str) -> Option<Self> {
        CLASSES.iter().find(|(_, zh, en)| *zh == name || en.eq_ignore_ascii_case(name)).map(|(class, ..)| *class)
    }

    pub fn chinese(self) -> &'static str {
        CLASSES[self as usize].1
    }

    pub fn english(self) -> &'static str {
        CLASSES[self as usize].2
    }

    pub fn is_worn(self) -> bool {
        self <= Self::Makeup
    }

    /// What facts are about, as against the times, people and occasions that qualify them.
    pub fn is_thing(self) -> bool {
        self <= Self::Institution
    }
}

/// What may stand at one end of a relation.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Any,
    Things,
    Only(&'static [Class]),
}

impl End {
    pub fn takes(self, class: Class) -> bool {
        match self {
            Self::Any => true,
            Self::Things => class.is_thing(),
            Self::Only(classes) => classes.contains(&class),
        }
    }
}

pub struct Relation {
    pub name: &'static str,
    pub english: &'static str,
    pub heads: End,
    pub tails: End,
    /// A phrase may stand for the tail.
    pub text: bool,
}

pub const IS_A: &str = "属于";
pub const HAS: &str = "包含";
pub const WEARER: &str = "穿着者";
pub const ORIGIN: &str = "起源于";
pub const IN_USE: &str = "流行于";
pub const ABOLISHED: &str = "废止于";
pub const ALIAS: &str = "别称";
pub const BECAME: &str = "演变为";
pub const CHANGE: &str = "变化";
pub const DIFFERENCE: &str = "区别";
/// Its tail is the name of a project on the heritage lists.
pub const HERITAGE: &str = "非遗项目";

const NO_ENTITY: End = End::Only(&[]);
const DYNASTY: End = End::Only(&[Class::Dynasty]);
const PEOPLE: End = End::Only(&[Class::Wearer, Class::Person]);

const fn of_things(name: &'static str, english: &'static str, tails: End) -> Relation {
    Relation { name, english, heads: End::Things, tails, text: true }
}

const fn linking(name: &'static str, english: &'static str, tails: End) -> Relation {
    Relation { text: false, ..of_things(name, english, tails) }
}

const fn of_any(name: &'static str, english: &'static str) -> Relation {
    Relation { heads: End::Any, ..of_things(name, english, NO_ENTITY) }
}

/// In the order of an entity's page.
pub static RELATIONS: [Relation; 30] = [
    Relation { heads: End::Any, ..linking(IS_A, "kind of", End::Any) },
    of_any(ALIAS, "also called"),
    of_things(HAS, "includes", End::Things),
    of_things("形制", "form", End::Things),
    of_things("材料", "material", End::Only(&[Class::Material])),
    of_things("颜色", "colour", End::Only(&[Class::Colour])),
    of_things("纹样", "pattern", End::Only(&[Class::Pattern])),
    of_things("工艺", "craft", End::Only(&[Class::Craft])),
    of_things("装饰", "adornment", End::Things),
    of_things("尺寸", "size", NO_ENTITY),
    of_things("数量", "number", NO_ENTITY),
    of_things("位置", "position", End::Things),
    of_things(WEARER, "worn by", PEOPLE),
    of_things("场合", "occasion", End::Only(&[Class::Occasion])),
    of_any("时长", "duration"),
    of_things("用途", "purpose", NO_ENTITY),
    linking("搭配", "worn with", End::Things),
    of_things("象征", "symbolises", End::Only(&[Class::Meaning])),
    of_things("得名", "named for", NO_ENTITY),
    linking(ORIGIN, "origin", DYNASTY),
    of_things("创制者", "creator", PEOPLE),
    linking(IN_USE, "in use", DYNASTY),
    of_things(CHANGE, "change", NO_ENTITY),
    linking(BECAME, "became", End::Things),
    linking(ABOLISHED, "abolished", DYNASTY),
    of_things(DIFFERENCE, "difference", NO_ENTITY),
    of_any("规定", "rule"),
    of_any("典故", "story"),
    of_things("产地", "made in", NO_ENTITY),
    of_things(HERITAGE, "heritage project", NO_ENTITY),
];

impl Relation {
    pub fn named(name: &str) -> Option<&'static Self> {
        RELATIONS.iter().find(|relation| relation.name == name || relation.english.eq_ignore_ascii_case(name))
    }
}
