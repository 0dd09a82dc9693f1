//! The index of a map with costs: the landmark (ALT) heuristic of Goldberg and Harrelson.
//!
//! By the triangle inequality, a path from a cell to the goal costs at least the distance from a
//! landmark to the goal, less the distance from that landmark to the cell.

use mazeway_grid::{Components, Cost, Maze, Point};

use crate::route::{Limits, map::Map};

const COUNT: usize = 16;

/// For each cell in reading order, its distance from each landmark of its connected component.
pub(crate) struct Landmarks(Vec<Distances>);

/// One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Distances([f32; COUNT]);

impl Landmarks {
    /// `None` if they would exceed the limit on memory.
    pub(in crate::route) fn new(
        map: &Map,
        limits: Limits,
        progress: &mut dyn FnMut(f64),
    ) -> Option<Self> {
        if map.cell_count() > limits.label_entries / 4 {
            return None;
        }
        let mut table = vec![Distances([0.0; COUNT]); map.cell_count()];
        let mut maze = map.maze.clone();
        let components =
            Components::new(&maze.grid, maze.frame.grid_rules(&map.rules).connectivity());
        for lane in 0..COUNT {
            maze.starts = nearest_cells(&maze, &components, on_border(&maze, lane));
            let distances = crate::distances(&maze, &map.rules);
            for (row, distances) in table.chunks_mut(maze.width() as usize).zip(distances.rows()) {
                for (cell, distance) in row.iter_mut().zip(distances) {
                    cell.0[lane] = distance.map_or(0.0, Cost::value) as f32;
                }
            }
            progress((lane + 1) as f64 / COUNT as f64);
        }
        Some(Self(table))
    }

    /// The distances to a goal, made smaller by more than rounding can have added to a bound.
    /// Nothing is rounded among `whole` numbers below 2^24.
    pub(super) fn of_goal(&self, goal: usize, whole: bool) -> Distances {
        Distances(self.0[goal].0.map(|distance| {
            let is_exact = whole && distance < 16_777_216.0;
            if is_exact { distance } else { distance * (1.0 - 4.0 * f32::EPSILON) }
        }))
    }

    /// A lower bound on the cost from a cell to a goal of the same component.
    #[inline(always)]
    pub(super) fn bound(&self, cell: usize, goal: &Distances) -> f32 {
        let mut bounds: [f32; COUNT] = std::array::from_fn(|at| goal.0[at] - self.0[cell].0[at]);
        // Halving, with a plain comparison, is what the compiler turns into vector instructions.
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        for half in [8, 4, 2, 1] {
            (0..half).for_each(|at| bounds[at] = greater(bounds[at], bounds[at + half]));
        }
        greater(bounds[0], 0.0)
    }
}

/// One of [`COUNT`] positions that are spread round the border, the corners among them.
fn on_border(maze: &Maze, number: usize) -> Point {
    const PER_SIDE: u32 = COUNT as u32 / 4;
    let (side, along) = (number as u32 / PER_SIDE, number as u32 % PER_SIDE);
    let back = PER_SIDE - along;
    let (x, y) = [(along, 0), (PER_SIDE, along), (back, PER_SIDE), (0, back)][side as usize];
    Point::new((maze.grid.width() - 1) * x / PER_SIDE, (maze.grid.height() - 1) * y / PER_SIDE)
}

/// The cell of each component that is nearest to a position in a straight line.
fn nearest_cells(maze: &Maze, components: &Components, target: Point) -> Vec<Point> {
    let mut nearest = vec![None; components.count() as usize];
    components.for_each_run(|y, columns, label| {
        // Where walls stand between cells, the position may be a passage with a cell beside it.
        let x = target.x.clamp(columns.start, columns.end - 1);
        let cell = maze.frame.to_cell(Point::new(x, y));
        let square = |a: u32, b: u32| u64::from(a.abs_diff(b)).pow(2);
        let distance = square(x, target.x) + square(y, target.y);
        let best = &mut nearest[label as usize];
        if best.is_none_or(|(least, _)| distance < least)
            && components.label(maze.frame.to_grid(cell)) == Some(label)
        {
            *best = Some((distance, cell));
        }
    });
    nearest.into_iter().flatten().map(|(_, cell)| cell).collect()
}
