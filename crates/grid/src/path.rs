//! A path, kept as segments of equal moves.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Direction, Moves, Point};

/// A start and the moves from it.
///
/// It is kept as [`Segment`]s, so millions of moves down straight corridors take little memory and
/// print quickly. Two paths are equal when their moves are, however those are cut into segments.
#[derive(Clone)]
pub struct Path {
    start: Point,
    segments: Vec<Segment>,
}

/// From 1 to [`Segment::LONGEST`] moves in one direction, in a byte: `(count - 1) << 3 | direction`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Segment(u8);

/// A path's moves counted by kind, which gives its exact cost under every move rule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MoveCounts {
    /// The number of straight moves.
    pub straight: u64,
    /// The number of diagonal moves.
    pub diagonal: u64,
}

impl Path {
    /// The path of no moves.
    pub fn new(start: Point) -> Self {
        Self::from_segments(start, Vec::new())
    }

    /// The path that makes these segments.
    pub fn from_segments(start: Point, segments: Vec<Segment>) -> Self {
        Self { start, segments }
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
        if let Some(last) = self.segments.pop_if(|last| last.direction() == direction) {
            count += last.count();
        }
        while count > 0 {
            let taken = count.min(Segment::LONGEST);
            self.segments.push(Segment::new(direction, taken));
            count -= taken;
        }
    }

    /// The first cell.
    #[inline]
    pub fn start(&self) -> Point {
        self.start
    }

    /// The last cell. It takes a pass over the segments.
    pub fn end(&self) -> Point {
        self.segments
            .iter()
            .fold(self.start, |at, segment| at.step_by(segment.direction(), segment.count()))
    }

    /// The moves, as segments. Neighbouring segments may have the same direction.
    #[inline]
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The segments, to make another path from.
    pub fn into_segments(self) -> Vec<Segment> {
        self.segments
    }

    /// The number of moves, which is the path's length. It takes a pass over the segments.
    pub fn steps(&self) -> u64 {
        self.segments.iter().map(|segment| u64::from(segment.count())).sum()
    }

    /// The moves counted by kind. It takes a pass over the segments.
    pub fn move_counts(&self) -> MoveCounts {
        let diagonals =
            |segment: &Segment| u64::from(segment.count()) * u64::from(segment.0 >> 2 & 1);
        let diagonal = self.segments.iter().map(diagonals).sum();
        MoveCounts { straight: self.steps() - diagonal, diagonal }
    }

    /// The cost of the path: its number of moves, with √2 for each diagonal if they are octile.
    pub fn cost(&self, moves: Moves) -> f64 {
        if moves == Moves::Octile { self.move_counts().octile() } else { self.steps() as f64 }
    }

    /// Every move, in order.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Direction> {
        self.segments
            .iter()
            .flat_map(|segment| std::iter::repeat_n(segment.direction(), segment.count() as usize))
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
        for segment in &mut self.segments {
            *segment = Segment::new(segment.direction().transposed(), segment.count());
        }
        Self { start: self.start.transposed(), ..self }
    }

    /// The same cells, from the last to the first.
    pub fn reversed(&self) -> Self {
        Self::from_segments(
            self.end(),
            self.segments.iter().rev().map(|segment| segment.opposite()).collect(),
        )
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.moves().eq(other.moves())
    }
}

impl Eq for Path {}

/// A path is serialised as the list of its cells.
impl Serialize for Path {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells())
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start)?;
        self.moves().try_for_each(|direction| write!(f, " {direction}"))
    }
}

impl Segment {
    /// The most moves in one segment.
    pub const LONGEST: u32 = 32;

    /// `count` moves, from 1 to [`Segment::LONGEST`], in one direction.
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

    /// The segment that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self(self.0 ^ 3)
    }
}

impl MoveCounts {
    /// The number of moves: the cost when every move costs 1.
    pub fn steps(self) -> u64 {
        self.straight + self.diagonal
    }

    /// The cost when a diagonal move costs √2.
    pub fn octile(self) -> f64 {
        self.straight as f64 + self.diagonal as f64 * std::f64::consts::SQRT_2
    }
}
