//! The reader of every format that gives each cell's walls as four bits.

use mazeway_grid::{Frame, Grid, Maze, Point, raw::Bits};

use super::{EAST, NORTH, SOUTH, WEST};
use crate::error::{Error, Location, Result};

/// The maze so far, which grows a row at a time from the top.
#[derive(Default)]
pub(super) struct Masks {
    bits: Bits,
    /// The last row.
    above: Vec<u8>,
    height: u32,
}

impl Masks {
    /// Adds a row as long as the others. `locate` finds one of its cells, if the file is text.
    pub(super) fn push(
        &mut self,
        row: &[u8],
        locate: impl FnOnce(Point) -> Option<Location>,
    ) -> Result<()> {
        Grid::check_size(2 * row.len() as u64 + 1, 2 * u64::from(self.height) + 3)?;
        let y = self.height;
        let at = |x: usize, y| Point::new(x as u32, y);
        let beside =
            first_disagreement(row, EAST, &row[1..], WEST).map(|x| (at(x, y), at(x + 1, y)));
        let below =
            first_disagreement(&self.above, SOUTH, row, NORTH).map(|x| (at(x, y - 1), at(x, y)));
        if let Some((first, second)) = beside.or(below) {
            let message =
                format!("cells {first} and {second} disagree about the wall between them");
            let error = Error::new(message).help("give the wall to both cells, or to neither");
            return Err(locate(second).into_iter().fold(error, Error::at));
        }
        push_positions(&mut self.bits, row, |mask| u64::from(mask & NORTH == 0) << 1, false);
        let last = row[row.len() - 1] & EAST == 0;
        push_positions(&mut self.bits, row, |mask| u64::from(mask & WEST == 0) | 0b10, last);
        row.clone_into(&mut self.above);
        self.height += 1;
        Ok(())
    }

    /// The number of cells in a row, once there is one.
    pub(super) fn width(&self) -> Option<usize> {
        (self.height > 0).then_some(self.above.len())
    }

    pub(super) fn finish(mut self) -> Result<Maze> {
        let width = self.width().ok_or_else(|| Error::new("the input holds no maze"))?;
        push_positions(
            &mut self.bits,
            &self.above,
            |mask| u64::from(mask & SOUTH == 0) << 1,
            false,
        );
        let grid = Grid::from_bits(2 * width as u32 + 1, 2 * self.height + 1, self.bits);
        Ok(Maze { frame: Frame::Walls, ..Maze::without_ends(grid) })
    }
}

/// The first index at which only one of two rows has the wall that they share.
fn first_disagreement(first: &[u8], wall: u8, second: &[u8], same_wall: u8) -> Option<usize> {
    let differs = || first.iter().zip(second).map(|(a, b)| (a & wall == 0) != (b & same_wall == 0));
    // The first pass has no early exit, so that it is vectorised.
    differs().fold(false, |any, it| any | it).then(|| differs().position(|it| it))?
}

/// Appends a row of the grid: two positions for each cell, and then the `last`.
fn push_positions(bits: &mut Bits, row: &[u8], pair: impl Fn(u8) -> u64, last: bool) {
    for masks in row.chunks(32) {
        bits.push(
            masks.iter().rev().fold(0, |word, &mask| word << 2 | pair(mask)),
            2 * masks.len(),
        );
    }
    bits.push(last.into(), 1);
}
