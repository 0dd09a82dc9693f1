//! The choice of a threshold: halfway between ink and paper, unless faint walls then leak.

use mazeway_grid::Grid;

use super::{
    Picture,
    runs::{Runs, cropped},
    trial::Trial,
};
use crate::ends::Found;

/// The thresholds that are tried, in eighths of the way from ink to paper.
const HALFWAY: u16 = 4;
const FAINTEST: u16 = 7;
/// A line paler than this may be a watermark, so it is no wall if it leaves no route at all.
const FAINTEST_BARRIER: u16 = 6;

/// A higher threshold also thickens every smoothed wall, and so lengthens every route a little. It
/// is therefore taken only where it closes the route so far, or finds the first.
pub(super) fn read_steadily(picture: &Picture) -> Option<Found> {
    let Picture { tones, options, .. } = picture;
    let (ink, paper) = tones.range();
    let level = |eighths: u16| ink + (u16::from(paper - ink) * eighths).div_ceil(8) as u8;
    let mut best = picture.read_at(level(HALFWAY));
    let faintest = tones.floor(level(FAINTEST));
    if faintest == tones.floor(level(HALFWAY)) {
        return best;
    }
    let mut trial = best.as_ref().and_then(|found| Trial::of(found, options));
    if trial.as_ref().is_some_and(|trial| trial.survives(&faintest)) {
        return best;
    }
    for eighths in HALFWAY + 1..=FAINTEST {
        let (threshold, floor) = (level(eighths), tones.floor(level(eighths)));
        if trial.as_ref().is_some_and(|trial| trial.survives(&floor)) {
            continue;
        }
        let wall = picture.wall(threshold) + " (raised so that faint ones hold; see --threshold)";
        if let Some(found) = picture.read_at(threshold)
            && let Some(next) = Trial::of(&found, options)
            // Where the threshold eats into the paper, specks make gaps with a few steps between.
            && (trial.is_some() || next.is_long())
        {
            (best, trial) = (Some(Found { wall: Some(wall), ..found }), Some(next));
        } else if let (Some(found), Some(last)) = (&best, &trial) {
            let found = Found { wall: Some(wall), ..narrowed(found, &floor) };
            if let Some(next) = Trial::of(&found, options) {
                (best, trial) = (Some(found), Some(next));
            } else if eighths <= FAINTEST_BARRIER && last.is_barred(&found.maze.grid) {
                return Some(found);
            }
        }
    }
    best
}

/// The same outline and gaps on less floor, where noise or a barrier keeps them from being found.
fn narrowed(found: &Found, floor: &Grid) -> Found {
    let mut found = found.clone();
    found.maze.grid = cropped(floor, Runs::of(&found.maze.grid, true).all);
    if let Some(gaps) = &mut found.gaps {
        gaps.iter_mut().for_each(|gap| gap.retain(|&pixel| floor.is_open(pixel)));
        gaps.retain(|gap| !gap.is_empty());
    }
    found
}
