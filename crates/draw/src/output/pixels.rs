//! A maze as a PNG file with one pixel a cell, for programs to read rather than people.

use std::io::{self, Write};

use mazeway_grid::{Maze, Point};
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter, chunk::ChunkType};

/// Wall, floor, start and goal.
const PALETTE: [[u8; 3]; 4] = [[0, 0, 0], [255, 255, 255], [0, 255, 0], [255, 0, 0]];

/// A chunk which tells Mazeway's reader that floor at the edge is no margin. The case of its
/// letters tells editors to drop it when they change the picture. In a maze to print, it holds
/// one byte: the side of a cell in pixels.
pub(super) const CELLS: ChunkType = ChunkType(*b"ceLL");

/// Writes a pixel for each position of the maze's grid: black walls, green starts and red goals.
pub fn write_pixels(maze: &Maze, out: impl Write) -> io::Result<()> {
    let grid = &maze.grid;
    // Four pixels share a byte, the first in its highest two bits.
    let stride = grid.width().div_ceil(4) as usize;
    let spread: [u8; 16] =
        std::array::from_fn(|four| (0..4).map(|x| (four as u8 >> x & 1) << (6 - 2 * x)).sum());
    let mut pixels = vec![0; stride * grid.height() as usize];
    for (y, row) in (0..).zip(pixels.chunks_mut(stride)) {
        for (x, bytes) in (0..).step_by(64).zip(row.chunks_mut(16)) {
            let word = grid.row_word(Point::new(x, y));
            for (index, byte) in bytes.iter_mut().enumerate() {
                *byte = spread[(word >> (4 * index) & 15) as usize];
            }
        }
    }
    for (ends, colour) in [(&maze.goals, 3), (&maze.starts, 2)] {
        for &end in ends.iter().filter(|&&end| maze.is_open(end)) {
            let Point { x, y } = maze.frame.to_grid(end);
            let (byte, shift) = (&mut pixels[y as usize * stride + x as usize / 4], 6 - x % 4 * 2);
            *byte = *byte & !(3 << shift) | colour << shift;
        }
    }

    let mut encoder = Encoder::new(out, grid.width(), grid.height());
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(BitDepth::Two);
    encoder.set_palette(PALETTE.as_flattened());
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_chunk(CELLS, &[])?;
    writer.write_image_data(&pixels)?;
    Ok(writer.finish()?)
}
