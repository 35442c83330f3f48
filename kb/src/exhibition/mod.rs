//! An exhibition folder: settings, tables, articles, media and sample cards, and which of all that is published.
//! Any part may be missing. Reading it writes nothing, and [`editing`] writes only the settings.

pub(crate) mod approvals;
mod articles;
pub(crate) mod attachment;
mod bucket;
mod cells;
mod colours;
pub(crate) mod columns;
mod consent;
mod crafts;
mod disclosure;
pub mod editing;
pub mod embedded;
pub(crate) mod files;
mod hall;
pub(crate) mod header;
mod ids;
pub mod intake;
pub mod inventory;
mod join;
mod links;
mod marks;
mod meanings;
mod media;
mod named_files;
mod notes;
mod numbers;
pub(crate) mod order;
pub(crate) mod privacy;
mod questions;
mod records;
pub(crate) mod renditions;
mod selection;
mod settings;
pub(crate) mod sheet;
pub(crate) mod survey;
mod switches;
pub(crate) mod tables;
mod twins;
mod vocabulary;
mod withheld_answers;

use std::path::Path;

use docent_answer::ask::outer::Known;
use docent_shared::hall::Hall;
use docent_shared::record::{Kind, Record};
use docent_shared::ruling::Ruling;
use docent_shared::site;

pub use self::attachment::Attachment;
pub use self::bucket::Bucket;
pub use self::colours::Colours;
pub use self::disclosure::Disclosure;
use self::files::Files;
pub use self::files::MAX_DEPTH;
pub(crate) use self::settings::origin;
use self::survey::Survey;
use crate::cache::Cache;
use crate::costume::{self, Tables};
use crate::labels::LabelSettings;
use crate::office::{document, grid, text};
use crate::problem::by_cause;
pub use crate::problem::{Problem, Problems};
use crate::t;

#[derive(Debug)]
pub struct Exhibition {
    pub about: site::Exhibition,
    pub colours: Colours,
    /// Where `docent publish` uploads to. It is no part of the site.
    pub bucket: Option<Bucket>,
    /// Only what is published.
    pub records: Vec<Record>,
    pub media: Vec<Attachment>,
    /// Without its pictures and its English, which a build adds.
    pub hall: Hall,
    pub labels: LabelSettings,
    /// The curator's questions with known answers.
    pub known: Vec<Known>,
    pub rulings: Vec<Ruling>,
    /// Empty if the curator has switched the graph off.
    pub costume: Tables,
    /// File names and contents.
    pub samples: Vec<(String, Vec<u8>)>,
    /// What was read all the same, but deserves a look.
    pub warnings: Vec<Problem>,
    pub disclosure: Disclosure,
}

impl Exhibition {
    pub fn read(folder: &Path) -> Result<Self, Problems> {
        Self::open(Some(folder), &Cache::default())
    }

    /// The exhibition that is built into Docent.
    pub fn demo() -> Result<Self, Problems> {
        Self::open(None, &Cache::default())
    }

    /// A folder, or else the demo.
    pub fn open(folder: Option<&Path>, cache: &Cache) -> Result<Self, Problems> {
        let (exhibition, problems) = Self::survey(folder, cache).map_err(|problem| Problems(vec![problem]))?;
        if problems.is_empty() { Ok(exhibition) } else { Err(Problems(problems)) }
    }

    /// What is sound of a folder or the demo, and every problem with the rest.
    pub fn survey(folder: Option<&Path>, cache: &Cache) -> Result<(Self, Vec<Problem>), Problem> {
        let files = folder.map_or_else(|| Ok(Files::built_in(&files::DEMO)), Files::of_folder)?;
        let mut survey = Survey::of(&files);
        settings::read(&mut survey);

        let tables = tables::find(&mut survey);
        let (mut listed, withheld) = records::read(tables.records, &mut survey);
        let known = questions::known(tables.questions, &mut survey);
        let (articles, mut attachments) = articles::read(&withheld, &mut survey);
        // The hall claims its files before the records do, and its sounds follow their pictures.
        let mut shown: Vec<Record> = listed.iter().map(|listed| listed.record.clone()).chain(articles).collect();
        let (hall, of_hall) = hall::read(&mut shown, &withheld, &mut survey);
        let articles = shown.split_off(listed.len());
        attachments.extend(media::read(&mut listed, &withheld, &mut survey));
        attachments.extend(of_hall);
        let media = attachment::load(attachments, cache, &mut survey);
        let mut records: Vec<Record> = listed.into_iter().map(|listed| listed.record).chain(articles).collect();
        let (rulings, answers) = questions::rulings(tables.answers, &records, &mut survey);
        records.extend(answers);
        crate::translations::apply(&mut records, &mut survey);
        let hall = hall::quote(hall, &records);
        let costume =
            if survey.settings.costume == Some(false) { Tables::default() } else { costume::read(&mut survey) };
        let samples = samples(&mut survey);
        account_for_the_rest(&mut survey);
        survey.account_for_denials();

        let count = |kind: Kind| records.iter().filter(|record| record.is(kind)).count();
        let (inheritors, projects, objects) = (count(Kind::Inheritor), count(Kind::Project), count(Kind::Object));
        let Survey { settings, problems, warnings, disclosure, .. } = survey;
        let (colours, labels, bucket) = (settings.colours, settings.labels.clone(), settings.bucket());
        let about = site::Exhibition { inheritors, projects, objects, ..settings.about() };
        let warnings = by_cause(warnings);
        let exhibition = Self {
            about,
            colours,
            records,
            media,
            hall,
            labels,
            bucket,
            known,
            rulings,
            costume,
            samples,
            warnings,
            disclosure,
        };
        Ok((exhibition, by_cause(problems)))
    }

    /// The message for a folder that gives a visitor no record of its own.
    pub fn emptiness(&self) -> Option<String> {
        self.records.is_empty().then(|| {
            t!(
                "文件夹里没有可以公开的传承人、项目、展品或文章；请放入表格，或查看哪些内容不予公开",
                "the folder has no inheritors, projects, objects or articles to publish; add a table, or see what is held back"
            )
        })
    }
}

fn samples(survey: &mut Survey) -> Vec<(String, Vec<u8>)> {
    let mut samples = Vec::new();
    for path in survey.files.with_extension("samples/", false, &["jpg", "jpeg", "png", "webp"]) {
        if survey.withholds_file(&path) {
            continue;
        }
        survey.disclosure.list_file(&path, String::new());
        let mut name = path["samples/".len()..].to_owned();
        survey.claim(&path);
        survey.redact(&mut name, &path, || None);
        survey.disclosure.publish("samples/", name.clone());
        samples.extend(survey.take(survey.files.bytes(&path).map(Some)).map(|file| (name, file)));
    }
    samples
}

/// Lists each file that nothing has read, with what would make it count, and each approval that nothing has needed.
fn account_for_the_rest(survey: &mut Survey) {
    let unread: Vec<&String> =
        survey.files.paths.iter().filter(|path| !survey.disclosure.files.contains(*path)).collect();
    for path in unread {
        let extension = files::extension(path);
        let is_table = grid::EXTENSIONS.contains(&extension.as_str());
        let is_renamed_table = grid::EXTENSIONS.contains(&files::extension(files::stem(path)).as_str());
        let cause = match path.split_once('/').map(|(folder, _)| folder) {
            _ if files::is_hidden(path) => t!("是隐藏文件或临时文件", "a hidden or temporary file"),
            _ if path.ends_with('/') => t!(
                "是生成的网站、链接，或深于 {MAX_DEPTH} 层的文件夹",
                "a built site, a link, or a folder more than {MAX_DEPTH} deep"
            ),
            None if path.starts_with('_') => t!("名称以 _ 开头", "its name starts with _"),
            None if is_renamed_table => {
                t!("如果这是表格，请去掉文件名末尾的 .{extension}", "if it is a table, take .{extension} off its name")
            }
            Some("costume") if survey.settings.costume == Some(false) => {
                t!("设置了 costume = false", "costume = false is set")
            }
            Some(_) if is_table => t!(
                "只读取最外层的表格；如要使用，请移到最外层",
                "tables are read only at the top of the folder; to use it, move it there"
            ),
            _ if document::EXTENSIONS.contains(&extension.as_str()) => {
                t!("如要作为文章公开，请移到 articles/ 里", "to publish it as an article, move it into articles/")
            }
            _ if media::is_medium(&extension) => t!(
                "如要公开，请移到 media/ 里，并以记录的名称命名",
                "to publish it, move it into media/ and name it after a record"
            ),
            _ => t!(
                "不读取这种文件；文章请存为 Word，图片请存为 JPEG，音频和视频请存为 MP3 和 MP4",
                "this kind of file is not read; save a text as Word, a picture as JPEG, and sound and video as MP3 and MP4"
            ),
        };
        survey.disclosure.hold_file(path, cause, None);
    }
    for line in survey.settings.approve.unused() {
        let cause = t!(
            "这条批准没有对应的内容；请核对名称，或删去这一行",
            "this approves nothing; check the name, or delete the line"
        );
        survey.warnings.push(Problem::new(settings::FILE, None, cause).with(line));
    }
}

/// A text file in any encoding that a curator's files may have.
pub fn read_text(file: &Path) -> Result<String, Problem> {
    let name = file.to_string_lossy();
    text::decode(&name, &files::read_file(file, &name)?)
}

#[cfg(test)]
mod tests;
