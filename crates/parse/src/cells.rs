//! Where the forms put their cells: it checks each, and hands runs of them to the fast path.

use fearless_simd::Level;
use mazeway_grid::{Frame, Grid, MAX_CELLS, MAX_SIDE, Maze, Point};

use crate::{
    Options,
    ends::Found,
    error::{Error, Result, counted},
    fast::{self, Spellings},
    sheet::Sheet,
    size::Size,
    source::Source,
    symbols::{Kind, Table},
    token::Token,
};

/// The vector instructions for the fast path, or `None` to go without it. Finding them takes longer
/// than reading a small maze, so they are asked for only when needed.
pub(crate) type Vectors = fn() -> Option<Level>;

const MAX_LENGTH: usize = MAX_SIDE as usize;
/// A line that may be a whole square is given up on here, so that an endless one fails quickly.
const MAX_SQUARE_LINE: usize = 1 << 30;
const PROFILE: &str = "if the maze ends above this line, describe the file with --profile";

/// What line breaks mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lines {
    /// Each ends a row, and rows are of one length.
    Even,
    /// Each ends a row. Spaces are floor, so a row may stop short.
    Ragged,
    /// Nothing: the size says where rows end.
    Stream,
}

/// A grid that is being read.
pub(crate) struct Cells<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) sheet: Sheet,
    pub(crate) size: Option<Size>,
    pub(crate) lines: Lines,
    pub(crate) options: &'a Options,
    vectors: Vectors,
    spellings: Spellings,
    /// How many more times a second thread may be tried. A new spelling ends a try.
    leaps: u8,
    /// The offset after the last cell and the number of its row and line, if the text since is only
    /// a separator or the break between two rows.
    last: Option<(u64, usize, u64)>,
}

impl<'a> Cells<'a> {
    pub(crate) fn new(
        table: &'a mut Table,
        options: &'a Options,
        size: Option<Size>,
        vectors: Vectors,
    ) -> Self {
        table.reset();
        Self {
            table,
            sheet: Sheet::default(),
            size,
            lines: Lines::Even,
            options,
            vectors,
            spellings: Spellings::default(),
            leaps: 3,
            last: None,
        }
    }

    /// Reads the cell at the cursor, then all that follow in spellings that have been seen before,
    /// perhaps over many rows. Either way the cursor ends just after a cell.
    #[inline]
    pub(crate) fn take(&mut self, source: &mut Source, token: &Token) -> Result<()> {
        let kind = self.push(&token.text(source));
        let kind = source.locate(kind)?;
        let level = (source.ahead(fast::WINDOW).len() >= fast::WINDOW).then(self.vectors).flatten();
        if level.is_some() {
            self.learn(source, token, kind);
        }
        source.advance(token.length);
        if let Some(level) = level {
            self.hurry(source, level);
        }
        source.note_progress();
        self.last = Some((source.offset(), self.sheet.height(), source.line_number()));
        Ok(())
    }

    /// Adds a floor cell that has no spelling, such as an empty field.
    pub(crate) fn take_blank(&mut self, source: &mut Source) -> Result<()> {
        self.forget_gap();
        source.locate(self.push(" ").map(drop))
    }

    /// Says that the text since the last cell means something that the fast path would miss.
    pub(crate) fn forget_gap(&mut self) {
        self.last = None;
    }

    /// Finishes the row that ends at the cursor.
    pub(crate) fn end_row(&mut self, source: &mut Source) -> Result<()> {
        let length = self.sheet.column();
        if length == 0 {
            self.forget_gap();
        }
        source.locate(self.check_row(length))?;
        self.sheet.end_rows(length, 1);
        Ok(())
    }

    /// Whether there are as many cells as the size asks for.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.size.is_some_and(|size| match self.lines {
            Lines::Stream => self.sheet.bits.len() == size.cells(),
            Lines::Even => self.sheet.bits.len() >= size.cells() && self.sheet.column() == 0,
            Lines::Ragged => !size.detected && self.sheet.height() == size.height as usize,
        })
    }

    /// The maze of rows that are of one length.
    pub(crate) fn into_rectangle(self) -> Result<Found> {
        let (length, rows) = self.sheet.rectangle().unwrap_or_default();
        let width = match self.size {
            Some(size) if rows == 1 && length == size.cells() && size.width == size.height => {
                size.width as usize
            }
            None if rows == 1 && self.options.square_line && length.isqrt().pow(2) == length => {
                length.isqrt()
            }
            _ => length,
        };
        let height = (length * rows).checked_div(width).unwrap_or(0);
        self.into_shape(width as u64, height as u64)
    }

    /// The maze of these cells, cut into rows of `width`.
    pub(crate) fn into_shape(self, width: u64, height: u64) -> Result<Found> {
        let (width, height) = Grid::check_size(width, height)?;
        let point = |index: usize| Point::new(index as u32 % width, index as u32 / width);
        let [starts, goals] =
            [Kind::Start, Kind::Goal].map(|kind| self.sheet.marks(kind).map(point).collect());
        let grid = Grid::from_bits(width, height, self.sheet.bits);
        Ok(Found::text(Maze { grid, starts, goals, frame: Frame::Plain }, self.table))
    }

    #[inline]
    fn push(&mut self, symbol: &str) -> Result<Kind> {
        if self.sheet.column() >= self.longest_row()
            || self.sheet.bits.len() as u64 >= MAX_CELLS as u64
        {
            return Err(self.overflow());
        }
        let kind = match self.table.classify(symbol)? {
            Kind::Open if self.lines == Lines::Ragged && !symbol.trim().is_empty() => Kind::Dot,
            kind => kind,
        };
        if self.is_single(kind) && self.sheet.marks(kind).next().is_some() {
            let end = if kind == Kind::Start { "start" } else { "goal" };
            return Err(
                Error::new(format!("a second {end} marker")).help("the profile takes only one")
            );
        }
        self.sheet.push(kind);
        Ok(kind)
    }

    fn is_single(&self, kind: Kind) -> bool {
        self.options.many_marks == Some(false) && matches!(kind, Kind::Start | Kind::Goal)
    }

    #[inline]
    fn longest_row(&self) -> usize {
        match (self.lines, self.sheet.last_width(), self.size) {
            (Lines::Even, Some(width), _) => width,
            (Lines::Even | Lines::Stream, _, Some(size)) => size.cells().max(MAX_LENGTH),
            (Lines::Even, None, None) if self.options.square_line => MAX_SQUARE_LINE,
            _ => MAX_LENGTH,
        }
    }

    #[cold]
    fn overflow(&self) -> Error {
        match self.sheet.last_width() {
            Some(width) if self.lines == Lines::Even && self.sheet.column() == width => {
                Error::new(format!(
                    "this row is longer than those above, which have {}",
                    counted(width, "cell")
                ))
                .help(PROFILE)
            }
            _ => too_large(),
        }
    }

    fn check_row(&self, length: usize) -> Result<()> {
        if self.lines != Lines::Stream && self.sheet.height() >= MAX_LENGTH {
            return Err(too_large());
        }
        match (self.lines, self.sheet.last_width(), self.size) {
            (Lines::Even, Some(width), _) if length != width => {
                let cause = format!(
                    "this row has {}, but those above have {width}",
                    counted(length, "cell")
                );
                Err(Error::new(cause).help(PROFILE))
            }
            (Lines::Even, None, Some(size))
                if size.detected && size.with_width(length).is_none() =>
            {
                check_flat(size, length)
            }
            _ => Ok(()),
        }
    }

    /// Teaches the fast path the cell at the cursor and the gap before it.
    fn learn(&mut self, source: &Source, token: &Token, kind: Kind) {
        if !self.is_single(kind) {
            self.spellings.learn_symbol(&source.buffered()[..token.length], kind);
        }
        if let Some((offset, row, line)) = self.last
            && let Some(gap) = source.since(offset)
        {
            self.spellings.learn_gap(gap, row != self.sheet.height(), source.line_number() - line);
        }
    }

    /// Runs the fast path, as far as it can go without a check of this module failing.
    fn hurry(&mut self, source: &mut Source, level: Level) {
        let (column, rows) = (self.sheet.column(), self.sheet.height());
        let width = self.sheet.last_width().filter(|&width| column <= width);
        let (most_cells, most_rows) = match (self.size, self.lines) {
            (Some(size), Lines::Stream) => (size.cells(), usize::MAX),
            (Some(size), Lines::Even) => (size.cells(), MAX_LENGTH),
            (Some(size), Lines::Ragged) if !size.detected => (MAX_CELLS, size.height as usize),
            _ => (MAX_CELLS, MAX_LENGTH),
        };
        let reach = width.map_or(self.longest_row(), |width| {
            width.saturating_mul(most_rows.saturating_sub(rows))
        });
        let room =
            reach.saturating_sub(column).min(most_cells.saturating_sub(self.sheet.bits.len()));
        let cells = self.sheet.bits.len();
        let run = self.spellings.scan(level, source.buffered(), &mut self.sheet, width, room);
        source.advance_lines(run.bytes, run.lines);
        // Once it has run through a row's end by itself, it probably knows every common spelling.
        if let Some(width) = width.filter(|_| run.lines > 0 && self.leaps > 0) {
            let room = room - (self.sheet.bits.len() - cells);
            self.leaps -= 1;
            self.spellings.leap(level, source, &mut self.sheet, width, room);
        }
    }
}

/// A first row that is neither side of a detected header must be a whole square.
fn check_flat(size: Size, length: usize) -> Result<()> {
    if length != size.cells() {
        Err(size.mismatch(&format!("this row has {}", counted(length, "cell"))))
    } else if size.width != size.height {
        let error = Error::new("one line of cells cannot tell width from height");
        Err(error.help("give --header rows-cols or --header width-height"))
    } else {
        Ok(())
    }
}

fn too_large() -> Error {
    Error::new("the maze is too large: the limits are 2^32 cells and 2^24 a side")
}
