//! Which moves are legal, and the order in which a search tries them.

use std::ops::{BitAnd, BitOr, Not};
use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Connectivity, Direction, Grid, Point, UnknownName};

crate::named_enum! {
    /// Which path a search returns.
    #[derive(Default)]
    pub enum Search {
        /// A cheapest path. On a maze with no costs, it is the path of `Bfs`.
        #[default]
        Cheapest = "cheapest",
        /// A shortest path: the one that a first-in first-out search finds. It ignores cell costs.
        Bfs = "bfs",
        /// The first path that the recursive search finds.
        Dfs = "dfs",
        /// The cheapest path that Dijkstra's algorithm finds.
        Dijkstra = "dijkstra",
        /// The cheapest path that A* finds. Its heuristic is the cost to the nearest goal if there
        /// were no walls, and every cell were as cheap as the cheapest.
        Astar = "astar",
        /// The path of greedy best-first search, which always visits the queued cell that is nearest
        /// to a goal, walls aside. It ignores cell costs, and its path may not be the shortest.
        Greedy = "greedy",
    }
}

impl Search {
    /// Its name in prose, and over a drawing.
    pub fn title(self) -> &'static str {
        match self {
            Self::Cheapest => "Cheapest",
            Self::Bfs => "BFS",
            Self::Dfs => "DFS",
            Self::Dijkstra => "Dijkstra",
            Self::Astar => "A*",
            Self::Greedy => "Greedy",
        }
    }

    /// Whether it is one of the textbook searches that keep a priority queue.
    pub fn has_priorities(self) -> bool {
        matches!(self, Self::Dijkstra | Self::Astar | Self::Greedy)
    }

    /// Whether it is guided by an estimate of the cost to a goal.
    pub fn has_heuristic(self) -> bool {
        matches!(self, Self::Astar | Self::Greedy)
    }
}

crate::named_enum! {
    /// The moves that are allowed, and their costs.
    #[derive(Default)]
    pub enum Moves {
        /// Up, down, left and right.
        #[default]
        Four = "4",
        /// Diagonals too, at a cost of 1.
        Eight = "8",
        /// Diagonals too, at a cost of √2.
        Octile = "octile",
    }
}

crate::named_enum! {
    /// How many of the two cells beside a diagonal move may be walls.
    pub enum Corners {
        /// Both.
        Squeeze = "squeeze",
        /// One.
        Cut = "cut",
        /// Neither.
        Avoid = "avoid",
    }
}

/// The order in which moves are tried: each direction once.
///
/// It is written as `D,L,R,U`. An order that names no diagonal is followed by `DL,DR,UL,UR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    all: [Direction; 8],
    straight: [Direction; 4],
}

/// A list of directions that is not an order.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OrderError {
    /// A word is not a direction.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// A direction comes twice.
    #[error("{0} comes twice in the order")]
    Repeated(Direction),
    /// A direction is left out.
    #[error("the order leaves out {0}: name the four straight moves, or all eight")]
    Missing(Direction),
}

/// Everything that decides where one move can lead and which is tried first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rules {
    /// The moves that are allowed.
    pub moves: Moves,
    /// What a diagonal move may pass. Left out, it is the default of [`Rules::corner_rule`].
    pub corners: Option<Corners>,
    /// The order in which moves are tried.
    pub order: Order,
}

impl Rules {
    /// Four moves in the default order.
    pub const FOUR: Self = Self::new(Moves::Four);
    /// Eight moves that squeeze between walls.
    pub const EIGHT: Self = Self::new(Moves::Eight);
    /// Octile moves that avoid corners, as in the Moving AI benchmarks.
    pub const OCTILE: Self = Self::new(Moves::Octile);

    /// These moves, with their usual corner rule and the default order.
    pub const fn new(moves: Moves) -> Self {
        Self { moves, corners: None, order: Order::DEFAULT }
    }

    /// The same rules with this corner rule.
    pub const fn with_corners(self, corners: Corners) -> Self {
        Self { corners: Some(corners), ..self }
    }

    /// The corner rule in force. By default eight moves squeeze, and octile moves avoid corners.
    #[inline]
    pub const fn corner_rule(&self) -> Corners {
        match (self.corners, self.moves) {
            (Some(corners), _) => corners,
            (None, Moves::Eight) => Corners::Squeeze,
            (None, Moves::Four | Moves::Octile) => Corners::Avoid,
        }
    }

    /// Whether there are diagonal moves.
    #[inline]
    pub const fn has_diagonals(&self) -> bool {
        !matches!(self.moves, Moves::Four)
    }

    /// Which neighbours are connected. Only a squeeze joins cells that straight moves do not.
    pub fn connectivity(&self) -> Connectivity {
        let squeezes = self.has_diagonals() && self.corner_rule() == Corners::Squeeze;
        if squeezes { Connectivity::Eight } else { Connectivity::Four }
    }

    /// The four or eight directions, in the order in which they are tried.
    #[inline]
    pub const fn directions(&self) -> &[Direction] {
        if self.has_diagonals() { &self.order.all } else { &self.order.straight }
    }

    /// Whether a move from the open cell `from` is legal. A legal move is legal backwards too.
    #[inline]
    pub fn allows(&self, grid: &Grid, from: Point, direction: Direction) -> bool {
        let to = from.step(direction);
        if !grid.is_open(to) {
            return false;
        }
        let beside = |x, y| grid.is_open(Point::new(x, y));
        !direction.is_diagonal()
            || self.has_diagonals()
                && self.corner_rule().passable(beside(from.x, to.y), beside(to.x, from.y))
    }

    /// The same for the 64 cells of a [`Grid::row_word`]: those that are open and may make the move.
    #[inline]
    #[doc(hidden)]
    pub fn allows_word(&self, grid: &Grid, first: Point, direction: Direction) -> u64 {
        let (dx, dy) = direction.delta();
        let open = |dx: i32, dy: i32| {
            let (x, y) = (first.x.wrapping_add_signed(dx + 1), first.y.wrapping_add_signed(dy));
            grid.row_word_from_left(Point::new(x, y))
        };
        let ends = open(0, 0) & open(dx, dy);
        match (direction.is_diagonal(), self.has_diagonals()) {
            (false, _) => ends,
            (true, true) => ends & self.corner_rule().passable(open(0, dy), open(dx, 0)),
            (true, false) => 0,
        }
    }
}

impl Corners {
    /// The corner rule for one diagonal move, or for a word or vector of them: given which cells on
    /// one side are open and which on the other, the moves that may pass.
    #[inline(always)]
    pub fn passable<Mask>(self, one_side: Mask, other_side: Mask) -> Mask
    where
        Mask: Copy + BitAnd<Output = Mask> + BitOr<Output = Mask> + Not<Output = Mask>,
    {
        match self {
            Self::Squeeze => one_side | !one_side,
            Self::Cut => one_side | other_side,
            Self::Avoid => one_side & other_side,
        }
    }
}

impl Order {
    /// `D,L,R,U,DL,DR,UL,UR`.
    pub const DEFAULT: Self = Self {
        all: Direction::ALL,
        straight: [Direction::Down, Direction::Left, Direction::Right, Direction::Up],
    };

    /// The order of the four straight directions, or of all eight.
    pub fn new(directions: &[Direction]) -> Result<Self, OrderError> {
        let mut all = directions.to_vec();
        if !all.iter().any(|direction| direction.is_diagonal()) {
            all.extend(&Direction::ALL[4..]);
        }
        if let Some(at) = (0..all.len()).find(|&at| all[..at].contains(&all[at])) {
            return Err(OrderError::Repeated(all[at]));
        }
        if let Some(missing) = Direction::ALL.into_iter().find(|wanted| !all.contains(wanted)) {
            return Err(OrderError::Missing(missing));
        }
        let straight: Vec<_> = all.iter().copied().filter(|d| !d.is_diagonal()).collect();
        Ok(Self {
            all: std::array::from_fn(|at| all[at]),
            straight: std::array::from_fn(|at| straight[at]),
        })
    }
}

impl Default for Order {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let words = text.split([',', ' ']).filter(|word| !word.is_empty());
        Self::new(&words.map(str::parse).collect::<Result<Vec<_>, _>>()?)
    }
}

crate::serde_as_text!(Order);

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.all.map(Direction::name).join(","))
    }
}
