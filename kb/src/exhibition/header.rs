//! Finds a table's header among its first rows. It may have titles above it, and groups over its columns.

use std::collections::{BTreeMap, BTreeSet};

use docent_catalogue::normal;

use super::columns::{Meaning, is_neutral_group};
use super::vocabulary::{COLUMNS, plain};
use crate::office::grid::{Cell, Grid, Line, TITLE_ROWS};

const MAX_HEADER_ROWS: u64 = 4;

/// What a column means, by its header under those of its groups.
pub type Resolve<'a> = &'a dyn Fn(&[String]) -> Meaning;

pub struct Header {
    pub first_row: u64,
    pub last_row: u64,
    /// Each column's header, under those of its groups.
    pub paths: BTreeMap<usize, Vec<String>>,
}

struct Search<'a> {
    grid: &'a Grid,
    resolve: Resolve<'a>,
}

/// Of the headers that have a column for one of the `required` keys, the one with the most known columns.
pub fn find(grid: &Grid, resolve: Resolve, required: &[&str]) -> Option<Header> {
    let search = Search { grid, resolve };
    let is_required = |meaning: Meaning| meaning.key().is_some_and(|key| required.contains(&key));
    let mut best: Option<((usize, usize), Header)> = None;
    for (&row, line) in grid.lines.iter().take(TITLE_ROWS + 1) {
        let Some(&anchor) = line.cells.keys().find(|&&column| is_required(search.meaning(line.text(column)))) else {
            continue;
        };
        let header = search.around(row, anchor);
        // A title may be a column's name too.
        let merit = (header.paths.values().filter(|path| resolve(path).is_known()).count(), header.paths.len().min(2));
        let is_better = best.as_ref().is_none_or(|(other, _)| merit > *other);
        if is_better && header.paths.values().any(|path| is_required(resolve(path))) {
            best = Some((merit, header));
        }
    }
    best.map(|(_, header)| header)
}

impl Search<'_> {
    fn meaning(&self, text: &str) -> Meaning {
        (self.resolve)(&[text.to_owned()])
    }

    /// The header that has a required column at this row and column.
    fn around(&self, row: u64, anchor: usize) -> Header {
        let name = self.meaning(self.grid.lines[&row].text(anchor));
        let mut first_row = row;
        let mut last_row = row;
        while last_row - first_row + 1 < MAX_HEADER_ROWS && self.continues(last_row, anchor, &name) {
            last_row += 1;
        }
        while last_row - first_row + 1 < MAX_HEADER_ROWS
            && first_row > 1
            && self.has_groups(first_row - 1, anchor, &name)
        {
            first_row -= 1;
        }
        let lines = || self.grid.lines.range(first_row..=last_row);
        let columns: BTreeSet<usize> = lines().flat_map(|(_, line)| line.cells.keys().copied()).collect();
        let mut paths: BTreeMap<usize, Vec<String>> = BTreeMap::new();
        for (&row, line) in lines() {
            for (column, text) in self.spread(row, line, &columns, last_row) {
                let path = paths.entry(column).or_default();
                if path.last() != Some(&text) {
                    path.push(text);
                }
            }
        }
        Header { first_row, last_row, paths }
    }

    /// The columns of each cell of a row that is merged across.
    fn spans(&self, row: u64) -> impl Iterator<Item = &std::ops::RangeInclusive<usize>> {
        let merges = self.grid.merges.iter().filter(move |merge| merge.rows.contains(&row));
        merges.map(|merge| &merge.columns).filter(|columns| columns.start() < columns.end())
    }

    /// Whether the row under `row` has more headers, and is not the first record.
    fn continues(&self, row: u64, anchor: usize, name: &Meaning) -> bool {
        let (Some(above), Some(line)) = (self.grid.lines.get(&row), self.grid.lines.get(&(row + 1))) else {
            return false;
        };
        let under_name = line.text(anchor);
        if !under_name.is_empty() {
            return self.meaning(under_name).key() == name.key() && line.cells.len() > 1;
        }
        let is_header = |text: &str| self.meaning(text).is_known() || COLUMNS.parts.has(&plain(text));
        let divides_a_group = self.spans(row).any(|columns| line.cells.range(columns.clone()).count() > 1);
        let fills_a_gap = line.cells.keys().any(|column| !above.cells.contains_key(column));
        line.cells.len() > 1 && (divides_a_group || fills_a_gap || line.texts().all(is_header))
    }

    /// Whether `row`, which is above the header, groups its columns, and is not a title.
    fn has_groups(&self, row: u64, anchor: usize, name: &Meaning) -> bool {
        let Some(line) = self.grid.lines.get(&row) else { return false };
        let is_caption = |text: &str| text.contains([':', '：']) || normal::date(text).is_some();
        let is_group = |text: &str| is_neutral_group(&plain(text)) || self.meaning(text).is_known();
        let start =
            self.spans(row).find(|columns| columns.contains(&anchor)).map_or(anchor, |columns| *columns.start());
        let over_name = line.text(start);
        let fits_name =
            over_name.is_empty() || is_neutral_group(&plain(over_name)) || self.meaning(over_name).key() == name.key();
        let is_beside_name = line.cells.keys().all(|&column| column > anchor) && self.spans(row).next().is_some();
        let has_several = line.cells.len() > 1 && line.texts().any(is_group);
        // Then the row below is the lower one of a header, and its name may be someone else's.
        let below = |column: usize| self.grid.lines.get(&(row + 1)).map_or("", |below| below.text(column));
        let heads_alone = |(&column, cell): (&usize, &Cell)| {
            self.meaning(&cell.text).is_known() && [cell.text.as_str(), ""].contains(&below(column))
        };
        let is_upper_row = line.cells.len() > 1 && line.cells.iter().any(heads_alone);
        !line.texts().any(is_caption) && (is_upper_row || (fits_name && (has_several || is_beside_name)))
    }

    /// A row's text over each column. Without merged cells, a group reaches over the empty cells to its right.
    fn spread(&self, row: u64, line: &Line, columns: &BTreeSet<usize>, last_row: u64) -> Vec<(usize, String)> {
        let spans: Vec<_> = self.spans(row).collect();
        let is_divided = |column: usize| {
            self.grid.lines.range(row..=last_row).skip(1).any(|(_, below)| !below.text(column).is_empty())
        };
        let mut texts = Vec::new();
        let mut group = "";
        for &column in columns {
            let mut text =
                line.text(spans.iter().find(|span| span.contains(&column)).map_or(column, |span| *span.start()));
            if text.is_empty() && spans.is_empty() && is_divided(column) {
                text = group;
            }
            group = if is_divided(column) { text } else { "" };
            if !text.is_empty() {
                texts.push((column, super::cells::unspaced(text, char::is_control)));
            }
        }
        texts
    }
}
