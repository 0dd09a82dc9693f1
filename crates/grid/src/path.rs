//! A path, kept as runs of equal moves, and its cost.

use std::fmt;

use crate::{Direction, Point};

/// A start and the moves from it.
///
/// It is kept as [`Run`]s, so millions of moves down straight corridors take little memory and
/// print quickly. Two paths are equal when their moves are, however those are cut into runs.
#[derive(Clone)]
pub struct Path {
    start: Point,
    runs: Vec<Run>,
}

/// From 1 to [`Run::LONGEST`] moves in one direction, in a byte: `(count - 1) << 3 | direction`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run(u8);

/// The cost of a path as whole numbers, so that it is exact under every move rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// The number of straight moves.
    pub straight: u64,
    /// The number of diagonal moves.
    pub diagonal: u64,
}

impl Path {
    /// The path of no moves.
    pub fn new(start: Point) -> Self {
        Self::from_runs(start, Vec::new())
    }

    /// The path that makes these runs.
    pub fn from_runs(start: Point, runs: Vec<Run>) -> Self {
        Self { start, runs }
    }

    /// The path through these cells, if there is at least one and each neighbours the last.
    pub fn from_cells(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut cells = cells.into_iter();
        let mut at = cells.next()?;
        let mut path = Self::new(at);
        for next in cells {
            path.push(at.direction_to(next)?, 1);
            at = next;
        }
        Some(path)
    }

    /// Appends `count` moves in one direction.
    #[inline]
    pub fn push(&mut self, direction: Direction, mut count: u32) {
        if let Some(last) = self.runs.pop_if(|last| last.direction() == direction) {
            count += last.count();
        }
        while count > 0 {
            let taken = count.min(Run::LONGEST);
            self.runs.push(Run::new(direction, taken));
            count -= taken;
        }
    }

    /// The first cell.
    #[inline]
    pub fn start(&self) -> Point {
        self.start
    }

    /// The last cell. It takes a pass over the runs.
    pub fn end(&self) -> Point {
        self.runs.iter().fold(self.start, |at, run| at.step_by(run.direction(), run.count()))
    }

    /// The moves, as runs. Neighbouring runs may have the same direction.
    #[inline]
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The runs, to make another path from.
    pub fn into_runs(self) -> Vec<Run> {
        self.runs
    }

    /// The number of moves, which is the path's length. It takes a pass over the runs.
    pub fn steps(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.count())).sum()
    }

    /// The moves counted by kind. It takes a pass over the runs.
    pub fn cost(&self) -> Cost {
        let diagonals = |run: &Run| u64::from(run.count()) * u64::from(run.0 >> 2 & 1);
        let diagonal = self.runs.iter().map(diagonals).sum();
        Cost { straight: self.steps() - diagonal, diagonal }
    }

    /// Every move, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Direction> {
        self.runs.iter().flat_map(|run| std::iter::repeat_n(run.direction(), run.count() as usize))
    }

    /// Every cell, the start first.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let later = self.moves().scan(self.start, |at, direction| {
            *at = at.step(direction);
            Some(*at)
        });
        std::iter::once(self.start).chain(later)
    }

    /// The path mirrored in the diagonal, as [`Grid::transposed`](crate::Grid::transposed) mirrors a grid.
    pub fn transposed(mut self) -> Self {
        for run in &mut self.runs {
            *run = Run::new(run.direction().transposed(), run.count());
        }
        Self { start: self.start.transposed(), ..self }
    }

    /// The same cells, from the last to the first.
    pub fn reversed(&self) -> Self {
        Self::from_runs(self.end(), self.runs.iter().rev().map(|run| run.opposite()).collect())
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.moves().eq(other.moves())
    }
}

impl Eq for Path {}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start)?;
        self.moves().try_for_each(|direction| write!(f, " {direction}"))
    }
}

impl Run {
    /// The most moves in one run.
    pub const LONGEST: u32 = 32;

    /// `count` moves, from 1 to [`Run::LONGEST`], in one direction.
    #[inline]
    pub const fn new(direction: Direction, count: u32) -> Self {
        debug_assert!(count >= 1 && count <= Self::LONGEST);
        Self(((count - 1) as u8) << 3 | direction as u8)
    }

    /// The direction of the moves.
    #[inline]
    pub const fn direction(self) -> Direction {
        Direction::ALL[self.0 as usize & 7]
    }

    /// The number of moves.
    #[inline]
    pub const fn count(self) -> u32 {
        (self.0 >> 3) as u32 + 1
    }

    /// The run that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 3)
    }
}

impl Cost {
    /// The number of moves: the cost when every move costs 1.
    pub fn steps(self) -> u64 {
        self.straight + self.diagonal
    }

    /// The cost when a diagonal move costs √2.
    pub fn octile(self) -> f64 {
        self.straight as f64 + self.diagonal as f64 * std::f64::consts::SQRT_2
    }
}
