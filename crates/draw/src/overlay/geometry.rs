//! Points and polylines. The centre of grid position `x,y` is at `[x, y]`.

use mazeway_grid::Point;

pub(crate) type Vec2 = [f64; 2];

pub(crate) fn centre(position: Point) -> Vec2 {
    [position.x.into(), position.y.into()]
}

#[inline]
pub(crate) fn distance(from: Vec2, to: Vec2) -> f64 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}

pub(super) fn length(line: &[Vec2]) -> f64 {
    line.array_windows().map(|&[from, to]| distance(from, to)).sum()
}

/// The polyline without the vertices that are within `gap` of the last one kept.
pub(crate) fn simplified(line: &[Vec2], gap: f64) -> Vec<Vec2> {
    let mut kept = line.to_vec();
    kept.dedup_by(|next, last| distance(*last, *next) < gap);
    kept.extend(line.last().filter(|&last| kept.last() != Some(last)));
    kept
}
