//! The verdict on someone else's path.

use std::cmp::Reverse;

use mazeway_grid::{Direction, Grid, Maze, Moves, Path, Point, Rules, Search};

use crate::{Fault, Misstep};

/// Judges a path: the path itself if it passes, or else the first thing wrong with it.
///
/// ```
/// use mazeway_grid::{Direction::*, Grid, Maze, Rules};
/// use mazeway_solve::{Attempt, Standard, verdict};
///
/// let maze = Maze::corner_to_corner(Grid::open(2, 2));
/// let judge = |moves| verdict(&maze, &Rules::FOUR, Attempt::Moves(moves), Standard::Shortest);
/// assert!(judge(&[Right, Down]).is_ok());
/// assert_eq!(judge(&[Right, Up]).unwrap_err().to_string(), "step 2 leaves the maze from 1,0");
/// ```
pub fn verdict(
    maze: &Maze,
    rules: &Rules,
    attempt: Attempt<'_>,
    standard: Standard,
) -> Result<Path, Fault> {
    let mut starts = maze.starts.iter().copied().filter(|&start| maze.is_open(start)).peekable();
    let &wanted = starts.peek().ok_or(Fault::NoStart)?;
    let walks: Vec<_> = match attempt {
        Attempt::Cells([]) => return Err(Fault::Empty),
        Attempt::Cells(&[given, ref later @ ..]) => {
            starts.find(|&start| start == given).ok_or(Fault::WrongStart { given, wanted })?;
            vec![walk(maze, rules, given, later.iter().copied())]
        }
        Attempt::Moves(moves) => starts
            .map(|start| {
                let later = moves.iter().scan(start, |at, &direction| {
                    *at = at.step(direction);
                    Some(*at)
                });
                walk(maze, rules, start, later)
            })
            .collect(),
    };
    // Moves name no start, so they are judged from the first of the starts that suit them best.
    let merit = |walk: &Result<Path, Fault>| match walk {
        Err(Fault::Step { step, .. }) => (0, *step),
        Err(_) => (1, 0),
        Ok(_) => (2, 0),
    };
    let path =
        walks.into_iter().min_by_key(|walk| Reverse(merit(walk))).ok_or(Fault::NoStart)??;
    let solution = |search| crate::path(maze, rules, search).expect("a valid path was given");
    match standard {
        Standard::Simple => check_simple(maze, &path)?,
        Standard::Shortest => check_cost(rules, &path, &solution(Search::Bfs))?,
        Standard::Fixed(search) => {
            let wanted = solution(search);
            if search == Search::Bfs {
                check_cost(rules, &path, &wanted)?;
            }
            check_same(&path, &wanted)?;
        }
    }
    Ok(path)
}

/// A path as someone wrote it, which may be no path at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt<'a> {
    /// Every cell, the start first.
    Cells(&'a [Point]),
    /// The moves from a start.
    Moves(&'a [Direction]),
}

/// What a legal walk from a start to a goal must also be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    /// Any that enters no cell twice.
    Simple,
    /// Any that is shortest or, with octile moves, cheapest.
    Shortest,
    /// The very path that this search finds.
    Fixed(Search),
}

/// The path through these cells, if every step is legal and the last cell is a goal.
fn walk(
    maze: &Maze,
    rules: &Rules,
    start: Point,
    later: impl Iterator<Item = Point>,
) -> Result<Path, Fault> {
    let (mut path, mut from) = (Path::new(start), start);
    for (step, to) in (1..).zip(later) {
        let direction = legal_move(maze, rules, from, to);
        path.push(direction.map_err(|error| Fault::Step { step, from, to, error })?, 1);
        from = to;
    }
    if maze.goals.contains(&from) { Ok(path) } else { Err(Fault::WrongEnd(from)) }
}

fn legal_move(maze: &Maze, rules: &Rules, from: Point, to: Point) -> Result<Direction, Misstep> {
    let straight_only = !maze.frame.grid_rules(rules).has_diagonals();
    Err(match from.direction_to(to) {
        Some(direction) if maze.step(from, direction, rules).is_some() => return Ok(direction),
        _ if !maze.contains(to) => Misstep::Leaves,
        None if from == to => Misstep::Stays,
        None => Misstep::Jumps,
        Some(direction) if direction.is_diagonal() && straight_only => Misstep::Diagonal,
        Some(_) if !maze.is_open(to) => Misstep::EntersWall,
        Some(direction) if direction.is_diagonal() => Misstep::CutsCorner,
        Some(_) => Misstep::CrossesWall,
    })
}

/// Each step of a path: its number, the cell that it leaves and the cell that it goes to.
fn steps(path: &Path) -> impl Iterator<Item = (u64, (Point, Point))> {
    (1..).zip(path.cells().zip(path.cells().skip(1)))
}

fn check_simple(maze: &Maze, path: &Path) -> Result<(), Fault> {
    let mut unseen = Grid::open(maze.width(), maze.height());
    for (step, (from, to)) in steps(path) {
        unseen.set_open(from, false);
        if !unseen.is_open(to) {
            return Err(Fault::Step { step, from, to, error: Misstep::Revisits });
        }
    }
    Ok(())
}

fn check_cost(rules: &Rules, path: &Path, best: &Path) -> Result<(), Fault> {
    let (given, cheapest) = (path.move_counts(), best.move_counts());
    // As √2 is irrational, equal octile costs have equal numbers of each kind of move.
    if rules.moves == Moves::Octile && given != cheapest {
        Err(Fault::TooCostly { given, cheapest })
    } else if given.steps() != cheapest.steps() {
        Err(Fault::TooLong { given: given.steps(), shortest: cheapest.steps() })
    } else {
        Ok(())
    }
}

/// The fixed path meets no goal before its end, so a valid path cannot stop short along it.
fn check_same(path: &Path, fixed: &Path) -> Result<(), Fault> {
    if path.start() != fixed.start() {
        return Err(Fault::WrongStart { given: path.start(), wanted: fixed.start() });
    }
    let mut fixed = fixed.cells().skip(1);
    steps(path).try_for_each(|(step, (from, to))| match fixed.next() {
        Some(wanted) if wanted == to => Ok(()),
        wanted => Err(Fault::Step { step, from, to, error: Misstep::Differs(wanted) }),
    })
}
