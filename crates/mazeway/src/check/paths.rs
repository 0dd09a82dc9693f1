//! Judges the path in an answer.

use mazeway_format::{CellStyle, ParsedAnswer, Placeholder, Style};
use mazeway_grid::{Maze, Path, Point};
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
                None => self.walk(attempt, accept),
            };
            judged.map_err(|error| WrongPath.because(error.describe(|cell| self.name(cell))))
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
    ) -> Result<Path, PathError> {
        let attempt = match attempt {
            _ if !self.template().style().reverse => attempt,
            Attempt::Cells(cells) => Attempt::Cells(&Vec::from_iter(cells.iter().rev().copied())),
            Attempt::Moves(moves) => {
                Attempt::Moves(&Vec::from_iter(moves.iter().rev().map(|it| it.opposite())))
            }
        };
        let maze = &self.instance.maze;
        let path = puzzle.check(&maze.starts, &maze.goals, attempt)?;
        // The best path's cost is in metres, if those were asked for.
        let given = self.instance.scaled(path.clone());
        puzzle.accepts(maze, [&given, best.unwrap_or(&given)], accept, self.instance.search)?;
        Ok(path)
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
