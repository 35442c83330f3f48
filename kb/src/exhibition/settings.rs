//! `exhibition.toml`.

use docent_shared::site::{Bilingual, Exhibition};
use serde::Deserialize;

use super::colours::Colours;
use super::files::Files;
use super::{Findings, Problem};

const FILE: &str = "exhibition.toml";
const FORMAT: i64 = 1;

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
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Language {
    Zh,
    En,
}

fn parse(text: &str) -> Result<Settings, Problem> {
    // Before the other keys, which a later format may have more of.
    let format = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(Problem::new(FILE, None, format!("format {format} needs a newer Docent")));
    }
    toml::from_str(text).map_err(|error| {
        let row =
            error.span().map(|span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() as u64 + 1);
        let is_curly =
            row.and_then(|row| text.lines().nth(row as usize - 1)).is_some_and(|line| line.contains(['“', '”', '＝']));
        Problem::new(
            FILE,
            row,
            format!("{}{}", error.message(), if is_curly { "; type \" and = as in English" } else { "" }),
        )
    })
}

impl Settings {
    pub fn read(files: &Files, findings: &mut Findings) -> Self {
        let text = findings.take(files.text(FILE)).unwrap_or_default();
        let mut settings = findings.take(parse(&text));
        let at = |key: &str, cause: String| {
            let row =
                (1..).zip(text.lines()).find(|(_, line)| line.split('#').next().is_some_and(|code| code.contains(key)));
            Problem::new(FILE, row.map(|(row, _)| row), cause)
        };
        for (key, address) in [("address", &settings.address), ("relay", &settings.relay)] {
            if !address.is_empty() && (origin(address).is_none() || address.len() > 200) {
                findings
                    .problems
                    .push(at(key, format!("{key} \"{address}\" is no address such as https://example.org/guide/, in plain letters and digits")));
            }
        }
        if settings.neo4j && settings.relay.is_empty() {
            findings
                .problems
                .push(at("neo4j", "neo4j is reached through a relay, so give its address in relay".into()));
        }
        let (given, legible) = (settings.colours, settings.colours.legible());
        for (key, given, used) in
            [("primary", given.primary, legible.primary), ("accent", given.accent, legible.accent)]
        {
            findings.warnings.extend(
                (given != used).then(|| at(key, format!("{key} {given} is too light for text, so {used} is used"))),
            );
        }
        settings.colours = legible;
        settings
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
