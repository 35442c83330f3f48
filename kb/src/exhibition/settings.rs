//! `exhibition.toml`.

use docent_shared::site::{Bilingual, Exhibition};
use serde::Deserialize;

use super::Problem;
use super::files::Files;

const FILE: &str = "exhibition.toml";
const FORMAT: i64 = 1;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    #[serde(rename = "format")]
    _format: u32,
    title: Option<String>,
    title_en: Option<String>,
    subtitle: Option<String>,
    subtitle_en: Option<String>,
    footer: Option<String>,
    footer_en: Option<String>,
    relay: Option<String>,
    neo4j: bool,
    costume: Option<bool>,
}

/// With whether the costume graph is on.
pub fn read(files: &Files) -> Result<(Exhibition, bool), Problem> {
    let text = files.text(FILE)?.unwrap_or_default();
    // Before the other keys, which a later format may have more of.
    let format = text.parse::<toml::Table>().ok().and_then(|table| table.get("format")?.as_integer());
    if let Some(format) = format.filter(|&format| format > FORMAT) {
        return Err(Problem::new(FILE, None, format!("format {format} needs a newer Docent")));
    }
    let settings: Settings = toml::from_str(&text).map_err(|error| {
        let row =
            error.span().map(|span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() as u64 + 1);
        Problem::new(FILE, row, error.message())
    })?;
    let relay = settings.relay.filter(|address| !address.is_empty());
    if let Some(address) = relay.as_ref().filter(|address| origin(address).is_none()) {
        return Err(Problem::new(
            FILE,
            None,
            format!("relay \"{address}\" is no address such as https://relay.example.org"),
        ));
    }
    if settings.neo4j && relay.is_none() {
        return Err(Problem::new(FILE, None, "neo4j is reached through a relay, so give its address in relay"));
    }
    let untitled = || Bilingual { zh: "非遗导览".into(), en: "Heritage Guide".into() };
    let about = Exhibition {
        title: either(settings.title, settings.title_en).unwrap_or_else(untitled),
        subtitle: either(settings.subtitle, settings.subtitle_en).unwrap_or_default(),
        footer: either(settings.footer, settings.footer_en).unwrap_or_default(),
        relay,
        neo4j: settings.neo4j,
        ..Exhibition::default()
    };
    Ok((about, settings.costume.unwrap_or(true)))
}

/// The scheme, host and port of a plain web address, which are then safe in a page's security policy.
pub fn origin(address: &str) -> Option<&str> {
    let rest = address.strip_prefix("https://").or(address.strip_prefix("http://"))?;
    let (host, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    let plain = |text: &str, marks: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c));
    (!host.is_empty() && plain(host, ".-:") && plain(path, "/._-")).then(|| &address[..address.len() - path.len()])
}

/// Each language stands in for the other.
fn either(zh: Option<String>, en: Option<String>) -> Option<Bilingual> {
    let [zh, en] = [zh, en].map(|text| text.filter(|text| !text.trim().is_empty()));
    Some(Bilingual { zh: zh.clone().or(en.clone())?, en: en.or(zh)? })
}
