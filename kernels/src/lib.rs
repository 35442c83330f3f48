//! The few loops that Docent's networks spend their time in on a CPU, for AVX-512, AVX2, NEON and wasm SIMD.
//! They work on slices and know nothing of Burn; `docent-models` tests each against Burn's own operator.

pub mod activation;
pub mod attention;
pub mod bfloat;
pub mod filters;
pub mod lstm;
pub mod narrow;
mod pairs;
pub mod product;
pub mod rows;
mod simd;
pub mod window;
