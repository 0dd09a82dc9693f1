//! A table of values that is not text, such as an array or a layer of tiles.
//!
//! It gets the symbols, the costs and the errors that the same table in CSV would. An error's line
//! and column are the cell's row and column, from 1.

use mazeway_grid::{Cost, Grid, Help, Setting};

use super::{
    buffer::CellBuffer,
    number::Number,
    symbols::{Entry, SymbolTable},
};
use crate::{
    Options,
    ends::MarkedMaze,
    error::{Error, Location, Result},
};

/// One cell of a table. Numbers and booleans convert into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Whole(i128),
    Real(f64),
    /// Text that is empty is an empty cell.
    Text(&'a str),
}

/// A table that is being filled, in reading order.
pub(crate) struct Table {
    symbols: SymbolTable,
    buffer: CellBuffer,
    size: (u32, u32),
    /// The cells that whole numbers from -128 to 255 have made.
    small: Vec<Option<Entry>>,
    first_empty: Option<Location>,
}

impl Table {
    /// An empty table, unless the size is past the limits. It allocates nothing for the cells.
    pub(crate) fn new(options: &Options, width: u64, height: u64) -> Result<Self> {
        Ok(Self {
            symbols: SymbolTable::new(options),
            buffer: CellBuffer::new(options),
            size: Grid::check_size(width, height)?,
            small: vec![None; 384],
            first_empty: None,
        })
    }

    /// Adds the next cells. A number takes a few nanoseconds, if it is small or a cost.
    pub(crate) fn extend<'a>(
        &mut self,
        values: impl IntoIterator<Item = impl Into<Value<'a>>>,
    ) -> Result<()> {
        values.into_iter().try_for_each(|value| self.push(value.into()))
    }

    /// Adds the next cell.
    #[inline]
    pub(crate) fn push(&mut self, value: Value) -> Result<()> {
        let (small, number) = match value {
            Value::Whole(whole) => (
                usize::try_from(whole + 128).ok(),
                u64::try_from(whole).map_or(Number::Wall(-1.0), |it| Number::Cost(Cost::Whole(it))),
            ),
            Value::Real(real) => {
                ((real as i16 as f64 == real).then(|| (real as isize + 128) as usize), real.into())
            }
            Value::Text(_) => (None, Number::TooLarge),
        };
        let is_exact = !matches!(value, Value::Whole(..0));
        let known = small.and_then(|at| *self.small.get(at)?);
        let entry = match known.or_else(|| self.symbols.by_value(number).filter(|_| is_exact)) {
            Some(entry) => entry,
            None => self.look_up(value, small)?,
        };
        self.buffer.push(entry);
        Ok(())
    }

    /// The maze, whose only ends are its markers.
    pub(crate) fn finish(self) -> Result<MarkedMaze> {
        let Self { symbols, buffer, size: (width, height), .. } = self;
        let has_floor = symbols.used_plain(super::Kind::Open).any(|floor| floor != " ");
        let is_missing =
            (has_floor || symbols.costs) && !symbols.names(" ") && symbols.others.is_none();
        if let Some(location) = self.first_empty.filter(|_| is_missing) {
            let help = Help::set(Setting::Wall, " ").when("if empty cells are walls");
            return Err(Error::new("this cell is empty")
                .at(location)
                .help("fill it in")
                .help(help));
        }
        symbols.check_used(true)?;
        let (found, size) = (buffer.bits.len(), format!("{width}×{height}"));
        if found as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::new(format!("the table is {size}, but holds {found} cells")));
        }
        buffer.into_maze(width, height, &symbols)
    }

    fn look_up(&mut self, value: Value, small: Option<usize>) -> Result<Entry> {
        let symbol = match value {
            Value::Whole(whole) => self.symbols.intern(&whole.to_string()),
            Value::Real(real) => self.symbols.intern(&format!("{real:?}")),
            Value::Text(text) => self.symbols.intern(if text.is_empty() { " " } else { text }),
        };
        let (index, width) = (self.buffer.bits.len() as u64, u64::from(self.size.0));
        let location = || Location {
            line: index / width + 1,
            column: index % width + 1,
            excerpt: String::new(),
            caret: 0,
        };
        if self.symbols.used[symbol].text == " " {
            self.first_empty.get_or_insert_with(location);
        }
        let entry = self.symbols.classify(symbol, location)?;
        if let Some(slot) = small.and_then(|at| self.small.get_mut(at)) {
            *slot = entry;
        }
        Ok(entry.unwrap_or(Entry::REJECTED))
    }
}

macro_rules! value_from {
    ($variant:ident: $($type:ty)+) => {$(
        impl From<$type> for Value<'_> {
            #[inline]
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}

value_from!(Whole: bool u8 u16 u32 u64 i8 i16 i32 i64);
value_from!(Real: f32 f64);

#[test]
fn a_table_is_read_as_its_csv_is() {
    use Value::{Real, Text, Whole};
    let plain = Options { ends: crate::Ends::Given, keep_symbols: true, ..Options::default() };
    let costs = Options { costs: true, keep_symbols: false, ..plain.clone() };
    let tiles =
        Options { open: vec!["7".into()], others: Some(crate::Others::Wall), ..plain.clone() };
    let tables = [
        ("3,1,0\n0,1,G", [Whole(3), true.into(), Real(0.0), false.into(), Real(1.0), Text("G")]),
        ("S,,#\n#,,G", [Text("S"), Text(""), Text("#"), Text("#"), Text(" "), Text("G")]),
        (
            "7,2.5,-1\n900,inf,7",
            [Whole(7), Real(2.5), Whole(-1), Whole(900), Real(f64::INFINITY), Real(7.0)],
        ),
        ("7,-900,2\n1e30,7,7", [Whole(7), Whole(-900), Text("2"), Real(1e30), Whole(7), Whole(7)]),
    ];
    let outcome = |(csv, values): (&str, [Value; 6]), options| {
        let mut table = Table::new(options, 3, 2).unwrap();
        let ours = table.extend(values).and_then(|()| table.finish());
        let ours = ours.map(|it| (it.maze, it.symbols)).map_err(|error| error.message);
        let theirs = crate::read(csv.as_bytes(), options);
        assert_eq!(ours, theirs.map(|it| (it.maze, it.symbols)).map_err(|error| error.message));
        ours.is_ok()
    };
    assert_eq!(tables.map(|table| outcome(table, &plain)), [true, true, false, false]);
    assert_eq!([0, 2, 3].map(|at| outcome(tables[at], &costs)), [false, true, false]);
    assert!(outcome(tables[2], &tiles));
}
