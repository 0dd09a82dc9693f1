//! A trial route, to learn whether the answer rests on the threshold.

use std::{cmp::Reverse, collections::BinaryHeap, ops::Range};

use mazeway_grid::{Grid, Maze, Point};

use crate::runs::{Bounds, Regions, Run, Runs, cropped};

/// How far a route may be pushed aside, by walls that only grew thicker, and still be the same
/// route. Within these limits it is an eighth of the mean run of floor.
const LEEWAY: [u64; 2] = [4, 12];
/// The most pieces into which a barrier cuts a maze.
const MAX_PIECES: usize = 16;

/// A maze and one route through it.
pub(crate) struct Trial {
    maze: Maze,
    route: Vec<Run>,
    leeway: u32,
}

impl Trial {
    pub(crate) fn of(maze: Maze) -> Option<Self> {
        let floor = Runs::of(&maze.grid, true);
        let route = route(&maze, &floor)?;
        let mean_run = maze.grid.open_count() / floor.all.len() as u64;
        Some(Self { maze, route, leeway: (mean_run / 8).clamp(LEEWAY[0], LEEWAY[1]) as u32 })
    }

    /// Whether the route crosses a fair part of the picture.
    pub(crate) fn is_long(&self) -> bool {
        let bounds = self.route.iter().map(|&run| Bounds::from(run)).reduce(Bounds::join);
        bounds
            .is_some_and(|bounds| 16 * bounds.length() >= self.maze.width().min(self.maze.height()))
    }

    /// Whether the ends are still joined on another floor, close to the same route.
    pub(crate) fn survives(&self, floor: &Grid) -> bool {
        let near =
            self.route.iter().flat_map(|&run| Bounds::from(run).grown(self.leeway, floor).runs());
        let [starts, goals] = self.reached(&Regions::of(&cropped(floor, near), true));
        starts.iter().any(|start| goals.binary_search(start).is_ok())
    }

    /// Whether a floor with no route is the same maze with a barrier in it. Corridors that have
    /// closed up would have cost much of the floor, and ruled paper would leave only fragments.
    pub(crate) fn is_barred(&self, floor: &Grid) -> bool {
        let regions = Regions::of(floor, true);
        let mut sizes: Vec<u64> = regions.regions.iter().map(|part| part.pixels.into()).collect();
        sizes.sort_unstable_by_key(|&size| Reverse(size));
        let kept: u64 = sizes.iter().take(MAX_PIECES).sum();
        self.reached(&regions).iter().all(|side| !side.is_empty())
            && 10 * kept >= 9 * self.maze.grid.open_count()
    }

    /// The regions that hold a start, and those that hold a goal, sorted.
    fn reached(&self, regions: &Regions) -> [Vec<usize>; 2] {
        [&self.maze.starts, &self.maze.goals].map(|ends| {
            let mut indices: Vec<_> = ends.iter().filter_map(|&end| regions.at(end)).collect();
            indices.sort_unstable();
            indices.dedup();
            indices
        })
    }
}

/// A short route from a start to a goal, as a run for each row that it passes along.
///
/// This is Dijkstra's search over runs of floor, in which the route stays in its column until a wall
/// moves it. It visits each run once, so it is quick, but where there are loops not always shortest.
fn route(maze: &Maze, floor: &Runs) -> Option<Vec<Run>> {
    let mut nodes = vec![Node::default(); floor.all.len()];
    let extend = |runs: &mut Range<u32>, run: usize| {
        *runs = if runs.end == 0 { run as u32 } else { runs.start }..run as u32 + 1;
    };
    floor.for_each_contact(|above, below| {
        extend(&mut nodes[above].below, below);
        extend(&mut nodes[below].above, above);
    });
    let place = |&end: &Point| Some((floor.at(end)? as u32, end.x));
    let mut goals: Vec<_> = maze.goals.iter().filter_map(place).collect();
    goals.sort_unstable();
    let starts = maze.starts.iter().filter_map(place);
    let mut queue: BinaryHeap<_> = starts.map(|(run, x)| (Reverse(0), run, x, run)).collect();
    while let Some((Reverse(distance), run, x, before)) = queue.pop() {
        if nodes[run as usize].entry.is_some() {
            continue;
        }
        nodes[run as usize].entry = Some((before, x));
        if let Ok(goal) = goals.binary_search_by_key(&run, |&(run, _)| run) {
            return Some(retrace(floor, &nodes, goals[goal]));
        }
        let Node { above, below, .. } = nodes[run as usize].clone();
        for next in above.chain(below).filter(|&next| nodes[next as usize].entry.is_none()) {
            let Run { left, right, .. } = floor.all[next as usize];
            let entry = x.clamp(left, right - 1);
            queue.push((Reverse(distance + x.abs_diff(entry) + 1), next, entry, run));
        }
    }
    None
}

/// A run of floor in the search.
#[derive(Clone, Default)]
struct Node {
    /// The runs that it touches.
    above: Range<u32>,
    below: Range<u32>,
    /// Once it is reached: from which run, itself at a start, and in which column.
    entry: Option<(u32, u32)>,
}

fn retrace(floor: &Runs, nodes: &[Node], (mut run, mut x): (u32, u32)) -> Vec<Run> {
    let mut route = Vec::new();
    while let Some((before, entry)) = nodes[run as usize].entry {
        route.push(Run { left: x.min(entry), right: x.max(entry) + 1, ..floor.all[run as usize] });
        if before == run {
            break;
        }
        (run, x) = (before, entry);
    }
    route
}
