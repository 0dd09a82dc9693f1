//! A still drawing: a maze, its path, and the colouring of its floor.

use std::borrow::Cow;

use mazeway_grid::{Cost, Distances, Grid, Layer, Maze, Path, Point};

use crate::{
    features::{Features, NO_FEATURES},
    ground::Ground,
    overlay::Overlay,
    palette::Colour,
    picture,
    tiles::Tiles,
};

/// What a still drawing shows.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// The walls, the ends, and the costs, which are shaded.
    pub maze: &'a Maze,
    /// The picture to draw over: an RGB colour for each cell, in reading order.
    pub picture: Option<&'a [[u8; 3]]>,
    /// A path through that maze, if there is one.
    pub path: Option<&'a Path>,
    /// What the colour of the floor shows.
    pub shading: Shading<'a>,
    /// What the rules add.
    pub features: &'a Features<'a>,
}

/// What the colour of the floor shows.
#[derive(Clone, Copy)]
pub enum Shading<'a> {
    /// Nothing: the floor is white, or the colour of its terrain.
    None,
    /// Which cells the start can reach: those that are open in this grid.
    Reach(&'a Grid),
    /// How far each cell is from the start, and the greatest such distance. The colours are pale, to
    /// lie under a path.
    Distance(&'a Distances, f64),
    /// The same in strong colours, which hide the terrain.
    Heat(&'a Distances, f64),
    /// The number of each cell's region, or `u32::MAX` for none.
    Regions(&'a Layer<u32>),
}

impl<'a> Scene<'a> {
    /// A maze and its path, on a plain floor.
    pub fn new(maze: &'a Maze, path: Option<&'a Path>) -> Self {
        Self { maze, picture: None, path, shading: Shading::None, features: &NO_FEATURES }
    }

    /// The walls that a viewer sees.
    pub(crate) fn visible_walls(&self) -> Cow<'a, Grid> {
        match self.features.real_walls {
            Some(real) if self.picture.is_none() => Cow::Borrowed(real),
            _ => picture::visible_walls(self.maze, self.picture),
        }
    }

    pub(crate) fn overlay(&self, visible: &Grid) -> Overlay {
        let steps = self.path.filter(|path| !path.has_jumps());
        Overlay::new(self.maze, visible, steps).with_shapes(self)
    }

    /// The colour of each cell's floor, unless all of it is plain.
    pub(crate) fn floor(&self) -> Option<impl Fn(Point) -> Colour> {
        let ground = Some(Ground::new(self.maze, self.features)).filter(|it| !it.is_plain());
        (ground.is_some() || !matches!(self.shading, Shading::None)).then_some(move |cell| {
            let tint = self.shading.of(cell);
            ground.map_or(tint, |ground| ground.at(cell).under(tint))
        })
    }

    /// The tinted floor, between the walls of `grid`.
    pub(crate) fn tiles(&self, grid: &Grid) -> Tiles {
        let mut tiles = Tiles::new(self.maze, grid, 1);
        if let Some(floor) = self.floor() {
            tiles.tint(|position, _| floor(self.maze.frame.to_cell(position)));
        }
        tiles
    }
}

impl<'a> Shading<'a> {
    /// Pale shading by these distances.
    pub fn by_distance(distances: &'a Distances) -> Self {
        Self::Distance(distances, distances.farthest().map_or(0.0, Cost::value))
    }

    /// A heat map of these distances.
    pub fn heat_map(distances: &'a Distances) -> Self {
        Self::Heat(distances, distances.farthest().map_or(0.0, Cost::value))
    }

    #[inline]
    fn of(self, cell: Point) -> Colour {
        let colour = match self {
            Self::None => None,
            Self::Reach(reach) => reach.is_open(cell).then_some(Colour::VISITED),
            Self::Distance(distances, farthest) => {
                distances.get(cell).map(|it| Colour::shade(it.value() as f32, farthest as f32))
            }
            Self::Heat(distances, farthest) => {
                distances.get(cell).map(|it| Colour::heat(it.value() / farthest))
            }
            Self::Regions(regions) => {
                let region = regions.get(cell).filter(|&&region| region != u32::MAX);
                region.map(|&region| Colour::category(region as usize))
            }
        };
        colour.unwrap_or(Colour::FLOOR)
    }
}
