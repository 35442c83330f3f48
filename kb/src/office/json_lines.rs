//! JSON Lines: one object a line, whose keys are the headers.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::grid::{Cell, Grid, Room};
use crate::problem::Problem;
use crate::t;

pub fn read(file: &str, text: &str) -> Result<Grid, Problem> {
    let mut grid = Grid::new(file, None);
    let mut columns: HashMap<String, usize> = HashMap::new();
    let room = &mut Room::default();
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let object: Map<String, Value> = serde_json::from_str(line).map_err(|cause| {
            let cause = t!(
                "这一行不是一个 JSON 对象（第 {} 个字符）",
                "it is not one JSON object (character {})",
                cause.column()
            );
            Problem::new(file, Some(number), cause)
        })?;
        for (header, value) in object {
            let mut put = |row: u64, column: usize, text: &str| {
                grid.put(row, column, Cell::of(text), room).map_err(|cause| Problem::new(file, None, cause))
            };
            let next = columns.len();
            let column = *columns.entry(header.clone()).or_insert(next);
            if column == next {
                put(0, column, &header)?;
            }
            match value {
                Value::Null => {}
                Value::String(text) => put(number, column, &text)?,
                other => put(number, column, &other.to_string())?,
            }
        }
    }
    Ok(grid)
}
