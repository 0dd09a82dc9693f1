//! What the caller knows about the input.

mod field;
mod lists;

use std::collections::BTreeMap;

use mazeway_grid::{Cost, Point, named_enum};
use serde::{Deserialize, Serialize};

pub use self::field::Field;

/// How to read a file. The default detects everything. It is the `[input]` table of a profile.
///
/// A list of symbols that is not empty replaces the default symbols of its kind, and its symbols
/// lose their default meanings. If only one of `wall` and `open` is named, the grid's
/// remaining symbol is the other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
pub struct Options {
    /// What one case holds, in order. With none, it is a grid that may have a header.
    ///
    /// With no `grid`, the board is all wall if there is a `floors` field, and otherwise all open.
    #[serde(with = "lists::names")]
    pub fields: Vec<Field>,
    /// How cases follow one another.
    pub cases: Framing,
    /// The format of the grid.
    pub format: Option<Format>,
    /// The numbers in front of the grid. They replace the sizes among [`Options::fields`].
    pub header: Option<Header>,
    /// Whether a cell is a character or a token.
    pub cell: Option<Cell>,
    /// Whether a grid with no size, on one line and with a square number of cells, is a square.
    pub square_line: bool,
    /// The symbols of a wall. By default it is one of `1 # █ X * %`.
    #[serde(deserialize_with = "lists::symbols")]
    pub wall: Vec<String>,
    /// The symbols of an open cell. By default it is one of `0 . O`, space, and `-` among `#`.
    #[serde(deserialize_with = "lists::symbols")]
    pub open: Vec<String>,
    /// The symbols of a start. By default it is one of `3 S s A P`.
    #[serde(deserialize_with = "lists::symbols")]
    pub start_mark: Vec<String>,
    /// The symbols of a goal. By default it is one of `4 G g E e F B`. If the list is the same as
    /// `start_mark`, the first marker in reading order is the start.
    #[serde(deserialize_with = "lists::symbols")]
    pub goal_mark: Vec<String>,
    /// What every symbol that no setting names is. It turns the default symbols off.
    pub others: Option<Others>,
    /// Whether every number in the grid is its cell's cost. `#`, `inf`, `nan` and negative numbers
    /// are then walls, and `0` is an error unless `wall` or `cost` names it.
    pub costs: bool,
    /// The costs of single symbols, which are open. Other floor costs 1.
    pub cost: BTreeMap<String, Cost>,
    /// The number of rows, if it is fixed and no field gives it.
    pub rows: Option<u32>,
    /// The number of columns, likewise.
    pub cols: Option<u32>,
    /// Whether the start is open, whatever its symbol.
    pub open_start: bool,
    /// The layer of a Tiled map, or the sheet of a workbook, by name or by number from 1.
    pub layer: Option<String>,
    /// Whether a picture of a rectangular maze is read as its cells, and not as pixels.
    pub cells: bool,
    /// Whether several cells may be marked as starts or as goals. Left out, they may.
    pub many_marks: Option<bool>,
    /// Which coordinate comes first in the fields that name a cell.
    pub axes: Axes,
    /// What those fields call the first row and the first column.
    pub base: Base,
    /// In a picture, the brightness below which a pixel is wall.
    pub threshold: Option<u8>,
    /// Starts that replace the file's own.
    pub from: Vec<Point>,
    /// Goals that replace the file's own.
    pub to: Vec<Point>,
    /// What to do about an end that neither the file nor the caller gives.
    #[serde(skip)]
    pub ends: Ends,
    /// Whether to keep each cell's symbol, in [`Parsed::symbols`](crate::Parsed::symbols).
    #[serde(skip)]
    pub keep_symbols: bool,
    /// Symbols that are open because puzzle rules name them, unless another setting names them too.
    /// They lose their default meanings, but unlike `open` they leave the default floor in force.
    #[serde(skip)]
    pub also_open: Vec<String>,
}

named_enum! {
    /// What a symbol that no setting names is.
    pub enum Others {
        /// A wall.
        Wall = "wall",
        /// An open cell.
        Open = "open",
    }
}

named_enum! {
    /// The number of the first row and of the first column.
    #[derive(Default)]
    pub enum Base {
        /// They are counted from 0.
        Zero = "0",
        /// They are counted from 1.
        #[default]
        One = "1",
    }
}

named_enum! {
    /// A way to write a maze down.
    pub enum Format {
        /// `01000`: a digit a cell.
        Digits = "digits",
        /// `0 1 0` or `0,1,0`.
        Separated = "separated",
        /// `#..#`: a character a cell.
        Characters = "characters",
        /// `[[0, 1], [0, 0]]`, as programming languages write it.
        Array = "array",
        /// Walls drawn between cells: `+--+`, `┌──┐` or `|__|`.
        Walls = "walls",
        /// A Moving AI `.map` file.
        Map = "map",
        /// PNG, JPEG, BMP or PGM.
        Picture = "picture",
        /// `D53`: a hexadecimal digit a cell, whose bits are its walls.
        Hex = "hex",
        /// A micromouse `.num` file: a line a cell, with its coordinates and its walls.
        Num = "num",
        /// A micromouse `.maz` file: a byte a cell, whose bits are its walls.
        Maz = "maz",
        /// A NumPy `.npy` array.
        Npy = "npy",
        /// An Excel `.xlsx` workbook.
        Xlsx = "xlsx",
        /// A Tiled map, as `.tmx` or `.tmj`.
        Tiled = "tiled",
        /// A ROS `map.yaml`, and the picture that it names.
        Ros = "ros",
    }
}

named_enum! {
    /// The numbers that give a grid's size.
    pub enum Header {
        /// There are none.
        None = "none",
        /// The side of a square.
        Size = "size",
        /// Columns, then rows.
        WidthHeight = "width-height",
        /// Rows, then columns.
        RowsCols = "rows-cols",
    }
}

named_enum! {
    /// How cases follow one another.
    #[derive(Default)]
    pub enum Framing {
        /// There is one.
        #[default]
        One = "one",
        /// Their number comes first.
        Counted = "counted",
        /// They end at a size of zero, such as `0 0`, or with the input.
        UntilZero = "until-zero",
        /// They end with the input.
        UntilEnd = "until-end",
    }
}

named_enum! {
    /// How much text one cell is.
    pub enum Cell {
        /// One character, with or without separators.
        Character = "character",
        /// Everything up to the next separator, such as `-1`.
        Token = "token",
    }
}

named_enum! {
    /// The order of a cell's two coordinates.
    #[derive(Default)]
    pub enum Axes {
        /// The row, then the column.
        #[default]
        RowCol = "row-col",
        /// The column, then the row.
        ColRow = "col-row",
    }
}

named_enum! {
    /// What to do about an end that no marker, field or caller gives.
    #[derive(Default)]
    pub enum Ends {
        /// Look for gaps in the outer wall, a micromouse maze and open corners, or else fail.
        #[default]
        Detect = "detect",
        /// Look in the same places, but leave it out rather than fail.
        Optional = "optional",
        /// Take the top left or the bottom right, wall or not. Only markers that
        /// [`Options::start_mark`] and [`Options::goal_mark`] name are markers.
        Corners = "corners",
        /// Leave it out: the maze may have no starts or no goals.
        Given = "given",
    }
}
