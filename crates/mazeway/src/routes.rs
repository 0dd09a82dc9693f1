//! Answers many queries on one map.

use std::{
    fmt, io,
    time::{Duration, Instant},
};

use mazeway_format::{Printer, RouteAnswer, RouteFormat};
use mazeway_grid::{Cost, InputError, Maze, Moves, Point, Question, named_enum};
use mazeway_parse::Query;
use mazeway_solve::route::{Preparation, Router, Searcher};
use serde::Serialize;

use crate::{Instance, Result, batch};

/// A map that is ready for batches of queries. It has a [`Router`] for the land, and another for
/// the water if there is any.
pub struct Planner<'a> {
    map: &'a Instance,
    router: Router,
    other_router: Option<Router>,
}

named_enum! {
    /// Whether to build an index before answering.
    pub enum Prepare {
        /// Do only work that is linear in the map.
        None = "none",
        /// Build an index, or a lighter one if that would take too long.
        Full = "full",
        /// Do whichever finishes the queries sooner.
        Auto = "auto",
    }
}

/// How [`Planner::answer`] works through a batch.
#[derive(Clone, Copy, Debug)]
pub struct BatchOptions {
    /// What is written of each route.
    pub format: RouteFormat,
    /// The most threads to use.
    pub threads: usize,
    /// Whether to compare each cost with the length that its query gives.
    pub verify: bool,
    /// Whether to measure [`BatchReport::busy`].
    pub timed: bool,
}

/// The outcome of some consecutive queries.
#[derive(Clone, Debug)]
pub struct BatchReport {
    /// A line for each query.
    pub text: Vec<u8>,
    /// How many queries there were.
    pub count: usize,
    /// What was wrong with any of them, each with its line number.
    pub errors: Vec<(u64, QueryError)>,
    /// The time that their thread has spent on all of its queries so far.
    pub busy: Duration,
}

/// What is wrong with one query.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum QueryError {
    /// An end is a wall or outside the map.
    BadEnd(String),
    /// The cost is not the one that the query gives.
    WrongLength {
        /// The start and the goal.
        ends: (Point, Point),
        /// The cost of a cheapest path, if there is one.
        cost: Option<f64>,
        /// The query's own figure.
        given: f64,
    },
}

/// One thread's searchers, one for each router.
struct Worker<'a> {
    map: &'a Instance,
    searcher: Searcher,
    other_searcher: Option<Searcher>,
    busy: Duration,
}

impl Instance {
    /// The cost of a cheapest path for each pair of a start and a goal, or `None` if there is none.
    /// It uses every core, and builds an index if that pays.
    pub fn route_costs(
        &self,
        queries: &[(impl Into<Point> + Copy, impl Into<Point> + Copy)],
    ) -> Result<Vec<Option<f64>>> {
        let queries: Vec<(Point, Point)> =
            queries.iter().map(|&(from, to)| (from.into(), to.into())).collect();
        if let Some(message) = queries.iter().find_map(|&(from, to)| self.query_error(from, to)) {
            return Err(InputError::new(message).into());
        }
        let (mut planner, threads) = (Planner::new(self)?, batch::cores());
        planner.prepare(Prepare::Auto, queries.len(), |at| queries[at], threads, |_| {});
        let mut costs = Vec::with_capacity(queries.len());
        let answer = |worker: &mut Worker, queries: &[(Point, Point)]| -> Vec<_> {
            queries.iter().map(|&(from, to)| worker.searcher(from).cost(from, to)).collect()
        };
        planner.in_chunks(&queries, 1024, threads, answer, |chunk| {
            costs.extend(chunk);
            Ok(())
        })?;
        Ok(costs)
    }

    /// Why no route can be asked for between two cells, if none can.
    pub fn query_error(&self, from: Point, to: Point) -> Option<String> {
        self.end_error("start", from).or_else(|| self.end_error("goal", to))
    }
}

impl<'a> Planner<'a> {
    /// A planner with no index, in time linear in the map. The map's own ends play no part.
    pub fn new(map: &'a Instance) -> Result<Self> {
        map.validate_rules(Question::Regions)?;
        let other = map.other_terrain.clone().map(Maze::without_ends);
        let other_router = other.map(|maze| Router::new(&maze, &map.rules));
        Ok(Self { map, router: Router::new(&map.maze, &map.rules), other_router })
    }

    /// Builds an index if `choice` calls for one. `query` gives the ends of each of the `count`
    /// queries to come, and `progress` is told what share of the work is done.
    pub fn prepare(
        &mut self,
        choice: Prepare,
        count: usize,
        query: impl Fn(usize) -> (Point, Point),
        threads: usize,
        mut progress: impl FnMut(f64),
    ) {
        for router in [&mut self.router].into_iter().chain(&mut self.other_router) {
            let pays = || router.is_worth_preparing(count, &query, threads);
            if choice == Prepare::Full || choice == Prepare::Auto && pays() {
                router.prepare_with_progress(&mut progress);
            }
        }
    }

    /// How much of an index there is.
    pub fn preparation(&self) -> Preparation {
        self.router.preparation()
    }

    /// Answers the queries, and hands `report` their outcomes in order, a chunk at a time.
    pub fn answer(
        &self,
        queries: &[Query],
        options: &BatchOptions,
        mut report: impl FnMut(BatchReport) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        // A chunk of paths is small, so that it holds little text.
        let chunk = if options.format == RouteFormat::Cost { 1024 } else { 32 };
        let answer = |worker: &mut Worker, queries: &[Query]| worker.answer(queries, options);
        self.in_chunks(queries, chunk, options.threads, answer, |outcome| report(outcome?))
    }

    fn in_chunks<Q: Sync, T: Send>(
        &self,
        queries: &[Q],
        largest_chunk: usize,
        threads: usize,
        answer: impl Fn(&mut Worker, &[Q]) -> T + Sync,
        report: impl FnMut(T) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        // Many chunks even out the threads' shares.
        let chunks: Vec<_> = queries.chunks((queries.len() / 64).clamp(1, largest_chunk)).collect();
        let (chunks, answer) = (&chunks, &answer);
        let new_worker = || {
            let (map, searcher) = (self.map, self.router.searcher());
            let other_searcher = self.other_router.as_ref().map(Router::searcher);
            let mut worker = Worker { map, searcher, other_searcher, busy: Duration::ZERO };
            move |index: usize, _: batch::ReportEarly<T>| answer(&mut worker, chunks[index])
        };
        batch::in_order(chunks.len(), threads, new_worker, report)
    }
}

impl Worker<'_> {
    fn searcher(&mut self, from: Point) -> &mut Searcher {
        let other = self.other_searcher.as_mut().filter(|_| self.map.is_on_other_terrain(from));
        other.unwrap_or(&mut self.searcher)
    }

    fn answer(&mut self, queries: &[Query], options: &BatchOptions) -> io::Result<BatchReport> {
        let (map, mut busy) = (self.map, self.busy);
        let (mut text, mut errors) = (Printer::new(Vec::new()), Vec::new());
        for query @ &Query { from, to, line, .. } in queries {
            let (began, searcher) = (options.timed.then(Instant::now), self.searcher(from));
            let found = match options.format {
                RouteFormat::Cost => searcher.cost(from, to).map(|cost| (cost, &[][..])),
                RouteFormat::Waypoints => {
                    searcher.route(from, to).map(|it| (it.cost(), it.waypoints()))
                }
                RouteFormat::Path | RouteFormat::Json => {
                    searcher.route(from, to).map(|it| (it.cost(), it.cells()))
                }
            };
            busy += began.map_or(Duration::ZERO, |began| began.elapsed());
            let (cost, cells) = found.unzip();
            let error = cost.is_none().then(|| map.query_error(from, to)).flatten();
            let reply = RouteAnswer {
                ends: (from, to),
                cost: cost.map(|it| {
                    if map.rules.moves == Moves::Octile {
                        Cost::Real(it)
                    } else {
                        Cost::Whole(it as u64)
                    }
                }),
                cells: cells.unwrap_or(&[]),
                error: error.as_deref(),
            };
            options.format.write(reply, &mut text)?;
            if let Some(message) = error {
                errors.push((line, QueryError::BadEnd(message)));
            } else if options.verify && !query.agrees_with(cost) {
                let given = query.length.map_or(f64::NAN, |length| length.value);
                errors.push((line, QueryError::WrongLength { ends: (from, to), cost, given }));
            }
        }
        self.busy = busy;
        Ok(BatchReport { text: text.finish()?, count: queries.len(), errors, busy })
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadEnd(message) => f.write_str(message),
            Self::WrongLength { ends: (from, to), cost, given } => {
                let found =
                    cost.map_or("there is no path".into(), |it| format!("the cost is {it:.6}"));
                write!(f, "from {from} to {to} {found}, but the scenario has {given}")
            }
        }
    }
}
