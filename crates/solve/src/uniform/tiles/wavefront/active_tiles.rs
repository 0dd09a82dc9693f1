//! The tiles that the wavefront visits next: those near its frontier that have not been pruned.

use mazeway_grid::Point;

use crate::uniform::problem::UniformProblem;
use crate::uniform::tiles::layout::Layout;
use crate::uniform::tiles::rows::SIDE;

/// The number of rounds between updates of the list, which must hold every tile that the frontier
/// can reach in that time.
pub(crate) const ROUNDS: usize = 4;
/// The half-width, in cells, of the first band that is searched for an upper bound.
const FIRST_MARGIN: u32 = 48;

pub(super) struct ActiveTiles {
    tiles: Vec<usize>,
    count: usize,
    listed: Vec<bool>,
    /// For each tile, the distance at which it is pruned: 0 for a guard. A pruned tile is never
    /// visited again, so every cell that is found gets its exact distance.
    cutoffs: Vec<u32>,
    stride: usize,
}

impl ActiveTiles {
    /// For a search that needs only paths of at most `bound` moves. As in A*, a tile
    /// is pruned by an admissible heuristic: its Manhattan or Chebyshev distance to the targets.
    pub(super) fn within(
        problem: &UniformProblem,
        layout: &Layout,
        targets: &[Point],
        bound: Option<u64>,
    ) -> Self {
        let (Some(bound), Some((low, high))) =
            (bound.and_then(|bound| u32::try_from(bound).ok()), Point::bounds(targets))
        else {
            return Self::new(layout, |_, _| u32::MAX);
        };
        Self::new(layout, |first, last| {
            let dx = low.x.saturating_sub(last.x).max(first.x.saturating_sub(high.x));
            let dy = low.y.saturating_sub(last.y).max(first.y.saturating_sub(high.y));
            bound.saturating_sub(if problem.diagonals().is_some() { dx.max(dy) } else { dx + dy })
        })
    }

    /// For searches confined to a band along the line from the first goal to the first start. The
    /// bands double in width for as long as they exclude most tiles.
    pub(super) fn bands(problem: &UniformProblem, layout: Layout) -> impl Iterator<Item = Self> {
        let widest = problem.grid.width().min(problem.grid.height()) / 8;
        let margins = std::iter::successors(Some(FIRST_MARGIN), |margin| Some(2 * margin));
        margins.take_while(move |&margin| margin <= widest).map_while(move |margin| {
            Some(Self::band(&layout, *problem.goals.first()?, *problem.starts.first()?, margin))
        })
    }

    fn band(layout: &Layout, from: Point, to: Point, margin: u32) -> Self {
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

    /// `cutoff` is given the first and last cell of each tile.
    fn new(layout: &Layout, cutoff: impl Fn(Point, Point) -> u32) -> Self {
        let mut cutoffs = vec![0; layout.tiles()];
        for (tile, first) in layout.real_tiles() {
            cutoffs[tile] =
                cutoff(first, Point::new(first.x + SIDE as u32 - 1, first.y + SIDE as u32 - 1));
        }
        let (tiles, listed) = (vec![0; layout.tiles() + 1], vec![false; layout.tiles()]);
        Self { tiles, count: 0, listed, cutoffs, stride: layout.stride }
    }

    /// Lowers the distance at which each tile is pruned.
    pub(super) fn prune(&mut self, cutoffs: &[u32]) {
        self.cutoffs.iter_mut().zip(cutoffs).for_each(|(old, &new)| *old = new.min(*old));
    }

    /// Moves the list into `tiles`, for rounds that spread from cells at `distance`.
    #[inline(always)]
    pub(super) fn take(&mut self, distance: u64, tiles: &mut Vec<usize>) {
        let listed = &self.tiles[..std::mem::take(&mut self.count)];
        listed.iter().for_each(|&tile| self.listed[tile] = false);
        tiles.clear();
        tiles.extend(listed.iter().filter(|&&tile| distance < self.cutoffs[tile].into()));
    }

    /// Lists the tiles within [`ROUNDS`] moves of a tile's new cells. The masks give the columns
    /// that have new cells in the top `ROUNDS` rows, in any row, and in the bottom `ROUNDS` rows.
    #[inline(always)]
    pub(super) fn activate(&mut self, tile: usize, [top, any, bottom]: [u32; 3]) {
        let (listed, tiles, mut count) = (&mut self.listed[..], &mut self.tiles[..], self.count);
        let mut add = |tile: usize, near: u32| {
            tiles[count] = tile;
            count += usize::from((near != 0) & !listed[tile]);
            listed[tile] |= near != 0;
        };
        for (tile, columns) in [(tile - 1, top), (tile, any), (tile + 1, bottom)] {
            add(tile - self.stride, columns << (SIDE - ROUNDS));
            add(tile, columns);
            add(tile + self.stride, columns >> (SIDE - ROUNDS));
        }
        self.count = count;
    }
}
