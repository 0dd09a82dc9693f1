//! Every cheapest path at once, in two bytes a place.

use std::{collections::VecDeque, iter, mem};

use mazeway_grid::{
    Direction, Maze, Path, Point, Rules, Segment,
    raw::{Bits, ones},
};

use super::{Metric, MoveMasks, directions, open_indices};

/// For each place that a search from the starts settled, every move that leads back along a
/// cheapest path.
pub(crate) struct ShortestPathDag {
    /// The places of the nearest goals.
    pub(crate) goals: Vec<u32>,
    links: MoveMasks,
    masks: Vec<u8>,
}

impl ShortestPathDag {
    pub(crate) fn new(maze: &Maze, rules: &Rules) -> Self {
        let mut links = MoveMasks::new(maze, rules);
        let mut masks = vec![0; links.masks.len()];
        let goals = search(maze, rules, &mut links, &mut masks).unwrap_or_default();
        Self { goals, links, masks }
    }

    /// The moves back from a place, and where they lead. A start has none.
    #[inline]
    pub(crate) fn from(&self, place: u32) -> impl Iterator<Item = (Direction, u32)> {
        let ways = directions(self.masks[place as usize]);
        ways.map(move |direction| (direction, self.links.follow(place, direction)))
    }

    /// One of the cheapest paths through the maze that was searched.
    pub(crate) fn path(&self, maze: &Maze) -> Option<Path> {
        let (mut place, mut runs) = (*self.goals.first()?, Vec::new());
        while let Some((back, earlier)) = self.from(place).next() {
            runs.push(Segment::new(back.opposite(), 1));
            place = earlier;
        }
        runs.reverse();
        Some(maze.frame.path_in_cells(Path::from_segments(self.links.position(place), runs)))
    }
}

/// A move that may be the last of a cheapest path to `place`.
struct Arrival {
    /// The cost so far plus the estimate of what remains.
    key: u64,
    place: u32,
    /// The bit of the move that undoes it. A start has none.
    back: u8,
}

/// Arrivals in order of key.
///
/// A move raises the key by one of ten amounts, from nothing to two diagonals, and these are over an
/// eighth of a move apart. Each amount has its own queue, which is therefore sorted.
struct MonotoneQueue {
    /// By the amount in eighths to sixteenths of a move. The last holds the starts.
    queues: [VecDeque<Arrival>; 64],
    /// A bit for each queue that has been used.
    used: u64,
    shift: u32,
}

impl MonotoneQueue {
    fn new(metric: Metric, mut starts: Vec<Arrival>) -> Self {
        starts.sort_by_key(|start| start.key);
        let mut queues = std::array::from_fn(|_| VecDeque::new());
        queues[63] = starts.into();
        Self { queues, used: 1 << 63 | 1, shift: metric.unit().ilog2() - 3 }
    }

    #[inline]
    fn push(&mut self, rise: u64, arrival: Arrival) {
        let queue = (rise >> self.shift) as usize;
        self.queues[queue].push_back(arrival);
        self.used |= 1 << queue;
    }

    fn lowest_key(&self) -> Option<u64> {
        ones(self.used).filter_map(|queue| Some(self.queues[queue].front()?.key)).min()
    }

    /// Moves the arrivals that have the lowest key to the first queue, that of moves that keep it.
    fn gather(&mut self, key: u64) {
        let [first, later @ ..] = &mut self.queues;
        for queue in ones(self.used >> 1) {
            first.extend(iter::from_fn(|| later[queue].pop_front_if(|next| next.key == key)));
        }
    }
}

/// A* search, which fills in `ways_back` and returns the nearest goals. It takes all the places of
/// one key together, and then settles them by clearing their links.
fn search(
    maze: &Maze,
    rules: &Rules,
    links: &mut MoveMasks,
    ways_back: &mut [u8],
) -> Option<Vec<u32>> {
    let grid = &maze.grid;
    let goal_places: Vec<_> = maze.open_positions(&maze.goals).collect();
    let bounds = Point::bounds(&goal_places)?;
    let mut goals = Bits::filled(ways_back.len(), false);
    goal_places.iter().for_each(|&goal| goals.set(grid.index(goal), true));
    let metric = Metric::new(maze.frame.grid_rules(rules).moves, grid.open_count());

    let start =
        |place| Arrival { key: metric.to_bounds(links.position(place), bounds), place, back: 0 };
    let mut agenda = MonotoneQueue::new(
        metric,
        open_indices(maze, &maze.starts).into_iter().map(start).collect(),
    );
    let mut taken = Vec::new();
    loop {
        let key = agenda.lowest_key()?;
        agenda.gather(key);
        while let Some(Arrival { place, back, .. }) = agenda.queues[0].pop_front() {
            let exits = links.masks[place as usize];
            let is_settled = exits == 0 && back != 0;
            let known = &mut ways_back[place as usize];
            if is_settled || mem::replace(known, *known | back) != 0 {
                continue;
            }
            taken.push(place);
            let from = links.position(place);
            let estimate = metric.to_bounds(from, bounds);
            for direction in directions(exits & !back) {
                let (place, to) = (links.follow(place, direction), from.step(direction));
                let rise = metric.of(direction) + metric.to_bounds(to, bounds) - estimate;
                // A place that is taken already can be reached as cheaply only at this key.
                if (rise == 0) | (ways_back[place as usize] == 0) {
                    let back = 1 << direction.opposite() as u8;
                    agenda.push(rise, Arrival { key: key + rise, place, back });
                }
            }
        }
        taken.iter().for_each(|&place| links.masks[place as usize] = 0);
        taken.retain(|&place| goals.get(place as usize));
        if !taken.is_empty() {
            return Some(taken);
        }
    }
}

#[cfg(test)]
mod tests {
    use mazeway_generate::{Algorithm, Recipe, Solvable};
    use mazeway_grid::Corners;

    use super::*;

    #[test]
    fn its_path_is_legal_and_as_cheap_as_that_by_jump_points() {
        for seed in 0..300 {
            let recipe = Recipe::new(Algorithm::Random, 70, 3 + seed as u32 % 30, seed);
            let solvable = [Solvable::Yes, Solvable::Maybe][seed as usize % 2];
            let maze = Recipe { solvable, ..recipe }.generate().unwrap();
            let rules = Rules::OCTILE.with_corners(Corners::ALL[seed as usize % 3]);
            let path = ShortestPathDag::new(&maze, &rules).path(&maze);
            let wanted = crate::route::cheapest_path(&maze, &rules);
            assert_eq!(
                path.as_ref().map(Path::move_counts),
                wanted.as_ref().map(Path::move_counts),
                "{maze:?}"
            );
            let Some(path) = path else { continue };
            let end = path.moves().try_fold(path.start(), |at, way| maze.step(at, way, &rules));
            assert_eq!((path.start(), end), (maze.starts[0], Some(maze.goals[0])), "{maze:?}");
        }
    }
}
