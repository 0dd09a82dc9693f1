//! The first lines of a grid, which are all that detection looks at.

use crate::{
    source::Source,
    token::{is_delimiter, is_space},
};

pub(crate) const MOST_LINES: usize = 64;
/// Only so many bytes of a line are looked at.
pub(crate) const CLIP: usize = 1024;
/// Lines are taken from this much text, or from more if there are too few in it.
const USUAL_BYTES: usize = 1 << 13;
const MOST_BYTES: usize = 1 << 20;
const FEWEST_LINES: usize = 4;

/// Up to `count` lines from the cursor on, without those that are blank.
pub(crate) fn lines(source: &mut Source, count: usize) -> Vec<String> {
    let (mut lines, mut at) = (Vec::new(), 0);
    loop {
        lines.extend(Some(line_at(source, at)).filter(|line| words(line).next().is_some()));
        if lines.len() >= count.min(MOST_LINES) {
            return lines;
        }
        let end = if lines.len() < FEWEST_LINES { MOST_BYTES } else { USUAL_BYTES };
        at += source.line_length(at, end.saturating_sub(at)) + 1;
        if at > end || source.byte(at).is_none() {
            return lines;
        }
    }
}

/// The line at the cursor.
pub(crate) fn line(source: &mut Source) -> String {
    line_at(source, 0)
}

/// What lies between the spaces, commas, semicolons and quotes of a line.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_gap).filter(|word| !word.is_empty())
}

pub(crate) fn is_gap(c: char) -> bool {
    is_space(c) || is_delimiter(c) || c == '"'
}

fn line_at(source: &mut Source, at: usize) -> String {
    let length = source.line_length(at, CLIP + 4);
    let mut line = String::from_utf8_lossy(&source.buffered()[at..at + length]).into_owned();
    line.truncate(line.floor_char_boundary(CLIP));
    line
}
