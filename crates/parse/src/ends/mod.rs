//! Where a maze starts and ends when the caller does not say.

mod border;

use std::collections::HashSet;

use mazeway_grid::{Frame, Maze, Point};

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
    /// The file, if it is a picture.
    pub(crate) picture: Option<std::sync::Arc<[u8]>>,
}

impl Found {
    pub(crate) fn text(mut maze: Maze, table: &Table) -> Self {
        let mut wall = table.first_seen(Kind::Wall);
        // Many `B`s among `W`s are black cells, and not goals.
        if let Some((symbol, side)) = table.doubtful_marker()
            && maze.starts.len() + maze.goals.len() > 1
        {
            for cell in maze.starts.drain(..).chain(maze.goals.drain(..)) {
                maze.grid.set_open(maze.frame.to_grid(cell), side == Kind::Open);
            }
            wall = wall.or(Some(symbol));
        }
        Self { maze, gaps: None, wall: wall.map(String::from), picture: None }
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

/// The starts and the goals by the first rule that holds, for those that are missing.
fn detect(
    found: &Found,
    marked: [bool; 2],
    missing: [bool; 2],
    options: &Options,
) -> Result<(Origin, [Vec<Point>; 2])> {
    let maze = &found.maze;
    let is_walled = found.gaps.is_some() || border::has_wall_corners(&maze.grid);
    let gaps = match &found.gaps {
        Some(gaps) => gaps.clone(),
        None if is_walled || marked != [false; 2] => border::gaps(maze),
        None => Vec::new(),
    };
    if marked != [false; 2] {
        let gap =
            unmarked_gap(maze, gaps, is_walled).ok_or_else(|| unmarked(usize::from(marked[0])))?;
        return Ok((Origin::Gap, [gap.clone(), gap]));
    }
    let side = maze.width();
    let is_contest = maze.frame == Frame::Walls && side == maze.height() && matches!(side, 16 | 32);
    match &gaps[..] {
        [start, goal] => Ok((Origin::Gap, [start.clone(), goal.clone()])),
        [gap] if missing != [true; 2] => Ok((Origin::Gap, [gap.clone(), gap.clone()])),
        [] if is_contest => {
            let centre = (0..4).map(|n| Point::new(side / 2 - 1 + n % 2, side / 2 - 1 + n / 2));
            Ok((Origin::Micromouse, [vec![Point::new(0, side - 1)], centre.collect()]))
        }
        _ => {
            check_corners(maze, missing, options)?;
            Ok((Origin::Corner, corners(maze).map(|corner| vec![corner])))
        }
    }
}

/// The one gap that holds no marker. Floor along half of the border is no gap in an outer wall.
fn unmarked_gap(maze: &Maze, mut gaps: Vec<Vec<Point>>, is_walled: bool) -> Option<Vec<Point>> {
    let marks: HashSet<_> = maze.starts.iter().chain(&maze.goals).collect();
    gaps.retain(|gap| !gap.iter().any(|cell| marks.contains(cell)));
    let [gap] = gaps.try_into().ok()?;
    Some(gap).filter(|gap| is_walled || gap.len() + 2 < (maze.width() + maze.height()) as usize)
}

fn unmarked(end: usize) -> Error {
    let (name, other, flag) = (NAMES[end], NAMES[1 - end], FLAGS[end]);
    let cause = format!("there is a {other} but no {name}, and no single gap in the outer wall");
    Error::new(cause).help(format!("give {flag} X,Y, or name its symbol with --{name}-mark"))
}

fn corners(maze: &Maze) -> [Point; 2] {
    [Point::new(0, 0), Point::new(maze.width() - 1, maze.height() - 1)]
}

/// Refuses corners that cannot be the ends, and a grid that is better read the other way round.
fn check_corners(maze: &Maze, missing: [bool; 2], options: &Options) -> Result<()> {
    let may_be_swapped = options.wall.is_empty() && options.open.is_empty();
    let walled = (0..2).find(|&end| missing[end] && !maze.is_open(corners(maze)[end]));
    let cause = match walled {
        Some(0) => "no start is marked, and the top left corner is a wall",
        Some(_) => "no goal is marked, and the bottom right corner is a wall",
        None if may_be_swapped && border::looks_inverted(&maze.grid) => {
            "wall and floor look swapped: the border is all floor, round one connected wall"
        }
        None => return Ok(()),
    };
    let swap = "; or, if wall and floor are swapped, name the wall's symbol with --wall";
    let help = format!("give --from X,Y and --to X,Y{}", if may_be_swapped { swap } else { "" });
    Err(Error::new(cause).help(help))
}
