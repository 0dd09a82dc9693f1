//! The distance of every cell. A tile is copied out when it leaves the cache.

use fearless_simd::{Simd, dispatch};
use mazeway_grid::Layer;

use super::{
    check_budget, check_exact,
    row::{Float, Line, Row, SIDE},
    search::TileSearch,
    tile::Tile,
};
use crate::{
    textbook::Weight,
    uniform::testing::Declined,
    weighted::{Origin, WeightedProblem},
};

pub(super) fn find<T: Float, D: FromFloat<T>>(
    problem: &WeightedProblem,
    origin: Origin,
    budget: Option<u64>,
) -> Result<Layer<D>, Declined> {
    let mut search = TileSearch::<T>::new(problem, origin);
    // Zeroed memory is not touched until it is written, which a search that declines never does.
    let mut field = vec![D::default(); problem.maze.grid.bits().len()];
    let mut write = |search: &TileSearch<T>, tile: usize, interior: &Tile<T>| dispatch!(problem.level, simd => copy(simd, search, tile, interior, &mut field));
    while search.radius().is_finite() {
        if let Some((tile, interior)) = search.next_dropped() {
            write(&search, tile, interior)?;
        }
        search.visit();
        check_budget(&search, budget)?;
    }
    for tile in (0..search.tiling.count()).filter(|&tile| search.borders(tile).is_none()) {
        write(&search, tile, &Tile::EMPTY)?;
    }
    search.interiors().try_for_each(|(tile, interior)| write(&search, tile, interior))?;
    Ok(Layer::new(problem.maze.width(), field))
}

/// The type of a field's distances.
pub(super) trait FromFloat<T>: Weight {
    /// Converts infinity, or a distance that is exact if it should be.
    fn from_float(distance: T) -> Self;
}

impl FromFloat<f32> for u32 {
    /// `as` saturates, which keeps it from being vectorised. Adding 2^52 puts a whole number in the
    /// low bits of a float.
    #[inline(always)]
    fn from_float(distance: f32) -> Self {
        (f64::from(distance).min(Self::MAX.into()) + (1_u64 << 52) as f64).to_bits() as Self
    }
}

impl FromFloat<f64> for u64 {
    #[inline(always)]
    fn from_float(distance: f64) -> Self {
        distance as Self
    }
}

impl FromFloat<f64> for f64 {
    #[inline(always)]
    fn from_float(distance: f64) -> Self {
        distance
    }
}

/// Copies a tile into the field. Its last row and column are left to a neighbour that holds them.
#[inline(always)]
fn copy<S: Simd, T: Float, D: FromFloat<T>>(
    simd: S,
    search: &TileSearch<T>,
    tile: usize,
    interior: &Tile<T>,
    field: &mut [D],
) -> Result<(), Declined> {
    let (grid, corner) = (&search.problem.maze.grid, search.tiling.corner(tile));
    let length = |left: u32| if left as usize > SIDE { SIDE - 1 } else { left as usize };
    let (width, height) = (length(grid.width() - corner.x), length(grid.height() - corner.y));
    let (limit, infinity) = (T::of(T::EXACT_BELOW), T::Row::splat(simd, T::INFINITY));
    let (mut rounded, mut line, mut converted) = (0, Line([limit; SIDE]), [D::default(); SIDE]);
    for y in 0..height {
        let row = T::Row::load(simd, &interior.distances[y]).only(interior.open[y]);
        rounded |= row.below(infinity) & !row.below(T::Row::splat(simd, limit));
        row.store(&mut line);
        #[expect(clippy::needless_range_loop, reason = "`zip` is not always inlined")]
        for x in 0..SIDE {
            converted[x] = D::from_float(line.0[x]);
        }
        let cells = &mut field[grid.index(corner) + y * grid.width() as usize..];
        // The usual width is a constant, so that its copy is not a call.
        if width == SIDE - 1 {
            cells[..SIDE - 1].copy_from_slice(&converted[..SIDE - 1]);
        } else {
            cells[..width].copy_from_slice(&converted[..width]);
        }
    }
    if rounded == 0 { Ok(()) } else { check_exact::<T>(search.problem, T::EXACT_BELOW) }
}
