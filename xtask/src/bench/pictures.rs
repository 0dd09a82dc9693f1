//! Reading pictures, beside decoding them and no more; and writing a maze in each format.

use std::io::Cursor;

use anyhow::{Result, ensure};
use image::{
    DynamicImage, GrayImage, ImageFormat, Luma,
    imageops::{self, FilterType},
};
use mazeway_format::{MazeFormat, MazeText};
use mazeway_grid::{Maze, Point, Rules};
use mazeway_parse::Options;

use super::{
    Bench, Figure,
    mazes::{Family::Kruskal, Sample},
    search::vary,
};

/// Makes a picture file with about this many pixels a side.
type Save = fn(u32) -> Result<Vec<u8>>;

const KINDS: [(&str, Save); 7] = [
    ("a pixel a cell, PNG", |side| pixels(&maze(side))),
    ("crisp, grey PNG", |side| save(drawing(side), ImageFormat::Png)),
    ("crisp, RGBA PNG", |side| save(drawing(side).into_rgba8().into(), ImageFormat::Png)),
    ("crisp, BMP", |side| save(drawing(side).into_rgb8().into(), ImageFormat::Bmp)),
    ("smoothed, RGB PNG", |side| save(smoothed(side), ImageFormat::Png)),
    ("smoothed, JPEG", |side| save(smoothed(side), ImageFormat::Jpeg)),
    ("photograph, JPEG", |side| save(photograph(side), ImageFormat::Jpeg)),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let sides = [255, bench.side()];
    bench.table(
        ("reading", "A picture file to a maze with its ends, beside the `image` crate's decoding."),
        &["Mazeway", "decoding alone", "times as long"],
        vary(KINDS, sides, |(kind, save), side| (format!("{kind} {side}"), (save, side))),
        |(save, side)| {
            let file = save(side)?;
            let (ours, parsed) = bench.time(|| mazeway_parse::read(&file[..], &Options::default()));
            ensure!(mazeway_solve::reachable(&parsed?.maze, &Rules::FOUR), "the maze has no path");
            let (decoding, _) = bench.time(|| image::load_from_memory(&file));
            let ratio = Figure::Number(ours.div_duration_f64(decoding));
            Ok(vec![Figure::Time(ours), Figure::Time(decoding), ratio])
        },
    )?;
    let formats = MazeFormat::ALL.map(Some).into_iter().chain([None]);
    bench.table(
        ("writing", "A maze to each format that `convert` writes, in memory."),
        &["Mazeway", "million cells a second"],
        formats.map(|format| (format.map_or("png", MazeFormat::name), format)),
        |format| {
            let maze = maze(bench.side());
            let (time, file) =
                bench.time(|| format.map_or_else(|| pixels(&maze), |f| text(&maze, f)));
            file?;
            Ok(vec![Figure::Time(time), Figure::rate(maze.grid.bits().len() as u64, time)])
        },
    )
}

fn maze(side: u32) -> Maze {
    Sample { border: true, ..Kruskal.square(side | 1) }.maze()
}

fn pixels(maze: &Maze) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    mazeway_draw::write_pixels(maze, &mut file)?;
    Ok(file)
}

fn text(maze: &Maze, format: MazeFormat) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    MazeText::new(maze, format)?.write(&mut file)?;
    Ok(file)
}

/// Walls of 2 pixels between cells of 18, inside a margin.
fn drawing(side: u32) -> DynamicImage {
    let grid = maze(side / 20 * 2 - 3).grid;
    let position = |pixel: u32| (2 * (pixel / 20) + u32::from(pixel % 20 >= 2)).wrapping_sub(2);
    let pixel = |x, y| {
        let position = Point::new(position(x), position(y));
        Luma([if grid.contains(position) && !grid.is_open(position) { 0 } else { u8::MAX }])
    };
    GrayImage::from_fn(side, side, pixel).into()
}

/// Its mid-greys make the reader choose a threshold.
fn smoothed(side: u32) -> DynamicImage {
    let drawing = drawing(side * 9 / 10).into_luma8();
    let scaled = imageops::resize(&drawing, side, side, FilterType::Triangle);
    DynamicImage::from(scaled).into_rgb8().into()
}

/// A drawing at a slant on a dark table, in uneven light and with noise.
fn photograph(side: u32) -> DynamicImage {
    let sheet = drawing(side.min(600)).into_luma8();
    let pixel = |column: u32, row: u32| {
        let [x, y] = [column, row].map(|at| at as f32 / side as f32 - 0.5);
        let (across, down) = (0.5 + 1.3 * (x + 0.1 * y), 0.5 + 1.3 * (y - 0.1 * x));
        let Luma([tone]) = imageops::sample_bilinear(&sheet, across, down).unwrap_or(Luma([30]));
        let light = (0.8 + 0.2 * x) / (1.0 + x * x + y * y);
        let noise = (column ^ row << 16).wrapping_mul(0x9e37_79b9) >> 29;
        Luma([(f32::from(tone) * light) as u8 + noise as u8])
    };
    DynamicImage::from(GrayImage::from_fn(side, side, pixel)).into_rgb8().into()
}

fn save(image: DynamicImage, format: ImageFormat) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format)?;
    Ok(file.into_inner())
}
