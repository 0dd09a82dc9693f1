//! A scene as an SVG file.
//!
//! The unit is one grid position. Walls and tints are strokes with square caps, from the centre
//! of a run's first position to the centre of its last, so a thin wall is only a thinner stroke.

mod elements;
mod shapes;

use std::io::{self, Write};

use mazeway_grid::{Frame, Grid, Point};

use self::{
    elements::{PathData, area, hex, write_picture},
    shapes::{write_badge, write_legend, write_strokes},
};
use crate::{
    canvas::THIN_WALL,
    legend::Legend,
    overlay::{
        BULLSEYE, Overlay,
        geometry::{Vec2, centre, simplified},
        shapes::{CASING, badges_above},
    },
    palette::{Colour, Ink, Rgb},
    picture,
    scene::Scene,
};

/// Mazes with no side longer than this have grid lines.
const MAX_GRID_LINE_SIDE: u32 = 70;

impl Scene<'_> {
    /// Writes the scene as an SVG file.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        let out = &mut io::BufWriter::new(out);
        let (maze, grid) = (self.maze, &*self.visible_walls());
        let picture = picture::checked(maze, self.picture)?;
        let overlay = self.overlay(grid);

        let wall = if maze.frame == Frame::Walls { THIN_WALL } else { 1.0 };
        let inner = [grid.width(), grid.height()].map(|side| f64::from(side - 1) + wall);
        let margin = if picture.is_some() { 0.0 } else { (2.0 * overlay.end_radius).ceil() / 2.0 };
        let (corner, [width, height]) =
            (-margin - wall / 2.0, inner.map(|side| side + 2.0 * margin));
        let (legend, bottom) = (Legend::of(self), corner + height);
        let unit = legend.as_ref().map_or(0.0, |legend| legend.unit(width, height));
        let height = height + Legend::HEIGHT * unit;
        let zoom = (1000.0 / width.max(height)).min(48.0);
        let [shown_width, shown_height] = [width, height].map(|side| (side * zoom).ceil());
        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="{corner} {corner} {width} {height}">"#
        )?;
        writeln!(out, "<title>A {}×{} maze</title>", maze.width(), maze.height())?;
        if let Some(picture) = picture {
            let (pixels, width) = self.composite(picture, 1, None);
            write_picture(&pixels, width, overlay.line_width < 1.5, out)?;
        } else {
            let layers =
                [(corner, [width, height], Colour::MARGIN), (-wall / 2.0, inner, Colour::FLOOR)];
            for (corner, size, fill) in layers {
                writeln!(out, r#"<rect {} fill="{}"/>"#, area([corner; 2], size), hex(fill.rgb()))?;
            }
            write_tints(self, grid, out)?;
            if maze.frame == Frame::Plain && grid.width().max(grid.height()) <= MAX_GRID_LINE_SIDE {
                grid_lines(grid).write(Colour::WALL.rgb(), 0.02, r#"opacity=".15""#, out)?;
            }
            let rgb = if overlay.fine { Colour::WALL.fine_rgb() } else { Colour::WALL.rgb() };
            walls(grid).write(rgb, wall, r#"stroke-linecap="square""#, out)?;
        }
        write_overlay(self, &overlay, out)?;
        legend.iter().try_for_each(|legend| write_legend(legend, [corner, bottom], unit, out))?;
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

fn write_tints(scene: &Scene, grid: &Grid, out: &mut impl Write) -> io::Result<()> {
    let Some(floor) = scene.floor() else { return Ok(()) };
    let maze = scene.maze;
    let mut by_tint: Vec<PathData> =
        (0..Colour::TRANSPARENT.0).map(|_| PathData::default()).collect();
    let mut row = Vec::new();
    for y in 0..maze.height() {
        // Walls are drawn later, so a run may pass under them.
        let open = (0..maze.width())
            .map(|x| Point::new(x, y))
            .filter(|&cell| grid.is_open(maze.frame.to_grid(cell)));
        row.clear();
        row.extend(open.map(|cell| (maze.frame.to_grid(cell), floor(cell))));
        for run in row.chunk_by(|one, next| one.1 == next.1).filter(|run| run[0].1 != Colour::FLOOR)
        {
            by_tint[usize::from(run[0].1.0)].line(centre(run[0].0), centre(run[run.len() - 1].0));
        }
    }
    let width = maze.frame.pitch().into();
    let crisp = r#"stroke-linecap="square" shape-rendering="crispEdges""#;
    by_tint
        .iter()
        .zip(0..)
        .try_for_each(|(data, tint)| data.write(Colour(tint).rgb(), width, crisp, out))
}

fn grid_lines(grid: &Grid) -> PathData {
    let [right, bottom] = [grid.width(), grid.height()].map(|side| f64::from(side) - 0.5);
    let between = |side| (1..side).map(|next| f64::from(next) - 0.5);
    let mut data = PathData::default();
    between(grid.width()).for_each(|x| data.line([x, -0.5], [x, bottom]));
    between(grid.height()).for_each(|y| data.line([-0.5, y], [right, y]));
    data
}

/// Each horizontal run of two or more walls, and the vertical runs that cover the other walls.
fn walls(grid: &Grid) -> PathData {
    let is_wall = |x, y| grid.contains(Point::new(x, y)) && !grid.is_open(Point::new(x, y));
    let mut data = PathData::default();
    // For each column: the top of the current run, and whether it is needed.
    let mut columns = vec![(0, false); grid.width() as usize];
    for y in 0..=grid.height() {
        let mut left = 0;
        for (x, (top, needed)) in (0..).zip(&mut columns) {
            if is_wall(x, y) {
                let ends_run = !is_wall(x + 1, y);
                *needed |= ends_run && left == x;
                if ends_run && left < x {
                    data.line(centre(Point::new(left, y)), centre(Point::new(x, y)));
                }
            } else {
                if *needed {
                    data.line(centre(Point::new(x, *top)), centre(Point::new(x, y - 1)));
                }
                (left, *top, *needed) = (x + 1, y + 1, false);
            }
        }
    }
    data
}

fn write_overlay(scene: &Scene, overlay: &Overlay, out: &mut impl Write) -> io::Result<()> {
    write_strokes(&overlay.dividers, out)?;
    overlay.badges_below(scene).try_for_each(|badge| write_badge(badge, out))?;
    if let Some(width) = overlay.glow_width {
        writeln!(out, r#"<g opacity=".55">"#)?;
        write_line(&simplified(&overlay.line, width / 3.0), Colour::PATH.rgb(), width, out)?;
        writeln!(out, "</g>")?;
    }
    if overlay.fine {
        write_ends(overlay, out)?;
    }
    if overlay.cased {
        write_line(&overlay.line, Colour::FLOOR.rgb(), CASING * overlay.line_width, out)?;
    }
    let rgb = if overlay.fine { Colour::PATH.fine_rgb() } else { Colour::PATH.rgb() };
    write_line(&overlay.line, rgb, overlay.line_width, out)?;
    write_strokes(&overlay.strokes, out)?;
    badges_above(scene).try_for_each(|badge| write_badge(badge, out))?;
    if overlay.fine { Ok(()) } else { write_ends(overlay, out) }
}

fn write_line(line: &[Vec2], colour: Rgb, width: f64, out: &mut impl Write) -> io::Result<()> {
    let mut data = PathData::default();
    line.array_windows().for_each(|&[from, to]| data.line(from, to));
    data.write(colour, width, r#"stroke-linecap="round" stroke-linejoin="round""#, out)
}

fn write_ends(overlay: &Overlay, out: &mut impl Write) -> io::Result<()> {
    for &([x, y], ink) in &overlay.ends {
        let discs = [(1.0, ink.solid()), (BULLSEYE[1], Colour::FLOOR), (BULLSEYE[0], ink.solid())];
        for (fraction, colour) in &discs[..if ink == Ink::Goal { 3 } else { 1 }] {
            let (radius, fill) = (fraction * overlay.end_radius, hex(colour.rgb()));
            writeln!(out, r#"<circle cx="{x}" cy="{y}" r="{radius:.2}" fill="{fill}"/>"#)?;
        }
    }
    Ok(())
}
