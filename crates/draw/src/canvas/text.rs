//! Rasterises text, by smoothing a font of 8×8 dots.

use font8x8::legacy::BASIC_LEGACY;

use super::Canvas;
use crate::{
    overlay::geometry::Vec2,
    palette::{Colour, Ink},
};

/// The side of a letter, in dots of the font.
pub(super) const LETTER: usize = 8;
/// Text stops short of solid ink, so that it is no wall to a program that reads the drawing back.
const MAX_COVERAGE: f64 = 0.9;

impl Canvas {
    /// Writes ASCII text round a centre. `dot` is the side of a dot of the font, in pixels.
    pub(super) fn write(&mut self, text: &[u8], centre: Vec2, dot: f64) {
        let inked = |x: f64, y: f64| {
            f64::from(u8::from(x >= 0.0 && y >= 0.0 && is_inked(text, x as usize, y as usize)))
        };
        // A letter leaves its last column and its last row empty.
        let middle = [(text.len() * LETTER) as f64 / 2.0 - 1.25, 3.0];
        let ends = [-1.0, 1.0].map(|side| [centre[0] + side * middle[0] * dot, centre[1]]);
        self.blend_near(ends, 5.0 * dot, |pixel, below| {
            let [x, y] = [0, 1].map(|axis| (pixel[axis] - centre[axis]) / dot + middle[axis]);
            let (left, top) = (x.floor(), y.floor());
            let row = |y| inked(left, y) * (left + 1.0 - x) + inked(left + 1.0, y) * (x - left);
            let density = row(top) * (top + 1.0 - y) + row(top + 1.0) * (y - top);
            let coverage = ((density - 0.45) * dot.max(1.0) + 0.5).min(2.0 * density);
            match below {
                Colour::WALL => below,
                _ => below.inked(Ink::Wall, coverage.min(MAX_COVERAGE) as f32),
            }
        });
    }
}

fn is_inked(text: &[u8], x: usize, y: usize) -> bool {
    // The font's zero has a slash, which makes a small one look like an eight.
    let code = text.get(x / LETTER).map(|&code| if code == b'0' { b'O' } else { code });
    let row = code.and_then(|code| BASIC_LEGACY.get(usize::from(code))?.get(y));
    row.is_some_and(|row| row >> (x % LETTER) & 1 == 1)
}
