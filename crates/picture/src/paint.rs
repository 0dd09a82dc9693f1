//! Tells what is painted on the floor, marks and routes, from walls or paper of the same colours.

use image::{DynamicImage, GenericImageView};
use mazeway_grid::{Grid, Point};

use crate::{
    mask::Mask,
    regions::{Region, regions},
    tones::{Hue, Tones},
};

/// Enough patches for a word or two in coloured letters.
pub(crate) const MAX_PATCHES: usize = 16;
/// How far smoothing spreads a colour.
const FRINGE: u32 = 3;

/// A compact region of one hue: a mark, a letter, an arrow or a speck.
pub(crate) struct Patch {
    pub(crate) hue: Hue,
    pub(crate) region: Region,
}

/// Gives the paper's tone to patches of colour, and to a line that joins a green one to a red one.
/// Returns the patches.
pub(crate) fn erase(image: &DynamicImage, hues: &[(Hue, Grid)], tones: &mut Tones) -> Vec<Patch> {
    if hues.is_empty() {
        return Vec::new();
    }
    let (darkest, paper) = tones.range();
    let ink = tones.ink(darkest.midpoint(paper));
    let (drawn, side) = (ink.run_count(), tones.width.max(tones.height));
    let is_long = |region: &Region| {
        let length = region.bounds.length();
        let is_thin = 8 * u64::from(region.area) < u64::from(length).pow(2);
        2 * length > side || is_thin && 8 * length > side
    };
    let (mut patches, mut lines) = (Vec::new(), Vec::new());
    for (hue, mask) in hues {
        let (long, short): (Vec<_>, Vec<_>) = regions(mask).into_iter().partition(is_long);
        let is_drawn_in_it = 4 * mask.run_count() > drawn;
        if !is_drawn_in_it || long.is_empty() && short.len() <= 2 * MAX_PATCHES {
            patches.extend(short.into_iter().map(|region| Patch { hue: *hue, region }));
        }
        lines.extend(long.into_iter().map(|region| Patch { hue: *hue, region }));
    }
    let ends = [Hue::Green, Hue::Red].map(|hue| {
        let patches = patches.iter().filter(|patch| patch.hue == hue).take(MAX_PATCHES);
        let around = |patch: &Patch| {
            patch.region.bounds.grown(FRINGE + patch.region.bounds.length() / 2, &ink)
        };
        ink.with_only(patches.flat_map(|patch| around(patch).runs()))
    });
    // Walls of that colour would touch the marks too, but would leave little other ink.
    let is_route = |line: &Patch| {
        let rest = ink.without(&ink.with_only(line.region.runs()).dilated(1));
        ends.iter().all(|end| line.region.pixels().any(|pixel| end.is_open(pixel)))
            && rest.run_count() > 2 * line.region.runs.len() as u64
    };
    let route = (lines.len() == 1).then(|| &lines[0]).filter(|&line| is_route(line));
    for &(hue, _) in hues {
        let painted = patches.iter().chain(route).filter(|patch| patch.hue == hue);
        let painted = ink.with_only(painted.flat_map(|patch| patch.region.runs()));
        let tint = |pixel: Point| u32::from(hue.tint(image.get_pixel(pixel.x, pixel.y).0));
        lighten(&painted, tint, tones, [darkest.midpoint(paper), paper]);
    }
    patches
}

/// Also takes the paint's share out of the light pixels that it tints, or they might close round it
/// as a faint wall. What is left of their darkness is a wall's.
fn lighten(paint: &Grid, tint: impl Fn(Point) -> u32, tones: &mut Tones, [middle, paper]: [u8; 2]) {
    let Some(purest) = paint.members().max_by_key(|&pixel| tint(pixel)) else { return };
    let darkness = u32::from(paper.saturating_sub(tones.values[paint.index(purest)]));
    for pixel in paint.dilated(FRINGE).members() {
        let tone = &mut tones.values[paint.index(pixel)];
        if paint.is_open(pixel) {
            *tone = paper;
        } else if *tone >= middle {
            let restored = u32::from(*tone) + darkness * tint(pixel) / tint(purest);
            *tone = restored.min(paper.into()) as u8;
        }
    }
}
