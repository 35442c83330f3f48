//! A plain page for each record, which needs no script: for search engines, shared links and old browsers.
//!
//! A page has both of the site's languages, and `#en` after its address shows the English. `public/early.js` also takes
//! a record's text from it, while the app is on its way.

use std::collections::BTreeMap;

use docent_catalogue::catalogue::{Catalogue, Related};
use docent_catalogue::phrasebook::Phrasebook;
use docent_catalogue::wording::{Wording, is_chinese};
use docent_shared::hall::{Excerpt, Hall};
use docent_shared::prose;
use docent_shared::record::{Kind, Medium, MediumKind, Record, RecordId};
use docent_shared::site::{Bilingual, Exhibition};
use rayon::prelude::*;
use serde_json::Value;

use super::BuildError;
use super::writer::Writer;
use crate::export::linked_data;
use crate::html::{escape, fill, script, template};

/// The most addresses that one sitemap may have.
const SITEMAP: usize = 50_000;
/// About so many pages stand in one of the lists that `early.js` looks them up in.
const LISTED_PAGES: usize = 200;

pub struct Pages<'a> {
    pub exhibition: &'a Exhibition,
    pub hall: &'a Hall,
    pub catalogue: &'a Catalogue,
    pub phrasebook: &'a Phrasebook,
    /// The path of the site's style sheet.
    pub styles: &'a str,
}

/// One language's half of a page.
struct Half<'a> {
    pages: &'a Pages<'a>,
    wording: Wording<'a>,
    /// What follows the address of another page.
    fragment: &'static str,
}

/// Writes the lists of the pages whose names are hashes, which a browser can't work out without HTTPS. Gives their number.
pub fn write_lists(writer: &Writer, records: &[Record]) -> Result<usize, BuildError> {
    let hashed: Vec<&RecordId> = records.iter().map(|record| &record.id).filter(|id| id.page().contains('_')).collect();
    let mut lists = vec![BTreeMap::new(); hashed.len().div_ceil(LISTED_PAGES)];
    for id in hashed {
        let list = id.0.encode_utf16().map(usize::from).sum::<usize>() % lists.len();
        lists[list].insert(id, id.page());
    }
    for (number, list) in lists.iter().enumerate() {
        writer.file(&format!("records/pages-{number}.json"), &serde_json::to_vec(list)?)?;
    }
    Ok(lists.len())
}

impl Pages<'_> {
    pub fn write(&self, writer: &Writer, records: &[Record]) -> Result<(), BuildError> {
        records.par_iter().try_for_each(|record| {
            let wording = self.first().wording;
            let head = self.head(record, wording.name(record), wording.prose(record));
            writer.file(&record.id.page(), self.page(wording.name(record), head, |half| half.record(record)).as_bytes())
        })?;
        let heading = self.first().wording.either("全部记录", "All records");
        writer.file("records/index.html", self.page(heading, String::new(), |half| half.front()).as_bytes())?;

        let Some(address) = &self.exhibition.address else { return Ok(()) };
        for (number, records) in records.chunks(SITEMAP).enumerate() {
            let name =
                if number == 0 { "records/sitemap.txt".into() } else { format!("records/sitemap-{}.txt", number + 1) };
            let addresses: String = records.iter().map(|record| format!("{address}{}\n", record.id.page())).collect();
            writer.file(&name, addresses.as_bytes())?;
        }
        Ok(())
    }

    fn half(&self, is_english: bool, fragment: &'static str) -> Half<'_> {
        Half { pages: self, wording: Wording { is_english, phrasebook: self.phrasebook }, fragment }
    }

    /// The half that shows unless the other is asked for.
    fn first(&self) -> Half<'_> {
        self.half(self.exhibition.language.as_deref() == Some("en"), "")
    }

    fn page(&self, name: &str, head: String, body: impl Fn(&Half) -> String) -> String {
        let first = self.first();
        let halves = match self.exhibition.language {
            Some(_) => first.framed(&body(&first), ""),
            None => {
                let english = self.half(true, "#en");
                [
                    "<span id=\"en\"></span>\n".to_owned(),
                    first.framed(&body(&first), r##"<a class="language" lang="en" href="#en">English</a>"##),
                    english.framed(&body(&english), r##"<a class="language" lang="zh-Hans" href="#">中文</a>"##),
                ]
                .concat()
            }
        };
        let values = [
            ("language", first.wording.either("zh-Hans", "en").into()),
            ("name", escape(name)),
            ("title", first.text(&self.exhibition.title)),
            ("styles", self.styles.into()),
            ("head", head),
            ("body", halves),
        ];
        fill(&template("record.html"), &values)
    }

    fn head(&self, record: &Record, name: &str, prose: &str) -> String {
        let (mut data, mut tags) = (linked_data(record, self.exhibition), vec![("title", name.to_owned())]);
        data.insert("@context".into(), "https://schema.org".into());
        let summary: String = prose.chars().filter(|c| !c.is_control()).take(120).collect();
        let mut head = format!("<meta name=\"description\" content=\"{}\">\n", escape(&summary));
        if let Some(address) = &self.exhibition.address {
            head += &format!("<link rel=\"canonical\" href=\"{address}{}\">\n", record.id.page());
            let picture = record.media.iter().find(|medium| medium.kind == MediumKind::Picture);
            tags.extend(picture.map(|picture| ("image", format!("{address}{}", picture.path))));
        }
        head.extend(
            tags.iter()
                .map(|(name, content)| format!("<meta property=\"og:{name}\" content=\"{}\">\n", escape(content))),
        );
        head + &format!("<script type=\"application/ld+json\">{}</script>", script(&Value::Object(data).to_string()))
    }
}

/// Nothing if there is no text.
fn paragraph(class: &str, text: Option<&str>) -> String {
    text.map(|text| format!("<p class=\"{class}\">{}</p>", escape(text))).unwrap_or_default()
}

impl<'a> Half<'a> {
    fn text(&self, text: &Bilingual) -> String {
        escape(self.wording.either(&text.zh, &text.en))
    }

    fn framed(&self, body: &str, switch: &str) -> String {
        let Exhibition { title, footer, icp, .. } = self.pages.exhibition;
        let icp = icp
            .as_ref()
            .map(|number| format!(r#"<a href="https://beian.miit.gov.cn/" rel="noreferrer">{}</a>"#, escape(number)));
        format!(
            "<div class=\"half\" lang=\"{}\">\n<header class=\"masthead\"><a class=\"brand\" href=\"../\">{}</a>{switch}</header>\n\
             <main><div class=\"page\">\n{body}\n</div></main>\n<footer><p>{}</p>{}</footer>\n</div>\n",
            self.wording.either("zh-Hans", "en"),
            self.text(title),
            self.text(footer),
            icp.unwrap_or_default(),
        )
    }

    fn list(&self, heading: &str, records: &[&'a Record]) -> String {
        let entry = |record: &&'a Record| {
            let thumbnail = (!record.thumbnail.is_empty())
                .then(|| format!(r#"<img class="initial" src="../{}" alt="" loading="lazy">"#, record.thumbnail));
            format!(
                "<li><a href=\"../{}{}\">{}<span><strong>{}</strong><small>{}</small></span></a></li>\n",
                record.id.page(),
                self.fragment,
                thumbnail.unwrap_or_default(),
                escape(self.wording.name(record)),
                escape(&self.wording.details(record, self.pages.catalogue)),
            )
        };
        let entries: String = records.iter().map(entry).collect();
        if records.is_empty() {
            entries
        } else {
            format!("<h2>{}</h2><ul class=\"records\">\n{entries}</ul>", escape(heading))
        }
    }

    fn medium(&self, Medium { kind, path, large, size: [width, height], alt, credit, .. }: &'a Medium) -> String {
        let (alt, credit) = (self.text(alt), escape(self.wording.text(credit)));
        if *kind == MediumKind::Picture {
            let large = if large.is_empty() { path } else { large };
            return format!(
                r#"<figure><a href="../{large}"><img src="../{path}" width="{width}" height="{height}" alt="{alt}" loading="lazy"></a><figcaption>{credit}</figcaption></figure>"#
            );
        }
        let tag = if *kind == MediumKind::Sound { "audio" } else { "video" };
        format!(
            r#"<figure><{tag} src="../{path}" controls preload="none"></{tag}><figcaption>{alt} · {credit}</figcaption></figure>"#
        )
    }

    /// The exhibition, and then all its records.
    fn front(&self) -> String {
        let (Pages { exhibition, hall, catalogue, .. }, wording) = (self.pages, self.wording);
        let mut body = format!("<h1>{}</h1>\n<div class=\"prose\">", self.text(&exhibition.title));
        body.extend(hall.poster.iter().map(|poster| self.medium(poster)));
        for Excerpt { lines, .. } in hall.introduction.iter().chain(&hall.visit) {
            body.extend(self.text(lines).lines().map(|line| format!("<p>{line}</p>")));
        }
        body.extend(hall.plan.iter().map(|plan| self.medium(plan)));
        body += "</div>\n<div class=\"particulars\">";
        let stops: Vec<&Record> = hall.tour.iter().filter_map(|stop| catalogue.get(&stop.entry.id)).collect();
        body += &self.list(wording.either("导览路线", "The tour"), &stops);
        for kind in Kind::ALL {
            body += &self.list(wording.kind(kind), &catalogue.of_kind(kind).collect::<Vec<_>>());
        }
        body + "</div>"
    }

    fn record(&self, record: &'a Record) -> String {
        let (catalogue, wording) = (self.pages.catalogue, self.wording);
        let fact = |key: &'a str| {
            let value = wording.value(record, key, catalogue)?;
            Some(format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(wording.caption(key)), escape(&value)))
        };
        let prose = wording.prose(record);
        let language = if is_chinese(prose) { "zh-Hans" } else { wording.either("zh-Hans", "en") };
        let piece = |(html, after): (String, Option<&'a Medium>)| {
            format!("<div lang=\"{language}\">{html}</div>")
                + &after.map(|medium| self.medium(medium)).unwrap_or_default()
        };
        let group = |group: Related<'a>| self.list(wording.either(group.chinese, group.english), &group.records);
        let here = Exhibition { address: Some("../".into()), ..Exhibition::default() }.address_of(&record.id);
        format!(
            "<article class=\"record\">\n<header>{}<h1>{}</h1>{}{}</header>\n<div class=\"prose\">{}{}<a class=\"button primary\" href=\"{}\">{}</a></div>\n\
             <div class=\"particulars\"><dl class=\"facts\">{}</dl>{}</div>\n</article>",
            paragraph("eyebrow", Some(&wording.eyebrow(record))),
            escape(wording.name(record)),
            paragraph("other-name", wording.other_name(record)),
            paragraph("other-name", wording.years(record).as_deref()),
            paragraph("caveat", wording.caveat(record)),
            prose::html(prose, "", &record.media).into_iter().map(piece).collect::<String>(),
            here.unwrap_or_default(),
            wording.either("在导览中打开并提问", "Open in the guide, and ask"),
            record.particulars().filter_map(fact).collect::<String>(),
            catalogue.related(record).into_iter().map(group).collect::<String>(),
        )
    }
}
