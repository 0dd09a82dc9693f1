//! Finds a maze in a picture. Each pixel becomes a cell.
//!
//! ```text
//! bytes ─decode→ pixels ─tones, lighting, paint→ tones and patches of colour
//!       ─threshold→ ink ─walls→ the maze's ink ─layout→ floor ─gaps, marks→ ends
//! ```
//!
//! The maze is found first, so nothing else in the picture can become a wall, a gap or a mark.

mod cells;
mod decode;
mod exact;
mod gaps;
mod greys;
mod hull;
mod layout;
mod lighting;
mod marks;
mod mask;
mod paint;
mod reader;
mod refusal;
mod regions;
mod scan;
#[cfg(test)]
mod tests;
mod threshold;
mod tones;
mod walls;

use image::DynamicImage;
use mazeway_grid::{InputError, Point};

use self::reader::{Reader, Reading};
pub use self::{
    cells::Cells,
    decode::pixels,
    greys::{Greys, greys},
    scan::{Options, Scan},
};

/// Chooses a scan's starts and goals among its marks, its gaps and its corners, if they are clear.
pub type WithEnds<'a> = &'a dyn Fn(&Scan) -> Option<[Vec<Point>; 2]>;

/// Reads a picture file.
pub fn read(file: &[u8], options: Options, with_ends: WithEnds) -> Result<Scan, InputError> {
    let image = decode::decode(file)?;
    if exact::is_exact(file) {
        let scan = exact::scan(&image, options);
        let scan = Scan { ends: with_ends(&scan), ..scan };
        return match scan.ends {
            None if options.needs_ends => Err(refusal::unclear_ends(&scan, &[])),
            _ => Ok(scan),
        };
    }
    let reading = in_either_shade(&image, options, with_ends)?;
    refusal::check(&reading, options)?;
    Ok(reading.scan)
}

/// Walls are dark, unless the picture is mostly dark and its light parts are plainly a maze.
fn in_either_shade(
    image: &DynamicImage,
    options: Options,
    with_ends: WithEnds,
) -> Result<Reading, InputError> {
    let reader = |light_walls| Reader::new(image, light_walls, options, with_ends);
    let first = reader(options.light_walls == Some(true));
    if options.light_walls.is_none()
        && options.threshold.is_none()
        && first.is_mostly_dark
        && let Ok(light) = threshold::read(&reader(true))
        && is_plainly_a_maze(&light)
    {
        return Ok(light);
    }
    threshold::read(&first)
}

/// Corridors that are mistaken for walls are as thick as the floor, or have openings all round.
fn is_plainly_a_maze(reading: &Reading) -> bool {
    reading.scan.ends.is_some()
        && reading.layout.as_ref().is_some_and(|layout| {
            let openings = regions::regions(&layout.openings);
            let wide = openings.iter().filter(|it| it.bounds.length() as f32 > layout.pitch / 4.0);
            wide.count() <= 2 && 4 * layout.walls.open_count() < 5 * layout.floor.open_count()
        })
}
