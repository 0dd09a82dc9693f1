//! The maze as the page draws it, before any search.

use mazeway::{Maze, Point, draw::Scene, grid::Frame, recording};
use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Playground, message::capitalised};

/// The shades of floor, from the cheapest to the dearest.
const SHADES: f64 = 9.0;

/// What every panel shows.
#[wasm_bindgen(getter_with_clone)]
pub struct Board {
    /// The JSON of its size, its ends and how it was read.
    pub facts: String,
    /// For each cell, 0 for a wall, or its shade of floor from 1 to 9. A picture has none.
    pub ground: Vec<u8>,
    /// The walls that stand between cells, as `x, y, x, y` for each straight run.
    pub thin_walls: Vec<u32>,
}

#[wasm_bindgen]
impl Playground {
    /// The maze as it is now.
    pub fn board(&self) -> Board {
        let (instance, maze) = (&self.instance, &self.instance.maze);
        let size = format!("{}×{} cells", maze.width(), maze.height());
        let reading = instance.reading.as_ref().map(|reading| reading.describe("click"));
        let markings =
            Scene { picture: self.pixels.as_deref(), ..Scene::new(maze, None) }.markings();
        let facts = json!({
            "width": maze.width(),
            "height": maze.height(),
            "isPicture": self.pixels.is_some(),
            "hasCosts": maze.costs.is_some(),
            "canRecord": self.cell_count() <= recording::MAX_CELLS,
            "moves": instance.rules.moves,
            "starts": markings.starts,
            "goals": markings.goals,
            "endRadius": markings.end_radius,
            "lineWidth": markings.line_width,
            "reading": reading.map_or(size, |reading| capitalised(&reading)),
            "warning": self.warning,
        });
        Board {
            facts: facts.to_string(),
            ground: if self.pixels.is_some() { Vec::new() } else { ground(maze) },
            thin_walls: if maze.frame == Frame::Walls { thin_walls(maze) } else { Vec::new() },
        }
    }

    /// The red, green, blue and alpha of each pixel of the picture, if there is one.
    pub fn picture(&self) -> Option<Vec<u8>> {
        let pixels = self.pixels.as_ref()?.iter();
        Some(
            pixels
                .map(|&[red, green, blue]| [red, green, blue, 255])
                .collect::<Vec<_>>()
                .into_flattened(),
        )
    }
}

/// Costs from 1 to 9 are their own shades, so that painting some leaves the others as they were.
fn ground(maze: &Maze) -> Vec<u8> {
    let greatest = maze.costs.as_ref().map_or(1.0, |costs| costs.greatest().value());
    let shade = |cost: f64| match greatest <= SHADES {
        true => cost.round().max(1.0),
        false => 1.0 + ((SHADES - 1.0) * cost.max(1.0).ln() / greatest.ln()).round(),
    };
    let mut ground = Vec::with_capacity(maze.width() as usize * maze.height() as usize);
    for y in 0..maze.height() {
        let cells = (0..maze.width()).map(|x| Point::new(x, y));
        match maze.costs {
            None => ground.extend(cells.map(|cell| u8::from(maze.is_open(cell)))),
            Some(_) => ground
                .extend(cells.map(|it| maze.cell_cost(it).map_or(0, |it| shade(it.value()) as u8))),
        }
    }
    ground
}

fn thin_walls(maze: &Maze) -> Vec<u32> {
    let mut runs = Vec::new();
    for is_upright in [false, true] {
        let point = |along, across| {
            if is_upright { Point::new(across, along) } else { Point::new(along, across) }
        };
        let size = point(maze.width(), maze.height());
        for line in 0..=size.y {
            let mut first = None;
            for at in 0..=size.x {
                if at < size.x && !maze.grid.is_open(point(2 * at + 1, 2 * line)) {
                    first.get_or_insert(at);
                } else if let Some(first) = first.take() {
                    runs.extend(
                        [point(first, line), point(at, line)].iter().flat_map(|it| [it.x, it.y]),
                    );
                }
            }
        }
    }
    runs
}
