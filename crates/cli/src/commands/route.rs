//! `mazeway route`.

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use clap::{Args, ValueHint};
use mazeway::{
    BatchOptions, BatchReport, Instance, Planner, Prepare, Problem, QueryError, batch,
    format::{Printable, RouteFormat},
    parse::{self, Query},
};

use crate::{
    failure::{Failure, Status, note},
    flags::{InputFlags, MoveFlags, one_of},
    input::{Input, check_stdin_once},
    output::{Out, ignore_closed_pipe},
    progress::Progress,
};

/// Answer many queries on one map
///
/// It prints a line for each query, in order: -1 where there is no path. A query with an end on a
/// wall or off the map is reported, and the rest are still answered.
#[derive(Args)]
#[command(after_help = "\
Examples:
  mazeway route arena.map arena.map.scen --verify   Check a Moving AI scenario's lengths
  mazeway route level.png trips.txt --moves octile --print waypoints
  echo 0 0 9 4 | mazeway route maze.txt --print path")]
pub(crate) struct Route {
    /// The map, in any format that `solve` reads
    #[arg(value_hint = ValueHint::FilePath)]
    map: Input,
    /// Lines of `x1 y1 x2 y2`, or a Moving AI .scen file; - for standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    queries: Input,
    /// What to print of each route: its cost, the cells where it turns, every cell, or an object
    #[arg(long, value_name = "FORMAT", default_value = "cost", value_parser = one_of::<RouteFormat>(RouteFormat::NAMES))]
    print: RouteFormat,
    /// Whether to build an index first; auto does if that finishes these queries sooner
    #[arg(long, value_name = "HOW", default_value = "auto", value_parser = one_of::<Prepare>(Prepare::NAMES))]
    prepare: Prepare,
    /// How many threads answer queries [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Compare the costs with the scenario's lengths, and exit with 1 if any differs
    #[arg(long)]
    verify: bool,
    /// Print the time spent preparing and answering, as JSON on standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    moves: MoveFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Route {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        check_stdin_once([&self.map, &self.queries])?;
        let mut problem = Problem::default();
        self.input.apply(&mut problem.input);
        self.moves.apply(&mut problem);
        let map =
            self.map.read("a maze", |file| mazeway::read_map(self.map.source(file), &problem))?;
        let queries = self.read_queries(&map)?;
        // More threads than cores would each hold memory and gain nothing.
        let threads = self.threads.map_or(usize::MAX, usize::from).min(batch::cores());

        let began = Instant::now();
        let mut planner =
            Planner::new(&map).map_err(|error| Failure::from(error).in_file(self.map.name()))?;
        let (ends, mut progress) = (|at: usize| (queries[at].from, queries[at].to), None);
        planner.prepare(self.prepare, queries.len(), ends, threads, move |share| {
            progress.get_or_insert_with(|| Progress::new("Preparing", true)).show(share);
        });
        let preparing = began.elapsed();

        let (mut status, answering) = self.answer(&planner, &queries, threads, out)?;
        // A closed pipe may have stopped the answers before a bad query.
        if answering.is_none() && queries.iter().any(|it| map.query_error(it.from, it.to).is_some())
        {
            status = Status::BAD;
        }
        if let Some(answering) = answering.filter(|_| self.stats) {
            note(format_args!(
                r#"{{"queries":{},"threads":{threads},"index":"{}","prepare_seconds":{:.9},"query_seconds":{:.9}}}"#,
                queries.len(),
                planner.preparation(),
                preparing.as_secs_f64(),
                answering.as_secs_f64(),
            ));
        }
        Ok(status)
    }

    fn read_queries(&self, map: &Instance) -> Result<Vec<Query>, Failure> {
        self.queries.read("the queries", |file| {
            let queries = parse::queries(file, (map.maze.width(), map.maze.height()))?;
            match queries.iter().find(|query| self.verify && query.length.is_none()) {
                None => Ok(queries),
                Some(Query { line, .. }) => Err(Failure::new(format!(
                    "line {line}: the query has no length to compare with\n  \
                     help: give a .scen file, or leave out --verify"
                ))),
            }
        })
    }

    /// Returns the exit status and, unless a closed pipe stopped the work, the time that the busiest
    /// thread spent on queries.
    fn answer(
        &self,
        planner: &Planner,
        queries: &[Query],
        threads: usize,
        out: &mut Out,
    ) -> io::Result<(Status, Option<Duration>)> {
        let options =
            BatchOptions { format: self.print, threads, verify: self.verify, timed: self.stats };
        // Answers on a terminal show the progress themselves.
        let is_watched = io::stdout().is_terminal();
        let mut progress = Progress::new("Answering", !is_watched);
        let (mut status, mut busiest, mut done) = (Status::ANSWERED, Duration::ZERO, 0);
        let name = Printable(self.queries.name());
        let result =
            planner.answer(queries, &options, |BatchReport { text, count, errors, busy }| {
                (busiest, done) = (busiest.max(busy), done + count);
                let mut written = out.write_all(&text);
                if is_watched || !errors.is_empty() || done == queries.len() {
                    written = written.and_then(|()| out.flush());
                }
                for (line, error) in errors {
                    let is_bad = matches!(error, QueryError::BadEnd(_));
                    progress.note(format!(
                        "{}{name}: line {line}: {error}",
                        if is_bad { "error: " } else { "" }
                    ));
                    status = status.max(if is_bad { Status::BAD } else { Status::NO });
                }
                progress.show(done as f64 / queries.len() as f64);
                // Verifying goes on after a closed pipe, since the exit status is its result.
                if self.verify { ignore_closed_pipe(written) } else { written }
            });
        let busiest = result.is_ok().then_some(busiest);
        ignore_closed_pipe(result).map(|()| (status, busiest))
    }
}
