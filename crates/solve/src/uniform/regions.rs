//! Counting regions: shrink them all at once, then join what is left a run of open cells at a time.

use std::{hint::select_unpredictable, slice::ChunksExact};

use fearless_simd::dispatch;
use mazeway_grid::{Grid, Point};

use super::bitmap::Bitmap;
use super::problem::UniformProblem;

/// Joining one run costs as much as shrinking this many words.
const WORDS_A_RUN: u64 = 16;
const NONE: u32 = u32::MAX;

pub(crate) fn regions(problem: &UniformProblem) -> u64 {
    let transposed = problem.is_tall_and_thin().then(|| problem.grid.transposed());
    let grid = transposed.as_ref().unwrap_or(problem.grid);
    dispatch!(problem.level, _ => if problem.joins_corners() { count::<true>(grid) } else { count::<false>(grid) })
}

#[inline(always)]
fn count<const JOINS_CORNERS: bool>(grid: &Grid) -> u64 {
    let [mut open, mut shrunk] = [(); 2].map(|()| Bitmap::empty(grid.width(), grid.height()));
    let (inner, row) = (open.inner_words(), open.row);
    for (y, words) in (0..).zip(open.words[inner.clone()].chunks_exact_mut(row)) {
        grid.read_row(Point::new(0, y), words);
    }
    let (mut vanished, mut runs_before) = (0, u64::MAX);
    loop {
        let (lone_cells, runs) = shrink::<JOINS_CORNERS>(&open, &mut shrunk);
        vanished += lone_cells;
        std::mem::swap(&mut open, &mut shrunk);
        if runs_before.saturating_sub(runs) <= inner.len() as u64 / WORDS_A_RUN {
            return vanished
                + join_runs::<JOINS_CORNERS>(open.words[row..inner.end].chunks_exact(row));
        }
        runs_before = runs;
    }
}

/// Levialdi's shrinking: every region and every patch of wall loses its top left corners. Regions
/// neither split nor meet, and one vanishes only when it is a lone cell. Gives the number of those,
/// and of the runs before shrinking.
#[inline(always)]
fn shrink<const JOINS_CORNERS: bool>(open: &Bitmap, shrunk: &mut Bitmap) -> (u64, u64) {
    let inner = open.inner_words();
    let len = inner.len();
    let rows = [inner.start - open.row, inner.start, inner.start + open.row];
    let [above, middle, below] = rows.map(|first| &open.words[first - 1..][..len + 2]);
    let (mut lone_cells, mut runs) = (0, 0);
    for (at, shrunk) in shrunk.words[inner.start..][..len].iter_mut().enumerate() {
        let three = |row: &[u64]| {
            (row[at + 1] << 1 | row[at] >> 63, row[at + 1], row[at + 1] >> 1 | row[at + 2] << 63)
        };
        let ((up_left, up, up_right), (left, here, right), (down_left, down, down_right)) =
            (three(above), three(middle), three(below));
        let mut neighbours = left | up | right | down;
        if JOINS_CORNERS {
            neighbours |= up_left | up_right | down_left | down_right;
            *shrunk = here & (left | up | up_left) | left & up;
        } else {
            *shrunk = here & (left | up) | left & up & up_left;
        }
        lone_cells += u64::from((here & !neighbours).count_ones());
        runs += u64::from((here & !left).count_ones());
    }
    (lone_cells, runs)
}

/// Counts the regions in these rows. The first is all wall, and each ends in a wall.
///
/// Each run starts as a region of its own, and each contact with a run of the row above that joins
/// two regions makes one fewer. Invariant: two runs of the last row have the same label exactly when
/// the rows so far join them.
#[inline(always)]
fn join_runs<const JOINS_CORNERS: bool>(mut rows: ChunksExact<u64>) -> u64 {
    let Some(mut above) = rows.next() else { return 0 };
    let words = above.len();
    let most_runs = 32 * words + 1;
    // For each run of the row above, the first run of that row in its region.
    let mut labels = vec![0_u32; most_runs];
    // A forest over those labels, which this row's contacts join.
    let mut parents: Vec<u32> = (0..most_runs as u32).collect();
    // For each run of this row, a label that it touches.
    let mut touched = vec![NONE; most_runs];
    let mut renamed = vec![NONE; most_runs];
    let mut contacts = vec![(0_u32, 0_u32); 2 * most_runs + 64];
    let (mut regions, mut runs_above) = (0_u64, 0);

    for here in rows {
        let (mut carry_above, mut carry_here) = (0, 0);
        let (mut count_above, mut count_here, mut found) = (0, 0, 0);
        for (&up, &row) in above.iter().zip(here) {
            let (up_left, left) = (up << 1 | carry_above, row << 1 | carry_here);
            (carry_above, carry_here) = (up >> 63, row >> 63);
            let (starts_above, starts_here) = (up & !up_left, row & !left);
            // A contact begins where one run starts and the other covers it, or has just ended.
            let mut firsts = up & row & (starts_above | starts_here);
            if JOINS_CORNERS {
                firsts |= starts_above & left | starts_here & up_left;
            }
            while firsts != 0 {
                let so_far = firsts ^ (firsts - 1);
                contacts[found] = (
                    count_above + (starts_above & so_far).count_ones() - 1,
                    count_here + (starts_here & so_far).count_ones() - 1,
                );
                found += 1;
                firsts &= firsts - 1;
            }
            count_above += starts_above.count_ones();
            count_here += starts_here.count_ones();
        }

        let runs = count_here as usize;
        regions += runs as u64;
        touched[..runs].fill(NONE);
        let (mut last_run, mut last_label) = (NONE, NONE);
        for &(run_above, run) in &contacts[..found] {
            let label = labels[run_above as usize];
            touched[run as usize] = label;
            regions -= u64::from(run != last_run);
            if (run == last_run) & (label != last_label) {
                let (one, other) = (root(&mut parents, label), root(&mut parents, last_label));
                regions -= u64::from(one != other);
                parents[one.max(other) as usize] = one.min(other);
            }
            (last_run, last_label) = (run, label);
        }

        // A parent has a lower number than its child, so one pass upwards flattens the forest.
        for label in 0..runs_above {
            parents[label] = parents[parents[label] as usize];
        }
        renamed[..runs_above].fill(NONE);
        for (run, (label, &touched)) in labels.iter_mut().zip(&touched[..runs]).enumerate() {
            let region = parents[(touched as usize).min(most_runs - 1)] as usize;
            let first = select_unpredictable(touched == NONE, NONE, renamed[region]);
            *label = first.min(run as u32);
            renamed[region] = *label;
        }
        parents.iter_mut().zip(0..runs_above as u32).for_each(|(parent, label)| *parent = label);
        runs_above = runs;
        above = here;
    }
    regions
}

#[inline(always)]
fn root(parents: &mut [u32], mut label: u32) -> u32 {
    while parents[label as usize] != label {
        parents[label as usize] = parents[parents[label as usize] as usize];
        label = parents[label as usize];
    }
    label
}
