//! Decodes a picture file, after checking the size that its header claims.

mod drawing;
mod svg;

use std::{fmt::Display, io::Cursor};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba};
use mazeway_grid::{Grid, InputError, MAX_SIDE};
use memchr::memchr;

const MAX_PIXELS: u64 = 1 << 28;
const LIMITS: &str = "the limits are 2^28 pixels and 2^24 a side";
/// What a one-bit PNG reaches at deflate's best ratio, 1032 to 1. Only WebP can be denser.
const MAX_PIXELS_A_BYTE: u64 = 8 * 1032;
/// The pixels that a WebP file may have however short it is.
const WEBP_ALLOWANCE: u64 = 1 << 25;

/// The RGB colour of each pixel in reading order, as a viewer shows it: upright, and on white.
pub fn pixels(file: &[u8]) -> Result<Vec<[u8; 3]>, InputError> {
    let image = decode(file)?;
    if !image.has_alpha() {
        return Ok(image.into_rgb8().as_chunks().0.to_vec());
    }
    let on_white = |pixel: &Rgba<u8>| {
        let [colour @ .., alpha] = pixel.0.map(u16::from);
        colour.map(|channel| (255 - (255 - channel) * alpha / 255) as u8)
    };
    Ok(image.into_rgba8().pixels().map(on_white).collect())
}

/// The picture in a file, upright. Of an animation it is the first frame.
pub(crate) fn decode(bytes: &[u8]) -> Result<DynamicImage, InputError> {
    if image::guess_format(bytes).is_err() && svg::is_xml(bytes) {
        return svg::render(bytes);
    }
    let mut decoder = open(bytes)?;
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    match drawing::palette(bytes) {
        Some(palette) => {
            drawing::raster(&image.into_rgb8(), palette, crate::exact::cell_side(bytes))
        }
        None => Ok(image),
    }
}

/// A decoder for a raster picture that is within the limits, and that the file can hold.
fn open(bytes: &[u8]) -> Result<impl ImageDecoder, InputError> {
    let format = image::guess_format(bytes).map_err(damaged)?;
    if !format.reading_enabled() {
        let name = format.extensions_str().first().unwrap_or(&"such");
        return Err(InputError::new(format!("a .{name} picture cannot be read"))
            .help("save it as PNG, JPEG, GIF, WebP, SVG, BMP or PGM"));
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(InputError::new(format!("a {width}×{height} picture is too large: {LIMITS}")));
    }
    Grid::check_size(width.into(), height.into())?;
    let allowance = if format == ImageFormat::WebP { WEBP_ALLOWANCE } else { 0 };
    if pixels > bytes.len() as u64 * MAX_PIXELS_A_BYTE + allowance
        || format == ImageFormat::Jpeg && !jpeg_is_complete(bytes)
    {
        return Err(InputError::new(format!(
            "the file ends before its {width}×{height} picture does"
        )));
    }
    Ok(decoder)
}

/// Whether a JPEG reaches its end marker. The decoder makes up whatever is missing, so it cannot
/// tell. Markers in a thumbnail do not count, nor do those in a video that follows the picture.
fn jpeg_is_complete(mut rest: &[u8]) -> bool {
    while let Some(at) = memchr(0xff, rest) {
        let skipped = match rest[at + 1..] {
            [0xd9, ..] => return true,
            // An escaped byte, padding, and the markers that have no segment.
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => 1,
            [_, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return false,
        };
        rest = rest.get(at + skipped..).unwrap_or_default();
    }
    false
}

fn damaged(error: ImageError) -> InputError {
    // The PNG decoder refuses a very long row before it tells the size.
    if let ImageError::Limits(_) = error {
        return InputError::new(format!("the picture is too large: {LIMITS}"));
    }
    undecodable(error)
}

fn undecodable(cause: impl Display) -> InputError {
    // A decoder's message may quote the file.
    let cause = cause.to_string().replace(char::is_control, " ");
    InputError::new(format!("the picture cannot be decoded: {}", cause.trim_end()))
}
