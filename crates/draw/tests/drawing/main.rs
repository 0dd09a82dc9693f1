//! Every kind of drawing, read back as a viewer would read it.

mod animation;
mod explored;
mod picture;
mod still;
mod terminal;

use image::RgbImage;
use mazeway_draw::{Animation, Scene, Screen};
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Frame, Grid, Maze, Path, Point, Rules, Search};

const WALL: [u8; 3] = [0x27, 0x32, 0x46];
const PATH: [u8; 3] = [0x15, 0x5d, 0xfc];

fn maze(rows: &[&str]) -> Maze {
    let is_open = |cell: Point| rows[cell.y as usize].as_bytes()[cell.x as usize] != b'#';
    Maze::corner_to_corner(Grid::from_fn(rows[0].len() as u32, rows.len() as u32, is_open))
}

/// A maze with a dead end that depth-first search walks into.
fn small() -> Maze {
    maze(&["....#", ".#...", ".##.#", ".#..."])
}

fn generated(algorithm: Algorithm, width: u32, height: u32) -> Maze {
    Recipe::new(algorithm, width, height, 1).generate().unwrap()
}

fn thin_walled() -> Maze {
    let grid = generated(Algorithm::Kruskal, 9, 7).grid;
    Maze { frame: Frame::Walls, ..Maze::new(grid, Point::new(0, 0), Point::new(3, 2)) }
}

fn shortest(maze: &Maze) -> Option<Path> {
    mazeway_solve::path(maze, &Rules::FOUR, Search::Bfs)
}

fn record(maze: &Maze, search: Search, screen: Screen) -> Animation<'_> {
    Animation::record(maze, None, search, screen, |observe| {
        mazeway_solve::trace(maze, &Rules::FOUR, search, observe)
    })
}

fn png(scene: Scene) -> RgbImage {
    let mut file = Vec::new();
    scene.write_png(&mut file).unwrap();
    image::load_from_memory(&file).unwrap().into_rgb8()
}

fn svg(scene: Scene) -> String {
    let mut file = Vec::new();
    scene.write_svg(&mut file).unwrap();
    String::from_utf8(file).unwrap()
}
