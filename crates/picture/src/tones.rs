//! What matters of each pixel: how much it looks like floor, and whether it has a mark's colour.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use image::DynamicImage;
use mazeway_grid::{Grid, raw::Bits};

/// Tones closer than this are one colour, give or take noise.
const LEAST_CONTRAST: u8 = 24;
/// No pixel whose channels are closer than this has a mark's colour.
const LEAST_CHROMA: u8 = 30;

/// A tone for each pixel, from 0 for the colour of walls to 255 for floor.
pub(crate) struct Tones<'a> {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) values: Cow<'a, [u8]>,
}

/// The colours of marks, in order from start to goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Hue {
    Green,
    Blue,
    Red,
}

impl<'a> Tones<'a> {
    /// The tones of a picture, and the mask of each hue that it has.
    pub(crate) fn of(image: &'a DynamicImage, light_walls: bool) -> (Self, Vec<(Hue, Grid)>) {
        let (width, height) = (image.width(), image.height());
        if let (DynamicImage::ImageLuma8(grey), false) = (image, light_walls) {
            return (Self { width, height, values: Cow::Borrowed(grey) }, Vec::new());
        }
        let flip = if light_walls { 0 } else { u8::MAX };
        let (values, hues) = dispatch!(Level::new(), _ => match image {
            DynamicImage::ImageRgb8(rgb) => measure(rgb, flip, |[r, g, b]| [r, g, b, u8::MAX]),
            DynamicImage::ImageLumaA8(grey) => measure(grey, flip, |[v, a]| [v, v, v, a]),
            DynamicImage::ImageRgba8(rgba) => measure(rgba, flip, |pixel| pixel),
            _ => measure(&image.to_rgba8(), flip, |pixel| pixel),
        });
        let tones = Self { width, height, values: values.into() };
        let hues = Hue::ALL.into_iter().zip(hues).filter(|(_, words)| words.iter().any(|&w| w > 0));
        let hues = hues.map(|(hue, words)| (hue, tones.grid(words))).collect();
        (tones, hues)
    }

    /// The tone of the darkest ink, and the median tone of the paper.
    pub(crate) fn range(&self) -> (u8, u8) {
        let widen = |(ink, paper): (u8, u8), &tone: &u8| (ink.min(tone), paper.max(tone));
        let (ink, lightest) =
            dispatch!(Level::new(), _ => self.values.iter().fold((255, 0), widen));
        if lightest - ink < LEAST_CONTRAST {
            return (0, u8::MAX);
        }
        let mut paper: Vec<u8> = self.sample().filter(|&it| it > ink.midpoint(lightest)).collect();
        paper.sort_unstable();
        (ink, paper.get(paper.len() * 2 / 3).copied().unwrap_or(lightest))
    }

    /// A few thousand tones from all over the picture.
    pub(crate) fn sample(&self) -> impl Iterator<Item = u8> {
        scattered(self.values.len()).map(|index| self.values[index])
    }

    /// The mask of the tones below `threshold`.
    pub(crate) fn ink(&self, threshold: u8) -> Grid {
        let (chunks, rest) = self.values.as_chunks::<64>();
        let mut words = Vec::with_capacity(chunks.len() + 2);
        dispatch!(Level::new(), simd => for chunk in chunks {
            words.push(u8x64::from_slice(simd, chunk).simd_lt(threshold).to_bitmask());
        });
        words.push(word_of(rest, |&tone| tone < threshold));
        self.grid(words)
    }

    fn grid(&self, words: Vec<u64>) -> Grid {
        Grid::from_bits(self.width, self.height, Bits::from_words(words, self.values.len()))
    }
}

/// A few thousand indices below `count`. Steps of the golden ratio share no pattern with a grid.
pub(crate) fn scattered(count: usize) -> impl Iterator<Item = usize> {
    (0..4096_u32)
        .map(move |n| ((u64::from(n.wrapping_mul(0x9e37_79b9)) * count as u64) >> 32) as usize)
}

impl Hue {
    pub(crate) const ALL: [Self; 3] = [Self::Green, Self::Blue, Self::Red];

    pub(crate) fn name(self) -> &'static str {
        ["green", "blue", "red"][self as usize]
    }

    /// How far this hue's channel stands above the other two.
    #[inline(always)]
    pub(crate) fn tint(self, [red, green, blue, _]: [u8; 4]) -> u8 {
        match self {
            Self::Green => green.saturating_sub(red.max(blue)),
            Self::Blue => blue.saturating_sub(red.max(green)),
            Self::Red => red.saturating_sub(green.max(blue)),
        }
    }

    /// Whether anyone would call the pixel this. That leaves out orange, brown, navy and purple.
    #[inline(always)]
    fn is_of(self, pixel @ [red, green, blue, alpha]: [u8; 4]) -> bool {
        let tint = self.tint(pixel);
        (alpha >= 64)
            & match self {
                Self::Green => {
                    (tint >= (green / 5).min(40))
                        & (green >= 40)
                        & (green.saturating_sub(red) >= LEAST_CHROMA)
                }
                Self::Blue => {
                    (blue >= 160) & (tint >= 60) & (red.saturating_sub(green) <= tint / 2)
                }
                Self::Red => (red >= 120) & (tint >= 80) & (green.abs_diff(blue) <= tint / 2),
            }
    }
}

/// The tones, and the bits of each hue as far as the last word that has any colour.
#[inline(always)]
fn measure<const N: usize>(
    samples: &[u8],
    flip: u8,
    rgba: impl Fn([u8; N]) -> [u8; 4],
) -> (Vec<u8>, [Vec<u64>; 3]) {
    const BLOCK: usize = 16 * 64;
    let pixels = samples.as_chunks::<N>().0;
    let mut tones = vec![0; pixels.len()];
    let mut hues = [const { Vec::new() }; 3];
    for (index, (pixels, tones)) in pixels.chunks(BLOCK).zip(tones.chunks_mut(BLOCK)).enumerate() {
        let mut chroma = 0;
        for (&pixel, tone) in pixels.iter().zip(tones) {
            let [red, green, blue, alpha] = rgba(pixel);
            chroma = chroma.max(red.max(green).max(blue) - red.min(green).min(blue));
            let luma = (77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue)) >> 8;
            let ink = u16::from(luma as u8 ^ flip) * (u16::from(alpha) + 1);
            *tone = !(ink >> 8) as u8;
        }
        if chroma >= LEAST_CHROMA {
            for (hue, words) in Hue::ALL.into_iter().zip(&mut hues) {
                words.resize(index * BLOCK / 64, 0);
                for pixels in pixels.chunks(64) {
                    words.push(word_of(pixels, |&pixel| hue.is_of(rgba(pixel))));
                }
            }
        }
    }
    (tones, hues)
}

/// A bit for each of at most 64 items.
#[inline(always)]
fn word_of<T>(items: &[T], test: impl Fn(&T) -> bool) -> u64 {
    items.iter().enumerate().fold(0, |word, (bit, item)| word | u64::from(test(item)) << bit)
}
