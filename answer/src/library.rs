//! A site, with the costume graph and the models that are made of its chunks when they are first needed.

use std::cell::OnceCell;
use std::ops::Deref;

use docent_catalogue::site::Site;
use docent_shared::model::{ClassifierFiles, ModelError, ReaderFiles, ReaderModel};
use docent_shared::site::SiteError;

use crate::classifiers::Classifiers;
use crate::costume::graph::Graph;
use crate::reader::Reader;

#[derive(Debug, thiserror::Error)]
pub enum AskError {
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error(transparent)]
    Model(#[from] ModelError),
}

pub struct Library {
    site: Site,
    graph: OnceCell<Graph>,
    classifiers: OnceCell<Classifiers>,
    reader: OnceCell<Reader>,
}

impl From<Site> for Library {
    fn from(site: Site) -> Self {
        Self { site, graph: OnceCell::new(), classifiers: OnceCell::new(), reader: OnceCell::new() }
    }
}

impl Deref for Library {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

impl Library {
    /// `None` if the site has none.
    pub async fn graph(&self) -> Result<Option<&Graph>, SiteError> {
        if self.graph.get().is_none() && !self.manifest.costume.is_empty() {
            let costume = self.costume().await?;
            self.graph.get_or_init(|| Graph::new(costume));
        }
        Ok(self.graph.get())
    }

    pub async fn classifiers(&self) -> Result<&Classifiers, AskError> {
        if let Some(classifiers) = self.classifiers.get() {
            return Ok(classifiers);
        }
        let assets = &self.manifest.models.classifiers;
        let classifiers = Classifiers::from_files(&ClassifierFiles {
            planner: self.store.read(&assets.planner).await?,
            topics: self.store.read(&assets.topics).await?,
            weigher: self.store.read(&assets.weigher).await?,
            scorer: self.store.read(&assets.scorer).await?,
        })?;
        Ok(self.classifiers.get_or_init(|| classifiers))
    }

    /// `None` if the site has none. `load` makes a network of its weights, on the caller's backend.
    pub async fn reader(
        &self,
        load: impl AsyncFnOnce(ReaderFiles) -> Result<Box<dyn ReaderModel>, ModelError>,
    ) -> Result<Option<&Reader>, AskError> {
        let models = &self.manifest.models;
        if self.reader.get().is_none() && !models.reader.0.is_empty() {
            let (reader, question) = (self.store.read(&models.reader).await?, self.store.read(&models.question).await?);
            let reader = Reader::new(load(ReaderFiles { reader, question }).await?)?;
            self.reader.get_or_init(|| reader);
        }
        Ok(self.reader.get())
    }
}
