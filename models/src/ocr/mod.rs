//! The three PP-OCR networks.

#[cfg(feature = "cpu")]
mod cpu;
mod fusion;
mod interpreter;
pub mod kernels;

use async_trait::async_trait;
use burn::prelude::Tensor;
use docent_shared::model::{ModelError, OcrModel, Pictures, Step};

pub use self::interpreter::Program;
use self::kernels::Kernels;
use crate::tensors::{floats, read};

pub struct Ocr<B: Kernels> {
    pub detector: Program<B>,
    pub orienter: Program<B>,
    pub recogniser: Program<B>,
}

/// Runs the pictures one by one: a CPU keeps one in its cache, and a GPU meets fewer shapes. Nothing is
/// read back in between, so a GPU still gets the whole batch at once.
fn each<B: Kernels, const D: usize>(
    program: &Program<B>,
    pictures: &Pictures,
    run: impl Fn(&Program<B>, Tensor<B, 4>) -> Result<Tensor<B, D>, ModelError>,
) -> Result<Tensor<B, D>, ModelError> {
    let shape = [1, 3, pictures.height, pictures.width];
    let run = |planes: &[f32]| run(program, floats(planes.to_vec(), shape, program.device()));
    let outputs = pictures.planes.chunks_exact(3 * pictures.height * pictures.width).map(run);
    Ok(Tensor::cat(outputs.collect::<Result<_, _>>()?, 0))
}

#[async_trait(?Send)]
impl<B: Kernels> OcrModel for Ocr<B> {
    fn compiles_shapes(&self) -> bool {
        B::COMPILES_SHAPES
    }

    async fn detect(&self, pictures: Pictures) -> Result<Vec<f32>, ModelError> {
        read(each::<B, 4>(&self.detector, &pictures, Program::run)?).await
    }

    async fn orient(&self, strips: Pictures) -> Result<Vec<f32>, ModelError> {
        read(each::<B, 2>(&self.orienter, &strips, Program::run)?.narrow(1, 1, 1)).await
    }

    async fn recognise(&self, strips: Pictures) -> Result<Vec<Vec<Step>>, ModelError> {
        let output = each(&self.recogniser, &strips, Program::likeliest)?;
        let steps = output.dims()[1];
        let step = |&[class, probability]: &[f32; 2]| Step {
            character: self.recogniser.character(class as usize),
            probability,
        };
        Ok(read(output).await?.as_chunks().0.chunks(steps).map(|line| line.iter().map(step).collect()).collect())
    }
}
