//! The curator's two tables of questions. `questions.csv` has known answers, which tune the outer loop.
//! Any other has answers that are fixed or forbidden.

use docent_answer::ask::outer::Known;
use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::record::{Kind, Record, RecordId};
pub use docent_shared::ruling::ARTICLE;
use docent_shared::ruling::{Ruling, Wording};

use super::approvals::Subject;
use super::columns::Meaning;
use super::privacy::{self, Scope};
use super::settings::either;
use super::sheet::{Row, Sheet};
use super::survey::Survey;
use super::vocabulary::{COLUMNS, ROWS, letters, plain};
use super::{header, marks};
use crate::office::grid::Grid;
use crate::problem::Problem;
use crate::t;

pub const STEMS: [&str; 2] = ["questions", "answers"];
const MOST: usize = 500;
const FORBIDDING: [&str; 10] =
    ["不回答", "不予回答", "不作回答", "不要回答", "不答", "禁止", "禁止回答", "拒绝回答", "forbid", "forbidden"];

fn meaning(path: &[String]) -> Meaning {
    let key = match path.last().map(|header| plain(header)).unwrap_or_default().as_str() {
        "question" | "问题" | "常见问题" | "观众问题" => "question",
        "answer" | "答案" | "回答" | "答复" => "answer",
        "answeren" | "英文答案" | "英文回答" => "answer_en",
        other => return if COLUMNS.serials.has(other) { Meaning::Serial } else { Meaning::Unknown },
    };
    Meaning::Field(key.into())
}

/// `None` if it has no column of questions.
pub fn sheet(grid: &Grid) -> Option<Sheet> {
    Some(Sheet::under(grid, &header::find(grid, &meaning, &["question"])?, &meaning))
}

pub fn has_answers(sheet: &Sheet) -> bool {
    sheet.column("answer").is_some()
}

fn parts(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(['|', '｜']).map(str::trim).filter(|part| !part.is_empty())
}

/// What `item` makes of each row and its question.
fn read<T>(sheets: &[Sheet], survey: &mut Survey, item: impl Fn(&Row, &str) -> Result<T, String>) -> Vec<T> {
    let mut items = Vec::new();
    for sheet in sheets {
        for row in &sheet.rows {
            let made = match row.cells.get("question").filter(|question| parts(question).next().is_some()) {
                None => Err(("question", t!("问题是空的", "the question is empty"))),
                Some(question) if parts(question).any(|one| one.chars().count() > MAX_QUESTION_CHARACTERS) => Err((
                    "question",
                    t!(
                        "问题超过了 {MAX_QUESTION_CHARACTERS} 字",
                        "the question has over {MAX_QUESTION_CHARACTERS} characters"
                    ),
                )),
                Some(question) => item(row, question).map_err(|cause| ("answer", cause)),
            };
            items.extend(
                survey.take(made.map(Some).map_err(|(key, cause)| sheet.problem(Some(row.number), key, cause))),
            );
        }
        if items.len() > MOST {
            let cause = t!(
                "共有 {} 个问题，超过了 {MOST} 个的上限",
                "there are {} questions, over the limit of {MOST}",
                items.len()
            );
            survey.problems.push(Problem::new(&sheet.place, None, cause));
        }
    }
    items
}

pub fn known(mut sheets: Vec<Sheet>, survey: &mut Survey) -> Vec<Known> {
    for sheet in &mut sheets {
        survey.problems.append(&mut sheet.problems);
        sheet.rows.iter_mut().for_each(|row| survey.problems.append(&mut row.problems));
        survey.disclosure.hold(&sheet.place, None, t!("只用于调校回答", "it only tunes the answers"), None);
    }
    read(&sheets, survey, |row, question| {
        let missing = || {
            t!(
                "没有答案；展览里没有答案的，请写“无”",
                "it has no \"answer\" or \"答案\"; write 无 if the exhibition doesn't say"
            )
        };
        let spellings = parts(row.cells.get("answer").ok_or_else(missing)?);
        let spellings = spellings.filter(|spelling| !["无", "none"].contains(&letters(spelling).as_str()));
        Ok(Known { question: question.into(), spellings: spellings.map(str::to_owned).collect() })
    })
}

/// The sheets of answers that are published, with only their published cells.
fn published(sheets: Vec<Sheet>, survey: &mut Survey) -> Vec<Sheet> {
    let headers = |sheet: &Sheet| sheet.columns.iter().map(|column| column.key.clone()).collect::<Vec<_>>();
    let is_own = |sheet: &Sheet| sheet.name.to_lowercase().starts_with("answers.");
    let has_own_file = sheets.iter().any(is_own);
    let scope = Scope { name: "answers", title: "question", resolve: &meaning };
    let mut kept: Vec<Sheet> = Vec::new();
    for mut sheet in sheets {
        let is_further =
            (has_own_file && !is_own(&sheet)) || kept.first().is_some_and(|first| headers(first) != headers(&sheet));
        if (is_further || marks::is_doubtful(&sheet.name) || !ROWS.answer_titles.occur_in(&plain(&sheet.name)))
            && !survey.approves(Subject::Sheet, &sheet.name)
        {
            let cause = t!("这些问答未必是给观众看的", "these answers may not be for visitors");
            survey.disclosure.hold(&sheet.place, None, cause, Some(Subject::Sheet.line(&sheet.name)));
            continue;
        }
        privacy::keep_rows(&mut sheet, &scope, survey);
        let answered: Vec<bool> = sheet.rows.iter().map(|row| row.cells.contains_key("answer")).collect();
        privacy::keep_columns(&mut sheet, &scope, survey);
        // An answer that was only a phone number is now none.
        for (row, _) in sheet.rows.iter_mut().zip(answered).filter(|(_, was_answered)| *was_answered) {
            row.cells.entry("answer".into()).or_insert(FORBIDDING[0].into());
        }
        kept.push(sheet);
    }
    kept
}

/// With the article that holds the fixed answers, so that they can be read and cited like any other text.
pub fn rulings(sheets: Vec<Sheet>, survey: &mut Survey) -> (Vec<Ruling>, Option<Record>) {
    let record = RecordId::new(Kind::Article, ARTICLE);
    let rulings = read(&published(sheets, survey), survey, |row, question| {
        let [chinese, english] = ["answer", "answer_en"].map(|key| row.cells.get(key).cloned());
        let empty = || {
            t!(
                "答案是空的；请写上答案，不想回答的请写“不回答”",
                "the answer is empty; write one, or 不回答 or forbid to give none"
            )
        };
        let answer = either(chinese, english).ok_or_else(empty)?;
        let answer = (!FORBIDDING.contains(&letters(&answer.zh).as_str())).then_some(answer);
        let wordings = parts(question).map(|text| Wording { text: text.into(), ..Wording::default() }).collect();
        Ok(Ruling { wordings, answer, record: record.clone() })
    });
    let mut paragraphs = [String::new(), String::new()];
    for (question, answer) in
        rulings.iter().filter_map(|ruling| Some((&ruling.wordings.first()?.text, ruling.answer.as_ref()?)))
    {
        paragraphs[0] += &format!("# {question}\n{}\n", answer.zh);
        paragraphs[1] += &format!("{}\n", answer.en);
    }
    let fields = [
        ("name", "馆方答复"),
        ("name_en", "The curator's answers"),
        ("description", &paragraphs[0]),
        ("description_en", &paragraphs[1]),
    ];
    (rulings, (!paragraphs[0].is_empty()).then(|| Record::in_order(record, fields)))
}
