//! One case: its title, its fields in order, and at last its ends.

use mazeway_grid::{Frame, Grid, Maze, Point};

use crate::{
    Field, Format, Header, Options, Origin, Parsed, Reading,
    cells::{Cells, Vectors},
    detect,
    ends::{self, Found},
    error::Result,
    fields::{read_number, read_point},
    forms,
    size::Size,
    source::Source,
    symbols::Table,
    token::{is_closer, is_delimiter, skip_blank_lines},
};

/// A list of walls is short for any size, so the size alone would decide what is allocated.
const MAX_UNWRITTEN_CELLS: usize = 1 << 28;

/// Reads one case after another.
pub(crate) struct Reader<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) options: &'a Options,
    table: Table,
    vectors: Vectors,
}

/// A case whose ends are not settled yet.
pub(crate) struct Case {
    found: Found,
    form: Format,
    header: Header,
    title: Option<String>,
    /// The starts and the goals that fields gave.
    ends: [Vec<Point>; 2],
}

impl<'a> Reader<'a> {
    pub(crate) fn new(source: Source<'a>, options: &'a Options, vectors: Vectors) -> Self {
        Self { source, options, table: Table::new(options), vectors }
    }

    /// Reads fields that have passed [`Options::check`].
    pub(crate) fn read(&mut self, fields: &[Field]) -> Result<Case> {
        let options = self.options;
        let title = self.skip_title(fields[0] != Field::Grid);
        let (mut rows, mut cols, mut count) = (None, None, 0);
        let (mut size, mut case, mut ends) = (None, None, [Vec::new(), Vec::new()]);
        if options.header.is_none() && options.fields.is_empty() {
            size = detect::header::take(&mut self.source, &self.table)?;
        }
        for &field in fields {
            let source = &mut self.source;
            match field {
                Field::Rows => rows = Some(read_number(source, "the number of rows")?),
                Field::Cols => cols = Some(read_number(source, "the number of columns")?),
                Field::Size => [rows, cols] = [Some(read_number(source, "the size")?); 2],
                Field::Count => count = read_number(source, "the number of walls")?,
                Field::Skip => _ = read_number(source, "a skipped field")?,
                Field::Start => ends[0].push(read_point(source, options, "the start")?),
                Field::Goal => ends[1].push(read_point(source, options, "the goal")?),
                Field::Grid => case = Some(self.read_grid(size)?),
                Field::Walls => case = Some(self.read_walls(case, size, count)?),
            }
            if let (None, Some(rows), Some(cols)) = (size, rows, cols) {
                let header = match field {
                    Field::Rows => Header::WidthHeight,
                    Field::Cols => Header::RowsCols,
                    _ => Header::Size,
                };
                size = Some(self.source.locate(Size::new(cols, rows, header))?);
            }
        }
        Ok(Case { title, ends, ..case.expect("the fields have a grid or walls") })
    }

    /// Moves past blank lines and the text above a maze, and returns its title.
    pub(crate) fn skip_title(&mut self, before_numbers: bool) -> Option<String> {
        self.skip_blank_lines();
        detect::title::skip(&mut self.source, &self.table, before_numbers)
    }

    /// Moves past blank lines, a spreadsheet's empty rows and what is left of the last field's line.
    pub(crate) fn skip_blank_lines(&mut self) {
        let is_filler =
            |c| (is_delimiter(c) || is_closer(c) || c == '"') && !self.table.knows_char(c);
        skip_blank_lines(&mut self.source, is_filler);
    }

    fn read_grid(&mut self, size: Option<Size>) -> Result<Case> {
        self.skip_blank_lines();
        let Self { source, options, table, vectors } = self;
        if source.byte(0).is_none() {
            return Err(source.error("the input ends where the rows of cells should be"));
        }
        let (form, plan) = detect::form(source, table, options, size);
        let found = forms::read(source, Cells::new(table, options, size, *vectors), plan)?;
        let (width, height) = (found.maze.width(), found.maze.height());
        let header = size.map_or(Ok(Header::None), |size| size.confirm(width, height));
        Ok(Case { header: source.locate(header)?, ..Case::new(found, form) })
    }

    /// Adds a list of walls to the grid, or to an open one if there is none.
    fn read_walls(&mut self, case: Option<Case>, size: Option<Size>, count: u64) -> Result<Case> {
        let source = &mut self.source;
        let mut case = match (case, size) {
            (Some(case), _) => case,
            (None, Some(size)) if size.cells() <= MAX_UNWRITTEN_CELLS => {
                let grid = Grid::open(size.width, size.height);
                let maze = Maze { grid, starts: vec![], goals: vec![], frame: Frame::Plain };
                let found = Found { maze, gaps: None, wall: None, picture: None };
                Case { header: size.header, ..Case::new(found, Format::Separated) }
            }
            _ => return Err(source.error("too large: a list of walls is for up to 2^28 cells")),
        };
        let maze = &mut case.found.maze;
        for _ in 0..count {
            let wall = read_point(source, self.options, "a wall")?;
            if !maze.contains(wall) {
                let size = format!("{}×{}", maze.width(), maze.height());
                return Err(source.error(format!("this wall is outside the {size} maze")));
            }
            maze.grid.set_open(maze.frame.to_grid(wall), false);
        }
        Ok(case)
    }
}

impl Case {
    pub(crate) fn new(found: Found, form: Format) -> Self {
        Self { found, form, header: Header::None, title: None, ends: Default::default() }
    }

    /// Settles the ends: the caller's come first, then those of fields, then the markers.
    pub(crate) fn finish(self, options: &Options) -> Result<Parsed> {
        let Self { mut found, form, header, title, ends } = self;
        let from_field = ends.each_ref().map(|cells| !cells.is_empty());
        let marks = [&mut found.maze.starts, &mut found.maze.goals];
        for (marks, cells) in marks.into_iter().zip(ends).filter(|(_, cells)| !cells.is_empty()) {
            *marks = cells;
        }
        let origins = ends::settle(&mut found, options)?;
        let [start, goal] = [0, 1].map(|end| match origins[end] {
            Some(Origin::Marker) if from_field[end] => Some(Origin::Field),
            origin => origin,
        });
        let Found { maze, wall, picture, .. } = found;
        let (width, height) = (maze.width(), maze.height());
        Ok(Parsed {
            maze,
            picture,
            water: None,
            reading: Reading { format: form, width, height, header, wall, start, goal, title },
        })
    }
}
