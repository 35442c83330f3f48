//! Where a site's chunks come from: a folder, or a browser's cache and network.

use async_trait::async_trait;

use crate::site::{Asset, Chunk, SiteError};

#[async_trait(?Send)]
pub trait Store {
    /// The files of `chunks`, in order, each checked against its hash.
    async fn fetch(&self, chunks: &[Chunk]) -> Result<Vec<Vec<u8>>, SiteError>;

    /// Between the pieces of a long job, so that a page can answer its visitor.
    async fn pause(&self) {}

    /// The unpacked content of an asset.
    async fn read(&self, asset: &Asset) -> Result<Vec<u8>, SiteError> {
        asset.unpack(self.fetch(&asset.0).await?)
    }
}
