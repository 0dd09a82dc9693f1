//! Posts and walls.

use std::io::{self, Write};

use mazeway_grid::{Frame, Maze, Point};

use super::{
    reframe,
    rows::{RowStyle, write_positions},
};

/// A grid that is not cells with walls between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LatticeError {
    /// A side is even, or 1.
    #[error("posts and walls need a grid whose sides are odd and at least 3; this one is {0}×{1}")]
    Size(u32, u32),
    /// A position with two even coordinates is open.
    #[error("posts and walls need a wall wherever both coordinates are even, but {0} is open")]
    OpenPost(Point),
    /// A position with two odd coordinates is a wall.
    #[error("posts and walls need floor wherever both coordinates are odd, but {0} is a wall")]
    WalledCell(Point),
}

/// The same grid, counted in the cells between its walls.
pub(super) fn fit(maze: &Maze) -> Result<Maze, LatticeError> {
    const EVEN: u64 = u64::MAX / 3;
    let grid = &maze.grid;
    let (width, height) = (grid.width(), grid.height());
    if [width, height].iter().any(|side| side % 2 == 0 || *side == 1) {
        return Err(LatticeError::Size(width, height));
    }
    for y in 0..height {
        for x in (0..width).step_by(64) {
            let word = grid.row_word(Point::new(x, y));
            let wrong = if y % 2 == 0 { word & EVEN } else { !word & !EVEN };
            let position = Point::new(x + wrong.trailing_zeros(), y);
            if wrong != 0 && grid.contains(position) {
                let error =
                    if y % 2 == 0 { LatticeError::OpenPost } else { LatticeError::WalledCell };
                return Err(error(position));
            }
        }
    }
    Ok(reframe(maze, Frame::Walls))
}

pub(super) fn write(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
    let style = RowStyle { start: " S ", goal: " G ", ..RowStyle::DIGITS };
    write_positions(out, maze, &style, |position, open| {
        match (position.x % 2, position.y % 2, open) {
            (0, 0, _) => "+",
            (0, _, false) => "|",
            (0, _, true) => " ",
            (_, _, false) => "---",
            (_, _, true) => "   ",
        }
    })
}
