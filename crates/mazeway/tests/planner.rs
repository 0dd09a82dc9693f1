//! The owned planner.

use mazeway::{Grid, Instance, Maze, Planner, Point, grid::Cost};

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
