//! The fields that are lists of cells.

use super::{
    case::{CaseReader, MAX_UNWRITTEN_CELLS, Progress},
    fields::{close_brackets, enter_item, enter_list, open_brackets, read_point},
};
use crate::{
    Field,
    error::{Error, Result},
};

impl CaseReader<'_> {
    pub(super) fn read_list(&mut self, list: &Field, read: &mut Progress) -> Result<()> {
        if matches!(list, Field::Starts | Field::Goals) {
            read.ends[usize::from(*list == Field::Goals)].get_or_insert_default();
        }
        let count = read.counts.pop_front();
        // The next case may not have arrived, so an empty list is looked for on this line only.
        let length = self.source.line_length(0, 256);
        let has_bracket = self.source.buffered()[..length].contains(&b'[');
        if count.is_none_or(|count| count == 0 && has_bracket) && enter_list(&mut self.source) {
            while enter_item(&mut self.source)? {
                let brackets = open_brackets(&mut self.source);
                self.read_item(list, read)?;
                close_brackets(&mut self.source, brackets)?;
            }
            return Ok(());
        }
        match count.or(read.last_count) {
            Some(count) if count <= MAX_UNWRITTEN_CELLS as u64 => {
                (0..count).try_for_each(|_| self.read_item(list, read))
            }
            Some(_) => Err(self.source.error("too large: a list has up to 2^28 items")),
            None => Err(self
                .source
                .error(format!("`{list}` needs a `count` before it, or brackets"))
                .help("write it as [[0, 1], [2, 3]]")),
        }
    }

    fn read_item(&mut self, list: &Field, read: &mut Progress) -> Result<()> {
        let Self { source, options, .. } = self;
        let what = match list {
            Field::Walls => "a wall",
            Field::Floors => "a floor cell",
            Field::Starts => "a start",
            Field::Goals => "a goal",
            _ => "a query",
        };
        let maze = read.case.as_mut().map(|case| &mut case.marked.maze);
        let sides = maze.as_ref().map(|maze| (maze.width(), maze.height()));
        let sides = sides.or(read.size.map(|size| (size.width, size.height)));
        let mut next = || match (read_point(source, options, read.size, what)?, sides) {
            (cell, Some((width, height))) if cell.x >= width || cell.y >= height => {
                source.locate(Err(outside(what, (width, height))))
            }
            (cell, _) => Ok(cell),
        };
        let cell = next()?;
        match (list, maze) {
            (Field::Walls | Field::Floors, Some(maze)) => {
                maze.grid.set_open(maze.frame.to_grid(cell), *list == Field::Floors);
            }
            (Field::Pairs, _) => read.values.pairs.push((cell, next()?)),
            (Field::Queries, _) => read.values.queries.push(cell),
            _ => read.ends[usize::from(*list == Field::Goals)].get_or_insert_default().push(cell),
        }
        Ok(())
    }
}

pub(super) fn outside(what: &str, (width, height): (u32, u32)) -> Error {
    Error::new(format!("{what} is outside the {width}×{height} maze"))
}
