//! Cheapest paths and distance fields.

use std::{cmp::Reverse, collections::BinaryHeap, f64::consts::SQRT_2, sync::Arc};

use anyhow::{Result, ensure};
use baseline::{Job, Outcome};
use mazeway_grid::{Cost, Costs, Layer, Maze, Moves, Point, Rules, Search};
use mazeway_solve as solve;
use mazeway_testkit::Dice;

use super::{
    Bench, Figure,
    mazes::{self, Ends, Family, Sample},
    search::vary,
};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let kinds = [
        (Terrain::RealHills, Family::Open, Moves::Four),
        (Terrain::RealNoise, Family::Random(20), Moves::Four),
        (Terrain::LargeNoise, Family::Open, Moves::Four),
        (Terrain::LargeHills, Family::Caves, Moves::Eight),
        (Terrain::Noise, Family::Open, Moves::Four),
        (Terrain::Noise, Family::Open, Moves::Octile),
        (Terrain::RealHills, Family::Rooms, Moves::Octile),
        (Terrain::Noise, Family::Kruskal, Moves::Four),
        (Terrain::RealNoise, Family::Braided, Moves::Four),
        (Terrain::Noise, Family::Backtracker, Moves::Four),
    ];
    let sides = bench.quick_or(&[64, 255, 1023][..], &[64, 255, 1023, 4095, 8191]);
    let rows = vary(kinds, sides, |(terrain, family, moves), &side| {
        let sample = family.square(side);
        (format!("{terrain} {sample} moves{moves}"), (terrain, sample, Rules::new(moves)))
    });
    for (name, is_field) in [("path", false), ("distances", true)] {
        bench.table(
            (name, "As a library call, beside a flat-array Dijkstra with a binary heap."),
            &["Mazeway", "heap", "speedup"],
            rows.clone(),
            |(terrain, sample, rules)| beside_heap(bench, &terrain.on(sample), &rules, is_field),
        )?;
    }

    bench.table(
        ("near", "A goal a few cells from the start, which should cost the same on any map."),
        &["Mazeway"],
        vary([Terrain::Noise, Terrain::RealHills, Terrain::Zeros], sides, |terrain, &side| {
            let sample = Sample { ends: Ends::Close, ..Family::Open.square(side) };
            (format!("{terrain} {sample}"), (terrain, sample))
        }),
        |(terrain, sample)| {
            let maze = terrain.on(sample);
            let (time, _) = bench.time(|| solve::path(&maze, &Rules::FOUR, Search::Cheapest));
            Ok(vec![Figure::Time(time)])
        },
    )?;

    use Family::*;
    let families = [Open, Random(20), Random(35), Rooms, Caves, Kruskal, Backtracker, Serpentine];
    let samples = vary(families, bench.quick_or([255, 1023], [1023, 4095]), Family::square);
    bench.table(
        ("no-costs", "The distance of every cell, beside a flat-array BFS that stores none."),
        &["Mazeway", "flat", "speedup"],
        vary(samples, [Rules::FOUR, Rules::EIGHT], |sample, rules| {
            (format!("{sample} moves{}", rules.moves), (sample, rules))
        }),
        |(sample, rules)| {
            let maze = sample.maze();
            let (ours, field) = bench.time(|| solve::distances(&maze, &rules));
            let flat = mazes::flat(&maze);
            let (theirs, outcome) = bench.time_with(
                || flat.clone(),
                |flat| flat.answer(&rules, &maze.starts, Job::Farthest),
            );
            let Some(Cost::Whole(farthest)) = field.farthest() else {
                anyhow::bail!("no distance")
            };
            ensure!(outcome == Outcome::Number(farthest), "the baseline says {outcome:?}");
            Ok(Figure::race(ours, theirs))
        },
    )
}

mazeway_grid::named_enum! {
    /// Costs from 1 to 9, or for large ones a million times that. With zeros they are from 0 to 9.
    enum Terrain {
        Noise = "noise",
        Zeros = "zeros",
        RealNoise = "real-noise",
        RealHills = "real-hills",
        LargeNoise = "large-noise",
        LargeHills = "large-hills",
    }
}

impl Terrain {
    fn on(self, sample: Sample) -> Maze {
        let (maze, mut dice) = (sample.maze(), Dice::new(1));
        let costs = Layer::from_fn(maze.width(), maze.height(), |Point { x, y }| {
            let noise = f64::from(dice.below(1 << 24)) / f64::from(1 << 24);
            let wave = |across: f64, down: f64| (f64::from(x) * across + f64::from(y) * down).sin();
            let hills = || {
                5.0 + 2.0 * wave(0.071, 0.023) * wave(-0.031, 0.057)
                    + 2.0 * wave(0.013, -0.11) * wave(0.093, 0.007)
            };
            match self {
                Self::Noise => (1.0 + 9.0 * noise).floor(),
                Self::Zeros => (10.0 * noise).floor(),
                Self::RealNoise => 1.0 + 8.0 * noise,
                Self::RealHills => hills(),
                Self::LargeNoise => (1e6 + 8e6 * noise).floor(),
                Self::LargeHills => (1e6 * hills()).floor(),
            }
        });
        let costs = Costs::from_numbers(maze.width(), costs.values()).expect("these are costs");
        Maze { costs: Some(Arc::new(costs)), ..maze }
    }
}

fn beside_heap(bench: &Bench, maze: &Maze, rules: &Rules, is_field: bool) -> Result<Vec<Figure>> {
    let (goal, flat) = (maze.goals[0], FlatCosts::new(maze));
    let (ours, cost) = bench.time(|| match is_field {
        true => solve::distances(maze, rules).get(goal),
        false => solve::path(maze, rules, Search::Cheapest).map(|path| path.cost(rules.moves)),
    });
    let stop = if is_field { usize::MAX } else { flat.index(goal) };
    let (theirs, distances) = bench.time(|| match rules.moves {
        Moves::Four => flat.dijkstra::<4, false>(maze.starts[0], stop),
        Moves::Eight => flat.dijkstra::<8, false>(maze.starts[0], stop),
        Moves::Octile => flat.dijkstra::<8, true>(maze.starts[0], stop),
    });
    let (cost, wanted) = (cost.map_or(f64::INFINITY, Cost::value), distances[flat.index(goal)]);
    let agree = cost == wanted || (cost / wanted - 1.0).abs() < 1e-9;
    ensure!(agree, "Mazeway says {cost}, and the baseline {wanted}");
    Ok(Figure::race(ours, theirs))
}

/// The baseline's map: a cost for each cell, infinite for a wall, with a wall all round.
struct FlatCosts {
    costs: Vec<f64>,
    stride: usize,
}

impl FlatCosts {
    fn new(maze: &Maze) -> Self {
        let stride = maze.width() as usize + 2;
        let mut flat =
            Self { costs: vec![f64::INFINITY; stride * (maze.height() as usize + 2)], stride };
        for cell in maze.grid.points().filter(|&cell| maze.is_open(cell)) {
            let index = flat.index(cell);
            flat.costs[index] = maze.costs.as_ref().map_or(1.0, |costs| costs.get(cell).value());
        }
        flat
    }

    fn index(&self, cell: Point) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    /// The distances known when the search reaches `stop`. Octile moves avoid corners.
    fn dijkstra<const MOVES: usize, const OCTILE: bool>(
        &self,
        start: Point,
        stop: usize,
    ) -> Vec<f64> {
        let (costs, row) = (&self.costs[..], self.stride as isize);
        let steps =
            [(0, row), (-1, 0), (1, 0), (0, -row), (-1, row), (1, row), (-1, -row), (1, -row)];
        let mut distances = vec![f64::INFINITY; costs.len()];
        distances[self.index(start)] = 0.0;
        let mut heap = BinaryHeap::from([Reverse((0, self.index(start)))]);
        while let Some(Reverse((bits, at))) = heap.pop().filter(|entry| entry.0.1 != stop) {
            let distance = f64::from_bits(bits);
            if distance > distances[at] {
                continue;
            }
            for (rank, &(across, down)) in steps[..MOVES].iter().enumerate() {
                let (next, is_long) = (at.wrapping_add_signed(across + down), OCTILE && rank >= 4);
                let offer = distance + costs[next] * if is_long { SQRT_2 } else { 1.0 };
                let is_open = |step| costs[at.wrapping_add_signed(step)].is_finite();
                if offer < distances[next] && (!is_long || is_open(across) && is_open(down)) {
                    distances[next] = offer;
                    heap.push(Reverse((offer.to_bits(), next)));
                }
            }
        }
        distances
    }
}
