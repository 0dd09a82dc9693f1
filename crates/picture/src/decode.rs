//! Decodes a picture file, after checking the size that its header claims.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Rgba};
use mazeway_grid::{Grid, InputError, MAX_SIDE};
use memchr::memmem::rfind;

const MAX_PIXELS: u64 = 1 << 28;
const LIMITS: &str = "the limits are 2^28 pixels and 2^24 a side";
/// What a one-bit PNG reaches at deflate's best ratio, 1032 to 1. No JPEG or PGM is denser.
const MAX_PIXELS_A_BYTE: u64 = 8 * 1032;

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

pub(crate) fn decode(bytes: &[u8]) -> Result<DynamicImage, InputError> {
    let format = image::guess_format(bytes).map_err(damaged)?;
    if !format.reading_enabled() {
        let name = format.extensions_str().first().unwrap_or(&"such");
        return Err(InputError::new(format!("a .{name} picture cannot be read"))
            .help("save it as PNG, JPEG, BMP or PGM"));
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(InputError::new(format!("a {width}×{height} picture is too large: {LIMITS}")));
    }
    Grid::check_size(width.into(), height.into())?;
    // The JPEG decoder makes up whatever is missing, so look for the end mark after the last scan.
    let unfinished =
        format == ImageFormat::Jpeg && rfind(bytes, b"\xff\xd9") < rfind(bytes, b"\xff\xda");
    if unfinished || pixels > bytes.len() as u64 * MAX_PIXELS_A_BYTE {
        return Err(InputError::new(format!(
            "the file ends before its {width}×{height} picture does"
        )));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn damaged(error: ImageError) -> InputError {
    // The PNG decoder refuses a very long row before it tells the size.
    if let ImageError::Limits(_) = error {
        return InputError::new(format!("the picture is too large: {LIMITS}"));
    }
    // A decoder's message may quote the file.
    let cause = error.to_string().replace(char::is_control, " ");
    InputError::new(format!("the picture cannot be decoded: {}", cause.trim_end()))
}
