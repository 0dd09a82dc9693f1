//! Where a maze starts and ends when the caller does not say.

use mazeway_grid::{Direction, Frame, Grid, Maze, Point};

use crate::{
    Ends, Options, Origin,
    error::{Error, Result},
    symbols::{Kind, Table},
};

const FLAGS: [&str; 2] = ["--from", "--to"];
const NAMES: [&str; 2] = ["start", "goal"];

/// A maze as a form found it: its ends are the markers.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) maze: Maze,
    /// The gaps in the outer wall of a picture, in reading order. Those of a text are found here.
    pub(crate) gaps: Option<Vec<Vec<Point>>>,
    /// The symbol of its walls.
    pub(crate) wall: Option<String>,
}

impl Found {
    pub(crate) fn text(maze: Maze, table: &Table) -> Self {
        Self { maze, gaps: None, wall: table.first_seen(Kind::Wall).map(String::from) }
    }
}

/// Gives the maze its starts and its goals, and says where each came from.
pub(crate) fn settle(found: &mut Found, options: &Options) -> Result<[Option<Origin>; 2]> {
    let marked = [&found.maze.starts, &found.maze.goals].map(|ends| !ends.is_empty());
    let given = [&options.from, &options.to];
    let missing = [0, 1].map(|end| !marked[end] && given[end].is_empty());
    let mut guess = match options.ends {
        Ends::Detect if missing != [false; 2] => Some(detect(found, marked, missing, options)?),
        Ends::Optional if missing != [false; 2] => detect(found, marked, missing, options).ok(),
        Ends::Corners => Some((Origin::Corner, corners(&found.maze).map(|corner| vec![corner]))),
        Ends::Detect | Ends::Optional | Ends::Given => None,
    };
    let ends = [&mut found.maze.starts, &mut found.maze.goals];
    Ok([0, 1].map(|end| {
        if !given[end].is_empty() {
            ends[end].clone_from(given[end]);
            Some(Origin::Caller)
        } else if marked[end] {
            Some(Origin::Marker)
        } else {
            let (origin, cells) = guess.as_mut()?;
            *ends[end] = std::mem::take(&mut cells[end]);
            Some(*origin)
        }
    }))
}

/// The ends that are missing, by the first rule that holds.
fn detect(
    found: &Found,
    marked: [bool; 2],
    missing: [bool; 2],
    options: &Options,
) -> Result<(Origin, [Vec<Point>; 2])> {
    let maze = &found.maze;
    let is_walled = found.gaps.is_some() || has_wall_corners(&maze.grid);
    let gaps = || found.gaps.clone().unwrap_or_else(|| gaps(maze));
    if marked != [false; 2] {
        let mut marks: Vec<_> =
            maze.starts.iter().chain(&maze.goals).map(|mark| (mark.y, mark.x)).collect();
        marks.sort_unstable();
        let mut gaps = gaps();
        gaps.retain(|gap| gap.iter().all(|cell| marks.binary_search(&(cell.y, cell.x)).is_err()));
        let end = usize::from(marked[0]);
        return match <[_; 1]>::try_from(gaps) {
            // A border that is mostly floor is no outer wall.
            Ok([gap]) if is_walled || 2 * gap.len() < border(&maze.grid).size_hint().0 => {
                Ok((Origin::Gap, [gap.clone(), gap]))
            }
            _ => Err(Error::new(format!(
                "the {} is marked but the {} is not, and the outer wall has no single gap",
                NAMES[1 - end],
                NAMES[end]
            ))
            .mend(format!(
                "give {} X,Y, or name its symbol with --{}-mark",
                FLAGS[end], NAMES[end]
            ))),
        };
    }
    let gaps = if is_walled { gaps() } else { Vec::new() };
    let (side, square) = (maze.width(), maze.width() == maze.height());
    if gaps.is_empty() && maze.frame == Frame::Walls && square && matches!(side, 16 | 32) {
        let centre = (0..4).map(|n| Point::new(side / 2 - 1 + n % 2, side / 2 - 1 + n / 2));
        return Ok((Origin::Micromouse, [vec![Point::new(0, side - 1)], centre.collect()]));
    }
    match <[_; 2]>::try_from(gaps) {
        Ok(gaps) => Ok((Origin::Gap, gaps)),
        Err(gaps) if gaps.len() == 1 && missing != [true; 2] => {
            Ok((Origin::Gap, [gaps[0].clone(), gaps[0].clone()]))
        }
        Err(_) => {
            check_corners(maze, missing, options)?;
            Ok((Origin::Corner, corners(maze).map(|corner| vec![corner])))
        }
    }
}

fn corners(maze: &Maze) -> [Point; 2] {
    [Point::new(0, 0), Point::new(maze.width() - 1, maze.height() - 1)]
}

/// Refuses corners that cannot be the ends, and a grid that is better read the other way round.
fn check_corners(maze: &Maze, missing: [bool; 2], options: &Options) -> Result<()> {
    let is_wall = corners(maze).map(|corner| !maze.is_open(corner));
    let may_be_inverted = options.symbols.wall.is_empty() && options.symbols.open.is_empty();
    let flags = "give --from X,Y and --to X,Y";
    if let Some(end) = (0..2).find(|&end| missing[end] && is_wall[end]) {
        let corner = ["top left", "bottom right"][end];
        let error =
            Error::new(format!("no {} is marked, and the {corner} corner is a wall", NAMES[end]));
        return Err(match may_be_inverted {
            true => error.mend(format!(
                "{flags}; or, if wall and floor are swapped, name the wall with --wall"
            )),
            false => error.mend(flags),
        });
    }
    if may_be_inverted && looks_inverted(&maze.grid) {
        return Err(Error::new(
            "wall and floor look swapped: the border is all floor, round one connected wall",
        )
        .mend(format!("name the wall symbol with --wall, or {flags}")));
    }
    Ok(())
}

fn has_wall_corners(grid: &Grid) -> bool {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    [(0, 0), (right, 0), (0, bottom), (right, bottom)]
        .iter()
        .all(|&(x, y)| !grid.is_open(Point::new(x, y)))
}

/// The places of the border, each once, clockwise from the top left.
fn border(grid: &Grid) -> impl Iterator<Item = Point> {
    let (right, bottom) = (grid.width() - 1, grid.height() - 1);
    let is_ring = u32::from(right > 0 && bottom > 0);
    (0..right + 1)
        .map(|x| Point::new(x, 0))
        .chain((1..bottom + 1).map(move |y| Point::new(right, y)))
        .chain((0..right * is_ring).rev().map(move |x| Point::new(x, bottom)))
        .chain((1..bottom * is_ring).rev().map(|y| Point::new(0, y)))
}

/// The runs of floor along the border, in reading order. Each is the cells in it or just inside it.
fn gaps(maze: &Maze) -> Vec<Vec<Point>> {
    let grid = &maze.grid;
    let (mut gaps, mut in_gap) = (Vec::<Vec<Point>>::new(), false);
    border(grid).for_each(|place| match (grid.is_open(place), gaps.last_mut()) {
        (true, Some(gap)) if in_gap => gap.push(place),
        (true, _) => (in_gap, _) = (true, gaps.push(vec![place])),
        (false, _) => in_gap = false,
    });
    let is_ring = grid.width() > 1 && grid.height() > 1;
    if is_ring && in_gap && gaps.len() > 1 && grid.is_open(Point::new(0, 0)) {
        let first = gaps.swap_remove(0);
        gaps[0].extend(first);
    }
    gaps.iter_mut().for_each(|gap| gap.sort_unstable_by_key(|place| (place.y, place.x)));
    gaps.sort_unstable_by_key(|gap| (gap[0].y, gap[0].x));
    for place in gaps.iter_mut().flatten() {
        let cell = maze.frame.to_cell(*place);
        *place = Point::new(cell.x.min(maze.width() - 1), cell.y.min(maze.height() - 1));
    }
    gaps
}

/// Whether the whole border is floor, and the walls are one region that touches all four sides of
/// the interior: what the corridors of a closed maze look like when taken for walls.
fn looks_inverted(grid: &Grid) -> bool {
    let (width, height) = (grid.width(), grid.height());
    let wall_in_row =
        |y| (1..width - 1).map(|x| Point::new(x, y)).find(|&cell| !grid.is_open(cell));
    let wall_in_column = |x| (1..height - 1).any(|y| !grid.is_open(Point::new(x, y)));
    let spans_interior = width.min(height) >= 7
        && wall_in_row(1).is_some()
        && wall_in_row(height - 2).is_some()
        && border(grid).all(|cell| grid.is_open(cell))
        && wall_in_column(1)
        && wall_in_column(width - 2);
    if !spans_interior {
        return false;
    }
    let (mut rest, mut stack) = (grid.clone(), Vec::from_iter(wall_in_row(1)));
    while let Some(cell) = stack.pop() {
        for next in Direction::ALL[..4].iter().map(|&direction| cell.step(direction)).chain([cell])
        {
            if !rest.is_open(next) {
                rest.set_open(next, true);
                stack.push(next);
            }
        }
    }
    rest.open_count() == rest.bits().len() as u64
}
