//! What a router and its searchers know about the map, apart from any index.

use std::sync::Arc;

use mazeway_grid::{Cost, Maze, Point, Rules};

use super::{jump_grid::JumpGrid, reachability::Reachability};

#[derive(Clone)]
pub(super) struct Map {
    /// Without its ends.
    pub(super) maze: Maze,
    pub(super) rules: Rules,
    pub(super) layout: Layout,
    pub(super) reachability: Reachability,
    is_edited: bool,
}

/// What the search without an index needs.
#[derive(Clone)]
pub(super) enum Layout {
    Uniform(Box<JumpGrid>),
    Weighted {
        /// No open cell costs less.
        least_cost: f64,
    },
}

impl Map {
    pub(super) fn new(maze: &Maze, rules: &Rules) -> Self {
        let maze = Maze { starts: Vec::new(), goals: Vec::new(), ..maze.clone() };
        let layout = match &maze.costs {
            None => Layout::Uniform(Box::new(JumpGrid::new(&maze, rules, &[]))),
            Some(costs) => {
                let open = maze.grid.points().filter(|&cell| maze.is_open(cell));
                let costs = open.map(|cell| costs.get(cell).value());
                Layout::Weighted { least_cost: costs.fold(f64::MAX, f64::min) }
            }
        };
        let reachability =
            Reachability::new(&maze.grid, maze.frame.grid_rules(rules).connectivity());
        Self { maze, rules: *rules, layout, reachability, is_edited: false }
    }

    /// The same map as if it had never been edited, which an index requires.
    pub(super) fn rebuilt(self: &Arc<Self>) -> Arc<Self> {
        if self.is_edited { Arc::new(Self::new(&self.maze, &self.rules)) } else { self.clone() }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.maze.width() as usize * self.maze.height() as usize
    }

    /// The positions of two cells, unless it is known that no path joins them.
    #[inline]
    pub(super) fn locate(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let are_open = self.maze.is_open(from) && self.maze.is_open(to);
        let ends = are_open.then(|| [from, to].map(|cell| self.maze.frame.to_grid(cell)))?;
        self.reachability.may_connect(ends).then_some(ends)
    }

    pub(super) fn set_open(&mut self, cell: Point, open: bool) {
        let position = self.maze.frame.to_grid(cell);
        self.maze.grid.set_open(position, open);
        self.reachability.note_edit(&self.maze.grid, position);
        self.is_edited = true;
        match &mut self.layout {
            Layout::Uniform(grid) => grid.set_open(position, open),
            Layout::Weighted { least_cost } => {
                let cost = self.maze.costs.as_ref().map_or(Cost::Whole(1), |it| it.get(cell));
                *least_cost = least_cost.min(cost.value());
            }
        }
    }
}
