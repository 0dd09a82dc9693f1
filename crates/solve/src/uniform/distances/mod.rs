//! The distance of every position, read from the engines' own breadth-first searches.
//!
//! Each search works in a compact layout of its own. The field takes four bytes a position, and on
//! a large grid the page faults of first touching it cost more than the search. So a second thread
//! takes those faults while the search runs.

mod lattice;
mod tiles;

use std::thread::{self, JoinHandle};

use mazeway_grid::{Layer, Point};

use super::{
    Lattice, ROUNDS_PER_TILE, UniformProblem,
    cells::{self, Strips, legal_moves},
    has_open_areas,
    problem::Declined,
    reductions::with_transposed,
    testing::Engine,
};

/// The distance of a wall, or of a position out of reach.
const UNREACHED: u32 = u32::MAX;
/// A field of fewer positions is filled in less time than a thread takes to start and to wake.
const LARGE: usize = 1 << 21;

/// The number of moves from the nearest start to each position of the grid.
pub(crate) fn distances(problem: &UniformProblem) -> Layer<u32> {
    let (width, height) = (problem.grid.width(), problem.grid.height());
    if problem.should_transpose() {
        let transposed = with_transposed(problem, distances);
        return Layer::from_fn(width, height, |Point { x, y }| {
            transposed.values()[x as usize * height as usize + y as usize]
        });
    }
    let mut field = Field::new(problem);
    let outcome = match Lattice::of(problem) {
        Some(lattice) => lattice::fill(problem, &lattice, &mut field),
        None if has_open_areas(problem) => tiles::fill(problem, Some(ROUNDS_PER_TILE), &mut field),
        None => Err(Declined),
    };
    outcome.unwrap_or_else(|Declined| fill_by_cells(problem, &mut field));
    field.into_layer(width)
}

/// The distances that one engine finds, with no work budget.
pub(super) fn distances_by(
    engine: Engine,
    problem: &UniformProblem,
) -> Result<Layer<u32>, Declined> {
    let mut field = Field::new(problem);
    match engine {
        Engine::Chosen => return Ok(distances(problem)),
        Engine::Wavefront => tiles::fill(problem, None, &mut field)?,
        Engine::Lattice => {
            lattice::fill(problem, &Lattice::of(problem).ok_or(Declined)?, &mut field)?;
        }
        Engine::Cells => fill_by_cells(problem, &mut field),
        _ => return Err(Declined),
    }
    Ok(field.into_layer(problem.grid.width()))
}

fn fill_by_cells(problem: &UniformProblem, field: &mut Field) {
    let (strips, values) = (Strips::of(problem.grid), field.values());
    problem.starts.iter().for_each(|&start| values[problem.grid.index(start)] = 0);
    let (values, next) = ((values, strips.width as usize), |before: u32, _| before.wrapping_add(1));
    match problem.diagonals() {
        None => cells::propagate::<4>(problem, strips, legal_moves(problem), values, next),
        Some(_) => cells::propagate::<8>(problem, strips, legal_moves(problem), values, next),
    };
}

/// The distances in reading order, and one spare value. They begin as [`UNREACHED`]. An engine that
/// declines may leave some behind, which are right.
struct Field {
    length: usize,
    filling: Option<JoinHandle<Vec<u32>>>,
    values: Vec<u32>,
}

impl Field {
    fn new(problem: &UniformProblem) -> Self {
        let length = problem.grid.bits().len() + 1;
        let spawn = || thread::Builder::new().spawn(move || vec![UNREACHED; length]).ok();
        Self { length, filling: (length >= LARGE).then(spawn).flatten(), values: Vec::new() }
    }

    /// Waits until the values are there.
    fn values(&mut self) -> &mut [u32] {
        if let Some(filling) = self.filling.take() {
            self.values = filling.join().expect("the field fits in memory");
        }
        self.values.resize(self.length, UNREACHED);
        &mut self.values
    }

    fn into_layer(mut self, width: u32) -> Layer<u32> {
        self.values();
        self.values.pop();
        Layer::new(width, self.values)
    }
}
