//! The curator's two tables of questions. `questions.csv` has known answers, which tune the outer loop.
//! Any other has answers that are fixed or forbidden. The Studio keeps its own of both kinds in the settings.

use std::collections::{BTreeMap, HashSet};

use docent_answer::ask::outer::Known;
use docent_shared::answer::MAX_QUESTION_CHARACTERS;
use docent_shared::record::{Kind, Record, RecordId};
pub use docent_shared::ruling::ARTICLE;
use docent_shared::ruling::{Ruling, Wording};

use super::columns::Meaning;
use super::privacy::{self, Scope};
use super::settings::{self, either};
use super::sheet::{Row, Sheet};
use super::survey::Survey;
use super::vocabulary::{COLUMNS, ROWS, letters, plain};
use super::{header, marks, withheld_answers};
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

/// A section of the settings that has answers by their questions, as a sheet.
fn from_settings(section: &str, answers: &BTreeMap<String, String>) -> Sheet {
    let mut rows = Vec::new();
    for (number, (question, answer)) in (1..).zip(answers) {
        let mut cells =
            BTreeMap::from([("question".to_owned(), question.clone()), ("answer".to_owned(), answer.clone())]);
        cells.retain(|_, text| !text.trim().is_empty());
        rows.push(Row { number, cells, ..Row::default() });
    }
    let place = format!("{} [{section}]", settings::FILE);
    Sheet { name: place.clone(), place, columns: Vec::new(), rows, problems: Vec::new(), has_loose_pictures: false }
}

pub fn known(mut sheets: Vec<Sheet>, survey: &mut Survey) -> Vec<Known> {
    for sheet in &mut sheets {
        survey.problems.append(&mut sheet.problems);
        sheet.rows.iter_mut().for_each(|row| survey.problems.append(&mut row.problems));
        survey.disclosure.hold(&sheet.place, None, t!("只用于调校回答", "it only tunes the answers"), None);
    }
    sheets.push(from_settings("known_answers", &survey.settings.known_answers));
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
    let mut main_headers: Option<Vec<String>> = None;
    for mut sheet in sheets {
        let is_further =
            (has_own_file && !is_own(&sheet)) || main_headers.as_ref().is_some_and(|main| *main != headers(&sheet));
        let is_in_doubt =
            is_further || marks::is_doubtful(&sheet.name) || !ROWS.answer_titles.occur_in(&plain(&sheet.name));
        let doubt = is_in_doubt.then(|| t!("这些问答未必是给观众看的", "these answers may not be for visitors"));
        let is_admitted = survey.admits_sheet(&sheet, scope.name, scope.title, doubt);
        // Holding the main sheet back must not put another in its place.
        if main_headers.is_none() && (is_admitted || survey.denies_sheet(&sheet)) {
            main_headers = Some(headers(&sheet));
        }
        if !is_admitted {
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
pub fn rulings(sheets: Vec<Sheet>, records: &[Record], survey: &mut Survey) -> (Vec<Ruling>, Option<Record>) {
    let record = RecordId::new(Kind::Article, ARTICLE);
    let mut own = from_settings("fixed_answers", &survey.settings.fixed_answers);
    for text in own.rows.iter_mut().flat_map(|row| row.cells.values_mut()) {
        survey.redact(text, settings::FILE, || None);
    }
    let own_count = own.rows.len();
    let mut sheets = published(sheets, survey);
    sheets.insert(0, own);
    let mut rulings = read(&sheets, survey, |row, question| {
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
    // An answer in the settings takes the place of a sheet's answer to the same question.
    let settled = rulings.iter().take(own_count).flat_map(|ruling| &ruling.wordings);
    let settled: HashSet<String> = settled.map(|wording| letters(&wording.text)).collect();
    for ruling in rulings.iter_mut().skip(own_count) {
        ruling.wordings.retain(|wording| !settled.contains(&letters(&wording.text)));
    }
    withheld_answers::hold_back(&mut rulings, records, survey);
    rulings.retain(|ruling| !ruling.wordings.is_empty());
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
