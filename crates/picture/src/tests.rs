//! The word-wide and run-wise code, against the same questions asked pixel by pixel.

use image::{GrayImage, Luma};
use mazeway_generate::{Algorithm, Recipe, Solvable};
use mazeway_grid::{Grid, Maze, Point, Rules, Search};

use crate::{
    hull::Hull,
    runs::{Regions, Run, Runs, cropped, opened},
    tones::Tones,
    trial::Trial,
};

/// Random grids of every density, with widths on both sides of a word's edge.
fn grids() -> impl Iterator<Item = Grid> {
    (0..300_u32).map(|seed| {
        let (width, height) = ([1, 2, 5, 9, 63, 64, 65, 128][seed as usize % 8], 1 + seed % 11);
        let recipe = Recipe {
            border: false,
            density: Some([2, 10, 40, 70, 90][seed as usize % 5]),
            solvable: Solvable::Maybe,
            ..Recipe::new(Algorithm::Random, width, height, seed.into())
        };
        recipe.generate().unwrap().grid
    })
}

#[test]
fn a_threshold_opens_the_tones_that_reach_it() {
    for width in 60..70 {
        let tone = |x: u32, y: u32| (x * 37 + y * 101) as u8;
        let image = GrayImage::from_fn(width, 3, |x, y| Luma([tone(x, y)]));
        for threshold in [0, 1, 127, 128, 129, 255] {
            let plain = Grid::from_fn(width, 3, |Point { x, y }| tone(x, y) >= threshold);
            assert_eq!(Tones::of(image.clone().into(), false).0.floor(threshold), plain);
        }
    }
}

#[test]
fn runs_hold_exactly_their_pixels() {
    for grid in grids() {
        let (open, walled) = (Grid::open, Grid::walled);
        let (floor, walls) = (Runs::of(&grid, true).all, Runs::of(&grid, false).all);
        assert_eq!(opened(&walled(grid.width(), grid.height()), floor), grid);
        let inverse = Grid::from_fn(grid.width(), grid.height(), |pixel| !grid.is_open(pixel));
        assert_eq!(cropped(&open(grid.width(), grid.height()), walls), inverse);
    }
}

#[test]
fn regions_and_trials_agree_with_the_solver() {
    for grid in grids() {
        let inverse = Grid::from_fn(grid.width(), grid.height(), |pixel| !grid.is_open(pixel));
        let (walls, maze) = (Maze::corner_to_corner(inverse), Maze::corner_to_corner(grid));
        let count = |open| Regions::of(&maze.grid, open).regions.len() as u64;
        assert_eq!(count(true), mazeway_solve::regions(&maze, &Rules::FOUR));
        assert_eq!(count(false), mazeway_solve::regions(&walls, &Rules::EIGHT));

        let path = mazeway_solve::path(&maze, &Rules::FOUR, Search::Bfs);
        let trial = Trial::of(maze.clone());
        assert_eq!(trial.map(|trial| trial.survives(&maze.grid)), path.map(|_| true));
    }
}

#[test]
fn the_hull_is_what_lies_between_walls() {
    for grid in grids().filter(|grid| grid.bits().len() < 200) {
        let walls: Vec<_> = grid.points().filter(|&pixel| !grid.is_open(pixel)).collect();
        let Some(hull) = Hull::of_walls(&grid) else {
            assert_eq!(walls, []);
            continue;
        };
        // A pixel is inside if lines between walls cross its row on both sides of it, or at it.
        let crossings = |pixel: Point| {
            let pairs = walls.iter().flat_map(|a| walls.iter().map(move |b| (a, b)));
            pairs.filter(move |(a, b)| (a.y..=b.y).contains(&pixel.y)).map(move |(a, b)| {
                let change = |from: u32, to: u32| i64::from(to) - i64::from(from);
                change(pixel.x, a.x) * change(a.y, b.y).max(1)
                    + change(a.x, b.x) * change(a.y, pixel.y)
            })
        };
        let inside = Grid::from_fn(grid.width(), grid.height(), |pixel| {
            crossings(pixel).any(|side| side <= 0) && crossings(pixel).any(|side| side >= 0)
        });
        assert!(grid.points().all(|pixel| hull.contains(Run::at(pixel)) == inside.is_open(pixel)));

        let sides = || Rules::FOUR.directions().to_vec().into_iter();
        let on_edge = |&pixel: &Point| {
            inside.is_open(pixel) && sides().any(|side| !inside.is_open(pixel.step(side)))
        };
        let mut edge = hull.edge();
        edge.sort_by_key(|&pixel| grid.index(pixel));
        assert_eq!(edge, grid.points().filter(on_edge).collect::<Vec<_>>(), "{grid:?}");
    }
}
