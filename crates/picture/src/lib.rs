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
mod outline;
mod paint;
mod reader;
mod refusal;
mod regions;
mod scan;
mod shade;
#[cfg(test)]
mod tests;
mod threshold;
mod tiles;
mod tones;
mod walls;

use mazeway_grid::{InputError, Point};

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
    let reading = shade::read(&image, options, with_ends)?;
    refusal::check(&reading, options)?;
    Ok(reading.scan)
}
