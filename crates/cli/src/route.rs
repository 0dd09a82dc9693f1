//! `mazeway route`.

use std::{
    io::{self, IsTerminal, Write},
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum, ValueHint};
use mazeway_format::{Printable, Printer, Reply, RouteFormat};
use mazeway_grid::{Maze, Moves, Point};
use mazeway_parse::{Ends, Options, Query};
use mazeway_profile::Movement;
use mazeway_solve::route::{Router, Searcher};

use crate::{
    batch,
    failure::{Failure, Status, note},
    flags::{InputFlags, MoveFlags, one_of},
    input::{Input, check_stdin_once},
    output::Out,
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
    /// The map, in any form that `solve` reads
    #[arg(value_hint = ValueHint::FilePath)]
    map: Input,
    /// Lines of `x1 y1 x2 y2`, or a Moving AI .scen file; - for standard input
    #[arg(default_value = "-", value_hint = ValueHint::FilePath)]
    queries: Input,
    /// What to print of each route: its cost, the cells where it turns, every cell, or an object
    #[arg(long, value_name = "FORM", default_value = "cost", value_parser = one_of::<RouteFormat>(RouteFormat::NAMES))]
    print: RouteFormat,
    /// Whether to build an index first
    #[arg(long, value_name = "HOW", default_value = "auto")]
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

#[derive(Clone, Copy, ValueEnum)]
enum Prepare {
    /// Only work linear in the map
    None,
    /// Build an index in memory, or a lighter one if that would take too long
    Full,
    /// Whichever finishes these queries sooner
    Auto,
}

/// What all threads share.
struct Job<'a> {
    flags: &'a Route,
    maze: &'a Maze,
    moves: Moves,
    router: &'a Router,
}

/// The outcome of some consecutive queries.
struct Answers {
    text: Printer<Vec<u8>>,
    count: usize,
    /// For standard error, each with the exit status that it calls for.
    notes: Vec<(String, Status)>,
    /// The time that their thread has spent on all its queries so far.
    busy: Duration,
}

impl Route {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        check_stdin_once([&self.map, &self.queries])?;
        let (mut options, mut movement) = (Options::default(), Movement::default());
        options.ends = Ends::Given;
        self.input.apply(&mut options);
        self.moves.apply(&mut movement);
        let parsed = self.map.maze(&options)?;
        let rules =
            movement.rules(&parsed).map_err(|e| Failure::from(e).in_file(self.map.name()))?;
        let queries = self.read_queries(&parsed.maze)?;
        // More threads than cores would each hold memory and gain nothing.
        let threads = self.threads.map_or(usize::MAX, usize::from).min(batch::cores());

        let began = Instant::now();
        let mut router = Router::new(&parsed.maze, &rules);
        self.prepare(&mut router, &queries, threads);
        let preparing = began.elapsed();

        let job = Job { flags: &self, maze: &parsed.maze, moves: rules.moves, router: &router };
        let (status, answering) = job.answer_all(&queries, threads, out)?;
        out.flush()?;
        if self.stats {
            note(format_args!(
                r#"{{"queries":{},"threads":{threads},"index":"{}","prepare_seconds":{:.9},"query_seconds":{:.9}}}"#,
                queries.len(),
                router.preparation(),
                preparing.as_secs_f64(),
                answering.as_secs_f64(),
            ));
        }
        Ok(status)
    }

    fn read_queries(&self, maze: &Maze) -> Result<Vec<Query>, Failure> {
        self.queries.read("the queries", |file| {
            let queries = mazeway_parse::queries(file, (maze.width(), maze.height()))?;
            match queries.iter().find(|query| self.verify && query.length.is_none()) {
                None => Ok(queries),
                Some(Query { line, .. }) => Err(Failure::new(format!(
                    "line {line}: the query has no length to compare with\n  \
                     help: give a .scen file, or leave out --verify"
                ))),
            }
        })
    }

    fn prepare(&self, router: &mut Router, queries: &[Query], threads: usize) {
        let ends = |position: usize| (queries[position].from, queries[position].to);
        let is_wanted = match self.prepare {
            Prepare::None => false,
            Prepare::Full => true,
            Prepare::Auto => router.is_worth_preparing(queries.len(), ends, threads),
        };
        if is_wanted {
            let mut progress = Progress::new("Preparing", true);
            router.prepare_with_progress(|share| progress.show(share));
        }
    }
}

impl Job<'_> {
    /// Returns the exit status, and the time that the busiest thread spent on queries.
    fn answer_all(
        &self,
        queries: &[Query],
        threads: usize,
        out: &mut Out,
    ) -> io::Result<(Status, Duration)> {
        // Enough batches to even out the threads' shares, none with much text.
        let most = if self.flags.print == RouteFormat::Cost { 1024 } else { 32 };
        let batches: Vec<_> = queries.chunks((queries.len() / 64).clamp(1, most)).collect();
        let new_worker = || {
            let began = Instant::now();
            let mut searcher = self.router.searcher();
            let mut busy = began.elapsed();
            move |queries: &&[Query]| self.answer(queries, &mut searcher, &mut busy)
        };
        // Answers on a terminal show the progress themselves.
        let watched = io::stdout().is_terminal();
        let mut progress = Progress::new("Answering", !watched);
        let (mut status, mut busiest, mut done) = (Status::ANSWERED, Duration::ZERO, 0);
        batch::in_order(&batches, threads, new_worker, |answers| {
            let Answers { text, count, notes, busy } = answers?;
            out.write_all(&text.finish()?)?;
            if watched || !notes.is_empty() {
                out.flush()?;
            }
            for (line, called_for) in notes {
                progress.note(line);
                status = status.max(called_for);
            }
            (busiest, done) = (busiest.max(busy), done + count);
            progress.show(done as f64 / queries.len() as f64);
            Ok(())
        })?;
        Ok((status, busiest))
    }

    fn answer(
        &self,
        queries: &[Query],
        searcher: &mut Searcher,
        busy: &mut Duration,
    ) -> io::Result<Answers> {
        let (mut text, mut notes) = (Printer::new(Vec::new()), Vec::new());
        for query @ &Query { from, to, .. } in queries {
            let began = self.flags.stats.then(Instant::now);
            let found = match self.flags.print {
                RouteFormat::Cost => searcher.cost(from, to).map(|cost| (cost, &[][..])),
                RouteFormat::Waypoints => {
                    searcher.route(from, to).map(|it| (it.cost(), it.waypoints()))
                }
                RouteFormat::Path | RouteFormat::Json => {
                    searcher.route(from, to).map(|it| (it.cost(), it.cells()))
                }
            };
            *busy += began.map_or(Duration::ZERO, |began| began.elapsed());
            let (cost, cells) = found.unzip();
            let fault = cost
                .is_none()
                .then(|| self.fault("start", from).or_else(|| self.fault("goal", to)))
                .flatten();
            let place = || format!("{}: line {}", Printable(self.flags.queries.name()), query.line);
            if let Some(fault) = &fault {
                notes.push((format!("error: {}: {fault}", place()), Status::BAD));
            } else if self.flags.verify && !query.agrees_with(cost) {
                notes.push((format!("{}: {}", place(), difference(query, cost)), Status::NO));
            }
            let reply = Reply {
                ends: (from, to),
                cost,
                cells: cells.unwrap_or(&[]),
                fault: fault.as_deref(),
            };
            self.flags.print.write(reply, self.moves, &mut text)?;
        }
        Ok(Answers { text, count: queries.len(), notes, busy: *busy })
    }

    fn fault(&self, name: &str, end: Point) -> Option<String> {
        if !self.maze.contains(end) {
            Some(format!(
                "the {name} is outside the {}×{} map",
                self.maze.width(),
                self.maze.height()
            ))
        } else {
            (!self.maze.is_open(end)).then(|| format!("the {name} {end} is a wall"))
        }
    }
}

fn difference(query: &Query, cost: Option<f64>) -> String {
    let found = cost.map_or("there is no path".into(), |cost| format!("the cost is {cost:.6}"));
    let published = query.length.map_or(f64::NAN, |length| length.value);
    format!("from {} to {} {found}, but the scenario has {published}", query.from, query.to)
}
