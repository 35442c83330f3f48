//! Finds the tables of a folder, and tells by their headers what each lists.

use docent_catalogue::text::fold;
use docent_shared::record::Kind;

use super::columns::{self, Meaning};
use super::header::{self, Header};
use super::sheet::Sheet;
use super::survey::Survey;
use super::vocabulary::plain;
use super::{ids, questions};
use crate::office::grid::{self, Grid};
use crate::problem::Problem;
use crate::t;

/// Of equally likely kinds, the first is taken.
pub const KINDS: [Kind; 3] = [Kind::Inheritor, Kind::Project, Kind::Object];

/// How much each sign of a kind counts. A field among the kind's `signs` counts 1.
const OWN_NAME: f32 = 2.5;
const TITLE_WORD: f32 = 1.0;
const PERSONAL_NAME_HEADER: f32 = 3.0;
const OBJECT_NAME_HEADER: f32 = 2.5;
const PROJECT_NAME_HEADER: f32 = 1.0;
const INHERITOR_NAME_HEADER: f32 = 0.75;

/// Any office list may have these, so one alone is no evidence.
const COMMON_SIGNS: [&str; 5] = ["level", "batch", "description", "size", "accession_number"];

/// A sheet of inheritors, projects or objects.
pub struct Table {
    pub kind: Kind,
    pub sheet: Sheet,
    pub file: String,
    /// What stands above its header, folded.
    pub titles: Vec<String>,
    /// Its file is called `inheritors.xlsx` or the like.
    pub has_own_name: bool,
    /// Something beside its having names says that it is a list for the exhibition, and not one of staff or of costs.
    pub has_evidence: bool,
    pub naming: Naming,
    /// How many of its kind's own fields it has.
    pub signs: usize,
    /// How many tables come before it in its file.
    pub position: usize,
}

/// What says that a table is of its kind, beside its columns. A later one says it more surely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    None,
    /// The header of its names, or the name of a file whose first table it is.
    Loose,
    /// Its sheet's name or its title.
    Own,
}

#[derive(Default)]
pub struct Tables {
    pub records: Vec<Table>,
    /// Answers that are fixed or forbidden.
    pub answers: Vec<Sheet>,
    /// Questions with known answers.
    pub questions: Vec<Sheet>,
}

/// As approvals and file names have it.
pub fn plural(kind: Kind) -> String {
    format!("{}s", kind.prefix())
}

fn stem(file: &str) -> String {
    plain(file.rsplit_once('.').map_or(file, |(stem, _)| stem))
}

/// The kind that a file or a sheet is called after, with nothing else in its name.
fn kind_called(name: &str) -> Option<Kind> {
    match name {
        "objects" | "展品" | "藏品" => Some(Kind::Object),
        _ => ids::kind_of_format_1(name),
    }
}

/// The kind that a title speaks of last, as 非遗项目传承人名单 does of people.
fn kind_mentioned(title: &str) -> Option<Kind> {
    // 名录 only counts alone, since 传承人名录 is of people.
    let title = title.replace("人名录", "人").replace("品名录", "品");
    let place = |kind: Kind| columns::vocabulary(kind).titles.iter().filter_map(|word| title.rfind(word)).max();
    KINDS.into_iter().filter_map(|kind| Some((place(kind)?, kind))).max_by_key(|&(at, _)| at).map(|(_, kind)| kind)
}

pub fn find(survey: &mut Survey) -> Tables {
    let mut tables = Tables::default();
    let mut files = survey.files.with_extension("", false, &grid::EXTENSIONS);
    files.retain(|file| !crate::translations::is_named_so(file));
    let has_own_names = files.iter().any(|file| kind_called(&stem(file)).is_some());
    for file in files.into_iter().filter(|file| !file.starts_with('_')) {
        survey.claim(&file);
        let name = stem(&file);
        let is_meant = kind_called(&name).is_some() || questions::STEMS.contains(&name.as_str());
        let grids = match survey.files.bytes(&file).and_then(|bytes| grid::read(&file, &bytes)) {
            Ok(grids) => grids,
            Err(problem) => {
                // An office's other workbooks, locked or not, need not stop a build.
                let matters =
                    is_meant || (!has_own_names && (kind_mentioned(&name).is_some() || !problem.rows.is_empty()));
                survey.disclosure.hold(&file, None, problem.cause.clone(), None);
                if matters { &mut survey.problems } else { &mut survey.warnings }.push(problem);
                continue;
            }
        };
        if grids.iter().all(|grid| grid.lines.is_empty() && !grid.is_hidden) {
            let cause =
                t!("文件是空的；如果它本该有内容，请重新导出", "it is empty; if it should have rows, export it again");
            survey.disclosure.hold(&file, None, cause.clone(), None);
            survey.warnings.push(Problem::new(&file, None, cause));
            continue;
        }
        let mut unknown = Vec::new();
        let mut position = 0;
        for grid in visible(&grids, survey) {
            match (questions::sheet(grid), table(grid, position)) {
                (Some(sheet), _) if name == "questions" => tables.questions.push(sheet),
                (Some(sheet), table) if name == "answers" || (table.is_none() && questions::has_answers(&sheet)) => {
                    tables.answers.push(sheet);
                }
                (_, Some(table)) if !questions::STEMS.contains(&name.as_str()) => tables.records.push(table),
                _ => {
                    unknown.push(grid.place());
                    continue;
                }
            }
            position += 1;
        }
        let cause = match questions::STEMS.contains(&name.as_str()) {
            true => t!("没有表头为“问题”的列", "no column is headed \"question\" or \"问题\""),
            false => t!(
                "前十行中没有表头为“姓名”“项目名称”或“展品名称”的列；如果这是传承人、项目或展品的表，请改一下表头",
                "no column is headed \"name\", \"姓名\" or \"名称\" in its first ten rows; if it lists people, projects or objects, rename that column"
            ),
        };
        for place in unknown {
            survey.disclosure.hold(&place, None, cause.clone(), None);
            if position == 0 {
                if is_meant { &mut survey.problems } else { &mut survey.warnings }
                    .push(Problem::new(&place, None, &cause));
            }
        }
    }
    tables
}

/// The sheets that can be seen and hold anything. The others are listed as held back.
pub fn visible<'a>(grids: &'a [Grid], survey: &mut Survey) -> Vec<&'a Grid> {
    let (shown, others): (Vec<&Grid>, Vec<&Grid>) = grids.iter().partition(|grid| !grid.lines.is_empty());
    for grid in others {
        let cause = match grid.is_hidden {
            true => t!("是隐藏的工作表；如要使用，请取消隐藏", "a hidden sheet; to use it, unhide it"),
            false => t!("是空的", "empty"),
        };
        survey.disclosure.hold(&grid.place(), None, cause, None);
    }
    shown
}

/// One way to read a grid.
struct Reading {
    kind: Kind,
    header: Header,
    meanings: Vec<Meaning>,
    /// The plain header of its names.
    name_header: String,
}

impl Reading {
    fn of(grid: &Grid, kind: Kind) -> Option<Self> {
        let header = header::find(grid, &|path| columns::meaning(path, kind), &["name"])?;
        let meanings: Vec<Meaning> = header.paths.values().map(|path| columns::meaning(path, kind)).collect();
        let names = header.paths.values().zip(&meanings).filter(|(_, meaning)| meaning.key() == Some("name"));
        let name_header = names.filter_map(|(path, _)| path.last()).map(|header| plain(header)).collect();
        Some(Self { kind, header, meanings, name_header })
    }

    fn has(&self, key: &str) -> bool {
        self.meanings.iter().any(|meaning| meaning.key() == Some(key))
    }

    fn signs(&self) -> usize {
        columns::vocabulary(self.kind).signs.iter().filter(|key| self.has(key)).count()
    }

    /// How much the header of its names speaks for its kind.
    fn name_weight(&self) -> f32 {
        match (self.kind, kind_mentioned(&self.name_header) == Some(self.kind)) {
            (Kind::Inheritor, false) if self.name_header.contains("姓名") => PERSONAL_NAME_HEADER,
            (_, false) => 0.0,
            (Kind::Inheritor, true) => INHERITOR_NAME_HEADER,
            (Kind::Object, true) => OBJECT_NAME_HEADER,
            (_, true) => PROJECT_NAME_HEADER,
        }
    }
}

/// The reading that its headers and its names speak for most.
fn best_reading(grid: &Grid, file_name: &str, sheet_name: &str) -> Option<Reading> {
    let called = kind_called(sheet_name).or(kind_called(file_name));
    let mentioned = kind_mentioned(sheet_name).or(kind_mentioned(file_name));
    let mut readings: Vec<Reading> = KINDS.into_iter().filter_map(|kind| Reading::of(grid, kind)).collect();

    // A people's sheet never turns into projects, even if its column of names is not recognised.
    let has_people = readings.iter().any(|reading| reading.kind == Kind::Inheritor);
    let is_of_people = |reading: &Reading| {
        let has_names = reading.header.paths.values().any(|path| plain(&path.concat()).starts_with("姓名"));
        let is_named_so = has_names || mentioned == Some(Kind::Inheritor);
        let has_bearers = mentioned == Some(Kind::Project)
            && !has_names
            && (reading.has("protection_unit") || (!has_people && called.is_some()));
        let is_personal = (reading.has("gender") || reading.has("birth_date")) && !has_bearers;
        is_personal || (!has_people && is_named_so && reading.signs() < 2)
    };
    if readings.iter().any(|reading| reading.kind == Kind::Project && is_of_people(reading)) {
        readings
            .retain(|reading| reading.kind == Kind::Inheritor || (reading.kind == Kind::Object && reading.signs() > 1));
    }
    // Format 1 had no objects, and exhibits that went in as projects keep their ids.
    let was_of_projects = ids::kind_of_format_1(file_name) == Some(Kind::Project) && called != Some(Kind::Object);
    if was_of_projects && readings.iter().any(|reading| reading.kind == Kind::Project) {
        readings.retain(|reading| reading.kind != Kind::Object);
    }
    let score = |reading: &Reading| {
        let by_name = match Some(reading.kind) {
            kind if kind == called => OWN_NAME,
            kind if kind == mentioned => TITLE_WORD,
            _ => 0.0,
        };
        reading.signs() as f32 + reading.name_weight() + by_name
    };
    readings.into_iter().rev().max_by(|a, b| score(a).total_cmp(&score(b)))
}

fn table(grid: &Grid, position: usize) -> Option<Table> {
    let file_name = stem(&grid.file);
    let sheet_name = grid.sheet.as_deref().map(plain).unwrap_or_default();
    let best = best_reading(grid, &file_name, &sheet_name)?;
    let kind = best.kind;
    let titles: Vec<String> =
        grid.lines.range(..best.header.first_row).flat_map(|(_, line)| line.texts()).map(fold).collect();

    let mentions = |title: &String| kind_mentioned(title) == Some(kind);
    let is_in_file_name = position == 0 && mentions(&file_name);
    let has_object_header = kind == Kind::Object && best.header.paths.values().flatten().any(mentions);
    let naming = if mentions(&sheet_name) || titles.iter().any(mentions) {
        Naming::Own
    } else if is_in_file_name || mentions(&best.name_header) || has_object_header {
        Naming::Loose
    } else {
        Naming::None
    };
    let signs = best.signs();
    let has_own_sign =
        signs > COMMON_SIGNS.iter().filter(|key| best.has(key)).count() || (kind != Kind::Object && signs > 1);
    let has_header_sign = naming == Naming::Loose && (signs > 0 || best.has("category") || kind == Kind::Object);
    Some(Table {
        kind,
        sheet: Sheet::under(grid, &best.header, &|path| columns::meaning(path, kind)),
        file: grid.file.clone(),
        titles,
        has_own_name: kind_called(&file_name).is_some(),
        has_evidence: naming == Naming::Own || is_in_file_name || has_own_sign || has_header_sign,
        naming,
        signs,
        position,
    })
}
