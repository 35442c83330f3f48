//! Markdown and plain text, without their comments.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::document::{Block, Document};

/// How a comment opens and closes: HTML's, and that of note-taking programs. HTML's runs to the end if it is left open.
const COMMENTS: [(&str, &str); 2] = [("<!--", "-->"), ("%%", "%%")];
/// The HTML elements whose content a browser doesn't show as the text.
const UNSHOWN: [&str; 6] = ["script", "style", "template", "del", "s", "strike"];

/// With whether it had any.
fn without_comments(text: &str) -> (String, bool) {
    let mut kept = text.to_owned();
    for (open, close) in COMMENTS {
        let mut rest = kept.as_str();
        let mut shown = String::new();
        while let Some((before, after)) = rest.split_once(open) {
            if open == close && !after.contains(close) {
                break;
            }
            shown += before;
            rest = after.split_once(close).map_or("", |(_, rest)| rest);
        }
        kept = shown + rest;
    }
    let has_comments = kept.len() < text.len();
    (kept, has_comments)
}

/// Each line is a paragraph.
pub fn plain(text: &str) -> Document {
    let (text, has_asides) = without_comments(text);
    let block = |line: &str| match line.strip_prefix('#') {
        Some(heading) => Block::Heading(heading.trim_start_matches('#').into()),
        None => Block::Paragraph(line.into()),
    };
    Document { blocks: text.lines().map(block).collect(), has_asides, ..Document::default() }
}

#[derive(Default)]
struct Reader {
    document: Document,
    /// What has been read of the present block or table cell.
    text: String,
    /// The next number of each list that is open, or `None` for bullets.
    lists: Vec<Option<u64>>,
    /// An item has begun, and has given no block yet.
    is_new_item: bool,
    table: Vec<Vec<String>>,
    /// The addresses of the links and pictures that are open, and where in `text` each began.
    links: Vec<(String, usize)>,
    /// The closing tag that ends the text that is being passed over.
    unshown_until: Option<String>,
}

pub fn read(text: &str) -> Document {
    let (text, has_asides) = without_comments(text);
    // People leave out the space after #, which Markdown asks for.
    let spaced = |line: &str| match line.trim_start_matches('#') {
        rest if rest.len() < line.len() => format!("{} {rest}\n", &line[..line.len() - rest.len()]),
        _ => format!("{line}\n"),
    };
    let text: String = text.trim_start().lines().map(spaced).collect();
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let mut reader = Reader { document: Document { has_asides, ..Document::default() }, ..Reader::default() };
    for (event, span) in Parser::new_ext(&text, options).into_offset_iter() {
        match event {
            // 3~5 and 6~8 are ranges.
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough)
                if !text[span.clone()].starts_with("~~") =>
            {
                reader.write("~");
            }
            event => reader.take(event),
        }
    }
    reader.document
}

impl Reader {
    fn take(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::Code(text) => self.write(&text),
            Event::SoftBreak | Event::HardBreak => self.write("\n"),
            Event::Html(html) | Event::InlineHtml(html) => self.html(&html),
            Event::Start(Tag::Strikethrough) => self.pass_over("~~"),
            Event::End(TagEnd::Strikethrough) => drop(self.unshown_until.take_if(|end| end == "~~")),
            Event::Start(Tag::List(first)) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => drop(self.lists.pop()),
            Event::Start(Tag::Item) => self.is_new_item = true,
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                self.links.push((dest_url.to_string(), self.text.len()));
            }
            Event::End(TagEnd::Link) => {
                let (address, _) = self.links.pop().unwrap_or_default();
                if address.starts_with("http") && !self.text.ends_with(&address) {
                    self.write(&format!(" ({address})"));
                }
            }
            Event::End(TagEnd::Image) => {
                let (address, start) = self.links.pop().unwrap_or_default();
                let alt = self.text.split_off(start);
                if self.unshown_until.is_none() {
                    self.document.blocks.push(Block::Link(address, alt));
                }
            }
            Event::Start(Tag::TableHead | Tag::TableRow) => self.table.push(Vec::new()),
            Event::End(TagEnd::TableCell) => {
                let cell = std::mem::take(&mut self.text);
                self.table.last_mut().into_iter().for_each(|row| row.push(cell.clone()));
            }
            Event::End(TagEnd::Table) => self.document.blocks.push(Block::Table(std::mem::take(&mut self.table))),
            Event::End(TagEnd::Heading(_)) => self.document.blocks.push(Block::Heading(std::mem::take(&mut self.text))),
            Event::End(TagEnd::MetadataBlock(_)) => {
                let text = std::mem::take(&mut self.text);
                let entry =
                    |(key, value): (&str, &str)| (key.trim().into(), value.trim().trim_matches(['"', '\'']).into());
                self.document
                    .front_matter
                    .extend(text.lines().filter_map(|line| line.split_once([':', '='])).map(entry));
                self.document.has_asides = true;
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::CodeBlock | TagEnd::HtmlBlock) => {
                self.end_paragraph()
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if self.unshown_until.is_none() {
            self.text += text;
        }
    }

    fn pass_over(&mut self, until: &str) {
        self.unshown_until.get_or_insert(until.to_owned());
        self.document.has_asides = true;
    }

    /// HTML stays text, but for line breaks and what it would hide.
    fn html(&mut self, html: &str) {
        for piece in html.split_inclusive('>') {
            let (before, tag) = piece.split_at(piece.rfind('<').unwrap_or(piece.len()));
            self.write(before);
            let lower = tag.to_lowercase().replace(": ", ":");
            let name = lower.split(|c: char| !c.is_ascii_alphanumeric()).nth(1).unwrap_or_default();
            if self.unshown_until.take_if(|end| *end == lower).is_some() {
                continue;
            }
            if UNSHOWN.contains(&name)
                || (!name.is_empty() && (lower.contains("hidden") || lower.contains("display:none")))
            {
                self.pass_over(&format!("</{name}>"));
            }
            self.write(if name == "br" { "\n" } else { tag });
        }
    }

    fn end_paragraph(&mut self) {
        let text = std::mem::take(&mut self.text);
        let is_item = std::mem::take(&mut self.is_new_item);
        self.document.blocks.push(match self.lists.last_mut().filter(|_| is_item) {
            Some(next) => Block::Item(std::mem::replace(next, next.map(|number| number + 1)), text),
            None => Block::Paragraph(text),
        });
    }
}
