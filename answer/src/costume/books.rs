//! A book that a question cites, as in "据《礼记·玉藻》，…". It says where to look, and not what for.

use std::collections::BTreeSet;

use docent_shared::costume::Fact;

use crate::phrases::longest;

const BEFORE: [&str; 6] = ["根据", "按照", "依据", "据", "按", "在"];
const AFTER: &str = "的说法|的记载|的规定|的解释|中记载|里记载|中规定|里规定|中说|里说|里面|记载|规定|所载|所说|说的|中的|里的|中|里|说";

/// How each of the facts' sources may be cited, longest first, with its title. A chapter alone needs its brackets.
pub struct Books(Vec<(String, String)>);

fn title(source: &str) -> Option<&str> {
    source.strip_prefix('《')?.split(['·', '》']).next()
}

impl Books {
    pub fn of(facts: &[Fact]) -> Self {
        let mut ways = BTreeSet::new();
        for (book, source) in facts.iter().filter_map(|fact| Some((title(&fact.source)?, &fact.source))) {
            let chapters = source.split('》').take(1).flat_map(|cited| cited.split('·').skip(1));
            ways.extend(
                chapters.map(|chapter| format!("《{chapter}》")).chain([book.into()]).map(|way| (way, book.to_owned())),
            );
        }
        let mut ways = Vec::from_iter(ways);
        ways.sort_by_key(|(way, _)| std::cmp::Reverse(way.len()));
        Self(ways)
    }

    /// A folded question without its citation, and the book's title if that is among the sources.
    pub fn take(&self, text: &str) -> (String, Option<&str>) {
        let Some((way, book, at)) = self.0.iter().find_map(|(way, book)| Some((way, book, text.find(way.as_str())?)))
        else {
            return (text.to_owned(), None);
        };
        let (mut before, mut after) = (&text[..at], &text[at + way.len()..]);
        if let Some((opening, (_, rest))) = before.strip_suffix('《').zip(after.split_once('》')) {
            (before, after) = (opening, rest);
        }
        let before = BEFORE.iter().find_map(|word| before.strip_suffix(word)).unwrap_or(before);
        let framing = AFTER.split('|').filter(|word| after.starts_with(word)).collect::<Vec<_>>().join("|");
        let after = &after[longest(after, &framing).map_or(0, str::len)..];
        (format!("{before}{}", after.trim_start_matches([',', '的'])), Some(book))
    }
}

/// Whether a fact comes from the book, or names it.
pub fn is_from(fact: &Fact, book: &str) -> bool {
    title(&fact.source) == Some(book) || fact.tail.contains(book)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_is_taken_out_with_its_chapter_and_its_framing() {
        let books = Books::of(&[Fact { source: "《礼记·深衣》".into(), ..Fact::default() }]);
        for text in ["据《礼记·玉藻》的记载,笏有多长", "礼记里笏有多长", "《礼记》中的笏有多长", "《深衣》说笏有多长"]
        {
            assert_eq!(books.take(text), ("笏有多长".into(), Some("礼记")));
        }
        assert_eq!(books.take("《洛神赋图》里的发髻"), ("《洛神赋图》里的发髻".into(), None));
    }
}
