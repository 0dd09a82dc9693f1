//! Painting a maze, and recording its searches.

use mazeway::{
    Cost, Generator, Grid, Instance, Maze, Point, Rules, Search,
    edit::{Brush, nearest_open_cell, paint},
    generate::Algorithm,
    recording::{Action, Status},
};

fn scattered(algorithm: Algorithm, seed: u64) -> Maze {
    Generator { algorithm, seed, size: Some((13, 9)), ..Generator::default() }.maze().unwrap()
}

#[test]
fn a_slanting_wall_stops_diagonal_moves() {
    for slant in 0..20 {
        let mut maze = Maze::new(Grid::open(30, 12), Point::new(0, 6), Point::new(29, 6));
        let slant = f64::from(slant);
        paint(&mut maze, [5.3 + slant, -4.0], [24.6 - slant, 13.0], Brush::Wall);
        assert_eq!(Instance::from(maze).with_rules(Rules::EIGHT).solve().unwrap(), None, "{slant}");
    }
}

#[test]
fn ends_stay_open_and_erasing_all_terrain_removes_the_costs() {
    let before = mazeway::parse("S..G\n").unwrap().maze;
    let mut maze = before.clone();
    let along = |maze: &mut Maze, brush| paint(maze, [0.5, 0.5], [3.5, 0.5], brush);
    along(&mut maze, Brush::Wall);
    assert_eq!(maze.open_count(), 2);
    along(&mut maze, Brush::Terrain(7));
    assert_eq!(maze.cell_cost(Point::new(1, 0)), Some(Cost::Whole(7)));
    along(&mut maze, Brush::Erase);
    assert_eq!(maze, before);
}

#[test]
fn a_stroke_draws_the_thin_walls_that_it_follows_and_erases_those_that_it_crosses() {
    let text = "+--+--+--+\n|S       |\n+  +  +  +\n|       G|\n+--+--+--+\n";
    let mut instance = mazeway::parse(text).unwrap();
    let before = instance.maze.grid.open_count();
    paint(&mut instance.maze, [0.0, 1.1], [3.0, 0.9], Brush::Wall);
    assert_eq!((before - instance.maze.grid.open_count(), instance.solve().unwrap()), (3, None));
    paint(&mut instance.maze, [1.5, 0.5], [1.5, 1.5], Brush::Erase);
    let path = instance.solve().unwrap().unwrap();
    assert_eq!(Vec::from_iter(path.cells()), [(0, 0), (1, 0), (1, 1), (2, 1)].map(Point::from));
}

#[test]
fn the_nearest_open_cell_is_that_of_a_full_scan() {
    for seed in 0..40 {
        let generator = Generator {
            algorithm: Algorithm::Random,
            seed,
            density: Some(93),
            ..Generator::default()
        };
        let maze = generator.maze().unwrap();
        let at = [0.5 + (seed * 7 % 38) as f64 + 0.3, 0.5 + (seed * 5 % 18) as f64 + 0.6];
        let distance =
            |cell: Point| (f64::from(cell.x) + 0.5 - at[0]).hypot(f64::from(cell.y) + 0.5 - at[1]);
        let least = maze.cells().filter(|&cell| maze.is_open(cell)).map(distance).reduce(f64::min);
        assert_eq!(nearest_open_cell(&maze, at).map(distance), least, "{seed}");
    }
    assert_eq!(nearest_open_cell(&Maze::without_ends(Grid::walled(9, 2)), [-5.0, 70.0]), None);
}

#[test]
fn a_recorded_search_always_takes_the_head_of_its_frontier() {
    let searches = [Search::Dfs, Search::Bfs, Search::Dijkstra, Search::Astar, Search::Greedy];
    for (seed, search) in (0..12).flat_map(|seed| searches.map(|search| (seed, search))) {
        let algorithm = if seed % 2 == 0 { Algorithm::Noise } else { Algorithm::Random };
        let rules = [Rules::FOUR, Rules::EIGHT, Rules::OCTILE]
            [seed as usize % if search == Search::Dfs { 2 } else { 3 }];
        let instance =
            Instance::from(scattered(algorithm, seed)).with_rules(rules).with_search(search);
        let recording = instance.record().unwrap();
        let leaves = if search == Search::Dfs { Action::Backtrack } else { Action::Visit };
        for step in 1..recording.steps() {
            let (before, state) = (recording.after(step - 1), recording.after(step));
            if state.action() == leaves {
                assert_eq!(before.frontier().next().map(|it| it.cell), state.trail().next());
            }
            let mut cells = Vec::from_iter(state.reached().map(|(it, _)| (it.cell.x, it.cell.y)));
            cells.sort_unstable();
            assert!(cells.array_windows().all(|[one, next]| one != next), "{search} {seed}");
            let waiting = state.reached().filter(|it| it.1 == Status::Frontier).count();
            assert_eq!(waiting, state.frontier().len());
        }
        let mut trail = Vec::from_iter(recording.after(recording.steps() - 1).trail());
        trail.reverse();
        assert_eq!(trail, Vec::from_iter(recording.path().unwrap().cells()), "{search} {seed}");
        assert_eq!(recording.after(u32::MAX).action(), Action::Succeed);
    }
}

#[test]
fn a_search_with_no_path_fails_at_its_last_step() {
    let recording = mazeway::parse("S.#G\n").unwrap().with_search(Search::Dfs).record().unwrap();
    let actions =
        Vec::from_iter((0..=recording.steps()).map(|step| recording.after(step).action()));
    use Action::*;
    assert_eq!(actions, [Wait, Visit, Visit, Backtrack, Backtrack, Fail]);
}
