//! From the sheets of inheritors, projects and objects to records.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use docent_catalogue::normal::ProjectNumber;
use docent_shared::record::{Kind, Record, RecordId};

use super::ids::{self, Identity};
use super::privacy::{self, Scope};
use super::sheet::{Row, Sheet};
use super::survey::Survey;
use super::tables::{self, Table};
use super::vocabulary::{ROWS, letters, plain, split_brackets};
use super::{cells, columns, crafts, join, links, meanings, selection, settings};
use crate::office::Picture;
use crate::problem::{Problem, quoted};
use crate::t;

const MAX_NAME: usize = 200;

/// A record, and where it stands.
pub struct Listed {
    pub record: Record,
    pub identity: Identity,
    /// Those in its cells.
    pub pictures: Vec<Picture>,
    pub sheet: Rc<Sheet>,
    pub row: u64,
}

impl Listed {
    pub fn problem(&self, key: &str, cause: impl ToString) -> Problem {
        self.sheet.problem(Some(self.row), key, cause)
    }

    /// In words, for a message about `other`.
    pub fn place(&self, other: &Listed) -> String {
        if Rc::ptr_eq(&self.sheet, &other.sheet) {
            t!("第 {} 行", "row {}", self.row)
        } else {
            t!("{}，第 {} 行", "{}, row {}", self.sheet.place, self.row)
        }
    }
}

/// What is known of the rows that are held back.
#[derive(Default)]
pub struct Withheld {
    /// Their names, ids and accession numbers, as [`letters`]. Nothing is linked to one, or by one to a namesake.
    pub names: HashSet<String>,
    /// Those that a published twin's id depends on.
    pub twins: Vec<Identity>,
}

/// The rows of one kind.
#[derive(Default)]
pub struct Register {
    pub listed: Vec<Listed>,
    pub withheld: Withheld,
}

/// Projects, inheritors and objects, in that order, and the names of the rows that are held back.
pub fn read(tables: Vec<Table>, survey: &mut Survey) -> (Vec<Listed>, HashSet<String>) {
    // A misspelt name would publish the column that it was meant to keep back.
    let columns = || tables.iter().flat_map(|table| &table.sheet.columns);
    for name in &survey.settings.unpublished_columns {
        if !columns().any(|column| privacy::names(name, column) || column.path.contains(name)) {
            let cause = t!(
                "unpublished_columns 中的这一列，哪张表里都没有；请核对写法",
                "unpublished_columns names this column, which no sheet has; check its spelling"
            );
            survey.problems.push(Problem::new(settings::FILE, None, cause).with(quoted(name)));
        }
    }
    let has_projects = tables.iter().any(|table| table.kind == Kind::Project && table.is_register());
    let (mut published, held) = selection::select(tables, survey);
    let mut registers: [Register; 3] = Default::default();
    let place = |kind: Kind| tables::KINDS.iter().position(|&own| own == kind).unwrap_or_default();
    for table in held.iter().filter(|table| table.has_own_name) {
        let identities = ids::Reader::of(&table.sheet, table.kind, survey);
        registers[place(table.kind)]
            .withheld
            .twins
            .extend(table.sheet.rows.iter().filter_map(|row| identities.twin(row)));
    }
    for kind in tables::KINDS {
        settle_numbers(published.iter_mut().filter(|table| table.kind == kind).map(|table| &mut table.sheet).collect());
    }
    for table in published {
        registers[place(table.kind)].add(table.kind, table.sheet, survey);
    }
    for (register, kind) in registers.iter_mut().zip(tables::KINDS) {
        ids::assign(register, kind, survey);
    }
    let [mut people, mut projects, mut objects] = registers;
    if projects.listed.is_empty() && projects.withheld.names.is_empty() && !has_projects {
        projects.listed = crafts::of(&mut people.listed);
    }
    join::join(&mut people.listed, &projects, survey);
    join::join(&mut objects.listed, &projects, survey);
    links::link(&mut people, &mut objects.listed);

    let registers = [projects, people, objects];
    let mut withheld: HashSet<String> =
        registers.iter().flat_map(|register| register.withheld.names.iter().cloned()).collect();
    let mut withheld_people = registers[1].withheld.names.clone();
    let listed: Vec<Listed> = registers.into_iter().flat_map(|register| register.listed).collect();
    let public: HashSet<String> = listed.iter().flat_map(|listed| marks(&listed.record.fields)).collect();
    for table in held.iter().filter(|table| survey.denies_sheet(&table.sheet)) {
        for mark in table.sheet.rows.iter().flat_map(|row| marks(&row.cells)).filter(|mark| !public.contains(mark)) {
            withheld_people.extend((table.kind == Kind::Inheritor).then(|| mark.clone()));
            withheld.insert(mark);
        }
    }
    // A single character is too often a part of a word.
    survey.withheld_people =
        withheld_people.into_iter().filter(|name| name.len() > 3 && !public.contains(name)).collect();
    (listed, withheld)
}

/// The letters of a row's name and of its accession number.
fn marks(cells: &BTreeMap<String, String>) -> Vec<String> {
    ["name", "accession_number"].into_iter().filter_map(|key| cells.get(key)).map(|mark| letters(mark)).collect()
}

impl Register {
    fn add(&mut self, kind: Kind, mut sheet: Sheet, survey: &mut Survey) {
        // An export has every kind in one table.
        let is_other = |id: &String| RecordId(id.clone()).kind().is_some_and(|own| own != kind);
        let others: Vec<Row> = sheet.rows.extract_if(.., |row| row.cells.get("record").is_some_and(is_other)).collect();
        for row in others {
            let cause = t!("是另一类记录，未予采用", "a record of another kind, which is left out");
            survey.warnings.push(sheet.problem(Some(row.number), "record", cause));
        }
        if sheet.has_loose_pictures {
            let cause = t!(
                "无法确定其中的图片属于哪一行，未予采用；请另存为 .xlsx",
                "it has pictures that can't be placed in their rows, and are left out; save it as .xlsx"
            );
            survey.warnings.push(Problem::new(&sheet.place, None, cause));
        }

        let scope = Scope { name: &tables::plural(kind), title: "name", resolve: &|path| columns::meaning(path, kind) };
        let identities = ids::Reader::of(&sheet, kind, survey);
        for row in privacy::keep_rows(&mut sheet, &scope, survey) {
            self.withheld.names.extend(marks(&row.cells));
            self.withheld.names.extend(row.cells.get("id").filter(|_| kind == Kind::Project).map(|id| letters(id)));
            self.withheld.twins.extend(identities.twin(&row));
        }
        let identities: Vec<Identity> = sheet.rows.iter().map(|row| identities.of_row(row)).collect();
        // Only now, so that what the curator says of a column changes neither the rows held back nor a derived id.
        let unknown = meanings::apply(&mut sheet, kind, survey);
        privacy::keep_columns(&mut sheet, &scope, survey);
        meanings::offer(&sheet, unknown, survey);
        if kind == Kind::Inheritor
            && ["project_name", "project_id", "project_number"].iter().all(|key| sheet.column(key).is_none())
        {
            let cause = t!(
                "没有表头为“项目名称”的列，传承人不会关联到项目，拍卡片也难以确认是谁",
                "no column is headed 项目名称 or project, so its people have no craft, and their cards are hard to link"
            );
            survey.warnings.extend((sheet.columns.len() > 3).then(|| Problem::new(&sheet.place, None, cause)));
        }

        let mut rows = std::mem::take(&mut sheet.rows);
        repeat_dittos(&mut rows);
        let sheet = Rc::new(sheet);
        for (row, identity) in rows.into_iter().zip(identities) {
            let Some(record) = record(&sheet, row.number, row.cells, survey) else { continue };
            let pictures = row.pictures.into_iter().map(|(_, picture)| picture).collect();
            self.listed.push(Listed { record, identity, pictures, sheet: sheet.clone(), row: row.number });
        }
    }
}

/// In the sheets of one kind, 编号 is a project's number or a row's id, as its cells show.
fn settle_numbers(mut sheets: Vec<&mut Sheet>) {
    let column = |sheet: &Sheet| sheet.columns.iter().map(|column| column.key.clone()).find(|key| plain(key) == "编号");
    let cells = |sheet: &Sheet| {
        let key = column(sheet);
        sheet.rows.iter().filter_map(|row| row.cells.get(key.as_ref()?).cloned()).collect::<Vec<String>>()
    };
    let is_project_number = |text: &String| ProjectNumber::parse(text).is_some_and(|number| number.numeral.is_some());
    // A count that starts again in each section or sheet is no id.
    let mut seen = HashSet::new();
    let is_unique =
        sheets.iter().flat_map(|sheet| cells(sheet)).all(|text| is_project_number(&text) || seen.insert(text));
    for sheet in &mut sheets {
        let texts = cells(sheet);
        let key = if 2 * texts.iter().filter(|text| is_project_number(text)).count() > texts.len() {
            "project_number"
        } else {
            "id"
        };
        if let Some(old) = column(sheet).filter(|_| sheet.column(key).is_none() && (key != "id" || is_unique)) {
            sheet.rekey(&old, key);
        }
    }
}

/// 同上 takes the cell above. Under a row that is held back, it takes nothing.
fn repeat_dittos(rows: &mut [Row]) {
    for place in 0..rows.len() {
        let (earlier, rest) = rows.split_at_mut(place);
        let row = &mut rest[0];
        let above = earlier.last().filter(|above| above.number + 1 == row.number);
        for (key, text) in row.cells.iter_mut().filter(|(_, text)| ROWS.dittos.has(text)) {
            *text = above.and_then(|above| above.cells.get(key)).cloned().unwrap_or_default();
        }
    }
}

fn record(sheet: &Sheet, row: u64, mut fields: BTreeMap<String, String>, survey: &mut Survey) -> Option<Record> {
    cells::separate(&mut fields, sheet.column("living").map_or("", |column| &column.header));
    for (key, text) in &mut fields {
        let (tidied, doubt) = cells::tidy(key, text);
        survey.warnings.extend(doubt.map(|doubt| sheet.problem(Some(row), key, doubt).with(quoted(text))));
        *text = tidied;
    }
    // 尺寸（厘米） has the unit that its cells leave out.
    let unit = sheet.column("size").map(|column| split_brackets(&plain(&column.header)).1).unwrap_or_default();
    if let Some(size) =
        fields.get_mut("size").filter(|size| size.ends_with(|c: char| c.is_ascii_digit()) && !unit.is_empty())
    {
        *size += &format!("（{unit}）");
    }
    fields.retain(|_, text| !text.is_empty());
    let cause = match fields.get("name") {
        None => t!("名称是空的；请填上，或删去这一行", "the name is empty; fill it in, or delete the row"),
        Some(name) if name.chars().count() > MAX_NAME => {
            t!("名称超过了 {MAX_NAME} 字的上限", "the name is over the limit of {MAX_NAME} characters")
        }
        Some(_) => {
            let mut order: Vec<String> = Vec::new();
            for key in sheet.columns.iter().map(|column| &column.key).chain(fields.keys()) {
                if fields.contains_key(key) && !order.contains(key) {
                    order.push(key.clone());
                }
            }
            return Some(Record { fields, order, ..Record::default() });
        }
    };
    survey.problems.push(sheet.problem(Some(row), "name", cause));
    None
}
