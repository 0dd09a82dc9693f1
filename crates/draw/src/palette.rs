//! The one palette that every kind of drawing uses.

pub(crate) type Rgb = [u8; 3];

/// A colour, as its index in a palette of 256.
///
/// ```text
///   0..180   36 tints of floor, under each of 5 levels of shadow
/// 180..212   4 inks, each at 8 strengths, for anti-aliasing
/// 212..      other colours
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Colour(pub(crate) u8);

/// The colours of lines and dots, which can be anti-aliased.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Wall,
    Path,
    Start,
    Goal,
}

const WHITE: Rgb = [255; 3];
const INKS: [Rgb; 4] =
    [[0x27, 0x32, 0x46], [0x15, 0x5d, 0xfc], [0x10, 0xa3, 0x4a], [0xe1, 0x1d, 0x3c]];
/// The gradient from near to far. It is pale, so that walls and the path stand out against it.
const RAMP: [Rgb; 4] =
    [[0xff, 0xf6, 0xb8], [0xc8, 0xf0, 0x96], [0x7d, 0xe2, 0xb4], [0x62, 0xc9, 0xd8]];
const SHADOW_OPACITIES: [f32; 5] = [0.0, 0.09, 0.25, 0.45, 0.7];

const SHADES: u8 = 32;
const TINTS: u8 = SHADES + 4;
const FIRST_INK: u8 = TINTS * SHADOW_OPACITIES.len() as u8;
const STRENGTHS: u8 = 8;

impl Colour {
    // The tints are in order of how recently a search has been there.
    pub(crate) const FLOOR: Self = Self(0);
    pub(crate) const VISITED: Self = Self(1);
    pub(crate) const FRONTIER: Self = Self(SHADES + 2);
    pub(crate) const HEAD: Self = Self(SHADES + 3);

    pub(crate) const WALL: Self = Ink::Wall.solid();
    pub(crate) const PATH: Self = Ink::Path.solid();
    pub(crate) const START: Self = Ink::Start.solid();
    pub(crate) const GOAL: Self = Ink::Goal.solid();

    pub(crate) const GLOW: Self = Self(212);
    pub(crate) const GLOW_ON_WALL: Self = Self(213);
    pub(crate) const MARGIN: Self = Self(214);
    pub(crate) const TRANSPARENT: Self = Self(255);

    /// The tint of a cell at `distance` from the start.
    pub(crate) fn shade(distance: u32, farthest: u32) -> Self {
        Self(2 + (distance as f32 / farthest.max(1) as f32 * f32::from(SHADES - 1)) as u8)
    }

    /// A tile of `positions`, of which `walls` are walls. The more there are, the darker its shadow.
    pub(crate) fn partly_walled(walls: u64, positions: u64) -> Self {
        match walls * 8 / positions {
            8 => Self::WALL,
            eighths => Self([0, 1, 2, 2, 2, 3, 4, 4][eighths as usize] * TINTS),
        }
    }

    /// This floor, tinted. Walls take no tint.
    pub(crate) fn tinted(self, tint: Self) -> Self {
        if self.0 < FIRST_INK { Self(self.0 + tint.0) } else { self }
    }

    /// This colour under a grid line.
    pub(crate) fn under_grid_line(self) -> Self {
        if self.0 < TINTS { Self(self.0 + TINTS) } else { self }
    }

    /// This colour without its shadow.
    pub(crate) fn unshadowed(self) -> Self {
        if self.0 < FIRST_INK { Self(self.0 % TINTS) } else { self }
    }

    /// This colour after `ink` has covered a fraction of it, from 0 to 1.
    #[inline]
    pub(crate) fn inked(self, ink: Ink, fraction: f32) -> Self {
        let strength = (fraction.min(1.0) * f32::from(STRENGTHS) + 0.5) as u8;
        let stroke = Self(ink.solid().0 - STRENGTHS + strength);
        // A weak stroke is mixed with white, which would show as a fringe on a wall.
        let too_weak = strength <= if self == Self::WALL { STRENGTHS / 2 } else { 0 };
        if too_weak || (stroke..=ink.solid()).contains(&self) { self } else { stroke }
    }

    /// The colour on white.
    pub(crate) fn rgb(self) -> Rgb {
        self.over(WHITE)
    }

    /// The colour on a pixel of a picture, which shows through all but solid ink.
    pub(crate) fn over(self, below: Rgb) -> Rgb {
        let multiply = |tint: Rgb| {
            [0, 1, 2].map(|at| (u16::from(below[at]) * u16::from(tint[at]) / 255) as u8)
        };
        match self {
            Self::FLOOR => below,
            Self::VISITED => multiply([0xbf, 0xdb, 0xf7]),
            Self::FRONTIER => multiply([0xff, 0xa5, 0x36]),
            Self::HEAD => multiply([0xe0, 0x4a, 0x0c]),
            Self::GLOW => mix(below, [0x2f, 0x86, 0xff], 0.6),
            Self::GLOW_ON_WALL => [0x12, 0x33, 0x9c],
            Self::MARGIN => [0xe8, 0xec, 0xf2],
            Self(tint @ ..TINTS) => {
                let along = f32::from(tint - 2) / f32::from(SHADES) * (RAMP.len() - 1) as f32;
                multiply(mix(RAMP[along as usize], RAMP[along as usize + 1], along.fract()))
            }
            Self(floor @ ..FIRST_INK) => {
                let opacity = SHADOW_OPACITIES[usize::from(floor / TINTS)];
                mix(self.unshadowed().over(below), Self::WALL.rgb(), opacity)
            }
            Self(ink) => {
                let (ink, strength) =
                    ((ink - FIRST_INK) / STRENGTHS, (ink - FIRST_INK) % STRENGTHS + 1);
                let colour = INKS.get(usize::from(ink)).copied().unwrap_or(below);
                mix(below, colour, f32::from(strength) / f32::from(STRENGTHS))
            }
        }
    }

    /// The colour in a maze so large that its walls blur together. Dark walls would hide
    /// everything, so they are pale, and the path is dark instead.
    pub(crate) fn fine_rgb(self) -> Rgb {
        match self {
            Self::WALL => [0x9c, 0xa7, 0xb9],
            Self::GLOW_ON_WALL => [0x3d, 0x84, 0xf7],
            Self::PATH => [0x06, 0x1e, 0x96],
            _ => self.rgb(),
        }
    }

    /// A match among the 256 ANSI colours. They are listed because few of those are pale, so the
    /// nearest by RGB distance would break the gradient's order.
    pub(crate) fn terminal_colour(self) -> u8 {
        const RAMP: [u8; 7] = [229, 193, 157, 121, 122, 116, 80];
        match self.unshadowed() {
            Self::FLOOR => [231, 255, 252, 248, 243][usize::from(self.0 / TINTS)],
            Self::VISITED => 153,
            Self::FRONTIER => 215,
            Self::HEAD => 202,
            Self(shade @ ..TINTS) => {
                RAMP[usize::from(shade - 2) * RAMP.len() / usize::from(SHADES)]
            }
            Self::PATH => 27,
            Self::START => 35,
            Self::GOAL => 161,
            _ => 238,
        }
    }

    /// Every colour, as PNG and GIF files list them.
    pub(crate) fn palette(rgb: fn(Self) -> Rgb) -> Vec<u8> {
        (0..=u8::MAX).flat_map(|index| rgb(Self(index))).collect()
    }
}

impl Ink {
    pub(crate) const fn solid(self) -> Colour {
        Colour(FIRST_INK + (self as u8 + 1) * STRENGTHS - 1)
    }
}

fn mix(from: Rgb, to: Rgb, fraction: f32) -> Rgb {
    [0, 1, 2].map(|at| {
        (f32::from(from[at]) * (1.0 - fraction) + f32::from(to[at]) * fraction + 0.5) as u8
    })
}
