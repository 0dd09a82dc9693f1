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
/// A patch this many times smaller than another is noise beside it.
pub(crate) const SPECK: usize = 16;
/// How far smoothing spreads a colour.
const FRINGE: u32 = 3;
/// The least distance in RGB from paint to any mixture of black ink and paper.
const LEAST_DISTANCE: f32 = 20.0;

type Colour = [f32; 3];

/// A region of one hue: a mark, a letter, an arrow or a speck.
pub(crate) struct Patch {
    pub(crate) hue: Hue,
    pub(crate) region: Region,
}

/// Gives the paper's tone to compact patches of colour, and to a blue line that joins a green one to a
/// red one. Returns the patches.
pub(crate) fn erase(image: &DynamicImage, hues: &[(Hue, Grid)], tones: &mut Tones) -> Vec<Patch> {
    if hues.is_empty() {
        return Vec::new();
    }
    let (darkest, paper) = tones.range();
    let ink = tones.ink(darkest.midpoint(paper));
    let is_paint = paint_test(image, &ink);
    let is_long = |patch: &Patch| {
        let (length, side) = (patch.region.bounds.length(), tones.width.max(tones.height));
        let is_thin = 8 * u64::from(patch.region.area) < u64::from(length).pow(2);
        2 * length > side || is_thin && 8 * length > side
    };
    let all = hues.iter().flat_map(|&(hue, ref mask)| {
        regions(mask).into_iter().map(move |region| Patch { hue, region })
    });
    let (mut lines, mut patches): (Vec<_>, Vec<_>) = all.partition(is_long);
    patches.retain(|patch| is_paint(&patch.region));
    if !is_blue_a_mark(&patches) {
        lines.extend(patches.extract_if(.., |patch| patch.hue == Hue::Blue));
    }
    let route = route(&lines, &patches, &ink);
    for patch in patches.iter().chain(route) {
        lighten(patch, image, &ink, tones, paper);
    }
    patches
}

/// Tests whether a region's colour is no mixture of the ink's and the paper's.
fn paint_test(image: &DynamicImage, ink: &Grid) -> impl Fn(&Region) -> bool {
    let median = |pixels: &mut dyn Iterator<Item = Point>| -> Colour {
        let mut colours: Vec<_> = pixels.map(|at| image.get_pixel(at.x, at.y).0).collect();
        [0, 1, 2].map(|channel| {
            colours.sort_unstable_by_key(|colour| colour[channel]);
            colours.get(colours.len() / 2).map_or(0.0, |colour| colour[channel].into())
        })
    };
    let sample = || crate::tones::scattered(ink.bits().len()).map(|index| ink.point(index));
    let [dark, light] =
        [true, false].map(|it| median(&mut sample().filter(|&at| ink.is_open(at) == it)));
    let minus = |a: Colour, b: Colour| [0, 1, 2].map(|channel| a[channel] - b[channel]);
    let dot = |a: Colour, b: Colour| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    // A JPEG smears coloured ink away from the line between the two.
    let chroma = dark.into_iter().fold(0.0, f32::max) - dark.into_iter().fold(255.0, f32::min);
    let (axis, least) = (minus(light, dark), LEAST_DISTANCE + chroma / 2.0);
    move |region| {
        let offset =
            minus(median(&mut region.pixels().step_by(1 + region.area as usize / 64)), dark);
        dot(offset, offset) - dot(offset, axis).powi(2) / dot(axis, axis).max(1.0) >= least * least
    }
}

/// Blue is as often water or a route, so it is a mark only if green and red are not a pair.
fn is_blue_a_mark(patches: &[Patch]) -> bool {
    let areas =
        |hue| patches.iter().filter(move |it| it.hue == hue).map(|it| it.region.area as usize);
    let [green, blue, red] = Hue::ALL.map(|hue| areas(hue).max().unwrap_or(0));
    let is_pair = green.min(red) * SPECK > green.max(red);
    !is_pair && areas(Hue::Blue).filter(|area| area * SPECK >= blue).count() <= MAX_PATCHES
}

/// The largest blue region, if it joins the marks and there are walls besides.
fn route<'a>(lines: &'a [Patch], patches: &[Patch], ink: &Grid) -> Option<&'a Patch> {
    let line = lines.iter().filter(|line| line.hue == Hue::Blue).max_by_key(|it| it.region.area)?;
    let touches = |hue: Hue| {
        patches.iter().filter(|patch| patch.hue == hue).take(MAX_PATCHES).any(|patch| {
            let bounds = patch.region.bounds;
            let reach = FRINGE + bounds.length() / 2;
            line.region.runs().any(|run| bounds.distance(run.into()) <= reach)
        })
    };
    let has_walls = || {
        let line = ink.with_only(line.region.runs());
        2 * ink.without(&line.dilated(FRINGE)).run_count() > line.run_count()
    };
    (touches(Hue::Green) && touches(Hue::Red) && has_walls()).then_some(line)
}

/// Also takes the paint's share out of the light pixels that it tints, or they might close round it
/// as a faint wall. Ink that is darker than the paint, or only slightly tinted, is a stained wall.
fn lighten(patch: &Patch, image: &DynamicImage, ink: &Grid, tones: &mut Tones, paper: u8) {
    let tint = |pixel: Point| u32::from(patch.hue.tint(image.get_pixel(pixel.x, pixel.y).0));
    let Some(purest) = patch.region.pixels().max_by_key(|&pixel| tint(pixel)) else { return };
    let (full, own) = (tint(purest), tones.values[ink.index(purest)]);
    let window = patch.region.bounds.grown(FRINGE, ink);
    for place in patch.region.mask(window).dilated(FRINGE).members() {
        let pixel = Point::new(window.left + place.x, window.top + place.y);
        let tone = &mut tones.values.to_mut()[ink.index(pixel)];
        if ink.is_open(pixel) && 5 * tint(pixel) >= 2 * full && *tone >= own - own / 3 {
            *tone = paper;
        } else if !ink.is_open(pixel) {
            let restored =
                u32::from(*tone) + u32::from(paper.saturating_sub(own)) * tint(pixel) / full;
            *tone = restored.min(paper.into()) as u8;
        }
    }
}
