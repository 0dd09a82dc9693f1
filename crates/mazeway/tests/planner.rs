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

/// A wide agent keeps clear of the shore from either side, as it does when a query is solved alone.
#[test]
fn a_wide_agent_is_routed_on_land_and_on_water() {
    let mut problem = Problem::default();
    problem.search.radius = Some(1.0);
    let mut rows = [*b"....WWWWWW"; 7];
    let read = |rows: &[[u8; 10]]| {
        let header = b"type octile\nheight 7\nwidth 10\nmap\n";
        mazeway::read_map(&[&header[..], &rows.join(&b'\n')].concat()[..], &problem).unwrap()
    };
    let mut planner = Planner::new(&read(&rows)).unwrap();
    let queries = [((0, 0), (0, 6)), ((7, 0), (7, 6)), ((0, 0), (7, 0))];
    let edits = [((7, 3), b'@'), ((0, 3), b'@'), ((7, 3), b'W'), ((0, 3), b'.')];
    let mut is_detour = Vec::new();
    for ((x, y), symbol) in edits {
        rows[y as usize][x as usize] = symbol;
        planner.set_open((x, y), symbol != b'@').unwrap();
        let costs = queries.map(|(from, to)| {
            let cost = planner.route(from, to).unwrap().map(|route| route.cost);
            let alone = read(&rows).with_ends(from, to);
            assert_eq!(cost, alone.solve().unwrap().map(|path| path.cost(alone.rules.moves)));
            cost.map(Cost::value)
        });
        assert_eq!(costs[2], None);
        is_detour.push([0, 1].map(|terrain| costs[terrain].unwrap() > 6.0));
    }
    assert_eq!(is_detour, [[false, true], [true, true], [true, false], [false, false]]);
    for shore in [3, 4] {
        let error = planner.route((shore, 0), (0, 0)).unwrap_err();
        assert_eq!(
            error.to_string(),
            format!("the start {shore},0 is within the radius of a wall")
        );
    }
}
