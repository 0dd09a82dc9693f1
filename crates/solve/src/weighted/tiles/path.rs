//! A cheapest path, by a search from each end.
//!
//! The search from the starts sets off alone. If it does not soon finish, both run on two threads,
//! in rounds of a fixed amount of work, so that the path does not depend on their timing. They are
//! done when their radii add up to the cheapest path known. Such a path is seen either at a goal or
//! on a tile's border.

use std::thread;

use mazeway_grid::{Direction, Path, Point};

use super::{
    check_budget, check_exact,
    row::{Float, SIDE},
    search::TileSearch,
    tile::{Pricing, Tile},
    tiling::{Ends, LAST},
};
use crate::{
    uniform::testing::Declined,
    weighted::{Origin, WeightedProblem},
};

/// The work of the first round. Starting a thread takes about a tenth as long.
const FIRST_ROUND: u64 = 20_000;
const LONGEST_ROUND: u64 = 100_000;

/// How far above a real distance the offer of its predecessor may be, after rounding.
const ROUNDING: f64 = 1.0 + 4096.0 * f64::EPSILON;

pub(super) fn find<T: Float>(
    problem: &WeightedProblem,
    budget: Option<u64>,
) -> Result<Option<Path>, Declined> {
    let mut forward = Half::<T>::new(problem, Origin::Starts, budget);
    let mut round = if problem.has_short_rounds { 1 } else { FIRST_ROUND };
    forward.advance(round, f64::INFINITY)?;
    let (mut best, mut backward) = (forward.best, None);
    loop {
        let radius = forward.search.radius();
        let other_radius = backward.as_ref().map_or(0.0, |half: &Half<T>| half.search.radius());
        // Until every start has been visited, the radius is zero and the goals may not be seen.
        if radius > 0.0 && radius + other_radius >= best.cost {
            break;
        }
        let backward = backward.get_or_insert_with(|| Half::new(problem, Origin::Goals, budget));
        let share = ((best.cost - radius - other_radius) / 2.0).max(0.0);
        let (one, other) = join(
            || forward.advance(round, radius + share),
            || backward.advance(round, other_radius + share),
        );
        one.and(other)?;
        best = best.or(forward.best).or(backward.best);
        best = best.or(forward.meeting(backward)).or(backward.meeting(&forward));
        round = (round + round / 4).min(LONGEST_ROUND);
    }
    if best.cost.is_infinite() {
        return Ok(None);
    }
    check_exact::<T>(problem, best.cost)?;
    let mut path = descend(&mut forward.search, best.cell, best.distances[0])?.reversed();
    if let Some(backward) = &mut backward {
        let rest = descend(&mut backward.search, best.cell, best.distances[1])?;
        rest.segments().iter().for_each(|it| path.push(it.direction(), it.count()));
    }
    Ok(Some(path))
}

/// One of the two searches.
struct Half<'a, T> {
    search: TileSearch<'a, T>,
    budget: Option<u64>,
    /// The other search's sources, and the cheapest path to one of them.
    targets: Ends,
    best: Meeting,
    /// The tiles visited since the searches were last compared.
    visited: Vec<usize>,
}

/// A path through a cell, with the cell's distances from the starts and to the goals.
#[derive(Clone, Copy)]
struct Meeting {
    cell: Point,
    distances: [f64; 2],
    cost: f64,
}

impl Meeting {
    const NONE: Self = Self { cell: Point::new(0, 0), distances: [0.0; 2], cost: f64::INFINITY };

    fn or(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

impl<'a, T: Float> Half<'a, T> {
    fn new(problem: &'a WeightedProblem<'a>, origin: Origin, budget: Option<u64>) -> Self {
        let search = TileSearch::new(problem, origin);
        let targets = Ends::new(search.tiling, problem.ends(origin.opposite()));
        Self { search, budget, targets, best: Meeting::NONE, visited: Vec::new() }
    }

    /// Visits tiles until it has done so much work, or its radius passes this one or a target.
    fn advance(&mut self, work: u64, radius: f64) -> Result<(), Declined> {
        let (limit, pricing, tiling) =
            (self.search.work + work, self.search.pricing, self.search.tiling);
        while self.search.work < limit
            && self.search.radius() <= radius.min(self.best.cost)
            && let Some((tile, interior)) = self.search.visit()
        {
            for target in self.targets.within(tile) {
                let distances = [interior.distance(target), 0.0];
                self.best = self.best.or(meeting(pricing, tiling.corner(tile), target, distances));
            }
            self.visited.push(tile);
            check_budget(&self.search, self.budget)?;
        }
        Ok(())
    }

    /// The cheapest path through the borders of the tiles that were visited since the last call.
    fn meeting(&mut self, other: &Self) -> Meeting {
        let (search, mut best) = (&self.search, Meeting::NONE);
        for tile in self.visited.drain(..) {
            let Some(theirs) = other.search.borders(tile) else { continue };
            let ours = search.borders(tile).expect("the tile was visited");
            for (side, at) in (0..4).flat_map(|side| (0..SIDE).map(move |at| (side, at))) {
                let distances = [ours[side].0[at].into(), theirs[side].0[at].into()];
                if distances[0] + distances[1] < best.cost {
                    let (x, y) = [(at, 0), (at, LAST), (0, at), (LAST, at)][side];
                    let within = Point::new(x as u32, y as u32);
                    best = meeting(search.pricing, search.tiling.corner(tile), within, distances);
                }
            }
        }
        best
    }
}

/// The path through a cell of a tile, given its distances in this search and then in the other.
fn meeting<T>(
    pricing: Pricing<T>,
    corner: Point,
    within: Point,
    [own, other]: [f64; 2],
) -> Meeting {
    Meeting {
        cell: Point::new(corner.x + within.x, corner.y + within.y),
        distances: if pricing.is_backward { [other, own] } else { [own, other] },
        cost: own + other,
    }
}

/// Runs two jobs at once, or one after the other where no thread can be started.
fn join<R: Send>(one: impl FnOnce() -> R, mut other: impl FnMut() -> R + Send) -> (R, R) {
    let (first, second) = thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, &mut other);
        (one(), helper.ok().map(|helper| helper.join().expect("the search does not panic")))
    });
    (first, second.unwrap_or_else(other))
}

/// The path from a cell to a source of the search, through ever smaller distances. It is declined
/// where costs of zero, or too small to count, leave no smaller distance to go to.
fn descend<T: Float>(
    search: &mut TileSearch<T>,
    mut cell: Point,
    mut distance: f64,
) -> Result<Path, Declined> {
    let (problem, tiling, pricing) = (search.problem, search.tiling, search.pricing);
    let (mut path, mut allowance) = (Path::new(cell), distance * 1e-7);
    let rounding = if problem.is_whole() { 1.0 } else { ROUNDING };
    while distance > 0.0 || !tiling.holding(cell).any(|(tile, at)| search.is_source(tile, at)) {
        let entry = cell;
        for (tile, mut within) in tiling.holding(entry) {
            let Some(interior) = search.interior(tile) else { continue };
            while let Some((direction, offer)) =
                predecessor(problem, pricing, interior, within, distance)
                && offer <= distance * rounding
            {
                path.push(direction, 1);
                (cell, within) = (cell.step(direction), within.step(direction));
                allowance -= (offer - distance).max(0.0);
                distance = interior.distance(within);
            }
            if cell != entry {
                break;
            }
        }
        if cell == entry || allowance < 0.0 {
            return Err(Declined);
        }
    }
    Ok(path)
}

/// Of the neighbours in the tile that are nearer than `distance`, the first with the best offer.
#[inline]
fn predecessor<T: Float>(
    problem: &WeightedProblem,
    pricing: Pricing<T>,
    tile: &Tile<T>,
    cell: Point,
    distance: f64,
) -> Option<(Direction, f64)> {
    let is_open = |x: u32, y: u32| tile.open[y as usize] >> x & 1 != 0;
    let mut best = (Direction::Down, f64::INFINITY);
    for &direction in problem.rules.directions() {
        let next = cell.step(direction);
        if (next.x | next.y) as usize >= SIDE {
            continue;
        }
        let entered = if pricing.is_backward { next } else { cell };
        let mut cost = tile.costs[entered.y as usize].0[entered.x as usize].into();
        if direction.is_diagonal() {
            let corners = problem.rules.corner_rule();
            let is_legal = corners.passable(is_open(cell.x, next.y), is_open(next.x, cell.y));
            cost = if is_legal { cost * problem.diagonal_factor() } else { f64::INFINITY };
        }
        let offer = tile.distance(next) + cost;
        if (tile.distance(next) < distance) & (offer < best.1) {
            best = (direction, offer);
        }
    }
    best.1.is_finite().then_some(best)
}
