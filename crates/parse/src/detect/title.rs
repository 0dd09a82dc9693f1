//! Text above a maze: a title, comments, or the lines of a program before its array.

use super::sample::{self, MOST_LINES, is_gap, words};
use crate::{
    forms::{array, map},
    source::Source,
    symbols::Table,
    token::{is_fence, is_space, skip_blank_lines},
};

/// How many characters of a title are reported.
const SHOWN: usize = 40;

/// Moves past the lines of text above a case, and returns the first that is a title. If the case
/// starts with numbers, a line such as `rows = 3` is part of it.
pub(crate) fn skip(source: &mut Source, table: &Table, before_numbers: bool) -> Option<String> {
    let names_number = |line: &str| {
        let value = line.split_once('=').map(|(_, value)| value.trim_start());
        before_numbers && value.is_some_and(|value| value.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_text = |line: &str| is_text(line, table) && !names_number(line);
    if !is_text(&sample::line(source)) {
        return None;
    }
    let lines = sample::lines(source, MOST_LINES);
    let count = lines.iter().take_while(|line| is_text(line)).count();
    let underlined = lines.get(count).is_some_and(|line| is_underline(line, table));
    let (text, body) = lines.split_at(count + usize::from(underlined));
    let mut title = None;
    for line in
        text.iter().take_while(|line| !body.is_empty() && !is_damaged_row(line, body, table))
    {
        if !is_fence(line.trim_start().as_bytes()) && !line.starts_with("sep=") {
            title.get_or_insert_with(|| line.trim_matches(is_gap).chars().take(SHOWN).collect());
        }
        source.skip_line();
        skip_blank_lines(source, is_gap);
    }
    title
}

/// Whether a line is a comment, or has a word in it (two different letters that are not symbols) and
/// is no part of a maze.
fn is_text(line: &str, table: &Table) -> bool {
    let line = line.trim();
    let is_word = |word: &str| {
        let mut letters = word.chars().filter(|&c| c.is_alphabetic() && !table.knows_char(c));
        letters.next().is_some_and(|first| letters.any(|other| other != first))
    };
    let is_comment = line.starts_with("//") || line.starts_with("/*") || line == "*/";
    let opens_string =
        line.split_once('=').is_some_and(|(_, value)| is_fence(value.trim().as_bytes()));
    if is_fence(line.as_bytes()) || opens_string || is_comment && table.guess("/").is_none() {
        return true;
    }
    // Cells may be words too, such as `True` or one that the caller named.
    let is_row = || {
        let is_cell = |word: &str| is_word(word) && table.knows(word);
        let repeats = words(line).skip(1).all(|word| words(line).next() == Some(word));
        words(line).next().is_some_and(is_cell)
            || words(line).nth(1).is_some_and(|word| repeats || is_cell(word))
    };
    words(line).any(is_word)
        && !is_row()
        && !map::starts(line)
        && array::start(line, table).is_none()
}

fn is_underline(line: &str, table: &Table) -> bool {
    line.trim().split_inclusive(|_| true).all(|c| "=-~".contains(c) && table.guess(c).is_none())
}

/// Whether a line with a word in it is nonetheless like the rows below it, judged by how it starts,
/// its length, and how many of their symbols it has.
fn is_damaged_row(line: &str, body: &[String], table: &Table) -> bool {
    // The first line may be a header.
    let row = body.get(1).unwrap_or(&body[0]).trim_matches(is_gap);
    let line = line.trim_matches(is_gap);
    let is_used =
        |c: char| !is_space(c) && table.knows_char(c) && body.iter().any(|row| row.contains(c));
    let symbols = |line: &str| line.chars().filter(|&c| is_used(c)).count();
    let is_raw = words(row).any(|word| !table.knows(word)) || words(row).count() == 1;
    let cells = |line: &str| if is_raw { line.chars().count() } else { words(line).count() };

    let (own, starts_alike, fits) =
        (symbols(line), line.starts_with(is_used), cells(line) == cells(row));
    let has_many = 2 * own >= symbols(row);
    let is_one_word = words(line).count() == 1;
    let is_alike = fits && (has_many || is_one_word)
        || starts_alike && own > 1 && (has_many || fits || is_one_word);
    own > 0 && is_alike && array::start(&body[0], table).is_none()
}
