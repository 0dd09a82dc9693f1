//! Works out which cells an edit changes, on a map that may have water or a wide agent.

use mazeway_grid::{Grid, Point};

use crate::Instance;

pub(super) struct EditedMap {
    pub(super) instance: Instance,
    /// The other terrain before any edit, so that a cell that is opened again returns to it.
    other_terrain: Option<Grid>,
}

impl EditedMap {
    pub(super) fn new(map: &Instance) -> Self {
        let instance = Instance { picture: None, ..map.clone() };
        Self { instance, other_terrain: map.other_terrain.clone() }
    }

    /// 1 if a cell belongs to the instance's other terrain, and otherwise 0.
    #[inline]
    pub(super) fn terrain(&self, cell: Point) -> usize {
        usize::from(self.other_terrain.as_ref().is_some_and(|grid| grid.is_open(cell)))
    }

    /// Why a cell cannot be edited, if it cannot.
    pub(super) fn edit_error(&self, cell: Point) -> Option<String> {
        let maze = &self.instance.maze;
        let (width, height) = (maze.width(), maze.height());
        (!maze.contains(cell)).then(|| format!("the cell is outside the {width}×{height} map"))
    }

    /// Edits a cell of the map. `changed` is told the terrain of each cell that changes as a result,
    /// the cell, and whether it is now open.
    pub(super) fn set_open(
        &mut self,
        cell: Point,
        open: bool,
        mut changed: impl FnMut(usize, Point, bool),
    ) {
        let terrain = self.terrain(cell);
        let Instance { maze, other_terrain, .. } = &mut self.instance;
        let frame = maze.frame;
        let grid = other_terrain.as_mut().filter(|_| terrain == 1).unwrap_or(&mut maze.grid);
        let mut set = |position, open| {
            if grid.is_open(position) != open {
                grid.set_open(position, open);
                changed(terrain, frame.to_cell(position), open);
            }
        };
        set(frame.to_grid(cell), open);
    }
}
