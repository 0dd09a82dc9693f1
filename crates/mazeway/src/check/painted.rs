//! Judges a path that is painted on the input's grid.

use mazeway_format::{ParsedAnswer, Placeholder, Reader, Template};
use mazeway_grid::{Answer, Path};

use super::judge::Judge;
use crate::Instance;

impl Judge<'_> {
    /// Consumes an answer whose `{grid}` shows a path that passes, which need not be `best`.
    pub(super) fn eat_painted_path(&self, best: &Path, reader: &mut Reader<'_>) -> bool {
        if !self.template().uses(&[Placeholder::Grid]) {
            return false;
        }
        let painted = self.painted_maze(best, *reader);
        let Some(path) = painted.and_then(|instance| instance.solve().ok()?) else { return false };
        let mut cells: Vec<_> = path.cells().collect();
        if self.template().style().reverse {
            cells.reverse();
        }
        let claim = ParsedAnswer { cells: Some(cells), ..ParsedAnswer::default() };
        self.claimed_path(&claim, self.accept(), Some(best)).is_ok()
            && reader.expect_values(&self.text(self.template(), &Answer::Path(path))).is_ok()
    }

    /// The instance with a wall in every cell but the ends and those that the answer paints.
    fn painted_maze(&self, best: &Path, mut reader: Reader<'_>) -> Option<Instance> {
        let (style, best) = (self.template().style(), &Answer::Path(best.clone()));
        let grid = self.text(&Template::of(Placeholder::Grid, style), best);
        reader.expect_values(self.text(self.template(), best).split_once(&grid)?.0).ok()?;
        let (paint, symbols) = (style.paint.as_deref()?, self.instance.symbols.as_ref()?);
        let (maze, mut painted) = (&self.instance.maze, self.instance.clone());
        for cell in maze.cells() {
            let others = style.paint_others.as_deref().filter(|_| maze.is_open(cell));
            let plain = others.or(symbols.get(cell))?;
            // One of the two may begin with the other.
            let choices = if paint.len() < plain.len() { [plain, paint] } else { [paint, plain] };
            if choices.into_iter().find(|symbol| reader.eat_symbol(symbol))? != paint {
                painted.maze.grid.set_open(maze.frame.to_grid(cell), false);
            }
            let (table, is_last) = (&style.table, cell.x + 1 == maze.width());
            reader.eat_symbol(if is_last { &table.row_separator } else { &table.column_separator });
        }
        for &end in maze.starts.iter().chain(&maze.goals) {
            painted.maze.grid.set_open(maze.frame.to_grid(end), maze.is_open(end));
        }
        Some(painted)
    }
}
