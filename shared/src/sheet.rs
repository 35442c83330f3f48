//! CSV files that Excel and WPS open as they are meant.

use std::io;

/// A spreadsheet shows a cell that starts with an apostrophe as text, and never runs it as a formula.
pub fn as_text(cell: &str) -> String {
    format!("{}{cell}", if cell.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" })
}

pub struct Sheet<W: io::Write>(csv::Writer<W>);

impl<W: io::Write> Sheet<W> {
    /// It starts with a byte-order mark, without which Excel garbles Chinese.
    pub fn new(mut out: W) -> io::Result<Self> {
        out.write_all("\u{feff}".as_bytes())?;
        Ok(Self(csv::Writer::from_writer(out)))
    }

    /// Writes a row at once, so that a long run that is stopped keeps what it has done.
    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        self.0.write_record(cells.into_iter().map(|cell| as_text(cell.as_ref())))?;
        self.0.flush()
    }
}
