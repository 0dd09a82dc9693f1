//! Rooms, made by recursive division.
//!
//! Walls lie on odd rows and columns and doors on even ones, so no later wall can block a door.

use std::ops::Range;

use mazeway_grid::{Grid, Point};

use crate::{carve::corridor_area, random::Random};

pub(crate) fn rooms(width: u32, height: u32, random: &mut Random) -> Grid {
    let mut grid = corridor_area(width, height);
    // Spans count even rows or columns: n of them are 2n - 1 cells.
    let longest = (width.min(height) / 6).clamp(3, 20);
    let shortest = longest.div_ceil(2);
    let mut areas = vec![[0..width.div_ceil(2), 0..height.div_ceil(2)]];
    while let Some(area) = areas.pop() {
        let axis = usize::from(area[0].len() < area[1].len());
        let (across, along) = (area[axis].clone(), area[1 - axis].clone());
        if across.len() <= longest as usize {
            continue;
        }
        let cut = pick(across.start + shortest..across.end - shortest + 1, random);
        let wall_cell = |at| [Point::new(2 * cut - 1, at), Point::new(at, 2 * cut - 1)][axis];
        for at in 2 * along.start..2 * along.end - 1 {
            grid.set_open(wall_cell(at), false);
        }
        // A long wall has a door in each section, so that the maze has loops.
        for first in along.clone().step_by(2 * longest as usize) {
            let door = pick(first..along.end.min(first + 2 * longest), random);
            grid.set_open(wall_cell(2 * door), true);
        }
        for part in [across.start..cut, cut..across.end] {
            let mut smaller = area.clone();
            smaller[axis] = part;
            areas.push(smaller);
        }
    }
    grid
}

fn pick(range: Range<u32>, random: &mut Random) -> u32 {
    range.start + random.below(range.end - range.start)
}
