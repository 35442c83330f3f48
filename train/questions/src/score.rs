//! Whether an answer is right.

use std::collections::BTreeMap;
use std::fmt;

use docent_cards::score::fold;
use docent_shared::answer::{self, Answer, MAX_CLOSEST, MAX_CLOSEST_CHARACTERS};
use docent_shared::record::RecordId;
use serde::Deserialize;

/// How much of a reply counts, in characters: of a single answer; of a list, one of several parts, or an answer to a
/// visitor; and of an answer to a visitor in English.
const START: usize = 60;
const LONG_START: usize = 160;
const ENGLISH_START: usize = 320;

/// The parts that an answer needs, each as its accepted spellings.
type Parts = Vec<Vec<String>>;

#[derive(Clone, Default, Deserialize)]
pub struct Question {
    pub id: String,
    pub kind: String,
    pub question: String,
    #[serde(default)]
    pub history: Vec<String>,
    /// The record whose page is open, by its id or, where a folder has no ids, by its name.
    pub about: Option<RecordId>,
    pub about_name: Option<String>,
    /// The records that hold the answer.
    #[serde(default)]
    pub evidence: Vec<RecordId>,
    /// With no parts, the right reply is to abstain.
    pub answer: Parts,
    /// `zh` or `en`. A question that has it is a visitor's, and is marked with the fields below and without case.
    pub lang: Option<String>,
    /// The Chinese spellings for an English question.
    pub answer_zh: Option<Parts>,
    /// `yes` or `no`.
    pub polarity: Option<String>,
    /// The true fact, where the question's premise is false.
    pub or_correct: Option<Parts>,
    pub or_correct_zh: Option<Parts>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Reply {
    pub id: String,
    pub answer: String,
    pub abstained: bool,
    pub confidence: f32,
    pub citations: Vec<Quoted>,
    pub closest: Vec<Quoted>,
}

#[derive(Deserialize)]
pub struct Quoted {
    pub quote: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    Right,
    Wrong,
    /// It abstains, and its closest passages hold the answer.
    Near,
    Silent,
}

impl Reply {
    /// An answer that rests on itself.
    pub fn saying(text: &str) -> Self {
        Self { answer: text.into(), citations: vec![Quoted { quote: text.into() }], ..Self::default() }
    }
}

impl From<&Answer> for Reply {
    fn from(answer: &Answer) -> Self {
        let quoted = |citation: &answer::Citation| Quoted { quote: citation.quote.clone() };
        Self {
            id: String::new(),
            answer: answer.answer.clone(),
            abstained: answer.abstained,
            confidence: answer.confidence,
            citations: answer.citations.iter().map(quoted).collect(),
            closest: answer.closest.iter().map(quoted).collect(),
        }
    }
}

/// Whether a reply opens with `yes` or with `no`.
fn polarity(reply: &str) -> Option<&'static str> {
    let opening = reply.split(|c: char| !c.is_alphanumeric()).next()?.to_lowercase();
    match opening.as_str() {
        "yes" | "是" | "是的" | "对" | "有" => Some("yes"),
        "no" | "不" | "否" => Some("no"),
        _ if opening.starts_with("不是") || opening.starts_with("没有") => Some("no"),
        _ => None,
    }
}

impl Question {
    pub fn asked(&self) -> answer::Question {
        answer::Question {
            question: self.question.clone(),
            history: self.history.clone(),
            about: self.about.clone(),
            ..answer::Question::default()
        }
    }

    fn is_english(&self) -> bool {
        self.lang.as_deref() == Some("en")
    }

    fn folded(&self, text: &str) -> Vec<char> {
        if self.lang.is_some() { fold(&text.to_lowercase()) } else { fold(text) }
    }

    fn start(&self, reply: &Reply) -> Vec<char> {
        let is_long =
            self.lang.is_some() || self.answer.len() > 1 || ["list", "relation"].contains(&self.kind.as_str());
        let length = match (self.is_english(), is_long) {
            (true, _) => ENGLISH_START,
            (false, true) => LONG_START,
            (false, false) => START,
        };
        self.folded(&reply.answer).into_iter().take(length).collect()
    }

    fn holds(&self, text: &[char], parts: &Parts) -> bool {
        // `4位` is not found in `14位`.
        let is_joined = |at: usize| at > 0 && text[at].is_ascii_digit() && text[at - 1].is_ascii_digit();
        let is_found =
            |spelling: Vec<char>| (0..text.len()).any(|at| text[at..].starts_with(&spelling) && !is_joined(at));
        !parts.is_empty() && parts.iter().all(|part| part.iter().map(|spelling| self.folded(spelling)).any(is_found))
    }

    fn holds_answer(&self, text: &[char]) -> bool {
        self.answer_zh.iter().chain([&self.answer]).any(|parts| self.holds(text, parts))
    }

    pub fn mark(&self, reply: &Reply) -> Mark {
        let start = self.start(reply);
        let is_right = if self.answer.is_empty() {
            let corrects = self.or_correct.iter().chain(&self.or_correct_zh).any(|parts| self.holds(&start, parts));
            reply.abstained || corrects || (self.lang.is_some() && reply.citations.is_empty())
        } else {
            let is_opposite = polarity(&reply.answer).zip(self.polarity.as_deref()).is_some_and(|(a, b)| a != b);
            !reply.abstained && !is_opposite && self.holds_answer(&start)
        };
        let shown =
            |passage: &Quoted| passage.quote.chars().take(MAX_CLOSEST_CHARACTERS).chain(['|']).collect::<String>();
        let closest: String = reply.closest.iter().take(MAX_CLOSEST).map(shown).collect();
        match (is_right, reply.abstained) {
            (true, _) => Mark::Right,
            (false, false) => Mark::Wrong,
            (false, true) if self.holds_answer(&self.folded(&closest)) => Mark::Near,
            (false, true) => Mark::Silent,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub asked: usize,
    pub right: usize,
    pub wrong: usize,
    pub near: usize,
}

impl Counts {
    pub fn add(&mut self, mark: Mark) {
        self.asked += 1;
        self.right += usize::from(mark == Mark::Right);
        self.wrong += usize::from(mark == Mark::Wrong);
        self.near += usize::from(mark == Mark::Near);
    }

    /// Of the questions asked.
    pub fn share(&self, count: usize) -> f32 {
        count as f32 / self.asked.max(1) as f32
    }
}

#[derive(Default)]
pub struct Tally {
    by_kind: BTreeMap<String, Counts>,
    by_language: BTreeMap<String, Counts>,
    pub all: Counts,
    /// The answerable English questions, as right only where the English spellings were given.
    in_english: Counts,
    /// The answers that were given with a confidence of 0.9 or more.
    confident: Counts,
}

impl Tally {
    /// A missing reply is silent.
    pub fn add(&mut self, question: &Question, reply: Option<&Reply>) -> Mark {
        let mark = reply.map_or(Mark::Silent, |reply| question.mark(reply));
        self.all.add(mark);
        self.by_kind.entry(question.kind.clone()).or_default().add(mark);
        if let Some(language) = &question.lang {
            self.by_language.entry(format!("in {language}")).or_default().add(mark);
        }
        if question.is_english() && !question.answer.is_empty() {
            let without_chinese = Question { answer_zh: None, ..question.clone() };
            self.in_english.add(reply.map_or(Mark::Silent, |reply| without_chinese.mark(reply)));
        }
        if reply.is_some_and(|reply| !reply.abstained && reply.confidence >= 0.9) {
            self.confident.add(mark);
        }
        mark
    }

    pub fn of(&self, kind: &str) -> Counts {
        self.by_kind.get(kind).copied().unwrap_or_default()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "kind           asked  right  wrong  accuracy   near  silent  helped")?;
        let rows = self.by_kind.iter().chain(&self.by_language).map(|(name, counts)| (name.as_str(), counts));
        for (name, counts) in rows.chain([("all", &self.all)]) {
            let Counts { asked, right, wrong, near } = *counts;
            let silent = asked - right - wrong - near;
            write!(f, "\n{name:<13}{asked:>7}{right:>7}{wrong:>7}{:>10.3}", counts.share(right))?;
            write!(f, "{near:>7}{silent:>8}{:>8.3}", counts.share(right + near))?;
        }
        let shares = [("answerable English questions are right in English words", self.in_english)];
        for (what, counts) in
            shares.into_iter().chain([("answers with a confidence of 0.9 or more are right", self.confident)])
        {
            if counts.asked > 0 {
                write!(f, "\n{} of {} {what}", counts.right, counts.asked)?;
            }
        }
        Ok(())
    }
}

/// How the marks would change with the threshold.
#[derive(Default)]
pub struct Curve(Vec<Point>);

/// One question's best candidate.
struct Point {
    /// `None` if it has none.
    confidence: Option<f32>,
    if_answered: Mark,
    if_silent: Mark,
}

impl Curve {
    /// `reply` is the one that a threshold of 0 gives.
    pub fn add(&mut self, question: &Question, reply: &Reply) {
        self.0.push(Point {
            confidence: (!reply.abstained).then_some(reply.confidence),
            if_answered: question.mark(reply),
            if_silent: question.mark(&Reply { abstained: true, ..Reply::default() }),
        });
    }
}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "threshold  answered  right  wrong")?;
        for threshold in (0..10).map(|tenths| tenths as f32 / 10.0) {
            let (mut counts, mut answered) = (Counts::default(), 0);
            for point in &self.0 {
                let is_answered = point.confidence.is_some_and(|confidence| confidence >= threshold);
                answered += usize::from(is_answered);
                counts.add(if is_answered { point.if_answered } else { point.if_silent });
            }
            let [answered, right, wrong] = [answered, counts.right, counts.wrong].map(|count| counts.share(count));
            write!(f, "\n{threshold:>9.1}{answered:>10.3}{right:>7.3}{wrong:>7.3}")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn question(mut fields: Value) -> Question {
        for key in ["id", "kind", "question"] {
            fields[key] = "".into();
        }
        serde_json::from_value(fields).unwrap()
    }

    fn abstaining(closest: &[&str]) -> Reply {
        let closest = closest.iter().map(|&quote| Quoted { quote: quote.into() }).collect();
        Reply { abstained: true, closest, ..Reply::default() }
    }

    #[test]
    fn a_spelling_must_stand_early_and_not_inside_a_number() {
        let counted = question(json!({"answer": [["4位"]]}));
        let marks =
            ["共有 ４ 位。", "共有14位。", &("很".repeat(59) + "4位")].map(|text| counted.mark(&Reply::saying(text)));
        assert_eq!(marks, [Mark::Right, Mark::Wrong, Mark::Wrong]);
    }

    #[test]
    fn a_visitors_question_takes_either_language_but_not_the_opposite_answer() {
        let asked = question(json!({"lang": "en", "answer": [["indigo"]], "answer_zh": [["蓝草"]], "polarity": "yes"}));
        let late = "a".repeat(300) + "Indigo";
        let marks = [&late, "染料取自蓝草。", "No, not indigo."].map(|text| asked.mark(&Reply::saying(text)));
        assert_eq!(marks, [Mark::Right, Mark::Right, Mark::Wrong]);
        assert_eq!(asked.mark(&abstaining(&["铜刀", "蓝草"])), Mark::Near);
        assert_eq!(asked.mark(&abstaining(&["一", "二", "三", "蓝草"])), Mark::Silent);
    }

    #[test]
    fn a_false_premise_may_be_met_with_silence_or_the_truth() {
        let asked = question(json!({"lang": "zh", "answer": [], "or_correct": [["苗族"]]}));
        let marks =
            [abstaining(&[]), Reply::saying("她是苗族。"), Reply::saying("她是汉族。")].map(|reply| asked.mark(&reply));
        assert_eq!(marks, [Mark::Right, Mark::Right, Mark::Wrong]);
    }

    #[test]
    fn the_curve_silences_answers_under_each_threshold() {
        let mut curve = Curve::default();
        curve.add(&question(json!({"answer": [["宋"]]})), &Reply { confidence: 0.75, ..Reply::saying("宋代") });
        curve.add(&question(json!({"answer": []})), &Reply { confidence: 0.25, ..Reply::saying("唐代") });
        let table = curve.to_string();
        let rows: Vec<String> = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
        assert_eq!(
            [&rows[3], &rows[4], &rows[9]],
            ["0.2 1.000 0.500 0.500", "0.3 0.500 1.000 0.000", "0.8 0.000 0.500 0.000"]
        );
    }
}
