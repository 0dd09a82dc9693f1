//! Walls drawn between cells.

use std::io::{self, Write};

use mazeway_grid::{Direction, Frame, Grid, Maze, Point};

use super::{
    costs::{Exact, of_open_cells},
    reframe,
    rows::{RowStyle, marks, write_positions},
};
use crate::printer::Printer;

/// The characters of a drawing.
pub(super) struct Pen {
    /// A post for each set of walls that meet at it: 1 north, 2 east, 4 south, 8 west.
    posts: [&'static str; 16],
    across: &'static str,
    down: &'static str,
}

pub(super) const POSTS: Pen = Pen { posts: ["+"; 16], across: "-", down: "|" };
pub(super) const BOX: Pen = Pen {
    posts: [" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"],
    across: "─",
    down: "│",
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
    /// A position between two cells has a cost.
    #[error("only the cells between posts and walls have costs, but the gap at {0} has one")]
    CostlyGap(Point),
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
    if let Some(costs) = maze.costs.as_ref().filter(|_| maze.frame != Frame::Walls) {
        let is_gap = |at: &Point| grid.is_open(*at) && (at.x + at.y) % 2 == 1;
        if let Some(gap) = grid.points().filter(is_gap).find(|&at| costs.get(at).value() != 0.0) {
            return Err(LatticeError::CostlyGap(gap));
        }
    }
    Ok(reframe(maze, Frame::Walls))
}

/// The sides of a position at which the grid has a wall: 1 north, 2 east, 4 south, 8 west.
pub(super) fn walls_round(grid: &Grid, position: Point) -> usize {
    let sides = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    let is_wall = |side: Point| grid.contains(side) && !grid.is_open(side);
    sides.iter().rev().fold(0, |bits, &side| bits << 1 | usize::from(is_wall(position.step(side))))
}

pub(super) fn write(out: &mut dyn Write, maze: &Maze, pen: &Pen) -> io::Result<()> {
    if maze.costs.is_none() && pen.posts == POSTS.posts {
        return write_plain_posts(out, maze);
    }
    let grid = &maze.grid;
    let digits = of_open_cells(maze).map(|cost| Exact(cost).to_string().len()).max().unwrap_or(0);
    // A cell is a space, its marker or a space, its cost if it has one, and a space.
    let (wall, gap) = (pen.across.repeat(3 + digits), " ".repeat(3 + digits));
    let style = RowStyle { start: " S", goal: " G", ..RowStyle::DIGITS };
    let mut marks = marks(maze, &style).into_iter().peekable();
    let mut printer = Printer::new(out);
    for position in grid.points() {
        let text = match (position.x % 2, position.y % 2, grid.is_open(position)) {
            (0, 0, _) => pen.posts[walls_round(grid, position)],
            (0, _, false) => pen.down,
            (0, _, true) => " ",
            (_, 0, false) => &wall,
            (_, 0, true) => &gap,
            _ => {
                let mark = marks.next_if(|(at, _)| *at == position).map_or("  ", |(_, mark)| mark);
                printer.write_all(mark.as_bytes())?;
                if let Some(costs) = &maze.costs {
                    let cost = Exact(costs.get(maze.frame.to_cell(position))).to_string();
                    write!(printer, "{cost:digits$}")?;
                }
                " "
            }
        };
        printer.write_all(text.as_bytes())?;
        if position.x + 1 == grid.width() {
            printer.write_all(b"\n")?;
        }
    }
    printer.flush()
}

/// With one post and no costs, a position's text depends only on its own bit, which is far quicker.
fn write_plain_posts(out: &mut dyn Write, maze: &Maze) -> io::Result<()> {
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
