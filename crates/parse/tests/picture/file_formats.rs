//! GIF, WebP and SVG files, and JPEGs with data after their end.

use std::io::Cursor;

use image::{Frame, ImageFormat, Rgb, RgbImage, buffer::ConvertBuffer, codecs::gif::GifEncoder};
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Maze, Point};
use mazeway_parse::{Options, read};

/// The pixels in a side of the drawing: 21 blocks of 16.
const SIDE: u32 = 336;

fn drawing(seed: u64) -> RgbImage {
    let grid = Recipe::new(Algorithm::Backtracker, 21, 21, seed).generate().unwrap().grid;
    let shade = |x, y| 255 * u8::from(grid.is_open(Point::new(x / 16, y / 16)));
    RgbImage::from_fn(SIDE, SIDE, |x, y| Rgb([shade(x, y); 3]))
}

fn saved(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    drawing(1).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn svg(content: &str) -> String {
    let size = format!(r#"width="{SIDE}" height="{SIDE}""#);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size}>{content}</svg>"#)
}

fn rectangles() -> String {
    let image = drawing(1);
    let corners = image.enumerate_pixels().filter(|(x, y, it)| (x | y) % 16 == 0 && it[0] == 0);
    corners.map(|(x, y, _)| format!(r#"<rect x="{x}" y="{y}" width="16" height="16"/>"#)).collect()
}

fn maze(file: impl AsRef<[u8]>) -> Maze {
    read(file.as_ref(), &Options::default()).unwrap().maze
}

fn refusal(file: impl AsRef<[u8]>) -> String {
    read(file.as_ref(), &Options::default()).unwrap_err().to_string()
}

#[test]
fn webp_and_the_first_frame_of_a_gif_read_like_png() {
    let mut gif = Vec::new();
    let frames = [1, 2].map(|seed| Frame::new(drawing(seed).convert()));
    GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    assert!(maze(gif) == maze(saved(ImageFormat::Png)));
    assert!(maze(saved(ImageFormat::WebP)) == maze(saved(ImageFormat::Png)));
}

#[test]
fn a_jpeg_ends_at_its_own_end_marker() {
    let jpeg = saved(ImageFormat::Jpeg);
    let video = b"\0\0\0\x18ftypmp42\xff\xd9\x12\xff\xda\x34";
    assert!(maze([&jpeg, &video[..]].concat()) == maze(&jpeg));
    let thumbnail = b"\xff\xe5\0\x08\xff\xd8\xff\xda\xff\xd9";
    let cut = [&jpeg[..2], thumbnail, &jpeg[2..jpeg.len() / 2]].concat();
    assert!(refusal(cut).contains("ends before"));
}

#[test]
fn an_svg_is_recognised_after_any_prolog() {
    let expected = maze(saved(ImageFormat::Png));
    for prolog in [
        "",
        "\u{feff}\r\n",
        "<?xml version=\"1.0\"?>\n<!-- <map> -->\n",
        "<!DOCTYPE svg [<!ENTITY unused \"x\">]>",
    ] {
        assert!(maze(format!("{prolog}{}", svg(&rectangles()))) == expected, "{prolog:?}");
    }
}

#[test]
fn hairlines_are_enlarged_until_they_are_walls() {
    let walls = "M10 10V310H210M110 10H310V310M10 110H210M110 210H310";
    let maze =
        maze(svg(&format!(r#"<path d="{walls}" fill="none" stroke="black" stroke-width=".3"/>"#)));
    assert_eq!(maze.width(), 8 * SIDE);
    assert!(
        !maze.is_open(Point::new(8 * 50, 8 * 110)) && maze.is_open(Point::new(8 * 250, 8 * 110))
    );
}

#[test]
fn an_embedded_picture_is_drawn_and_a_linked_one_is_not_opened() {
    let png = saved(ImageFormat::Png);
    let escaped: String = png.iter().map(|byte| format!("%{byte:02x}")).collect();
    assert!(maze(svg(&format!(r#"<image href="data:image/png,{escaped}"/>"#))) == maze(&png));

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.png");
    std::fs::write(&path, png).unwrap();
    assert!(refusal(svg(&format!(r#"<image href="{}"/>"#, path.display()))).contains("not opened"));
}

#[test]
fn an_svg_that_is_too_complex_or_damaged_is_refused() {
    let nested = "<g>".repeat(100_000) + &"</g>".repeat(100_000);
    assert!(refusal(svg(&nested)).contains("too complex"));
    let large = svg(&r#"<rect width="8000" height="8000"/>"#.repeat(100)).replace("336", "8000");
    assert!(refusal(large).contains("too complex"));
    assert!(refusal(&svg(&rectangles())[..500]).contains("cannot be decoded"));
}
