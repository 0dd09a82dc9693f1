//! Making sure that a maze has a path, or that it has none.

use std::{collections::VecDeque, iter, mem};

use mazeway_grid::{Direction, Grid, Point, Rules};

/// Removes the fewest walls that let straight moves join the first cell to the last.
pub(crate) fn join_corners(grid: &mut Grid) {
    let (first, last) = (Point::new(0, 0), Point::new(grid.width() - 1, grid.height() - 1));
    let mut entered_by: Vec<Option<Direction>> = vec![None; grid.bits().len()];
    // Each round floods all that lies behind one more wall than the last round did.
    let (mut flood, mut walls) = (VecDeque::from([first]), VecDeque::new());
    while let Some(at) = flood.pop_front().filter(|&at| at != last) {
        for &direction in Rules::FOUR.directions() {
            let next = at.step(direction);
            if grid.contains(next) && entered_by[grid.index(next)].is_none() {
                entered_by[grid.index(next)] = Some(direction);
                if grid.is_open(next) { &mut flood } else { &mut walls }.push_back(next);
            }
        }
        if flood.is_empty() {
            mem::swap(&mut flood, &mut walls);
        }
    }
    let mut at = last;
    while let Some(direction) = entered_by[grid.index(at)].filter(|_| at != first) {
        grid.set_open(at, true);
        at = at.step(direction.opposite());
    }
}

/// Walls up every cell at one distance from the first, about halfway to the last.
pub(crate) fn part_corners(grid: &mut Grid, rules: &Rules) {
    let last = Point::new(grid.width() - 1, grid.height() - 1);
    let Some(distance) = ripples(grid, rules).position(|ripple| ripple.contains(&last)) else {
        return;
    };
    // At an odd distance, a carved maze has passages and no junctions.
    let ripple = ripples(grid, rules).nth(((distance - 1) / 2) | 1);
    ripple.into_iter().flatten().for_each(|cell| grid.set_open(cell, false));
}

/// The cells at each distance from the first. Diagonal moves squeeze between walls.
fn ripples(grid: &Grid, rules: &Rules) -> impl Iterator<Item = Vec<Point>> {
    let mut unseen = grid.clone();
    unseen.set_open(Point::new(0, 0), false);
    iter::successors(Some(vec![Point::new(0, 0)]), move |ripple| {
        let mut next = Vec::with_capacity(ripple.len());
        for cell in ripple {
            for near in rules.directions().iter().map(|&direction| cell.step(direction)) {
                if unseen.is_open(near) {
                    unseen.set_open(near, false);
                    next.push(near);
                }
            }
        }
        (!next.is_empty()).then_some(next)
    })
}
