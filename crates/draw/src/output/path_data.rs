//! SVG path data, in short relative commands.

use std::io::{self, Write};

use crate::{overlay::geometry::Vec2, palette::Rgb};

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
