//! Paths and images, split into many elements: libxml2 refuses an attribute of 10 MB.

use std::io::{self, Write};

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{output::png::write_rgb, overlay::geometry::Vec2, palette::Rgb};

pub(super) fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Lines of one colour and width, as the data of one or more `<path>` elements.
#[derive(Default)]
pub(super) struct PathData {
    paths: Vec<String>,
    at: Option<Vec2>,
}

impl PathData {
    /// Past this many bytes a new element begins, to keep each attribute short.
    const MAX_BYTES: usize = 1 << 18;

    pub(super) fn line(&mut self, from: Vec2, to: Vec2) {
        if self.paths.last().is_none_or(|path| path.len() > Self::MAX_BYTES) {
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

    pub(super) fn write(
        &self,
        colour: Rgb,
        width: f64,
        style: &str,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let stroke = format!(r#"stroke="{}" stroke-width="{width:.2}""#, hex(colour));
        self.paths.iter().try_for_each(|path| {
            write_long(&format!(r#"<path fill="none" {stroke} {style} d="{path}"/>"#), out)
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

/// Embeds a picture as square PNGs. They overlap, since a viewer would show a seam where they met.
pub(super) fn write_picture(
    pixels: &[Rgb],
    width: usize,
    crisp: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    const SIDE: usize = 512;
    const OVERLAP: usize = 16;
    let spans = |length: usize| {
        (0..length).step_by(SIDE).map(move |at| at..length.min(at + SIDE + OVERLAP))
    };
    let style = if crisp { r#" style="image-rendering:pixelated""# } else { "" };
    for (ys, xs) in
        spans(pixels.len() / width).flat_map(|ys| spans(width).map(move |xs| (ys.clone(), xs)))
    {
        let corner = [xs.start, ys.start].map(|at| at as f64 - 0.5);
        let area = area(corner, [xs.len() as f64, ys.len() as f64]);
        let rows: Vec<_> = ys.map(|y| &pixels[y * width..][xs.clone()]).collect();
        let mut png = Vec::new();
        write_rgb(&rows.concat(), xs.len(), &mut png)?;
        let data = STANDARD.encode(png);
        write_long(&format!(r#"<image {area}{style} href="data:image/png;base64,{data}"/>"#), out)?;
    }
    Ok(())
}

pub(super) fn area([x, y]: Vec2, [width, height]: Vec2) -> String {
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

/// libxml2 frees its input only when it runs out between two elements, and fails once it holds
/// 10 MB. It reads 4,000 bytes at a time, so more spaces than that after a long element free it.
fn write_long(element: &str, out: &mut impl Write) -> io::Result<()> {
    let padding = if element.len() > 1 << 16 { 4096 } else { 0 };
    writeln!(out, "{element}{:padding$}", "")
}
