//! Completes the hall for the manifest: its pictures, its English, and the questions that the site suggests.

use docent_answer::ask::Guide;
use docent_answer::library::Library;
use docent_catalogue::catalogue::Catalogue;
use docent_catalogue::phrasebook::Phrasebook;
use docent_catalogue::text::is_han;
use docent_catalogue::wording::{Wording, joined};
use docent_shared::answer::Question;
use docent_shared::hall::{Entry, Hall};
use docent_shared::record::{Kind, Record, RecordId};
use docent_shared::site::Bilingual;

use super::BuildError;
use crate::classifiers::shipped;
use crate::exhibition::Exhibition;

/// Where there is no tour to take them from, so many objects with a picture are the highlights.
const USUAL_HIGHLIGHTS: usize = 4;
const MOST_QUESTIONS: usize = 7;
const FIXED_QUESTIONS: usize = 2;
/// So many records of each kind are tried, until one gives a question that is answered.
const TRIED: usize = 5;
/// Wordings of one question, of which the first that is answered is taken.
const VISITING: [[&str; 2]; 2] =
    [["开放时间是几点到几点？", "What are the opening hours?"], ["几点开门？", "When does the museum open?"]];
const DRESS: [[&str; 2]; 2] =
    [["唐代女子穿什么？", "What did Tang women wear?"], ["深衣到汉代有什么变化？", "What is the shenyi?"]];

fn both<'a>(phrasebook: &'a Phrasebook, text: impl Fn(Wording<'a>) -> String) -> Bilingual {
    let [zh, en] = [false, true].map(|is_english| text(Wording { is_english, phrasebook }));
    Bilingual { zh, en }
}

pub fn with_names(mut hall: Hall, catalogue: &Catalogue, phrasebook: &Phrasebook) -> Hall {
    if hall.highlights.is_empty() && hall.tour.is_empty() {
        let pictured = catalogue.of_kind(Kind::Object).filter(|object| !object.thumbnail.is_empty());
        let entry = |object: &Record| Entry { id: object.id.clone(), ..Entry::default() };
        hall.highlights = pictured.take(USUAL_HIGHLIGHTS).map(entry).collect();
    }
    for stop in &mut hall.tour {
        let Some(record) = catalogue.get(&stop.entry.id) else { continue };
        stop.place = both(phrasebook, |own| joined(&["room", "case"].map(|key| own.field(record, key))));
    }
    for entry in hall.highlights.iter_mut().chain(hall.tour.iter_mut().map(|stop| &mut stop.entry)) {
        let Some(record) = catalogue.get(&entry.id) else { continue };
        entry.name = both(phrasebook, |own| own.name(record).to_owned());
        entry.thumbnail = record.thumbnail.clone();
    }
    for room in &mut hall.rooms {
        let (name, title) = (&room.name, &room.title);
        room.title = both(phrasebook, |own| {
            let (name, title) = (own.text(name), own.text(own.either(&title.zh, &title.en)));
            let is_repeated = title.starts_with(name);
            joined(&[Some(name).filter(|_| !is_repeated), Some(title).filter(|title| !title.is_empty())])
        });
    }
    hall
}

/// Whether the question gets an answer by keywords alone, and from `source` if there is one.
async fn is_answered(
    guide: &Guide<'_>,
    text: &str,
    about: Option<&RecordId>,
    source: Option<&RecordId>,
) -> Result<bool, BuildError> {
    let answer = guide.ask(&Question { question: text.into(), about: about.cloned(), ..Question::default() }).await?;
    Ok(!answer.abstained
        && source.is_none_or(|source| answer.citations.iter().any(|citation| citation.record == *source)))
}

/// Puts each question to the finished site, and keeps those that it answers.
pub async fn suggest(
    hall: &mut Hall,
    site: &Library,
    exhibition: &Exhibition,
    phrasebook: &Phrasebook,
) -> Result<(), BuildError> {
    let guide = Guide::new(site, shipped()?, None);
    let is_highlight = |record: &&Record| hall.highlights.iter().any(|entry| entry.id == record.id);
    let records: Vec<&Record> = exhibition.records.iter().filter(is_highlight).chain(&exhibition.records).collect();
    for (language, questions) in hall.questions.iter_mut().enumerate() {
        let wording = Wording { is_english: language == 1, phrasebook };
        for ruling in exhibition.rulings.iter().filter(|ruling| ruling.answer.is_some()) {
            let own = ruling.wordings.iter().find(|own| own.text.contains(is_han) != wording.is_english);
            questions.extend(own.map(|own| own.text.clone()).filter(|_| questions.len() < FIXED_QUESTIONS));
        }
        for text in VISITING.map(|both| both[language]).into_iter().filter(|_| hall.visit.is_some()) {
            if is_answered(&guide, text, None, None).await? {
                questions.extend((!questions.iter().any(|own| own == text)).then(|| text.into()));
                break;
            }
        }
        for kind in [Kind::Object, Kind::Project, Kind::Inheritor] {
            for record in records.iter().filter(|record| record.is(kind)).take(TRIED) {
                let named = wording.questions(record).into_iter().find(|(_, text)| text.contains(wording.name(record)));
                let Some((_, text)) = named else { continue };
                if is_answered(&guide, &text, None, Some(&record.id)).await? {
                    questions.push(text);
                    break;
                }
            }
        }
        for text in DRESS.map(|both| both[language]).into_iter().filter(|_| !site.manifest.costume.is_empty()) {
            if questions.len() < MOST_QUESTIONS && is_answered(&guide, text, None, None).await? {
                questions.push(text.into());
            }
        }
    }
    hall.unsuggested = unsuggested(&guide, exhibition, phrasebook).await?;
    Ok(())
}

/// A ban names some records or holds for all. So those are asked about, and one other record for each question.
async fn unsuggested(
    guide: &Guide<'_>,
    exhibition: &Exhibition,
    phrasebook: &Phrasebook,
) -> Result<Vec<String>, BuildError> {
    let bans = guide
        .site
        .rulings()
        .await
        .map_err(docent_answer::library::AskError::from)?
        .iter()
        .filter(|ruling| ruling.answer.is_none());
    let wordings: Vec<_> = bans.flat_map(|ban| &ban.wordings).collect();
    let (mut tried, mut unsuggested) = (Vec::new(), Vec::new());
    for record in exhibition.records.iter().filter(|_| !wordings.is_empty()) {
        let is_named = wordings.iter().any(|wording| wording.subjects.contains(&record.id));
        for (key, text) in (Wording { is_english: false, phrasebook }).questions(record) {
            if !is_named && tried.contains(&key) {
                continue;
            }
            tried.extend((!is_named).then_some(key));
            if !is_answered(guide, &text, Some(&record.id), None).await? {
                unsuggested.push(if is_named { format!("{} {key}", record.id) } else { key.to_owned() });
            }
        }
    }
    Ok(unsuggested)
}
