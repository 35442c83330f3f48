//! Reads what a sheet says about publishing its rows in a column that asks.

use docent_catalogue::text::{fold, fold_words};

use super::marks;
use super::vocabulary::{CONSENT, MARKS, Words, consists_of, plain, split_brackets};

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

fn reply(text: &str) -> Option<Reply> {
    let folded = fold(text);
    let folded = folded.trim_end_matches(['。', '.', '!']);
    if CONSENT.yes.has(folded) || CONSENT.no.has(folded) {
        return Some(Reply::Answer(CONSENT.yes.has(folded)));
    }
    if marks::refuses(text) {
        return Some(Reply::Verdict(Verdict::Refuse));
    }
    // A question mark or a cross takes back whatever it stands beside.
    let is_plain = folded.chars().all(|c| c.is_alphanumeric() || "(),.-/、;:√✓✔☑✅".contains(c));
    if !is_plain || !consists_of(folded, &[&CONSENT.yes, &CONSENT.open, &CONSENT.glue]) {
        return None;
    }
    let spaced = fold_words(text);
    let english: Vec<&str> = spaced.split(|c: char| !c.is_alphabetic()).collect();
    let is_said = |word: &str| if word.is_ascii() { english.contains(&word) } else { folded.contains(word) };
    if CONSENT.open.iter().any(is_said) {
        return Some(Reply::Verdict(Verdict::Publish));
    }
    CONSENT.yes.iter().any(is_said).then_some(Reply::Answer(true))
}

/// Whether a column's cells answer a question. A refusal alone doesn't count, since remarks have those too.
fn are_answers(cells: &[&str]) -> bool {
    // 无, 有, 好 and numbers are common in any column.
    let is_telling = |text: &&&str| !matches!(**text, "无" | "有" | "好") && text.parse::<u8>().is_err();
    let has_answer = cells
        .iter()
        .filter(is_telling)
        .filter_map(|text| reply(text))
        .any(|reply| reply != Reply::Verdict(Verdict::Refuse));
    has_answer || (!cells.is_empty() && cells.iter().all(|text| matches!(*text, "0" | "1" | "x" | "X" | "×")))
}

/// Whether the cells give or refuse consent, so that the header needn't say it: 同意 and 不愿意 under 本人意见.
fn are_consents(cells: &[&str]) -> bool {
    let assents = |text: &&&str| text.len() < 30 && CONSENT.assent.occur_in(text) && reply(text).is_some();
    let is_given = |text: &&str| matches!(reply(text), Some(Reply::Answer(true) | Reply::Verdict(Verdict::Publish)));
    2 * cells.iter().filter(assents).count() > cells.len() && cells.iter().any(is_given)
}

/// Whether showing is what a header comes to: 是否在网站展示, but not 是否参加展示活动.
fn ends_on_showing(bare: &str) -> bool {
    let ends_there =
        |(at, word): (usize, &str)| consists_of(&bare[at + word.len()..], &[&CONSENT.fillers, &CONSENT.questions]);
    bare.is_ascii() || CONSENT.showing.iter().any(|word| bare.match_indices(word).any(ends_there))
}

impl Gate {
    /// `None` if a column with this header and these cells is about something else.
    pub fn of(header: &str, cells: &[&str]) -> Option<Self> {
        let words = &*CONSENT;
        let whole = plain(header);
        let (bare, _) = split_brackets(&whole);
        let publishing = mentions(header, &words.publishing);
        let consent = mentions(header, &words.consent);
        let secrecy = mentions(header, &words.secrecy);
        let showing = mentions(header, &words.showing) && ends_on_showing(&bare);
        // 是否公开电话 is about a detail that is private anyway.
        if (cells.is_empty() && !consent) || (MARKS.details.occur_in(&bare) && !bare.contains(['及', '和', '、'])) {
            return None;
        }
        let is_asked = words.questions.occur_in(&whole) || are_answers(cells);
        let is_other_subject = words.other_subjects.iter().any(|subject| bare.ends_with(subject));
        let topics =
            [&words.publishing, &words.consent, &words.secrecy, &words.showing, &words.negations, &words.fillers];
        let is_own_column = (publishing || secrecy) && consists_of(&bare, &topics);
        let has_short_cells = cells.iter().all(|text| text.chars().count() <= 6);
        let names_publishing = mentions(&bare, &words.publishing) && !is_negated(&bare) && has_short_cells;
        // The date of a consent is that consent, but the number of a licence is not.
        let names_consent = consent
            && (!is_other_subject
                || bare.ends_with("日期")
                || bare.ends_with("时间")
                || bare.ends_with("date")
                || bare.contains('书'));
        let is_gate = ((publishing || consent || secrecy || showing) && is_asked)
            || is_own_column
            || names_consent
            || (names_publishing && !is_other_subject)
            || are_consents(cells);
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

    /// Whether its header is 公开 and nothing else.
    pub fn is_plain(&self) -> bool {
        self.empty_publishes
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
            ("本人意见", "同意|不愿意|_", "同意"),
            ("可否给游客看", "可以|不可以", "可以"),
            ("对外宣传", "好的|不要", "好的"),
            ("Visibility", "public|staff only", "public"),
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
            ("经营许可证号", "A12"),
            ("是否公开电话", "是|否"),
            ("是否参加展示活动", "是|否"),
            ("内部备注", "不公开|_"),
        ];
        for (header, cells) in cases {
            assert_eq!(published(header, cells), None, "{header}");
        }
    }
}
