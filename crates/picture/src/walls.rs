//! Which ink is a maze's walls, and which a frame, a table, a title or an arrow.

use std::cmp::Reverse;

use crate::{
    hull::Hull,
    mask::Mask,
    regions::{Bounds, Region, Run, regions},
};

/// How many regions are tried as the heart of the maze.
const SEEDS: usize = 4;
/// A region at least this many pitches long is a wall wherever it adjoins the maze. A shorter one
/// may be a letter or an arrow.
const LONG: f32 = 3.0;
/// How many pitches from the rest of the maze an outer wall can be.
const NEAR: f32 = 1.5;
/// How often the maze takes in the regions that adjoin it. Scattered obstacles would go on and on.
const ROUNDS: usize = 24;

/// Regions of ink that belong together.
pub(crate) struct Walls<'a> {
    /// The regions that span the hull.
    pub(crate) long: Vec<&'a Region>,
    /// The other regions within it: posts, islands, letters and specks.
    pub(crate) short: Vec<&'a Region>,
    pub(crate) hull: Hull,
    /// The usual distance from one wall to the next, in pixels. Every other length is judged by it.
    pub(crate) pitch: f32,
}

/// The groups of regions that may be a maze, the likeliest first.
pub(crate) fn candidates(ink: &[Region]) -> impl Iterator<Item = Walls<'_>> {
    let mut seeds: Vec<&Region> = ink.iter().collect();
    seeds.sort_by_cached_key(|seed| Reverse(corridor_area(seed) + u64::from(seed.bounds.length())));
    seeds.into_iter().take(SEEDS).map(|seed| Walls::grown_from(seed, ink))
}

/// The area of the narrow spaces between a region's runs. That is most of a maze, but little of a
/// frame or a blot, however ragged.
fn corridor_area(region: &Region) -> u64 {
    let pairs = region.runs.array_windows().filter(|[a, b]| a.y == b.y);
    let spaces = pairs.map(|[a, b]| b.left - a.right);
    spaces.filter(|space| 2 * space < region.bounds.width()).map(u64::from).sum()
}

impl<'a> Walls<'a> {
    fn grown_from(seed: &'a Region, ink: &'a [Region]) -> Self {
        let hull = Hull::of(seed.bounds, seed.runs());
        let mut walls =
            Self { long: vec![seed], short: Vec::new(), pitch: pitch(&hull, ink), hull };
        let mut rest: Vec<&Region> = ink.iter().filter(|&it| !std::ptr::eq(it, seed)).collect();
        for _ in 0..ROUNDS {
            let more: Vec<_> = rest.extract_if(.., |region| walls.adjoins(region)).collect();
            let Some(bounds) = more.iter().map(|region| region.bounds).reduce(|a, b| a.join(b))
            else {
                break;
            };
            let runs = walls.hull.runs().chain(more.iter().flat_map(|region| region.runs()));
            walls.hull = Hull::of(bounds.join(walls.hull.bounds), runs);
            walls.pitch = pitch(&walls.hull, ink);
            walls.long.extend(more);
        }
        walls.short = rest;
        let margin = (walls.pitch / 8.0) as u32;
        let is_within = |run: Run| walls.hull.overlap(run, margin) == run.len();
        walls.short.retain(|region| region.runs().all(is_within));
        walls
    }

    /// Whether a region is another of the maze's long walls.
    fn adjoins(&self, region: &Region) -> bool {
        let (bounds, near) = (self.hull.bounds, (NEAR * self.pitch).ceil() as u32);
        let long = (LONG * self.pitch).min(bounds.length() as f32 / 2.0);
        if (region.bounds.length() as f32) < long || region.bounds.distance(bounds) > near {
            return false;
        }
        let within = |margin| region.runs().map(|run| self.hull.overlap(run, margin)).sum::<u32>();
        if 3 * region.bounds.length() < bounds.length() {
            return 2 * within(near) >= region.area;
        }
        // A route cuts a maze's walls in two. The halves interlock, or face across a corridor.
        let is_line = region.bounds.width().min(region.bounds.height()) < near;
        let faces = !is_line && !region.bounds.contains(Run::at(bounds.centre()).into());
        let is_close = within(if faces { near } else { 0 }) > 0 || 2 * within(near) >= region.area;
        8 * within(0) >= region.area || is_close && !is_closed(region)
    }
}

/// The distance between walls along rows that a fifth of all such distances, by length, fall short
/// of. Shorter ones are ragged edges, and longer ones run along corridors.
fn pitch(hull: &Hull, ink: &[Region]) -> f32 {
    let (least, step) =
        (hull.bounds.length() / 50, (hull.bounds.height() / 64).next_power_of_two());
    let walls = ink.iter().filter(|region| region.bounds.length() > least).flat_map(Region::runs);
    // Every row would be slow, and evenly spaced rows could all fall on walls.
    let is_sampled = |y: u32| (y.wrapping_mul(0x9e37_79b9) >> 12) & (step - 1) == 0;
    let mut runs: Vec<Run> =
        walls.filter(|&run| is_sampled(run.y) && hull.overlap(run, 0) > 0).collect();
    runs.sort_unstable_by_key(|run| (run.y, run.left));
    let pairs = runs.array_windows().filter(|[a, b]| a.y == b.y);
    let mut distances: Vec<u32> =
        pairs.map(|[a, b]| b.left - a.right + a.len().min(b.len())).collect();
    distances.sort_unstable();
    let mut rest = distances.iter().map(|&it| i64::from(it)).sum::<i64>() / 5;
    let fifth = distances.into_iter().find(|&distance| {
        rest -= i64::from(distance);
        rest <= 0
    });
    fifth.unwrap_or(hull.bounds.length() / 2).max(2) as f32
}

/// Whether a region encloses much of its bounds, as a frame or an illustration does.
fn is_closed(region: &Region) -> bool {
    let holes = regions(&region.mask(region.bounds).inverted());
    let (width, height) = (region.bounds.width(), region.bounds.height());
    let inner = Bounds { left: 1, right: width - 1, top: 1, bottom: height - 1 };
    let holes = holes.iter().filter(|hole| inner.contains(hole.bounds));
    4 * holes.map(|hole| u64::from(hole.area)).sum::<u64>() > region.bounds.area()
}
