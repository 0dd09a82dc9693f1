//! The distances inside one tile, found by sweeping its rows down and up until none changes.

use fearless_simd::Simd;
use mazeway_grid::{Costs, Point};

use super::row::{Float, Line, Row, SIDE};
use crate::weighted::{Origin, WeightedProblem};

/// The costs and distances of 32×32 cells. In a set of rows or of columns, each has a bit.
pub(super) struct Tile<T> {
    pub(super) distances: [Line<T>; SIDE],
    /// Infinite for a wall. A search from the goals gives a wall a distance, but never leaves it.
    pub(super) costs: [Line<T>; SIDE],
    pub(super) open: [u32; SIDE],
    /// The legal diagonal moves between rows `y` and `y + 1`, by their left column: those that fall
    /// to the right, and those that rise.
    diagonals: [[u32; 2]; SIDE],
    /// The rows that were lowered from outside since the last [`Tile::relax`].
    pub(super) lowered: u32,
}

/// How a search prices its moves.
#[derive(Clone, Copy)]
pub(super) struct Pricing<T> {
    /// Whether a move costs the cell that the search leaves, as it does going back from the goals.
    pub(super) is_backward: bool,
    /// What a diagonal move's cost is multiplied by, if there are such moves.
    pub(super) diagonal: Option<T>,
    /// A distance counts as lower only if it still is when multiplied by this. With real costs it
    /// is just over 1, or sums that differ by rounding alone would keep waking tiles.
    pub(super) margin: T,
}

impl<T: Float> Tile<T> {
    pub(super) const EMPTY: Self = Self {
        distances: [Line([T::INFINITY; SIDE]); SIDE],
        costs: [Line([T::INFINITY; SIDE]); SIDE],
        open: [0; SIDE],
        diagonals: [[0; 2]; SIDE],
        lowered: 0,
    };

    /// The distance of a cell, which is counted from the tile's corner.
    #[inline]
    pub(super) fn distance(&self, cell: Point) -> f64 {
        self.distances[cell.y as usize].0[cell.x as usize].into()
    }

    /// Becomes the tile with this top left cell, with no cell reached.
    #[inline(always)]
    pub(super) fn load<S: Simd>(&mut self, simd: S, problem: &WeightedProblem, corner: Point) {
        let grid = &problem.maze.grid;
        let height = SIDE.min((grid.height() - corner.y) as usize);
        for y in height..SIDE {
            self.open[y] = 0;
            (self.costs[y], self.distances[y]) =
                (Line([T::INFINITY; SIDE]), Line([T::INFINITY; SIDE]));
        }
        for y in 0..height {
            let first = Point::new(corner.x, corner.y + y as u32);
            self.open[y] = grid.row_word(first) as u32;
            let mut costs = Line([T::of(1.0); SIDE]);
            match problem.maze.costs.as_deref() {
                None => {}
                Some(Costs::Byte(layer)) => {
                    convert(&layer.values()[grid.index(first)..], &mut costs, T::of_byte);
                }
                Some(Costs::Whole(layer)) => {
                    convert(&layer.values()[grid.index(first)..], &mut costs, |it| {
                        T::of(it as f64)
                    });
                }
                Some(Costs::Real(layer)) => {
                    convert(&layer.values()[grid.index(first)..], &mut costs, T::of);
                }
            }
            T::Row::load(simd, &costs).only(self.open[y]).store(&mut self.costs[y]);
            T::Row::splat(simd, T::INFINITY).store(&mut self.distances[y]);
        }
        if problem.rules.has_diagonals() {
            let corners = problem.rules.corner_rule();
            for y in 0..SIDE - 1 {
                let (upper, lower) = (self.open[y], self.open[y + 1]);
                self.diagonals[y] =
                    [corners.passable(upper >> 1, lower), corners.passable(upper, lower >> 1)];
            }
        }
        self.lowered = 0;
    }

    /// Spreads the lowered distances through the tile. Returns the work that it took.
    #[inline(always)]
    pub(super) fn relax<S: Simd>(&mut self, simd: S, pricing: Pricing<T>, mut down: bool) -> u32 {
        // The rows whose distances have yet to be offered to the row above, and to the row below.
        let (mut unoffered, mut work) = ([0_u32; 2], 0);
        let mut lowered = std::mem::take(&mut self.lowered);
        while lowered | unoffered[0] | unoffered[1] != 0 {
            // A sweep up is a sweep down with the rows numbered from the bottom.
            let flip = if down { 0 } else { SIDE - 1 };
            let in_order = |rows: u32| if down { rows } else { rows.reverse_bits() };
            let forced = in_order(std::mem::take(&mut lowered));
            let mut waiting =
                forced | in_order(std::mem::take(&mut unoffered[usize::from(down)])) << 1;
            let mut changed = 0_u32;
            while waiting != 0 {
                let mut step = waiting.trailing_zeros() as usize;
                let mut previous = T::Row::load(simd, &self.distances[(step.max(1) - 1) ^ flip]);
                while step < SIDE {
                    let y = step ^ flip;
                    waiting &= !(1 << step);
                    let old = T::Row::load(simd, &self.distances[y]);
                    let offer = match step {
                        0 => old,
                        _ => self.offer(simd, pricing, previous, (step - 1) ^ flip, y),
                    };
                    if forced >> step & 1 == 0 && !offer.times(pricing.margin).any_below(old) {
                        break;
                    }
                    let costs = T::Row::load(simd, &self.costs[y]);
                    let (row, row_work) = spread(old.min(offer), costs, pricing.is_backward);
                    (previous, work) = (row, work + row_work);
                    previous.store(&mut self.distances[y]);
                    changed |= 1 << step;
                    step += 1;
                }
            }
            down = !down;
            unoffered[usize::from(down)] |= if down { changed.reverse_bits() } else { changed };
        }
        work
    }

    /// The distances that row `to` can have by one move from row `from`, which has `distances`.
    #[inline(always)]
    fn offer<S: Simd>(
        &self,
        simd: S,
        pricing: Pricing<T>,
        distances: T::Row<S>,
        from: usize,
        to: usize,
    ) -> T::Row<S> {
        let costs = T::Row::load(simd, &self.costs[if pricing.is_backward { from } else { to }]);
        let straight = distances.plus(costs);
        let Some(factor) = pricing.diagonal else { return straight };
        let [falling, rising] = self.diagonals[from.min(to)];
        let (right, left) = if from < to { (falling, rising) } else { (rising, falling) };
        let costs = costs.times(factor);
        let leaving = if pricing.is_backward { distances.plus(costs) } else { distances };
        let arriving = leaving.shifted(1).only(right << 1).min(leaving.shifted(-1).only(left));
        straight.min(if pricing.is_backward { arriving } else { arriving.plus(costs) })
    }
}

impl<T: Float> Pricing<T> {
    pub(super) fn new(problem: &WeightedProblem, origin: Origin) -> Self {
        Self {
            is_backward: origin == Origin::Goals,
            diagonal: problem.rules.has_diagonals().then(|| T::of(problem.diagonal_factor())),
            margin: T::of(if problem.is_whole() { 1.0 } else { 1.0 + 64.0 * f64::EPSILON }),
        }
    }
}

/// Applies every run of moves along a row: a min-plus prefix scan each way, by doubling. Returns the
/// work that it took too.
#[inline(always)]
fn spread<S: Simd, T, R: Row<S, T>>(distances: R, costs: R, is_backward: bool) -> (R, u32) {
    // Rightwards and leftwards: the distances so far, and the cost of the last `span` moves.
    let (mut right, mut left) = (distances, distances);
    let (mut right_costs, mut left_costs) =
        if is_backward { (costs.shifted(1), costs.shifted(-1)) } else { (costs, costs) };
    macro_rules! double {
        ($span:literal, $may_stop:expr) => {
            let from_left = right.shifted($span).plus(right_costs);
            let from_right = left.shifted(-$span).plus(left_costs);
            // If no run of this length gains, no longer one does.
            if $may_stop && !from_left.min(from_right).any_below(right.min(left)) {
                return (right.min(left), if $span == 1 { 1 } else { 2 });
            }
            (right, left) = (right.min(from_left), left.min(from_right));
            right_costs = right_costs.plus(right_costs.shifted($span));
            left_costs = left_costs.plus(left_costs.shifted(-$span));
        };
    }
    // Each test saves steps but may be mispredicted, so there are only two.
    double!(1, true);
    double!(2, false);
    double!(4, true);
    double!(8, false);
    let (from_left, from_right) =
        (right.shifted(16).plus(right_costs), left.shifted(-16).plus(left_costs));
    (right.min(left).min(from_left.min(from_right)), 3)
}

/// Converts the first values, of which there may be too few in the maze's last row.
#[inline(always)]
fn convert<V: Copy, T>(values: &[V], line: &mut Line<T>, to_float: impl Fn(V) -> T) {
    if let Some(values) = values.first_chunk::<SIDE>() {
        #[expect(clippy::needless_range_loop, reason = "`zip` is not always inlined")]
        for x in 0..SIDE {
            line.0[x] = to_float(values[x]);
        }
    } else {
        line.0.iter_mut().zip(values).for_each(|(cost, &value)| *cost = to_float(value));
    }
}
