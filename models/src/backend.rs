//! The backends that a site's models run on. The functions here are not generic, so Burn is compiled
//! once, in this crate.

use docent_shared::model::{CardModel, ModelError, OcrModel, ReaderFiles, ReaderModel, ScanFiles};

use crate::card::CardReader;
use crate::ocr::kernels::Kernels;
use crate::ocr::{Ocr, Program};
use crate::reader::TrainedReader;

pub type Loaded = (Box<dyn OcrModel>, Box<dyn CardModel>);

fn load<B: Kernels>(files: &ScanFiles, device: &B::Device) -> Result<Loaded, ModelError> {
    let ocr = Ocr::<B> {
        detector: Program::from_bytes(&files.detector, device)?,
        orienter: Program::from_bytes(&files.orienter, device)?,
        recogniser: Program::from_bytes(&files.recogniser, device)?,
    };
    let card = CardReader::<B>::from_bytes(&files.card, device)?;
    Ok((Box::new(ocr), Box::new(CardReader { operators: B::operators(), ..card })))
}

#[cfg(feature = "cpu")]
pub fn cpu(files: &ScanFiles) -> Result<Loaded, ModelError> {
    load::<burn::backend::Flex>(files, &Default::default())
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
pub fn wgpu(files: &ScanFiles) -> Result<Loaded, ModelError> {
    load::<burn::backend::Wgpu>(files, &Default::default())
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
pub async fn webgpu(files: &ScanFiles) -> Result<Loaded, ModelError> {
    load::<burn::backend::Wgpu>(files, &webgpu_device().await)
}

#[cfg(feature = "webgpu")]
pub async fn webgpu_reader(files: ReaderFiles) -> Result<Box<dyn ReaderModel>, ModelError> {
    Ok(Box::new(TrainedReader::<burn::backend::Wgpu>::from_files(files, &webgpu_device().await)?))
}
