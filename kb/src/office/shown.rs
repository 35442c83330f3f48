//! A number as its cell's format shows it.

use calamine::{ExcelDateTime, ExcelDateTimeType};
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::grid::Cell;

/// The last day that Excel has, in 9999.
const LAST_SERIAL: f64 = 2_958_465.0;

#[derive(Default)]
pub struct Format {
    /// `None` shows a number in full, as General does in a wide column.
    number: Option<NumberFormat>,
    /// Of a date format, how many characters of `YYYY-MM-DD` it shows.
    date_length: Option<usize>,
    /// `;;;` hides a cell's content.
    is_blank: bool,
    counts_from_1904: bool,
}

/// The formats that a file names only by number, where they depend on the region: here, mainland China's.
fn regional(id: u32) -> Option<&'static str> {
    Some(match id {
        14 => "yyyy-mm-dd",
        22 => "yyyy-mm-dd h:mm",
        27 | 36 | 50 | 52 | 57 => "yyyy\"年\"m\"月\"",
        28 | 29 | 51 | 53 | 54 | 58 => "m\"月\"d\"日\"",
        30 => "yyyy-mm-dd",
        31 => "yyyy\"年\"m\"月\"d\"日\"",
        32 | 34 | 55 => "h\"时\"mm\"分\"",
        33 | 35 | 56 => "h\"时\"mm\"分\"ss\"秒\"",
        _ => return None,
    })
}

/// The letters of a format that stand for something: those outside quotes and brackets, and not escaped.
fn placeholders(code: &str) -> String {
    let mut found = String::new();
    let mut characters = code.chars();
    while let Some(c) = characters.next() {
        match c {
            '"' => drop(characters.find(|&c| c == '"')),
            '[' => drop(characters.find(|&c| c == ']')),
            '\\' | '_' | '*' => drop(characters.next()),
            _ => found.push(c.to_ascii_lowercase()),
        }
    }
    found
}

impl Format {
    /// `code` is the workbook's own definition of `id`, if it has one.
    pub fn new(id: Option<u32>, code: Option<&str>, counts_from_1904: bool) -> Self {
        let code = id.and_then(regional).or(code).or(id.and_then(ssfmt::format_code_from_id)).unwrap_or_default();
        let letters = placeholders(code);
        let is_general = code.is_empty() || letters.contains("general") || letters.contains("g/") || letters == "@";
        // `e` is the year of an era, which in China is the common year.
        let has_year = !is_general && (letters.contains('y') || (letters.contains('e') && letters.contains('m')));
        let date_length = has_year.then(|| match (letters.contains('m'), letters.contains('d')) {
            (_, true) => "YYYY-MM-DD".len(),
            (true, false) => "YYYY-MM".len(),
            (false, false) => "YYYY".len(),
        });
        let is_readable = !is_general && (!has_year || letters.contains('y'));
        let number = NumberFormat::parse(code).ok().filter(|_| is_readable);
        let is_blank = code.len() > 1 && code.chars().all(|c| c == ';');
        Self { number, date_length, is_blank, counts_from_1904 }
    }

    pub fn text(&self, text: &str) -> Cell {
        Cell::of(if self.is_blank { "" } else { text })
    }

    pub fn number(&self, value: f64) -> Cell {
        let is_day = (0.0..=LAST_SERIAL).contains(&value);
        let date = self.date_length.filter(|_| is_day).map(|length| day(value, self.counts_from_1904)[..length].into());
        let date_system = if self.counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        let options = FormatOptions { date_system, ..FormatOptions::default() };
        let format = self.number.as_ref().filter(|format| value.abs() < 1e15 && (is_day || !format.is_date_format()));
        let formatted = format.and_then(|format| format.try_format(value, &options).ok());
        // Excel shows fifteen significant digits, so that 0.1 + 0.2 is 0.3.
        let in_full = || format!("{value:.14e}").parse().unwrap_or(value).to_string();
        let cell = self.text(&formatted.or(date.clone()).unwrap_or_else(in_full));
        let is_dressed = !cell.text.is_empty() && cell.text.parse::<f64>().is_err();
        Cell { bare: date.or_else(|| is_dressed.then(in_full)), ..cell }
    }
}

/// The day that Excel counts so, as `YYYY-MM-DD`.
pub fn day(serial: f64, counts_from_1904: bool) -> String {
    let time = ExcelDateTime::new(serial, ExcelDateTimeType::DateTime, counts_from_1904);
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_what_its_format_shows() {
        let cases = [
            (9.5 / 24.0, "h:mm", "9:30", Some("0.395833333333333")),
            (0.5, "0%", "50%", Some("0.5")),
            (30.0, "\"¥\"0.00", "¥30.00", Some("30")),
            (1953.1, "0.00_ ", "1953.10", None),
            (7.0, "000", "007", None),
            (0.1 + 0.2, "General", "0.3", None),
            (13800138000.0, "G/通用格式", "13800138000", None),
            (22372.0, "yyyy\"年\"m\"月\";@", "1961年4月", Some("1961-04")),
            (22372.0, "[DBNum1][$-804]yyyy\"年\"m\"月\"", "1961年4月", Some("1961-04")),
            (22372.0, "[Red]yyyy", "1961", Some("1961")),
            (22372.0, "e-mm-dd", "1961-04-01", Some("1961-04-01")),
            (5.0, ";;;", "", None),
            (1e20, "yyyy", "100000000000000000000", None),
        ];
        for (value, code, text, date) in cases {
            let cell = Format::new(Some(180), Some(code), false).number(value);
            assert_eq!((cell.text.as_str(), cell.bare.as_deref()), (text, date), "{code}");
        }
        assert_eq!(Format::new(Some(57), None, true).number(20910.0).text, "1961年4月");
    }
}
