//! Finds the maze among the blanks round it and between its rows and columns.

use mazeway_grid::{
    Frame, Grid, Maze, Point,
    raw::{Bits, low_bits},
};

use crate::{
    cells::Cells,
    ends::Found,
    error::Result,
    fast::gather,
    sheet::{Row, Sheet},
    symbols::Kind,
};

const EVEN_PLACES: u64 = u64::MAX / 3;

/// The maze in a sheet whose floor is blank. Short rows end in floor. If it `may_be_spaced`
/// and every second column is blank, those columns are separators.
pub(super) fn trim(cells: Cells, may_be_spaced: bool) -> Result<Found> {
    let Cells { mut sheet, table, size, .. } = cells;
    sheet.set_marks_open(false);
    let (mut columns, mut rows) = inked(&sheet, may_be_spaced);
    sheet.set_marks_open(true);
    // A size can say that what looks like spacing is floor.
    let fits = |(columns, rows): &(Span, Span)| {
        size.is_some_and(|size| size.confirm(columns.count as u32, rows.count as u32).is_ok())
    };
    let readings =
        [columns, columns.dense()].map(|across| [(across, rows), (across, rows.dense())]);
    (columns, rows) = readings.into_iter().flatten().find(fits).unwrap_or((columns, rows));
    // One that is sure can also say that blank edges belong to the maze.
    if let Some(size) = size.filter(|size| !size.detected)
        && (columns.count, rows.count) != (size.width as usize, size.height as usize)
        && columns.end() <= size.width as usize
    {
        (columns, rows) = (Span::new(0, size.width as usize, 1), Span::new(0, sheet.height(), 1));
    }
    let (width, height) = Grid::check_size(columns.count as u64, rows.count as u64)?;
    let locate = |kind| locate(&sheet, kind, columns, rows);
    let (starts, mut goals) = (locate(Kind::Start), locate(Kind::Goal));
    let is_pacman =
        ["P", " ", "."].iter().all(|symbol| table.has_seen(symbol)) && !table.has_seen("O");
    if is_pacman && goals.is_empty() && !table.names(".") {
        goals = locate(Kind::Dot);
    }
    let untouched = sheet.rectangle() == Some((columns.count, rows.count));
    let bits = if untouched { sheet.bits } else { copy(&sheet, columns, rows) };
    let grid = Grid::from_bits(width, height, bits);
    Ok(Found::text(Maze { grid, starts, goals, frame: Frame::Plain }, table))
}

/// The columns or the rows of a sheet that belong to the maze.
#[derive(Clone, Copy, Debug)]
struct Span {
    first: usize,
    count: usize,
    step: usize,
}

impl Span {
    fn new(first: usize, end: usize, step: usize) -> Self {
        Self { first, count: (end - first).div_ceil(step), step }
    }

    /// The same stretch, with nothing left out.
    fn dense(self) -> Self {
        Self::new(self.first, self.end(), 1)
    }

    fn end(self) -> usize {
        (self.first + self.count * self.step + 1).saturating_sub(self.step)
    }

    fn coordinate(self, place: usize) -> u32 {
        ((place - self.first) / self.step) as u32
    }
}

/// The columns and the rows that hold something other than spaces, which all count as wall here.
fn inked(sheet: &Sheet, may_be_spaced: bool) -> (Span, Span) {
    let mut columns: Vec<u64> = Vec::new();
    let (mut top, mut bottom, mut alternate) = (None, 0, true);
    for (y, row) in sheet.rows().enumerate() {
        columns.resize(columns.len().max(row.length.div_ceil(64)), 0);
        let mut any = 0;
        for (x, seen) in (0..row.length).step_by(64).zip(&mut columns) {
            let word = !row_word(&sheet.bits, row, x);
            *seen |= word;
            any |= word;
        }
        if any != 0 {
            alternate &= (y - *top.get_or_insert(y)) % 2 == 0;
            bottom = y + 1;
        }
    }

    let inked = |x: &usize| columns[x / 64] >> (x % 64) & 1 == 1;
    let left = (0..64 * columns.len()).find(inked).unwrap_or(0);
    let right = (0..64 * columns.len()).rfind(inked).map_or(0, |last| last + 1);
    let spaced =
        may_be_spaced && columns.iter().all(|word| word & EVEN_PLACES << (1 - left % 2) == 0);
    // A line of spaces as wide as the maze was typed as floor, and a shorter one may be spacing.
    let top = top.unwrap_or(0);
    let mut lines = sheet.rows().take(bottom).skip(top).zip([false, true].into_iter().cycle());
    let double_spaced = alternate
        && lines.all(|(row, between)| if between { row.length < right } else { row.length > 0 });
    (
        Span::new(left, right, 1 + usize::from(spaced)),
        Span::new(top, bottom, 1 + usize::from(double_spaced)),
    )
}

fn copy(sheet: &Sheet, columns: Span, rows: Span) -> Bits {
    let mut bits = Bits::with_capacity(columns.count * rows.count);
    let each = 64 / columns.step;
    for row in sheet.rows().skip(rows.first).step_by(rows.step).take(rows.count) {
        for done in (0..columns.count).step_by(each) {
            let x = columns.first + done * columns.step;
            let word = row_word(&sheet.bits, row, x);
            let word = if columns.step == 1 { word } else { gather(word, EVEN_PLACES) };
            bits.push(word, each.min(columns.count - done));
        }
    }
    bits
}

/// Where the marks of one kind are in the maze.
fn locate(sheet: &Sheet, kind: Kind, columns: Span, rows: Span) -> Vec<Point> {
    let mut lines = sheet.rows().enumerate().peekable();
    let point = |index: usize| {
        while lines.next_if(|(_, row)| row.start + row.length <= index).is_some() {}
        let (y, row) = lines.peek()?;
        Some(Point::new(columns.coordinate(index - row.start), rows.coordinate(*y)))
    };
    sheet.marks(kind).filter_map(point).collect()
}

/// The 64 bits of a row from column `x` on, with floor past its end.
#[inline]
fn row_word(bits: &Bits, row: Row, x: usize) -> u64 {
    bits.word_at(row.start + x) | !low_bits(row.length.saturating_sub(x))
}
