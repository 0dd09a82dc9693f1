//! Mazes in every format, with every decoration and one random slip: the right maze or a refusal.

use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Maze, Point};
use mazeway_parse::Options;
use rand_pcg::{Pcg64, rand_core::Rng};

use crate::{draw, naming, parse};

/// The symbols of floor, wall, start and goal; then the text before a row, between its cells and
/// after it; then the lines above and below the rows, in which `{w}` and `{h}` are the sides.
type Style = ([&'static str; 4], [&'static str; 3], [&'static str; 2]);

const DIGITS: [&str; 4] = ["0", "1", "3", "4"];
const STYLES: &[Style] = &[
    (DIGITS, ["", "", ""], ["", ""]),
    (DIGITS, ["", " ", ""], ["", ""]),
    (DIGITS, ["", " ", ""], ["{h} {w}\n", ""]),
    (DIGITS, ["", "", ""], ["{w} {h}\n", ""]),
    (DIGITS, ["", ",", ""], ["", ""]),
    (["False", "True", "S", "G"], ["", ";", ""], ["", ""]),
    (["", "1", "3", "4"], ["", ",", ""], ["", ""]),
    (["", "X", "S", "E"], ["", "\t", ""], ["", ""]),
    ([".", "#", "S", "G"], ["", "", ""], ["", ""]),
    ([".", "█", "A", "B"], ["", " ", ""], ["", ""]),
    ([" ", "#", "S", "G"], ["", "", ""], ["", ""]),
    ([" ", "*", "s", "g"], ["", " ", ""], ["", ""]),
    ([" ", "1", "3", "4"], ["", "", ""], ["", ""]),
    (DIGITS, ["{", ", ", "},"], ["int maze[{h}][{w}] = {\n", "};\n"]),
    ([" ", "#", "S", "G"], ["'", "", "',"], ["maze = [\n", "]\n"]),
    ([".", "@", ".", "."], ["", "", ""], ["type octile\nheight {h}\nwidth {w}\nmap\n", ""]),
    // Posts and walls: `write` draws the walls.
    ([" ", "+", "S", "G"], ["", "", ""], ["", ""]),
];

const DECORATIONS: &[fn(&str) -> String] = &[
    |text| text.into(),
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\n\n"),
    |text| text.replace('\n', " \n"),
    |text| text.lines().map(|line| format!("  {line}\n")).collect(),
    |text| format!("\u{FEFF}\n\n{text}\n\n"),
    |text| format!("Puzzle of the week\n{text}"),
    |text| format!("```\n{text}```\n"),
];

#[test]
fn a_slip_gives_the_right_maze_or_a_refusal() {
    let mut random = Pcg64::new(11, 11);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let mut refusals = 0;
    for round in 0..30 * STYLES.len() * DECORATIONS.len() {
        let (style, decorate) =
            (&STYLES[round % STYLES.len()], DECORATIONS[round / STYLES.len() % DECORATIONS.len()]);
        // Some mazes are taller than the sample that detection takes.
        let (width, height) = (5 + 2 * below(6) as u32, [5, 7, 13, 81][below(4)]);
        let maze = Recipe::new(Algorithm::Kruskal, width, height, round as u64).generate().unwrap();
        let is_map = style.0[1] == "@";
        let options = match below(3) {
            _ if is_map => {
                Options { from: maze.starts.clone(), to: maze.goals.clone(), ..Options::default() }
            }
            0 if style.0[1] != "+" => naming([style.0[1], "", "", ""]),
            _ => Options::default(),
        };
        let mut rows = cells(&maze, style);
        let clean = decorate(&write(&rows, style));
        let expected = parse(&clean, &options).unwrap_or_else(|e| panic!("{clean}\n{e}")).maze;
        assert_eq!(expected.grid, maze.grid, "{clean}");

        let (x, y) = (below(width as usize), [0, below(rows.len())][below(2)]);
        let has_blank_floor = style.0[0].trim().is_empty();
        let (mut above, mut after) = (String::new(), String::new());
        match below(9) {
            0 => rows[y][x] = ["k", "?", "7", "l", "é"][below(5)].into(),
            // A second symbol of some kind, which must not replace the only marker.
            1 if rows[y][x] != style.0[2] && rows[y][x] != style.0[3] && !is_map => {
                rows[y][x] = ["O", "F", "P", "%"][below(4)].into();
            }
            // Among blanks, a row with a cell more or less is just another maze.
            2 if !has_blank_floor => drop(rows[y].remove(x)),
            3 if !has_blank_floor => rows[y].insert(x, style.0[0].into()),
            4 => rows[y].iter_mut().for_each(|cell| *cell = ["o", "I", "l"][below(3)].into()),
            5 => after = ["\n", "   \n\n"][below(2)].to_owned() + &write(&rows, style),
            6 => {
                after = ["", "\n"][below(2)].to_owned()
                    + ["S G\n", "# EOF\n", "1 4\n", "# S G\n"][below(4)]
            }
            7 => above = ["S G\n", "S = start, G = goal\n", "# wall\n"][below(3)].into(),
            _ => rows[y][x] += "x",
        }
        let text = decorate(&[above, write(&rows, style), after].concat());
        match parse(&text, &options) {
            Ok(parsed) => assert_eq!(draw(&parsed.maze), draw(&expected), "{options:?}\n{text}"),
            Err(error) => refusals += usize::from(!error.help.is_empty()),
        }
    }
    assert!(refusals > 3000, "only {refusals} slips were refused with help");
}

fn cells(maze: &Maze, ([open, wall, start, goal], ..): &Style) -> Vec<Vec<String>> {
    let symbol = |cell: Point| match (maze.is_open(cell), *wall, cell.x % 2, cell.y % 2) {
        _ if maze.starts.contains(&cell) => start,
        _ if maze.goals.contains(&cell) => goal,
        (true, ..) => open,
        (_, "+", 0, 1) => "|",
        (_, "+", 1, 0) => "-",
        _ => wall,
    };
    let row = |y| (0..maze.width()).map(|x| symbol(Point::new(x, y)).into()).collect();
    (0..maze.height()).map(row).collect()
}

fn write(rows: &[Vec<String>], (_, [before, between, after], [top, bottom]): &Style) -> String {
    let width = rows[0].len().max(rows[1].len()).min(rows[1].len().max(rows[2].len()));
    let top = top.replace("{w}", &width.to_string()).replace("{h}", &rows.len().to_string());
    let lines = rows.iter().map(|row| format!("{before}{}{after}\n", row.join(between)));
    top + &lines.collect::<String>() + bottom
}
