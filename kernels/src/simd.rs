//! Chooses the processor's widest instructions, and a tile that fits its registers.

use pulp::{Simd, WithSimd};

/// Work on tiles of `ROWS` by `VECTORS` registers. It must be inlined to get the chosen instructions.
pub trait Tiled {
    type Output;

    fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(self, simd: S) -> Self::Output;
}

struct Shaped<T, const ROWS: usize, const VECTORS: usize>(T);

impl<T: Tiled, const ROWS: usize, const VECTORS: usize> WithSimd for Shaped<T, ROWS, VECTORS> {
    type Output = T::Output;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> T::Output {
        self.0.run::<S, ROWS, VECTORS>(simd)
    }
}

pub fn dispatch<T: Tiled>(work: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = pulp::x86::V4::try_new() {
        return Simd::vectorize(simd, Shaped::<T, 8, 2>(work));
    } else if let Some(simd) = pulp::x86::V3::try_new() {
        return Simd::vectorize(simd, Shaped::<T, 6, 2>(work));
    }
    // A browser keeps two of x86's sixteen registers for itself.
    pulp::Arch::new().dispatch(Shaped::<T, 4, 2>(work))
}

/// Runs plain loops, which the compiler then vectorises with the widest instructions.
pub fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    struct Plain<F>(F);

    impl<R, F: FnOnce() -> R> Tiled for Plain<F> {
        type Output = R;

        #[inline(always)]
        fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(self, _: S) -> R {
            self.0()
        }
    }
    dispatch(Plain(work))
}
