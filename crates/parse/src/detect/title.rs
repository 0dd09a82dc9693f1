//! Text above a maze.

use super::sample::{self, MOST_LINES, words};
use crate::{
    forms::{array, map},
    source::Source,
    symbols::Table,
    token::{is_delimiter, is_fence, is_space, skip_blank_lines},
};

/// How many characters of a title are reported.
const SHOWN: usize = 40;

/// Moves past the lines of text above a case, and returns the first that is a title.
pub(crate) fn skip(source: &mut Source, table: &Table) -> Option<String> {
    let is_filler = |c: char| is_delimiter(c) && !table.knows_char(c) || c == '"';
    let mut title = None;
    if is_text(&sample::line(source), table) {
        let lines = sample::lines(source, MOST_LINES);
        let mut count = lines.iter().take_while(|line| is_text(line, table)).count();
        let underlined =
            |line: &String| line.trim().chars().all(|c| "=-~".contains(c) && !table.knows_char(c));
        if lines.get(count).is_some_and(underlined) && table.guess("=").is_none() {
            count += 1;
        }
        let body = lines.get(count..count + 1).map(|_| &lines[count..])?;
        for line in lines[..count].iter().take_while(|line| !is_damaged_row(line, body, table)) {
            let text = line.trim_matches(|c| is_space(c) || is_filler(c));
            if title.is_none() && !is_fence(text.as_bytes()) && !text.starts_with("sep=") {
                title = Some(text.chars().take(SHOWN).collect());
            }
            source.skip_line();
            skip_blank_lines(source, is_filler);
        }
    }
    title
}

/// Whether a line has a word in it, which is two different letters that are not symbols, and no
/// part of a maze or of its size.
fn is_text(line: &str, table: &Table) -> bool {
    let is_word = |word: &str| {
        let mut letters = word.chars().filter(|&c| c.is_alphabetic() && !table.knows_char(c));
        letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    let is_cell = |word: &str| {
        word.chars().count() > 1 && word.contains(char::is_alphabetic) && table.knows(word)
    };
    let repeats = words(line).skip(1).eq(words(line).take(words(line).count().saturating_sub(1)));
    let is_row = words(line).any(is_cell) || repeats && words(line).count() > 1;
    is_fence(line.trim().as_bytes())
        || words(line).any(is_word)
            && !is_row
            && !map::starts(line)
            && array::start(line, table).is_none()
}

/// Whether a line with a word in it is nonetheless much like the rows below: it has half as many
/// of their symbols, and either starts with one or has as many cells.
fn is_damaged_row(line: &str, body: &[String], table: &Table) -> bool {
    let row = body.get(1).unwrap_or(&body[0]);
    let is_used =
        |c: char| !is_space(c) && table.knows_char(c) && body.iter().any(|row| row.contains(c));
    let symbols = |line: &str| line.chars().filter(|&c| is_used(c)).count();
    let cells = |line: &str| match words(row).count() {
        1 => line.trim().chars().count(),
        _ => words(line).count(),
    };
    let starts_alike = words(line).next().is_some_and(|word| word.starts_with(is_used));
    let enough = symbols(line) > 0 && 2 * symbols(line) >= symbols(row).min(sample::CLIP / 4);
    array::start(&body[0], table).is_none()
        && enough
        && (starts_alike && symbols(line) > 1 || cells(line) == cells(row))
}
