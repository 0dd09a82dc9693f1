//! One search from any number of starts to any number of goals, with no router.

use std::collections::VecDeque;

use mazeway_grid::{Direction, Grid, Maze, Path, Point, Rules};

use super::{
    jps::{JpsSearch, Target},
    jump_grid::{JumpGrid, ScanExtent},
};
use crate::graph::{Metric, ShortestPathDag};

/// A cheapest path from any of a maze's starts to any of its goals, the same one every time.
///
/// It prepares nothing for a second query. For many queries, keep a [`Router`](super::Router).
pub fn cheapest_path(maze: &Maze, rules: &Rules) -> Option<Path> {
    let [starts, goals] =
        [&maze.starts, &maze.goals].map(|ends| maze.open_positions(ends).collect::<Vec<_>>());
    // Each start can scan across the map and find a jump to every goal, and scattered goals weaken
    // the heuristic. A unit of work stores about 64 bytes, so this limit is about a byte a cell.
    let ends = (starts.len() + goals.len()) as u64;
    let max_work = if ends > 2 { (maze.grid.open_count() / 64).max(1 << 14) } else { u64::MAX };
    let positions = Grid::walled(maze.grid.width(), maze.grid.height());
    let mut target = Goals { positions, bounds: Point::bounds(&goals)?, max_work };
    goals.iter().for_each(|&goal| target.positions.set_open(goal, true));
    if ends <= max_work {
        let grid = JumpGrid::new(maze, rules, &goals);
        // Where a large map has a subgoal every few cells, jumps are too short to save time, and
        // each takes the memory of dozens of cells.
        if ends == 2 && grid.subgoals.len() > (grid.open_cells / 3).max(1 << 20) {
            drop(grid);
            return ShortestPathDag::new(maze, rules).path(maze);
        }
        let (mut jps, mut segments) = (JpsSearch::once(&grid), Vec::new());
        if let Some(arrival) = jps.search(&grid, &starts, &target) {
            let start = jps.trace(&grid, arrival, &mut segments);
            return Some(Path::from_segments(maze.frame.to_cell(start), segments));
        } else if jps.work() <= max_work {
            return None;
        }
    }
    let path = dijkstra(&maze.grid, &maze.frame.grid_rules(rules), starts, &target.positions)?;
    Some(maze.frame.path_in_cells(path))
}

/// Goals at which every scan stops. The heuristic is the distance to their bounding rectangle.
struct Goals {
    /// Open at the goals.
    positions: Grid,
    bounds: (Point, Point),
    max_work: u64,
}

impl Target for Goals {
    #[inline(always)]
    fn heuristic(&self, metric: Metric, from: Point) -> u64 {
        metric.to_bounds(from, self.bounds)
    }

    #[inline(always)]
    fn reached(&self, grid: &JumpGrid, from: Point, _: ScanExtent) -> Option<Point> {
        (self.heuristic(grid.metric, from) == 0 && self.positions.is_open(from)).then_some(from)
    }

    fn gives_up(&self, work: u64) -> bool {
        work > self.max_work
    }
}

/// Dijkstra's algorithm in one byte a position, where the general search would store every cost.
///
/// With only two move costs it needs no heap. Positions are queued once, in order of cost, and two
/// cursors pass along the queue: `leading` makes the straight moves, and the front the diagonal ones.
fn dijkstra(grid: &Grid, rules: &Rules, starts: Vec<Point>, goals: &Grid) -> Option<Path> {
    let metric = Metric::new(rules.moves, grid.open_count());
    let (straight, diagonal) = Direction::ALL.split_at(4);
    let (by_straight, by_diagonal) = (metric.of(straight[0]), metric.of(diagonal[0]));
    let (mut unvisited, mut last_moves) = (grid.clone(), vec![None; grid.bits().len()]);
    starts.iter().for_each(|&start| unvisited.set_open(start, false));
    let mut goal = starts.iter().copied().find(|&start| goals.is_open(start));
    let mut queue: VecDeque<_> = starts.into_iter().map(|start| (0, start)).collect();
    let mut leading = 0;
    while goal.is_none() {
        let &(front_cost, front) = queue.front()?;
        let (cost, from, moves) = match queue.get(leading) {
            Some(&(cost, from)) if cost + by_straight <= front_cost + by_diagonal => {
                leading += 1;
                (cost + by_straight, from, straight)
            }
            _ => {
                queue.pop_front();
                leading -= 1;
                (front_cost + by_diagonal, front, diagonal)
            }
        };
        for &direction in moves {
            let to = from.step(direction);
            if unvisited.is_open(to) && rules.allows(grid, from, direction) {
                unvisited.set_open(to, false);
                last_moves[grid.index(to)] = Some(direction);
                queue.push_back((cost, to));
                goal = goal.or(goals.is_open(to).then_some(to));
            }
        }
    }
    let predecessor = |&at: &Point| Some(at.step(last_moves[grid.index(at)]?.opposite()));
    Path::from_cells(std::iter::successors(goal, predecessor)).map(|path| path.reversed())
}
