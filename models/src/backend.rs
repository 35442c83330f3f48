//! The backends that a site's models run on. The functions here are not generic, so Burn is compiled
//! once, in this crate.

use burn::tensor::module::conv2d;
use burn::tensor::ops::ConvOptions;
use docent_shared::model::{CardModel, ModelError, OcrModel};
#[cfg(any(feature = "cpu", feature = "webgpu"))]
use docent_shared::model::{ReaderFiles, ReaderModel};
use docent_shared::site::{Models, SiteError};
use docent_shared::store::Store;

use crate::card::CardReader;
use crate::ocr::kernels::Kernels;
use crate::ocr::{Ocr, Program};
#[cfg(any(feature = "cpu", feature = "webgpu"))]
use crate::reader::TrainedReader;
use crate::tensors::{floats, read};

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
    Ok((Box::new(Ocr { detector, orienter, recogniser }), Box::new(CardReader { operators: B::operators(), ..card })))
}

/// A future that is boxed here is also compiled here.
#[cfg(any(feature = "cpu", feature = "webgpu"))]
type Loading<'a> = std::pin::Pin<Box<dyn Future<Output = Result<Loaded, LoadError>> + 'a>>;

#[cfg(feature = "cpu")]
pub fn cpu<'a>(store: &'a dyn Store, models: &'a Models) -> Loading<'a> {
    Box::pin(load::<burn::backend::Flex>(store, models, Default::default()))
}

#[cfg(feature = "cpu")]
pub fn cpu_card(file: &[u8]) -> Result<Box<dyn CardModel>, ModelError> {
    let card = CardReader::<burn::backend::Flex>::from_bytes(file, &Default::default())?;
    Ok(Box::new(CardReader { operators: Kernels::operators(), ..card }))
}

#[cfg(feature = "cpu")]
pub fn cpu_reader(files: ReaderFiles) -> Result<Box<dyn ReaderModel>, ModelError> {
    Ok(Box::new(TrainedReader::<burn::backend::Flex>::from_files(files, &Default::default())?))
}

#[cfg(any(feature = "webgpu", feature = "wgpu"))]
impl Kernels for burn::backend::Wgpu {}

#[cfg(feature = "wgpu")]
pub fn wgpu<'a>(store: &'a dyn Store, models: &'a Models) -> Loading<'a> {
    Box::pin(load::<burn::backend::Wgpu>(store, models, Default::default()))
}

/// Call it only where the browser has given an adapter: without one, wgpu panics.
#[cfg(feature = "webgpu")]
async fn webgpu_device() -> burn::backend::wgpu::WgpuDevice {
    use std::sync::atomic::{AtomicBool, Ordering};

    use burn::backend::wgpu::{graphics, init_setup_async};
    let device = Default::default();
    // A device can be set up only once.
    static STARTED: AtomicBool = AtomicBool::new(false);
    if !STARTED.swap(true, Ordering::Relaxed) {
        init_setup_async::<graphics::WebGpu>(&device, Default::default()).await;
    }
    device
}

#[cfg(feature = "webgpu")]
pub fn webgpu<'a>(store: &'a dyn Store, models: &'a Models) -> Loading<'a> {
    Box::pin(async { load::<burn::backend::Wgpu>(store, models, webgpu_device().await).await })
}

#[cfg(feature = "webgpu")]
pub async fn webgpu_reader(files: ReaderFiles) -> Result<Box<dyn ReaderModel>, ModelError> {
    Ok(Box::new(TrainedReader::<burn::backend::Wgpu>::from_files(files, &webgpu_device().await)?))
}

#[cfg(feature = "webgpu")]
pub async fn check_webgpu() -> Result<(), ModelError> {
    check::<burn::backend::Wgpu>(&Default::default()).await
}

/// Whether a device gets a known answer right: a matrix times its transpose, once as a convolution
/// and once as a product, beside the same sums in plain Rust.
pub async fn check<B: Kernels>(device: &B::Device) -> Result<(), ModelError> {
    const SIDE: usize = 16;
    let values: Vec<f32> = (0..SIDE * SIDE).map(|index| (index as f32).sin()).collect();
    let matrix = floats::<B, 2>(values.clone(), [SIDE; 2], device);
    let pixels = matrix.clone().transpose().reshape([1, SIDE, 1, SIDE]);
    let convolved =
        conv2d(pixels, matrix.clone().reshape([SIDE, SIDE, 1, 1]), None, ConvOptions::new([1; 2], [0; 2], [1; 2], 1));
    let got = read(convolved.reshape([SIDE; 2]) + matrix.clone().matmul(matrix.transpose())).await?;

    let rows = || values.chunks(SIDE);
    let expected = rows().flat_map(|a| rows().map(move |b| 2.0 * a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>()));
    let right = got.iter().zip(expected).filter(|(got, expected)| (*got - expected).abs() < 0.01).count();
    if right == SIDE * SIDE { Ok(()) } else { Err(ModelError("the device got a known answer wrong".into())) }
}
