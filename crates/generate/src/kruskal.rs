//! Randomised Kruskal's algorithm: opens passages in random order, unless they would close a loop.
//!
//! On a large maze, taking the passages in that order misses the cache at every step. The result is
//! the minimum spanning tree under the passages' ranks, so it can be found a *band* of rows at a time.
//! A *terminal* is a junction in the first or last row of a band. Within a band:
//!
//! - a passage that closes a loop stays shut;
//! - one that joins a tree with no terminal is opened, since no loop can lead out of that tree;
//! - one that joins two trees with terminals is deferred, as an edge between two of those terminals.
//!
//! A last pass over the terminals decides the deferred passages and those between the bands.

use mazeway_grid::{Grid, Point, UnionFind};

use crate::random::Random;

/// About this many junctions, with their passages, fit the processor's second-level cache.
const BAND_JUNCTIONS: u32 = 1 << 15;
/// A thinner band would defer too many of its passages.
const MIN_BAND_ROWS: u32 = 32;

/// A passage that the last pass decides.
struct Deferred {
    rank: u32,
    terminals: [u32; 2],
    position: Point,
}

/// Some rows of junctions. They are numbered in reading order, except that the last row comes first.
/// A set's root is its least member, so the root is a terminal if any member is.
///
/// Junction `n` has passage `2n` on its right and passage `2n + 1` below it.
struct Band {
    columns: u32,
    top: u32,
    rows: u32,
}

impl Band {
    fn first_junction(&self, y: u32) -> u32 {
        (y - self.top + 1) % self.rows * self.columns
    }

    #[inline]
    fn ends(&self, passage: u32) -> (u32, u32) {
        let next = passage / 2 + if passage % 2 == 1 { self.columns } else { 1 };
        (passage / 2, next.checked_sub(self.columns * self.rows).unwrap_or(next))
    }

    #[inline]
    fn position(&self, passage: u32) -> Point {
        let (junction, down) = (passage / 2, passage % 2);
        let y = self.top + (junction / self.columns).checked_sub(1).unwrap_or(self.rows - 1);
        Point::new(junction % self.columns * 2 + 1 - down, 2 * y + down)
    }
}

pub(crate) fn kruskal(width: u32, height: u32, random: &mut Random) -> Grid {
    let band_rows = (BAND_JUNCTIONS / width.div_ceil(2)).max(MIN_BAND_ROWS);
    in_bands(width, height, band_rows, random)
}

fn in_bands(width: u32, height: u32, band_rows: u32, random: &mut Random) -> Grid {
    let (columns, rows) = (width.div_ceil(2), height.div_ceil(2));
    // The passages to the right come first, then those downwards, each in reading order.
    let ranks = random.ranks((columns - 1) * rows + columns * (rows - 1));
    let (rightward, downward) = ranks.split_at(((columns - 1) * rows) as usize);
    let mut grid = Grid::from_fn(width, height, |cell| (cell.x | cell.y) & 1 == 0);
    let terminals = if rows > band_rows { 2 * columns } else { 0 };
    let (mut passages, mut deferred, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    for (index, top) in (0..).zip((0..rows).step_by(band_rows as usize)) {
        let band = Band { columns, top, rows: band_rows.min(rows - top) };
        let first_terminal = index * terminals;
        passages.clear();
        for y in top..top + band.rows {
            let first = 2 * band.first_junction(y);
            let right = &rightward[(y * (columns - 1)) as usize..][..columns as usize - 1];
            passages.extend(right.iter().zip(0..).map(|(&rank, x)| (rank, first + 2 * x)));
            let down = downward[(y * columns) as usize..].iter().zip(0..columns);
            if y + 1 < top + band.rows {
                passages.extend(down.map(|(&rank, x)| (rank, first + 2 * x + 1)));
                continue;
            }
            let below = first_terminal + terminals + if y + 2 == rows { 0 } else { columns };
            deferred.extend(down.map(|(&rank, x)| Deferred {
                rank,
                terminals: [first_terminal + x, below + x],
                position: Point::new(2 * x, 2 * y + 1),
            }));
        }
        sort_by_rank(&mut passages, &mut scratch, ranks.len());
        let mut sets = UnionFind::new(columns * band.rows);
        for &(rank, passage) in &passages {
            let (one, other) = band.ends(passage);
            let (one, other, position) = (sets.find(one), sets.find(other), band.position(passage));
            let joins = sets.union(one, other);
            if (one.max(other) < terminals) & joins {
                let terminals = [first_terminal + one, first_terminal + other];
                deferred.push(Deferred { rank, terminals, position });
            }
            grid.set_open(position, joins);
        }
    }
    deferred.sort_unstable_by_key(|passage| passage.rank);
    let mut sets = UnionFind::new(rows.div_ceil(band_rows) * terminals);
    for Deferred { terminals: [one, other], position, .. } in deferred {
        grid.set_open(position, sets.union(one, other));
    }
    grid
}

/// A radix sort of passages by their ranks, which come first and are below `limit`.
fn sort_by_rank(passages: &mut Vec<(u32, u32)>, scratch: &mut Vec<(u32, u32)>, limit: usize) {
    let rank_bits = limit.max(1).ilog2() + 1;
    let digit_bits = rank_bits.div_ceil(rank_bits.div_ceil(11));
    scratch.resize(passages.len(), (0, 0));
    for shift in (0..rank_bits).step_by(digit_bits as usize) {
        let digit = |rank: u32| (rank >> shift) as usize & ((1 << digit_bits) - 1);
        let mut starts = vec![0_u32; 1 << digit_bits];
        passages.iter().for_each(|&(rank, _)| starts[digit(rank)] += 1);
        starts.iter_mut().fold(0, |sum, start| sum + std::mem::replace(start, sum));
        for &passage in &*passages {
            let start = &mut starts[digit(passage.0)];
            scratch[*start as usize] = passage;
            *start += 1;
        }
        std::mem::swap(passages, scratch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reference(width: u32, height: u32, random: &mut Random) -> Grid {
        let mut grid = Grid::from_fn(width, height, |cell| (cell.x | cell.y) & 1 == 0);
        let last = Point::new((width - 1) & !1, (height - 1) & !1);
        let inside = || grid.points().filter(|cell| cell.x <= last.x && cell.y <= last.y);
        let with = |parity| inside().filter(move |cell| [cell.x % 2, cell.y % 2] == parity);
        let mut passages: Vec<_> = with([1, 0]).chain(with([0, 1])).collect();
        for last in (1..passages.len()).rev() {
            let other = random.index(&passages[..=last]);
            passages.swap(last, other);
        }
        let mut sets = UnionFind::new(width * height);
        for Point { x, y } in passages {
            let [one, other] = [0, 1].map(|far| (y + far) / 2 * width + (x + far) / 2);
            grid.set_open(Point::new(x, y), sets.union(one, other));
        }
        grid
    }

    #[test]
    fn bands_give_the_maze_of_the_textbook_algorithm() {
        for seed in 0..400 {
            let random = &mut Random::new(seed);
            let [width, height, band_rows] = [70, 70, 9].map(|limit| 1 + random.below(limit));
            let expected = reference(width, height, &mut Random::new(seed));
            let banded = in_bands(width, height, band_rows + 1, &mut Random::new(seed));
            assert_eq!(banded, expected, "seed {seed}");
        }
    }
}
