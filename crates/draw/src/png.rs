//! A scene as a PNG file.

use std::io::{self, Write};

use image::RgbImage;
use mazeway_grid::Grid;
use png::{ColorType, Compression, DeflateCompression, Encoder, Filter};

use crate::{
    Scene,
    canvas::{Canvas, Layout},
    marks::Marks,
    paint::Paint,
    picture::Picture,
};

/// The length in pixels that the longer side comes near, unless it has more cells than that.
const SIDE: usize = 1400;
/// From this many pixels on, compressing well would take longer than all the rest.
const HURRIED_FROM: usize = 1 << 22;

pub(crate) fn write(scene: &Scene, out: impl Write) -> io::Result<()> {
    if let Some(Picture { pixels, visible }) = Picture::of(scene.maze, scene.picture)? {
        let marks = Marks::new(scene.maze, &visible, scene.path);
        // A picture keeps its size, unless its corridors are too narrow to hold a line.
        let room = SIDE / visible.width().max(visible.height()) as usize;
        let zoom = if marks.line_width < 1.5 { room.clamp(1, 48) } else { 1 };
        return write_over(&pixels, zoom, scene, Some(&marks), out);
    }
    let marks = Marks::new(scene.maze, &scene.maze.grid, scene.path);
    let tiles = scene.tiles(&scene.maze.grid);
    let mut canvas = Canvas::new(&tiles, Layout::new(&tiles, &marks, SIDE));
    canvas.draw(&marks);

    let mut encoder = Encoder::new(out, canvas.width as u32, canvas.height as u32);
    encoder.set_color(ColorType::Indexed);
    encoder.set_palette(Paint::palette(if marks.fine { Paint::fine_rgb } else { Paint::rgb }));
    let effort = if canvas.pixels.len() < HURRIED_FROM { 6 } else { 1 };
    encoder.set_deflate_compression(DeflateCompression::Level(effort));
    encoder.set_filter(Filter::NoFilter);
    encode(encoder, &canvas.pixels)
}

/// Writes the original picture, with the scene's tint and any marks over it.
pub(crate) fn write_over(
    original: &RgbImage,
    zoom: usize,
    scene: &Scene,
    marks: Option<&Marks>,
    out: impl Write,
) -> io::Result<()> {
    let no_walls = Grid::open(original.width(), original.height());
    let mut canvas = Canvas::new(&scene.tiles(&no_walls), Layout::over_picture(zoom));
    marks.inspect(|marks| canvas.draw(marks));
    let blended = RgbImage::from_fn(canvas.width as u32, canvas.height as u32, |x, y| {
        let paint = Paint(canvas.pixels[y as usize * canvas.width + x as usize]);
        image::Rgb(paint.over(original[(x / zoom as u32, y / zoom as u32)].0))
    });
    let mut encoder = Encoder::new(out, blended.width(), blended.height());
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Fast);
    encode(encoder, &blended)
}

fn encode(encoder: Encoder<impl Write>, pixels: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}
