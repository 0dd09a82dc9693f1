//! Counting shortest paths.
//!
//! A search from the starts notes, at each place, every move that leads back along a cheapest path.
//! The counts are then carried back from the nearest goals by those moves alone, a layer at a time,
//! so big numbers are kept for two layers only, and only for places on a cheapest path.
//!
//! Adding ever longer numbers would take quadratic time in a long, narrow maze. So a narrow layer
//! ends a *stage*: the counts start small again, one list for each of its places, and the stages are
//! multiplied at the end as matrices.

use std::{collections::VecDeque, mem};

use mazeway_grid::{Bits, Direction, Maze, Moves, Rules};
use num_bigint::BigUint;

use super::{matrix::Matrix, tallies::Tallies};
use crate::links::{Links, directions, places};

/// The number of shortest paths or, with octile moves, of cheapest ones. With several ends, these
/// are the paths between all the nearest pairs.
///
/// ```
/// use mazeway_grid::{Grid, Maze, Rules};
///
/// let maze = Maze::corner_to_corner(Grid::open(35, 35));
/// let count = mazeway_solve::count_shortest(&maze, &Rules::FOUR);
/// assert_eq!(count.to_string(), "28453041475240576740");
/// ```
pub fn count_shortest(maze: &Maze, rules: &Rules) -> BigUint {
    let mut links = Links::new(maze, rules);
    let mut ways_back = vec![0; links.masks.len()];
    let goals = search(maze, rules, &mut links, &mut ways_back);
    count_back(goals, &links, &ways_back)
}

/// The costs of a straight and a diagonal octile move. Their ratio is a convergent of √2, so they
/// order paths exactly unless these differ by three billion diagonal moves.
const OCTILE_COSTS: [u64; 2] = [3_166_815_962, 4_478_554_083];

/// A move that may be the last of a cheapest path to `place`.
struct Arrival {
    cost: u64,
    place: u32,
    direction: Direction,
}

/// Dijkstra's search, which fills in `ways_back` and returns the nearest goals. Each cost of a move
/// has its own queue, which is therefore sorted. A settled place is one whose links were taken.
fn search(maze: &Maze, rules: &Rules, links: &mut Links, ways_back: &mut [u8]) -> Vec<u32> {
    let mut goals = Bits::filled(ways_back.len(), false);
    places(maze, &maze.goals).into_iter().for_each(|goal| goals.set(goal as usize, true));
    let is_goal = |place: &u32| goals.get(*place as usize);
    let octile = rules.moves == Moves::Octile;
    let mut queues: [VecDeque<Arrival>; 2] = Default::default();
    let (mut layer, mut cost) = (places(maze, &maze.starts), 0);
    while !layer.iter().any(is_goal) {
        for place in layer.drain(..) {
            let onward = mem::take(&mut links.masks[place as usize]) & !ways_back[place as usize];
            for direction in directions(onward) {
                let kind = usize::from(octile && direction.is_diagonal());
                let (cost, place) = (cost + OCTILE_COSTS[kind], links.follow(place, direction));
                queues[kind].push_back(Arrival { cost, place, direction });
            }
        }
        let Some(least) = queues.iter().filter_map(|queue| Some(queue.front()?.cost)).min() else {
            break;
        };
        cost = least;
        for queue in &mut queues {
            while let Some(arrival) = queue.pop_front_if(|arrival| arrival.cost == cost) {
                let place = arrival.place as usize;
                if links.masks[place] != 0 {
                    if ways_back[place] == 0 {
                        layer.push(arrival.place);
                    }
                    ways_back[place] |= 1 << arrival.direction.opposite() as u8;
                }
            }
        }
    }
    layer.retain(is_goal);
    layer
}

/// Equally cheap paths have equally many moves, even when these are octile, so layers are counted
/// in moves and all paths reach their starts in the same one.
fn count_back(mut layer: Vec<u32>, links: &Links, ways_back: &[u8]) -> BigUint {
    let (mut lists, mut next) = (vec![Tallies::of(vec![1; layer.len()])], Tallies::default());
    let (mut stages, mut moves) = (Vec::new(), Vec::new());
    while layer.first().is_some_and(|&place| ways_back[place as usize] != 0) {
        if is_worth_a_stage(&lists, layer.len()) {
            stages.push(Matrix(lists.iter().map(|list| list.numbers().collect()).collect()));
            let only = |one| Tallies::of((0..layer.len()).map(|at| u64::from(at == one)).collect());
            lists = (0..layer.len()).map(only).collect();
        }
        moves.clear();
        for (index, place) in layer.drain(..).enumerate() {
            let back = directions(ways_back[place as usize]);
            moves.extend(back.map(|direction| (links.follow(place, direction), index)));
        }
        moves.sort_by_key(|&(place, _)| place);
        let by_place = || moves.chunk_by(|one, other| one.0 == other.0);
        layer.extend(by_place().map(|arrivals| arrivals[0].0));
        for list in &mut lists {
            next.follow(list);
            for (sum, arrivals) in by_place().enumerate() {
                next.push(list.get(arrivals[0].1));
                arrivals[1..].iter().for_each(|&(_, index)| next.add(sum, list.get(index)));
            }
            mem::swap(list, &mut next);
        }
    }
    stages.push(Matrix(lists.iter().map(|list| vec![list.numbers().sum()]).collect()));
    Matrix::product(&stages)
}

/// A stage costs a list for each place, and the cube of their number in multiplications, so the
/// counts must be long first. With several lists already, less of that cost is new.
fn is_worth_a_stage(lists: &[Tallies], places: usize) -> bool {
    let limbs = lists.iter().map(Tallies::width).sum::<usize>();
    limbs * lists.len() > places.saturating_pow(4)
}
