//! A plain page for each record, which needs no script: for search engines and for links that people share.

use docent_catalogue::catalogue::{Catalogue, Related};
use docent_shared::prose;
use docent_shared::record::{Medium, MediumKind, Record, caption};
use docent_shared::site::Exhibition;
use rayon::prelude::*;
use serde_json::Value;

use super::BuildError;
use super::writer::Writer;
use crate::export::linked_data;
use crate::html::{escape, fill, script, template};

/// The most addresses that one sitemap may have.
const SITEMAP: usize = 50_000;

struct Pages<'a> {
    exhibition: &'a Exhibition,
    catalogue: Catalogue,
    styles: &'a str,
    is_english: bool,
}

/// `styles` is the path of the site's style sheet.
pub fn write(writer: &Writer, records: &[Record], exhibition: &Exhibition, styles: &str) -> Result<(), BuildError> {
    let (catalogue, is_english) =
        (Catalogue::new(records.iter().map(Record::summary).collect()), exhibition.language.as_deref() == Some("en"));
    let pages = Pages { exhibition, catalogue, styles, is_english };
    records.par_iter().try_for_each(|record| writer.file(&record.id.page(), pages.record(record).as_bytes()))?;
    let heading = pages.either("全部记录", "All records");
    let body = format!("<h1>{heading}</h1>\n{}", pages.list(&records.iter().collect::<Vec<_>>()));
    writer.file("records/index.html", pages.page(heading, String::new(), body).as_bytes())?;

    let Some(address) = &exhibition.address else { return Ok(()) };
    for (number, records) in records.chunks(SITEMAP).enumerate() {
        let name =
            if number == 0 { "records/sitemap.txt".into() } else { format!("records/sitemap-{}.txt", number + 1) };
        writer.file(
            &name,
            records.iter().map(|record| format!("{address}{}\n", record.id.page())).collect::<String>().as_bytes(),
        )?;
    }
    Ok(())
}

impl Pages<'_> {
    fn either<'t>(&self, chinese: &'t str, english: &'t str) -> &'t str {
        if self.is_english { english } else { chinese }
    }

    fn field<'r>(&self, record: &'r Record, key: &str) -> Option<&'r str> {
        record.english(key).filter(|_| self.is_english).or(record.get(key))
    }

    fn page(&self, name: &str, head: String, body: String) -> String {
        let Exhibition { title, footer, icp, .. } = self.exhibition;
        let icp = icp
            .as_ref()
            .map(|number| format!(r#"<a href="https://beian.miit.gov.cn/" rel="noreferrer">{}</a>"#, escape(number)));
        let values = [
            ("language", self.either("zh-Hans", "en").into()),
            ("name", escape(name)),
            ("title", escape(self.either(&title.zh, &title.en))),
            ("styles", self.styles.into()),
            ("footer", format!("<p>{}</p>{}", escape(self.either(&footer.zh, &footer.en)), icp.unwrap_or_default())),
            ("head", head),
            ("body", body),
        ];
        fill(&template("record.html"), &values)
    }

    fn list(&self, records: &[&Record]) -> String {
        let entry = |record: &&Record| {
            let (name, place) =
                (self.field(record, "name").unwrap_or_default(), self.field(record, "applicant").unwrap_or_default());
            format!(
                "<li><a href=\"../{}\"><span><strong>{}</strong><small>{}</small></span></a></li>\n",
                record.id.page(),
                escape(name),
                escape(place)
            )
        };
        format!("<ul class=\"records\">\n{}</ul>", records.iter().map(entry).collect::<String>())
    }

    fn medium(&self, Medium { kind, path, alt, credit, .. }: &Medium) -> String {
        let (alt, credit) = (escape(self.either(&alt.zh, &alt.en)), escape(credit));
        match kind {
            MediumKind::Picture => {
                format!(r#"<figure><img src="../{path}" alt="{alt}"><figcaption>{credit}</figcaption></figure>"#)
            }
            _ => {
                let tag = if *kind == MediumKind::Sound { "audio" } else { "video" };
                format!(
                    r#"<figure><{tag} src="../{path}" controls preload="none"></{tag}><figcaption>{alt} · {credit}</figcaption></figure>"#
                )
            }
        }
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

    fn record(&self, record: &Record) -> String {
        let [name, prose] = ["name", record.prose_key()].map(|key| self.field(record, key).unwrap_or_default());
        let fact = |key: &str| {
            let caption = caption(key).map_or(key, |(chinese, english)| self.either(chinese, english));
            Some(format!("<div><dt>{}</dt><dd>{}</dd></div>", escape(caption), escape(self.field(record, key)?)))
        };
        let piece = |(html, after): (String, Option<&Medium>)| {
            html + &after.map(|medium| self.medium(medium)).unwrap_or_default()
        };
        let group = |group: Related| {
            format!("<h2>{}</h2>{}", self.either(group.chinese, group.english), self.list(&group.records))
        };
        let here = Exhibition { address: Some("../".into()), ..Exhibition::default() }
            .address_of(&record.id)
            .unwrap_or_default();
        let body = format!(
            "<article class=\"record\">\n<header><h1>{}</h1></header>\n<div class=\"prose\">{}<a class=\"button primary\" href=\"{here}\">{}</a></div>\n<div class=\"particulars\"><dl class=\"facts\">{}</dl>{}</div>\n</article>",
            escape(name),
            prose::html(prose, &record.media).into_iter().map(piece).collect::<String>(),
            self.either("在导览中打开并提问", "Open in the guide, and ask"),
            record.particulars().filter_map(fact).collect::<String>(),
            self.catalogue.related(record).into_iter().map(group).collect::<String>(),
        );
        self.page(name, self.head(record, name, prose), body)
    }
}
