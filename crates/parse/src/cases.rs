//! An input as a series of cases, and a case as a series of fields.

use std::io::Read;

use mazeway_grid::{Frame, Grid, Maze};

use crate::{
    Field, Form, Framing, Header, Options, Origin, Parsed, Reading,
    cells::{Cells, Vectors},
    detect::{self, Plan},
    ends::{self, Found},
    error::{Error, Result},
    fields::{read_number, read_point},
    forms::{array, map, rows, spaces, walls},
    picture,
    size::Size,
    source::Source,
    symbols::Table,
    token::{at_fence, is_closer, is_delimiter, skip_blank_lines, skip_blanks},
};

/// A list of walls is short for any size, so the size alone would decide what is allocated.
const MAX_UNWRITTEN_CELLS: usize = 1 << 28;

/// The mazes of an input, in order. The first error is the last item.
pub struct Cases<'a> {
    source: Source<'a>,
    options: &'a Options,
    fields: Vec<Field>,
    table: Table,
    vectors: Vectors,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Fresh,
    /// So many cases are left, if their number is known.
    Reading(Option<u64>),
    Over,
}

impl Iterator for Cases<'_> {
    type Item = Result<Parsed>;

    fn next(&mut self) -> Option<Result<Parsed>> {
        let result = self.advance();
        let result = self.source.verdict(result).transpose();
        if !matches!(result, Some(Ok(_))) {
            self.state = State::Over;
        }
        result
    }
}

impl<'a> Cases<'a> {
    pub(crate) fn new(input: impl Read + 'a, options: &'a Options, vectors: Vectors) -> Self {
        let (fields, table) = (options.layout(), Table::new(options));
        Self { source: Source::new(input), options, fields, table, vectors, state: State::Fresh }
    }

    fn advance(&mut self) -> Result<Option<Parsed>> {
        if self.state == State::Fresh && self.is_picture() {
            return self.read_picture().map(Some);
        }
        let left = match self.state {
            State::Over => return Ok(None),
            State::Reading(left) => left,
            State::Fresh => self.begin()?,
        };
        if left.map_or_else(|| self.at_last_case(), |left| left == 0) {
            return self.expect_end().map(|()| None);
        }
        self.state = State::Reading(left.map(|left| left - 1));
        let (found, reading) = self.read_case()?;
        if self.options.framing == Framing::One {
            self.expect_end()?;
        }
        finish(found, reading, self.options).map(Some)
    }

    fn is_picture(&mut self) -> bool {
        let form = self.options.form;
        form.map_or_else(|| picture::is_picture(self.source.ahead(32)), |it| it == Form::Picture)
    }

    /// A picture is one maze, whatever the fields and the framing.
    fn read_picture(&mut self) -> Result<Parsed> {
        self.state = State::Over;
        let found = picture::read(self.source.rest(), self.options)?;
        let (form, header) = (Form::Picture, Header::None);
        let (width, height) = (found.maze.width(), found.maze.height());
        let reading = Reading {
            form,
            width,
            height,
            header,
            wall: None,
            start: None,
            goal: None,
            title: None,
        };
        finish(found, reading, self.options)
    }

    /// Reads what comes before the first case, and returns the number of cases if it is known.
    fn begin(&mut self) -> Result<Option<u64>> {
        self.options.check()?;
        if self.source.ahead(1024).iter().take(1024).any(|&byte| byte == 0) {
            return Err(Error::new(
                "this is a binary file, not a text or a picture of a known kind",
            )
            .mend("save it as UTF-8 text, CSV, PNG, JPEG, BMP or PGM"));
        }
        self.skip_blank_lines();
        if self.source.byte(0).is_none() {
            return Err(Error::new("the input is empty"));
        }
        Ok(match self.options.framing {
            Framing::One => Some(1),
            Framing::Counted => Some(read_number(&mut self.source, "the number of cases")?),
            Framing::UntilZero | Framing::UntilEnd => None,
        })
    }

    /// Whether no case follows. It moves past the line of zeros that says so.
    fn at_last_case(&mut self) -> bool {
        self.skip_blank_lines();
        let source = &mut self.source;
        let zeros = source.span(0, |c| c == '0' || crate::token::is_space(c));
        let first = source.buffered()[..zeros].trim_ascii_start();
        let is_zero = first.starts_with(b"0 ")
            || first == b"0" && source.byte(zeros).is_none_or(|next| !next.is_ascii_digit());
        if self.options.framing == Framing::UntilZero && is_zero {
            source.skip_line();
            return true;
        }
        source.byte(0).is_none() || at_fence(source)
    }

    fn expect_end(&mut self) -> Result<()> {
        loop {
            // Ctrl-Z ends a file that was typed at a Windows console.
            skip_blanks(&mut self.source, |c| {
                is_delimiter(c) || is_closer(c) || matches!(c, '"' | '\x1A')
            });
            match self.source.byte(0) {
                None => return Ok(()),
                Some(_) if at_fence(&mut self.source) => self.source.advance(3),
                Some(_) => {
                    let error = self.source.error("there is more after the end of the maze");
                    return Err(
                        error.mend("remove it, or describe what the file holds with --profile")
                    );
                }
            }
        }
    }

    fn skip_blank_lines(&mut self) {
        let table = &self.table;
        skip_blank_lines(&mut self.source, |c| {
            (is_delimiter(c) || is_closer(c) || c == '"') && !table.knows_char(c)
        });
    }

    /// Reads the fields of one case. The ends are left as markers and fields give them.
    fn read_case(&mut self) -> Result<(Found, Reading)> {
        self.skip_blank_lines();
        let title = detect::title::skip(&mut self.source, &self.table);
        let options = self.options;
        let (mut rows, mut cols, mut count, mut header) = (None, None, 0, Header::None);
        let (mut size, mut grid, mut ends) = (None, None, [Vec::new(), Vec::new()]);
        if options.header.is_none() && options.fields.is_empty() {
            size = detect::header::take(&mut self.source, &self.table)?;
        }
        for index in 0..self.fields.len() {
            let source = &mut self.source;
            match self.fields[index] {
                Field::Rows => {
                    (rows, header) =
                        (Some(read_number(source, "the number of rows")?), Header::WidthHeight)
                }
                Field::Cols => {
                    (cols, header) =
                        (Some(read_number(source, "the number of columns")?), Header::RowsCols)
                }
                Field::Size => {
                    rows = Some(read_number(source, "the size")?);
                    (cols, header) = (rows, Header::Size);
                }
                Field::Count => count = read_number(source, "the number of walls")?,
                Field::Skip => drop(read_number(source, "a number")?),
                Field::Start => {
                    ends[0].push(read_point(source, options, "a coordinate of the start")?)
                }
                Field::Goal => {
                    ends[1].push(read_point(source, options, "a coordinate of the goal")?)
                }
                Field::Grid => grid = Some(self.read_grid(size)?),
                Field::Walls => grid = Some(self.read_walls(grid, size, count)?),
            }
            if let (None, Some(rows), Some(cols)) = (size, rows, cols) {
                size = Some(
                    Size::new(cols, rows, header)
                        .map_err(|error| error.at(self.source.place(0)))?,
                );
            }
        }
        let (mut found, form) = grid.expect("`Options::check` asks for a grid or walls");
        let (width, height) = (found.maze.width(), found.maze.height());
        let header = size.map_or(Ok(Header::None), |size| size.confirm(width, height))?;
        let [start, goal] =
            ends.each_ref().map(|cells| (!cells.is_empty()).then_some(Origin::Field));
        for (marks, cells) in [&mut found.maze.starts, &mut found.maze.goals].into_iter().zip(ends)
        {
            if !cells.is_empty() {
                *marks = cells;
            }
        }
        Ok((found, Reading { form, width, height, header, wall: None, start, goal, title }))
    }

    fn read_grid(&mut self, size: Option<Size>) -> Result<(Found, Form)> {
        self.skip_blank_lines();
        let (source, table, options) = (&mut self.source, &mut self.table, self.options);
        if source.byte(0).is_none() {
            return Err(source.error("the input ends where the rows of cells should be"));
        }
        let (form, plan) = detect::form(source, table, options, size);
        let mut cells = Cells::new(table, size, self.vectors);
        (cells.single_marks, cells.square_line) = (options.single_marks, options.square_line);
        let found = match plan {
            Plan::Rows(style) => rows::read(source, cells, style),
            Plan::Spaces { delimiter } => spaces::read(
                source,
                cells,
                delimiter,
                delimiter.is_none() && options.form.is_none(),
            ),
            Plan::Array { start } => {
                source.advance(start);
                array::read(source, cells)
            }
            Plan::Walls => walls::read(source, table),
            Plan::Map => map::read(source, options, self.vectors),
        };
        Ok((found?, form))
    }

    /// Adds a list of walls to the grid, or to an open one if there is none yet.
    fn read_walls(
        &mut self,
        grid: Option<(Found, Form)>,
        size: Option<Size>,
        count: u64,
    ) -> Result<(Found, Form)> {
        let (mut found, form) = match (grid, size) {
            (Some(grid), _) => grid,
            (None, Some(size)) if size.cells() <= MAX_UNWRITTEN_CELLS => {
                let grid = Grid::open(size.width, size.height);
                let maze =
                    Maze { grid, starts: Vec::new(), goals: Vec::new(), frame: Frame::Plain };
                (Found { maze, gaps: None, wall: None }, Form::Separated)
            }
            (None, _) => {
                return Err(self
                    .source
                    .error("a maze given as a list of walls is too large past 2^28 cells"));
            }
        };
        for _ in 0..count {
            let wall = read_point(&mut self.source, self.options, "a coordinate of a wall")?;
            if !found.maze.contains(wall) {
                let (width, height) = (found.maze.width(), found.maze.height());
                return Err(self
                    .source
                    .error(format!("this wall is outside the {width}×{height} maze")));
            }
            found.maze.grid.set_open(found.maze.frame.to_grid(wall), false);
        }
        Ok((found, form))
    }
}

/// Settles the ends. The reading so far names those that came from fields.
fn finish(mut found: Found, reading: Reading, options: &Options) -> Result<Parsed> {
    let [start, goal] = ends::settle(&mut found, options)?;
    let origin = |settled, field: Option<Origin>| {
        if settled == Some(Origin::Marker) { field.or(settled) } else { settled }
    };
    let (start, goal) = (origin(start, reading.start), origin(goal, reading.goal));
    Ok(Parsed { maze: found.maze, reading: Reading { wall: found.wall, start, goal, ..reading } })
}
