//! What one sweep does to one tile.

use fearless_simd::prelude::*;

use crate::uniform::tiles::rows::{
    HALF, Neighbourhood, Rows, SIDE, Tile, any, half, nonempty_rows, rows_at, tile_mut,
};

/// Adds to a tile the cells that this sweep reaches, and returns them if there are any.
///
/// The tiles on the left and above have had this sweep, so moves from them are free. This tile and
/// those on the right and below have not, so a detour from them is the sweep's one detour.
#[inline(always)]
pub(super) fn grow<S: Simd>(
    simd: S,
    open: &[u32],
    seen: &mut [u32],
    tile: usize,
    stride: usize,
    source: Option<(usize, u32)>,
) -> Option<[Rows<S>; 2]> {
    let (open, old): (&Tile, &Tile) = (rows_at(open, tile * SIDE), rows_at(seen, tile * SIDE));
    let around = Neighbourhood::of(seen, tile, stride);
    let floor = [half(simd, open, 0), half(simd, open, HALF)];
    let unseen = [floor[0] & !half(simd, old, 0), floor[1] & !half(simd, old, HALF)];
    let mut seeds = [around.beside(simd, 0) & unseen[0], around.beside(simd, HALF) & unseen[1]];
    let mut new = [0; SIDE];
    if let Some((row, bit)) = source {
        new[row] = bit;
        seeds = [half(simd, &new, 0), half(simd, &new, HALF)];
    }
    if !any(seeds[0] | seeds[1]) {
        return None;
    }
    // All rows run right at once. Only those that then gain cells from above need a loop.
    let [upper, lower] = [run_right(seeds[0], floor[0]), run_right(seeds[1], floor[1])];
    upper.store_slice(&mut new[..HALF]);
    lower.store_slice(&mut new[HALF..]);
    let from_above =
        [Rows::splat(simd, 0).slide::<{ HALF - 1 }>(upper), upper.slide::<{ HALF - 1 }>(lower)];
    let gaining =
        nonempty_rows([from_above[0] & unseen[0] & !upper, from_above[1] & unseen[1] & !lower]);
    if gaining != 0 {
        let (first, last) = (gaining.trailing_zeros() as usize, gaining.ilog2() as usize);
        let mut above = new[(first - 1) % SIDE];
        for row in first..SIDE {
            let (open, known) = (open[row], new[row]);
            above = open & !open.wrapping_add(above & open) | (above & open | known);
            new[row] = above;
            if (row >= last) & (above & !old[row] & !known == 0) {
                break;
            }
        }
    }
    let seen = tile_mut(seen, tile);
    let (old, new) = (
        [half(simd, seen, 0), half(simd, seen, HALF)],
        [half(simd, &new, 0), half(simd, &new, HALF)],
    );
    (old[0] | new[0]).store_slice(&mut seen[..HALF]);
    (old[1] | new[1]).store_slice(&mut seen[HALF..]);
    Some([new[0] & !old[0], new[1] & !old[1]])
}

/// The open cells of a tile that have not been seen.
#[inline(always)]
pub(super) fn unseen<S: Simd>(simd: S, open: &[u32], seen: &[u32], tile: usize) -> [Rows<S>; 2] {
    let (open, seen): (&Tile, &Tile) = (rows_at(open, tile * SIDE), rows_at(seen, tile * SIDE));
    [half(simd, open, 0) & !half(simd, seen, 0), half(simd, open, HALF) & !half(simd, seen, HALF)]
}

/// The cells `from`, extended rightwards to the next wall by the carry of an addition. In the
/// diagram the lowest bit is last, so the carry moves left.
///
/// ```text
/// open         0 1 1 1 0 1 1
/// from         0 0 0 1 0 0 0
/// open + from  1 0 0 0 0 1 1
/// ```
#[inline(always)]
fn run_right<S: Simd>(from: Rows<S>, open: Rows<S>) -> Rows<S> {
    open & !(open + from) | from
}
