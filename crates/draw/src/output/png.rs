//! A scene as a PNG file.

use std::io::{self, Write};

use mazeway_grid::Grid;
use png::{ColorType, Compression, DeflateCompression, Encoder, Filter};

use crate::{
    canvas::{Canvas, Layout},
    legend::Legend,
    overlay::Overlay,
    palette::{Colour, Rgb},
    picture,
    scene::Scene,
};

/// The length in pixels that the longer side aims for, unless it has more cells than that.
const SIDE: usize = 1400;
/// From this many pixels on, compressing well would take longer than all the rest.
const FAST_COMPRESSION_PIXELS: usize = 1 << 22;

impl Scene<'_> {
    /// Writes the scene as a PNG file, with at least a pixel for each cell.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        let (picture, visible) = (picture::checked(self.maze, self.picture)?, self.visible_walls());
        let overlay = self.overlay(&visible);
        if let Some(pixels) = picture {
            // A picture keeps its size, unless its corridors are too narrow to hold a line.
            let fitting = SIDE / visible.width().max(visible.height()) as usize;
            let zoom = if overlay.line_width < 1.5 { fitting.clamp(1, 48) } else { 1 };
            let (pixels, width) = self.composite(pixels, zoom, Some(&overlay));
            return write_rgb(&pixels, width, out);
        }
        let tiles = self.tiles(&visible);
        let mut canvas = Canvas::new(&tiles, Layout::new(&tiles, &overlay, SIDE));
        canvas.draw(self, &overlay);
        Legend::of(self).inspect(|legend| canvas.append(legend));

        let mut encoder = Encoder::new(out, canvas.width as u32, canvas.height as u32);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(Colour::palette(if overlay.fine {
            Colour::fine_rgb
        } else {
            Colour::rgb
        }));
        let level = if canvas.pixels.len() < FAST_COMPRESSION_PIXELS { 6 } else { 1 };
        encoder.set_deflate_compression(DeflateCompression::Level(level));
        encoder.set_filter(Filter::NoFilter);
        encode(encoder, &canvas.pixels)
    }

    /// The pixels and the width of the original picture under the scene's tint and any overlay.
    pub(super) fn composite(
        &self,
        original: &[Rgb],
        zoom: usize,
        overlay: Option<&Overlay>,
    ) -> (Vec<Rgb>, usize) {
        let no_walls = Grid::open(self.maze.grid.width(), self.maze.grid.height());
        let mut canvas = Canvas::new(&self.tiles(&no_walls), Layout::over_picture(zoom));
        overlay.inspect(|overlay| canvas.draw(self, overlay));
        let mut pixels = Vec::with_capacity(canvas.pixels.len());
        for (y, row) in canvas.pixels.chunks(canvas.width).enumerate() {
            let below = &original[y / zoom * no_walls.width() as usize..];
            pixels.extend((0..).zip(row).map(|(x, &index)| Colour(index).over(below[x / zoom])));
        }
        (pixels, canvas.width)
    }
}

pub(super) fn write_rgb(pixels: &[Rgb], width: usize, out: impl Write) -> io::Result<()> {
    let mut encoder = Encoder::new(out, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(ColorType::Rgb);
    encoder.set_compression(Compression::Fast);
    encode(encoder, pixels.as_flattened())
}

fn encode(encoder: Encoder<impl Write>, pixels: &[u8]) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    Ok(writer.finish()?)
}
