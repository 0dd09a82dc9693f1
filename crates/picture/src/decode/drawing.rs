//! Takes Mazeway's own drawings back to their mazes. The path, the search's tints and the margin
//! would otherwise be read as walls, marks or corridors.

use std::{collections::HashMap, ops::Range};

use image::{DynamicImage, GrayImage, Luma, RgbImage, imageops::crop_imm};
use mazeway_grid::InputError;
use memchr::memmem::find;

/// Entries in the palette of a PNG or GIF drawing.
const FLOOR: u8 = 0;
const PARTLY_WALL: Range<u8> = 72..180;
const WALL: u8 = 187;
const DOTS: Range<u8> = 196..212;
const GLOW_ON_WALL: u8 = 213;
const MARGIN: u8 = 214;
/// The colours by which the palette is recognised.
const SIGNATURE: [(u8, [u8; 3]); 2] = [(FLOOR, [0xff; 3]), (DOTS.end - 1, [0xe1, 0x1d, 0x3c])];
/// The margin's colour on a screen, and in a maze to print.
const MARGINS: [[u8; 3]; 2] = [[0xe8, 0xec, 0xf2], [0xff, 0xff, 0xfe]];

/// The pixels at which one position of an SVG drawing is rendered.
pub(super) const SVG_ZOOM: u32 = 4;

/// The palette of a PNG or GIF file, if it is the one that Mazeway draws with.
pub(super) fn palette(file: &[u8]) -> Option<&[[u8; 3]]> {
    let is_gif = file.starts_with(b"GIF");
    let start = if is_gif { 13 } else { find(file.get(..64)?, b"PLTE")? + 4 };
    let palette = file.get(start..start + 3 * 256)?.as_chunks().0;
    let is_signed = SIGNATURE.iter().all(|&(at, colour)| palette[usize::from(at)] == colour);
    (is_signed && MARGINS.contains(&palette[usize::from(MARGIN)])).then_some(palette)
}

/// The walls and the dots of a drawing in that palette. Of mazes side by side, it is the first.
/// If the side of a cell is known, the result has a pixel for each cell.
pub(super) fn raster(
    image: &RgbImage,
    palette: &[[u8; 3]],
    cell_side: Option<u32>,
) -> Result<DynamicImage, InputError> {
    let entries: HashMap<_, _> = palette.iter().copied().zip(0..=u8::MAX).rev().collect();
    let mut last = (palette[0], FLOOR);
    let indexed = GrayImage::from_fn(image.width(), image.height(), |x, y| {
        let colour = image[(x, y)].0;
        if colour != last.0 {
            last = (colour, entries.get(&colour).copied().unwrap_or(FLOOR));
        }
        Luma([last.1])
    });
    // Captions, axes, arrows and a legend stand in the margin.
    let is_maze = |x, y| indexed[(x, y)] != Luma([MARGIN]);
    let rows = filled(image.height(), |y| (0..image.width()).filter(|&x| is_maze(x, y)).count());
    let columns = filled(image.width(), |x| rows.clone().filter(|&y| is_maze(x, y)).count());
    let [width, height] = [&columns, &rows].map(|run| run.len() as u32);
    let dot = widest_dot(&indexed);
    let indexed = crop_imm(&indexed, columns.start, rows.start, width, height).to_image();
    if indexed.iter().any(|entry| PARTLY_WALL.contains(entry)) || hides_walls(dot, &indexed) {
        return Err(InputError::new("this drawing of a large maze does not show all of its walls")
            .help("give the maze that it was drawn from, or draw that as SVG"));
    }
    let side = cell_side.unwrap_or(1).min(width.min(height));
    let maze = RgbImage::from_fn(width / side, height / side, |x, y| {
        match indexed[(x * side + side / 2, y * side + side / 2)].0[0] {
            WALL | GLOW_ON_WALL => [0; 3].into(),
            dot if DOTS.contains(&dot) => palette[usize::from(dot)].into(),
            _ => [0xff; 3].into(),
        }
    });
    Ok(maze.into())
}

/// The width of the widest dot, which may reach into the margin.
fn widest_dot(indexed: &GrayImage) -> u64 {
    indexed.split(|entry| !DOTS.contains(entry)).map(|run| run.len() as u64).max().unwrap_or(0)
}

/// Whether a dot is wider than the narrowest corridor with the walls on both its sides.
fn hides_walls(dot: u64, indexed: &GrayImage) -> bool {
    let kind = |entry: &u8| match *entry {
        WALL | GLOW_ON_WALL => WALL,
        dot if DOTS.contains(&dot) => DOTS.start,
        MARGIN => MARGIN,
        _ => FLOOR,
    };
    let (mut corridor, mut wall) = (u32::MAX, u32::MAX);
    for row in indexed.chunks(indexed.width() as usize) {
        let runs: Vec<_> = row.chunk_by(|a, b| kind(a) == kind(b)).collect();
        for three @ [_, run, _] in runs.array_windows() {
            match three.map(|run| kind(&run[0])) {
                [WALL, FLOOR, WALL] => corridor = corridor.min(run.len() as u32),
                [FLOOR, WALL, FLOOR] => wall = wall.min(run.len() as u32),
                _ => {}
            }
        }
    }
    dot > u64::from(corridor) + 2 * u64::from(wall)
}

/// The first of the longest runs of rows or columns whose count is more than half of the greatest.
fn filled(length: u32, count: impl Fn(u32) -> usize) -> Range<u32> {
    let counts: Vec<_> = (0..length).map(|at| (at, count(at))).collect();
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let runs = counts.split(|&(_, count)| 2 * count <= most);
    let runs = runs.filter_map(|run| Some(run.first()?.0..run.last()?.0 + 1));
    runs.rev().max_by_key(ExactSizeIterator::len).unwrap_or(0..length)
}

/// The walls of an SVG drawing, with dots that fit in their cells. It is `None` for any other SVG.
///
/// Such a file has one element on each line, and its unit is one position of the grid.
pub(super) fn svg(text: &str) -> Option<String> {
    let mut lines = text.lines().map(str::trim_end);
    let (root, title) = (lines.next()?, lines.next()?);
    title.strip_prefix("<title>A ")?.strip_suffix(" maze</title>")?.find('×')?;
    let (mut view, mut zoom) = (attribute(root, "viewBox")?.to_owned(), 1.0);
    let (mut kept, mut last_dot) = (String::new(), None);
    for line in lines {
        match line.split(' ').next()? {
            // The first rectangle is the margin, and the second the floor.
            "<rect" => {
                let [x, y, width, height] =
                    ["x", "y", "width", "height"].map(|it| attribute(line, it));
                (view, zoom) = ([x?, y?, width?, height?].join(" "), SVG_ZOOM.into());
            }
            "<path" if line.contains(r#"stroke-linecap="square" d="#) => kept += line,
            "<image" | "</svg>" => kept += line,
            "<circle" => {
                let (x, y) = (attribute(line, "cx")?, attribute(line, "cy")?);
                let radius = if zoom > 1.0 { "0.5" } else { attribute(line, "r")? };
                // The later circles at a goal are the rings of its bullseye.
                if last_dot.replace((x, y)) != Some((x, y)) {
                    let fill = attribute(line, "fill")?;
                    kept += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#);
                }
            }
            "<path" | "<g" | "</g>" => {}
            _ => return None,
        }
    }
    let side = |at: usize| Some(zoom * view.split(' ').nth(at)?.parse::<f64>().ok()?);
    let size = format!(r#"width="{}" height="{}""#, side(2)?, side(3)?);
    Some(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="{view}">{kept}"#))
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}
