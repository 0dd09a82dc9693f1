//! Judges the path in an answer.

use std::collections::HashSet;

use mazeway_format::{CellStyle, ParsedAnswer, Placeholder, Style};
use mazeway_grid::{Cost, Maze, Path, Point, Search};
use mazeway_solve::{Accept, Attempt, PathError, puzzle::Puzzle, verdict};

use super::{
    RejectionKind::WrongPath,
    judge::{Judge, Judged},
};

impl Judge<'_> {
    /// The path that an answer spells out, if it spells one out. `best` is the one that was found.
    pub(super) fn claimed_path(
        &self,
        claim: &ParsedAnswer,
        accept: Accept,
        best: Option<&Path>,
    ) -> Judged<Option<Path>> {
        let judge = |attempt: Attempt<'_>| {
            let judged = match self.puzzle {
                Some(puzzle) => self.replay(puzzle, attempt, accept, best),
                None => self
                    .walk(attempt, accept)
                    .map_err(|error| error.describe(|cell| self.name(cell))),
            };
            judged.map_err(|why| WrongPath.because(why))
        };
        let by_cells = claim.cells.as_deref().map(Attempt::Cells).map(judge).transpose()?;
        let by_moves = claim.moves.as_deref().map(Attempt::Moves).map(judge).transpose()?;
        if let Some(offsets) = &claim.offsets {
            // Offsets name no start, so they pass if they do from any.
            let judge_from = |&start: &Point| {
                let later = offsets.iter().scan(start, |at, &(dx, dy)| {
                    *at = Point::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy));
                    Some(*at)
                });
                judge(Attempt::Cells(&Vec::from_iter([start].into_iter().chain(later))))
            };
            let Maze { starts, goals, .. } = &self.instance.maze;
            let firsts = if self.template().style().reverse { goals } else { starts };
            return firsts.iter().map(judge_from).min_by_key(Result::is_err).transpose();
        }
        match (&by_cells, &by_moves) {
            (Some(one), Some(other)) if !one.moves().eq(other.moves()) => {
                Err(WrongPath.because("its cells and its moves are not the same path"))
            }
            _ => Ok(by_cells.or(by_moves)),
        }
    }

    /// A path that is written backwards is judged backwards, so that steps count as they were written.
    fn walk(&self, attempt: Attempt<'_>, accept: Accept) -> Result<Path, PathError> {
        let (maze, rules, search) =
            (&self.instance.maze, &self.instance.rules, self.instance.search);
        if !self.template().style().reverse {
            return verdict(maze, rules, attempt, accept, search);
        }
        let back = Maze { starts: maze.goals.clone(), goals: maze.starts.clone(), ..maze.clone() };
        if accept != Accept::Exact && maze.costs.is_none() {
            return Ok(verdict(&back, rules, attempt, accept, search)?.reversed());
        }
        // The fixed path and the costs of cells depend on which way the path goes.
        let path = verdict(&back, rules, attempt, Accept::Any, search)?.reversed();
        verdict(maze, rules, Attempt::Cells(&path.cells().collect::<Vec<_>>()), accept, search)
    }

    /// Judges a path under puzzle rules, which only hold forwards.
    fn replay(
        &self,
        puzzle: &Puzzle,
        attempt: Attempt<'_>,
        accept: Accept,
        best: Option<&Path>,
    ) -> Result<Path, String> {
        let attempt = match attempt {
            _ if !self.template().style().reverse => attempt,
            Attempt::Cells(cells) => Attempt::Cells(&Vec::from_iter(cells.iter().rev().copied())),
            Attempt::Moves(moves) => {
                Attempt::Moves(&Vec::from_iter(moves.iter().rev().map(|it| it.opposite())))
            }
        };
        let Maze { starts, goals, .. } = &self.instance.maze;
        let path = puzzle
            .check(starts, goals, attempt)
            .map_err(|it| it.describe(|cell| self.name(cell)))?;
        let mut entered = HashSet::new();
        let revisit = path.cells().enumerate().find(|&(_, cell)| !entered.insert(cell));
        match (accept, best) {
            (Accept::Simple, _) if let Some((step, cell)) = revisit => {
                Err(format!("step {step} revisits {}", self.name(cell)))
            }
            (Accept::Exact, Some(best)) if !path.cells().eq(best.cells()) => {
                let step =
                    path.cells().zip(best.cells()).take_while(|(one, other)| one == other).count();
                Err(format!(
                    "the path is valid, but step {step} is not the one that the order of moves leads to"
                ))
            }
            (Accept::Shortest, Some(best)) => self.worse_by(&path, best).map_or(Ok(path), Err),
            _ => Ok(path),
        }
    }

    /// How a valid path is worse than the best, if it is.
    fn worse_by(&self, path: &Path, best: &Path) -> Option<String> {
        let [cost, least] = [path, best].map(|path| path.cost(self.instance.rules.moves));
        let is_dearer = match (cost, least) {
            (Cost::Whole(cost), Cost::Whole(least)) => cost > least,
            _ => cost.value() > least.value() * (1.0 + 1e-6),
        };
        let (steps, turns) = ((path.steps(), best.steps()), (path.turns(), best.turns()));
        if self.instance.search == Search::Bfs {
            (steps.0 > steps.1).then(|| {
                format!(
                    "the path is valid but too long: it takes {} moves, and the shortest takes {}",
                    steps.0, steps.1
                )
            })
        } else if is_dearer {
            Some(format!(
                "the path is valid but too long: it costs {cost}, and the cheapest costs {least}"
            ))
        } else {
            let has_more = self.instance.counts_turns() && turns.0 > turns.1;
            has_more.then(|| {
                format!("the path is valid but makes {} turns, where {} will do", turns.0, turns.1)
            })
        }
    }

    /// A cell as the answer writes it or, if it writes none, in words.
    fn name(&self, cell: Point) -> String {
        let style = self.template().style();
        if self.instance.rows_first
            || self.template().uses(&[Placeholder::Path]) && *style != Style::default()
        {
            return style.format_cell(cell);
        } else if *style == Style::default() {
            return Style { cell: CellStyle::column_first("", ",", ""), ..Style::default() }
                .format_cell(cell);
        }
        let words = Style { cell: CellStyle::row_first("row ", ", column ", ""), ..style.clone() };
        let Some(levels) = self.instance.fields.levels else { return words.format_cell(cell) };
        let rows = self.instance.maze.height() / levels;
        format!(
            "level {}, {}",
            cell.y / rows + style.base,
            words.format_cell(Point::new(cell.x, cell.y % rows))
        )
    }
}
