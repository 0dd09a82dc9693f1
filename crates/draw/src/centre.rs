//! Moves a path through a picture away from the walls, for drawing.
//!
//! A shortest path of pixels scrapes every corner, so a thick line along it would hide the walls.
//! The line that is drawn follows the same corridors, down their middles.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use mazeway_grid::{Direction, Grid, Maze, Path, Point, Rules};

use crate::marks::{Spot, distance, spot};

/// How far each pixel is from the nearest wall, up to a limit.
pub(crate) struct Clearance<'a> {
    grid: &'a Grid,
    /// In half pixels: a straight step counts 2 and a diagonal one 3.
    halves: Vec<u8>,
    limit: u8,
}

impl<'a> Clearance<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        let limit = (grid.width().max(grid.height()) / 12).clamp(2, 250) as u8;
        let bits = grid.bits();
        let mut halves: Vec<u8> =
            (0..bits.len()).map(|at| u8::from(bits.get(at)) * limit).collect();
        // Distance spreads down and rightwards; then the same again with the picture upside down.
        for _ in 0..2 {
            let mut above: &[u8] = &[];
            for row in halves.chunks_mut(grid.width() as usize) {
                let mut left = limit;
                for (x, pixel) in row.iter_mut().enumerate() {
                    let up = |x: usize| above.get(x).copied().unwrap_or(limit);
                    let diagonal = up(x.wrapping_sub(1)).min(up(x + 1)) + 3;
                    left = (*pixel).min(diagonal).min(up(x) + 2).min(left + 2);
                    *pixel = left;
                }
                above = row;
            }
            halves.reverse();
        }
        Self { grid, halves, limit }
    }

    /// The usual width in pixels of the corridors of `floor`. A wide hall counts as a corridor of
    /// a fortieth of the picture or so, since the line should not grow with it.
    pub(crate) fn usual_corridor(&self, floor: &Grid) -> f64 {
        let open = (0..self.halves.len()).filter(|&at| floor.bits().get(at));
        let sum: u64 = open.map(|at| u64::from(self.halves[at])).sum();
        // Across a corridor, the mean clearance is a quarter of its width and half a pixel.
        let mean = sum as f64 / 2.0 / floor.open_count().max(1) as f64;
        let width = if mean < 1.1 { 1.0 } else { 4.0 * mean - 2.0 };
        width.min(f64::from(self.limit) / 2.0)
    }

    /// The line to draw for a path, from the middle of its first gap or mark to that of its last.
    pub(crate) fn centre_line(&self, maze: &Maze, path: &Path) -> Vec<Spot> {
        let [starts, goals] = [(&maze.starts, path.start()), (&maze.goals, path.end())]
            .map(|(ends, end)| patch(ends, end));
        let band =
            self.uphill_of(&maze.grid, path.cells().chain(starts.iter().chain(&goals).copied()));
        let [start, goal] = [&starts, &goals].map(|patch| {
            let middle = mean(patch);
            *patch
                .iter()
                .min_by_key(|&&pixel| distance(spot(pixel), middle).to_bits())
                .unwrap_or(&patch[0])
        });
        let rules = if path.move_counts().diagonal > 0 { Rules::EIGHT } else { Rules::OCTILE };
        let pixels = self.clearest_way(&band, &rules, start, goal);
        let line = self.smooth(&pixels.unwrap_or_else(|| path.cells().collect()));
        [vec![mean(&starts)], line, vec![mean(&goals)]].concat()
    }

    fn at(&self, pixel: Point) -> u8 {
        self.halves[self.grid.index(pixel)]
    }

    /// The pixels of a path, and those that it reaches by moving ever farther from the walls. They stop
    /// at the middle of each corridor, so they hold no way through that the path did not take.
    fn uphill_of(&self, floor: &Grid, path: impl Iterator<Item = Point>) -> Grid {
        let mut band = Grid::walled(floor.width(), floor.height());
        let mut stack = Vec::new();
        for pixel in path {
            stack.push(pixel);
            while let Some(at) = stack.pop() {
                band.set_open(at, true);
                for &direction in Rules::FOUR.directions() {
                    let next = at.step(direction);
                    if floor.is_open(next) && !band.is_open(next) && self.at(next) > self.at(at) {
                        stack.push(next);
                    }
                }
            }
        }
        band
    }

    /// The cheapest way through `band` when pixels near walls are dear, by Dijkstra's search.
    /// A pixel keeps the first move that reaches it, which is near enough for a drawing.
    fn clearest_way(
        &self,
        band: &Grid,
        rules: &Rules,
        start: Point,
        goal: Point,
    ) -> Option<Vec<Point>> {
        let mut entered_by: Vec<Option<Direction>> = vec![None; self.halves.len()];
        // It runs from the goal, so that the way back is in order.
        let mut heap = BinaryHeap::from([(Reverse(0u64), goal.x, goal.y)]);
        while let Some((Reverse(cost), x, y)) = heap.pop() {
            let at = Point::new(x, y);
            if at == start {
                let back = |&at: &Point| {
                    let direction = entered_by[band.index(at)].filter(|_| at != goal)?;
                    Some(at.step(direction.opposite()))
                };
                return Some(std::iter::successors(Some(start), back).collect());
            }
            for &direction in rules.directions() {
                let next = at.step(direction);
                if rules.allows(band, at, direction) && entered_by[band.index(next)].is_none() {
                    entered_by[band.index(next)] = Some(direction);
                    let stride = if direction.is_diagonal() { 1_414_214 } else { 1_000_000 };
                    let price = stride / u64::from(self.at(next).max(1)).pow(2);
                    heap.push((Reverse(cost + price), next.x, next.y));
                }
            }
        }
        None
    }

    /// Averages each pixel with as many of its neighbours along the way as its clearance allows,
    /// so that the line never strays into a wall.
    fn smooth(&self, pixels: &[Point]) -> Vec<Spot> {
        let (mut line, mut at) = (Vec::new(), 0);
        while at < pixels.len() {
            let room = usize::from(self.at(pixels[at]).saturating_sub(2)) / 2;
            let reach = room.min(at).min(pixels.len() - 1 - at);
            line.push(mean(&pixels[at - reach..=at + reach]));
            at += 1 + reach / 4;
        }
        line
    }
}

/// The ends that touch `end`, or one another: the gap or the mark that it is in.
fn patch(ends: &[Point], end: Point) -> Vec<Point> {
    let mut others: HashSet<_> = ends.iter().copied().filter(|&other| other != end).collect();
    let (mut patch, mut done) = (vec![end], 0);
    while let Some(&at) = patch.get(done) {
        patch.extend(
            Direction::ALL.map(|way| at.step(way)).into_iter().filter(|next| others.remove(next)),
        );
        done += 1;
    }
    patch
}

/// The middle of some pixels, to an eighth of one, which is short to write.
fn mean(pixels: &[Point]) -> Spot {
    let sum = |axis: usize| pixels.iter().map(|&pixel| spot(pixel)[axis]).sum::<f64>();
    [0, 1].map(|axis| (sum(axis) / pixels.len() as f64 * 8.0).round() / 8.0)
}
