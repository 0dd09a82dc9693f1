//! The owned planner.

use mazeway::{Grid, Instance, Maze, Planner, Point, Problem, grid::Cost};

fn open_field() -> Planner {
    Planner::new(&Instance::from(Maze::without_ends(Grid::open(9, 9)))).unwrap()
}

#[test]
fn a_planner_outlives_its_map_and_moves_between_threads() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let mut planner = shareable(open_field());
    let thread = std::thread::spawn(move || planner.route((0, 0), (8, 8)).unwrap().unwrap().cost);
    assert_eq!(thread.join().unwrap(), Cost::Whole(16));
}

#[test]
fn bad_cells_are_errors() {
    let mut planner = open_field();
    assert!(planner.set_open((9, 0), false).is_err());
    planner.set_open((1, 1), false).unwrap();
    assert_eq!(planner.route((0, 0), (1, 1)).unwrap_err().to_string(), "the goal 1,1 is a wall");
    assert!(planner.costs(&[(Point::new(0, 9), Point::new(0, 0))], || true).is_err());
}

#[test]
fn a_batch_can_be_cancelled() {
    let queries = vec![(Point::new(0, 0), Point::new(3, 4)); 5000];
    let mut planner = open_field();
    assert_eq!(planner.costs(&queries, || true).unwrap(), vec![Some(Cost::Whole(7)); 5000]);
    assert!((1..1000).contains(&planner.costs(&queries, || false).unwrap().len()));
}

/// After each edit the planner must agree with a map that is read afresh.
#[test]
fn edits_block_and_free_the_cells_round_them_for_a_wide_agent() {
    for radius in [0.0, 1.0, 1.5, 2.3, 4.0, 1e9] {
        let mut problem = Problem::default();
        problem.search.radius = Some(radius);
        let mut rows = [[b'0'; 31]; 23];
        let read = |rows: &[[u8; 31]]| mazeway::read_map(&rows.join(&b'\n')[..], &problem).unwrap();
        let mut planner = Planner::new(&read(&rows)).unwrap();
        let cell = |n: u32| Point::new(n * n * 7 % 31, n * 13 % 23);
        for n in 0..60 {
            // Each wall is opened again a few edits later.
            let (edited, open) =
                if n % 2 == 0 { (cell(n + 6), false) } else { (cell(n - 1), true) };
            rows[edited.y as usize][edited.x as usize] = if open { b'0' } else { b'1' };
            planner.set_open(edited, open).unwrap();
            let fresh = read(&rows);
            assert_eq!(planner.map().maze.grid, fresh.maze.grid, "radius {radius}, edit {n}");
            let (from, to) = (cell(n + 100), cell(n + 211));
            let steps = planner.route(from, to).ok().map(|route| Some(route?.path.steps()));
            let expected = fresh.with_ends(from, to).solve().ok().map(|path| Some(path?.steps()));
            assert_eq!(steps, expected, "radius {radius}, edit {n}");
        }
    }
}
