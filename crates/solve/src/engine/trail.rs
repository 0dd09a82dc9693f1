//! A stack of moves that keeps them as runs, without a branch that could be mispredicted.

use std::hint::select_unpredictable;

use mazeway_grid::{Direction, Run};

pub(super) struct Trail {
    /// `runs[1..top]` are finished. The run on top is in `way` and `count`.
    runs: Vec<Run>,
    top: usize,
    way: Direction,
    count: u32,
}

impl Trail {
    pub(super) fn new() -> Self {
        // The bottom run is full, so that nothing joins it, and is never part of the path.
        Self { runs: vec![Run::default(); 256], top: 0, way: Direction::Down, count: Run::LONGEST }
    }

    /// Adds `count` moves: 1, or always 2.
    #[inline(always)]
    pub(super) fn push(&mut self, way: Direction, count: u32) {
        if self.top >= self.runs.len() {
            self.runs = grown(std::mem::take(&mut self.runs));
        }
        self.runs[self.top] = Run::new(self.way, self.count);
        let joins = (way == self.way) & (self.count < Run::LONGEST);
        self.top += usize::from(!joins);
        self.count = select_unpredictable(joins, self.count, 0) + count;
        self.way = way;
    }

    /// Takes back one move.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Direction> {
        let (way, below) = (self.way, self.runs[self.top.checked_sub(1)?]);
        let emptied = self.count == 1;
        self.top -= usize::from(emptied);
        self.way = select_unpredictable(emptied, below.direction(), way);
        self.count = select_unpredictable(emptied, below.count(), self.count - 1);
        Some(way)
    }

    /// Whether the last moves make a run of the longest kind.
    #[inline(always)]
    pub(super) fn is_going_straight(&self) -> bool {
        self.count == Run::LONGEST
    }

    #[inline(always)]
    pub(super) fn into_runs(mut self) -> Vec<Run> {
        self.runs.truncate(self.top);
        self.runs.push(Run::new(self.way, self.count));
        self.runs.remove(0);
        self.runs
    }
}

/// Lengthens the stack a little at a time, so that memory is touched only as it is needed.
#[cold]
fn grown(mut runs: Vec<Run>) -> Vec<Run> {
    runs.resize(runs.len() + runs.len().min(1 << 16), Run::default());
    runs
}
