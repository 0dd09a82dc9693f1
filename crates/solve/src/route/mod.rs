//! Many queries on one map.
//!
//! A [`Router`] is built once for a map and shared between threads. Each thread takes a
//! [`Searcher`] from it, which allocates nothing once warm. Answers are exact under every move and
//! corner rule. Without an index a query is a jump point search. The index is a subgoal graph, its
//! contraction hierarchy and hub labels.
//!
//! ```
//! use mazeway_grid::{Components, Maze, Point, Rules};
//! use mazeway_solve::route::Router;
//!
//! let map = Maze::without_ends("..#.. ..#.. .....".parse().unwrap());
//! let mut searcher = Router::new(&map, &Rules::OCTILE).searcher();
//! let route = searcher.route(Point::new(0, 0), Point::new(4, 0)).unwrap();
//! assert_eq!(format!("{:.3}", route.cost()), "6.828");
//! assert_eq!(route.cells().len(), 7);
//! ```

mod break_even;
mod index;
mod jps;
mod jump_grid;
mod result;
mod single_search;

use std::sync::Arc;

use mazeway_grid::{Components, Maze, Point, Rules, Segment};

pub use self::{
    index::budget::Limits,
    result::{OwnedRoute, Route},
    single_search::cheapest_path,
};
use self::{
    index::{Index, IndexSearch},
    jps::JpsSearch,
    jump_grid::JumpGrid,
};

/// A map, ready for queries. It does not borrow the maze, and clones share their memory.
#[derive(Clone)]
pub struct Router {
    map: Arc<Map>,
    index: Option<Arc<Index>>,
}

/// One thread's working memory for queries. It shares the map and index that its [`Router`] had
/// when it was made, and may outlive the router.
///
/// An end that is a wall or outside the map has no path. The same query always gets the same route.
pub struct Searcher {
    map: Arc<Map>,
    engine: Engine,
    segments: Vec<Segment>,
    points: Vec<Point>,
}

mazeway_grid::named_enum! {
    /// The kind of index that a router has, from the slowest queries to the fastest.
    pub enum Preparation {
        /// No index. A query is a jump point search.
        None = "none",
        /// A contraction hierarchy. A query is two short searches.
        Hierarchy = "hierarchy",
        /// Hub labels too. A query compares a few lists.
        Labels = "labels",
    }
}

struct Map {
    grid: JumpGrid,
    /// The connected components, so that "no path" needs no search.
    components: Components,
    /// In cells.
    size: (u32, u32),
}

enum Engine {
    Jps(Box<JpsSearch>),
    Indexed(Box<IndexSearch>),
}

impl Router {
    /// A router without an index, in time linear in the map. The maze's own ends are ignored.
    pub fn new(maze: &Maze, rules: &Rules) -> Self {
        let grid = JumpGrid::new(maze, rules, &[]);
        let components = Components::new(&maze.grid, maze.frame.grid_rules(rules).connectivity());
        let map = Map { grid, components, size: (maze.width(), maze.height()) };
        Self { map: Arc::new(map), index: None }
    }

    /// Builds the fastest index that fits within bounds on time and memory, which may be none.
    pub fn prepare(&mut self) {
        self.prepare_with_progress(|_| {});
    }

    /// Like [`Router::prepare`], and reports the share of the allowed work that is done.
    pub fn prepare_with_progress(&mut self, mut progress: impl FnMut(f64)) {
        let mut limits = Limits::default();
        // A large map is also allowed the work that it takes to contract caves of its size.
        limits.work += 4000 * self.map.grid.subgoals.len() as u64;
        self.index = Index::new(&self.map.grid, limits, &mut progress).map(Arc::new);
    }

    /// Like [`Router::prepare`], with other limits.
    pub fn prepare_within(&mut self, limits: Limits) {
        self.index = Index::new(&self.map.grid, limits, &mut |_| {}).map(Arc::new);
    }

    /// Estimates whether [`Router::prepare`] would save time on `count` queries that are shared
    /// between `threads`. It tries a few of them, which `query` gives by number.
    pub fn is_worth_preparing(
        &self,
        count: usize,
        query: impl Fn(usize) -> (Point, Point),
        threads: usize,
    ) -> bool {
        // Multiples of the golden ratio spread evenly, however few are taken.
        let numbers = (1..).map(|n| ((f64::from(n) * 0.618_034).fract() * count as f64) as usize);
        let sample = numbers.map(query).map(|(from, to)| self.map.connected(from, to));
        break_even::index_pays(&self.map.grid, count / threads.max(1), sample)
    }

    /// The kind of index that the router has.
    pub fn preparation(&self) -> Preparation {
        match &self.index {
            None => Preparation::None,
            Some(index) if index.labels.is_none() => Preparation::Hierarchy,
            Some(_) => Preparation::Labels,
        }
    }

    /// A new searcher. Keep it for as many queries as possible.
    pub fn searcher(&self) -> Searcher {
        let engine = match self.index.clone() {
            Some(index) => Engine::Indexed(Box::new(IndexSearch::new(index))),
            None => Engine::Jps(Box::new(JpsSearch::new(&self.map.grid))),
        };
        // Enough for most routes. A longer one grows the buffers.
        let capacity = 16 * (self.map.size.0 + self.map.size.1).min(1 << 16) as usize;
        let (segments, points) = (Vec::with_capacity(capacity), Vec::with_capacity(capacity));
        Searcher { map: self.map.clone(), engine, segments, points }
    }
}

impl Searcher {
    /// The cost of a cheapest path: its number of moves, where an octile diagonal counts as √2.
    pub fn cost(&mut self, from: Point, to: Point) -> Option<f64> {
        let (grid, ends) = (&self.map.grid, self.map.connected(from, to)?);
        Some(self.map.value(match &mut self.engine {
            Engine::Jps(jps) => jps.search(grid, &ends[..1], &ends[1])?.cost,
            Engine::Indexed(indexed) => indexed.search(grid, ends).0,
        }))
    }

    /// A cheapest path.
    pub fn route(&mut self, from: Point, to: Point) -> Option<Route<'_>> {
        let (grid, ends) = (&self.map.grid, self.map.connected(from, to)?);
        self.segments.clear();
        let cost = self.map.value(match &mut self.engine {
            Engine::Jps(jps) => {
                let arrival = jps.search(grid, &ends[..1], &ends[1])?;
                jps.trace(grid, arrival, &mut self.segments);
                arrival.cost
            }
            Engine::Indexed(indexed) => {
                let (cost, via) = indexed.search(grid, ends);
                indexed.trace(grid, ends, via, &mut self.segments);
                cost
            }
        });
        Some(Route { cost, start: from, segments: &self.segments, points: &mut self.points })
    }
}

impl Map {
    /// The positions of two cells, if there is a path between them.
    #[inline]
    fn connected(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let locate = |cell: Point| {
            let inside = cell.x < self.size.0 && cell.y < self.size.1;
            let end = inside.then(|| self.grid.frame.to_grid(cell))?;
            Some((end, self.components.label(end)?))
        };
        let (from, to) = (locate(from)?, locate(to)?);
        (from.1 == to.1).then_some([from.0, to.0])
    }

    /// Converts a cost to moves between cells.
    fn value(&self, cost: u64) -> f64 {
        self.grid.metric.value(cost) / f64::from(self.grid.frame.pitch())
    }
}

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/router.md")]
struct Manual;
