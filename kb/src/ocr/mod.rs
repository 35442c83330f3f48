//! The pretrained OCR networks: fetched by hash, and turned from ONNX into Docent's operator lists.

mod convert;
mod fuse;
mod hub;
mod onnx;
mod pack;

pub use convert::convert;
pub use hub::{DETECTOR, Hub, HubError, ORIENTER, Pretrained, RECOGNISER};
pub use pack::pack;

#[derive(Debug, thiserror::Error)]
#[error("the ONNX model can't be converted: {0}")]
pub struct ConvertError(String);
