//! The curator's two tables of questions. `questions.csv` has known answers, which tune the outer loop.
//! `answers.csv` has answers that are fixed or forbidden.

use docent_engine::ask::MAX_QUESTION_CHARACTERS;
use docent_engine::ask::outer::Known;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::ruling::{Ruling, Wording};

use super::columns::{is_one_of, plain};
use super::files::Files;
use super::grid::EXTENSIONS;
use super::settings::either;
use super::sheet::{self, Row, Sheet};
use super::{Findings, Problem};

pub const STEMS: [&str; 2] = ["questions", "answers"];
const MOST: usize = 500;
const FORBIDDEN: &str = "不回答|禁止|禁止回答|不答|forbid|forbidden";

fn key(header: &str) -> Option<String> {
    let keys =
        [("question", "question|问题"), ("answer", "answer|答案|回答"), ("answer_en", "answeren|英文答案|英文回答")];
    keys.into_iter().find(|(_, names)| is_one_of(&plain(header), names)).map(|(key, _)| key.into())
}

fn parts(cell: &str) -> impl Iterator<Item = &str> {
    cell.split(['|', '｜']).map(str::trim).filter(|part| !part.is_empty())
}

/// What `item` makes of each row and its question.
fn read<T>(
    files: &Files,
    names: &[String],
    stem: &str,
    findings: &mut Findings,
    item: impl Fn(&Sheet, &Row, &str) -> Result<T, Problem>,
) -> Vec<T> {
    let mut items = Vec::new();
    for file in names.iter().filter(|name| super::is_called(name, stem, &EXTENSIONS)) {
        for sheet in sheet::read(files, file, &key, (&["question"], "\"question\" or \"问题\""), findings) {
            let read = |row: &Row| match row.cells.get("question").filter(|question| parts(question).next().is_some()) {
                None => Err(sheet.problem(Some(row.number), "question", "the question is empty")),
                Some(question) if parts(question).any(|one| one.chars().count() > MAX_QUESTION_CHARACTERS) => {
                    Err(sheet.problem(
                        Some(row.number),
                        "question",
                        format!("the question has over {MAX_QUESTION_CHARACTERS} characters"),
                    ))
                }
                Some(question) => item(&sheet, row, question).map(Some),
            };
            items.extend(sheet.rows.iter().filter_map(|row| findings.take(read(row))));
        }
        if items.len() > MOST {
            findings.problems.push(Problem::new(
                file,
                None,
                format!("it has {} questions, over the limit of {MOST}", items.len()),
            ));
        }
    }
    items
}

pub fn known(files: &Files, names: &[String], findings: &mut Findings) -> Vec<Known> {
    read(files, names, STEMS[0], findings, |sheet, row, question| {
        let missing = || {
            sheet.problem(
                Some(row.number),
                "answer",
                "it has no \"answer\" or \"答案\"; write 无 if the exhibition doesn't say",
            )
        };
        let spellings = parts(row.cells.get("answer").ok_or_else(missing)?)
            .filter(|spelling| !is_one_of(&plain(spelling), "无|none"));
        Ok(Known { question: question.into(), spellings: spellings.map(str::to_owned).collect() })
    })
}

/// With the article that holds the fixed answers, so that they can be read and cited like any other text.
pub fn rulings(files: &Files, names: &[String], findings: &mut Findings) -> (Vec<Ruling>, Option<Record>) {
    let record = RecordId::new(Kind::Article, "answers.csv");
    let rulings = read(files, names, STEMS[1], findings, |sheet, row, question| {
        let [chinese, english] = ["answer", "answer_en"].map(|key| row.cells.get(key).cloned());
        let empty = || {
            sheet.problem(
                Some(row.number),
                "answer",
                "the answer is empty; write one, or 不回答 or forbid to give none",
            )
        };
        let answer = Some(either(chinese, english).ok_or_else(empty)?)
            .filter(|answer| !is_one_of(&plain(&answer.zh), FORBIDDEN));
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
    (rulings, (!paragraphs[0].is_empty()).then(|| Record::new(record, fields)))
}
