//! The rows of a table that are no records: totals, signatures, headings, and the header of a further table.

use docent_catalogue::normal;
use docent_catalogue::text::fold;

use super::columns::Meaning;
use super::privacy::Scope;
use super::sheet::{Column, Row, Sheet};
use super::vocabulary::ROWS;

pub enum Note {
    /// A form that was numbered in advance.
    Blank,
    Footer,
    Heading,
    Header,
}

/// 合计, 共25人 or 填表人：张三, but not 共和县.
fn is_footer(text: &str) -> bool {
    let start = fold(&text.chars().take(20).collect::<String>());
    let ends_word = |rest: &str| rest.is_empty() || rest.starts_with(|c: char| c.is_ascii_digit() || ":(".contains(c));
    ROWS.footers.iter().any(|word| {
        start.trim_start_matches('(').strip_prefix(word).is_some_and(|rest| ends_word(rest.trim_end_matches(')')))
    })
}

/// 一、传统技艺 or （二）省级.
pub fn is_numbered(text: &str) -> bool {
    fold(text).trim_start_matches(|c: char| "(一二三四五六七八九十".contains(c)).starts_with(['、', ')'])
}

/// That, or 省级（5人）, or a whole sentence.
fn is_heading(text: &str) -> bool {
    let folded = fold(text);
    let before_unit = ["人)", "名)", "项)"].iter().find_map(|unit| folded.strip_suffix(unit));
    is_numbered(text)
        || before_unit.is_some_and(|rest| rest.ends_with(|c: char| c.is_ascii_digit()))
        || folded.contains('。')
}

fn is_date(text: &str) -> bool {
    text.starts_with(char::is_numeric) && text.len() > 4 && normal::date(text).is_some()
}

/// Tells a table's records from its other rows.
pub struct Notes<'a> {
    sheet: &'a Sheet,
    scope: &'a Scope<'a>,
    /// The key of the column that counts the rows, if most of them have a number there.
    serial: Option<&'a str>,
}

impl<'a> Notes<'a> {
    pub fn of(rows: &[Row], sheet: &'a Sheet, scope: &'a Scope) -> Self {
        let serial =
            sheet.columns.iter().find(|column| column.meaning == Meaning::Serial).map(|column| column.key.as_str());
        let is_used = |key: &&str| 2 * rows.iter().filter(|row| Self::is_counted(row, key)).count() >= rows.len();
        Self { sheet, scope, serial: serial.filter(is_used) }
    }

    fn is_counted(row: &Row, serial: &str) -> bool {
        row.cells.get(serial).is_some_and(|text| text.trim_end_matches(['.', '、']).parse::<f64>().is_ok())
    }

    /// `None` for a record.
    pub fn kind(&self, row: &Row) -> Option<Note> {
        let is_content = |column: &&Column| {
            row.cells.contains_key(&column.key)
                && !(column.meaning == Meaning::Serial && Self::is_counted(row, &column.key))
        };
        let mut content = self.sheet.columns.iter().filter(|column| !column.is_empty).filter(is_content);
        let Some(first_column) = content.next() else { return Some(Note::Blank) };
        let first = &row.cells[&first_column.key];
        let is_alone = content.next().is_none();
        let title = row.cells.get(self.scope.title);
        // A question may be anything, even 联系电话.
        if self.scope.title != "name" {
            return (row.is_banner || (title.is_none() && is_footer(first))).then_some(Note::Footer);
        }
        if !is_alone && self.is_header(row) {
            return Some(Note::Header);
        }
        let is_uncounted = self.serial.is_some_and(|serial| !Self::is_counted(row, serial));
        let is_example = first_column.meaning == Meaning::Serial && first.contains('例');
        let Some(name) = title else {
            if row.cells.values().any(|text| is_footer(text) && (text == first || text.contains([':', '：']))) {
                return Some(Note::Footer);
            }
            let is_stray = self.sheet.columns.len() > 2 && !(row.cells.contains_key("id") && first.is_ascii());
            let is_note = |text: &String| is_heading(text) || text.contains([':', '：']) || is_date(text);
            return (row.is_banner || (is_alone && is_stray) || row.cells.values().all(is_note))
                .then_some(Note::Heading);
        };
        // An object may be called 蜡染：背扇 or 1949, but no person is.
        let is_no_person = self.scope.name == "inheritors"
            && (name.contains([':', '：']) || is_date(name) || name.starts_with(|c: char| c.is_ascii_digit()));
        let is_total = first_column.meaning == Meaning::Serial && is_footer(first);
        if is_footer(name)
            || is_total
            || (is_footer(first) && name.starts_with(|c: char| c.is_ascii_digit()))
            || is_no_person
        {
            return Some(Note::Footer);
        }
        let is_lone_note = is_alone
            && (row.is_banner
                || (is_uncounted && name.chars().count() > 4)
                || (self.sheet.columns.len() > 1 && is_heading(name)));
        (is_lone_note || is_example || ROWS.placeholders.has(&fold(name))).then_some(Note::Heading)
    }

    fn is_header(&self, row: &Row) -> bool {
        let meaning = |text: &String| (self.scope.resolve)(std::slice::from_ref(text));
        let has_header_word = row.cells.values().any(|text| matches!(text.as_str(), "姓名" | "名称" | "序号"));
        let is_name_header = |name: &String| name.len() < 30 && meaning(name) == Meaning::Field("name".into());
        has_header_word
            || (row.cells.get("name").is_some_and(is_name_header)
                && row.cells.values().filter(|text| meaning(text).is_known()).count() > 1)
    }
}
