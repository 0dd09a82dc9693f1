//! The choice of a threshold: as near the paper's intensity as leaves the maze's floor whole.
//!
//! Blur and scaling make thin walls pale, so halfway between ink and paper they leak. Too near the
//! paper, noise, ruled lines and the walls' own fringes break the floor into fragments.

use mazeway_grid::{Components, Connectivity, Grid, Help, InputError, Setting};

use crate::{clutter, mask::Mask, preprocess::Preprocessed, reading::Reading};

/// The thresholds that are tried, in eighths of the way from ink to paper.
pub(crate) const HALFWAY: u16 = 4;
pub(crate) const USUAL: u16 = 6;
/// A line this pale may be a watermark, so it counts only if much of the maze is as pale.
pub(crate) const FAINTEST: u16 = 7;

/// What the description of a threshold above halfway ends with.
pub(crate) const RAISED: &str = " (raised so that faint ones hold)";

/// Reads the picture at the caller's threshold, or else at the best one.
pub(crate) fn read(picture: &Preprocessed) -> Result<Reading, InputError> {
    let (firm, is_bilevel) = picture.firm_ink();
    if let Some(threshold) = picture.options.threshold {
        return Ok(picture.read(threshold, is_bilevel));
    }
    let (eighths, mut reading) = match is_bilevel {
        true => (HALFWAY, picture.read_ink(firm, &picture.blobs, picture.level(HALFWAY), true)),
        false => choose(picture),
    };
    if eighths > HALFWAY {
        reading.scan.wall += RAISED;
    }
    let reading = clutter::retry(picture, reading);
    if eighths == HALFWAY && picture.lines.is_empty() {
        return Ok(reading);
    }
    match reading.has_route() {
        // The greys of a map are more likely terrain than walls.
        None if eighths > HALFWAY && !picture.options.needs_ends => {
            Ok(picture.read(picture.level(HALFWAY), false))
        }
        Some(false) => {
            let lower = picture.level(HALFWAY.max(eighths - 1));
            if without_coloured_lines(picture, lower, is_bilevel).has_route() == Some(false) {
                return Ok(reading);
            }
            Err(InputError::new("only something faint or coloured blocks the route")
                .help(Help::set(Setting::Threshold, reading.threshold).when("if it is a wall"))
                .help(Help::choose(Setting::Threshold).when("if it is not: a lower one")))
        }
        _ => Ok(reading),
    }
}

fn without_coloured_lines(picture: &Preprocessed, threshold: u8, is_bilevel: bool) -> Reading {
    let ink = picture.intensity.ink(threshold);
    let lines = ink.with_only(picture.lines.iter().flat_map(|line| line.component.runs()));
    let ink = ink.without(&lines.dilated((!is_bilevel).into()));
    picture.read_ink(ink, &picture.blobs, threshold, is_bilevel)
}

/// The reading at the best threshold, with that threshold.
fn choose(picture: &Preprocessed) -> (u16, Reading) {
    let at = |eighths| picture.read(picture.level(eighths), false);
    let is_whole = |it: &Reading| it.segmentation.as_ref().is_some_and(|it| it.is_whole());
    let mut best = (HALFWAY..=USUAL).rev().map(|it| (it, at(it))).find(|(_, it)| is_whole(it));
    let is_doubtful = best.is_none() || !picture.is_drawing;
    if is_doubtful || has_faint_walls(picture, &picture.intensity.ink(picture.level(USUAL))) {
        let reading = at(FAINTEST);
        if is_whole(&reading) && best.as_ref().is_none_or(|(_, it)| is_better(it, &reading)) {
            best = Some((FAINTEST, reading));
        }
    }
    best.unwrap_or_else(|| (HALFWAY, at(HALFWAY)))
}

/// Whether the highest threshold finds many more lines than there are in the `usual` ink.
pub(crate) fn has_faint_walls(picture: &Preprocessed, usual: &Grid) -> bool {
    4 * picture.intensity.ink(picture.level(FAINTEST)).run_count() > 5 * usual.run_count()
}

/// Whether a second reading finds the same outer wall, with far more walls inside or with breaks in
/// them closed.
fn is_better(first: &Reading, second: &Reading) -> bool {
    let (Some(old), Some(new)) = (&first.segmentation, &second.segmentation) else { return false };
    let count = |walls| Components::new(walls, Connectivity::Eight).count();
    10 * new.hull.area() < 12 * old.hull.area()
        && (2 * new.walls.run_count() > 3 * old.walls.run_count()
            || second.has_route() == Some(true) && 3 * count(&new.walls) < 2 * count(&old.walls))
}
