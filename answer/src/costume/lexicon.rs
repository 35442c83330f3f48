//! Finds the entities that a text names: by name, alias, English name or pinyin, and through a typo.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use docent_catalogue::sound::syllable;
use docent_catalogue::text::{fold_words, is_han};
use docent_shared::costume::{Entity, word};
use docent_shared::ontology::Class;
use unicode_normalization::UnicodeNormalization;

use super::crf::{BEGIN, INSIDE};
use super::parser::units;
use super::wording;
use crate::phrases;

const LONGEST_NAME: usize = 12;
/// Characters that may stand beside a name without being a part of a word with it.
const BESIDE: &str = "的是在和与跟有从到至用叫那呢吗么啥把戴穿绣为下种个这说讲绍里上中最主一都又还就也由对比了要该能会指象代起怎长什哪多谁算属问朝";
const NUMERALS: &str = "一二三四五六七八九十";

#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    pub units: Range<usize>,
    /// The places of the entities that it may mean.
    pub senses: Vec<usize>,
}

#[derive(Default)]
pub struct Lexicon {
    forms: HashMap<String, Vec<usize>>,
    /// The forms that sound so.
    sounds: HashMap<String, Vec<String>>,
    /// Pairs of characters that the descriptions use, which are then words and no typos.
    pairs: HashSet<[char; 2]>,
    worn: HashSet<String>,
    /// For each entity, how many names it has.
    fame: Vec<usize>,
}

/// English loses its plural, and pinyin its spaces.
fn key<'a>(units: impl IntoIterator<Item = &'a str>) -> String {
    let singular = |unit: &'a str| match unit {
        "women" => "woman",
        "men" => "man",
        _ => unit.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(unit),
    };
    units.into_iter().filter(|unit| *unit != "-").map(singular).collect()
}

fn key_of(name: &str) -> String {
    let folded = fold_words(name);
    key(units(&folded).into_iter().map(|unit| &folded[unit]))
}

/// Without what many speakers don't tell apart.
fn blurred<'a>(syllables: impl Iterator<Item = &'a str>) -> String {
    let blur = |own: &str| own.replace("zh", "z").replace("ch", "c").replace("sh", "s").replace("ng", "n") + " ";
    syllables.map(blur).collect()
}

fn sound(form: &str) -> Option<String> {
    Some(blurred(form.chars().map(syllable).collect::<Option<Vec<_>>>()?.into_iter()))
}

/// Its Chinese names, first the usual one.
pub fn chinese_forms(entity: &Entity) -> Vec<&str> {
    let name = word(&entity.name);
    let bare = name.strip_suffix('纹').filter(|bare| entity.class == Class::Pattern && bare.chars().count() > 1);
    [name].into_iter().chain(entity.aliases.iter().map(String::as_str)).chain(bare).collect()
}

impl Lexicon {
    pub fn new(entities: &[Entity]) -> Self {
        let mut lexicon = Self::default();
        let texts = entities
            .iter()
            .map(|entity| entity.description.as_str())
            .chain(wording::all().iter().map(|wording| wording.cues));
        for text in texts.chain([phrases::SHAPING, wording::SHAPING]) {
            lexicon.pairs.extend(text.chars().zip(text.chars().skip(1)).map(<[char; 2]>::from));
        }
        for (place, entity) in entities.iter().enumerate() {
            lexicon.fame.push(entity.aliases.len());
            lexicon.worn.extend(entity.class.is_worn().then(|| word(&entity.name).to_owned()));
            let pinyin: String = entity.pinyin.nfd().filter(char::is_ascii).collect::<String>().to_lowercase();
            let english = entity.english.split(" (").next().unwrap_or_default();
            let dynasty = english.strip_suffix(" dynasty").or(english.strip_suffix(" period"));
            let glossed = entity.english.split_once('(').map(|(_, gloss)| gloss.trim_end_matches(')'));
            let spelt = pinyin.contains(' ').then_some(pinyin.as_str());
            let others = [Some(english), Some(entity.name.as_str()), dynasty, glossed, spelt];
            let others = others.into_iter().flatten().chain(entity.asked_as.iter().map(String::as_str));
            for form in chinese_forms(entity).into_iter().chain(others).map(key_of) {
                let own = (form == key_of(word(&entity.name))).then(|| blurred(pinyin.split(' ')));
                for sound in sound(&form).into_iter().chain(own).filter(|_| form.chars().count() > 1) {
                    lexicon.sounds.entry(sound).or_default().push(form.clone());
                }
                let senses = lexicon.forms.entry(form).or_default();
                senses.extend((!senses.contains(&place)).then_some(place));
            }
        }
        lexicon
    }

    pub fn senses(&self, name: &str) -> &[usize] {
        self.forms.get(&key_of(name)).map_or(&[], Vec::as_slice)
    }

    /// Every entity whose name is anywhere in a Chinese text, even inside a word.
    pub fn exact(&self, text: &str) -> Vec<usize> {
        let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let forms =
            (1..=4).flat_map(|length| ends.windows(length + 1)).map(|ends| &text[ends[0]..ends[ends.len() - 1]]);
        forms.filter_map(|form| self.forms.get(form)).flatten().copied().collect()
    }

    /// The form that `typed` is a typo of. Only a name that is `tagged` may have several wrong characters, or
    /// one of another sound.
    fn meant(&self, typed: &str, tagged: bool) -> Option<&String> {
        let length = typed.chars().count();
        if typed.chars().zip(typed.chars().skip(1)).all(|(one, other)| self.pairs.contains(&[one, other])) {
            return None;
        }
        let changes =
            |form: &str| form.chars().zip(typed.chars()).filter(|(own, other)| own != other).collect::<Vec<_>>();
        // 十品 is no slip for 四品.
        let is_slip = |form: &&String| {
            !changes(form).iter().any(|&(own, other)| NUMERALS.contains(own) && NUMERALS.contains(other))
        };
        let alike = self.sounds.get(&sound(typed)?).into_iter().flatten().filter(is_slip);
        let alike = alike
            .filter(|form| changes(form).len() == 1 || (tagged && length > 2))
            .min_by_key(|form| changes(form).len());
        // A rare character is often read by its half, which rhymes with it.
        let rhyme = |c: char| syllable(c).map(|own| own.trim_start_matches(|letter| !"aeiouü".contains(letter)));
        let is_similar = |form: &&String| {
            form.chars().last() == typed.chars().last()
                && form.chars().count() == length
                && matches!(changes(form)[..], [(own, other)] if length > 3 || (length == 2 && rhyme(own) == rhyme(other) && !self.worn.contains(&other.to_string())))
        };
        alike.or_else(|| {
            tagged
                .then(|| {
                    self.forms
                        .keys()
                        .filter(is_similar)
                        .filter(is_slip)
                        .max_by_key(|form| (self.fame[self.forms[*form][0]], *form))
                })
                .flatten()
        })
    }

    /// For each unit, what the tagger is told of it.
    pub fn hints(&self, text: &str) -> Vec<usize> {
        let units = units(text);
        let mut hints: Vec<usize> =
            units.iter().map(|unit| if self.forms.contains_key(&text[unit.clone()]) { 3 } else { 0 }).collect();
        for (at, pair) in units.windows(2).enumerate() {
            if self.meant(&text[pair[0].start..pair[1].end], false).is_some() {
                hints[at..at + 2].fill(4);
            }
        }
        for Mention { units, .. } in self.mentions(text, Some(&[])) {
            hints[units.clone()].fill(INSIDE);
            hints[units.start] = BEGIN;
        }
        hints
    }

    /// Whether a text opens with one character that is something worn, and no known word with the next.
    fn opens(&self, units: &[&str], span: &Range<usize>) -> bool {
        let pair = <[char; 2]>::try_from(units.iter().take(2).flat_map(|unit| unit.chars()).collect::<Vec<_>>());
        span.start == 0 && self.worn.contains(units[0]) && pair.is_ok_and(|pair| !self.pairs.contains(&pair))
    }

    /// `tagged` are the names that the question model found, if it is at hand. Longer names win.
    pub fn mentions(&self, text: &str, tagged: Option<&[Range<usize>]>) -> Vec<Mention> {
        let units: Vec<&str> = units(text).into_iter().map(|unit| &text[unit]).collect();
        let is_apart = |span: &Range<usize>| {
            let beside = [span.start.checked_sub(1), Some(span.end)].map(|at| units.get(at?));
            beside.iter().flatten().all(|unit| !unit.starts_with(is_han) || BESIDE.contains(**unit))
        };
        let weighed = |span: Range<usize>| {
            let (typed, length) = (key(units[span.clone()].iter().copied()), span.len() as f32);
            let is_tagged = tagged.is_some_and(|tagged| tagged.contains(&span));
            let is_likely = if tagged.is_some() { is_tagged } else { is_apart(&span) };
            let (senses, weight) = match self.forms.get(&typed) {
                _ if [span.start, span.end - 1].iter().any(|&at| units[at] == "-") => return None,
                // One character is a name only where it stands as one.
                Some(_)
                    if typed.chars().count() == 1 && !is_tagged && !is_apart(&span) && !self.opens(&units, &span) =>
                {
                    return None;
                }
                Some(_) if typed.ends_with('品') && span.start > 0 && units[span.start - 1] == "十" => return None,
                Some(senses) => (senses, length * length + f32::from(is_tagged)),
                None if span.len() > 2 || (span.len() == 2 && is_likely) => {
                    (&self.forms[self.meant(&typed, is_tagged)?], 0.6 * length * length)
                }
                None => return None,
            };
            Some((weight, Mention { units: span, senses: senses.clone() }))
        };
        // The best reading of each start of the text.
        let mut readings: Vec<(f32, Vec<Mention>)> = vec![(0.0, Vec::new())];
        for end in 1..=units.len() {
            let mut best = readings[end - 1].clone();
            for (weight, mention) in (end.saturating_sub(LONGEST_NAME)..end).filter_map(|start| weighed(start..end)) {
                let (before, earlier) = &readings[mention.units.start];
                if before + weight > best.0 {
                    best = (before + weight, [&earlier[..], &[mention]].concat());
                }
            }
            readings.push(best);
        }
        readings.pop().unwrap_or_default().1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::costume::fixtures;

    fn named(text: &str, tagged: Option<&[Range<usize>]>) -> Vec<String> {
        let entities = fixtures::costume().entities;
        let mentions = Lexicon::new(&entities).mentions(&fold_words(text), tagged);
        mentions.iter().flat_map(|mention| &mention.senses).map(|&place| entities[place].name.clone()).collect()
    }

    #[test]
    fn aliases_scripts_english_and_pinyin_name_an_entity() {
        for text in ["明代的補子", "Ming rank badges", "the buzi of the Ming dynasty", "明朝补字是啥"] {
            let mut names = named(text, None);
            names.sort();
            assert_eq!(names, ["明朝", "补子"], "{text}");
        }
    }

    #[test]
    fn a_word_and_a_grade_that_does_not_exist_are_no_typos() {
        assert!(named("哪个朝代有十二品", None).is_empty() && named("它的部分", None).is_empty());
        assert_eq!(named("普子", Some(&[0..2, 9..9])), ["补子"]);
    }

    #[test]
    fn a_word_keeps_all_its_senses() {
        assert_eq!(named("唐装", None), ["唐装（唐代服装）", "唐装（中式上衣）"]);
    }

    #[test]
    fn one_character_inside_a_word_is_a_name_only_if_it_is_tagged() {
        assert!(named("请说明白些", None).is_empty());
        assert_eq!(named("明清服饰", Some(&[0..1, 1..2])), ["明朝", "清朝"]);
    }
}
