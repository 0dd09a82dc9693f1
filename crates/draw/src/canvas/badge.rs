//! Rasterises badges, legends and text.

use std::f64::consts::FRAC_1_SQRT_2;

use font8x8::legacy::BASIC_LEGACY;

use super::Canvas;
use crate::{
    legend::Legend,
    overlay::{
        geometry::{Vec2, distance},
        shapes::{Badge, OUTLINE, Shape},
    },
    palette::{Colour, Ink},
};

/// The side of a letter, in dots of the font.
pub(crate) const LETTER: usize = 8;
/// A badge with a radius of fewer pixels is a spot of colour, with no outline or label.
const MIN_LABEL_RADIUS: f64 = 4.0;

impl Canvas {
    pub(super) fn badge(&mut self, badge: Badge) {
        let (centre, radius) = (self.to_pixels(badge.centre), badge.radius * self.zoom());
        let is_spot = radius < MIN_LABEL_RADIUS;
        if let Some(colour) = badge.colour {
            let (radius, outline) = (radius.max(1.0), (radius * OUTLINE).max(1.0));
            self.blend_near([centre; 2], 1.5 * radius + 0.5, |pixel, below| {
                let [x, y] = [0, 1].map(|axis| (pixel[axis] - centre[axis]).abs());
                let inside = radius
                    - match badge.shape {
                        Shape::Disc => distance(pixel, centre),
                        Shape::Square => x.max(y),
                        Shape::Diamond => (x + y) * FRAC_1_SQRT_2,
                    };
                match inside {
                    0.0.. if is_spot => colour,
                    _ if is_spot => below,
                    ..0.5 => below.inked(Ink::Wall, (inside + 0.5) as f32),
                    _ => colour.inked(Ink::Wall, (outline + 0.5 - inside) as f32),
                }
            });
        }
        if !is_spot {
            self.label(badge.label, centre, radius);
        }
    }

    /// Adds a strip at the bottom with a legend in it, if the canvas is wide enough.
    pub(crate) fn append(&mut self, legend: &Legend) {
        let unit = legend.unit(self.width as f64, self.height as f64).max(LETTER as f64);
        let dot = unit as usize / LETTER;
        if legend.unit(self.width as f64, f64::MAX) < unit {
            return;
        }
        let (top, side) = (self.height + unit as usize / 3, unit as usize);
        self.height += (Legend::HEIGHT * unit) as usize;
        self.pixels.resize(self.width * self.height, Colour::MARGIN.0);
        for (y, row) in self.pixels.chunks_mut(self.width).skip(top).take(side).enumerate() {
            for (left, colour) in legend.bands() {
                row[(left * unit) as usize..][..=side].fill(colour.0);
            }
            for (left, text) in legend.labels() {
                let pixels = row[(left * unit) as usize..].iter_mut().enumerate();
                let y = y.wrapping_sub((side - dot * (LETTER - 1)) / 2) / dot;
                let inked = pixels.filter(|(x, _)| is_inked(text.as_bytes(), x / dot, y));
                inked.for_each(|(_, pixel)| *pixel = Colour::WALL.0);
            }
        }
    }

    /// Writes as much of a label as the font has, smoothed and centred.
    fn label(&mut self, text: &str, centre: Vec2, radius: f64) {
        let letters: Vec<_> = text.bytes().filter(u8::is_ascii_graphic).take(3).collect();
        let dot = radius * [0.16, 0.16, 0.11, 0.08][letters.len()];
        let inked = |x: f64, y: f64| {
            f64::from(u8::from(x >= 0.0 && y >= 0.0 && is_inked(&letters, x as usize, y as usize)))
        };
        // A letter leaves its last column and its last row empty.
        let middle = [(letters.len() * LETTER) as f64 / 2.0 - 1.25, 3.0];
        self.blend_near([centre; 2], 1.2 * radius, |pixel, below| {
            let [x, y] = [0, 1].map(|axis| (pixel[axis] - centre[axis]) / dot + middle[axis]);
            let (left, top) = (x.floor(), y.floor());
            let row = |y| inked(left, y) * (left + 1.0 - x) + inked(left + 1.0, y) * (x - left);
            let density = row(top) * (top + 1.0 - y) + row(top + 1.0) * (y - top);
            let coverage = ((density - 0.45) * dot.max(1.0) + 0.5).min(2.0 * density);
            if below == Colour::WALL { below } else { below.inked(Ink::Wall, coverage as f32) }
        });
    }
}

/// Whether a dot of some ASCII text is inked.
pub(crate) fn is_inked(text: &[u8], x: usize, y: usize) -> bool {
    let row = text.get(x / LETTER).and_then(|&code| BASIC_LEGACY.get(usize::from(code))?.get(y));
    row.is_some_and(|row| row >> (x % LETTER) & 1 == 1)
}
