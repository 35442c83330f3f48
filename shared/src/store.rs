//! Where a site's chunks come from: a folder, or a browser's cache and network.

use async_trait::async_trait;
use futures::{Stream, StreamExt, stream};

use crate::site::{Asset, Chunk, SiteError};

/// So many files are asked for at once.
const PARALLEL: usize = 6;

#[async_trait(?Send)]
pub trait Store {
    /// The file of a chunk, checked against its hash.
    async fn file(&self, chunk: &Chunk) -> Result<Vec<u8>, SiteError>;

    /// Between the pieces of a long job, so that a page can answer its visitor.
    async fn pause(&self) {}
}

impl dyn Store + '_ {
    /// In order, each as soon as it is there.
    pub fn files<'a>(&'a self, chunks: Vec<&'a Chunk>) -> impl Stream<Item = Result<Vec<u8>, SiteError>> + Unpin {
        stream::iter(chunks).map(|chunk| self.file(chunk)).buffered(PARALLEL)
    }

    /// Gives `take` the content of each asset while the later ones are on their way.
    pub async fn each(
        &self,
        assets: &[Asset],
        take: &mut dyn FnMut(Vec<u8>) -> serde_json::Result<()>,
    ) -> Result<(), SiteError> {
        let mut files = self.files(assets.iter().flat_map(|asset| &asset.0).collect());
        for asset in assets {
            let mut content = Vec::new();
            for chunk in &asset.0 {
                chunk.unpack(&files.next().await.transpose()?.unwrap_or_default(), &mut content)?;
            }
            take(content).map_err(|cause| asset.damaged(cause))?;
            self.pause().await;
        }
        Ok(())
    }

    /// The unpacked content of an asset.
    pub async fn read(&self, asset: &Asset) -> Result<Vec<u8>, SiteError> {
        let mut whole = Vec::new();
        let mut take = |content: Vec<u8>| {
            whole = content;
            Ok(())
        };
        self.each(std::slice::from_ref(asset), &mut take).await?;
        Ok(whole)
    }
}
