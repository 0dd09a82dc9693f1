//! Rasterises badges.

use std::f64::consts::FRAC_1_SQRT_2;

use super::Canvas;
use crate::{
    overlay::{
        geometry::{Vec2, distance},
        shapes::{Badge, OUTLINE, Shape},
    },
    palette::Ink,
};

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

    /// Writes as much of a label as the font has, smoothed and centred.
    fn label(&mut self, text: &str, centre: Vec2, radius: f64) {
        let letters: Vec<_> = text.bytes().filter(u8::is_ascii_graphic).take(3).collect();
        let dot = radius * [0.16, 0.16, 0.11, 0.08][letters.len()];
        self.write(&letters, centre, dot);
    }
}
