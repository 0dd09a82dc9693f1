//! Reads a picture with walls of one shade, dark or light, at a given threshold.

use image::DynamicImage;
use mazeway_grid::{Grid, Point};

use crate::{
    Options, Scan, WithEnds, gaps,
    layout::Layout,
    lighting,
    marks::{self, Mark},
    mask::{Mask, diagonal_proof},
    outline::spans_picture,
    paint::{self, Patch},
    regions::{Region, regions},
    scan::describe,
    tiles::without_seams,
    tones::{Hue, Tones},
};

/// Ink that is shorter than this many pitches, and touches no wall, is noise.
const SPECK: f32 = 0.2;
/// Colour that is longer than this many pitches shades the floor, and marks no end.
const TINT: f32 = 2.0;

/// A picture whose light is even and whose marks are lifted off the floor.
pub(crate) struct Reader<'a> {
    pub(crate) options: Options<'a>,
    with_ends: WithEnds<'a>,
    light_walls: bool,
    pub(crate) tones: Tones<'a>,
    /// The tones of ink and of paper.
    range: (u8, u8),
    patches: Vec<Patch>,
    /// Whether nearly every pixel is plainly ink or paper, as in a drawing that a program made.
    is_drawing: bool,
    /// Whether most of the picture, as it was lit, is nearer the tone of walls than of floor.
    pub(crate) is_mostly_dark: bool,
}

/// A picture as it reads at one threshold.
pub(crate) struct Reading {
    pub(crate) scan: Scan,
    /// Where the maze is, unless the picture is a map with no outer wall.
    pub(crate) layout: Option<Layout>,
    /// The colour of each mark.
    pub(crate) marks: Vec<Hue>,
    /// Whether the picture has only the tones of ink and of paper, so that no pixel is in doubt.
    pub(crate) is_crisp: bool,
}

impl Reading {
    /// Whether a route joins the ends, if they are clear and in a maze.
    pub(crate) fn has_route(&self) -> Option<bool> {
        Some(self.layout.as_ref()?.joins(self.scan.ends.as_ref()?))
    }
}

impl<'a> Reader<'a> {
    pub(crate) fn new(
        image: &'a DynamicImage,
        light_walls: bool,
        options: Options<'a>,
        with_ends: WithEnds<'a>,
    ) -> Self {
        let (mut tones, hues) = Tones::of(image, light_walls);
        let mut sample: Vec<u8> = tones.sample().collect();
        sample.sort_unstable();
        let is_mostly_dark =
            sample[sample.len() / 2] < sample[0].midpoint(sample[sample.len() - 1]);
        let is_photograph = lighting::even_out(&mut tones);
        let patches = paint::erase(image, &hues, &mut tones);
        let range @ (ink, paper) = tones.range();
        let between = ink + (paper - ink) / 4..paper - (paper - ink) / 4;
        let (grey, plain): (Vec<_>, Vec<_>) = tones.sample().partition(|it| between.contains(it));
        let is_drawing = !is_photograph && 4 * grey.len() < plain.len();
        Self { options, with_ends, light_walls, tones, range, patches, is_drawing, is_mostly_dark }
    }

    /// The threshold that is so many eighths of the way from ink to paper.
    pub(crate) fn level(&self, eighths: u16) -> u8 {
        let (ink, paper) = self.range;
        ink + (u16::from(paper - ink) * eighths).div_ceil(8) as u8
    }

    /// `is_crisp` says that the picture has no tones between ink and paper, and so no noise.
    pub(crate) fn read(&self, threshold: u8, is_crisp: bool) -> Reading {
        self.read_ink(self.tones.ink(threshold), threshold, is_crisp)
    }

    /// The same, if the ink at that threshold is already known.
    pub(crate) fn read_ink(&self, mut ink: Grid, threshold: u8, is_crisp: bool) -> Reading {
        if threshold > self.range.1 {
            ink = ink.without(&ink.with_only(self.patches.iter().flat_map(|it| it.region.runs())));
        }
        let plain = self.patches.is_empty().then(|| Layout::plain(&ink)).flatten();
        if plain.is_none() && self.is_drawing {
            ink = without_seams(ink);
        }
        let layout = plain.or_else(|| {
            Layout::find(&ink, |region, pitch| {
                !self.is_border_of_mark(region, &ink) && !is_speck(region, pitch, is_crisp)
            })
        });
        let wants_ends =
            self.options.needs_ends && self.options.ends.iter().any(|it| it.is_empty());
        let layout = layout.filter(|it| wants_ends || !is_crisp || !it.is_part_of_map(&ink));
        let reading = self.with_ends(layout, ink, threshold, is_crisp);
        if reading.scan.ends.is_some() || !reading.marks.is_empty() {
            return reading;
        }
        // A hairline round the maze, such as a window's edge in a screenshot, closes its gaps.
        let shaved = reading
            .layout
            .as_ref()
            .filter(|_| reading.scan.gaps.len() < 2)
            .and_then(Layout::shaved);
        let shaved = shaved
            .map(|it| (it.walls.clone(), it))
            .map(|(ink, it)| self.with_ends(Some(it), ink, threshold, is_crisp));
        shaved.filter(|it| it.scan.gaps.len() == 2).unwrap_or(reading)
    }

    /// Finds the gaps, the marks and the ends of a maze, or of a map if there is no layout.
    fn with_ends(
        &self,
        layout: Option<Layout>,
        ink: Grid,
        threshold: u8,
        is_crisp: bool,
    ) -> Reading {
        let (floor, walls, mut gaps, pitch) = match &layout {
            Some(it) => (it.floor.clone(), it.walls.clone(), gaps::gaps(it), it.pitch),
            None => (ink.inverted(), ink, Vec::new(), 0.0),
        };
        let proof = diagonal_proof(&floor);
        let mut floor =
            if is_crisp && proof != floor && has_cell_pixels(&walls) { floor } else { proof };
        gaps.iter_mut().for_each(|gap| gap.retain(|&pixel| floor.is_open(pixel)));
        if let Some(layout) = &layout {
            floor = gaps::let_in(floor, &self.options.ends.concat(), &gaps, layout);
        }
        let is_mark = |patch: &&Patch| {
            let is_tint =
                !is_crisp && layout.is_some() && patch.region.bounds.length() as f32 > TINT * pitch;
            !is_tint && !is_speck(&patch.region, pitch / 2.0, is_crisp)
        };
        let patches: Vec<_> = self.patches.iter().filter(is_mark).collect();
        let marks = marks::marks(&patches, &floor, &mut gaps, pitch);
        let marked = self.marked_ends(&marks, &gaps, layout.as_ref());
        let is_clear =
            marked.is_some() && (layout.is_some() || self.is_map(&walls, &marks, is_crisp));
        let wall = describe(threshold, self.light_walls);
        let mut scan = Scan { gaps, ..Scan::new(floor, walls, marked.unwrap_or_default(), wall) };
        if let Some(layout) = &layout {
            scan.outline.clone_from(&layout.hull.corners);
        }
        if is_clear || self.options.ends.iter().all(|given| !given.is_empty()) {
            scan.ends = (self.with_ends)(&scan);
        }
        Reading { scan, layout, is_crisp, marks: marks.iter().map(|mark| mark.hue).collect() }
    }

    /// The ends that marks give. A central room stands in for a second gap.
    fn marked_ends(
        &self,
        marks: &[Mark],
        gaps: &[Vec<Point>],
        layout: Option<&Layout>,
    ) -> Option<[Vec<Point>; 2]> {
        let mut ends = marks::ends(marks, gaps.len())?;
        let way_in = match (marks, gaps) {
            ([], [gap]) => Some(gap),
            ([mark], []) if mark.is_at_gap => Some(&mark.pixels),
            _ => None,
        };
        if let (Some(gap), Some(layout), [[], []]) = (way_in, layout, self.options.ends) {
            ends[usize::from(ends[1].is_empty())].extend(gaps::central_room(layout, gap));
        }
        Some(ends)
    }

    /// Whether a region is a line drawn round a patch of colour.
    fn is_border_of_mark(&self, region: &Region, ink: &Grid) -> bool {
        self.patches.iter().take(paint::MAX_PATCHES).any(|patch| {
            let bounds = patch.region.bounds;
            bounds.length() >= 6
                && bounds.grown(2 + bounds.length() / 4, ink).contains(region.bounds)
        })
    }

    /// Whether a picture with no outer wall is still a map with ends of its own: marks, or corners
    /// that its walls keep apart. A photograph of something else has neither.
    fn is_map(&self, walls: &Grid, marks: &[Mark], is_crisp: bool) -> bool {
        if !marks.is_empty() {
            return is_crisp
                || self.is_drawing && marks.len() <= 2 && marks.iter().all(Mark::is_solid);
        }
        is_crisp && spans_picture(walls)
    }
}

fn is_speck(region: &Region, pitch: f32, is_crisp: bool) -> bool {
    !is_crisp && (region.bounds.length() as f32) < SPECK * pitch
}

/// Whether a pixel seems to be a cell, so that walls which touch at a corner are meant to. Such
/// walls are dense or scattered, where drawn lines are sparse and long.
fn has_cell_pixels(walls: &Grid) -> bool {
    let area = walls.open_count();
    5 * area > walls.bits().len() as u64 || area < 16 * regions(walls).len() as u64
}
