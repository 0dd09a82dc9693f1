//! A greyscale picture as plain numbers, such as the costs of a map.

use image::DynamicImage;
use mazeway_grid::InputError;

use crate::decode::decode;

/// The value of each pixel of a greyscale picture.
#[derive(Clone, Debug)]
pub struct Greyscale {
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// In reading order: up to 255, or up to 65,535 in a 16-bit file.
    pub values: Vec<u16>,
}

/// Reads a picture whose pixels are all grey and opaque, whatever its pixel format.
pub fn greyscale(file: &[u8]) -> Result<Greyscale, InputError> {
    let image = decode(file)?;
    let (width, height) = (image.width(), image.height());
    let values = match image {
        DynamicImage::ImageLuma8(grey) => grey.iter().map(|&value| value.into()).collect(),
        DynamicImage::ImageLuma16(grey) => grey.into_raw(),
        _ => {
            let is_deep = image.color().bytes_per_pixel() > image.color().channel_count();
            let value = |(x, y, pixel): (u32, u32, &image::Rgba<u16>)| match pixel.0 {
                [red, green, blue, u16::MAX] if red == green && green == blue => {
                    Ok(if is_deep { red } else { red >> 8 })
                }
                [.., alpha] => {
                    let what = if alpha == u16::MAX { "coloured" } else { "transparent" };
                    let message = format!(
                        "only a greyscale picture holds costs, and pixel {x},{y} is {what}"
                    );
                    Err(InputError::new(message).help("save it as greyscale"))
                }
            };
            image.into_rgba16().enumerate_pixels().map(value).collect::<Result<_, _>>()?
        }
    };
    Ok(Greyscale { width, height, values })
}
