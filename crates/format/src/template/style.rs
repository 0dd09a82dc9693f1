//! How the cells and the moves of a path are written.

use std::str::FromStr;

use mazeway_grid::{Direction, Moves, Point};

use super::parse::{TemplateError, split_placeholders};
use crate::table::TableStyle;

/// How `{path}` and `{moves}` are written. The default is `x y` a line, and `DDRR`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Style {
    /// One cell.
    pub cell: CellStyle,
    /// The number of the first row and of the first column.
    pub base: u32,
    /// The text between two cells.
    pub cell_separator: String,
    /// The name of each direction, in the order of [`Direction::ALL`].
    pub letters: [String; 8],
    /// The text between two moves. Left out, it is nothing for four moves and a space for more.
    pub move_separator: Option<String>,
    /// Whether the path is written from the goal to the start.
    pub reverse: bool,
    /// How `{table}` and `{grid}` are written.
    pub table: TableStyle,
    /// In `{grid}`, the symbol for the cells within reach, or for those between a path's ends.
    pub paint: Option<String>,
    /// In `{grid}`, the symbol for the other open cells.
    pub paint_others: Option<String>,
    /// The order of `{sizes}`.
    pub size_order: SizeOrder,
    /// What stands between two of `{sizes}`.
    pub list_separator: String,
}

mazeway_grid::named_enum! {
    /// The order in which the sizes of regions are listed.
    #[derive(Default)]
    pub enum SizeOrder {
        /// The smallest first.
        #[default]
        Rising = "rising",
        /// The largest first.
        Falling = "falling",
        /// By the first cell of each region, in reading order.
        Reading = "reading",
    }
}

/// The text of one cell, parsed from a template such as `({row},{col})`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellStyle {
    pub(crate) before: String,
    pub(crate) between: String,
    pub(crate) after: String,
    pub(crate) row_first: bool,
}

impl Style {
    /// One cell as text. It may lie outside every grid, as a cell that was read back can.
    pub fn format_cell(&self, cell: Point) -> String {
        let CellStyle { before, between, after, .. } = &self.cell;
        let [first, second] =
            self.cell.in_order([cell.x, cell.y]).map(|n| n.wrapping_add(self.base).cast_signed());
        format!("{before}{first}{between}{second}{after}")
    }

    pub(crate) fn move_separator(&self, moves: Moves) -> &str {
        self.move_separator.as_deref().unwrap_or(if moves == Moves::Four { "" } else { " " })
    }
}

impl Default for Style {
    fn default() -> Self {
        Self {
            cell: CellStyle::column_first("", " ", ""),
            base: 0,
            cell_separator: "\n".into(),
            letters: Direction::ALL.map(|direction| direction.name().into()),
            move_separator: None,
            reverse: false,
            table: TableStyle::default(),
            paint: None,
            paint_others: None,
            size_order: SizeOrder::default(),
            list_separator: "\n".into(),
        }
    }
}

impl CellStyle {
    /// The column and then the row, with this text round them.
    pub fn column_first(before: &str, between: &str, after: &str) -> Self {
        Self {
            before: before.into(),
            between: between.into(),
            after: after.into(),
            row_first: false,
        }
    }

    /// The row and then the column, with this text round them.
    pub fn row_first(before: &str, between: &str, after: &str) -> Self {
        Self { row_first: true, ..Self::column_first(before, between, after) }
    }

    /// Turns `[x, y]` into the order of the text, and back.
    #[inline]
    pub(crate) fn in_order<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.row_first { [y, x] } else { [x, y] }
    }
}

impl FromStr for CellStyle {
    type Err = TemplateError;

    fn from_str(text: &str) -> Result<Self, TemplateError> {
        let (texts, names) = split_placeholders(text)?;
        match (&texts[..], &names[..]) {
            ([before, between, after], ["row", "col"] | ["col", "row"]) if !between.is_empty() => {
                Ok(Self {
                    row_first: names[0] == "row",
                    ..Self::column_first(before, between, after)
                })
            }
            _ => Err(TemplateError::Cell),
        }
    }
}
