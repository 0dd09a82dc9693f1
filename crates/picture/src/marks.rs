//! The green and the red mark, told from walls or paper of the same colour.

use image::GenericImageView;
use mazeway_grid::{Grid, Point};

use crate::{
    hull::Hull,
    runs::{Bounds, Regions, Run, Runs, opened},
    tones::{Colours, Hue, Tones},
};

/// Enough patches for a word in coloured letters. More are a pattern.
const MAX_PATCHES: usize = 16;
/// A patch this many times smaller than the largest is noise.
const SPECK: u32 = 16;
/// How far smoothing spreads a mark.
const FRINGE: u32 = 3;
/// Round a smaller patch than this, a line is as thick as a wall.
const LEAST_BORDERED: u32 = 6;

/// The pixels of the green and of the red mark, in reading order. It lightens them to floor.
///
/// In a picture of `cells`, every green or red pixel is an end.
pub(crate) fn take_marks(colours: Colours, tones: &mut Tones, cells: bool) -> [Vec<Point>; 2] {
    let Colours { image, hues } = colours;
    let (ink, paper) = tones.range();
    let middle = ink.midpoint(paper);
    let mut drawing = Hull::of_walls(&tones.floor(middle)).map(|hull| hull.bounds());
    let patches = hues.each_ref().map(|pixels| Regions::of(pixels, true));
    for patch in patches.iter().flat_map(|patches| &patches.regions) {
        drawing = Some(drawing.unwrap_or(patch.bounds).join(patch.bounds));
    }
    Hue::ALL.map(|hue| {
        let (pixels, patches) = (&hues[hue as usize], &patches[hue as usize]);
        let mark = match drawing {
            Some(drawing) if !cells => mark_among(patches, drawing),
            _ => Runs::of(pixels, true).all,
        };
        let mark: Vec<Point> = mark.into_iter().flat_map(Run::pixels).collect();
        let tint = |pixel: Point| u32::from(hue.tint(image.get_pixel(pixel.x, pixel.y).0));
        erase_fringe(&mark, tint, pixels, tones, [middle, paper]);
        if !cells && !mark.is_empty() {
            let patches = patches.regions.iter().take(MAX_PATCHES);
            patches.for_each(|patch| erase_border(patch.bounds, pixels, tones, [middle, paper]));
        }
        mark.iter().for_each(|&pixel| tones.values[pixels.index(pixel)] = paper);
        mark
    })
}

/// Takes the mark's share out of the light pixels that it tints, or they might close round it as a
/// faint wall. What is left of their darkness is a wall's.
fn erase_fringe(
    mark: &[Point],
    tint: impl Fn(Point) -> u32,
    picture: &Grid,
    tones: &mut Tones,
    [middle, paper]: [u8; 2],
) {
    let Some(&purest) = mark.iter().max_by_key(|&&pixel| tint(pixel)) else { return };
    let darkness = u32::from(paper.saturating_sub(tones.values[picture.index(purest)]));
    let near = mark.iter().flat_map(|&p| Bounds::from(Run::at(p)).grown(FRINGE, picture).runs());
    let near = opened(&Grid::walled(picture.width(), picture.height()), near);
    for pixel in Runs::of(&near, true).all.into_iter().flat_map(Run::pixels) {
        let tone = &mut tones.values[picture.index(pixel)];
        if *tone >= middle {
            let restored = u32::from(*tone) + darkness * tint(pixel) / tint(purest);
            *tone = restored.min(paper.into()) as u8;
        }
    }
}

/// Lightens a thin line that is drawn round a patch and touches no wall: it belongs to the mark.
fn erase_border(patch: Bounds, picture: &Grid, tones: &mut Tones, [middle, paper]: [u8; 2]) {
    if patch.length() < LEAST_BORDERED {
        return;
    }
    let window = patch.grown(2 + patch.length() / 4, picture);
    let corner = window.corner();
    let index = |pixel: Point| picture.index(Point::new(corner.x + pixel.x, corner.y + pixel.y));
    let is_light = |pixel| tones.values[index(pixel)] >= middle.midpoint(paper);
    let ink = Regions::of(&Grid::from_fn(window.width(), window.height(), is_light), false);
    let is_border = |region: usize| {
        let bounds = ink.regions[region].bounds;
        let (left, top) = (bounds.corner().x, bounds.corner().y);
        left.min(top) > 0
            && (patch.width() + 1..window.width() - left).contains(&bounds.width())
            && (patch.height() + 1..window.height() - top).contains(&bounds.height())
    };
    ink.runs(is_border).flat_map(Run::pixels).for_each(|pixel| tones.values[index(pixel)] = paper);
}

/// The patches of one hue, unless they are too many, or too long beside the drawing, for a mark.
fn mark_among(patches: &Regions, drawing: Bounds) -> Vec<Run> {
    let largest = patches.regions.iter().map(|patch| patch.pixels).max().unwrap_or(0);
    let counts = |index: usize| patches.regions[index].pixels >= largest / SPECK;
    let too_many = (0..patches.regions.len()).filter(|&index| counts(index)).count() > MAX_PATCHES;
    let too_long = patches.regions.iter().any(|patch| 2 * patch.bounds.length() > drawing.length());
    if too_many || too_long { Vec::new() } else { patches.runs(counts).collect() }
}
