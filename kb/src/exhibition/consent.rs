//! Reads what a sheet says about publishing its rows: in a column that asks, or in a note.

use docent_engine::text::{fold, fold_words};

use super::vocabulary::{CONSENT, Words, consists_of, plain, split_brackets};

/// A column that decides whether each row is published.
pub struct Gate {
    /// The answer that publishes: yes to 是否公开, and no to 是否涉密. `None` if the header can be read either way.
    publishing_answer: Option<bool>,
    empty_publishes: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Publish,
    Refuse,
    Unclear,
}

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Answer(bool),
    /// 公开 or 不公开, which need no question.
    Verdict(Verdict),
}

/// Whether a header has one of `words`. An English one must start a word, or "design" would speak of signing.
fn mentions(header: &str, words: &Words) -> bool {
    let spaced = fold_words(header);
    let joined = plain(header);
    let starts_a_word = |word: &str| {
        let mut rests =
            spaced.char_indices().filter(|&(at, _)| !spaced[..at].ends_with(|c: char| c.is_ascii_alphabetic()));
        rests.any(|(at, _)| {
            ["", "un", "non", "is"].iter().any(|prefix| plain(&spaced[at..]).starts_with(&format!("{prefix}{word}")))
        })
    };
    words.iter().any(|word| {
        joined.contains(word) && (!word.starts_with(|c: char| c.is_ascii_alphabetic()) || starts_a_word(word))
    })
}

fn is_negated(header: &str) -> bool {
    let spaced = fold_words(header).replace("yes/no", "").replace("非遗", "").replace("非物质", "").replace('\'', "");
    let (bare, _) = split_brackets(&spaced);
    let words: Vec<&str> = bare.split(|c: char| !c.is_ascii_alphabetic()).collect();
    CONSENT.negations.iter().any(|negation| match negation {
        _ if !negation.is_ascii() => bare.contains(negation),
        "no" | "not" => words.contains(&negation),
        _ => words.iter().any(|word| word.starts_with(negation)),
    })
}

/// Whether a note, a title or a name says that its subject is not to be published.
pub fn refuses(text: &str) -> bool {
    let folded = fold(text);
    let is_denied = |at: usize| folded[..at].ends_with(['不', '非', '无']);
    let is_whole_word = |at: usize, word: &str| !word.is_ascii() || !folded[at + word.len()..].starts_with("ed");
    let says = |word: &str| folded.match_indices(word).any(|(at, _)| !is_denied(at) && is_whole_word(at, word));
    CONSENT.closed.has(&folded) || CONSENT.refusals.iter().any(says)
}

/// Whether a note on a row speaks against publishing that row, and not only a detail that is private anyway.
pub fn refuses_row(note: &str) -> bool {
    let mut clauses = note.split(['，', '。', '；', ',', ';', '\n']);
    clauses.any(|clause| refuses(clause) && !CONSENT.details.occur_in(&fold(clause)))
}

fn reply(text: &str) -> Option<Reply> {
    let folded = fold(text);
    let word = folded.trim_end_matches(['。', '.', '!']);
    let words = &*CONSENT;
    // A question mark or a cross takes back whatever it stands beside.
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "(),.-/、;:√✓✔☑✅".contains(c));
    let has_word = |list: &Words| list.iter().any(|own| !own.is_ascii() && word.contains(own));
    let has_english = |list: &Words| fold_words(text).split(|c: char| !c.is_alphabetic()).any(|own| list.has(own));
    let has = |list: &Words| is_plain && (has_word(list) || has_english(list));
    match () {
        () if words.yes.has(word) => Some(Reply::Answer(true)),
        () if words.no.has(word) => Some(Reply::Answer(false)),
        () if refuses(text) => Some(Reply::Verdict(Verdict::Refuse)),
        () if !consists_of(word, &[&words.yes, &words.open, &words.glue]) => None,
        () if has(&words.open) => Some(Reply::Verdict(Verdict::Publish)),
        () => has(&words.yes).then_some(Reply::Answer(true)),
    }
}

impl Gate {
    /// `None` if a column with this header and these cells is about something else.
    pub fn of(header: &str, cells: &[&str]) -> Option<Self> {
        let words = &*CONSENT;
        let topics = [&words.publishing, &words.consent, &words.secrecy, &words.showing];
        let [publishing, consent, secrecy, showing] = topics.map(|topic| mentions(header, topic));
        if !(publishing || consent || secrecy || showing) || (cells.is_empty() && !consent) {
            return None;
        }
        let whole = plain(header);
        let (bare, _) = split_brackets(&whole);
        // 无, 有 and numbers are common in any column.
        let is_answer =
            |text: &&str| !matches!(*text, "无" | "有") && text.parse::<u8>().is_err() && reply(text).is_some();
        let is_flags = !cells.is_empty() && cells.iter().all(|text| matches!(*text, "0" | "1" | "x" | "X" | "×"));
        let is_asked = words.questions.occur_in(&whole) || cells.iter().any(is_answer) || is_flags;
        let is_own_column =
            consists_of(&bare, &[topics[0], topics[1], topics[2], topics[3], &words.negations, &words.fillers]);
        let is_other_subject = words.other_subjects.iter().any(|subject| bare.ends_with(subject));
        let names_it_outright = mentions(&bare, &words.publishing) && !is_negated(&bare);
        let is_gate = is_asked
            || (consent && !whole.contains("专利"))
            || ((publishing || secrecy) && is_own_column)
            || (names_it_outright && !is_other_subject && cells.iter().all(|text| text.chars().count() <= 6));
        let publishing_answer = match (secrecy, publishing || consent || showing, is_negated(header)) {
            (true, true, _) | (true, _, true) => None,
            (secrecy, _, is_negated) => Some(!secrecy && !is_negated),
        };
        is_gate.then(|| Self { publishing_answer, empty_publishes: words.plain.has(&whole) })
    }

    pub fn verdict(&self, cell: Option<&str>) -> Verdict {
        let Some(text) = cell else { return if self.empty_publishes { Verdict::Publish } else { Verdict::Unclear } };
        match (reply(text), self.publishing_answer) {
            (Some(Reply::Verdict(verdict)), _) => verdict,
            (Some(Reply::Answer(answer)), Some(wanted)) if answer == wanted => Verdict::Publish,
            (Some(Reply::Answer(_)), Some(_)) => Verdict::Refuse,
            _ => Verdict::Unclear,
        }
    }

    /// What a curator writes to publish a row.
    pub fn publishing_word(&self) -> &'static str {
        match (self.publishing_answer, crate::language::is_chinese()) {
            (Some(true), true) => "是",
            (Some(true), false) => "yes",
            (Some(false), true) => "否",
            (Some(false), false) => "no",
            (None, true) => "公开",
            (None, false) => "public",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The cells that publish their rows. `_` is an empty one.
    fn published(header: &str, cells: &str) -> Option<String> {
        let filled: Vec<&str> = cells.split('|').filter(|cell| *cell != "_").collect();
        let gate = Gate::of(header, &filled)?;
        let publishes = |cell: &&str| gate.verdict(Some(*cell).filter(|cell| *cell != "_")) == Verdict::Publish;
        Some(cells.split('|').filter(publishes).collect::<Vec<_>>().join("|"))
    }

    #[test]
    fn only_a_clear_yes_publishes() {
        let cases = [
            ("公开", "是|否|_|x|待定|√|是？|不公开", "是|_|√"),
            ("公开状态", "已公开|否|_|暂缓", "已公开"),
            ("本人是否同意上网", "同意|不同意|可以|同意（不含照片）|口头说过|_", "同意|可以"),
            ("肖像授权书", "已签|已签署（2024.3）|未签|待签|_|2024", "已签|已签署（2024.3）"),
            ("本人意见/能否对外", "能商量|可以|否", "可以"),
            ("对外宣传", "可|不宜|_", "可"),
            ("是否涉密", "是|否|_|不涉密|涉密", "否|不涉密"),
            ("密级", "公开|内部|秘密|非密", "公开|非密"),
            ("是否不公开", "是|否", "否"),
            ("隐私授权", "是|否|公开", "公开"),
            ("Consent (yes/no)", "Yes|No|signed release|pending", "Yes|signed release"),
            ("Do not publish", "yes|no", "no"),
            ("is_private", "true|false", "false"),
            ("unpublished", "1|0", "0"),
            ("授权情况", "_", ""),
        ];
        for (header, cells, expected) in cases {
            assert_eq!(published(header, cells).as_deref(), Some(expected), "{header}");
        }
    }

    #[test]
    fn a_column_on_something_else_decides_nothing() {
        let cases = [
            ("是否党员", "是|否"),
            ("是否公开", "_"),
            ("发布时间", "2020"),
            ("对外交流", "曾赴法国展演|无"),
            ("内部备注", "脾气急"),
            ("电话（不公开）", "12345"),
            ("授权专利", "一种蜡刀"),
            ("Design", "yes"),
        ];
        for (header, cells) in cases {
            assert_eq!(published(header, cells), None, "{header}");
        }
    }
}
