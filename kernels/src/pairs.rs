//! Tiles of an integer matrix product. Processors multiply two pairs of 16-bit values and add them in one instruction,
//! which is twice the rate of floats.

use pulp::bytemuck::{Pod, cast_slice, pod_read_unaligned};

/// Two neighbouring values of a row of the left matrix, or of a column of the right.
pub type Pair<T> = [T; 2];

/// Gives the sums of `ROWS` rows of the left matrix times `WIDTH` columns of the right, pair after pair.
pub trait Tile<T, const ROWS: usize, const WIDTH: usize>:
    Fn(&[[Pair<i16>; ROWS]], &[[Pair<T>; WIDTH]]) -> [[i32; WIDTH]; ROWS]
{
}

impl<F, T, const ROWS: usize, const WIDTH: usize> Tile<T, ROWS, WIDTH> for F where
    F: Fn(&[[Pair<i16>; ROWS]], &[[Pair<T>; WIDTH]]) -> [[i32; WIDTH]; ROWS]
{
}

/// A product that is done in tiles, with a right matrix of `T`, which is `i8` or `i16`.
pub trait InTiles<T> {
    fn run<const ROWS: usize, const WIDTH: usize>(self, tile: impl Tile<T, ROWS, WIDTH>) -> Vec<f32>;
}

/// The instructions that a matrix is laid out for.
#[derive(Clone, Copy)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Vnni,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Plain,
}

impl Kernel {
    /// Those that this processor has, fastest first.
    pub fn all() -> impl Iterator<Item = Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = [
            (is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avx512bw")).then_some(Self::Vnni),
            is_x86_feature_detected!("avx2").then_some(Self::Avx2),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Plain])
    }

    pub fn fastest() -> Self {
        Self::all().next().unwrap_or(Self::Plain)
    }

    /// The rows and the columns of its tiles.
    pub fn shape(self) -> [usize; 2] {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Vnni => [8, 48],
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => [6, 16],
            Self::Plain => [4, 8],
        }
    }

    pub fn run<T: Pod>(self, product: impl InTiles<T>) -> Vec<f32> {
        match self {
            // SAFETY: a kernel is chosen only if the processor has the features that it is compiled for.
            #[cfg(target_arch = "x86_64")]
            Self::Vnni => product.run(|left: &[_], right: &[_]| unsafe { x86::vnni(left, right) }),
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => product.run(|left: &[_], right: &[_]| unsafe { x86::avx2(left, right) }),
            Self::Plain => product.run(plain),
        }
    }
}

/// The largest that a value may be rounded to, if no sum of its products with levels of this total size is to overflow.
pub fn reach(heaviest: u32) -> f32 {
    (i32::MAX as u32 / heaviest.max(1)).min(i16::MAX as u32) as f32 - 1.0
}

/// Has the nearest whole number in its lowest bits: adding the constant pushes the fraction out of a float.
#[inline(always)]
pub fn rounded(value: f32) -> u32 {
    (value + 12_582_912.0).to_bits()
}

/// The body of a kernel. Its sums stay in `$rows` by `$vectors` registers of `$lanes` lanes while a panel streams past.
macro_rules! tile {
    ($left:ident, $right:ident, [$rows:expr, $vectors:expr, $lanes:expr], $zero:expr, $widen:expr, $splat:expr, $add_products:expr) => {{
        let mut sums = [[$zero; $vectors]; $rows];
        for (left, right) in $left.iter().zip($right) {
            let mut widened = [$zero; $vectors];
            for (wide, pairs) in widened.iter_mut().zip(right.as_chunks::<$lanes>().0) {
                let bytes: &[u8] = cast_slice(pairs.as_flattened());
                *wide = if size_of::<T>() == 1 { $widen(pod_read_unaligned(bytes)) } else { pod_read_unaligned(bytes) };
            }
            for (sums, &pair) in sums.iter_mut().zip(left) {
                let left = $splat(pulp::cast(pair));
                for (sum, &right) in sums.iter_mut().zip(&widened) {
                    *sum = $add_products(*sum, left, right);
                }
            }
        }
        pulp::cast(sums)
    }};
}

#[cfg(target_feature = "simd128")]
#[inline(never)]
fn plain<T: Pod>(left: &[[Pair<i16>; 4]], right: &[[Pair<T>; 8]]) -> [[i32; 8]; 4] {
    use std::arch::wasm32::{i16x8_extend_low_i8x16, i32x4_add, i32x4_dot_i16x8, i32x4_splat, i64x2};

    let widen = |pairs: i64| i16x8_extend_low_i8x16(i64x2(pairs, 0));
    let add_products = |sum, left, right| i32x4_add(sum, i32x4_dot_i16x8(left, right));
    tile!(left, right, [4, 2, 4], i32x4_splat(0), widen, i32x4_splat, add_products)
}

#[cfg(not(target_feature = "simd128"))]
fn plain<T: Pod>(left: &[[Pair<i16>; 4]], right: &[[Pair<T>; 8]]) -> [[i32; 8]; 4] {
    use std::array::from_fn;

    type Vector = [i32; 4];
    let widen = |pairs: [i8; 8]| -> Vector { pulp::cast(pairs.map(i16::from)) };
    let add_products = |sum: Vector, left: Vector, right: Vector| -> Vector {
        let [left, right] = [left, right].map(|pairs| pulp::cast::<_, [i16; 8]>(pairs).map(i32::from));
        from_fn(|lane| sum[lane] + left[2 * lane] * right[2 * lane] + left[2 * lane + 1] * right[2 * lane + 1])
    };
    tile!(left, right, [4, 2, 4], [0; 4], widen, |pair: i32| [pair; 4], add_products)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use super::{Pair, Pod, cast_slice, pod_read_unaligned};

    #[target_feature(enable = "avx512bw,avx512vnni")]
    pub fn vnni<T: Pod>(left: &[[Pair<i16>; 8]], right: &[[Pair<T>; 48]]) -> [[i32; 48]; 8] {
        tile!(
            left,
            right,
            [8, 3, 16],
            _mm512_setzero_si512(),
            _mm512_cvtepi8_epi16,
            _mm512_set1_epi32,
            _mm512_dpwssd_epi32
        )
    }

    #[target_feature(enable = "avx2")]
    pub fn avx2<T: Pod>(left: &[[Pair<i16>; 6]], right: &[[Pair<T>; 16]]) -> [[i32; 16]; 6] {
        let add_products = |sum, left, right| _mm256_add_epi32(sum, _mm256_madd_epi16(left, right));
        tile!(left, right, [6, 2, 8], _mm256_setzero_si256(), _mm256_cvtepi8_epi16, _mm256_set1_epi32, add_products)
    }
}
