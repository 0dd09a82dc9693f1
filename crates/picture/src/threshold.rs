//! The choice of a threshold: as near the paper's tone as leaves the maze's floor whole.
//!
//! Blur and scaling make thin walls pale, so halfway between ink and paper they leak. Too near the
//! paper, noise, ruled lines and the walls' own fringes break the floor into fragments.

use mazeway_grid::{Help, InputError, Setting};

use crate::{
    mask::Mask,
    reader::{Reader, Reading},
};

/// The thresholds that are tried, in eighths of the way from ink to paper.
const HALFWAY: u16 = 4;
pub(crate) const USUAL: u16 = 6;
/// A line this pale may be a watermark, so it counts only if much of the maze is as pale.
const FAINTEST: u16 = 7;

/// Reads the picture at the caller's threshold, or else at the best one.
pub(crate) fn read(reader: &Reader) -> Result<Reading, InputError> {
    let ink = |eighths| reader.tones.ink(reader.level(eighths));
    let (firm, faint) = (ink(HALFWAY), ink(FAINTEST));
    let is_crisp = firm == faint;
    let at = |eighths| reader.read(reader.level(eighths), is_crisp);
    if let Some(threshold) = reader.options.threshold {
        return Ok(reader.read(threshold, is_crisp));
    } else if is_crisp {
        return Ok(reader.read_ink(firm, reader.level(HALFWAY), true));
    }
    let is_whole = |reading: &Reading| reading.layout.as_ref().is_some_and(|it| it.is_whole());
    let mut best = (HALFWAY..=USUAL).rev().map(|it| (it, at(it))).find(|(_, it)| is_whole(it));
    if best.is_none() || 4 * faint.run_count() > 5 * ink(USUAL).run_count() {
        let reading = at(FAINTEST);
        if is_whole(&reading) && best.as_ref().is_none_or(|(_, it)| adds_walls(it, &reading)) {
            best = Some((FAINTEST, reading));
        }
    }
    let Some((eighths, mut reading)) = best else { return Ok(at(HALFWAY)) };
    match reading.has_route() {
        _ if eighths == HALFWAY => return Ok(reading),
        // The greys of a map are more likely terrain than walls.
        None if !reader.options.needs_ends => return Ok(at(HALFWAY)),
        Some(false) if at(eighths - 1).has_route() == Some(true) => {
            let threshold = |eighths| Help::set(Setting::Threshold, reader.level(eighths));
            return Err(InputError::new("only something faint blocks the route")
                .help(threshold(eighths).when("if it is a wall"))
                .help(threshold(eighths - 1).when("if it is not")));
        }
        _ => {}
    }
    reading.scan.wall += " (raised so that faint ones hold)";
    Ok(reading)
}

/// Whether a second reading finds the same outer wall with far more walls inside.
fn adds_walls(first: &Reading, second: &Reading) -> bool {
    let (Some(first), Some(second)) = (&first.layout, &second.layout) else { return false };
    2 * second.walls.run_count() > 3 * first.walls.run_count()
        && 10 * second.hull.area() < 11 * first.hull.area()
}
