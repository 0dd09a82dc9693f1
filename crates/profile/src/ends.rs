//! Ends that a problem names by where they lie.

use mazeway_grid::{Maze, Point, named_enum};

named_enum! {
    /// Where a path may start or end.
    #[derive(Default)]
    pub enum EndRule {
        /// Where the input says.
        #[default]
        Given = "given",
        /// Any border cell that is not a start.
        Border = "border",
        /// Any border cell.
        Edge = "edge",
        /// Any cell.
        Anywhere = "anywhere",
        /// Any cell of the first row.
        Top = "top",
        /// Any cell of the last row.
        Bottom = "bottom",
        /// Any cell of the first column.
        Left = "left",
        /// Any cell of the last column.
        Right = "right",
        /// That corner.
        TopLeft = "top-left",
        /// That corner.
        TopRight = "top-right",
        /// That corner.
        BottomLeft = "bottom-left",
        /// That corner.
        BottomRight = "bottom-right",
    }
}

impl EndRule {
    /// Its cells in a maze of so many levels, in reading order. A corner may be a wall, but the other
    /// rules give only open cells.
    pub fn cells(self, maze: &Maze, levels: u32) -> Vec<Point> {
        let (right, bottom, rows) = (maze.width() - 1, maze.height() - 1, maze.height() / levels);
        let row = |y: u32| {
            let (is_top, is_bottom) = (y.is_multiple_of(rows), y % rows == rows - 1);
            let (columns, stride) = match self {
                Self::Left => (0..1, 1),
                Self::Right => (right..right + 1, 1),
                Self::Top if !is_top => (0..0, 1),
                Self::Bottom if !is_bottom => (0..0, 1),
                Self::Border | Self::Edge if !is_top && !is_bottom => (0..right + 1, right.max(1)),
                _ => (0..right + 1, 1),
            };
            columns.step_by(stride as usize).map(move |x| Point::new(x, y))
        };
        let mut cells = match self {
            Self::Given => return Vec::new(),
            Self::TopLeft => return vec![Point::new(0, 0)],
            Self::TopRight => return vec![Point::new(right, 0)],
            Self::BottomLeft => return vec![Point::new(0, bottom)],
            Self::BottomRight => return vec![Point::new(right, bottom)],
            _ => Vec::from_iter((0..=bottom).flat_map(row).filter(|&cell| maze.is_open(cell))),
        };
        if self == Self::Border {
            let starts: std::collections::HashSet<_> = maze.starts.iter().collect();
            cells.retain(|cell| !starts.contains(cell));
        }
        cells
    }
}
