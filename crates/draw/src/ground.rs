//! The colour of the floor before a search tints it: terrain, ice, and the margin of a wide agent.

use mazeway_grid::{Costs, Maze, Point};

use crate::{
    features::{Features, MarkKind},
    palette::Colour,
};

#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    maze: &'a Maze,
    features: &'a Features<'a>,
    terrain: Option<Terrain<'a>>,
}

/// Costs, with the least and the greatest of any open cell.
#[derive(Clone, Copy)]
struct Terrain<'a> {
    costs: &'a Costs,
    least: f64,
    greatest: f64,
}

/// Costs that differ by a larger factor are shaded by their logarithms, so that a few dear cells do
/// not make all the others look alike.
const MAX_LINEAR_RATIO: f64 = 30.0;

impl<'a> Ground<'a> {
    pub(crate) fn new(maze: &'a Maze, features: &'a Features) -> Self {
        let terrain = maze.costs.as_deref().map(|costs| {
            let open = maze.cells().filter(|&cell| maze.is_open(cell));
            let (least, greatest) = open
                .map(|cell| costs.get(cell).value())
                .fold((f64::MAX, 0.0_f64), |(low, high), cost| (low.min(cost), high.max(cost)));
            Terrain { costs, least, greatest }
        });
        Self { maze, features, terrain }
    }

    /// Whether all of it is plain floor.
    pub(crate) fn is_plain(&self) -> bool {
        self.terrain.is_none()
            && self.features.symbols.is_none()
            && self.features.real_walls.is_none()
    }

    pub(crate) fn at(&self, cell: Point) -> Colour {
        if !self.maze.is_open(cell) {
            let position = self.maze.frame.to_grid(cell);
            let is_margin = self.features.real_walls.is_some_and(|real| real.is_open(position));
            return if is_margin { Colour::CLEARANCE } else { Colour::FLOOR };
        }
        match (self.features.mark(cell), self.terrain) {
            (Some(mark), _) if mark.kind == MarkKind::Ice => Colour::ICE,
            (_, Some(terrain)) => Colour::terrain(terrain.fraction(cell)),
            _ => Colour::FLOOR,
        }
    }
}

impl Terrain<'_> {
    /// How dear an open cell is, from 0 to 1.
    fn fraction(self, cell: Point) -> f64 {
        let (above, range) =
            (self.costs.get(cell).value() - self.least, self.greatest - self.least);
        let unit = if self.least > 0.0 { self.least } else { 1.0 };
        match range / unit {
            0.0 => 0.0,
            ..MAX_LINEAR_RATIO => above / range,
            ratio => (above / unit).ln_1p() / ratio.ln_1p(),
        }
    }
}
