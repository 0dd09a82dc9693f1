//! Many queries on one map.
//!
//! A [`Router`] is built once for a map and shared between threads. Each thread takes a
//! [`Searcher`] from it, which allocates nothing a query once warm. Answers are exact under every
//! move and corner rule, with an index or without.
//!
//! ```
//! use mazeway_grid::{Grid, Maze, Point, Rules};
//! use mazeway_solve::route::Router;
//!
//! // A wall down the middle, with a gap at the bottom.
//! let grid = Grid::from_fn(5, 3, |cell| cell.x != 2 || cell.y == 2);
//! let mut router = Router::new(&Maze::corner_to_corner(grid), &Rules::OCTILE);
//! router.prepare(); // Optional: it pays from a few thousand queries on.
//!
//! let mut searcher = router.searcher();
//! let (from, to) = (Point::new(0, 0), Point::new(4, 0));
//! assert_eq!(format!("{:.3}", searcher.cost(from, to).unwrap()), "6.828");
//! assert_eq!(searcher.route(from, to).unwrap().cells().len(), 7);
//! assert_eq!(searcher.cost(from, Point::new(2, 0)), None);
//! ```
//!
//! `terrain` scans the bitmaps of `lines` for the corners where a path may turn. `online` searches
//! among them, `index` works out the ways between them beforehand, and `forecast` chooses. The move
//! rules differ only in the weights of the `Metric` and the turns of `compass`.

mod answer;
mod bitmap;
mod compass;
mod forecast;
mod index;
mod legs;
mod lines;
mod nearest;
mod online;
mod queue;
mod regions;
mod scans;
mod terrain;

use mazeway_grid::{Maze, Point, Rules, Segment};

pub use self::{answer::Route, nearest::cheapest_path};
use self::{
    index::{Index, Lookup},
    online::Online,
    regions::Regions,
    terrain::Terrain,
};

/// A map, ready for queries. It keeps no hold on the maze that it was made from.
pub struct Router {
    terrain: Terrain,
    regions: Regions,
    index: Option<Index>,
    /// In cells.
    size: (u32, u32),
}

/// One thread's working memory for the queries of a [`Router`].
///
/// An end that is a wall or outside the map has no path. The same query always gets the same route
/// from the same router.
pub struct Searcher<'router> {
    router: &'router Router,
    engine: Engine<'router>,
    runs: Vec<Segment>,
    points: Vec<Point>,
}

mazeway_grid::named_enum! {
    /// How much of an index a router has, from the slowest queries to the fastest.
    pub enum Preparation {
        /// Region labels and bitmaps only. A query is a jump point search.
        None = "none",
        /// Shortcuts over the less important corners. A query searches among the rest.
        Partial = "partial",
        /// A whole contraction hierarchy. A query is two short searches.
        Hierarchy = "hierarchy",
        /// Hub labels too. A query compares a few lists.
        Labels = "labels",
    }
}

/// What preparing may take. At a limit it settles for the lighter index that it has so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Steps of work, each about a nanosecond.
    pub work: u64,
    /// Edges between corners. Each takes about 130 bytes while preparing.
    pub edges: usize,
    /// Entries of hub labels, which take 16 bytes each.
    pub label_entries: usize,
}

enum Engine<'router> {
    Online(Box<Online>),
    Indexed(Lookup<'router>),
}

impl Router {
    /// A router without an index, in time linear in the map. The maze's own ends play no part.
    pub fn new(maze: &Maze, rules: &Rules) -> Self {
        let terrain = Terrain::new(maze, rules, &[]);
        let regions = Regions::new(&terrain);
        Self { terrain, regions, index: None, size: (maze.width(), maze.height()) }
    }

    /// Builds an index, in bounded time and memory. Where a full one would be past those bounds it
    /// settles for a lighter one or, if that would be no quicker than searching, for none.
    pub fn prepare(&mut self) {
        self.prepare_with_progress(|_| {});
    }

    /// The same, now and then telling `progress` what share of the allowed work is done.
    pub fn prepare_with_progress(&mut self, mut progress: impl FnMut(f64)) {
        self.index = Index::new(&self.terrain, self.usual_limits(), &mut progress);
        if self.preparation() == Preparation::Partial && !self.index_helps() {
            self.index = None;
        }
    }

    /// Builds as much of an index as other limits allow, and keeps it.
    pub fn prepare_within(&mut self, limits: Limits) {
        self.index = Index::new(&self.terrain, limits, &mut |_| {});
    }

    /// How much of an index there is.
    pub fn preparation(&self) -> Preparation {
        self.index.as_ref().map_or(Preparation::None, Index::preparation)
    }

    /// A searcher, to be kept for as many queries as possible.
    pub fn searcher(&self) -> Searcher<'_> {
        let engine = match &self.index {
            Some(index) => Engine::Indexed(index.lookup()),
            None => Engine::Online(Box::new(Online::new(&self.terrain))),
        };
        // Room for most routes. A longer one grows it.
        let room = 16 * (self.size.0 + self.size.1).min(1 << 16) as usize;
        let (runs, points) = (Vec::with_capacity(room), Vec::with_capacity(room));
        Searcher { router: self, engine, runs, points }
    }

    /// A large map is allowed the work that it takes to contract a maze of its size.
    fn usual_limits(&self) -> Limits {
        let limits = Limits::default();
        Limits { work: limits.work + 600 * self.terrain.corners.len() as u64, ..limits }
    }

    /// The places of two cells in the grid, if there is a path between them.
    #[inline]
    fn joined(&self, from: Point, to: Point) -> Option<[Point; 2]> {
        let locate = |cell: Point| {
            let inside = cell.x < self.size.0 && cell.y < self.size.1;
            let end = inside.then(|| self.terrain.frame.to_grid(cell))?;
            let place = self.terrain.place(end);
            (!self.terrain.rows.walls.get(place)).then(|| (end, self.regions.of(place)))
        };
        let (from, to) = (locate(from)?, locate(to)?);
        (from.1 == to.1).then_some([from.0, to.0])
    }

    fn value(&self, cost: u64) -> f64 {
        self.terrain.metric.value(cost) / f64::from(self.terrain.frame.pitch())
    }
}

impl Searcher<'_> {
    /// The cost of a cheapest path: its number of moves, where an octile diagonal counts as √2.
    pub fn cost(&mut self, from: Point, to: Point) -> Option<f64> {
        let (terrain, ends) = (&self.router.terrain, self.router.joined(from, to)?);
        Some(self.router.value(match &mut self.engine {
            Engine::Online(online) => online.search(terrain, &ends[..1], &ends[1])?.cost,
            Engine::Indexed(lookup) => lookup.search(terrain, ends).cost,
        }))
    }

    /// A cheapest path.
    pub fn route(&mut self, from: Point, to: Point) -> Option<Route<'_>> {
        let (terrain, ends) = (&self.router.terrain, self.router.joined(from, to)?);
        self.runs.clear();
        let cost = self.router.value(match &mut self.engine {
            Engine::Online(online) => {
                let arrival = online.search(terrain, &ends[..1], &ends[1])?;
                online.trace(terrain, arrival, &mut self.runs);
                arrival.cost
            }
            Engine::Indexed(lookup) => {
                let found = lookup.search(terrain, ends);
                lookup.trace(terrain, ends, found, &mut self.runs);
                found.cost
            }
        });
        Some(Route { cost, start: from, runs: &self.runs, points: &mut self.points })
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self { work: 1_250_000_000, edges: 6_000_000, label_entries: 24_000_000 }
    }
}

/// Runs the example in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../../docs/route.md")]
struct Manual;
