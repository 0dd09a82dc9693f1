//! The choice of a threshold: halfway between ink and paper, unless faint walls then leak.

use mazeway_grid::Grid;

use crate::{
    runs::{Runs, cropped},
    scanner::{Scan, Scanner},
};

/// The thresholds that are tried, in eighths of the way from ink to paper.
const HALFWAY: u16 = 4;
const FAINTEST: u16 = 7;
/// A line paler than this may be a watermark, so it is no wall if it leaves no route at all.
const FAINTEST_BARRIER: u16 = 6;

/// A higher threshold also thickens every smoothed wall, and so lengthens every route a little. It
/// is therefore taken only where it closes the route so far, or finds the first.
pub(crate) fn scan_at_best(scanner: &Scanner) -> Option<Scan> {
    let tones = &scanner.tones;
    let (ink, paper) = tones.range();
    let level = |eighths: u16| ink + (u16::from(paper - ink) * eighths).div_ceil(8) as u8;
    let mut best = scanner.scan_at(level(HALFWAY));
    let faintest = tones.floor(level(FAINTEST));
    if faintest == tones.floor(level(HALFWAY)) {
        return best;
    }
    let mut trial = best.as_ref().and_then(|scan| scanner.trial(scan));
    if trial.as_ref().is_some_and(|trial| trial.survives(&faintest)) {
        return best;
    }
    for eighths in HALFWAY + 1..=FAINTEST {
        let (threshold, floor) = (level(eighths), tones.floor(level(eighths)));
        if trial.as_ref().is_some_and(|trial| trial.survives(&floor)) {
            continue;
        }
        let wall = scanner.wall(threshold) + " (raised so that faint ones hold)";
        if let Some(scan) = scanner.scan_at(threshold)
            && let Some(next) = scanner.trial(&scan)
            // Where the threshold eats into the paper, specks make gaps with a few steps between.
            && (trial.is_some() || next.is_long())
        {
            (best, trial) = (Some(Scan { wall, ..scan }), Some(next));
        } else if let (Some(scan), Some(last)) = (&best, &trial) {
            let scan = Scan { wall, ..narrowed(scan, &floor) };
            if let Some(next) = scanner.trial(&scan) {
                (best, trial) = (Some(scan), Some(next));
            } else if eighths <= FAINTEST_BARRIER && last.is_barred(&scan.maze.grid) {
                return Some(scan);
            }
        }
    }
    best
}

/// The same outline and gaps on less floor, where noise or a barrier keeps them from being found.
fn narrowed(scan: &Scan, floor: &Grid) -> Scan {
    let mut scan = scan.clone();
    scan.maze.grid = cropped(floor, Runs::of(&scan.maze.grid, true).all);
    scan.gaps.iter_mut().for_each(|gap| gap.retain(|&pixel| floor.is_open(pixel)));
    scan.gaps.retain(|gap| !gap.is_empty());
    scan
}
