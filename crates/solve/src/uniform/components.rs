//! Counts connected components in two phases: bit-parallel shrinking while that pays, then
//! run-based labelling of what is left. A run is a horizontal stretch of open cells.

use std::{hint::select_unpredictable, slice::ChunksExact};

use fearless_simd::dispatch;
use mazeway_grid::{Grid, Point};

use super::bitmap::Bitmap;
use super::problem::UniformProblem;

/// Labelling one run costs as much as shrinking this many words.
const WORDS_PER_RUN: u64 = 16;
const NONE: u32 = u32::MAX;

/// The number of connected components of open cells.
pub(crate) fn count_components(problem: &UniformProblem) -> u64 {
    let transposed = problem.should_transpose().then(|| problem.grid.transposed());
    let grid = transposed.as_ref().unwrap_or(problem.grid);
    dispatch!(problem.level, _ => if problem.is_eight_connected() { count::<true>(grid) } else { count::<false>(grid) })
}

#[inline(always)]
fn count<const EIGHT_CONNECTED: bool>(grid: &Grid) -> u64 {
    let [mut open, mut shrunk] = [(); 2].map(|()| Bitmap::empty(grid.width(), grid.height()));
    let (inner, row) = (open.inner_words(), open.stride);
    for (y, words) in (0..).zip(open.words[inner.clone()].chunks_exact_mut(row)) {
        grid.read_row(Point::new(0, y), words);
    }
    let (mut vanished, mut runs_before) = (0, u64::MAX);
    loop {
        let (isolated, runs) = shrink::<EIGHT_CONNECTED>(&open, &mut shrunk);
        vanished += isolated;
        std::mem::swap(&mut open, &mut shrunk);
        if runs_before.saturating_sub(runs) <= inner.len() as u64 / WORDS_PER_RUN {
            return vanished
                + count_by_runs::<EIGHT_CONNECTED>(open.words[row..inner.end].chunks_exact(row));
        }
        runs_before = runs;
    }
}

/// One pass of Levialdi's shrinking, which removes the top left corners of every component and
/// every patch of wall. Components neither split nor merge, and one vanishes only when it is an
/// isolated cell. Returns the numbers of isolated cells and of runs before the pass.
#[inline(always)]
fn shrink<const EIGHT_CONNECTED: bool>(open: &Bitmap, shrunk: &mut Bitmap) -> (u64, u64) {
    let inner = open.inner_words();
    let len = inner.len();
    let rows = [inner.start - open.stride, inner.start, inner.start + open.stride];
    let [above, middle, below] = rows.map(|first| &open.words[first - 1..][..len + 2]);
    let (mut isolated, mut runs) = (0, 0);
    for (at, shrunk) in shrunk.words[inner.start..][..len].iter_mut().enumerate() {
        let three = |row: &[u64]| {
            (row[at + 1] << 1 | row[at] >> 63, row[at + 1], row[at + 1] >> 1 | row[at + 2] << 63)
        };
        let ((up_left, up, up_right), (left, here, right), (down_left, down, down_right)) =
            (three(above), three(middle), three(below));
        let mut neighbours = left | up | right | down;
        if EIGHT_CONNECTED {
            neighbours |= up_left | up_right | down_left | down_right;
            *shrunk = here & (left | up | up_left) | left & up;
        } else {
            *shrunk = here & (left | up) | left & up & up_left;
        }
        isolated += u64::from((here & !neighbours).count_ones());
        runs += u64::from((here & !left).count_ones());
    }
    (isolated, runs)
}

/// Counts the components in these rows. The first row must be all wall, and each must end in one.
///
/// Each run starts as its own component, and each contact with the row above that merges two
/// components lowers the count. Invariant: two runs of the latest row have the same label exactly
/// when the rows so far connect them.
#[inline(always)]
fn count_by_runs<const EIGHT_CONNECTED: bool>(mut rows: ChunksExact<u64>) -> u64 {
    let Some(mut above) = rows.next() else { return 0 };
    let words = above.len();
    let most_runs = 32 * words + 1;
    // For each run of the row above, the first run of that row in the same component.
    let mut labels = vec![0_u32; most_runs];
    // A union-find forest over those labels, merged by this row's contacts and then reset.
    // Resetting in place matters on narrow grids: at 31 columns, a new `UnionFind` for each row is
    // about 1.3 times slower, and `Components` 1.5 times. On square grids they are about level.
    let mut parents: Vec<u32> = (0..most_runs as u32).collect();
    // For each run of this row, the label of a run above that it touches.
    let mut touched = vec![NONE; most_runs];
    let mut new_labels = vec![NONE; most_runs];
    let mut contacts = vec![(0_u32, 0_u32); 2 * most_runs + 64];
    let (mut components, mut runs_above) = (0_u64, 0);

    for here in rows {
        let (mut carry_above, mut carry_here) = (0, 0);
        let (mut count_above, mut count_here, mut found) = (0, 0, 0);
        for (&up, &row) in above.iter().zip(here) {
            let (up_left, left) = (up << 1 | carry_above, row << 1 | carry_here);
            (carry_above, carry_here) = (up >> 63, row >> 63);
            let (starts_above, starts_here) = (up & !up_left, row & !left);
            // A contact begins where one run starts and the other covers it, or has just ended.
            let mut contact_starts = up & row & (starts_above | starts_here);
            if EIGHT_CONNECTED {
                contact_starts |= starts_above & left | starts_here & up_left;
            }
            while contact_starts != 0 {
                let up_to_contact = contact_starts ^ (contact_starts - 1);
                contacts[found] = (
                    count_above + (starts_above & up_to_contact).count_ones() - 1,
                    count_here + (starts_here & up_to_contact).count_ones() - 1,
                );
                found += 1;
                contact_starts &= contact_starts - 1;
            }
            count_above += starts_above.count_ones();
            count_here += starts_here.count_ones();
        }

        let runs = count_here as usize;
        components += runs as u64;
        touched[..runs].fill(NONE);
        let (mut last_run, mut last_label) = (NONE, NONE);
        for &(run_above, run) in &contacts[..found] {
            let label = labels[run_above as usize];
            touched[run as usize] = label;
            components -= u64::from(run != last_run);
            if (run == last_run) & (label != last_label) {
                let (one, other) =
                    (find_root(&mut parents, label), find_root(&mut parents, last_label));
                components -= u64::from(one != other);
                parents[one.max(other) as usize] = one.min(other);
            }
            (last_run, last_label) = (run, label);
        }

        // A parent is numbered below its children, so one ascending pass flattens the forest.
        for label in 0..runs_above {
            parents[label] = parents[parents[label] as usize];
        }
        new_labels[..runs_above].fill(NONE);
        for (run, (label, &touched)) in labels.iter_mut().zip(&touched[..runs]).enumerate() {
            let component = parents[(touched as usize).min(most_runs - 1)] as usize;
            let first = select_unpredictable(touched == NONE, NONE, new_labels[component]);
            *label = first.min(run as u32);
            new_labels[component] = *label;
        }
        parents.iter_mut().zip(0..runs_above as u32).for_each(|(parent, label)| *parent = label);
        runs_above = runs;
        above = here;
    }
    components
}

#[inline(always)]
fn find_root(parents: &mut [u32], mut label: u32) -> u32 {
    while parents[label as usize] != label {
        parents[label as usize] = parents[parents[label as usize] as usize];
        label = parents[label as usize];
    }
    label
}
