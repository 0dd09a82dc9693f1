//! Connected-component labelling.

use std::ops::Range;

use crate::{Grid, Point, UnionFind, bits::ones};

/// Which neighbours of a cell are connected to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connectivity {
    /// Those that share a side.
    Four,
    /// Those that share a side or a corner.
    Eight,
}

/// The connected components of a grid's open cells, numbered from 0 in reading order.
///
/// It labels *runs*, the stretches of a row between two walls, so it takes a few bits a cell.
#[derive(Clone, Debug)]
pub struct Components {
    /// Each row of the grid as whole words, with at least one wall after it.
    words: Vec<Word>,
    words_a_row: usize,
    /// The component of each run, in reading order.
    labels: Vec<u32>,
    count: u32,
}

/// 64 cells of a row.
#[derive(Clone, Copy, Debug)]
struct Word {
    open: u64,
    run_starts: u64,
    runs_before: u32,
}

impl Components {
    /// Labels the open cells of a grid.
    pub fn new(grid: &Grid, connectivity: Connectivity) -> Self {
        let words_a_row = grid.width() as usize / 64 + 1;
        let mut words = Vec::with_capacity(words_a_row * grid.height() as usize);
        let (mut row, mut runs, mut carry) = (vec![0; words_a_row], 0, 0);
        for y in 0..grid.height() {
            grid.read_row(Point::new(0, y), &mut row);
            words.extend(row.iter().map(|&open| {
                let word =
                    Word { open, run_starts: open & !(open << 1 | carry), runs_before: runs };
                (carry, runs) = (open >> 63, runs + word.run_starts.count_ones());
                word
            }));
        }
        let (mut sets, mut carries) = (UnionFind::new(runs), (0, 0));
        for (above, here) in words.iter().zip(&words[words_a_row..]) {
            // Two runs first touch where one starts and the other covers it, or has just ended.
            let mut contacts = above.open & here.open & (above.run_starts | here.run_starts);
            if connectivity == Connectivity::Eight {
                contacts |= above.run_starts & (here.open << 1 | carries.1)
                    | here.run_starts & (above.open << 1 | carries.0);
                carries = (above.open >> 63, here.open >> 63);
            }
            for bit in ones(contacts) {
                sets.union(above.run_at(bit), here.run_at(bit));
            }
        }
        let (labels, count) = sets.into_labels();
        Self { words, words_a_row, labels, count }
    }

    /// The number of components.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The component of a cell, unless it is a wall or outside the grid.
    #[inline]
    pub fn label(&self, Point { x, y }: Point) -> Option<u32> {
        let first = (y as usize).checked_mul(self.words_a_row)?;
        let word = self.words.get(first..)?.get(..self.words_a_row)?.get(x as usize / 64)?;
        (word.open >> (x % 64) & 1 == 1).then(|| self.labels[word.run_at(x as usize % 64) as usize])
    }

    /// Visits every run in reading order, with its row, its columns and its component.
    pub fn for_each_run(&self, mut visit: impl FnMut(u32, Range<u32>, u32)) {
        let (mut run, mut left) = (0, None);
        for (y, row) in (0..).zip(self.words.chunks_exact(self.words_a_row)) {
            for (first, word) in (0..).step_by(64).zip(row) {
                for bit in ones(word.open ^ (word.open << 1 | u64::from(left.is_some()))) {
                    let x = first + bit as u32;
                    match left.take() {
                        None => left = Some(x),
                        Some(left) => {
                            visit(y, left..x, self.labels[run]);
                            run += 1;
                        }
                    }
                }
            }
        }
    }

    /// The number of cells in each component.
    pub fn sizes(&self) -> Vec<u64> {
        let mut sizes = vec![0; self.count as usize];
        self.for_each_run(|_, columns, label| sizes[label as usize] += columns.len() as u64);
        sizes
    }
}

impl Word {
    /// The number of the last run that starts at or before a bit.
    #[inline]
    fn run_at(&self, bit: usize) -> u32 {
        self.runs_before + (self.run_starts << (63 - bit)).count_ones() - 1
    }
}
