//! A picture file to its pixels, upright, once its header has been found believable.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use mazeway_grid::{Grid, MAX_SIDE};
use memchr::memmem::rfind;

use crate::error::{Error, Result};

const MAX_PIXELS: u64 = 1 << 28;
const LIMITS: &str = "the limits are 2^28 pixels and 2^24 a side";
/// What a one-bit PNG reaches at deflate's best ratio, 1032 to 1. No JPEG or PGM is denser.
const MAX_PIXELS_A_BYTE: u64 = 8 * 1032;

/// Whether a file that begins with these bytes is a picture.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    // Letters alone could begin a title or a row, so look at what follows them too.
    match image::guess_format(head) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg) => true,
        // These are refused by name.
        Ok(ImageFormat::Gif | ImageFormat::Tiff | ImageFormat::WebP) => true,
        Ok(ImageFormat::Bmp) => head.get(16..18) == Some(&[0, 0]),
        Ok(ImageFormat::Pnm) => {
            let rest = head[2..].trim_ascii_start();
            rest.len() < head.len() - 2
                && matches!(rest, [b'#' | b'1'..=b'9', ..] | [b'W', b'I', b'D', ..])
        }
        _ => false,
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<DynamicImage> {
    let format = image::guess_format(bytes).map_err(damaged)?;
    if !format.reading_enabled() {
        let name = format.extensions_str().first().unwrap_or(&"such");
        return Err(Error::new(format!("a .{name} picture cannot be read"))
            .help("save it as PNG, JPEG, BMP or PGM"));
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > MAX_PIXELS || width.max(height) > MAX_SIDE {
        return Err(Error::new(format!("a {width}×{height} picture is too large: {LIMITS}")));
    }
    Grid::check_size(width.into(), height.into())?;
    // The JPEG decoder makes up whatever is missing, so look for the end mark after the last scan.
    let unfinished =
        format == ImageFormat::Jpeg && rfind(bytes, b"\xff\xd9") < rfind(bytes, b"\xff\xda");
    if unfinished || pixels > bytes.len() as u64 * MAX_PIXELS_A_BYTE {
        return Err(Error::new(format!("the file ends before its {width}×{height} picture does")));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

fn damaged(error: ImageError) -> Error {
    // The PNG decoder refuses a very long row before it tells the size.
    if let ImageError::Limits(_) = error {
        return Error::new(format!("the picture is too large: {LIMITS}"));
    }
    // A decoder's message may quote the file.
    let cause = error.to_string().replace(char::is_control, " ");
    Error::new(format!("the picture cannot be decoded: {}", cause.trim_end()))
}
