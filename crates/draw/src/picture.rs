//! The picture that a maze came from.

use std::{borrow::Cow, io};

use mazeway_grid::{Direction, Grid, Maze, Point};

use crate::palette::Rgb;

/// How much lighter or darker than the floor, out of 255, a pixel must be to look like a wall.
const CONTRAST: u8 = 40;

/// The walls that a viewer sees. A picture's margin is closed to a search, but looks like floor.
///
/// Shadows make some walls look like floor too, so whatever borders on the floor stays a wall,
/// except beyond an end.
pub(crate) fn visible_walls<'a>(maze: &'a Maze, picture: Option<&[Rgb]>) -> Cow<'a, Grid> {
    let grid = &maze.grid;
    let Ok(Some(pixels)) = checked(maze, picture) else { return Cow::Borrowed(grid) };
    let luma = |&[red, green, blue]: &Rgb| {
        ((2126 * u32::from(red) + 7152 * u32::from(green) + 722 * u32::from(blue)) / 10_000) as u8
    };
    let lumas: Vec<u8> = pixels.iter().map(luma).collect();
    let open = lumas.iter().enumerate().filter(|&(index, _)| grid.bits().get(index));
    let floor = open.map(|(_, &luma)| u64::from(luma)).sum::<u64>() / grid.open_count().max(1);
    let mut walled = grid.clone();
    let ends = maze.starts.iter().chain(&maze.goals).filter(|&&end| grid.contains(end));
    ends.for_each(|&end| walled.set_open(end, false));
    let borders = |cell: Point| Direction::ALL[..4].iter().any(|&to| walled.is_open(cell.step(to)));
    Cow::Owned(Grid::from_fn(grid.width(), grid.height(), |cell| {
        grid.is_open(cell)
            || lumas[grid.index(cell)].abs_diff(floor as u8) < CONTRAST && !borders(cell)
    }))
}

/// The picture, if it has a pixel for each cell.
pub(crate) fn checked<'a>(
    maze: &Maze,
    picture: Option<&'a [Rgb]>,
) -> io::Result<Option<&'a [Rgb]>> {
    match picture.is_none_or(|pixels| pixels.len() == maze.grid.bits().len()) {
        true => Ok(picture),
        false => Err(io::Error::other("the picture is not the size of its maze")),
    }
}
