//! Word documents, new and old. The library leaves out hidden text and tracked deletions.

use std::collections::HashSet;
use std::io::Cursor;

use office_oxide::DocumentFormat;
use office_oxide::ir::{Element, InlineContent, List, Paragraph, ParagraphAlignment, Table};

use super::document::{Block, Document};
use super::package::{Package, attribute, named, parse};
use super::{Failure, Picture, ZIP, drawings};
use crate::t;

const BODY: &str = "word/document.xml";
/// A line that is bold or centred, and has no more characters than this, is a heading in all but style.
const HEADING_CHARACTERS: usize = 30;

#[derive(Default)]
struct Reader {
    document: Document,
    /// Those still to come, in order. The library gives a picture whole, and these say how it is cropped.
    pictures: Vec<Picture>,
    /// The library knows a heading by its style's definition, which a generated file may lack. These only name the style.
    headings: HashSet<String>,
    /// In the old format, page headers can't be told from text boxes, nor a picture's crop be read.
    is_old: bool,
}

pub fn read(bytes: &[u8]) -> Result<Document, Failure> {
    let is_old = !bytes.starts_with(ZIP);
    let mut reader = Reader { is_old, ..Reader::default() };
    if !is_old {
        let package = &mut Package::open(bytes)?;
        reader.pictures = drawings::all(package, BODY)?.into_iter().map(|(_, picture)| picture).collect();
        reader.headings = headings(&package.text(BODY)?.ok_or("it holds no text")?)?;
    }
    let format = if is_old { DocumentFormat::Doc } else { DocumentFormat::Docx };
    let content = office_oxide::Document::from_reader(Cursor::new(bytes.to_vec()), format)?.to_ir();
    if content.metadata.text_truncated {
        return Err(t!("文件不完整或过大", "it is cut short, or too large").into());
    }
    for section in &content.sections {
        reader.elements(&section.elements);
    }
    Ok(reader.document)
}

fn headings(body: &str) -> Result<HashSet<String>, Failure> {
    let body = parse(body)?;
    let is_heading = |style: &roxmltree::Node| attribute(*style, "val").is_some_and(|name| name.starts_with("Heading"));
    let paragraphs = named(body.root(), "pStyle").filter(is_heading).filter_map(|style| style.parent()?.parent());
    Ok(paragraphs.map(|paragraph| named(paragraph, "t").filter_map(|text| text.text()).collect()).collect())
}

fn looks_like_heading(paragraph: &Paragraph, text: &str) -> bool {
    let is_bold = paragraph.content.iter().all(|inline| !matches!(inline, InlineContent::Text(span) if !span.bold));
    let is_centred = paragraph.alignment == Some(ParagraphAlignment::Center);
    (paragraph.style.as_deref() == Some("Title") || is_bold || is_centred)
        && text.chars().count() <= HEADING_CHARACTERS
        && !text.contains(['。', '，', '\n'])
}

impl Reader {
    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            match element {
                Element::Heading(heading) => {
                    let text = self.text(&heading.content);
                    self.document.blocks.push(Block::Heading(text));
                }
                Element::Paragraph(paragraph) => {
                    let text = self.text(&paragraph.content);
                    let is_heading = self.headings.contains(&text) || looks_like_heading(paragraph, &text);
                    let block = if is_heading { Block::Heading } else { Block::Paragraph };
                    self.document.blocks.push(block(text));
                }
                Element::CodeBlock(code) => self.document.blocks.push(Block::Paragraph(code.content.clone())),
                Element::List(list) => self.list(list),
                Element::Table(table) => self.table(table),
                Element::Footnote(note) => self.elements(&note.content),
                Element::TextBox(frame) if !self.is_old => self.elements(&frame.content),
                Element::Image(image) => {
                    let file = image.data.as_deref().filter(|_| !self.is_old).unwrap_or_default();
                    let picture = match self.pictures.iter().position(|picture| *picture.file == *file) {
                        Some(place) => self.pictures.remove(place),
                        None => Picture { file: file.into(), ..Picture::default() },
                    };
                    // Word fills in the alt text with the picture's path on its author's computer.
                    let alt = image.alt_text.clone().filter(|alt| !alt.contains(['\\', '/', '_', '.']));
                    self.document.blocks.push(Block::Picture(picture, alt.unwrap_or_default()));
                }
                // The library gives comments as endnotes.
                Element::Endnote(_) | Element::TextBox(_) => self.document.has_asides = true,
                _ => {}
            }
        }
    }

    fn text(&mut self, content: &[InlineContent]) -> String {
        let mut text = String::new();
        for inline in content {
            match inline {
                InlineContent::Text(span) if span.strikethrough => self.document.has_asides = true,
                InlineContent::Text(span) => text += &span.text,
                InlineContent::LineBreak => text.push('\n'),
                _ => {}
            }
        }
        text
    }

    /// The words of an item or a cell, on one line. Its pictures become blocks of their own.
    fn flattened(&mut self, elements: &[Element]) -> String {
        let start = self.document.blocks.len();
        self.elements(elements);
        let mut texts = Vec::new();
        for block in self.document.blocks.split_off(start) {
            match block {
                Block::Heading(text) | Block::Paragraph(text) | Block::Item(_, text) => texts.push(text),
                Block::Table(rows) => texts.extend(rows.concat()),
                picture => self.document.blocks.push(picture),
            }
        }
        texts.join(" ")
    }

    fn list(&mut self, list: &List) {
        for (number, item) in (u64::from(list.start_number.unwrap_or(1))..).zip(&list.items) {
            let text = self.flattened(&item.content);
            self.document.blocks.push(Block::Item(list.ordered.then_some(number), text));
            item.nested.iter().for_each(|nested| self.list(nested));
        }
    }

    /// A cell that is merged downwards is repeated in each of its rows, so that every row reads alone.
    fn table(&mut self, table: &Table) {
        let mut rows: Vec<Vec<String>> = Vec::new();
        // For each column, how many more rows its merged cell covers.
        let mut covered: Vec<u32> = Vec::new();
        for row in &table.rows {
            let mut cells = row.cells.iter();
            let mut texts: Vec<String> = Vec::new();
            loop {
                let column = texts.len();
                if let Some(more) = covered.get_mut(column).filter(|more| **more > 0) {
                    *more -= 1;
                    texts.push(rows.last().and_then(|above| above.get(column)).cloned().unwrap_or_default());
                    continue;
                }
                let Some(cell) = cells.next() else { break };
                texts.push(self.flattened(&cell.content));
                // Word has at most 63 columns.
                texts.resize(column + cell.col_span.clamp(1, 63) as usize, String::new());
                covered.resize(covered.len().max(texts.len()), 0);
                covered[column..texts.len()].fill(cell.row_span.saturating_sub(1));
            }
            rows.push(texts);
        }
        self.document.blocks.push(Block::Table(rows));
    }
}
