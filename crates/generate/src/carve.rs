//! Perfect mazes, which have one path between any two cells: spanning trees of a lattice.
//!
//! ```text
//! o - o - o     o  a junction, at two even coordinates: always open
//! | # | # |     -  a passage between two junctions: open if the tree has that edge
//! o - o - o     #  a post, at two odd coordinates: never open
//! ```

use mazeway_grid::{Direction, Grid, Point, Rules};

use crate::random::Random;

const STRAIGHT: [Direction; 4] = *Rules::FOUR.directions().first_chunk().unwrap();

/// Randomised depth-first search: moves to an unvisited junction, and backtracks when there is none.
pub(crate) fn backtracker(width: u32, height: u32, random: &mut Random) -> Grid {
    let mut grid = Grid::walled(width, height);
    let mut at = centre(&grid);
    grid.set_open(at, true);
    let mut stack = Vec::new();
    loop {
        if let Some(direction) =
            choose(random, |direction| leads_to_unvisited(&grid, at, direction))
        {
            at = carve(&mut grid, at, direction);
            stack.push(direction);
        } else if let Some(direction) = stack.pop() {
            at = at.step_by(direction.opposite(), 2);
        } else {
            return grid;
        }
    }
}

/// Randomised Prim's algorithm: grows one tree by adding random passages from its frontier.
pub(crate) fn prim(width: u32, height: u32, random: &mut Random) -> Grid {
    let mut grid = Grid::walled(width, height);
    let first = centre(&grid);
    grid.set_open(first, true);
    let mut frontier = STRAIGHT.map(|direction| (first, direction)).to_vec();
    while !frontier.is_empty() {
        let (from, direction) = frontier.swap_remove(random.index(&frontier));
        if leads_to_unvisited(&grid, from, direction) {
            let at = carve(&mut grid, from, direction);
            let onward = STRAIGHT.into_iter().filter(|&next| leads_to_unvisited(&grid, at, next));
            frontier.extend(onward.map(|next| (at, next)));
        }
    }
    grid
}

/// Wilson's algorithm: joins loop-erased random walks into a uniform spanning tree.
///
/// The walks build the walls, from post to post, and not the corridors. That is as uniform, since
/// each tree of walls is the dual of one tree of corridors, and a walk may then end anywhere on the
/// outer wall. A walk that had to find one root would take quadratic time in a thin maze.
pub(crate) fn wilson(width: u32, height: u32, random: &mut Random) -> Grid {
    const IN_WALL: u8 = 4;
    let mut grid = corridor_area(width, height);
    // The posts, with a ring of outer wall. Each holds the direction by which a walk last left it.
    let (columns, rows) = (width.div_ceil(2) as usize + 1, height.div_ceil(2) as usize + 1);
    let inner_rows = (1..rows - 1).map(|y| y * columns + 1..(y + 1) * columns - 1);
    let mut posts = vec![IN_WALL; columns * rows];
    inner_rows.clone().for_each(|row| posts[row].fill(0));
    let offsets =
        STRAIGHT.map(Direction::delta).map(|(x, y)| x as isize + y as isize * columns as isize);

    for first in inner_rows.flatten() {
        let mut post = first;
        while posts[post] != IN_WALL {
            let direction = random.below(4) as usize;
            posts[post] = direction as u8;
            post = post.wrapping_add_signed(offsets[direction]);
        }
        post = first;
        while posts[post] != IN_WALL {
            let direction = usize::from(std::mem::replace(&mut posts[post], IN_WALL));
            let at = Point::new((post % columns * 2 - 1) as u32, (post / columns * 2 - 1) as u32);
            grid.set_open(at, false);
            grid.set_open(at.step(STRAIGHT[direction]), false);
            post = post.wrapping_add_signed(offsets[direction]);
        }
    }
    grid
}

/// Opens a second passage from `percent` of the dead ends.
pub(crate) fn braid(grid: &mut Grid, percent: u8, random: &mut Random) {
    for y in (0..grid.height()).step_by(2) {
        for x in (0..grid.width()).step_by(2) {
            let at = Point::new(x, y);
            let is_open = |direction| grid.is_open(at.step(direction));
            let is_closed =
                |direction| !is_open(direction) && grid.contains(at.step_by(direction, 2));
            if STRAIGHT.into_iter().filter(|&direction| is_open(direction)).count() == 1
                && random.chance(percent)
                && let Some(direction) = choose(random, is_closed)
            {
                carve(grid, at, direction);
            }
        }
    }
}

/// An open grid, except for the last row or column of an even side, which has no junctions.
pub(crate) fn corridor_area(width: u32, height: u32) -> Grid {
    Grid::from_fn(width, height, |cell| cell.x <= (width - 1) & !1 && cell.y <= (height - 1) & !1)
}

fn centre(grid: &Grid) -> Point {
    Point::new(grid.width() / 4 * 2, grid.height() / 4 * 2)
}

/// Whether the next junction in a direction exists and is still a wall.
#[inline]
fn leads_to_unvisited(grid: &Grid, from: Point, direction: Direction) -> bool {
    let to = from.step_by(direction, 2);
    grid.contains(to) && !grid.is_open(to)
}

/// Opens the passage and the junction in a direction, and returns the junction.
#[inline]
fn carve(grid: &mut Grid, from: Point, direction: Direction) -> Point {
    let to = from.step_by(direction, 2);
    grid.set_open(from.step(direction), true);
    grid.set_open(to, true);
    to
}

/// A uniformly random choice among the allowed straight directions.
#[inline]
fn choose(random: &mut Random, is_allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
    let (mut allowed, mut count) = (STRAIGHT, 0);
    for direction in STRAIGHT {
        allowed[count] = direction;
        count += usize::from(is_allowed(direction));
    }
    (count > 0).then(|| allowed[random.index(&allowed[..count])])
}
