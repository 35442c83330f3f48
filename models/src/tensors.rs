//! Moving numbers to a device and back.

use burn::prelude::{Backend, Int, Tensor, TensorData};
use docent_shared::model::ModelError;

pub fn floats<B: Backend, const D: usize>(values: Vec<f32>, shape: [usize; D], device: &B::Device) -> Tensor<B, D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

/// In 32 bits, since WebGPU has no wider integer.
pub fn indices<B: Backend>(values: &[usize], device: &B::Device) -> Tensor<B, 1, Int> {
    let values: Vec<i32> = values.iter().map(|&value| value as i32).collect();
    let count = values.len();
    Tensor::from_data(TensorData::new(values, [count]), device)
}

pub async fn read<B: Backend, const D: usize>(tensor: Tensor<B, D>) -> Result<Vec<f32>, ModelError> {
    let data = tensor.into_data_async().await.map_err(failed)?;
    data.convert::<f32>().into_vec().map_err(failed)
}

pub fn failed(cause: impl ToString) -> ModelError {
    ModelError(cause.to_string())
}
