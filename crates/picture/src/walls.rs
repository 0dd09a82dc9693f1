//! Which ink is a maze's walls, and which a frame, a table, a title or an arrow.

use std::cmp::Reverse;

use crate::{
    hull::Hull,
    regions::{Region, Run},
};

/// How many regions are tried as the heart of the maze.
const SEEDS: usize = 4;
/// A region at least this many pitches long is a wall wherever it adjoins the maze. A shorter one
/// may be a letter or an arrow.
const LONG: f32 = 3.0;
/// How many pitches from the rest of the maze an outer wall can be.
const NEAR: f32 = 1.5;

/// Regions of ink that belong together.
pub(crate) struct Walls<'a> {
    /// The regions that span the hull.
    pub(crate) long: Vec<&'a Region>,
    /// The other regions within it: posts, islands, letters and specks.
    pub(crate) short: Vec<&'a Region>,
    pub(crate) hull: Hull,
    /// The mean distance from one wall to the next, in pixels. Every other length is judged by it.
    pub(crate) pitch: f32,
}

/// The groups of regions that may be a maze, the likeliest first.
pub(crate) fn candidates(ink: &[Region]) -> impl Iterator<Item = Walls<'_>> {
    // A row crosses a frame or a blot twice at most, and a maze many times.
    let crossings = |region: &Region| region.runs.len() as i64 - 2 * region.bounds.height() as i64;
    let mut seeds: Vec<&Region> = ink.iter().collect();
    seeds.sort_by_key(|seed| Reverse(crossings(seed).max(0) + i64::from(seed.bounds.length() / 8)));
    seeds.into_iter().take(SEEDS).map(|seed| Walls::grown_from(seed, ink))
}

impl<'a> Walls<'a> {
    fn grown_from(seed: &'a Region, ink: &'a [Region]) -> Self {
        let hull = Hull::of(seed.bounds, seed.runs());
        let mut walls =
            Self { long: vec![seed], short: Vec::new(), pitch: pitch(&hull, ink), hull };
        let mut rest: Vec<&Region> = ink.iter().filter(|&it| !std::ptr::eq(it, seed)).collect();
        loop {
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
        if region.runs().any(|run| self.hull.overlap(run, 0) > 0) {
            return true;
        }
        let close: u32 = region.runs().map(|run| self.hull.overlap(run, near)).sum();
        2 * close >= region.area && !(region.bounds.contains(bounds) && is_ring(region))
    }
}

/// A maze has one pitch of wall for each square pitch of area, and half of it crosses rows.
fn pitch(hull: &Hull, ink: &[Region]) -> f32 {
    let least = hull.bounds.length() / 50;
    let walls = ink.iter().filter(|region| region.bounds.length() > least);
    let crossings = walls.flat_map(Region::runs).filter(|&run| hull.overlap(run, 0) > 0).count();
    (hull.area() as f32 / (2 * crossings.max(1)) as f32).max(2.0)
}

/// Whether a region closes round a hole, as a frame does. By Euler's formula it does if its runs
/// touch in as many pairs as there are runs.
fn is_ring(region: &Region) -> bool {
    let (runs, mut first, mut contacts) = (&region.runs, 0, 0);
    for run in runs {
        while (runs[first].y + 1, runs[first].right) < (run.y, run.left) {
            first += 1;
        }
        let touches = |above: &&Run| above.y + 1 == run.y && above.left <= run.right;
        contacts += runs[first..].iter().take_while(touches).count();
    }
    contacts >= runs.len()
}
