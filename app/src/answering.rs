//! Gets a question answered: at once by its words, and closely once the models for reading are here.

use std::cell::Cell;

use docent_browser::messages::{Failure, Outcome, Request};
use docent_browser::store::{BrowserStore, caches};
use docent_shared::answer::{Answer, Question};
use docent_shared::costume;
use docent_shared::site::Chunk;

use crate::engine;
use crate::site::{base, site};

thread_local! {
    /// The worker has the models, which a browser without a cache can't tell otherwise.
    static LOADED: Cell<bool> = const { Cell::new(false) };
}

async fn missing() -> Vec<&'static Chunk> {
    if LOADED.get() {
        return Vec::new();
    }
    let assets = site().manifest.for_reading().chain([engine::code().await]);
    BrowserStore::new(base(), |_| ()).missing(assets.flat_map(|asset| &asset.0)).await
}

async fn request(question: &Question, closely: bool, online: bool) -> Result<Answer, Failure> {
    match engine::plain_request(&Request::Ask { question: question.clone(), closely, online }).await? {
        Outcome::Answered(answer) => {
            LOADED.set(LOADED.get() || closely);
            Ok(answer)
        }
        _ => Err(Failure::Engine("the worker sent no answer".into())),
    }
}

/// The best answer that needs no model to be downloaded, and the bytes that a closer one would take, if any.
pub async fn now(question: &Question, online: bool) -> Result<(Answer, u64), Failure> {
    if !crate::has_simd() {
        return Ok((request(question, false, online).await?, 0));
    }
    let bytes: u64 = missing().await.iter().map(|chunk| chunk.bytes).sum();
    if bytes == 0
        && let Ok(answer) = request(question, true, online).await
    {
        return Ok((answer, 0));
    }
    let answer = request(question, false, online).await?;
    // A field, a list or a count is exact already.
    let was_read = answer
        .trace
        .iter()
        .any(|round| !round.passages.is_empty() || round.records.iter().any(|id| costume::name_of(id).is_some()));
    Ok((answer, if was_read { bytes } else { 0 }))
}

/// The page does the download, so that the worker stays free for other questions.
pub async fn closely(question: &Question, online: bool) -> Result<Answer, Failure> {
    if caches().is_some() {
        BrowserStore::new(base(), |_| ()).download(&missing().await).await?;
    }
    request(question, true, online).await
}
