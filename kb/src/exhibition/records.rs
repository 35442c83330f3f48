//! From the rows of a sheet to records with lasting ids.

use std::collections::HashMap;

use docent_engine::card::normal;
use docent_engine::text::fold;
use docent_shared::field::Field;
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::site::content_hash;

use super::files::Files;
use super::sheet::{self, Columns, Row};
use super::{Problem, columns};

pub fn read(files: &Files, stem: &str, kind: Kind, warnings: &mut Vec<Problem>) -> Result<Vec<Record>, Problem> {
    let mut sheets = Vec::new();
    for file in ["csv", "jsonl"].map(|extension| format!("{stem}.{extension}")) {
        sheets.extend(files.text(&file)?.map(|text| (file, text)));
    }
    let workbook = format!("{stem}.xlsx");
    match &sheets[..] {
        [] if files.bytes(&workbook)?.is_some() => {
            Err(Problem::new(&workbook, None, format!("workbooks can't be read; save it as {stem}.csv")))
        }
        [] => Ok(Vec::new()),
        [(file, text)] => {
            let required = ["name", if kind == Kind::Inheritor { "姓名" } else { "名称" }];
            let columns = Columns { key: &|header| columns::key(header, kind), required };
            let rows = if file.ends_with(".csv") { sheet::csv } else { sheet::json_lines }(file, text, &columns);
            records(file, rows?, kind, warnings)
        }
        [(file, _), (other, _), ..] => Err(Problem::new(file, None, format!("{other} is here too; keep one of them"))),
    }
}

fn records(file: &str, rows: Vec<Row>, kind: Kind, warnings: &mut Vec<Problem>) -> Result<Vec<Record>, Problem> {
    let mut seen: HashMap<RecordId, u64> = HashMap::new();
    let mut records = Vec::new();
    for Row { number, mut cells } in rows.into_iter().filter(|row| !row.cells.is_empty()) {
        let problem = |cause: String| Problem::new(file, Some(number), cause);
        if !cells.contains_key("name") {
            return Err(problem("the name is empty".into()));
        }
        // Data tools save a column of whole numbers as 12.0 once it has a gap.
        for key in ["id", "project_id", "batch", "batch_year"] {
            if let Some(whole) =
                cells.get(key).and_then(|text| text.strip_suffix(".0")).filter(|whole| whole.parse::<u64>().is_ok())
            {
                cells.insert(key.into(), whole.to_owned());
            }
        }
        for field in [Field::ProjectNumber, Field::BirthDate] {
            cells.entry(field.key().into()).and_modify(|text| *text = normal::value(field, text));
        }
        if let Some(date) = cells.get("birth_date").filter(|date| normal::date(date).is_none()) {
            warnings.push(problem(format!(
                "the birth date \"{date}\" is shown as written, but can't help to link a card; write it as 1953-07"
            )));
        }
        let given = cells.remove("id");
        let mut record = Record { id: RecordId::default(), fields: cells };
        record.id = RecordId::new(kind, &given.unwrap_or_else(|| derived_id(&record)));
        if let Some(first) = seen.insert(record.id.clone(), number) {
            return Err(problem(format!(
                "it would be {}, as row {first} is; give each row an id of its own",
                record.id
            )));
        }
        records.push(record);
    }
    Ok(records)
}

/// For a row without an id. Printed links point at it, so it rests only on who or what the row is, and
/// must never change.
fn derived_id(record: &Record) -> String {
    let identity = ["name", "project_name", "applicant"].map(|key| fold(record.get(key).unwrap_or_default()));
    content_hash(identity.join("|").as_bytes())[..10].to_owned()
}

/// Gives each inheritor without a `project_id` the one project of that name and applicant, and reports
/// those whose `project_id` leads nowhere.
pub fn join(inheritors: &mut [Record], projects: &[Record]) -> Option<Problem> {
    let mut by_name: HashMap<String, Vec<&Record>> = HashMap::new();
    projects.iter().for_each(|project| by_name.entry(fold(project.name())).or_default().push(project));
    let ids: std::collections::HashSet<&RecordId> = projects.iter().map(|project| &project.id).collect();

    let mut lost = Vec::new();
    for person in inheritors {
        if let Some(project) = person.project() {
            lost.extend((!ids.contains(&project)).then(|| person.name().to_owned()));
            continue;
        }
        let named = person.get("project_name").and_then(|name| by_name.get(&fold(name))).into_iter().flatten();
        let fitting = |project: &&&Record| {
            person.get("applicant").zip(project.get("applicant")).is_none_or(|(own, listed)| fold(own) == fold(listed))
        };
        if let [project] = named.filter(fitting).collect::<Vec<_>>()[..] {
            person.fields.extend(project.id.0.split_once(':').map(|(_, id)| ("project_id".to_owned(), id.to_owned())));
        }
    }
    let cause = format!("{} have a project_id that no project has, such as {}", lost.len(), lost.first()?);
    Some(Problem::new("inheritors", None, cause))
}
