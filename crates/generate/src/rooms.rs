//! Rooms, made by dividing the floor again and again.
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
    let mut floors = vec![[0..width.div_ceil(2), 0..height.div_ceil(2)]];
    while let Some(floor) = floors.pop() {
        let axis = usize::from(floor[0].len() < floor[1].len());
        let (across, along) = (floor[axis].clone(), floor[1 - axis].clone());
        if across.len() <= longest as usize {
            continue;
        }
        let cut = pick(across.start + shortest..across.end - shortest + 1, random);
        let place = |at| [Point::new(2 * cut - 1, at), Point::new(at, 2 * cut - 1)][axis];
        for at in 2 * along.start..2 * along.end - 1 {
            grid.set_open(place(at), false);
        }
        // A long wall has a door in each stretch, so that there is more than one way round.
        for first in along.clone().step_by(2 * longest as usize) {
            let door = pick(first..along.end.min(first + 2 * longest), random);
            grid.set_open(place(2 * door), true);
        }
        for part in [across.start..cut, cut..across.end] {
            let mut smaller = floor.clone();
            smaller[axis] = part;
            floors.push(smaller);
        }
    }
    grid
}

fn pick(range: Range<u32>, random: &mut Random) -> u32 {
    range.start + random.below(range.end - range.start)
}
