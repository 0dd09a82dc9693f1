//! Mazes as text. That each form reads back is tested where the parser is, in the CLI.

use mazeway_format::{LatticeError, MazeFormat, MazeText, RowStyle, write_rows};
use mazeway_grid::{Grid, Maze, Point};

fn maze(rows: &[&str], start: Point, goal: Point) -> Maze {
    let is_open = |cell: Point| rows[cell.y as usize].as_bytes()[cell.x as usize] != b'#';
    Maze::new(Grid::from_fn(rows[0].len() as u32, rows.len() as u32, is_open), start, goal)
}

fn text(maze: &Maze, form: MazeFormat) -> String {
    let mut text = Vec::new();
    MazeText::new(maze, form).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn each_form_has_its_symbols_and_header() {
    let maze = maze(&[".#.", "..."], Point::new(0, 0), Point::new(2, 0));
    for (form, expected) in [
        (MazeFormat::Characters, "S#G\n...\n"),
        (MazeFormat::Digits, "314\n000\n"),
        (MazeFormat::Spaced, "3 1 4\n0 0 0\n"),
        (MazeFormat::Csv, "3,1,4\n0,0,0\n"),
        (MazeFormat::RowsCols, "2 3\n3 1 4\n0 0 0\n"),
        (MazeFormat::WidthHeight, "3 2\n3 1 4\n0 0 0\n"),
        (MazeFormat::Array, "[[3, 1, 4],\n [0, 0, 0]]\n"),
        (MazeFormat::MovingAi, "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"),
    ] {
        assert_eq!(text(&maze, form), expected);
    }
}

#[test]
fn posts_and_walls_move_an_end_from_its_gap_into_a_cell() {
    let maze = maze(&["#.###", "#....", "#####"], Point::new(1, 0), Point::new(4, 1));
    assert_eq!(text(&maze, MazeFormat::Walls), "+   +---+\n| S   G  \n+---+---+\n");
    let walls = MazeText::new(&maze, MazeFormat::Walls).unwrap();
    assert_eq!(walls.maze().goals, [Point::new(1, 0)]);
    assert_eq!(text(walls.maze(), MazeFormat::Characters), "#.###\n#S.G.\n#####\n");
}

#[test]
fn posts_and_walls_refuse_other_grids() {
    let error = |rows: &[&str]| {
        MazeText::new(&maze(rows, Point::new(0, 0), Point::new(1, 1)), MazeFormat::Walls)
            .unwrap_err()
    };
    assert_eq!(error(&["####", "#..#", "####"]), LatticeError::Size(4, 3).into());
    assert_eq!(error(&["###", "#.#", "##."]), LatticeError::OpenPost(Point::new(2, 2)).into());
    assert_eq!(
        error(&["#####", "#..##", "#####"]),
        LatticeError::WalledCell(Point::new(3, 1)).into()
    );
}

#[test]
fn rows_match_a_cell_by_cell_writer_at_every_width_round_a_word() {
    let style = RowStyle { wall: "-1", open: "█", separator: ", ", ..RowStyle::DIGITS };
    for width in 1..=140 {
        let (start, goal) = (Point::new(width / 2, 1), Point::new(width - 1, 2));
        let is_open =
            |cell: Point| cell == start || cell == goal || (cell.x * cell.x + cell.y) % 7 < 3;
        let symbol = |cell| match cell {
            _ if cell == start => style.start,
            _ if cell == goal => style.goal,
            _ if is_open(cell) => style.open,
            _ => style.wall,
        };
        let row = |y| (0..width).map(|x| symbol(Point::new(x, y))).collect::<Vec<_>>().join(", ");
        let expected: String = (0..4).map(|y| row(y) + "\n").collect();

        let mut written = Vec::new();
        let maze = Maze::new(Grid::from_fn(width, 4, is_open), start, goal);
        write_rows(&mut written, &maze, &style).unwrap();
        assert_eq!(String::from_utf8(written).unwrap(), expected);
    }
}
