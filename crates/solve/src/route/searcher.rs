//! One thread's view of a router, which sends each query to the right engine.

use std::sync::Arc;

use mazeway_grid::{Cost, Moves, Point, Segment};

use super::{
    Prepared, Route, Router, index::IndexSearch, jps::JpsSearch, jump_grid::JumpGrid,
    landmarks::Landmarks, map::Map, weighted::WeightedSearch,
};

/// One thread's working memory for queries. It shares the map and index that its [`Router`] had
/// when it was made, and may outlive the router.
///
/// An end that is a wall or outside the map has no path. The same query always gets the same route.
pub struct Searcher {
    pub(super) map: Arc<Map>,
    pub(super) memory: Memory,
}

/// The part of a searcher that outlasts an edit.
pub(super) struct Memory {
    engine: Engine,
    segments: Vec<Segment>,
    points: Vec<Point>,
}

enum Engine {
    Jps(Box<JpsSearch>, Option<Arc<Landmarks>>),
    Indexed(Box<IndexSearch>),
    Weighted(Box<WeightedSearch>),
}

impl Searcher {
    pub(super) fn new(Router { map, index }: &Router) -> Self {
        // Enough for most routes. A longer one grows the buffers.
        let capacity = 16 * (map.maze.width() + map.maze.height()).min(1 << 16) as usize;
        let (segments, points) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        let engine = Engine::new(map, index.clone());
        Self { map: map.clone(), memory: Memory { engine, segments, points } }
    }

    /// [`Searcher::exact_cost`] as a float, which rounds a whole cost above 2^53.
    pub fn cost(&mut self, from: Point, to: Point) -> Option<f64> {
        self.exact_cost(from, to).map(Cost::value)
    }

    /// The cost of a cheapest path: that of each cell that it enters, times √2 for an octile
    /// diagonal. On a map without costs a cell costs 1.
    pub fn exact_cost(&mut self, from: Point, to: Point) -> Option<Cost> {
        self.memory.engine.search(&self.map, from, to, None)
    }

    /// A cheapest path.
    pub fn route(&mut self, from: Point, to: Point) -> Option<Route<'_>> {
        let Memory { engine, segments, points } = &mut self.memory;
        segments.clear();
        let cost = engine.search(&self.map, from, to, Some(segments))?;
        Some(Route { cost, start: from, segments, points })
    }
}

impl Memory {
    /// Catches up with a map in which `cell` has just been opened or walled up.
    pub(super) fn note_edit(&mut self, map: &Map, cell: Point) {
        let position = map.maze.frame.to_grid(cell);
        match (&mut self.engine, &map.jump_grid) {
            (Engine::Jps(jps, None), Some(grid)) => jps.note_edit(grid, position),
            (Engine::Weighted(weighted), _) => weighted.note_edit(map, position),
            (engine, _) => *engine = Engine::new(map, Prepared::None),
        }
    }
}

impl Engine {
    fn new(map: &Map, index: Prepared) -> Self {
        match (index, &map.jump_grid) {
            (Prepared::Hierarchy(index), _) => Self::Indexed(IndexSearch::new(index).into()),
            (Prepared::Landmarks(it), Some(grid)) => {
                Self::Jps(JpsSearch::uncached(grid).into(), Some(it))
            }
            (Prepared::None, Some(grid)) => Self::Jps(JpsSearch::new(grid).into(), None),
            (_, None) => Self::Weighted(WeightedSearch::new(map).into()),
        }
    }

    /// Returns the cost of a cheapest path, and writes the path to the empty `segments`, if given.
    #[inline(always)]
    fn search(
        &mut self,
        map: &Map,
        from: Point,
        to: Point,
        segments: Option<&mut Vec<Segment>>,
    ) -> Option<Cost> {
        let ends = map.locate(from, to)?;
        let wasted_work = match (self, &map.jump_grid) {
            (Self::Indexed(indexed), Some(grid)) => {
                let (cost, via) = indexed.search(grid, ends);
                if let Some(segments) = segments {
                    indexed.trace(grid, ends, via, segments);
                }
                return Some(in_moves(map, grid, cost));
            }
            (Self::Jps(jps, landmarks), Some(grid)) => {
                let arrival = match landmarks {
                    Some(landmarks) => jps.search(grid, &ends[..1], &landmarks.goal(ends[1])),
                    None => jps.search(grid, &ends[..1], &ends[1]),
                };
                if let Some(arrival) = arrival {
                    if let Some(segments) = segments {
                        jps.trace(grid, arrival, segments);
                    }
                    return Some(in_moves(map, grid, arrival.cost));
                }
                jps.work()
            }
            (Self::Weighted(weighted), _) => {
                if let Some((cost, moves)) = weighted.search(map, from, to) {
                    if let Some(segments) = segments {
                        *segments = moves;
                    }
                    return Some(cost);
                }
                // It may have searched the whole map.
                map.maze.grid.bits().len() as u64
            }
            _ => unreachable!("an engine is made for its map"),
        };
        map.reachability.note_failure(&map.maze.grid, wasted_work);
        None
    }
}

/// Converts a cost in the grid's metric to moves between cells.
#[inline]
fn in_moves(map: &Map, grid: &JumpGrid, cost: u64) -> Cost {
    let moves = grid.metric.value(cost) / f64::from(grid.frame.pitch());
    if map.rules.moves == Moves::Octile { Cost::Real(moves) } else { Cost::Whole(moves as u64) }
}
