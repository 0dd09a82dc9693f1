//! The picture that a maze came from.

use std::{borrow::Cow, io};

use image::{DynamicImage, ImageDecoder, ImageReader, ImageResult, Pixel, RgbImage};
use mazeway_grid::{Grid, Maze};

/// How much lighter or darker than the floor, out of 255, a pixel must be to look like a wall.
const CONTRAST: u8 = 40;

/// A maze's picture: upright, on white, a pixel a cell.
pub(crate) struct Picture {
    pub(crate) pixels: Vec<[u8; 3]>,
    /// The maze's grid, but open in the margin: that is closed to a search, yet is no wall to see.
    pub(crate) visible: Grid,
}

impl Picture {
    /// The picture of a maze that has one.
    pub(crate) fn of(maze: &Maze, file: Option<&[u8]>) -> io::Result<Option<Self>> {
        let Some(file) = file else { return Ok(None) };
        let (pixels, grid) = (decode(file).map_err(io::Error::other)?, &maze.grid);
        if pixels.dimensions() != (grid.width(), grid.height()) {
            return Err(io::Error::other("the picture is not the size of its maze"));
        }
        let lightness: Vec<u8> = pixels.pixels().map(|pixel| pixel.to_luma()[0]).collect();
        let open = lightness.iter().enumerate().filter(|&(at, _)| grid.bits().get(at));
        let floor =
            open.map(|(_, &light)| u64::from(light)).sum::<u64>() / grid.open_count().max(1);
        let visible = Grid::from_fn(grid.width(), grid.height(), |cell| {
            grid.is_open(cell) | (lightness[grid.index(cell)].abs_diff(floor as u8) < CONTRAST)
        });
        Ok(Some(Self { pixels: pixels.as_chunks().0.to_vec(), visible }))
    }
}

/// The walls to show where the picture itself cannot be.
pub(crate) fn visible_walls<'a>(maze: &'a Maze, file: Option<&[u8]>) -> Cow<'a, Grid> {
    match Picture::of(maze, file) {
        Ok(Some(picture)) => Cow::Owned(picture.visible),
        _ => Cow::Borrowed(&maze.grid),
    }
}

fn decode(file: &[u8]) -> ImageResult<RgbImage> {
    let mut reader = ImageReader::new(io::Cursor::new(file)).with_guessed_format()?;
    // Whoever made a maze of the file has already accepted its size.
    reader.no_limits();
    let mut decoder = reader.into_decoder()?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    if !image.has_alpha() {
        return Ok(image.into_rgb8());
    }
    let image = image.into_rgba8();
    Ok(RgbImage::from_fn(image.width(), image.height(), |x, y| {
        let [colour @ .., alpha] = image[(x, y)].0.map(u16::from);
        image::Rgb(colour.map(|channel| (255 - (255 - channel) * alpha / 255) as u8))
    }))
}
