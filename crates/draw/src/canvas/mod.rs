//! Rasterises tiles and an overlay to one palette index a pixel.

mod badge;
mod sheet;
mod text;

use std::iter;

use mazeway_grid::Frame;

use crate::{
    overlay::{
        BULLSEYE, Overlay,
        geometry::{Vec2, distance, simplified},
        shapes::{CASING, Stroke, badges_above},
    },
    palette::{Colour, Ink},
    scene::Scene,
    sheet::least_zoom,
    tiles::Tiles,
};

/// The width of a thin wall, in positions.
pub(crate) const THIN_WALL: f64 = 0.25;
/// Cells of at least this many pixels have grid lines between them, so that they can be counted.
const MIN_GRID_LINE_PITCH: usize = 20;
/// The pixels that a position needs on paper, to hold a dot.
const MIN_PRINT_PITCH: usize = 5;

/// How large things are, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// From the centre of one tile to the centre of the next.
    pub(crate) pitch: usize,
    /// The width of the tiles in even rows and columns. The odd ones take the rest.
    pub(crate) even: usize,
    pub(crate) margin: usize,
    pub(crate) grid_lines: bool,
}

pub(crate) struct Canvas {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The [`Colour`] of each pixel.
    pub(crate) pixels: Vec<u8>,
    layout: Layout,
    /// The side of a tile, in grid positions.
    scale: f64,
}

impl Layout {
    /// Whole pixels a tile, for a longer side of about `side`, with a margin for the overlay.
    pub(crate) fn new(scene: &Scene, tiles: &Tiles, overlay: &Overlay, side: usize) -> Self {
        let longest = tiles.width.max(tiles.height) as usize;
        let (least, largest) = match (scene.for_print, tiles.thin_walls) {
            (true, _) if scene.maze.frame != Frame::Pixels => (MIN_PRINT_PITCH, 128),
            (_, true) => (1, 40),
            (_, false) => (1, 64),
        };
        let pitch = ((side + longest / 2) / longest).clamp(least, largest);
        let pitch = pitch.max(least_zoom(scene).ceil() as usize);
        let even =
            if tiles.thin_walls { (pitch as f64 * THIN_WALL).ceil() as usize } else { pitch };
        let margin =
            (scene.margin(overlay) * pitch as f64 / f64::from(tiles.scale)).ceil() as usize + 2;
        let grid_lines = pitch >= MIN_GRID_LINE_PITCH && !tiles.thin_walls && !scene.for_print;
        Self { pitch, even, margin, grid_lines }
    }

    /// The tiles lie on the pixels of a picture that is enlarged `zoom` times.
    pub(crate) fn over_picture(zoom: usize) -> Self {
        Self { pitch: zoom, even: zoom, margin: 0, grid_lines: false }
    }

    fn width_of(self, tile: usize) -> usize {
        if tile.is_multiple_of(2) { self.even } else { 2 * self.pitch - self.even }
    }

    fn side(self, tiles: u32) -> usize {
        2 * self.margin + (0..tiles as usize).map(|tile| self.width_of(tile)).sum::<usize>()
    }
}

impl Canvas {
    pub(crate) fn new(tiles: &Tiles, layout: Layout) -> Self {
        let (width, height) = (layout.side(tiles.width), layout.side(tiles.height));
        let margin = |count| iter::repeat_n(Colour::MARGIN.0, count);
        let mut pixels = Vec::with_capacity(width * height);
        pixels.extend(margin(layout.margin * width));
        for (y, row) in tiles.colours.chunks(tiles.width as usize).enumerate() {
            let first = pixels.len();
            pixels.extend(margin(layout.margin));
            if layout.pitch == 1 {
                pixels.extend(row.iter().map(|colour| colour.0));
            } else {
                for (x, colour) in row.iter().enumerate() {
                    pixels.push(
                        if layout.grid_lines && x > 0 { colour.under_grid_line() } else { *colour }
                            .0,
                    );
                    pixels.extend(iter::repeat_n(colour.0, layout.width_of(x) - 1));
                }
            }
            pixels.extend(margin(layout.margin));
            (1..layout.width_of(y)).for_each(|_| pixels.extend_from_within(first..first + width));
            if layout.grid_lines && y > 0 {
                pixels[first..first + width]
                    .iter_mut()
                    .for_each(|pixel| *pixel = Colour(*pixel).under_grid_line().0);
            }
        }
        pixels.extend(margin(layout.margin * width));
        Self { width, height, pixels, layout, scale: tiles.scale.into() }
    }

    pub(crate) fn draw(&mut self, scene: &Scene, overlay: &Overlay) {
        let zoom = self.zoom();
        overlay.dividers.iter().for_each(|&divider| self.piece(divider, 1.0));
        overlay.badges_below(scene).for_each(|badge| self.badge(badge));
        // The line fills a corridor of a pixel or two, and is wider in a maze that is scaled down.
        let min_width = if self.scale > 1.0 { 3.0 } else { zoom.min(2.0) };
        if let Some(width) = overlay.glow_width.filter(|_| self.scale == 1.0) {
            self.stroke(
                &simplified(&overlay.line, width / 3.0),
                width * zoom,
                |below, fraction| match below {
                    _ if fraction < 0.5 => below,
                    Colour::WALL | Colour::GLOW_ON_WALL => Colour::GLOW_ON_WALL,
                    _ => Colour::GLOW,
                },
            );
        }
        let width = min_width.max(overlay.line_width * zoom);
        let dots = |canvas: &mut Self| {
            for &(centre, ink) in &overlay.ends {
                canvas.dot(canvas.to_pixels(centre), (overlay.end_radius * zoom).max(0.5), ink);
            }
        };
        let line_on_top = overlay.fine && self.scale == 1.0;
        if line_on_top {
            dots(self);
        }
        if overlay.cased {
            let casing = |below, fraction| if fraction < 0.5 { below } else { Colour::FLOOR };
            self.stroke(&overlay.line, width * CASING, casing);
        }
        self.stroke(&overlay.line, width, |below, fraction| below.inked(Ink::Path, fraction));
        overlay.strokes.iter().for_each(|&stroke| self.piece(stroke, min_width));
        badges_above(scene).for_each(|badge| self.badge(badge));
        if !line_on_top {
            dots(self);
        }
    }

    /// The pixels from one grid position to the next.
    fn zoom(&self) -> f64 {
        self.layout.pitch as f64 / self.scale
    }

    fn piece(&mut self, Stroke { ends, width, colour }: Stroke, min_width: f64) {
        self.stroke(&ends, min_width.max(width * self.zoom()), |below, fraction| match colour {
            Colour::PATH => below.inked(Ink::Path, fraction),
            Colour::WALL => below.inked(Ink::Wall, fraction),
            _ if fraction < 0.5 => below,
            _ => colour,
        });
    }

    /// Converts grid coordinates to pixels. The centre of pixel `x,y` is at `[x, y]`.
    fn to_pixels(&self, point: Vec2) -> Vec2 {
        let Layout { pitch, even, margin, .. } = self.layout;
        let first_centre = margin as f64 + (even as f64 - 1.0) / 2.0;
        point.map(|x| first_centre + ((x + 0.5) / self.scale - 0.5) * pitch as f64)
    }

    /// Draws a polyline with round joins. `blend` is given each pixel's colour and coverage.
    fn stroke(&mut self, line: &[Vec2], width: f64, blend: impl Fn(Colour, f32) -> Colour) {
        let radius = (width + 1.0) / 2.0;
        for &[from, to] in line.array_windows() {
            let (from, to) = (self.to_pixels(from), self.to_pixels(to));
            let length = distance(from, to).max(f64::EPSILON);
            let heading = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            let along = |offset: f64| [0, 1].map(|axis| from[axis] + offset * heading[axis]);
            // A diagonal is drawn in short pieces, since its bounding box is mostly empty.
            let slant = length * heading[0].abs().min(heading[1].abs());
            let pieces = (slant / (2.0 * radius)) as usize + 1;
            for piece in 0..pieces {
                let ends = [piece, piece + 1].map(|end| along(length * end as f64 / pieces as f64));
                self.blend_near(ends, radius, |pixel, below| {
                    let offset =
                        (pixel[0] - from[0]) * heading[0] + (pixel[1] - from[1]) * heading[1];
                    blend(
                        below,
                        (radius - distance(pixel, along(offset.clamp(0.0, length)))) as f32,
                    )
                });
            }
        }
    }

    /// A start is a disc and a goal a bullseye, so that they differ by more than colour.
    fn dot(&mut self, centre: Vec2, radius: f64, ink: Ink) {
        let [inner, outer] = BULLSEYE.map(|fraction| fraction * radius);
        self.blend_near([centre; 2], radius + 0.5, |pixel, below| {
            let offset = distance(pixel, centre);
            if ink == Ink::Goal && radius >= 4.0 && offset < outer + 0.5 {
                Colour::FLOOR.inked(ink, ((inner - offset).max(offset - outer) + 0.5) as f32)
            } else {
                below.inked(ink, (radius + 0.5 - offset) as f32)
            }
        });
    }

    /// Recolours the pixels that are less than `radius` outside the box between two corners.
    fn blend_near(
        &mut self,
        [a, b]: [Vec2; 2],
        radius: f64,
        blend: impl Fn(Vec2, Colour) -> Colour,
    ) {
        let span = |axis: usize, limit: usize| {
            let (low, high) = (a[axis].min(b[axis]) - radius, a[axis].max(b[axis]) + radius);
            (low + 1.0) as usize..limit.min((high + 0.999) as usize)
        };
        for y in span(1, self.height) {
            for x in span(0, self.width) {
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = blend([x as f64, y as f64], Colour(*pixel)).0;
            }
        }
    }
}
