//! The backends that a site's models run on. The functions here are not generic, so Burn is compiled
//! once, in this crate.

use docent_shared::model::{CardModel, ModelError, OcrModel};
use docent_shared::site::{Models, SiteError};
use docent_shared::store::Store;

use crate::card::CardReader;
use crate::ocr::kernels::Kernels;
use crate::ocr::{Ocr, Program};

pub type Loaded = (Box<dyn OcrModel>, Box<dyn CardModel>);

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Site(#[from] SiteError),
    #[error(transparent)]
    Model(#[from] ModelError),
}

/// One model at a time, so that a phone never holds two files beside their tensors.
pub async fn load<B: Kernels>(store: &dyn Store, models: &Models, device: B::Device) -> Result<Loaded, LoadError> {
    let recogniser = Program::<B>::from_bytes(&store.read(&models.recogniser).await?, &device)?;
    let detector = Program::from_bytes(&store.read(&models.detector).await?, &device)?;
    let orienter = Program::from_bytes(&store.read(&models.orienter).await?, &device)?;
    let card = CardReader::<B>::from_bytes(&store.read(&models.card).await?, &device)?;
    Ok((Box::new(Ocr { detector, orienter, recogniser }), Box::new(card)))
}

/// A future that is boxed here is also compiled here.
#[cfg(any(feature = "cpu", feature = "webgpu"))]
type Loading<'a> = std::pin::Pin<Box<dyn Future<Output = Result<Loaded, LoadError>> + 'a>>;

#[cfg(feature = "cpu")]
impl Kernels for burn::backend::Flex {}

#[cfg(feature = "cpu")]
pub fn cpu<'a>(store: &'a dyn Store, models: &'a Models) -> Loading<'a> {
    Box::pin(load::<burn::backend::Flex>(store, models, Default::default()))
}

#[cfg(feature = "webgpu")]
impl Kernels for burn::backend::Wgpu {}

/// Call it once, and only where the browser has given an adapter: without one, wgpu panics.
#[cfg(feature = "webgpu")]
pub fn webgpu<'a>(store: &'a dyn Store, models: &'a Models) -> Loading<'a> {
    use burn::backend::wgpu::{WgpuDevice, graphics, init_setup_async};
    Box::pin(async {
        let device = WgpuDevice::default();
        init_setup_async::<graphics::WebGpu>(&device, Default::default()).await;
        load::<burn::backend::Wgpu>(store, models, device).await
    })
}
