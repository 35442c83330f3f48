//! How one card words things: its script, its languages, and what follows a caption.

use docent_shared::card::Label;
use docent_shared::field::Field;

use super::sheet::Text;
use crate::{Dice, wording};

#[derive(Clone, Copy, PartialEq)]
enum Languages {
    Chinese,
    English,
    /// Both on one line, joined by this.
    Joined(&'static str),
    EnglishFirst,
    /// The English in small type under the Chinese, where the arrangement has room.
    Stacked,
}

pub struct Voice {
    traditional: bool,
    languages: Languages,
    /// What stands before and after a caption.
    marks: (&'static str, &'static str),
    /// Short captions and names are spread to this many characters.
    spread: usize,
    capitals: bool,
}

/// A caption and its value. `field` is `None` for something that is none of the ten.
#[derive(Clone)]
pub struct Pair {
    pub field: Option<Field>,
    pub caption: Text,
    /// The caption's second line.
    pub gloss: Text,
    pub value: Text,
}

impl Voice {
    pub fn any(vertical: bool, dice: &mut Dice) -> Self {
        let bilingual = [
            (Languages::Joined(" "), 4.0),
            (Languages::Joined(" / "), 2.0),
            (Languages::Joined("/"), 1.0),
            (Languages::Stacked, 4.0),
            (Languages::EnglishFirst, 1.0),
            (Languages::English, 1.5),
        ];
        let marks = [
            (("", "："), 10.0),
            (("", ": "), 1.5),
            (("", " "), 2.0),
            (("", "　"), 3.0),
            (("【", "】"), 1.0),
            (("", " | "), 0.6),
            (("", " / "), 0.3),
            (("", "·"), 0.4),
            (("• ", "："), 0.6),
            (("◆", "　"), 0.3),
            (("[", "] "), 0.2),
            (("", "——"), 0.15),
            (("", " …… "), 0.2),
            (("", " > "), 0.15),
            (("〔", "〕"), 0.15),
            (("● ", " "), 0.2),
            (("", " - "), 0.2),
        ];
        Self {
            traditional: dice.chance(0.15),
            languages: if !vertical && dice.chance(0.2) { dice.weighted(&bilingual) } else { Languages::Chinese },
            marks: dice.weighted(&marks),
            spread: dice.weighted(&[(0, 0.75), (3, 0.07), (4, 0.18)]),
            capitals: dice.chance(0.3),
        }
    }

    pub fn is_bilingual(&self) -> bool {
        self.languages != Languages::Chinese
    }

    pub fn script(&self, text: &str) -> String {
        if self.traditional { hanconv::s2t(text) } else { text.to_owned() }
    }

    pub fn pair(&self, field: Field, printed: &str, dice: &mut Dice) -> Pair {
        let mut value = Text::new(printed, Label::Begin(field));
        if field == Field::Name && self.spread > 0 && dice.chance(0.6) {
            value = value.spread(3);
        }
        let (caption, gloss) = self.caption(wording::captions(field), Label::Caption(field), dice);
        Pair { field: Some(field), caption, gloss, value }
    }

    pub fn other_pair(&self, captions: (&str, &str), value: &str, dice: &mut Dice) -> Pair {
        let (caption, gloss) = self.caption(captions, Label::Other, dice);
        Pair { field: None, caption, gloss, value: Text::plain(&self.script(value)) }
    }

    fn caption(&self, (chinese, english): (&str, &str), label: Label, dice: &mut Dice) -> (Text, Text) {
        let english = dice.usual_word(english);
        let english = Text::new(&if self.capitals { english.to_uppercase() } else { english.to_owned() }, label);
        let mut chinese = dice.usual_word(chinese).to_owned();
        // No list has every wording, so the model learns to go by a caption's parts.
        match dice.count(0, 24) {
            0 => chinese.insert_str(0, dice.word("其|本人|主要|现|所|个人|传承人")),
            1 => chinese.push_str(dice.word("信息|情况|全称|栏")),
            _ => {}
        }
        let chinese = Text::new(&self.script(&chinese), label);
        match self.languages {
            Languages::Chinese => (chinese.spread(self.spread), Text::default()),
            Languages::English => (english, Text::default()),
            Languages::Joined(mark) => (chinese.then(Text::new(mark, label)).then(english), Text::default()),
            Languages::EnglishFirst => (english.between("", " ").then(chinese), Text::default()),
            Languages::Stacked => (chinese, english),
        }
    }

    /// The caption as it stands just before its value.
    pub fn marked(&self, pair: &Pair) -> Text {
        pair.caption.clone().between(self.marks.0, self.marks.1)
    }

    /// Caption and value as running text.
    pub fn inline(&self, pair: &Pair) -> Text {
        let caption = if pair.gloss.is_empty() {
            pair.caption.clone()
        } else {
            pair.caption.clone().between("", " ").then(pair.gloss.clone())
        };
        caption.between(self.marks.0, self.marks.1).then(pair.value.clone())
    }

    /// The value without a caption, but perhaps with the word that prose gives it: `1953年生`.
    pub fn bare(&self, pair: &Pair, dice: &mut Dice) -> Text {
        let Some(field) = pair.field else { return pair.value.clone() };
        let forms = match field {
            Field::BirthDate => "_|_|_|_生|_生|生于_|_出生|（_）|_ 生|（_— ）|b. _",
            Field::Region => "_|_|_|_|_人|_人|来自_|现居_",
            Field::Applicant => "_|_|_|_|_申报|由_申报|_ 申报",
            Field::WorkUnit => "_|_|_|_|就职于_|现供职于_",
            Field::Occupation => "_|_|_|_|_|现为_",
            Field::ProjectNumber => "_|_|_|（_）|No._|编号_|[_]|№ _",
            Field::Gender => "_|_|_|_|_|（_）",
            Field::Name | Field::ProjectName | Field::Description => "_",
        };
        let (before, after) = dice.word(forms).split_once('_').unwrap_or_default();
        let word = |word: &str| Text::new(&self.script(word), Label::Caption(field));
        word(before).then(pair.value.clone()).then(word(after))
    }
}
