//! The one rule for tables: a row or a column is published only if Docent knows it to be for visitors, or the
//! curator has approved it.

mod columns;
pub mod row_names;
mod rows;

pub use self::columns::{is_unpublished, keep_columns, names};
pub use self::rows::keep_rows;
use super::header::Resolve;

/// What kind of table a sheet is.
pub struct Scope<'a> {
    /// As approvals name it: `inheritors`.
    pub name: &'a str,
    /// The key of the column by which a row is known.
    pub title: &'a str,
    pub resolve: Resolve<'a>,
}
