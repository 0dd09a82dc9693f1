//! Every way to store the same pixels gives the same maze.

use image::{
    DynamicImage, ImageEncoder, ImageFormat, Luma, Rgba, RgbaImage, codecs::png::PngEncoder,
    imageops,
};
use mazeway_parse::{Ends, Options, read};

use crate::scenes::*;

#[test]
fn every_file_and_pixel_format_gives_the_same_maze() {
    let image = DynamicImage::from(clean());
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Pnm, ImageFormat::Jpeg] {
        assert_exact(&save(image.to_luma8(), format));
    }
    assert_exact(&save(clean(), ImageFormat::Bmp));
    assert_exact(&png(image.to_luma16()));
    assert_exact(&png(image.to_luma_alpha8()));
    assert_exact(&png(image.to_rgba16()));
    let tones: String = image.to_luma8().pixels().map(|Luma([v])| format!("{} ", v / 17)).collect();
    assert_exact(format!("P2\n# a comment\n{SIDE} {SIDE}\n15\n{tones}").as_bytes());
}

#[test]
fn colour_counts_and_never_the_palette_index() {
    let is_wall = walls();
    let indices: Vec<u8> =
        (0..SIDE * SIDE).map(|at| is_wall(at % SIDE, at / SIDE).into()).collect();
    // The floor has the lower index: first white, then black but transparent.
    for (floor, opacity) in [(255, 255), (0, 0)] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette([[floor; 3], [0; 3]].concat());
        encoder.set_trns(vec![opacity, 255]);
        encoder.write_header().unwrap().write_image_data(&indices).unwrap();
        assert_exact(&file);
    }
    let pixel = |x, y| Rgba([0, 0, 0, if is_wall(x, y) { 255 } else { 0 }]);
    let file = png(RgbaImage::from_fn(SIDE, SIDE, pixel));
    assert_exact(&file);
    assert!(parse(&file).picture.unwrap().pixels().as_flattened() == clean().as_raw());
}

#[test]
fn a_photograph_is_turned_upright() {
    let turn_right = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_exif_metadata(turn_right.into()).unwrap();
    imageops::rotate270(&clean()).write_with_encoder(encoder).unwrap();
    assert_exact(&file);
    assert!(parse(&file).picture.unwrap().pixels().as_flattened() == clean().as_raw());
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Pnm, ImageFormat::Jpeg] {
        let file = save(DynamicImage::from(clean()).to_luma8(), format);
        assert!(error(&file[..file.len() * 9 / 10]).contains("picture"), "{format:?}");
    }
}

#[test]
fn greys_are_costs_and_colours_are_not() {
    let options = Options { costs: true, ends: Ends::Corners, ..Options::default() };
    let costs = |file: &[u8]| read(file, &options).map(|parsed| parsed.maze.costs);
    let grey = image::GrayImage::from_raw(3, 2, vec![1, 200, 3, 4, 5, 6]).unwrap();
    let expected = costs(b"1,200,3\n4,5,6\n").unwrap();
    assert!(expected.is_some());
    assert_eq!(costs(&png(grey.clone())).unwrap(), expected);
    assert_eq!(costs(&png(DynamicImage::from(grey).into_rgb8())).unwrap(), expected);
    assert!(costs(&png(marked(clean()))).unwrap_err().to_string().contains("25,25 is coloured"));
}
