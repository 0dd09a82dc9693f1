//! The benchmarks.
//!
//! A *suite* is a module with a `run` function and a line in [`SUITES`]. It prints tables with
//! [`Bench::table`], whose rows are data and are worked out only if the filter selects them.

mod commands;
mod containers;
mod drawing;
mod forms;
mod generating;
mod mazes;
mod measure;
mod micro;
mod pictures;
mod printing;
mod puzzles;
mod questions;
mod route;
mod search;
mod table;
mod weighted;

use std::{cell::RefCell, collections::HashMap, fmt::Display, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

pub(crate) use measure::print_peak_memory;
use table::{Figure, Table};

use crate::workspace;

type Suite = fn(&Bench) -> Result<()>;

const SUITES: &[(&str, Suite)] = &[
    ("search", search::run),
    ("questions", questions::run),
    ("weighted", weighted::run),
    ("puzzles", puzzles::run),
    ("printing", printing::run),
    ("forms", forms::run),
    ("containers", containers::run),
    ("pictures", pictures::run),
    ("route", route::run),
    ("commands", commands::run),
    ("generate", generating::run),
    ("draw", drawing::run),
    ("criterion", micro::run),
];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Run only the rows whose `suite/table/row` holds all these words. `a,b` is either.
    filter: Vec<String>,
    /// Use smaller mazes and fewer runs.
    #[arg(long)]
    quick: bool,
    /// Name the rows without running them.
    #[arg(long)]
    list: bool,
    /// Time this program instead of building the command line.
    #[arg(long, value_name = "PROGRAM")]
    cli: Option<PathBuf>,
    /// Run the route suite on this folder's Moving AI maps, each with its NAME.map.scen.
    #[arg(long, value_name = "FOLDER")]
    maps: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let programs = RefCell::new(options.cli.iter().map(|cli| ("mazeway", cli.clone())).collect());
    let scratch = TempDir::new()?;
    let mut bench = Bench { options, suite: "", scratch, programs, matched: false.into() };
    for &(name, suite) in SUITES {
        bench.suite = name;
        suite(&bench)?;
    }
    ensure!(bench.matched.get(), "no row matches; --list names them all");
    Ok(())
}

/// What a suite works with. The methods that measure are in [`measure`].
struct Bench {
    options: Options,
    suite: &'static str,
    scratch: TempDir,
    programs: RefCell<HashMap<&'static str, PathBuf>>,
    matched: std::cell::Cell<bool>,
}

impl Bench {
    /// Prints a table of the selected rows, each a name and what `figures` needs to measure it.
    fn table<Row>(
        &self,
        (name, about): (&str, &str),
        columns: &[&str],
        rows: impl IntoIterator<Item = (impl Display, Row)>,
        mut figures: impl FnMut(Row) -> Result<Vec<Figure>>,
    ) -> Result<()> {
        let rows = rows.into_iter().map(|(label, row)| (label.to_string(), row));
        let rows: Vec<_> = rows.filter(|(label, _)| self.runs(name, label)).collect();
        let Some(width) = rows.iter().map(|(label, _)| label.chars().count()).max() else {
            return Ok(());
        };
        println!("\n### {}/{name}\n\n{about}\n", self.suite);
        let mut table = Table::begin(width, columns);
        for (label, row) in rows {
            let figures = figures(row).with_context(|| format!("{}/{name}/{label}", self.suite))?;
            table.row(&label, figures);
        }
        table.end();
        Ok(())
    }

    /// Whether to run a row.
    fn runs(&self, table: &str, row: &str) -> bool {
        let name = format!("{}/{table}/{row}", self.suite);
        let holds = |words: &String| words.split(',').any(|word| name.contains(word));
        let selected = self.options.filter.iter().all(holds);
        self.matched.set(self.matched.get() || selected);
        if selected && self.options.list {
            println!("{name}");
        }
        selected && !self.options.list
    }

    /// One value for a quick run and another for a full one.
    fn quick_or<T>(&self, quick: T, full: T) -> T {
        if self.options.quick { quick } else { full }
    }

    /// The side of a large maze.
    fn side(&self) -> u32 {
        self.quick_or(1023, 4095)
    }

    /// Writes a file that lasts until the benchmarks end, or until its name is used again.
    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        std::fs::write(&path, contents)?;
        Ok(path)
    }

    /// The release command line, with these words as its first arguments.
    fn mazeway(&self, words: &str) -> Result<Command> {
        let mut command = self.program("mazeway-cli", "mazeway")?;
        command.args(words.split_whitespace());
        Ok(command)
    }

    /// A program of the workspace, built when it is first needed.
    fn program(&self, package: &str, name: &'static str) -> Result<Command> {
        let mut programs = self.programs.borrow_mut();
        if !programs.contains_key(name) {
            programs.insert(name, workspace::build(package, name)?);
        }
        Ok(Command::new(&programs[name]))
    }
}
