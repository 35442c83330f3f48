//! Opening hours and the like, from `[visit]` or from the office's own notice.

use docent_shared::hall::Excerpt;
use docent_shared::prose;
use docent_shared::record::{Kind, Record, RecordId};
use serde::Deserialize;

use super::{article_called, articles, excerpt, find};
use crate::exhibition::settings::{self, either};
use crate::exhibition::survey::Survey;
use crate::exhibition::vocabulary::HALL;

/// The first page shows so many lines of a notice, if they are no longer than this.
const LINES: usize = 2;
const LINE_BYTES: usize = 400;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct VisitSettings {
    hours: Option<String>,
    hours_en: Option<String>,
    admission: Option<String>,
    admission_en: Option<String>,
    location: Option<String>,
    location_en: Option<String>,
    phone: Option<String>,
    phone_en: Option<String>,
    text: Option<String>,
}

pub fn first_lines(notice: &Record) -> Excerpt {
    excerpt(notice, |text| {
        let lines = text.lines().filter(|line| !line.starts_with('#')).take(LINES);
        lines.take_while(|line| line.len() <= LINE_BYTES).map(prose::spoken).collect::<Vec<_>>().join("\n")
    })
}

/// What the settings say becomes an article too, so that visitors can ask for it. Also gives the notice,
/// if its first lines are to stand before those, as they do unless the settings have the hours.
pub fn read(records: &mut Vec<Record>, survey: &mut Survey) -> (Option<Excerpt>, Option<RecordId>) {
    let visit = std::mem::take(&mut survey.settings.visit);
    let notice = match &visit.text {
        Some(name) => find(name, articles(records), survey),
        None => article_called(&HALL.visits, records),
    };
    let notice = notice.map(|article| article.id.clone());
    let hours = either(visit.hours, visit.hours_en);
    let quoted = notice.clone().filter(|_| hours.is_none());
    let (mut chinese, mut english) = (Vec::new(), Vec::new());
    for (captions, value) in [
        (["开放时间", "Opening hours"], hours),
        (["门票", "Admission"], either(visit.admission, visit.admission_en)),
        (["地址", "Address"], either(visit.location, visit.location_en)),
        (["咨询电话", "Telephone"], either(visit.phone, visit.phone_en)),
    ] {
        let Some(value) = value else { continue };
        chinese.push(format!("{}：{}", captions[0], value.zh.trim()));
        english.push(format!("{}: {}", captions[1], value.en.trim()));
    }
    if chinese.is_empty() {
        return (notice.map(|record| Excerpt { record, ..Excerpt::default() }), quoted);
    }
    let mut texts = [chinese.join("\n"), english.join("\n")];
    texts.iter_mut().for_each(|text| survey.redact(text, settings::FILE, || None));
    let fields =
        [("name", "参观信息"), ("name_en", "Visiting"), ("description", &texts[0]), ("description_en", &texts[1])];
    let article = Record::in_order(RecordId::new(Kind::Article, settings::FILE), fields);
    let whole = excerpt(&article, str::to_owned);
    records.push(article);
    (Some(Excerpt { record: notice.unwrap_or(whole.record), lines: whole.lines }), quoted)
}
