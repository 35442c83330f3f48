//! `exhibition.toml`.

use std::collections::BTreeMap;

use docent_shared::site::{Bilingual, Exhibition};
use serde::Deserialize;

use super::approvals::Approvals;
use super::bucket::{self, Bucket};
use super::colours::Colours;
use super::hall::{RoomSettings, StopSettings, VisitSettings};
use super::survey::Survey;
use crate::labels::LabelSettings;
use crate::problem::{Problem, quoted};
use crate::t;

pub const FILE: &str = "exhibition.toml";
const FORMAT: i64 = 3;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    #[serde(rename = "format")]
    _format: u32,
    title: Option<String>,
    title_en: Option<String>,
    subtitle: Option<String>,
    subtitle_en: Option<String>,
    footer: Option<String>,
    footer_en: Option<String>,
    address: String,
    icp: String,
    languages: Vec<Language>,
    #[serde(alias = "colors")]
    pub colours: Colours,
    relay: String,
    neo4j: bool,
    pub costume: Option<bool>,
    pub unpublished_columns: Vec<String>,
    pub allowed_columns: Vec<String>,
    pub approve: Approvals,
    pub poster: Option<String>,
    pub plan: Option<String>,
    pub highlights: Option<Vec<String>>,
    pub visit: VisitSettings,
    pub rooms: Vec<RoomSettings>,
    pub tour: Option<Vec<StopSettings>>,
    pub labels: LabelSettings,
    collect_questions: bool,
    publish: Bucket,
    /// The field that an unknown column is, by the column's name in an approval.
    pub meaning: BTreeMap<String, String>,
    /// By their questions, as are the known answers.
    pub fixed_answers: BTreeMap<String, String>,
    pub known_answers: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Language {
    Zh,
    En,
}

pub fn parse(text: &str) -> Result<Settings, Problem> {
    // Before the other keys, which a later format may have more of.
    let format = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(Problem::new(
            FILE,
            None,
            t!("格式 {format} 需要更新的 Docent", "format {format} needs a newer Docent"),
        ));
    }
    toml::from_str(text).map_err(|error| {
        let before = error.span().map(|span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count());
        let line = before.and_then(|before| text.lines().nth(before)).unwrap_or_default();
        let message = error.message();
        let cause = match () {
            () if message.contains("duplicate") => {
                t!("这一项写了两次；请删去一行", "{message}; delete one of the two lines")
            }
            () if message.contains("unknown field `approve`") => {
                t!("请把这一行移到文件的最前面", "move this line to the top of the file")
            }
            () if message.starts_with("unknown field")
                && message.split('`').nth(1).is_some_and(bucket::names_a_key) =>
            {
                bucket::keys_go_elsewhere()
            }
            () if line.contains(['“', '”', '＝']) => {
                t!("引号和等号请用英文输入法输入", "{message}; type \" and = as in English")
            }
            () if message.contains("unknown") => t!("没有这一项设置；请核对拼写（{message}）", "{message}"),
            () => t!("这一行的写法不对；文字请放在英文引号里（{message}）", "{message}"),
        };
        Problem::new(FILE, before.map(|before| before as u64 + 1), cause)
    })
}

/// Puts the folder's settings into the survey.
pub fn read(survey: &mut Survey) {
    let mut text = String::new();
    for path in survey.files.paths.iter().filter(|path| path.to_lowercase().starts_with("exhibition.")) {
        let name = path.to_lowercase();
        if name == FILE {
            text = survey.take(survey.files.text(path));
            survey.claim(path);
            survey.disclosure.publish(path, t!("标题、页脚、网址和颜色", "the titles, footer, addresses and colours"));
        } else if name.ends_with(".txt") || name == "exhibition.toml.toml" {
            // It may be meant to hold something back.
            let cause = t!(
                "这个文件不会被当作设置读取；请改名为 {FILE}（在资源管理器的“查看”里勾选“文件扩展名”），或把它移走",
                "it is not read as settings; rename it to {FILE} (Windows may hide the last extension), or move it away"
            );
            survey.claim(path);
            survey.problems.push(Problem::new(path, None, cause));
        }
    }
    survey.settings = survey.take(parse(&text));
    let at = |key: &str, cause: String| {
        let row =
            (1..).zip(text.lines()).find(|(_, line)| line.split('#').next().is_some_and(|code| code.contains(key)));
        Problem::new(FILE, row.map(|(row, _)| row), cause)
    };
    let settings = &mut survey.settings;
    for (key, address) in [("address", &settings.address), ("relay", &settings.relay)] {
        if !address.is_empty() && (origin(address).is_none() || address.len() > 200) {
            let cause = t!(
                "{key} 不是网址；请只用英文字母和数字，写成 https://example.org/guide/ 这样",
                "{key} is no address such as https://example.org/guide/, in plain letters and digits"
            );
            survey.problems.push(at(key, cause).with(quoted(address)));
        }
    }
    if let Some((key, cause)) = settings.bucket().and_then(|bucket| bucket.fault()) {
        survey.problems.push(at(key, cause));
    }
    if settings.neo4j && settings.relay.is_empty() {
        let cause = t!(
            "neo4j 要通过中继访问；请在 relay 中写上中继的网址",
            "neo4j is reached through a relay, so give its address in relay"
        );
        survey.problems.push(at("neo4j", cause));
    }
    let (given, legible) = (settings.colours, settings.colours.legible());
    for (key, given, used) in [("primary", given.primary, legible.primary), ("accent", given.accent, legible.accent)] {
        if given != used {
            let cause = t!(
                "{key} {given} 太浅，文字会看不清，已改用 {used}",
                "{key} {given} is too light for text, so {used} is used"
            );
            survey.warnings.push(at(key, cause));
        }
    }
    settings.colours = legible;
    let mut texts = settings.texts().map(std::mem::take);
    texts.iter_mut().flatten().for_each(|text| survey.redact(text, FILE, || None));
    survey.settings.texts().into_iter().zip(texts).for_each(|(setting, text)| *setting = text);
}

impl Settings {
    fn texts(&mut self) -> [&mut Option<String>; 6] {
        [
            &mut self.title,
            &mut self.title_en,
            &mut self.subtitle,
            &mut self.subtitle_en,
            &mut self.footer,
            &mut self.footer_en,
        ]
    }

    pub fn bucket(&self) -> Option<Bucket> {
        (self.publish != Bucket::default()).then(|| self.publish.clone())
    }

    /// For a picture or a recording that names no one.
    pub fn usual_credit(&self) -> String {
        let is_english = matches!(self.languages[..], [Language::En]);
        if is_english { "Courtesy of the museum" } else { "馆方提供" }.into()
    }

    pub fn about(self) -> Exhibition {
        let (untitled, given) = (
            || Bilingual { zh: "非遗导览".into(), en: "Heritage Guide".into() },
            |text: String| (!text.is_empty()).then_some(text),
        );
        Exhibition {
            title: either(self.title, self.title_en).unwrap_or_else(untitled),
            subtitle: either(self.subtitle, self.subtitle_en).unwrap_or_default(),
            footer: either(self.footer, self.footer_en).unwrap_or_default(),
            address: given(self.address)
                .map(|address| format!("{}/", address.trim_end_matches("index.html").trim_end_matches('/'))),
            icp: given(self.icp),
            language: match self.languages[..] {
                [Language::Zh] => Some("zh".into()),
                [Language::En] => Some("en".into()),
                _ => None,
            },
            relay: given(self.relay),
            neo4j: self.neo4j,
            collects_questions: self.collect_questions,
            ..Exhibition::default()
        }
    }
}

/// The scheme, host and port of a plain web address, which are then safe in a page's security policy.
pub fn origin(address: &str) -> Option<&str> {
    let rest = address.strip_prefix("https://").or(address.strip_prefix("http://"))?;
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let plain = |text: &str, marks: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c));
    (!host.is_empty() && plain(host, ".-:") && plain(path, "/._-~%")).then(|| &address[..address.len() - path.len()])
}

/// Each language stands in for the other.
pub fn either(zh: Option<String>, en: Option<String>) -> Option<Bilingual> {
    let [zh, en] = [zh, en].map(|text| text.filter(|text| !text.trim().is_empty()));
    Some(Bilingual { zh: zh.clone().or(en.clone())?, en: en.or(zh)? })
}
