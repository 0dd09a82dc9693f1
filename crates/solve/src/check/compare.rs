//! Whether a legal path is also the kind of path that was asked for.

use mazeway_grid::{Cost, Grid, Maze, Moves, Path, Point, Rules, Search};

use super::{Accept, PathError, StepError};
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Judges a path that [`Puzzle::check`] has passed against `best`, which `search` found in `maze`.
    pub fn accepts(
        &self,
        maze: &Maze,
        [path, best]: [&Path; 2],
        accept: Accept,
        search: Search,
    ) -> Result<(), PathError> {
        match accept {
            Accept::Any => Ok(()),
            Accept::Simple => check_simple(maze, path),
            Accept::Exact => check_same(path, best),
            Accept::Shortest if search == Search::Bfs => check_steps(path, best),
            Accept::Shortest => {
                // Both paths carry their costs, so the move rule plays no part.
                compare_costs(path.cost(Moves::Four), best.cost(Moves::Four))?;
                let (given, fewest) = (path.turns(), best.turns());
                let has_more = self.counts_turns() && given > fewest;
                if has_more { Err(PathError::TooManyTurns { given, fewest }) } else { Ok(()) }
            }
        }
    }
}

/// Each step of a path: its number, the cell that it leaves and the cell that it goes to.
fn steps(path: &Path) -> impl Iterator<Item = (u64, (Point, Point))> {
    (1..).zip(path.cells().zip(path.cells().skip(1)))
}

pub(super) fn check_simple(maze: &Maze, path: &Path) -> Result<(), PathError> {
    let mut unseen = Grid::open(maze.width(), maze.height());
    for (step, (from, to)) in steps(path) {
        unseen.set_open(from, false);
        if !unseen.is_open(to) {
            return Err(PathError::Step { step, from, to, error: StepError::Revisits });
        }
    }
    Ok(())
}

pub(super) fn check_cost(
    maze: &Maze,
    rules: &Rules,
    path: &Path,
    best: &Path,
) -> Result<(), PathError> {
    let Some(costs) = &maze.costs else { return check_length(rules, path, best) };
    compare_costs(costs.of_path(path, rules.moves), best.cost(rules.moves))
}

/// A real cost may be greater by a factor of 1 + 10⁻⁶.
fn compare_costs(given: Cost, cheapest: Cost) -> Result<(), PathError> {
    let passes = match (given, cheapest) {
        (Cost::Whole(given), Cost::Whole(cheapest)) => given <= cheapest,
        _ => given.value() <= cheapest.value() * (1.0 + 1e-6),
    };
    if passes { Ok(()) } else { Err(PathError::NotCheapest { given, cheapest }) }
}

pub(super) fn check_length(rules: &Rules, path: &Path, best: &Path) -> Result<(), PathError> {
    let (given, cheapest) = (path.move_counts(), best.move_counts());
    // As √2 is irrational, equal octile costs have equal numbers of each kind of move.
    if rules.moves == Moves::Octile && given != cheapest {
        return Err(PathError::TooCostly { given, cheapest });
    }
    check_steps(path, best)
}

fn check_steps(path: &Path, best: &Path) -> Result<(), PathError> {
    let (given, shortest) = (path.steps(), best.steps());
    if given > shortest { Err(PathError::TooLong { given, shortest }) } else { Ok(()) }
}

/// A search ends its path as soon as it may, so a valid path cannot stop short along it.
pub(super) fn check_same(path: &Path, fixed: &Path) -> Result<(), PathError> {
    if path.start() != fixed.start() {
        return Err(PathError::WrongStart { given: path.start(), wanted: fixed.start() });
    }
    let mut fixed = fixed.cells().skip(1);
    steps(path).try_for_each(|(step, (from, to))| match fixed.next() {
        Some(wanted) if wanted == to => Ok(()),
        wanted => Err(PathError::Step { step, from, to, error: StepError::Differs(wanted) }),
    })
}
