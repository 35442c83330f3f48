//! The texts in `articles/`, as records.

use std::collections::HashSet;

use docent_catalogue::text::fold;
use docent_shared::prose;
use docent_shared::record::{Kind, MediumKind, Record, RecordId};
use docent_shared::site::content_hash;

use super::approvals::Subject;
use super::attachment::{Attachment, Source};
use super::files::{extension, stem};
use super::settings::either;
use super::survey::Survey;
use super::vocabulary::{MARKS, letters, split_brackets};
use super::{consent, marks, media, numbers, order};
use crate::office::document::{self, Block, Document};
use crate::problem::{Problem, quoted};
use crate::t;

const FOLDER: &str = "articles/";

/// In natural order, with their pictures. `withheld` are the names of the rows that are held back.
pub fn read(withheld: &HashSet<String>, survey: &mut Survey) -> (Vec<Record>, Vec<Attachment>) {
    let mut paths = survey.files.with_extension(FOLDER, true, &document::EXTENSIONS);
    // Of files with one name, the Markdown has the plain id.
    paths.sort_by_cached_key(|path| (order::natural(without_extension(path)), extension(path) != "md"));
    let mut records = Vec::new();
    let mut attachments = Vec::new();
    let mut ids = HashSet::from([super::questions::ARTICLE, super::settings::FILE].map(String::from));
    for path in &paths {
        if survey.withholds_file(path) {
            continue;
        }
        let is_marked =
            |name: &str| name.starts_with('_') || marks::refuses(name) || MARKS.working.occur_in(&fold(name));
        let cause = t!("名称表明是草稿或不供公开", "its name marks it as a draft, or as not for visitors");
        if without_extension(path).split('/').any(is_marked) && !approves(path, &cause, survey) {
            continue;
        }
        let names: Vec<String> = without_extension(path).split('/').skip(1).map(letters).collect();
        let cause = t!(
            "从名称看是办公文件，或写的是不予公开的记录",
            "by its name, it is one of the office's papers, or on a record that is held back"
        );
        let is_on_withheld = withheld.iter().any(|own| own.len() > 3 && names.iter().any(|name| name.contains(own)));
        if (MARKS.papers.occur_in(&fold(path)) || is_on_withheld) && !approves(path, &cause, survey) {
            continue;
        }
        survey.claim(path);
        let mut document = match survey.files.bytes(path).and_then(|bytes| document::read(path, &bytes)) {
            Ok(document) => document,
            Err(problem) => {
                survey.problems.push(problem);
                continue;
            }
        };
        document.blocks.retain(|block| text_of(block).is_none_or(|text| !text.trim().is_empty()));
        if document.blocks.is_empty() {
            survey.disclosure.hold_file(path, t!("没有文字", "it has no text"), None);
            continue;
        }
        let cause = t!("开头写明是草稿或不供公开", "its first lines mark it as a draft, or as not for visitors");
        if is_draft(&document) && !approves(path, &cause, survey) {
            continue;
        }
        let plain = &without_extension(path)[FOLDER.len()..];
        let id = if ids.insert(plain.to_owned()) { plain } else { &path[FOLDER.len()..] };
        let id = if numbers::find(id).is_empty() { id.to_owned() } else { content_hash(id.as_bytes()) };
        let (record, pictures) = article(RecordId::new(Kind::Article, &id), path, document, survey);
        records.push(record);
        attachments.extend(pictures);
    }
    (records, attachments)
}

/// One approval publishes all of a text, which whoever gives it must know.
fn approves(path: &str, doubt: &str, survey: &mut Survey) -> bool {
    let cause = t!(
        "{doubt}；如果公开，文中标为草稿的部分和写给工作人员的批注也会一并公开",
        "{doubt}; publishing it also publishes any draft parts and notes for the staff in it"
    );
    survey.approves_file(path, cause)
}

fn without_extension(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(start, _)| start)
}

pub fn text_of(block: &Block) -> Option<&str> {
    match block {
        Block::Heading(text) | Block::Paragraph(text) | Block::Item(_, text) => Some(text),
        _ => None,
    }
}

fn is_draft(document: &Document) -> bool {
    let says_so = |(key, value): &(String, String)| match consent::Gate::of(key, &[value]) {
        Some(gate) => gate.verdict(Some(value)) != consent::Verdict::Publish,
        None => marks::marks_draft(value),
    };
    let lines: Vec<&str> = document.blocks.iter().filter_map(text_of).flat_map(str::lines).collect();
    document.front_matter.iter().any(says_so) || lines.iter().take(2).any(|line| marks::marks_draft(line))
}

/// Takes out the parts that a heading or a line marks as a draft. Each runs to the end, since a draft has headings too.
fn without_drafts(blocks: &mut Vec<Block>, path: &str, survey: &mut Survey) {
    let start =
        blocks.iter().skip(2).position(|block| text_of(block).is_some_and(|text| text.lines().any(marks::marks_draft)));
    let Some(start) = start.filter(|_| !survey.approves(Subject::File, path)) else { return };
    let first = blocks.drain(start + 2..).next();
    let thing = first.as_ref().and_then(text_of).map(|text| t!("从{}到结尾", "from {} to the end", quoted(text)));
    let cause = t!("标明是草稿或不供公开", "marked as a draft, or as not for visitors");
    survey.disclosure.hold(path, thing, cause, Some(Subject::File.line(path)));
}

/// A heading at the very top is the title. Without one, the file's name is.
fn article(id: RecordId, path: &str, mut document: Document, survey: &mut Survey) -> (Record, Vec<Attachment>) {
    without_drafts(&mut document.blocks, path, survey);
    let is_title = |block: &Block| {
        matches!(block, Block::Heading(_))
            || text_of(block).is_some_and(|text| split_brackets(&fold(text)).0 == split_brackets(&fold(stem(path))).0)
    };
    let heading = document.blocks.first().is_some_and(is_title).then(|| document.blocks.remove(0));
    let stated = document.front_matter.iter().find(|(key, _)| key == "title").map(|(_, title)| title.as_str());
    let mut title = heading.as_ref().and_then(text_of).or(stated).unwrap_or(stem(path)).trim().replace('\n', " ");

    let mut lines: Vec<String> = Vec::new();
    let mut pictures = Vec::new();
    for block in document.blocks {
        match block {
            Block::Heading(text) => lines.push(prose::heading(&text)),
            Block::Paragraph(text) => {
                lines.extend(text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned))
            }
            Block::Item(number, text) => lines.push(prose::item(number, &text)),
            Block::Table(rows) => {
                lines.extend(rows.iter().filter(|row| !row.concat().trim().is_empty()).map(|row| prose::row(row)))
            }
            Block::Picture(picture, alt) => pictures.push((lines.len(), Source::Embedded(picture), alt)),
            Block::Link(address, alt) => match linked_file(&address, path, survey) {
                Ok(file) => pictures.push((lines.len(), Source::Named(file), alt)),
                Err(cause) => survey.warnings.push(Problem::new(path, None, cause).with(quoted(&address))),
            },
        }
    }
    for line in &mut lines {
        let kept = marks::without_staff_notes(line);
        if kept.len() < line.len() && !survey.approves(Subject::File, path) {
            let cause = t!("是写给工作人员的批注", "a note for the staff");
            survey.disclosure.hold(
                path,
                Some(t!("{}里的一处", "in {}", quoted(line))),
                cause,
                Some(Subject::File.line(path)),
            );
            *line = kept;
        }
    }
    for text in lines.iter_mut().chain([&mut title]).chain(pictures.iter_mut().map(|(.., alt)| alt)) {
        survey.redact(text, path, || None);
    }
    if document.has_asides {
        let cause = t!("批注、注释和划掉的文字不会公开", "its comments, notes and struck-out text stay out");
        survey.disclosure.hold(path, None, cause, None);
    }
    survey.disclosure.publish(path, t!("文章“{title}”", "the article \"{title}\""));
    survey.disclosure.list_file(path, lines.join("\n"));

    let record = Record::in_order(id, [("name", title.as_str()), ("description", &lines.join("\n"))]);
    let attach = |(line, source, alt): (usize, Source, String)| {
        let alt = either(Some(alt), None).unwrap_or_else(|| media::usual_alt(&record, MediumKind::Picture));
        let place = Problem::new(path, None, "");
        let mut attachment =
            Attachment::new(&record, MediumKind::Picture, source, place, alt, survey.settings.usual_credit());
        attachment.line = line;
        attachment
    };
    let attachments = pictures.into_iter().map(attach).collect();
    (record, attachments)
}

/// The path of a picture that a Markdown text shows. It may lie in `articles/` or in `media/`.
fn linked_file(address: &str, article: &str, survey: &mut Survey) -> Result<String, String> {
    let address = percent_encoding::percent_decode_str(address).decode_utf8_lossy().replace('\\', "/");
    let beside = crate::office::resolve(article.rsplit_once('/').map_or("", |(folder, _)| folder), &address);
    let within = |path: &str| {
        let (folder, name) = path.split_once('/').filter(|(folder, _)| ["articles", "media"].contains(folder))?;
        survey.files.within(folder, name).ok()
    };
    let file = within(&beside).or_else(|| within(&address)).or_else(|| within(&format!("media/{address}")));
    let file = file.ok_or_else(|| {
        t!(
            "articles/ 和 media/ 里没有这张图片，未予采用",
            "this picture is not in articles/ or media/, and is left out"
        )
    })?;
    survey.claim(&file);
    Ok(file)
}
