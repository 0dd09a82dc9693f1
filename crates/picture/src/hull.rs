//! The convex hull of a picture's walls.

use mazeway_grid::{Grid, Point};

use crate::runs::{Bounds, Run, row_word};

/// The pixels whose centres lie in a convex shape: one run a row, from top to bottom.
#[derive(PartialEq)]
pub(crate) struct Hull {
    rows: Vec<Run>,
}

impl Hull {
    /// The hull of runs that come in reading order, if there are any.
    pub(crate) fn of(runs: impl Iterator<Item = Run>) -> Option<Self> {
        let mut extents: Vec<Run> = Vec::new();
        for run in runs {
            match extents.last_mut() {
                Some(last) if last.y == run.y => last.right = run.right,
                _ => extents.push(run),
            }
        }
        let lefts = left_side(extents.iter().map(|run| (run.y.into(), run.left.into())));
        let rights = left_side(extents.iter().map(|run| (run.y.into(), -i64::from(run.right))));
        let row = |((y, left), right): ((u32, i64), i64)| Run {
            y,
            left: left as u32,
            right: -right as u32,
        };
        Some(Self { rows: (extents.first()?.y..).zip(lefts).zip(rights).map(row).collect() })
    }

    /// The hull of all walls, if there are any.
    pub(crate) fn of_walls(grid: &Grid) -> Option<Self> {
        Self::of((0..grid.height()).filter_map(|y| {
            let walls = |x| (x, row_word(grid, Point::new(x, y), false));
            let mut words = (0..grid.width()).step_by(64).map(walls).filter(|&(_, word)| word != 0);
            let ((left, first), (right, last)) = (words.clone().next()?, words.next_back()?);
            let (left, right) = (left + first.trailing_zeros(), right + 64 - last.leading_zeros());
            Some(Run { y, left, right })
        }))
    }

    /// The whole of a grid.
    pub(crate) fn whole(grid: &Grid) -> Self {
        Self { rows: (0..grid.height()).map(|y| Run { y, left: 0, right: grid.width() }).collect() }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        self.rows.iter().copied()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.runs().map(Bounds::from).fold(self.rows[0].into(), Bounds::join)
    }

    pub(crate) fn contains(&self, run: Run) -> bool {
        let row = self.rows.get(run.y.wrapping_sub(self.rows[0].y) as usize);
        row.is_some_and(|row| row.left <= run.left && run.right <= row.right)
    }

    pub(crate) fn is_rectangle(&self) -> bool {
        self.rows.iter().all(|row| (row.left, row.right) == (self.rows[0].left, self.rows[0].right))
    }

    /// The pixels that have a side on the outside, clockwise from the top left.
    pub(crate) fn edge(&self) -> Vec<Point> {
        let mut edge: Vec<Point> = self.rows[0].pixels().collect();
        let mut left_edge = Vec::new();
        for &[above, row, below] in self.rows.array_windows() {
            let left = above.left.max(below.left).max(row.left + 1).min(row.right);
            let right = above.right.min(below.right).min(row.right - 1).max(left);
            let extend = |side: &mut Vec<Point>, run: Run, rightwards: bool| match rightwards {
                true => side.extend(run.pixels()),
                false => side.extend(run.pixels().rev()),
            };
            extend(&mut left_edge, Run { right: left, ..row }, above.left < below.left);
            extend(&mut edge, Run { left: right, ..row }, above.right < below.right);
        }
        if let [_, .., bottom] = self.rows[..] {
            left_edge.extend(bottom.pixels());
        }
        edge.extend(left_edge.into_iter().rev());
        edge
    }
}

/// For each row from the first point's to the last's, the least whole `x` that is not left of the
/// hull of these `(y, x)` points. This is Andrew's monotone chain.
fn left_side(points: impl Iterator<Item = (i64, i64)>) -> Vec<i64> {
    let mut chain: Vec<(i64, i64)> = Vec::new();
    for (y, x) in points {
        while let [.., (y0, x0), (y1, x1)] = chain[..]
            && (x1 - x0) * (y - y0) >= (x - x0) * (y1 - y0)
        {
            chain.pop();
        }
        chain.push((y, x));
    }
    let between = chain.array_windows().flat_map(|&[(y0, x0), (y1, x1)]| {
        (y0..y1).map(move |y| x0 - ((x0 - x1) * (y - y0)).div_euclid(y1 - y0))
    });
    between.chain(chain.last().map(|&(_, x)| x)).collect()
}
