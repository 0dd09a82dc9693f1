//! One case: its title, its fields in order, and finally its ends.

use mazeway_grid::{Grid, Maze, Point};

use super::fields::{read_number, read_point};
use crate::{
    Field, Format, Header, Markers, Options, Origin, Parsed, Reading,
    cells::{GridBuilder, SimdLevel, Size, SymbolTable},
    detect,
    ends::{self, MarkedMaze},
    error::Result,
    text::{
        SkippedLine, Source,
        token::{is_closer, is_delimiter, skip_blank_lines},
    },
};

/// A short list of walls can ask for a grid of any size, so the allocation needs its own limit.
const MAX_UNWRITTEN_CELLS: usize = 1 << 28;

/// Reads one case after another.
pub(crate) struct CaseReader<'a> {
    pub(crate) source: Source<'a>,
    pub(crate) options: &'a Options,
    table: SymbolTable,
    simd_level: SimdLevel,
}

/// A case whose ends are not resolved yet.
pub(crate) struct RawCase {
    marked: MarkedMaze,
    format: Format,
    header: Header,
    title: Option<String>,
    /// The starts and the goals that fields gave.
    ends: [Vec<Point>; 2],
    skipped: Vec<SkippedLine>,
}

impl<'a> CaseReader<'a> {
    pub(crate) fn new(source: Source<'a>, options: &'a Options, simd_level: SimdLevel) -> Self {
        Self { source, options, table: SymbolTable::new(options), simd_level }
    }

    /// Reads fields that have passed [`Options::check`].
    pub(crate) fn read(&mut self, fields: &[Field]) -> Result<RawCase> {
        let options = self.options;
        let title = self.skip_title(fields[0] != Field::Grid);
        let (mut rows, mut cols, mut count) = (None, None, 0);
        let (mut size, mut case, mut ends) = (None, None, [Vec::new(), Vec::new()]);
        if options.header.is_none() && options.fields.is_empty() {
            size = detect::header::read(&mut self.source, &self.table)?;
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
        let skipped = std::mem::take(&mut self.source.skipped);
        Ok(RawCase { title, ends, skipped, ..case.expect("the fields have a grid or walls") })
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

    fn read_grid(&mut self, size: Option<Size>) -> Result<RawCase> {
        self.skip_blank_lines();
        let Self { source, options, table, simd_level } = self;
        if source.byte(0).is_none() {
            return Err(source.error("the input ends where the rows of cells should be"));
        }
        let (format, syntax) = detect::format(source, table, options, size);
        let mut table = table.clone();
        let marked = syntax.read(source, GridBuilder::new(&mut table, options, size, *simd_level));
        // A rejected symbol comes before any other error, since reading went on past it.
        table.check_used(marked.is_ok())?;
        let marked = marked?;
        let (width, height) = (marked.maze.width(), marked.maze.height());
        let header = size.map_or(Ok(Header::None), |size| size.confirm(width, height));
        Ok(RawCase { header: source.locate(header)?, ..RawCase::new(marked, format) })
    }

    /// Adds a list of walls to the grid, or to an open one if there is none.
    fn read_walls(
        &mut self,
        case: Option<RawCase>,
        size: Option<Size>,
        count: u64,
    ) -> Result<RawCase> {
        let source = &mut self.source;
        let mut case = match (case, size) {
            (Some(case), _) => case,
            (None, Some(size)) if size.cells() <= MAX_UNWRITTEN_CELLS => {
                let marked =
                    MarkedMaze::new(Maze::without_ends(Grid::open(size.width, size.height)));
                RawCase { header: size.header, ..RawCase::new(marked, Format::Separated) }
            }
            _ => return Err(source.error("too large: a list of walls is for up to 2^28 cells")),
        };
        let maze = &mut case.marked.maze;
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

impl RawCase {
    pub(crate) fn new(marked: MarkedMaze, format: Format) -> Self {
        Self {
            marked,
            format,
            header: Header::None,
            title: None,
            ends: Default::default(),
            skipped: Vec::new(),
        }
    }

    /// Resolves the ends: the caller's come first, then those of fields, then the markers.
    pub(crate) fn finish(self, options: &Options) -> Result<Parsed> {
        let Self { mut marked, format, header, title, ends, skipped } = self;
        let from_field = ends.each_ref().map(|cells| !cells.is_empty());
        let marks = [&mut marked.maze.starts, &mut marked.maze.goals];
        for (marks, cells) in marks.into_iter().zip(ends).filter(|(_, cells)| !cells.is_empty()) {
            *marks = cells;
        }
        let origins = ends::resolve(&mut marked, options)?;
        let [start, goal] = [0, 1].map(|end| match origins[end] {
            Some(Origin::Marker) if from_field[end] => Some(Origin::Field),
            origin => origin,
        });
        ends::check_skipped(skipped, &marked, origins, options)?;
        let MarkedMaze {
            maze, wall, picture, water, markers: [start_symbols, goal_symbols], ..
        } = marked;
        let markers = |origin, symbols, cells: &[Point]| {
            (origin == Some(Origin::Marker)).then_some(Markers { symbols, count: cells.len() })
        };
        let start_markers = markers(start, start_symbols, &maze.starts);
        let goal_markers = markers(goal, goal_symbols, &maze.goals);
        let (width, height) = (maze.width(), maze.height());
        let reading = Reading {
            format,
            width,
            height,
            header,
            wall,
            start,
            goal,
            start_markers,
            goal_markers,
            title,
        };
        Ok(Parsed { maze, reading, picture, water, symbols: None, fields: Default::default() })
    }
}
