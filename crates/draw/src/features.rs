//! What a maze has besides walls, costs and ends: special cells, levels, fire and a margin.

use mazeway_grid::{Distances, Grid, Layer, Maze, Point};

use crate::palette::Colour;

/// What the rules add to a drawing. The default adds nothing.
#[derive(Clone, Debug, Default)]
pub struct Features<'a> {
    /// For each cell, an index into `marks`.
    pub symbols: Option<&'a Layer<u32>>,
    /// How the cells of each symbol are marked, if they are.
    pub marks: Vec<Option<Mark>>,
    /// The rows of cells in one level, if there are several levels.
    pub level_height: Option<u32>,
    /// The time at which a hazard reaches each cell.
    pub hazard_times: Option<Distances>,
    /// The real walls, if those of the maze were grown to suit a wide agent.
    pub real_walls: Option<&'a Grid>,
    /// Whether a move may slide over any floor, and not only over ice.
    pub slides: bool,
    /// Whether a path may go through walls.
    pub breaks_walls: bool,
}

/// How a special cell is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its shape and colour.
    pub kind: MarkKind,
    /// What is written on it. It may be any text.
    pub label: String,
}

/// A kind of special cell. Marks with the same number have the same colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    /// A coloured disc.
    Key(usize),
    /// A coloured square.
    Door(usize),
    /// A coloured diamond.
    Portal(usize),
    /// A red disc, where a hazard starts.
    Hazard,
    /// Pale blue floor, with `~` for a label.
    Ice,
    /// A white square, for stairs, a one-way cell or a refill.
    Sign,
    /// The label alone, for a cell whose value matters.
    Value,
}

pub(crate) static NO_FEATURES: Features = Features {
    symbols: None,
    marks: Vec::new(),
    level_height: None,
    hazard_times: None,
    real_walls: None,
    slides: false,
    breaks_walls: false,
};

impl Features<'_> {
    #[inline]
    pub(crate) fn mark(&self, cell: Point) -> Option<&Mark> {
        self.marks.get(*self.symbols?.get(cell)? as usize)?.as_ref()
    }

    /// Every marked cell, in reading order.
    pub(crate) fn marked(&self, maze: &Maze) -> impl Iterator<Item = (Point, &Mark)> {
        let cells = self.symbols.map(|_| maze.cells()).into_iter().flatten();
        cells.filter_map(|cell| Some((cell, self.mark(cell)?)))
    }

    /// The first row of cells of each level but the first.
    pub(crate) fn level_tops(&self, maze: &Maze) -> impl DoubleEndedIterator<Item = u32> + use<> {
        let height = self.level_height.unwrap_or(maze.height()).max(1);
        (1..maze.height() / height).map(move |level| level * height)
    }
}

impl MarkKind {
    /// The colour behind its label, if it has one of its own.
    pub(crate) fn colour(self) -> Option<Colour> {
        match self {
            Self::Key(number) | Self::Door(number) | Self::Portal(number) => {
                Some(Colour::category(number))
            }
            Self::Hazard => Some(Colour::FIRE),
            Self::Sign => Some(Colour::MARGIN),
            Self::Ice | Self::Value => None,
        }
    }
}
