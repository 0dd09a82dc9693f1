//! Mazes written as a problem's input, for test data.

use std::io::{self, Write};

use mazeway_format::{RowStyle, write_rows};
use mazeway_grid::{Help, InputError, Maze, Point, Setting};
use mazeway_parse::{Axes, Cell, Field, Format, Framing, Options};

use crate::{EndRule, Problem};

impl Problem {
    /// The input whose cases are these mazes, each with one start and one goal.
    pub fn input_for(&self, mazes: &[Maze]) -> Result<Vec<u8>, InputError> {
        if !self.is_plain() {
            return Err(InputError::new(
                "inputs can only be made for problems of open cells and walls",
            ));
        }
        if self.needs_square() && mazes.iter().any(|maze| maze.width() != maze.height()) {
            let help = Help::choose(Setting::Size).when("to choose the side with one number");
            return Err(InputError::new("this problem's mazes are square").help(help));
        }
        let Options { fields, format, wall, open, start_mark, goal_mark, .. } = &self.input;
        let has_grid = fields.is_empty() || fields.contains(&Field::Grid);
        let names_none = [wall, open, start_mark, goal_mark].iter().all(|list| list.is_empty());
        if has_grid && names_none && matches!(format, None | Some(Format::Separated)) {
            let message = "the profile does not say whether its mazes use 1 and 0, or # and .";
            let named = Help::choose(Setting::Wall).and_choose(Setting::Open);
            let error = InputError::new(message).help("add `wall` and `open` to its [input] table");
            return Err(error.help(named));
        }
        let mut text = Vec::new();
        write_cases(&self.input, mazes, &mut text)?;
        Ok(text)
    }

    /// Whether its mazes have nothing but open cells, walls and two ends.
    pub fn is_plain(&self) -> bool {
        use Field::*;
        let Options { fields, costs, cost, .. } = &self.input;
        let is_plain = |field: &Field| {
            matches!(field, Rows | Cols | Size | Count | Grid | Start | Goal | Walls | Skip)
        };
        let has_cells = fields.is_empty() || fields.contains(&Grid) || fields.contains(&Walls);
        fields.iter().all(is_plain)
            && has_cells
            && !costs
            && cost.is_empty()
            && self.rules.is_empty()
            && self.search.question != mazeway_grid::Question::Distances
            && self.search.start == EndRule::Given
    }

    /// Whether one number gives both sides of a maze.
    pub fn needs_square(&self) -> bool {
        self.input.fields.contains(&Field::Size)
    }

    /// Whether the problem is to get out of an outer wall, from a start that the input gives.
    /// Any other can have its ends in the corners.
    pub fn needs_border(&self) -> bool {
        let Options { fields, start_mark, .. } = &self.input;
        self.search.goal == EndRule::Border
            && (fields.contains(&Field::Start) || !start_mark.is_empty())
    }
}

fn write_cases(options: &Options, mazes: &[Maze], out: &mut Vec<u8>) -> io::Result<()> {
    let fields = if options.fields.is_empty() { &[Field::Grid][..] } else { &options.fields };
    // Numbers that follow one another share a line. Every other field has its own.
    let lines = fields.chunk_by(|one, next| one.is_number() && next.is_number());
    if options.cases == Framing::Counted {
        writeln!(out, "{}", mazes.len())?;
    }
    // With no size and no brackets, only a blank line ends a grid.
    let open_ended = options.format != Some(Format::Array) && !fields.iter().any(Field::is_number);
    let mut blank = "";
    for (maze, line) in mazes.iter().flat_map(|maze| lines.clone().map(move |line| (maze, line))) {
        out.extend(blank.bytes());
        write_line(options, line, maze, out)?;
        blank = if open_ended && line == [Field::Grid] { "\n" } else { "" };
    }
    if options.cases == Framing::UntilZero {
        let numbers = lines.clone().find(|line| line[0].is_number()).unwrap_or_default();
        writeln!(out, "{}", vec!["0"; numbers.len()].join(" "))?;
    }
    Ok(())
}

fn write_line(options: &Options, line: &[Field], maze: &Maze, out: &mut Vec<u8>) -> io::Result<()> {
    let grid = &maze.grid;
    let number = |field: &Field| match field {
        Field::Rows => grid.height().into(),
        Field::Cols | Field::Size => grid.width().into(),
        Field::Count => grid.bits().len() as u64 - grid.open_count(),
        _ => 0,
    };
    match line[0] {
        Field::Grid => write_grid(options, maze, out),
        Field::Start => write_cells(options, maze.starts.first().copied(), out),
        Field::Goal => write_cells(options, maze.goals.first().copied(), out),
        Field::Walls => {
            write_cells(options, grid.points().filter(|&cell| !grid.is_open(cell)), out)
        }
        _ => {
            let numbers: Vec<_> = line.iter().map(|field| number(field).to_string()).collect();
            writeln!(out, "{}", numbers.join(" "))
        }
    }
}

fn write_cells(
    options: &Options,
    cells: impl IntoIterator<Item = Point>,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    cells.into_iter().try_for_each(|Point { x, y }| {
        let [first, second] = if options.axes == Axes::RowCol { [y, x] } else { [x, y] }
            .map(|at| at + options.base as u32);
        match options.format {
            Some(Format::Array) => writeln!(out, "[{first},{second}]"),
            _ => writeln!(out, "{first} {second}"),
        }
    })
}

fn write_grid(options: &Options, maze: &Maze, out: &mut Vec<u8>) -> io::Result<()> {
    let symbols = symbols(options);
    let numeric = symbols.iter().all(|symbol| is_numeric(symbol));
    let array = options.format == Some(Format::Array);
    let quoted =
        symbols.map(|symbol| if array && !numeric { format!("{symbol:?}") } else { symbol.into() });
    let [wall, open, start, goal] = quoted.each_ref().map(String::as_str);
    let mut style = RowStyle { wall, open, start, goal, ..RowStyle::DIGITS };
    let packed = matches!(options.format, Some(Format::Digits | Format::Characters));
    let wide = symbols.iter().any(|symbol| symbol.chars().count() > 1);
    if array {
        out.extend(b"[[");
        style = RowStyle { separator: ",", between: "],[", after: "]]\n", ..style };
    } else if options.cell.map_or(numeric && !packed || wide, |cell| cell == Cell::Token) {
        style.separator = " ";
    }
    write_rows(out, maze, &style)
}

/// The wall, floor, start and goal. Those that the profile leaves out are digits if it names only
/// digits, and otherwise characters.
fn symbols(named: &Options) -> [&str; 4] {
    let is_characters = named.format == Some(Format::Characters);
    let named = [&named.wall, &named.open, &named.start_mark, &named.goal_mark]
        .map(|list| list.first().map(String::as_str));
    let numeric = !is_characters && named.iter().flatten().all(|symbol| is_numeric(symbol));
    let (walls, floors) = if numeric { (["1", "0"], ["0", "1"]) } else { (["#", "X"], [".", "O"]) };
    let unused = |[usual, other]: [_; 2]| if named.contains(&Some(usual)) { other } else { usual };
    let (wall, open) = (named[0].unwrap_or(unused(walls)), named[1].unwrap_or(unused(floors)));
    [wall, open, named[2].unwrap_or(open), named[3].unwrap_or(open)]
}

fn is_numeric(symbol: &str) -> bool {
    symbol.parse::<i64>().is_ok()
}
