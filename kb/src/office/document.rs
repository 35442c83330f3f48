//! A text as its readers would see it, from Word, Markdown or plain text.

use super::text::decode;
use super::{COMPOUND, Picture, ZIP, markdown, word};
use crate::problem::Problem;
use crate::t;

pub const EXTENSIONS: [&str; 6] = ["md", "markdown", "txt", "docx", "doc", "wps"];

#[derive(Debug, PartialEq)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// An item of a list, with its number if the list has numbers.
    Item(Option<u64>, String),
    Table(Vec<Vec<String>>),
    /// With its alt text.
    Picture(Picture, String),
    /// The path of a picture in another file, and its alt text.
    Link(String, String),
}

#[derive(Debug, Default)]
pub struct Document {
    pub blocks: Vec<Block>,
    /// It has comments, or struck-out or hidden text, and those are not among the blocks.
    pub has_asides: bool,
    /// The `key: value` lines above a Markdown text.
    pub front_matter: Vec<(String, String)>,
}

pub fn read(path: &str, bytes: &[u8]) -> Result<Document, Problem> {
    let name = path.to_lowercase();
    let is_text = [".md", ".markdown", ".txt"].iter().any(|extension| name.ends_with(extension));
    if is_text && !bytes.starts_with(ZIP) && !bytes.starts_with(COMPOUND) {
        let text = decode(path, bytes)?;
        return Ok(if name.ends_with(".txt") { markdown::plain(&text) } else { markdown::read(&text) });
    }
    word::read(bytes).map_err(|cause| {
        let cause = t!(
            "无法读取这个文档（{cause}）；请另存为不带密码的 .docx",
            "the document can't be read ({cause}); save it as .docx, without a password"
        );
        Problem::new(path, None, cause)
    })
}
