//! `mazeway convert`. It reads back what it is about to write, so that it can say what was lost.

use std::collections::HashSet;

use clap::Args;
use mazeway_grid::{Frame, Maze, Point};
use mazeway_parse::{Ends, Options, Origin, Parsed};

use crate::{
    failure::{Failure, Status, note},
    flags::{EndFlags, InputFlags},
    input::Input,
    maze_output::{MazeOutput, Target},
    output::Out,
};

/// Write a maze in another form
#[derive(Args)]
#[command(after_help = "\
Examples:
  mazeway convert maze.csv                  As characters, on standard output
  mazeway convert maze.txt --as walls       As posts and walls
  mazeway convert maze.txt -o maze.png      As a PNG with one pixel a cell
  mazeway convert maze.png -o maze.json     As an array

What it writes reads back as the same maze with the same ends, or it says what was lost.")]
pub(crate) struct Convert {
    /// The maze, or - for standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: Input,
    #[command(flatten)]
    output: MazeOutput,
    #[command(flatten)]
    ends: EndFlags,
    #[command(flatten)]
    input: InputFlags,
}

impl Convert {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        let target = self.output.target()?;
        let mut options = default_options();
        self.ends.apply(&mut options);
        self.input.apply(&mut options);
        let source = self.file.maze(&options)?;
        let (bytes, losses) =
            convert(&source, target).map_err(|failure| failure.in_file(self.file.name()))?;
        self.output.write(&bytes, &[&self.file], out)?;
        losses.iter().for_each(|loss| note(format!("note: {loss}")));
        Ok(Status::ANSWERED)
    }
}

/// The new file, and what it does not hold.
fn convert(source: &Parsed, target: Target) -> Result<(Vec<u8>, Vec<String>), Failure> {
    let Parsed { maze, reading, .. } = source;
    if let Some(end) = maze.starts.iter().chain(&maze.goals).find(|&&end| !maze.is_open(end)) {
        return Err(Failure::new(format!("the end {end} is a wall, or outside the maze")));
    }
    let fitted = target.fit(maze)?;
    let wanted = fitted.maze();
    let attempt = |maze: &Maze| -> Result<_, Failure> {
        let bytes = target.encode(maze)?;
        let copy = mazeway_parse::read(&bytes[..], &default_options()).ok().filter(|copy| {
            copy.maze.grid == wanted.grid && copy.maze.frame.pitch() == wanted.frame.pitch()
        });
        Ok(copy.map(|copy| (bytes, copy)))
    };
    let keeps_ends = |copy: &Parsed| {
        holds(&copy.maze.starts, &wanted.starts) && holds(&copy.maze.goals, &wanted.goals)
    };

    // A grid of walls and floor alone stays one, where its ends still go without saying.
    let implied = |end| matches!(end, Some(Origin::Gap | Origin::Corner | Origin::Micromouse));
    let mut written = None;
    if implied(reading.start) && implied(reading.goal) {
        let unmarked = Maze { starts: Vec::new(), goals: Vec::new(), ..wanted.clone() };
        written = attempt(&unmarked)?.filter(|(_, copy)| keeps_ends(copy));
    }
    if written.is_none() {
        written = attempt(wanted)?;
    }
    let (bytes, copy) = written.ok_or_else(|| {
        Failure::new(format!(
            "the {target} form cannot hold this maze, which would not read back the same\n  \
             help: --as array holds any grid"
        ))
    })?;

    let mut losses = Vec::new();
    if maze.frame.pitch() != wanted.frame.pitch() {
        let unit = if wanted.frame == Frame::Walls { "only the cells" } else { "walls as cells" };
        let (width, height) = (wanted.width(), wanted.height());
        losses.push(format!(
            "the {target} form counts {unit}, so coordinates and lengths change: \
             the maze is now {width}×{height}"
        ));
    }
    if !keeps_ends(&copy) {
        let flags = flags("--from", &wanted.starts) + &flags("--to", &wanted.goals);
        losses.push(format!("the {target} form cannot hold these ends: solve it with{flags}"));
    }
    let moves = reading.format.default_moves();
    if moves != copy.reading.format.default_moves() {
        losses.push(format!("the {target} form has other moves: solve it with --moves {moves}"));
    }
    Ok((bytes, losses))
}

fn default_options() -> Options {
    Options { ends: Ends::Optional, ..Options::default() }
}

/// Whether the ends that were read are those wanted, if any were.
fn holds(read: &[Point], wanted: &[Point]) -> bool {
    wanted.is_empty() || HashSet::<&Point>::from_iter(read) == HashSet::from_iter(wanted)
}

/// The flags that give these ends, or the first few of a great many.
fn flags(flag: &str, ends: &[Point]) -> String {
    const MOST: usize = 4;
    let shown: String = ends.iter().take(MOST).map(|end| format!(" {flag} {end}")).collect();
    if ends.len() > MOST { format!("{shown} (and {} more)", ends.len() - MOST) } else { shown }
}
