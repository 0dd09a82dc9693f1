//! Queries on a map with costs, which go to the engines for a single search.

use mazeway_grid::{Cost, Maze, Point, Search, Segment};

use super::map::Map;

/// A copy of the map, which takes the ends of each query in turn.
pub(super) struct WeightedSearch(Maze);

impl WeightedSearch {
    pub(super) fn new(map: &Map) -> Self {
        Self(map.maze.clone())
    }

    /// Catches up with a map in which `position` has just been opened or walled up.
    pub(super) fn note_edit(&mut self, map: &Map, position: Point) {
        self.0.grid.set_open(position, map.maze.grid.is_open(position));
    }

    /// The cost and the moves of a cheapest path.
    pub(super) fn search(
        &mut self,
        map: &Map,
        from: Point,
        to: Point,
    ) -> Option<(Cost, Vec<Segment>)> {
        (self.0.starts, self.0.goals) = (vec![from], vec![to]);
        let path = crate::path(&self.0, &map.rules, Search::Cheapest)?;
        Some((path.cost(map.rules.moves), path.into_segments()))
    }
}
