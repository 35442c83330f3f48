//! `questions.csv`: the curator's questions with known answers, for the outer loop.

use docent_engine::ask::MAX_QUESTION_CHARACTERS;
use docent_engine::ask::outer::Known;
use docent_engine::text::fold;

use super::Problem;
use super::files::Files;
use super::sheet::{self, Columns, Row};

const FILE: &str = "questions.csv";
const MOST: usize = 500;

fn key(header: &str) -> String {
    match fold(header).as_str() {
        "question" | "问题" => "question".into(),
        "answer" | "答案" => "answer".into(),
        _ => header.trim().into(),
    }
}

pub fn read(files: &Files) -> Result<Vec<Known>, Problem> {
    let Some(text) = files.text(FILE)? else { return Ok(Vec::new()) };
    let rows = sheet::csv(FILE, &text, &Columns { key: &key, required: ["question", "问题"] })?;
    let known = |Row { number, mut cells }: Row| {
        let problem = |cause: String| Problem::new(FILE, Some(number), cause);
        let question = cells.remove("question").ok_or_else(|| problem("the question is empty".into()))?;
        if question.chars().count() > MAX_QUESTION_CHARACTERS {
            return Err(problem(format!("the question has over {MAX_QUESTION_CHARACTERS} characters")));
        }
        let answer = cells.remove("answer");
        let answer = answer.ok_or_else(|| {
            problem("it has no \"answer\" or \"答案\"; write 无 if the exhibition doesn't say".into())
        })?;
        let spellings = answer
            .split(['|', '｜'])
            .map(str::trim)
            .filter(|spelling| !["", "无", "none"].contains(&fold(spelling).as_str()));
        Ok(Known { question, spellings: spellings.map(str::to_owned).collect() })
    };
    let known: Vec<Known> =
        rows.into_iter().filter(|row| !row.cells.is_empty()).map(known).collect::<Result<_, _>>()?;
    if known.len() > MOST {
        return Err(Problem::new(FILE, None, format!("it has {} questions, over the limit of {MOST}", known.len())));
    }
    Ok(known)
}
