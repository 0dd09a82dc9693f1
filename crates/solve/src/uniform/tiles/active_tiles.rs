//! Which tiles the wave must visit next: those near its frontier that could still be on the path.

use mazeway_grid::Point;

use super::{Layout, SIDE};
use crate::uniform::problem::UniformProblem;

/// The rounds that one list of tiles serves. It must hold all that the frontier can reach in them.
pub(super) const ROUNDS: usize = 4;
/// How far from the line between the ends a first path is sought at first, in cells.
const NARROWEST: u32 = 48;

pub(super) struct ActiveTiles {
    tiles: Vec<usize>,
    count: usize,
    listed: Vec<bool>,
    /// For each tile, the distance from which the wave no longer visits it: 0 for a guard. A tile
    /// that is dropped never comes back, so the cells that are found all get exact distances.
    deadlines: Vec<u32>,
    across: usize,
}

impl ActiveTiles {
    /// For a wave from the goals that needs only paths of at most `bound` moves to the starts.
    pub(super) fn within(problem: &UniformProblem, layout: &Layout, bound: Option<u64>) -> Self {
        let (Some(bound), Some((low, high))) =
            (bound.and_then(|bound| u32::try_from(bound).ok()), Point::bounds(&problem.starts))
        else {
            return Self::new(layout, |_, _| u32::MAX);
        };
        Self::new(layout, |first, last| {
            let dx = low.x.saturating_sub(last.x).max(first.x.saturating_sub(high.x));
            let dy = low.y.saturating_sub(last.y).max(first.y.saturating_sub(high.y));
            bound.saturating_sub(if problem.diagonals().is_some() { dx.max(dy) } else { dx + dy })
        })
    }

    /// For waves along the line from the first goal to the first start, in ever wider strips, for
    /// as long as those leave out most of the tiles.
    pub(super) fn strips(problem: &UniformProblem, layout: Layout) -> impl Iterator<Item = Self> {
        let widest = problem.grid.width().min(problem.grid.height()) / 8;
        let margins = std::iter::successors(Some(NARROWEST), |margin| Some(2 * margin));
        margins.take_while(move |&margin| margin <= widest).map_while(move |margin| {
            Some(Self::strip(&layout, *problem.goals.first()?, *problem.starts.first()?, margin))
        })
    }

    fn strip(layout: &Layout, from: Point, to: Point, margin: u32) -> Self {
        let offset = |cell: Point| {
            (f64::from(cell.x) - f64::from(from.x), f64::from(cell.y) - f64::from(from.y))
        };
        let line = offset(to);
        let per_length = 1.0 / (line.0 * line.0 + line.1 * line.1).max(1.0);
        Self::new(layout, |first, _| {
            let (x, y) = offset(Point::new(first.x + SIDE as u32 / 2, first.y + SIDE as u32 / 2));
            let along = ((x * line.0 + y * line.1) * per_length).clamp(0.0, 1.0);
            let (dx, dy) = (x - along * line.0, y - along * line.1);
            if dx * dx + dy * dy <= f64::from(margin).powi(2) { u32::MAX } else { 0 }
        })
    }

    /// `deadline` is given the first and last cell of each tile.
    fn new(layout: &Layout, deadline: impl Fn(Point, Point) -> u32) -> Self {
        let mut deadlines = vec![0; layout.tiles()];
        for (tile, first) in layout.real_tiles() {
            deadlines[tile] =
                deadline(first, Point::new(first.x + SIDE as u32 - 1, first.y + SIDE as u32 - 1));
        }
        let (tiles, listed) = (vec![0; layout.tiles() + 1], vec![false; layout.tiles()]);
        Self { tiles, count: 0, listed, deadlines, across: layout.across }
    }

    /// Moves the list into `tiles`, for rounds that spread from cells at `distance`.
    #[inline(always)]
    pub(super) fn take(&mut self, distance: u64, tiles: &mut Vec<usize>) {
        let listed = &self.tiles[..std::mem::take(&mut self.count)];
        listed.iter().for_each(|&tile| self.listed[tile] = false);
        tiles.clear();
        tiles.extend(listed.iter().filter(|&&tile| distance < self.deadlines[tile].into()));
    }

    /// Lists the tiles within reach of a tile's new cells, given the columns that have some: in
    /// the top [`ROUNDS`] rows, in any row, and in the bottom ones.
    #[inline(always)]
    pub(super) fn wake(&mut self, tile: usize, [top, any, bottom]: [u32; 3]) {
        let (listed, tiles, mut count) = (&mut self.listed[..], &mut self.tiles[..], self.count);
        let mut add = |tile: usize, near: u32| {
            tiles[count] = tile;
            count += usize::from((near != 0) & !listed[tile]);
            listed[tile] |= near != 0;
        };
        for (tile, columns) in [(tile - 1, top), (tile, any), (tile + 1, bottom)] {
            add(tile - self.across, columns << (SIDE - ROUNDS));
            add(tile, columns);
            add(tile + self.across, columns >> (SIDE - ROUNDS));
        }
        self.count = count;
    }
}
