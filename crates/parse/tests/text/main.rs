//! Text, through the public interface.

mod buffering;
mod costs;
mod ends;
mod formats;
mod labels;
mod layouts;
mod misreads;
mod puzzles;
mod refusals;
mod slips;

use mazeway_grid::{Maze, Point};
use mazeway_parse::{Error, Options, Parsed, read};

fn parse(text: &str, options: &Options) -> Result<Parsed, Error> {
    read(text.as_bytes(), options)
}

/// The maze of a text, as [`draw`] gives it, or the error.
#[track_caller]
fn drawn(text: &str, options: &Options) -> String {
    parse(text, options).map_or_else(|error| error.to_string(), |parsed| draw(&parsed.maze))
}

/// The grid as `S.#/#.G`.
fn draw(maze: &Maze) -> String {
    let holds =
        |ends: &[Point], position| ends.iter().any(|&end| maze.frame.to_grid(end) == position);
    let symbol = |position| match maze.grid.is_open(position) {
        _ if holds(&maze.starts, position) => 'S',
        _ if holds(&maze.goals, position) => 'G',
        true => '.',
        false => '#',
    };
    let row = |y| (0..maze.grid.width()).map(|x| symbol(Point::new(x, y))).collect::<String>();
    (0..maze.grid.height()).map(row).collect::<Vec<_>>().join("/")
}

/// Options that name the symbols of wall, floor, start and goal; `""` names none.
fn naming(symbols: [&str; 4]) -> Options {
    let [wall, open, start, goal] =
        symbols.map(|symbol| Vec::from_iter((!symbol.is_empty()).then(|| symbol.into())));
    Options { wall, open, start_mark: start, goal_mark: goal, ..Options::default() }
}
