//! A scene as an SVG file.
//!
//! The unit is one place of the grid. Walls and tints are lines with square caps, from the centre
//! of a run's first place to the centre of its last, so a thin wall is only a finer pen.

use std::io::{self, Write};

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use mazeway_grid::{Frame, Grid, Point};

use crate::{
    Scene, Tint,
    canvas::THIN_WALL,
    marks::{BULLSEYE, Marks, Spot, spot, thinned},
    paint::{Ink, Paint, Rgb},
    picture::Picture,
    png,
};

/// Mazes with no side longer than this have faint lines between their cells.
const RULED_UP_TO: u32 = 70;

pub(crate) fn write(scene: &Scene, out: impl Write) -> io::Result<()> {
    let out = &mut io::BufWriter::new(out);
    let (maze, grid) = (scene.maze, &scene.maze.grid);
    let picture = Picture::of(maze, scene.picture)?;
    let marks =
        Marks::new(maze, picture.as_ref().map_or(grid, |picture| &picture.visible), scene.path);

    let wall = if maze.frame == Frame::Walls { THIN_WALL } else { 1.0 };
    let inner = [grid.width(), grid.height()].map(|side| f64::from(side - 1) + wall);
    let margin = if picture.is_some() { 0.0 } else { (2.0 * marks.end_radius).ceil() / 2.0 };
    let (corner, [width, height]) = (-margin - wall / 2.0, inner.map(|side| side + 2.0 * margin));
    let zoom = (1000.0 / width.max(height)).min(48.0);
    let [shown_width, shown_height] = [width, height].map(|side| (side * zoom).ceil());
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="{corner} {corner} {width} {height}">"#
    )?;
    writeln!(out, "<title>A {}×{} maze</title>", maze.width(), maze.height())?;
    let area = |corner, [width, height]: Spot| {
        format!(r#"x="{corner}" y="{corner}" width="{width}" height="{height}""#)
    };
    if let Some(picture) = &picture {
        let crisp =
            if marks.line_width < 1.5 { r#" style="image-rendering:pixelated""# } else { "" };
        write!(out, r#"<image {}{crisp} href="data:image/png;base64,"#, area(corner, inner))?;
        let mut text = EncoderWriter::new(&mut *out, &STANDARD);
        png::write_over(&picture.pixels, 1, scene, None, &mut text)?;
        writeln!(text.finish()?, r#""/>"#)?;
    } else {
        writeln!(
            out,
            r#"<rect {} fill="{}"/>"#,
            area(corner, [width, height]),
            hex(Paint::MARGIN.rgb())
        )?;
        writeln!(
            out,
            r#"<rect {} fill="{}"/>"#,
            area(-wall / 2.0, inner),
            hex(Paint::FLOOR.rgb())
        )?;
        write_tints(scene, out)?;
        if maze.frame == Frame::Plain && grid.width().max(grid.height()) <= RULED_UP_TO {
            rules(grid).write(Paint::WALL.rgb(), 0.02, r#"opacity=".15""#, out)?;
        }
        let colour = if marks.fine { Paint::WALL.fine_rgb() } else { Paint::WALL.rgb() };
        walls(grid).write(colour, wall, r#"stroke-linecap="square""#, out)?;
    }
    write_marks(&marks, out)?;
    writeln!(out, "</svg>")?;
    out.flush()
}

fn write_tints(scene: &Scene, out: &mut impl Write) -> io::Result<()> {
    if matches!(scene.tint, Tint::None) {
        return Ok(());
    }
    let maze = scene.maze;
    let mut pens: Vec<Pen> = (0..=Paint::HEAD.0).map(|_| Pen::default()).collect();
    let mut row = Vec::new();
    for y in 0..maze.height() {
        // Walls are drawn later, so a run may pass under them.
        let open = (0..maze.width()).map(|x| Point::new(x, y)).filter(|&cell| maze.is_open(cell));
        row.clear();
        row.extend(open.map(|cell| (maze.frame.to_grid(cell), scene.tint.of(cell))));
        for run in row.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1 != Paint::FLOOR)
        {
            pens[usize::from(run[0].1.0)].line(spot(run[0].0), spot(run[run.len() - 1].0));
        }
    }
    let width = maze.frame.pitch().into();
    let crisp = r#"stroke-linecap="square" shape-rendering="crispEdges""#;
    pens.iter().zip(0..).try_for_each(|(pen, tint)| pen.write(Paint(tint).rgb(), width, crisp, out))
}

/// The lines between cells.
fn rules(grid: &Grid) -> Pen {
    let [right, bottom] = [grid.width(), grid.height()].map(|side| f64::from(side) - 0.5);
    let between = |side| (1..side).map(|next| f64::from(next) - 0.5);
    let mut pen = Pen::default();
    between(grid.width()).for_each(|x| pen.line([x, -0.5], [x, bottom]));
    between(grid.height()).for_each(|y| pen.line([-0.5, y], [right, y]));
    pen
}

/// Each run of two or more walls along a row, and each run down a column that adds to those.
fn walls(grid: &Grid) -> Pen {
    let is_wall = |x, y| grid.contains(Point::new(x, y)) && !grid.is_open(Point::new(x, y));
    let mut pen = Pen::default();
    // For each column: the top of the run that is under way, and whether it adds a wall.
    let mut columns = vec![(0, false); grid.width() as usize];
    for y in 0..=grid.height() {
        let mut left = 0;
        for (x, (top, adds)) in (0..).zip(&mut columns) {
            if is_wall(x, y) {
                let ends_run = !is_wall(x + 1, y);
                *adds |= ends_run && left == x;
                if ends_run && left < x {
                    pen.line(spot(Point::new(left, y)), spot(Point::new(x, y)));
                }
            } else {
                if *adds {
                    pen.line(spot(Point::new(x, *top)), spot(Point::new(x, y - 1)));
                }
                (left, *top, *adds) = (x + 1, y + 1, false);
            }
        }
    }
    pen
}

fn write_marks(marks: &Marks, out: &mut impl Write) -> io::Result<()> {
    if let Some(width) = marks.glow_width {
        writeln!(out, r#"<g opacity=".55">"#)?;
        write_line(&thinned(&marks.line, width / 3.0), Paint::PATH.rgb(), width, out)?;
        writeln!(out, "</g>")?;
    }
    if marks.fine {
        write_ends(marks, out)?;
        write_line(&marks.line, Paint::PATH.fine_rgb(), marks.line_width, out)
    } else {
        write_line(&marks.line, Paint::PATH.rgb(), marks.line_width, out)?;
        write_ends(marks, out)
    }
}

fn write_line(line: &[Spot], colour: Rgb, width: f64, out: &mut impl Write) -> io::Result<()> {
    let mut pen = Pen::default();
    line.array_windows().for_each(|&[from, to]| pen.line(from, to));
    pen.write(colour, width, r#"stroke-linecap="round" stroke-linejoin="round""#, out)
}

fn write_ends(marks: &Marks, out: &mut impl Write) -> io::Result<()> {
    for &([x, y], ink) in &marks.ends {
        let discs = [(1.0, ink.solid()), (BULLSEYE[1], Paint::FLOOR), (BULLSEYE[0], ink.solid())];
        for (share, paint) in &discs[..if ink == Ink::Goal { 3 } else { 1 }] {
            let (radius, fill) = (share * marks.end_radius, hex(paint.rgb()));
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" fill="{fill}"/>"#)?;
        }
    }
    Ok(())
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Lines of one colour and width, as the data of `<path>` elements, in short relative commands.
#[derive(Default)]
struct Pen {
    paths: Vec<String>,
    at: Option<Spot>,
}

impl Pen {
    /// XML parsers refuse attributes of some megabytes.
    const LONGEST_PATH: usize = 1 << 18;

    fn line(&mut self, from: Spot, to: Spot) {
        if self.paths.last().is_none_or(|path| path.len() > Self::LONGEST_PATH) {
            self.paths.push(String::new());
            self.at = None;
        }
        let path = self.paths.last_mut().expect("a path was just begun");
        let [x, y] = self.at.unwrap_or_default();
        if self.at != Some(from) || from == to {
            command(path, 'm', &[from[0] - x, from[1] - y]);
        }
        match [to[0] - from[0], to[1] - from[1]] {
            [across, 0.0] => command(path, 'h', &[across]),
            [0.0, down] => command(path, 'v', &[down]),
            both => command(path, 'l', &both),
        }
        self.at = Some(to);
    }

    fn write(&self, colour: Rgb, width: f64, style: &str, out: &mut impl Write) -> io::Result<()> {
        let stroke = format!(r#"stroke="{}" stroke-width="{width:.2}""#, hex(colour));
        self.paths.iter().try_for_each(|path| {
            writeln!(out, r#"<path fill="none" {stroke} {style} d="{path}"/>"#)
        })
    }
}

fn command(path: &mut String, letter: char, numbers: &[f64]) {
    path.push(letter);
    for (at, &number) in numbers.iter().enumerate() {
        if at > 0 && number >= 0.0 {
            path.push(' ');
        }
        if f64::from(number as i32) == number {
            path.push_str(itoa::Buffer::new().format(number as i32));
        } else {
            path.push_str(&number.to_string());
        }
    }
}
