//! The first lines of a grid, which are all that detection looks at.

use memchr::memchr2;

use crate::{
    source::Source,
    token::{is_delimiter, is_space},
};

/// Lines are taken from this much text, or from more if there are too few in it.
const USUAL_BYTES: usize = 1 << 14;
const MOST_BYTES: usize = 1 << 20;
const FEWEST_LINES: usize = 4;
pub(super) const MOST_LINES: usize = 64;
/// Only the start of a line is looked at.
pub(super) const CLIP: usize = 1024;

/// Up to `count` lines from the cursor on, without those that are blank.
pub(super) fn lines(source: &mut Source, count: usize) -> Vec<String> {
    let (mut lines, mut at) = (Vec::new(), 0);
    while lines.len() < count
        && at < if lines.len() < FEWEST_LINES { MOST_BYTES } else { USUAL_BYTES }
    {
        let most = if lines.len() + 1 == count { CLIP } else { MOST_BYTES };
        let length = source.line_length(at, most);
        let text = &source.buffered()[at..at + length];
        let line = String::from_utf8_lossy(clip(text));
        if words(&line).next().is_some() {
            lines.push(line.into_owned());
        }
        at += length + 1;
        if source.byte(at).is_none() {
            break;
        }
    }
    lines
}

/// The line at the cursor.
pub(super) fn line(source: &mut Source) -> String {
    let text = source.ahead(CLIP);
    let text = &text[..text.len().min(CLIP)];
    String::from_utf8_lossy(&text[..memchr2(b'\n', b'\r', text).unwrap_or(text.len())]).into_owned()
}

/// What lies between the spaces, commas, semicolons and quotes of a line.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c| is_space(c) || is_delimiter(c) || c == '"').filter(|word| !word.is_empty())
}

/// The start of a long line, cut between two characters.
fn clip(line: &[u8]) -> &[u8] {
    let starts_character = |&at: &usize| line.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
    &line[..(0..=line.len().min(CLIP)).rfind(starts_character).unwrap_or(0)]
}
