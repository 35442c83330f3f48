//! Scales a picture down row by row, so that it is never held whole.

use image::RgbImage;

use super::shrinking;

/// How a decoder lays out a pixel, in 8 bits a channel.
#[derive(Clone, Copy)]
pub enum Channels {
    Grey,
    GreyAlpha,
    Rgb,
    Rgba,
    Cmyk,
}

impl Channels {
    fn count(self) -> usize {
        match self {
            Channels::Grey => 1,
            Channels::GreyAlpha => 2,
            Channels::Rgb => 3,
            Channels::Rgba | Channels::Cmyk => 4,
        }
    }

    fn rgb(self, pixel: &[u8]) -> [u32; 3] {
        let at = |channel: usize| u32::from(pixel[channel]);
        let on_white = |value: u32, alpha: u32| (value * alpha + 255 * (255 - alpha)) / 255;
        match self {
            Channels::Grey => [at(0); 3],
            Channels::GreyAlpha => [on_white(at(0), at(1)); 3],
            Channels::Rgb => [at(0), at(1), at(2)],
            Channels::Rgba => [0, 1, 2].map(|channel| on_white(at(channel), at(3))),
            Channels::Cmyk => [0, 1, 2].map(|channel| (255 - at(channel)) * (255 - at(3)) / 255),
        }
    }
}

/// Averages squares of `factor` pixels a side.
pub struct Shrinker {
    channels: Channels,
    factor: u32,
    height: u32,
    rows: u32,
    /// Red, green, blue and the number of pixels, for the row that is being made.
    sums: Vec<[u64; 4]>,
    pixels: RgbImage,
}

impl Shrinker {
    pub fn new(width: u32, height: u32, channels: Channels, max_pixels: u64) -> Self {
        let factor = shrinking(width, height, max_pixels);
        let pixels = RgbImage::new(width.div_ceil(factor), height.div_ceil(factor));
        Self { channels, factor, height, rows: 0, sums: vec![[0; 4]; pixels.width() as usize], pixels }
    }

    /// Shrinks a picture that is already in memory.
    pub fn whole(width: u32, height: u32, channels: Channels, data: &[u8], max_pixels: u64) -> RgbImage {
        let mut shrinker = Self::new(width, height, channels, max_pixels);
        data.chunks_exact(width as usize * channels.count()).for_each(|row| shrinker.push(row));
        shrinker.finish()
    }

    pub fn push(&mut self, row: &[u8]) {
        if self.rows == self.height {
            return;
        }
        let count = self.channels.count();
        for (sum, square) in self.sums.iter_mut().zip(row.chunks(count * self.factor as usize)) {
            for pixel in square.chunks_exact(count) {
                let [red, green, blue] = self.channels.rgb(pixel).map(u64::from);
                *sum = [sum[0] + red, sum[1] + green, sum[2] + blue, sum[3] + 1];
            }
        }
        let y = self.rows / self.factor;
        self.rows += 1;
        if self.rows.is_multiple_of(self.factor) || self.rows == self.height {
            for (x, sum) in (0..).zip(&mut self.sums) {
                let mean = [0, 1, 2].map(|channel| (sum[channel] / sum[3].max(1)) as u8);
                self.pixels.put_pixel(x, y, mean.into());
                *sum = [0; 4];
            }
        }
    }

    pub fn finish(self) -> RgbImage {
        self.pixels
    }
}
