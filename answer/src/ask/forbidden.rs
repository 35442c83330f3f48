//! Text that would tell what the curator has forbidden, whichever question it is found for.

use docent_catalogue::passages::{heading, passage};
use docent_catalogue::text::fold_words;
use docent_shared::answer::Citation;
use docent_shared::record::{Record, RecordId};
use docent_shared::relay::PassageId;
use docent_shared::ruling::Wording;

use super::{Guide, translated};
use crate::library::AskError;
use crate::probability::sigmoid;

/// So many forbidden questions, the nearest, are put to the reader on one quote.
const READ: usize = 3;
/// The probability from which a quote counts as answering a forbidden question. The second is for a quote that the
/// question's keywords found too.
const TELLS: f32 = 0.4;
const TELLS_IF_FOUND: f32 = 0.05;

/// Whether keywords answered the wording with this quote, or with a sentence in it, when the site was built.
fn was_found(wording: &Wording, cited: &Citation) -> bool {
    let holds = |found: &str| cited.quote == found || (cited.quote.contains(found) && found.ends_with('。'));
    wording.citations.iter().any(|found| found.record == cited.record && holds(&found.quote))
}

impl Guide<'_> {
    async fn forbidden_wordings(&self) -> Result<Vec<&Wording>, AskError> {
        let forbidding = self.site.rulings().await?.iter().filter(|ruling| ruling.answer.is_none());
        Ok(forbidding.flat_map(|ruling| &ruling.wordings).collect())
    }

    /// The share of a wording's words that `text` holds.
    async fn word_share(&self, wording: &Wording, text: &str) -> Result<f32, AskError> {
        Ok(self.words(&fold_words(&wording.text)).await?.match_with(text).0)
    }

    /// Whether a quote, or the Chinese that it translates, answers a forbidden question.
    pub(super) async fn tells_forbidden(&self, cited: &Citation) -> Result<bool, AskError> {
        if self.forbidden_wordings().await?.is_empty() {
            return Ok(false);
        }
        let record = self.site.record(&cited.record).await?;
        let originals = record.map(|record| translated::originals(record, &cited.quote)).unwrap_or_default();
        for quote in [cited.quote.as_str()].into_iter().chain(originals) {
            if self.answers_forbidden(&Citation::new(cited.record.clone(), quote)).await? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A forbidden question that names no record is forbidden for all.
    async fn answers_forbidden(&self, cited: &Citation) -> Result<bool, AskError> {
        let wordings = self.forbidden_wordings().await?;
        let record = self.site.record(&cited.record).await?;
        let is_prose = |record: &&Record| {
            let key = record.prose_key();
            [record.get(key), record.english(key)].into_iter().flatten().any(|prose| prose.contains(&cited.quote))
        };
        let Some(record) = record.filter(is_prose) else {
            return Ok(wordings.iter().any(|wording| was_found(wording, cited)));
        };

        let (catalogue, topics) = (self.site.catalogue().await?, &self.classifiers.topics);
        let is_subject = |id: &RecordId| {
            *id == record.id || catalogue.get(id).is_some_and(|subject| cited.quote.contains(subject.name()))
        };
        let told = topics.told(&cited.quote);
        let mut near: Vec<(f32, &Wording)> = Vec::new();
        for wording in wordings {
            let is_found = was_found(wording, cited);
            if is_found || wording.subjects.is_empty() || wording.subjects.iter().any(is_subject) {
                let agreement = topics.asked(&wording.text).agreement(&told);
                if self.reader.is_none() && (is_found || agreement >= TELLS) {
                    return Ok(true);
                }
                near.push((f32::from(is_found) + agreement + self.word_share(wording, &cited.quote).await?, wording));
            }
        }
        let Some(reader) = self.reader else { return Ok(false) };
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, wording) in near.into_iter().take(READ) {
            let verdict = reader.read(&fold_words(&wording.text), &heading(record, None), &cited.quote).await?;
            if sigmoid(verdict.answers) >= if was_found(wording, cited) { TELLS_IF_FOUND } else { TELLS } {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A wider net, for passages that nothing has chosen as an answer. It also takes those of a record that a forbidden
    /// question names or would be answered from, or of that person's project, and those with half of its words.
    pub(super) async fn may_be_forbidden(&self, passage: &Citation) -> Result<bool, AskError> {
        let catalogue = self.site.catalogue().await?;
        let is_of = |id: &RecordId| {
            *id == passage.record || catalogue.get(id).and_then(Record::project).as_ref() == Some(&passage.record)
        };
        for wording in self.forbidden_wordings().await? {
            let is_source = wording.citations.iter().any(|cited| cited.record == passage.record);
            if is_source || wording.subjects.iter().any(is_of) || self.word_share(wording, &passage.quote).await? >= 0.5
            {
                return Ok(true);
            }
        }
        Ok(!passage.quote.is_empty() && self.tells_forbidden(passage).await?)
    }

    /// Those that an LLM may be given.
    pub(super) async fn unforbidden(&self, passages: Vec<PassageId>) -> Result<Vec<PassageId>, AskError> {
        let mut kept = Vec::new();
        for id in passages {
            let text = self.site.record(&id.record).await?.and_then(|record| passage(record, id.passage));
            if !self.may_be_forbidden(&Citation::new(id.record.clone(), &text.unwrap_or_default())).await? {
                kept.push(id);
            }
        }
        Ok(kept)
    }

    /// A passage of a record, as far as its first forbidden sentence.
    pub(super) async fn allowed_start<'t>(&self, record: &RecordId, passage: &'t str) -> Result<&'t str, AskError> {
        for sentence in docent_catalogue::text::sentences(passage) {
            if self.tells_forbidden(&Citation::new(record.clone(), sentence)).await? {
                return Ok(passage[..sentence.as_ptr() as usize - passage.as_ptr() as usize].trim_end());
            }
        }
        Ok(passage)
    }
}
