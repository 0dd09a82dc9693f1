//! Works through a list of queries and edits, and writes the answers as text.

use std::{
    fmt, io,
    ops::AddAssign,
    time::{Duration, Instant},
};

use mazeway_format::{Printer, RouteAnswer, RouteFormat};
use mazeway_grid::{Cost, Point};
use mazeway_parse::{Edit, Query, Request};
use serde::Serialize;

use super::{EditedMap, Planner, workers::Worker};
use crate::Instance;

/// How [`Planner::answer`] works through a batch.
#[derive(Clone, Copy, Debug)]
pub struct BatchOptions {
    /// What is written of each route.
    pub format: RouteFormat,
    /// Whether to compare each cost with the length that its query gives.
    pub verify: bool,
    /// Whether to measure the [`BatchTimes`].
    pub timed: bool,
}

/// The outcome of some consecutive queries, or of a bad edit.
#[derive(Clone, Debug)]
pub struct BatchReport {
    /// A line for each query.
    pub text: Vec<u8>,
    /// How many queries there were.
    pub count: usize,
    /// What was wrong with any of them, each with its line number.
    pub errors: Vec<(u64, QueryError)>,
}

/// The time that a batch took.
#[derive(Clone, Copy, Debug, Default)]
pub struct BatchTimes {
    /// Deciding on indexes, and building them.
    pub preparing: Duration,
    /// The edits, and the busiest thread's searches in each run of queries between them.
    pub answering: Duration,
}

/// What is wrong with one query or edit.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum QueryError {
    /// An end is a wall or outside the map.
    BadEnd(String),
    /// The cell of an edit is outside the map.
    BadEdit(String),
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

impl Planner {
    /// Answers the queries and makes the edits, and hands `report` the outcomes in order, a chunk at
    /// a time. While an index is built, `progress` is told what share is done, and at last 1.
    pub fn answer(
        &mut self,
        requests: &[Request],
        options: &BatchOptions,
        mut progress: impl FnMut(f64),
        mut report: impl FnMut(BatchReport) -> io::Result<()> + Send,
    ) -> io::Result<BatchTimes> {
        let mut times = BatchTimes::default();
        let runs = requests.chunk_by(|one, next| one.query().is_some() && next.query().is_some());
        for run in runs.chain(requests.is_empty().then_some(requests)) {
            let began = options.now();
            if let &[Request::Edit(Edit { line, cell, open })] = run {
                let result = self.set_open(cell, open);
                times.answering += since(began);
                if let Err(error) = result {
                    let errors = vec![(line, QueryError::BadEdit(error.to_string()))];
                    report(BatchReport { text: Vec::new(), count: 0, errors })?;
                }
                continue;
            }
            let ends = |at: usize| run[at].query().map(|it| (it.from, it.to)).unwrap_or_default();
            self.prepare_for(run.len(), ends, &mut progress);
            times.preparing += since(began);
            let mut busiest = Duration::ZERO;
            let answer =
                |worker: &mut Worker, run: &[Request]| (worker.answer(run, options), worker.busy);
            self.in_chunks(run, options.format != RouteFormat::Cost, answer, |(outcome, busy)| {
                busiest = busiest.max(busy);
                report(outcome?)
            })?;
            times.answering += busiest;
        }
        Ok(times)
    }
}

impl Instance {
    /// Whether [`Planner::answer`] would report a bad end or a bad edit. It needs no search.
    pub fn has_bad_request(&self, requests: &[Request]) -> bool {
        let mut map = EditedMap::new(self);
        requests.iter().any(|request| match *request {
            Request::Query(Query { from, to, .. }) => map.instance.query_error(from, to).is_some(),
            Request::Edit(Edit { cell, .. }) if map.edit_error(cell).is_some() => true,
            Request::Edit(Edit { cell, open, .. }) => {
                map.set_open(cell, open, |_, _, _| {});
                false
            }
        })
    }
}

impl Worker<'_, '_> {
    fn answer(&mut self, run: &[Request], options: &BatchOptions) -> io::Result<BatchReport> {
        let (map, mut busy) = (&self.map.instance, self.busy);
        let (mut text, mut errors) = (Printer::new(Vec::new()), Vec::new());
        for query @ &Query { from, to, line, .. } in run.iter().filter_map(Request::query) {
            let searcher = self.searcher(from);
            let began = options.now();
            let found = match options.format {
                RouteFormat::Cost => searcher.exact_cost(from, to).map(|cost| (cost, &[][..])),
                RouteFormat::Waypoints => {
                    searcher.route(from, to).map(|it| (it.exact_cost(), it.waypoints()))
                }
                RouteFormat::Path | RouteFormat::Json => {
                    searcher.route(from, to).map(|it| (it.exact_cost(), it.cells()))
                }
            };
            busy += since(began);
            let (cost, cells) = found.unzip();
            let error = cost.is_none().then(|| map.query_error(from, to)).flatten();
            let (ends, cells) = ((from, to), cells.unwrap_or(&[]));
            let reply = RouteAnswer { ends, cost, cells, error: error.as_deref() };
            options.format.write(reply, &mut text)?;
            let cost = cost.map(Cost::value);
            if let Some(message) = error {
                errors.push((line, QueryError::BadEnd(message)));
            } else if options.verify && !query.agrees_with(cost) {
                let given = query.length.map_or(f64::NAN, |length| length.value);
                errors.push((line, QueryError::WrongLength { ends, cost, given }));
            }
        }
        self.busy = busy;
        Ok(BatchReport { text: text.finish()?, count: run.len(), errors })
    }
}

impl BatchOptions {
    /// The time, if it is wanted. Some targets have no clock.
    fn now(&self) -> Option<Instant> {
        self.timed.then(Instant::now)
    }
}

fn since(began: Option<Instant>) -> Duration {
    began.map_or(Duration::ZERO, |began| began.elapsed())
}

impl AddAssign for BatchTimes {
    fn add_assign(&mut self, other: Self) {
        self.preparing += other.preparing;
        self.answering += other.answering;
    }
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadEnd(message) | Self::BadEdit(message) => f.write_str(message),
            Self::WrongLength { ends: (from, to), cost, given } => {
                let found =
                    cost.map_or("there is no path".into(), |it| format!("the cost is {it:.6}"));
                write!(f, "from {from} to {to} {found}, but the scenario has {given}")
            }
        }
    }
}
