//! The first lines of a grid, which are all that detection looks at.

use crate::text::{
    Source,
    token::{is_delimiter, is_space},
};

pub(crate) const MAX_LINES: usize = 64;
/// Longer lines are cut to this length.
pub(crate) const MAX_LINE_BYTES: usize = 1024;
/// Lines are taken from this much text, or from more if it holds fewer than `MIN_LINES`.
const USUAL_BYTES: usize = 1 << 13;
const MAX_BYTES: usize = 1 << 20;
const MIN_LINES: usize = 4;

/// Up to `count` lines from the cursor on, without those that are blank.
pub(crate) fn lines(source: &mut Source, count: usize) -> Vec<String> {
    lines_until(source, |lines, _| lines.len() >= count)
}

/// The first lines of a grid of a known size. Nothing that may lie beyond the grid is read.
pub(crate) fn grid(source: &mut Source, mut rows: usize, mut cells: usize) -> Vec<String> {
    lines_until(source, |_, line| {
        let visible =
            line.iter().filter(|&&byte| byte & 0xC0 != 0x80 && !is_separator(byte.into()));
        (rows, cells) = (rows - 1, cells.saturating_sub(visible.count()));
        rows == 0 || cells == 0
    })
}

/// `is_enough` is given the sample so far and the line that was read last, blank or not.
fn lines_until(
    source: &mut Source,
    mut is_enough: impl FnMut(&[String], &[u8]) -> bool,
) -> Vec<String> {
    let (mut lines, mut at) = (Vec::new(), 0);
    loop {
        lines.extend(Some(line_at(source, at)).filter(|line| words(line).next().is_some()));
        let end = if lines.len() < MIN_LINES { MAX_BYTES } else { USUAL_BYTES };
        let length = source.line_length(at, end.saturating_sub(at));
        if is_enough(&lines, &source.buffered()[at..at + length]) || lines.len() >= MAX_LINES {
            return lines;
        }
        at += length;
        at += 1 + usize::from(source.byte(at) == Some(b'\r') && source.byte(at + 1) == Some(b'\n'));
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
    line.split(is_separator).filter(|word| !word.is_empty())
}

pub(crate) fn is_separator(c: char) -> bool {
    is_space(c) || is_delimiter(c) || c == '"'
}

fn line_at(source: &mut Source, at: usize) -> String {
    let length = source.line_length(at, MAX_LINE_BYTES + 4);
    let mut line = String::from_utf8_lossy(&source.buffered()[at..at + length]).into_owned();
    line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
    line
}
