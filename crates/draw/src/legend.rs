//! The colour bar under a heat map.

use crate::{
    palette::Colour,
    scene::{Scene, Shading},
};

/// A bar of colours between two numbers. Lengths are in heights of the bar, from the top left of a
/// strip that is [`Legend::HEIGHT`] high.
pub(crate) struct Legend {
    greatest: String,
}

impl Legend {
    pub(crate) const HEIGHT: f64 = 2.0;
    const BAR: f64 = Colour::HEATS as f64;

    /// The legend of a heat map. A picture keeps its own size, and so has none.
    pub(crate) fn of(scene: &Scene) -> Option<Self> {
        let (Shading::Heat(_, greatest), None) = (scene.shading, scene.picture) else {
            return None;
        };
        let decimals = if greatest.fract() == 0.0 {
            0
        } else if greatest < 1.0 {
            6
        } else {
            2
        };
        Some(Self { greatest: format!("{greatest:.decimals$}") })
    }

    /// The height of the bar under a drawing of this size.
    pub(crate) fn unit(&self, width: f64, height: f64) -> f64 {
        (width / (Self::BAR + 4.0 + self.greatest.len() as f64)).min(width.max(height) / 50.0)
    }

    /// The left edge and the colour of each square of the bar.
    pub(crate) fn bands(&self) -> impl Iterator<Item = (f64, Colour)> {
        let band = |band| (2.5 + band, Colour::heat((band + 0.5) / Self::BAR));
        (0..Colour::HEATS).map(f64::from).map(band)
    }

    /// The left edge and the text of each number. A character is at most one unit wide.
    pub(crate) fn labels(&self) -> [(f64, &str); 2] {
        [(1.2, "0"), (Self::BAR + 3.0, &self.greatest)]
    }
}
