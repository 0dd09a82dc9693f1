//! Convex hulls.

use mazeway_grid::Point;

use crate::regions::{Bounds, Run};

/// The pixels whose centres lie in a convex shape.
#[derive(Clone)]
pub(crate) struct Hull {
    /// One run a row, from top to bottom.
    rows: Vec<Run>,
    /// Clockwise from the top.
    pub(crate) corners: Vec<Point>,
    pub(crate) bounds: Bounds,
}

impl Hull {
    /// The hull of runs, in any order, whose bounds are known.
    pub(crate) fn of(bounds: Bounds, runs: impl Iterator<Item = Run>) -> Self {
        let mut extents = vec![(u32::MAX, 0); bounds.height() as usize];
        runs.for_each(|run| {
            let (left, right) = &mut extents[(run.y - bounds.top) as usize];
            (*left, *right) = (run.left.min(*left), run.right.max(*right));
        });
        let extents = (i64::from(bounds.top)..).zip(extents).filter(|(_, (_, right))| *right > 0);
        let lefts = left_side(extents.clone().map(|(y, (left, _))| (y, left.into())));
        let rights = left_side(extents.map(|(y, (_, right))| (y, 1 - i64::from(right))));
        let row = |((y, left), right): ((u32, i64), i64)| Run {
            y,
            left: left as u32,
            right: (1 - right) as u32,
        };
        let rows = (bounds.top..).zip(columns(&lefts)).zip(columns(&rights)).map(row).collect();
        let corner = |&(y, x): &(i64, i64)| Point::new(x.unsigned_abs() as u32, y as u32);
        let mut corners: Vec<_> = rights.iter().chain(lefts.iter().rev()).map(corner).collect();
        corners.rotate_right(1);
        corners.dedup();
        Self { rows, corners, bounds }
    }

    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        self.rows.iter().copied()
    }

    pub(crate) fn area(&self) -> u64 {
        self.runs().map(|run| u64::from(run.len())).sum()
    }

    /// How many pixels of a run are in the hull, or about `margin` from it at most.
    pub(crate) fn overlap(&self, run: Run, margin: u32) -> u32 {
        let Bounds { top, bottom, .. } = self.bounds;
        if run.y + margin < top || run.y >= bottom + margin {
            return 0;
        }
        let row = |y: u32| self.rows[(y.clamp(top, bottom - 1) - top) as usize];
        let (above, here, below) =
            (row(run.y.saturating_sub(margin)), row(run.y), row(run.y + margin));
        let left = above.left.min(here.left).min(below.left).saturating_sub(margin);
        let right = above.right.max(here.right).max(below.right) + margin;
        right.min(run.right).saturating_sub(left.max(run.left))
    }
}

/// The corners on the left side of the hull of `(y, x)` points, by Andrew's monotone chain.
fn left_side(points: impl Iterator<Item = (i64, i64)>) -> Vec<(i64, i64)> {
    let mut chain: Vec<(i64, i64)> = Vec::new();
    for (y, x) in points {
        while let [.., (y0, x0), (y1, x1)] = chain[..]
            && (x1 - x0) * (y - y0) >= (x - x0) * (y1 - y0)
        {
            chain.pop();
        }
        chain.push((y, x));
    }
    chain
}

/// For each row that a side spans, the least whole `x` that is not left of it.
fn columns(side: &[(i64, i64)]) -> impl Iterator<Item = i64> {
    let between = side.array_windows().flat_map(|&[(y0, x0), (y1, x1)]| {
        (y0..y1).map(move |y| x0 - ((x0 - x1) * (y - y0)).div_euclid(y1 - y0))
    });
    between.chain(side.last().map(|&(_, x)| x))
}
