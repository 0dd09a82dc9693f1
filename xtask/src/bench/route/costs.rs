//! Many queries on a map with costs, beside the `pathfinding` crate's A*.

use std::{hint::black_box, sync::Arc};

use anyhow::Result;
use mazeway_grid::{Costs, Grid, Layer, Maze, Moves, Point, Rules};
use mazeway_solve::route::Router;
use mazeway_testkit::Dice;
use pathfinding::prelude::astar;

use super::{Bench, Figure, Query, each, once, vary};

mazeway_grid::named_enum! {
    /// Costs from 1 to 9.
    enum Terrain {
        /// Each cell at random.
        Noise = "noise",
        /// The same, and a quarter are walls.
        Rubble = "rubble",
        /// Smooth slopes.
        Hills = "hills",
        /// Large areas of one cost.
        Patches = "patches",
        /// The same, with many small round walls.
        Lakes = "lakes",
        /// Thin cheap lines through dear ground.
        Roads = "roads",
    }
}

/// The peer's weights for a straight and an octile diagonal move.
const WEIGHTS: [u64; 2] = [5741, 8119];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let (side, count) = bench.quick_or((128, 20), (512, 40));
    bench.table(
        ("costs", "The waypoints of a query on a map with costs, beside `pathfinding`'s A*."),
        &["Mazeway", "pathfinding", "speedup"],
        vary(Terrain::ALL, [Rules::FOUR, Rules::EIGHT, Rules::OCTILE], |terrain, rules| {
            (format!("{terrain} {side} moves{}", rules.moves), (terrain, rules))
        }),
        |(terrain, rules)| {
            let (maze, costs) = terrain.map(side);
            let (queries, router) = (joined_cells(&maze, count), Router::new(&maze, &rules));
            let (ours, our_costs) = each(
                bench,
                &queries,
                || router.searcher(),
                |it, from, to| {
                    it.route(from, to).map(|route| (route.cost(), black_box(route.waypoints())).0)
                },
            );
            let peer = |&query| peer(&maze, &costs, &rules, query);
            let (theirs, their_costs) = once(|| queries.iter().map(peer).collect());
            super::agree(our_costs, their_costs)?;
            Ok(Figure::race(ours, theirs / count as u32))
        },
    )
}

/// A* with the cost on an empty map of the cheapest cells as its heuristic.
fn peer(maze: &Maze, costs: &Layer<u8>, rules: &Rules, (from, to): Query) -> Option<f64> {
    let diagonal = match rules.moves {
        Moves::Four => 2 * WEIGHTS[0],
        Moves::Eight => WEIGHTS[0],
        Moves::Octile => WEIGHTS[1],
    };
    let length = move |from: Point, to: Point| {
        let (across, down) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        u64::from(across.abs_diff(down)) * WEIGHTS[0] + u64::from(across.min(down)) * diagonal
    };
    let successors = |&cell: &Point| {
        let cost =
            move |next| u64::from(costs.values()[maze.grid.index(next)]) * length(cell, next);
        maze.neighbours(cell, rules).map(move |next| (next, cost(next)))
    };
    let (_, cost) = astar(&from, successors, |&cell| length(cell, to), |&cell| cell == to)?;
    Some(cost as f64 / WEIGHTS[0] as f64)
}

/// Seeded queries, each between two cells that a path joins.
fn joined_cells(maze: &Maze, count: usize) -> Vec<Query> {
    let mut searcher = Router::new(&Maze::without_ends(maze.grid.clone()), &Rules::FOUR).searcher();
    let mut dice = Dice::new(2);
    let mut any = || Point::new(dice.below(maze.width()), dice.below(maze.height()));
    let pairs = std::iter::repeat_with(|| (any(), any()));
    pairs.filter(|&(from, to)| searcher.cost(from, to).is_some()).take(count).collect()
}

impl Terrain {
    fn map(self, side: u32) -> (Maze, Layer<u8>) {
        let mut dice = Dice::new(1);
        let [broad, fine, ponds, tracks] =
            [80, 24, 12, 64].map(|size| Field::new(side, size, &mut dice));
        let costs = Layer::from_fn(side, side, |cell| {
            let height = 0.7 * broad.at(cell) + 0.3 * fine.at(cell);
            let hill = (5.0 + 13.0 * (height - 0.5)).round().clamp(1.0, 9.0) as u8;
            match self {
                Self::Noise | Self::Rubble => 1 + dice.below(9) as u8,
                Self::Hills => hill,
                Self::Patches | Self::Lakes => [1, 1, 1, 1, 2, 4, 4, 9, 9][usize::from(hill - 1)],
                Self::Roads if (tracks.at(cell) - 0.5).abs() < 0.015 => 1,
                Self::Roads => 6 + hill / 3,
            }
        });
        let grid = Grid::from_fn(side, side, |cell| match self {
            Self::Rubble => dice.below(4) != 0,
            Self::Lakes => ponds.at(cell) > 0.3,
            _ => true,
        });
        (
            Maze { costs: Some(Arc::new(Costs::Byte(costs.clone()))), ..Maze::without_ends(grid) },
            costs,
        )
    }
}

/// Random values from 0 to 1 on a coarse lattice, interpolated between its points.
struct Field {
    lattice: Layer<f64>,
    spacing: u32,
}

impl Field {
    fn new(side: u32, spacing: u32, dice: &mut Dice) -> Self {
        let points = side / spacing + 2;
        Self {
            lattice: Layer::from_fn(points, points, |_| f64::from(dice.below(1000)) / 1e3),
            spacing,
        }
    }

    fn at(&self, Point { x, y }: Point) -> f64 {
        let ends = |at: u32| {
            let share = f64::from(at % self.spacing) / f64::from(self.spacing);
            [(at / self.spacing, 1.0 - share), (at / self.spacing + 1, share)]
        };
        let value = |x, y| self.lattice.values()[(y * self.lattice.width() + x) as usize];
        ends(y)
            .iter()
            .flat_map(|&(y, down)| ends(x).map(|(x, across)| value(x, y) * across * down))
            .sum()
    }
}
