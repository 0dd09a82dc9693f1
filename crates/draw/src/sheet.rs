//! Lays out drawings of one maze side by side, with their captions, axes, numbers and legend.
//!
//! The layout is the same in SVG, PNG and GIF. Its unit is a pixel.

use mazeway_grid::{Maze, Point};

use crate::{
    legend::Legend,
    overlay::geometry::{Vec2, centre},
    palette::{Colour, Ink},
    scene::Scene,
};

/// The two lines of ASCII text over a drawing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Caption {
    /// The name of the search.
    pub title: String,
    /// What it found.
    pub detail: String,
}

pub(crate) struct Sheet {
    pub(crate) size: Vec2,
    /// The top left corner of each panel.
    pub(crate) corners: Vec<Vec2>,
    /// What is drawn over and round the panels, in order.
    pub(crate) annotations: Vec<Annotation>,
}

/// Where the maze lies in each panel.
#[derive(Clone, Copy)]
pub(crate) struct PanelShape {
    pub(crate) size: Vec2,
    /// The centre of the grid's first position.
    pub(crate) origin: Vec2,
    /// The distance from one position to the next.
    pub(crate) zoom: f64,
}

pub(crate) enum Annotation {
    /// ASCII text, whose characters are at most `size` wide.
    Text {
        text: String,
        centre: Vec2,
        size: f64,
    },
    Rectangle {
        corner: Vec2,
        size: Vec2,
        colour: Colour,
    },
    /// A white disc with a rim of ink.
    Ring {
        centre: Vec2,
        radius: f64,
        ink: Ink,
    },
}

/// The width of a ring's rim, as a fraction of its radius.
pub(crate) const RIM: f64 = 0.2;
/// The width of the longest number, and the greatest width of a character, as fractions of a cell.
const NUMBER_WIDTH: f64 = 0.7;
const DIGIT_WIDTH: f64 = 0.27;
/// The width of the narrowest legible character.
const MIN_TEXT_SIZE: f64 = 9.0;
/// The characters that a caption's second line has room for. It is fixed, since that line changes as
/// an animation plays.
pub(crate) const CAPTION_WIDTH: usize = 36;

/// How many panels go in a row.
pub(crate) fn columns(panels: usize) -> usize {
    if panels == 4 { 2 } else { panels.min(3) }
}

/// The least width of a grid position at which a scene's numbers are legible.
pub(crate) fn least_zoom(scene: &Scene) -> f64 {
    let digit = scene.numbered().map(|it| digit_width(it.longest_number()));
    digit.map_or(0.0, |digit| MIN_TEXT_SIZE / digit / f64::from(scene.maze.frame.pitch()))
}

fn digit_width(longest_number: usize) -> f64 {
    DIGIT_WIDTH.min(NUMBER_WIDTH / longest_number as f64)
}

impl Sheet {
    /// The scenes must be of one maze, and there must be at least one.
    pub(crate) fn new(scenes: &[Scene], shape: PanelShape, legend: &Legend) -> Self {
        let (has_captions, has_axes) =
            (scenes[0].caption.is_some(), scenes[0].numbered().is_some());
        let (columns, [width, height]) = (columns(scenes.len()), shape.size);
        let size = (width * columns as f64 / 90.0).max(height / 70.0).max(11.0).round();
        let is_bare = !has_captions && !has_axes && legend.is_empty();
        let padding = if is_bare { 0.0 } else { size };
        // What each panel has to its left and above it.
        let axes = if has_axes { [2.0 * size, size] } else { [0.0; 2] };
        let caption = if has_captions { 4.0 * size } else { 0.0 };
        let least_width = if has_captions { CAPTION_WIDTH as f64 * MIN_TEXT_SIZE } else { 0.0 };
        let least_width = least_width.max(legend.least_width() * size / columns as f64);
        let slot = [(axes[0] + width).max(least_width), caption + axes[1] + height].map(f64::ceil);

        let digits = scenes.iter().filter_map(Scene::numbered).map(|it| it.longest_number()).max();

        let mut sheet = Self { size: [0.0; 2], corners: Vec::new(), annotations: Vec::new() };
        for (index, scene) in scenes.iter().enumerate() {
            let place = [index % columns, index / columns];
            let [left, top] = [0, 1].map(|at| padding + place[at] as f64 * (slot[at] + padding));
            let indent = ((slot[0] + axes[0] - width) / 2.0).floor();
            let corner = [left + indent, top + caption + axes[1]];
            sheet.corners.push(corner);
            sheet.size = [sheet.size[0].max(left + slot[0] + padding), top + slot[1]];
            if let Some(Caption { title, detail }) = scene.caption {
                let small = size.min(slot[0] / detail.len().max(CAPTION_WIDTH) as f64);
                let large = (1.5 * size).min(slot[0] / title.len() as f64);
                let middle = corner[0] + width / 2.0;
                sheet.annotations.push(Annotation::text(title, [middle, top + size], large));
                sheet.annotations.push(Annotation::text(detail, [middle, top + 3.1 * size], small));
            }
            let origin = [0, 1].map(|at| corner[at] + shape.origin[at]);
            if let Some(digits) = digits {
                sheet.number_cells(scene, PanelShape { origin, ..shape }, digits);
                sheet.add_axes(scene.maze, PanelShape { origin, ..shape }, corner, size);
            }
        }
        let (corner, width) = ([2.0 * padding, sheet.size[1]], sheet.size[0] - 2.0 * padding);
        sheet.size[1] +=
            legend.lay_out(corner, width, size, &mut sheet.annotations) + padding / 2.0;
        sheet.size = sheet.size.map(f64::ceil);
        sheet
    }

    /// Rings on the path and at the ends keep the line and the dots from hiding the numbers there.
    /// A cell with a key or a door keeps that in view, and has its number on a label below it.
    fn number_cells(&mut self, scene: &Scene, shape: PanelShape, digits: usize) {
        let (Some(exploration), maze) = (scene.numbered(), scene.maze) else { return };
        let cell_width = shape.cell_width(maze);
        let radius = cell_width * if maze.frame.pitch() == 1 { 0.47 } else { 0.43 };
        let has_badge =
            |cell| scene.features.mark(cell).is_some_and(|it| it.kind.colour().is_some());
        for (cell, ink) in scene.ends_and_path().filter(|&(cell, _)| !has_badge(cell)) {
            self.annotations.push(Annotation::Ring {
                centre: shape.centre_of(maze, cell),
                radius,
                ink,
            });
        }
        let size = cell_width * digit_width(digits);
        for (cell, text) in &exploration.numbers {
            let ([x, mut y], mut size) = (shape.centre_of(maze, *cell), size);
            if has_badge(*cell) {
                (y, size) = (y + 0.37 * cell_width, size.min(0.17 * cell_width));
                let [width, height] = [text.len() as f64 + 0.4, 1.5].map(|side| side * size);
                let (corner, size) = ([x - width / 2.0, y - height / 2.0], [width, height]);
                self.annotations.push(Annotation::Rectangle {
                    corner,
                    size,
                    colour: Colour::FLOOR,
                });
            }
            self.annotations.push(Annotation::text(text, [x, y], size));
        }
    }

    /// Numbers the columns above a panel with this top left corner, and the rows to its left.
    fn add_axes(&mut self, maze: &Maze, shape: PanelShape, [left, top]: Vec2, size: f64) {
        let size = size.min(shape.cell_width(maze) * DIGIT_WIDTH);
        for x in 0..maze.width() {
            let [centre, _] = shape.centre_of(maze, Point::new(x, 0));
            self.annotations.push(Annotation::text(&x.to_string(), [centre, top], size));
        }
        for y in 0..maze.height() {
            let [_, centre] = shape.centre_of(maze, Point::new(0, y));
            self.annotations.push(Annotation::text(
                &y.to_string(),
                [left - size / 2.0, centre],
                size,
            ));
        }
    }
}

impl PanelShape {
    fn cell_width(self, maze: &Maze) -> f64 {
        self.zoom * f64::from(maze.frame.pitch())
    }

    fn centre_of(self, maze: &Maze, cell: Point) -> Vec2 {
        let position = centre(maze.frame.to_grid(cell));
        [0, 1].map(|at| self.origin[at] + position[at] * self.zoom)
    }
}

impl Annotation {
    pub(crate) fn text(text: &str, centre: Vec2, size: f64) -> Self {
        Self::Text { text: text.into(), centre, size }
    }
}
