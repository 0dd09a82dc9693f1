//! Where to stop when no goal can be reached.

use mazeway_grid::{Cost, Direction, Distances, Point};

/// The cell within reach that is nearest to a goal in a straight line. A tie goes to the cell that
/// is cheaper to reach, and then to the earlier in reading order.
pub fn nearest_reachable(distances: &Distances, goals: &[Point]) -> Option<Point> {
    let mut goals = goals.to_vec();
    goals.sort_unstable_by_key(|goal| goal.x);
    let square = |one: u32, other: u32| u128::from(one.abs_diff(other)).pow(2);
    let mut best: Option<(u128, Cost, Point)> = None;
    for (y, row) in (0..).zip(distances.rows()) {
        for (cell, cost) in (0..).zip(row).filter_map(|(x, cost)| Some((Point::new(x, y), cost?))) {
            // A cell whose four neighbours are all within reach has a neighbour that is nearer.
            if Direction::ALL[..4].iter().all(|&way| distances.get(cell.step(way)).is_some()) {
                continue;
            }
            let bound = best.map_or(u128::MAX, |(gap, ..)| gap);
            let is_close = |goal: &&Point| square(goal.x, cell.x) <= bound;
            let (left, right) = goals.split_at(goals.partition_point(|goal| goal.x < cell.x));
            let close =
                left.iter().rev().take_while(is_close).chain(right.iter().take_while(is_close));
            let gap = close.map(|goal| square(goal.x, cell.x) + square(goal.y, cell.y)).min();
            if let Some(gap) = gap
                && best.is_none_or(|(least, cheapest, _)| {
                    gap < least || gap == least && is_cheaper(cost, cheapest)
                })
            {
                best = Some((gap, cost, cell));
            }
        }
    }
    best.map(|(.., cell)| cell)
}

/// Real costs that differ only by rounding are equal.
fn is_cheaper(cost: Cost, other: Cost) -> bool {
    match (cost, other) {
        (Cost::Whole(cost), Cost::Whole(other)) => cost < other,
        _ => cost.value() < other.value() * (1.0 - 1e-9),
    }
}
