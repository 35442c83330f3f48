//! Scores the stretches of a record by a question's words. It needs no model.
//!
//! A stretch scores by the share of the question that it holds, rare characters weighing more, and by
//! holding the kind of thing that is asked for: a time, a number, a title.

use docent_shared::record::{Kind, Record};

use super::phrases::{has, longest, topical, without};
use super::replies::Language;
use super::topics;
use crate::search::index::Frequencies;
use crate::search::terms::{runs, stem};
use crate::sound::sound;
use crate::text::{fold_words, is_han, sentences};

/// A stretch is about three lines on a phone, unless a single clause is longer.
const STRETCH_CHARACTERS: usize = 58;
/// What a character earns when it is found in a pair that only sounds right, and when found alone.
const BY_SOUND: f32 = 0.6;
const ALONE: f32 = 0.45;
/// What a part of the question earns when it is elsewhere in the sentence, or in the one before.
const IN_SENTENCE: f32 = 0.7;
const BEFORE: f32 = 0.2;
/// The weights of a word or number, and of a topic, beside a character's, which is 1 for a rare one.
const WORD: f32 = 2.0;
const TOPIC: f32 = 2.0;
/// What is left of the score of a stretch that lacks the kind of thing that is asked for.
const WRONG_KIND: f32 = 0.4;
/// What is left of the weight of a part that only repeats the record's heading.
const IN_HEADING: f32 = 0.3;
/// How fast a part loses weight for each further sentence that holds it.
const SPREAD: f32 = 0.4;
/// What a stretch gains from its best clause.
const CLOSE: f32 = 0.3;
/// What visitors ask and a catalogue rarely tells. Outside the curator's articles, only a sentence with the
/// very word can answer.
pub const PRACTICAL: &str = "厕所在|洗手间|卫生间|门票|票价|开门|关门|闭馆|停车|寄存|电话|手机号|微信|邮箱|住址|网址|价格|多少钱|收费|学费|收入|工资|营业额|身高|体重|血型|下一场|今天天气|天气怎么样|明天|今晚|这周|本周|下周|wifi|toilet|restroom|ticket|tickets|parking|price|phone|email";
/// Units that stand for each other.
const UNITS: [&str; 7] = ["辈代", "道步", "块枚", "钱元", "首支曲", "出部本", "棵株"];
const NUMERALS: &str = "0123456789〇零一二两三四五六七八九十百千万几数";

/// A part of the question.
enum Part {
    /// With the pairs that it is in, and their sounds.
    Character(char, Vec<(String, String)>),
    Word(String),
    /// The phrases that tell a topic.
    Topic(&'static str),
}

/// The kind of thing that is asked for.
enum Expected {
    Time,
    Title,
    /// What something is called.
    Term,
    /// A number, before this unit if one is given.
    Number(Option<char>),
}

pub struct Words {
    parts: Vec<(Part, f32)>,
    expected: Option<Expected>,
    practical: Option<&'static str>,
    /// Something in the prose is asked for, and not only whose it is.
    answering: bool,
    name: String,
    language: Language,
}

/// Some clauses of a sentence.
pub struct Stretch<'a> {
    pub sentence: &'a str,
    pub text: &'a str,
    /// The share of the question that it holds, and how it stands among the record's other stretches.
    pub score: f32,
    pub rank: f32,
}

/// A clause, and how much of each part it holds.
struct Clause<'a> {
    text: &'a str,
    held: Vec<f32>,
    fitting: bool,
}

impl Expected {
    fn of(question: &str) -> Option<Self> {
        let counted = ["多少", "几"]
            .into_iter()
            .find_map(|word| question.split_once(word))
            .map(|(_, after)| after.chars().next());
        Some(match counted {
            _ if has(question, "几岁|多大年纪|多大岁数|多大就|多大开始|多大的时候|多大时|多少岁") => {
                Self::Number(Some('岁'))
            }
            _ if has(
                question,
                "哪年|哪一年|什么时候|啥时候|何时|朝代|哪朝|年代|什么时期|几月|哪天|哪一天|什么日子|when|what year",
            ) =>
            {
                Self::Time
            }
            Some(_) if has(question, "哪几|几乎") => return None,
            Some(unit) => Self::Number(unit.filter(|&unit| is_han(unit) && !"个人位名把张只条件样种类".contains(unit))),
            None if has(question, "多高|多长|多重|多大|多宽|多久|how many|how long") => Self::Number(None),
            None if has(question, "哪部|哪出|哪首|哪本|哪件|哪幅|哪支|什么书|什么戏|代表作|剧目|曲目") => {
                Self::Title
            }
            None if has(question, "怎么叫|叫做什么|叫作什么|称为什么|称作什么|又叫|还叫|别名|俗称|外号|艺名") => {
                Self::Term
            }
            None => return None,
        })
    }

    fn is_in(&self, clause: &str) -> bool {
        let counts = |unit: char| {
            let before =
                clause.match_indices(unit).map(|(at, _)| clause[..at].trim_end_matches(['余', '多', '来', '大', '个']));
            before.filter_map(|before| before.chars().next_back()).any(|last| NUMERALS.contains(last))
        };
        match self {
            Self::Time => {
                ['年', '月', '日'].into_iter().any(counts)
                    || has(
                        clause,
                        "世纪|年代|年间|时期|民国|春秋|战国|正月|腊月|农历|节|朝|秦|汉|晋|隋|唐|宋|元代|元末|明代|明末|明初|明清|清代|清末|清初|晚清|century|dynasty",
                    )
                    || runs(clause).iter().any(|run| run.len() == 4 && run[0].is_ascii_digit())
            }
            Self::Title => clause.contains(['《', '“', '〈']),
            Self::Term => clause.contains(['“', '称', '叫', '名']),
            Self::Number(Some(unit)) => UNITS
                .iter()
                .find(|alike| alike.contains(*unit))
                .map_or_else(|| counts(*unit), |alike| alike.chars().any(counts)),
            Self::Number(None) => clause.contains(|c: char| c != '一' && NUMERALS.contains(c)),
        }
    }
}

impl Words {
    /// `question` is folded, and lacks its subject's name. `passages` is the number that `frequencies` counted.
    pub fn new(question: &str, language: Language, frequencies: &Frequencies, passages: u32) -> Self {
        let mut parts = Vec::new();
        let mut paraphrased = String::new();
        for topic in topics::all() {
            if let Some(asked) = longest(question, topic.asked) {
                parts.push((Part::Topic(topic.told), TOPIC));
                paraphrased.push_str(asked);
            }
        }
        // A small catalogue says little about what is rare, so it is taken to be part of a larger one.
        let passages = passages.max(200) as f32;
        let rarity = |c: char| {
            (passages / (1 + frequencies.0.get(&c).unwrap_or(&0)).max(passages as u32 / 400) as f32).ln().max(0.5) / 5.0
        };
        for run in runs(&topical(&without(question, "哪年|哪一年|多大年纪|叫什么名字|叫什么|叫啥|什么地方")))
        {
            if !is_han(run[0]) {
                let word = String::from_iter(run);
                parts.push((
                    Part::Word(stem(&word).to_owned()),
                    if paraphrased.contains(&word) { WORD / 3.0 } else { WORD },
                ));
                continue;
            }
            for (at, &character) in run.iter().enumerate() {
                let pairs = run[at.saturating_sub(1)..run.len().min(at + 2)]
                    .windows(2)
                    .map(|pair| (String::from_iter(pair), sound(pair)));
                let weight = rarity(character) * if paraphrased.contains(character) { 0.4 } else { 1.0 };
                parts.push((Part::Character(character, pairs.collect()), weight));
            }
        }
        Self {
            parts,
            expected: Expected::of(question),
            practical: longest(question, PRACTICAL),
            answering: true,
            name: String::new(),
            language,
        }
    }

    /// The question has nothing to look for, as in "他是谁".
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// For a question that describes a record, and asks for its name or a field.
    pub fn expect_nothing(&mut self) {
        (self.expected, self.answering) = (None, false);
    }

    /// Only a record that holds `name` can answer.
    pub fn insist_on(&mut self, name: &str) {
        self.name = name.to_owned();
    }

    pub fn wants_answer(&self) -> bool {
        self.answering
    }

    /// The question's pairs of characters and words that a record doesn't hold.
    pub fn lacking(&self, record: &Record) -> String {
        let held = self.clause(record.get(record.prose_key()).unwrap_or_default()).held;
        let words = |((part, _), _): (&(Part, f32), f32)| match part {
            Part::Character(_, pairs) => pairs.last().map(|(pair, _)| pair.clone()),
            Part::Word(word) => Some(word.clone()),
            Part::Topic(_) => None,
        };
        let mut lacking: Vec<String> =
            self.parts.iter().zip(held).filter(|(_, held)| *held < 1.0).filter_map(words).collect();
        lacking.dedup();
        lacking.join(" ")
    }

    fn clause<'a>(&self, text: &'a str) -> Clause<'a> {
        let folded = fold_words(text);
        let heard = format!(" {}", sound(&folded.chars().collect::<Vec<_>>()));
        let held = |(part, _): &(Part, f32)| match part {
            Part::Character(_, pairs) if pairs.iter().any(|(pair, _)| folded.contains(pair)) => 1.0,
            Part::Character(character, pairs) => {
                let partly = |pair: &str| pair.chars().any(|c| folded.contains(c));
                match pairs.iter().any(|(pair, sound)| partly(pair) && heard.contains(&format!(" {sound}"))) {
                    true => BY_SOUND,
                    false if folded.contains(*character) => {
                        if pairs.is_empty() {
                            0.8
                        } else {
                            ALONE
                        }
                    }
                    false => 0.0,
                }
            }
            Part::Word(word) => f32::from(folded.contains(word)),
            Part::Topic(told) => f32::from(told.split('|').any(|phrase| folded.contains(phrase))),
        };
        Clause {
            text,
            held: self.parts.iter().map(held).collect(),
            fitting: self.expected.as_ref().is_none_or(|expected| expected.is_in(&folded)),
        }
    }

    /// The most that any of `clauses` holds of each part.
    fn held(&self, clauses: &[Clause]) -> Vec<f32> {
        (0..self.parts.len()).map(|part| clauses.iter().map(|clause| clause.held[part]).fold(0.0, f32::max)).collect()
    }

    /// The parts' weights, as shares. The heading is known already, so a part of it says little.
    fn weights(&self, record: &Record) -> Vec<f32> {
        let heading = self.clause(&self.heading(record)).held;
        let weights = self.parts.iter().zip(heading).map(|((part, weight), held)| match part {
            Part::Character(..) | Part::Word(_) if held > ALONE => weight * IN_HEADING,
            _ => *weight,
        });
        let weights: Vec<f32> = weights.collect();
        let total = weights.iter().sum::<f32>().max(1e-6);
        weights.into_iter().map(|weight| weight / total).collect()
    }

    fn heading(&self, record: &Record) -> String {
        ["name", "project_name", "applicant"].map(|key| self.language.field(record, key).unwrap_or_default()).join("|")
    }

    /// The share of the question that `text` holds, and the weight of the parts that it lacks.
    pub fn match_with(&self, text: &str) -> (f32, f32) {
        let weights = || self.parts.iter().map(|(_, weight)| weight);
        let held: f32 = weights().zip(self.clause(text).held).map(|(weight, held)| weight * held).sum();
        let all: f32 = weights().sum();
        (held / all.max(1e-6), (all - held).max(0.0))
    }

    pub fn shares_topic(&self, text: &str) -> bool {
        self.parts
            .iter()
            .zip(self.clause(text).held)
            .any(|((part, _), held)| matches!(part, Part::Topic(_)) && held > 0.0)
    }

    /// How much of the question a record holds, in its heading or anywhere in its prose.
    pub fn coverage(&self, record: &Record) -> f32 {
        let prose = self.language.field(record, record.prose_key()).unwrap_or_default();
        self.match_with(&(self.heading(record) + prose)).0
    }

    /// Every stretch of a whole record, in order. Each leaves room for a `label` of so many characters.
    pub fn stretches<'a>(&self, record: &'a Record, label: usize) -> Vec<Stretch<'a>> {
        let room = STRETCH_CHARACTERS.saturating_sub(label).max(STRETCH_CHARACTERS / 2);
        let prose = self.language.field(record, record.prose_key()).filter(|prose| prose.contains(&self.name));
        let sentences = sentences(prose.unwrap_or_default());
        let split = |sentence: &&'a str| {
            clauses(sentence, room, self.language).into_iter().map(|text| self.clause(text)).collect()
        };
        let split: Vec<Vec<Clause>> = sentences.iter().map(split).collect();
        let by_sentence: Vec<Vec<f32>> = split.iter().map(|clauses| self.held(clauses)).collect();
        let weights = self.weights(record);
        // A part that is in many sentences doesn't tell them apart.
        let spread = |part: usize| by_sentence.iter().map(|held| held[part]).sum::<f32>();
        let telling: Vec<f32> = weights
            .iter()
            .enumerate()
            .map(|(part, weight)| weight / (1.0 + SPREAD * (spread(part) - 1.0).max(0.0)))
            .collect();
        let share =
            |weights: &[f32], held: &[f32]| weights.iter().zip(held).map(|(weight, held)| weight * held).sum::<f32>();
        let kind = |fitting: bool| if fitting { 1.0 } else { WRONG_KIND };

        let mut stretches = Vec::new();
        for (number, (sentence, clauses)) in sentences.into_iter().zip(&split).enumerate() {
            if !record.is(Kind::Article) && self.practical.is_some_and(|word| !fold_words(sentence).contains(word)) {
                continue;
            }
            let before = |part: usize| number.checked_sub(1).map_or(0.0, |number| by_sentence[number][part]);
            for first in 0..clauses.len() {
                let taken = &clauses[first..first + fitting_count(&clauses[first..], room)];
                let nearby = |(part, own): (usize, f32)| {
                    own.max(IN_SENTENCE * by_sentence[number][part]).max(BEFORE * before(part))
                };
                let held: Vec<f32> = self.held(taken).into_iter().enumerate().map(nearby).collect();
                let fit = kind(taken.iter().any(|clause| clause.fitting));
                // Parts that stand close together, with the thing asked for, are likelier to be meant.
                let closest =
                    taken.iter().map(|clause| share(&telling, &clause.held) * kind(clause.fitting)).fold(0.0, f32::max);
                let rank = share(&telling, &held) * fit + CLOSE * closest;
                let text = widened(sentence, clauses, first, taken.len(), room);
                stretches.push(Stretch { sentence, text, score: share(&weights, &held) * fit, rank });
            }
        }
        stretches
    }
}

/// A long clause is cut between the items that it lists. An English sentence doesn't survive being cut.
fn clauses(sentence: &str, room: usize, language: Language) -> Vec<&str> {
    let clauses = sentence.split_inclusive(['，', '；', ',', ';']).flat_map(|clause| {
        let is_long = clause.chars().count() > room;
        clause.split_inclusive(move |c: char| is_long && "、：》".contains(c))
    });
    language.either(clauses.collect(), vec![sentence])
}

/// How many of the first clauses make a stretch; at least one.
fn fitting_count(clauses: &[Clause], room: usize) -> usize {
    let mut length = 0;
    let fits = |clause: &&Clause| {
        length += clause.text.chars().count();
        length <= room
    };
    clauses.iter().take_while(fits).count().max(1)
}

/// The stretch, with as much of its sentence's start as there is room for.
fn widened<'a>(sentence: &'a str, clauses: &[Clause], first: usize, count: usize, room: usize) -> &'a str {
    let offset = |clause: usize| clauses[..clause].iter().map(|clause| clause.text.len()).sum::<usize>();
    let from = |start: usize| &sentence[offset(start)..offset(first + count)];
    (0..first).map(from).find(|text| text.chars().count() <= room).unwrap_or(from(first)).trim()
}
