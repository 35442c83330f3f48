//! Where training runs.

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Device {
    Cpu,
    /// Needs a build with `--features wgpu`
    Wgpu,
    /// Needs a build with `--features cuda`
    Cuda,
}

/// Calls a function that is generic over the backend. Its last argument is the number of parts to split a
/// batch into: operations this small don't spread over cores, so on a CPU each core takes a part.
macro_rules! on_device {
    ($device:expr, $train:ident($($argument:expr),*)) => {{
        use burn::backend::{self, Autodiff};
        match $device {
            Device::Cpu => $train::<Autodiff<backend::Flex>>($($argument,)* rayon::current_num_threads()),
            #[cfg(feature = "wgpu")]
            Device::Wgpu => $train::<Autodiff<backend::Wgpu>>($($argument,)* 1),
            #[cfg(not(feature = "wgpu"))]
            Device::Wgpu => anyhow::bail!(
                "this build has no wgpu backend; build it with `cargo build --release --features docent-train/wgpu`"
            ),
            #[cfg(feature = "cuda")]
            Device::Cuda => $train::<Autodiff<backend::Cuda>>($($argument,)* 1),
            #[cfg(not(feature = "cuda"))]
            Device::Cuda => anyhow::bail!(
                "this build has no CUDA backend; build it with `cargo build --release --features docent-train/cuda`"
            ),
        }
    }};
}
pub(crate) use on_device;
