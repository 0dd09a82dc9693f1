//! What the judge of a path says.

use mazeway_grid::{Direction, Frame, Grid, Maze, Point, Rules, Search};
use mazeway_solve::{Accept, Attempt, verdict};

const SHORTEST: (Accept, Search) = (Accept::Shortest, Search::Bfs);
const SIMPLE: (Accept, Search) = (Accept::Simple, Search::Bfs);

/// Three by three, with a wall in the middle.
fn ring() -> Maze {
    Maze::corner_to_corner(Grid::from_fn(3, 3, |cell| cell != Point::new(1, 1)))
}

/// The verdict on cells such as `0,0 1,0`, or on moves such as `R D`.
fn judge(maze: &Maze, rules: Rules, (accept, search): (Accept, Search), words: &str) -> String {
    let cells: Vec<Point> = words.split(' ').flat_map(str::parse).collect();
    let moves: Vec<Direction> = words.split(' ').flat_map(str::parse).collect();
    let attempt = if moves.is_empty() { Attempt::Cells(&cells) } else { Attempt::Moves(&moves) };
    match verdict(maze, &rules, attempt, accept, search) {
        Ok(path) => format!("right: {path:?}"),
        Err(error) => error.to_string(),
    }
}

#[test]
fn the_first_error_is_named() {
    for (attempt, wanted) in [
        ("R R D D", "right: 0,0 R R D D"),
        ("0,0 0,1 0,2 1,2 2,2", "right: 0,0 D D R R"),
        ("", "the path is empty"),
        ("1,0 2,0", "the path starts at 1,0, but should start at 0,0"),
        ("R D R D", "step 2 enters a wall at 1,1"),
        ("U", "step 1 leaves the maze from 0,0"),
        ("0,0 9,9", "step 1 leaves the maze from 0,0"),
        ("0,0 1,0 1,0", "step 2 stays at 1,0"),
        ("0,0 2,0", "step 1 jumps from 0,0 to 2,0"),
        ("R DR D", "step 2 goes diagonally from 1,0 to 2,1, but moves must be straight"),
        ("R R D", "the path ends at 2,1, which is not a goal"),
        (
            "R L D D R R",
            "the path is valid but 2 moves too long: it takes 6, and the shortest takes 4",
        ),
    ] {
        assert_eq!(judge(&ring(), Rules::FOUR, SHORTEST, attempt), wanted);
    }
}

#[test]
fn accept_decides_which_legal_paths_pass() {
    let (bfs, dfs) = ((Accept::Exact, Search::Bfs), (Accept::Exact, Search::Dfs));
    for (accept, attempt, wanted) in [
        (SIMPLE, "R D L D R R", "right: 0,0 R D L D R R"),
        (SIMPLE, "R D L U D D R R", "step 4 revisits 0,0"),
        (bfs, "D D R R", "right: 0,0 D D R R"),
        (bfs, "D R D R", "step 2 goes from 0,1 to 1,1, but the order of moves leads to 0,2"),
        (dfs, "D D R R U D", "step 5 goes on from the goal at 2,2"),
    ] {
        let maze = Maze::corner_to_corner(Grid::open(3, 3));
        assert_eq!(judge(&maze, Rules::FOUR, accept, attempt), wanted);
    }
}

#[test]
fn diagonals_follow_the_rules() {
    let judge = |maze, rules, attempt| judge(&maze, rules, SHORTEST, attempt);
    assert_eq!(judge(ring(), Rules::EIGHT, "R DR D"), "right: 0,0 R DR D");
    assert_eq!(
        judge(ring(), Rules::OCTILE, "R DR D"),
        "step 2 cuts a forbidden corner from 1,0 to 2,1"
    );
    let across = Maze::new(Grid::open(3, 2), Point::new(0, 0), Point::new(2, 0));
    assert_eq!(
        judge(across, Rules::OCTILE, "DR UR"),
        "the path is valid but too long: it costs 2.828427, and the cheapest costs 2.000000"
    );
}

#[test]
fn walls_may_stand_between_cells() {
    let grid = Grid::from_fn(5, 5, |at| (at.x | at.y) % 2 == 1 && at != Point::new(2, 1));
    let maze = Maze { frame: Frame::Walls, ..Maze::new(grid, Point::new(0, 0), Point::new(1, 0)) };
    let judge = |attempt| judge(&maze, Rules::FOUR, SHORTEST, attempt);
    assert_eq!(judge("D R U"), "right: 0,0 D R U");
    assert_eq!(judge("R"), "step 1 goes through a wall from 0,0 to 1,0");
}

#[test]
fn moves_are_judged_from_the_start_that_suits_them() {
    let maze = Maze { starts: vec![Point::new(2, 0), Point::new(0, 2)], ..ring() };
    let judge = |accept, attempt| judge(&maze, Rules::FOUR, accept, attempt);
    assert_eq!(judge(SHORTEST, "R R"), "right: 0,2 R R");
    assert_eq!(judge(SHORTEST, "R L R L R U"), "step 6 enters a wall at 1,1");
    assert_eq!(judge(SHORTEST, "L"), "the path ends at 1,0, which is not a goal");
    assert_eq!(judge(SHORTEST, "R U"), "step 2 enters a wall at 1,1");
    assert_eq!(
        judge((Accept::Exact, Search::Bfs), "R R"),
        "the path starts at 0,2, but should start at 2,0"
    );
}
