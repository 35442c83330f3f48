//! Whether a name, a title or a note marks something as not for visitors.

use std::ops::Range;

use docent_catalogue::text::{fold, is_han};

use super::vocabulary::{MARKS, consists_of, split_brackets};

/// The modals between a negator and its act take no more characters than this.
const MAX_MODAL_CHARACTERS: usize = 6;

/// Where a folded text refuses.
fn refusals(text: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    for phrase in MARKS.refusals.iter() {
        // 不涉密 is the opposite, and "drafted" another word.
        let stands = |&(at, _): &(usize, &str)| {
            !text[..at].ends_with(['不', '非', '无']) && !text[at + phrase.len()..].starts_with("ed")
        };
        found.extend(text.match_indices(phrase).filter(stands).map(|(at, _)| at..at + phrase.len()));
    }
    for (start, negator) in MARKS.negators.iter().flat_map(|negator| text.match_indices(negator)) {
        let after = start + negator.len();
        for (length, _) in text[after..].char_indices().take(MAX_MODAL_CHARACTERS + 1) {
            let (modals, rest) = text[after..].split_at(length);
            let act = MARKS.acts.iter().find(|act| rest.starts_with(act));
            if let Some(act) =
                act.filter(|_| modals.chars().all(char::is_alphabetic) && consists_of(modals, &[&MARKS.modals]))
            {
                found.push(start..after + length + act.len());
            }
        }
    }
    found
}

/// Whether it says that its subject is not to be published.
pub fn refuses(text: &str) -> bool {
    let folded = fold(text);
    MARKS.closed.has(&folded) || !refusals(&folded).is_empty()
}

/// Whether a note on a row speaks against publishing that row, and not only a detail, as 电话不公开 does.
pub fn refuses_row(note: &str) -> bool {
    let is_chinese = note.contains(is_han);
    let clauses = note.split(|c: char| "，。；,;\n".contains(c) || (is_chinese && c.is_whitespace()));
    clauses.map(fold).any(|clause| {
        let is_of_detail = |span: &Range<usize>| {
            let before = clause[..span.start].trim_end_matches(['请', '暂', '也', '均']);
            let after = clause[span.end..].trim_start_matches("公开").trim_start_matches('其');
            MARKS.details.iter().any(|detail| before.ends_with(detail) || after.starts_with(detail))
        };
        MARKS.closed.has(&clause) || !refusals(&clause).iter().all(is_of_detail)
    })
}

/// Whether it names what is not on the list, such as candidates.
pub fn is_unlisted(text: &str) -> bool {
    MARKS.unlisted.occur_in(&fold(text))
}

/// Whether it says that and nothing else: 已退出, but not 拟推荐州人大代表.
pub fn is_only_unlisted(note: &str) -> bool {
    let bare = fold(note).replace("资格", "").replace(['已', '被'], "");
    is_unlisted(&bare) && consists_of(&bare, &[&MARKS.unlisted])
}

/// Whether a path, a sheet's name or a heading says that what it holds is not for visitors.
pub fn is_closed(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('_') || refuses(part)) || is_unlisted(name)
}

/// The same, or else that it is a working copy.
pub fn is_doubtful(name: &str) -> bool {
    is_closed(name) || MARKS.working.occur_in(&fold(name))
}

fn is_made_of_draft_words(folded: &str) -> bool {
    let is_prose = folded.ends_with('。') && !folded.contains('勿');
    !is_prose && MARKS.drafts.occur_in(folded) && consists_of(folded, &[&MARKS.drafts, &MARKS.draft_fillers])
}

/// Whether a line of a text marks what follows as a draft: 以下待定 and 前言（初稿） do, and 画草稿 doesn't.
pub fn marks_draft(line: &str) -> bool {
    let folded = fold(line);
    let (outside, inside) = split_brackets(&folded);
    let is_title = !outside.contains(['。', ',']);
    is_made_of_draft_words(&folded) || (is_title && is_made_of_draft_words(&inside))
}

/// A line without its notes for the staff: （待核实：…）, and all of a line that starts with TODO: or 【内部】.
pub fn without_staff_notes(line: &str) -> String {
    let is_note = |text: &str| {
        let caption = text.split([':', '：', ')', '）', '】', ']']).next().unwrap_or_default();
        caption.len() < text.len() && is_made_of_draft_words(&fold(caption))
    };
    if is_note(line) {
        return String::new();
    }
    let mut kept = String::new();
    let mut rest = line;
    while let Some(start) = rest.find(['(', '（', '【', '[']) {
        let close = rest[start..].char_indices().find(|(_, c)| ")）】]".contains(*c));
        let end = close.map_or(rest.len(), |(at, c)| start + at + c.len_utf8());
        kept +=
            &rest[..if is_note(&rest[start..end]) || MARKS.editing.occur_in(&rest[start..end]) { start } else { end }];
        rest = &rest[end..];
    }
    kept + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_put_together_from_its_words_and_may_be_of_a_detail_alone() {
        for note in [
            "本人不太愿意公开",
            "勿放网上",
            "因病要求不公开",
            "不公开 电话另存",
            "已取消资格",
            "Do not publish",
            "保密",
        ] {
            assert!(refuses_row(note), "{note}");
        }
        for note in [
            "手机号不要公开",
            "本人不同意公开电话",
            "不涉密",
            "拟推荐州人大代表",
            "不常参加展示",
            "技艺秘不外传",
            "非遗展示",
        ] {
            assert!(!refuses_row(note), "{note}");
        }
    }

    #[test]
    fn a_draft_is_told_from_a_text_about_drafting() {
        assert!(["内部备注", "—— 以下待定 ——", "前言（初稿）", "内部资料，请勿外传。"].into_iter().all(marks_draft));
        assert!(!["画草稿", "内部结构", "先画样（草稿），再剪。"].into_iter().any(marks_draft));
        let lines =
            ["生于1950年（待核实：或为1951年），苗族（青苗）。", "TODO: ask him", "【内部】他有意见", "时间：九点"];
        assert_eq!(lines.map(without_staff_notes), ["生于1950年，苗族（青苗）。", "", "", "时间：九点"]);
    }
}
