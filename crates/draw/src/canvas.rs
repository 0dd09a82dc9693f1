//! Tiles and marks to pixels, a byte each.

use std::iter;

use crate::{
    marks::{BULLSEYE, Marks, Spot, distance, thinned},
    paint::{Ink, Paint},
    tiles::Tiles,
};

/// The width of a thin wall, in places.
pub(crate) const THIN_WALL: f64 = 0.25;
/// Cells of at least this many pixels have faint lines between them, so that they can be counted.
const RULED_FROM: usize = 20;

/// How large things are, in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    /// From the centre of one tile to the centre of the next.
    pub(crate) pitch: usize,
    /// The width of the tiles in even rows and columns. The odd ones take the rest.
    pub(crate) even: usize,
    pub(crate) margin: usize,
    pub(crate) ruled: bool,
}

pub(crate) struct Canvas {
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// The [`Paint`] of each pixel.
    pub(crate) pixels: Vec<u8>,
    layout: Layout,
    /// The places of the grid in one tile, each way.
    scale: f64,
}

impl Layout {
    /// Tiles of whole pixels that make a side of about `side`, with room round them for the marks.
    pub(crate) fn new(tiles: &Tiles, marks: &Marks, side: usize) -> Self {
        let longest = tiles.width.max(tiles.height) as usize;
        let largest = if tiles.thin_walls { 40 } else { 64 };
        let pitch = ((side + longest / 2) / longest).clamp(1, largest);
        let even =
            if tiles.thin_walls { (pitch as f64 * THIN_WALL).ceil() as usize } else { pitch };
        let margin = (marks.end_radius * pitch as f64 / f64::from(tiles.scale)).ceil() as usize + 2;
        Self { pitch, even, margin, ruled: pitch >= RULED_FROM && !tiles.thin_walls }
    }

    /// The tiles lie on the pixels of a picture that is enlarged `zoom` times.
    pub(crate) fn over_picture(zoom: usize) -> Self {
        Self { pitch: zoom, even: zoom, margin: 0, ruled: false }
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
        let margin = |count| iter::repeat_n(Paint::MARGIN.0, count);
        let mut pixels = Vec::with_capacity(width * height);
        pixels.extend(margin(layout.margin * width));
        for (y, row) in tiles.paints.chunks(tiles.width as usize).enumerate() {
            let first = pixels.len();
            pixels.extend(margin(layout.margin));
            if layout.pitch == 1 {
                pixels.extend(row.iter().map(|paint| paint.0));
            } else {
                for (x, paint) in row.iter().enumerate() {
                    pixels.push(if layout.ruled && x > 0 { paint.ruled() } else { *paint }.0);
                    pixels.extend(iter::repeat_n(paint.0, layout.width_of(x) - 1));
                }
            }
            pixels.extend(margin(layout.margin));
            (1..layout.width_of(y)).for_each(|_| pixels.extend_from_within(first..first + width));
            if layout.ruled && y > 0 {
                pixels[first..first + width]
                    .iter_mut()
                    .for_each(|pixel| *pixel = Paint(*pixel).ruled().0);
            }
        }
        pixels.extend(margin(layout.margin * width));
        Self { width, height, pixels, layout, scale: tiles.scale.into() }
    }

    pub(crate) fn draw(&mut self, marks: &Marks) {
        let zoom = self.layout.pitch as f64 / self.scale;
        // The line fills a corridor of a pixel or two. Where none can be made out, it is wider.
        let least_width = if self.scale > 1.0 { 3.0 } else { zoom.min(2.0) };
        if let Some(width) = marks.glow_width.filter(|_| self.scale == 1.0) {
            self.stroke(
                &thinned(&marks.line, width / 3.0),
                width * zoom,
                |below, share| match below {
                    _ if share < 0.5 => below,
                    Paint::WALL | Paint::GLOW_ON_WALL => Paint::GLOW_ON_WALL,
                    _ => Paint::GLOW,
                },
            );
        }
        let width = least_width.max(marks.line_width * zoom);
        let dots = |canvas: &mut Self| {
            for &(centre, ink) in &marks.ends {
                canvas.dot(canvas.to_pixels(centre), (marks.end_radius * zoom).max(0.5), ink);
            }
        };
        let line_on_top = marks.fine && self.scale == 1.0;
        if line_on_top {
            dots(self);
        }
        self.stroke(&marks.line, width, |below, share| below.inked(Ink::Path, share));
        if !line_on_top {
            dots(self);
        }
    }

    /// Where a spot is on the canvas. The centre of pixel `x,y` is at `[x, y]`.
    fn to_pixels(&self, spot: Spot) -> Spot {
        let Layout { pitch, even, margin, .. } = self.layout;
        let first_centre = margin as f64 + (even as f64 - 1.0) / 2.0;
        spot.map(|place| first_centre + ((place + 0.5) / self.scale - 0.5) * pitch as f64)
    }

    /// Draws a line with round corners. `paint` is told what share of each pixel it covers.
    fn stroke(&mut self, line: &[Spot], width: f64, paint: impl Fn(Paint, f32) -> Paint) {
        let reach = (width + 1.0) / 2.0;
        for &[from, to] in line.array_windows() {
            let (from, to) = (self.to_pixels(from), self.to_pixels(to));
            let length = distance(from, to).max(f64::EPSILON);
            let heading = [0, 1].map(|axis| (to[axis] - from[axis]) / length);
            let along = |far: f64| [0, 1].map(|axis| from[axis] + far * heading[axis]);
            // A slanting line goes in short pieces, since the box round all of it is mostly empty.
            let slant = length * heading[0].abs().min(heading[1].abs());
            let pieces = (slant / (2.0 * reach)) as usize + 1;
            for piece in 0..pieces {
                let ends = [piece, piece + 1].map(|end| along(length * end as f64 / pieces as f64));
                self.repaint_near(ends, reach, |pixel, below| {
                    let far = (pixel[0] - from[0]) * heading[0] + (pixel[1] - from[1]) * heading[1];
                    paint(below, (reach - distance(pixel, along(far.clamp(0.0, length)))) as f32)
                });
            }
        }
    }

    /// A start is a disc and a goal a bullseye, so that they differ by more than colour.
    fn dot(&mut self, centre: Spot, radius: f64, ink: Ink) {
        let [inner, outer] = BULLSEYE.map(|share| share * radius);
        self.repaint_near([centre; 2], radius + 0.5, |pixel, below| {
            let far = distance(pixel, centre);
            if ink == Ink::Goal && radius >= 4.0 && far < outer + 0.5 {
                Paint::FLOOR.inked(ink, ((inner - far).max(far - outer) + 0.5) as f32)
            } else {
                below.inked(ink, (radius + 0.5 - far) as f32)
            }
        });
    }

    /// Repaints the pixels that are less than `reach` outside the box between two corners.
    fn repaint_near(
        &mut self,
        [a, b]: [Spot; 2],
        reach: f64,
        paint: impl Fn(Spot, Paint) -> Paint,
    ) {
        let span = |axis: usize, limit: usize| {
            let (low, high) = (a[axis].min(b[axis]) - reach, a[axis].max(b[axis]) + reach);
            (low + 1.0) as usize..limit.min((high + 0.999) as usize)
        };
        for y in span(1, self.height) {
            for x in span(0, self.width) {
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = paint([x as f64, y as f64], Paint(*pixel)).0;
            }
        }
    }
}
