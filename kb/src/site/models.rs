//! A site's networks, and the answers by which a device checks that it runs them rightly.

use docent_shared::known::{self, KnownAnswers};
use docent_shared::model::{ClassifierFiles, ReaderFiles, ScanFiles};
use docent_shared::site::Models;

use super::writer::Writer;
use super::{BuildError, Parts};
use crate::cache::Cache;
use crate::ocr::{self, Hub, Pretrained};
use crate::{classifiers, t};

/// The OCR networks, fetched and converted if need be, with a card model. `note` hears of downloads.
pub fn scan_files(card: &[u8], hub: &Hub, cache: &Cache, note: &dyn Fn(&str)) -> Result<ScanFiles, BuildError> {
    let network = |model: &Pretrained| {
        let file = hub.get(model, &|file| note(&t!("正在下载 {file}", "downloading {file}")))?;
        cache.get(&format!("network {}", model.sha256), || Ok::<_, BuildError>(ocr::pack(ocr::convert(&file)?)?))
    };
    Ok(ScanFiles {
        detector: network(&ocr::DETECTOR)?,
        orienter: network(&ocr::ORIENTER)?,
        recogniser: network(&ocr::RECOGNISER)?,
        card: card.to_vec(),
    })
}

pub fn write(
    writer: &Writer,
    scanning: &ScanFiles,
    parts: &Parts,
    has_costume: bool,
    cache: &Cache,
) -> Result<Models, BuildError> {
    let (card, reader) = (writer.asset(&scanning.card)?, writer.asset(parts.reader_model)?);
    let work_out = || Ok::<_, BuildError>(serde_json::to_vec(&pollster::block_on(known_answers(parts))?)?);
    Ok(Models {
        known: serde_json::from_slice(&cache.get(&format!("known answers {card:?} {reader:?}"), work_out)?)?,
        detector: writer.asset(&scanning.detector)?,
        orienter: writer.asset(&scanning.orienter)?,
        recogniser: writer.asset(&scanning.recogniser)?,
        card,
        embedder: writer.asset(parts.embedder_model)?,
        reader,
        question: writer.asset(if has_costume { parts.question_model } else { &[] })?,
        classifiers: ClassifierFiles {
            planner: writer.asset(classifiers::FILES.planner)?,
            topics: writer.asset(classifiers::FILES.topics)?,
            weigher: writer.asset(classifiers::FILES.weigher)?,
            scorer: writer.asset(classifiers::FILES.scorer)?,
        },
    })
}

/// Rounded, so that machines with other processors write the same site.
async fn known_answers(parts: &Parts<'_>) -> Result<KnownAnswers, BuildError> {
    let rounded = |numbers: Vec<f32>| numbers.iter().map(|number| (number * 10.0).round() / 10.0).collect();
    let card = (parts.load_card)(parts.card_model)?;
    let reader = (parts.load_reader)(ReaderFiles { reader: parts.reader_model.to_vec(), question: Vec::new() })?;
    Ok(KnownAnswers {
        card: rounded(docent_scan::known::of_card(card.as_ref()).await?),
        reader: rounded(known::of_reader(reader.as_ref()).await?),
    })
}
