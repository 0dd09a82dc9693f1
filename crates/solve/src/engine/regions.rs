//! Counting regions in one pass, a run of open cells at a time.
//!
//! Each run starts as a region of its own, and each contact with a run of the row above that joins
//! two regions makes one fewer. Only two rows are kept.
//!
//! Invariant: two runs of the last row have the same label exactly when the rows so far join them.

use fearless_simd::dispatch;
use mazeway_grid::Point;

use super::job::Job;

pub(crate) fn regions(job: &Job) -> u64 {
    dispatch!(job.level, _ => count(job))
}

#[inline(always)]
fn count(job: &Job) -> u64 {
    let grid = job.grid;
    let words = grid.width() as usize / 64 + 1;
    let most_runs = 32 * words + 1;
    let (mut above, mut here) = (vec![0_u64; words], vec![0_u64; words]);
    // For each run of the row above, the first run of that row in its region.
    let mut labels = vec![0_u32; most_runs];
    // A forest over those labels, which this row's contacts join.
    let mut parents: Vec<u32> = (0..most_runs as u32).collect();
    // For each run of this row, a label that it touches.
    let mut touched = vec![NONE; most_runs];
    let mut renamed = vec![NONE; most_runs];
    let mut contacts = vec![(0_u32, 0_u32); 2 * most_runs + 64];
    let (mut regions, mut runs_above) = (0_u64, 0);

    for y in 0..grid.height() {
        for (x, word) in (0..).step_by(64).zip(&mut here) {
            *word = grid.row_word(Point::new(x, y));
        }
        let (mut carry_above, mut carry_here) = (0, 0);
        let (mut count_above, mut count_here, mut found) = (0, 0, 0);
        for (&up, &row) in above.iter().zip(&here) {
            let (up_left, left) = (up << 1 | carry_above, row << 1 | carry_here);
            (carry_above, carry_here) = (up >> 63, row >> 63);
            let (starts_above, starts_here) = (up & !up_left, row & !left);
            // A contact begins where one run starts and the other covers it, or has just ended.
            let mut firsts = up & row & (starts_above | starts_here);
            if job.joins_corners() {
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
            let first = std::hint::select_unpredictable(touched == NONE, NONE, renamed[region]);
            *label = first.min(run as u32);
            renamed[region] = *label;
        }
        parents.iter_mut().zip(0..runs_above as u32).for_each(|(parent, label)| *parent = label);
        runs_above = runs;
        std::mem::swap(&mut above, &mut here);
    }
    regions
}

const NONE: u32 = u32::MAX;

#[inline(always)]
fn root(parents: &mut [u32], mut label: u32) -> u32 {
    while parents[label as usize] != label {
        parents[label as usize] = parents[parents[label as usize] as usize];
        label = parents[label as usize];
    }
    label
}
