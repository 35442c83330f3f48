//! Lists of phrases, written with `|` between them, and finding them in a folded text. A Latin phrase
//! matches whole words only.

use std::ops::Range;

/// What stands in a question for a name or a condition that was taken out of it.
#[derive(Clone, Copy)]
pub enum Mark {
    Person,
    Work,
    /// A project that only a part of its name was given for.
    Guess,
    Body,
    Place,
    Category,
    Batch,
    Gender,
    Ethnicity,
    Year,
}

/// Marks are the first of Unicode's private characters.
const FIRST_MARK: u32 = 0xe000;

impl From<Mark> for char {
    fn from(mark: Mark) -> Self {
        char::from_u32(FIRST_MARK + mark as u32).unwrap_or(' ')
    }
}

pub fn is_mark(character: char) -> bool {
    (FIRST_MARK..=FIRST_MARK + Mark::Year as u32).contains(&u32::from(character))
}

fn places<'a>(text: &'a str, phrase: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    let letter = |c: char| c.is_ascii_alphabetic();
    text.match_indices(phrase).map(|(at, _)| at..at + phrase.len()).filter(move |place| {
        !(phrase.starts_with(letter) && text[..place.start].ends_with(letter)
            || phrase.ends_with(letter) && text[place.end..].starts_with(letter))
    })
}

pub fn has(text: &str, phrases: &str) -> bool {
    phrases.split('|').any(|phrase| places(text, phrase).next().is_some())
}

/// The bytes of every place where one of `phrases` stands.
pub fn found(text: &str, phrases: &str) -> Vec<Range<usize>> {
    phrases.split('|').flat_map(|phrase| places(text, phrase)).collect()
}

/// The longest of `phrases` that is in `text`.
pub fn longest<'a>(text: &str, phrases: &'a str) -> Option<&'a str> {
    phrases.split('|').filter(|phrase| places(text, phrase).next().is_some()).max_by_key(|phrase| phrase.len())
}

/// `text` with a space for each of `phrases`, longest first.
pub fn without(text: &str, phrases: &str) -> String {
    replaced(text, phrases, ' ')
}

pub fn replaced(text: &str, phrases: &str, with: char) -> String {
    let mut phrases: Vec<&str> =
        phrases.split('|').filter(|phrase| !phrase.is_empty() && text.contains(phrase)).collect();
    phrases.sort_by_key(|phrase| std::cmp::Reverse(phrase.len()));
    let mut text = text.to_owned();
    for phrase in phrases {
        for place in places(&text, phrase).collect::<Vec<_>>().into_iter().rev() {
            text.replace_range(place, with.encode_utf8(&mut [0; 4]));
        }
    }
    text
}

/// Words that make a question and say nothing of its topic.
pub const SHAPING: &str = "为什么|为啥|什么时候|啥时候|什么样|怎么样|是不是|有没有|能不能|会不会|介绍一下|告诉我|想知道|想问问|想问|问一下|问问|请问|麻烦|帮我|给我|查查|查一下|介绍|讲讲|说说|听说|据说|好像|记得|一下|\
什么|哪些|哪个|哪一|哪里|哪儿|哪位|哪家|哪种|哪门|哪项|哪部|哪出|几位|几个|怎么|怎样|如何|多少|时候|知道|一般|通常|平时|平常|主要|大概|大约|大致|到底|究竟|具体|当初|当年|当时|后来|一共|总共|分别|其实|来着|的话|\
这个|那个|这位|那位|这种|那种|这门|那门|这项|那项|这些|那些|这里|那里|那边|这边|那儿|这儿|那一项|这一项|一个|一种|一位|有个|有位|可以|已经|曾经|还是|或者|就是|算是|里面|里头|当中|自己|本人|他们|她们|人们|咱们|我们|人家|\
老先生|老师傅|老艺人|老爷子|老太太|老人家|先生|女士|大爷|阿姨|那会儿|这辈子|一块儿|玩意儿|的事儿|事儿|东西|的人|特别的|到现在|至今|如今|国家级|非物质文化遗产|非遗|代表性传承人|传承人|\
谁|哪|啥|咋|几|吗|呢|吧|啊|呀|嘛|哦|啦|的|了|过|着|是|有|在|和|与|跟|都|又|还|也|就|才|被|把|给|这|那|我|你|您|他|她|它|请|个|得|要|会|能|算|些|很|里|儿|俩|哇|\
tell me|what|which|who|whom|whose|when|where|why|how|many|much|is|are|was|were|do|does|did|a|an|the|of|in|on|at|to|for|with|and|or|about|has|have|this|that|s|be|can|i|me|please|there|by|\
he|she|his|her|him|it|its|they|their|inheritor|inheritors|national|mr|ms";

/// The words of `text` that say what it is about, with spaces between them.
pub fn topical(text: &str) -> String {
    without(text, SHAPING)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The characters, marks and other scripts' words of a folded text, between `^` and `$`. Every run of digits is one
/// unit, and so is a pause.
pub fn units(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    let joins =
        |&a: &char, &b: &char| [a, b].iter().all(|&c| c.is_alphanumeric() && !docent_catalogue::text::is_han(c));
    let unit = |run: &[char]| match run[0] {
        c if c.is_ascii_digit() => Some("0".into()),
        c if c.is_alphanumeric() || is_mark(c) || "《“".contains(c) => Some(String::from_iter(run)),
        ',' | '?' | '。' | ';' | '!' | ':' => Some(",".into()),
        _ => None,
    };
    let mut units: Vec<String> = characters.chunk_by(joins).filter_map(unit).collect();
    units.pop_if(|last| last == ",");
    [vec!["^".into()], units, vec!["$".into()]].concat()
}

/// How many Chinese characters `text` has, counting any other word as two.
pub fn length(text: &str) -> usize {
    docent_catalogue::indexes::terms::runs(text)
        .iter()
        .map(|run| if docent_catalogue::text::is_han(run[0]) { run.len() } else { 2 })
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn latin_phrases_are_whole_words_and_longer_phrases_go_first() {
        assert_eq!(without("she has a shed", "a|she|he"), "  has   shed");
        assert_eq!(topical("请问这位老先生为什么学蜡染?"), "学蜡染");
    }
}
