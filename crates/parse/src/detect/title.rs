//! Text above a maze: a title, comments, or the lines of a program before its array.

use crate::{
    Format, forms,
    sample::{self, MOST_LINES, is_gap, words},
    source::Source,
    symbols::{Kind, Table},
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

/// Whether a line is a comment, or has a word in it and is no part of a maze.
fn is_text(line: &str, table: &Table) -> bool {
    let line = line.trim();
    let is_word = |word: &str| is_word(word, table);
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
    words(line).any(is_word) && !is_row() && forms::distinct(&[line.into()], table, None).is_none()
}

/// Whether a text has two different letters that are not symbols or, as `BFS` does, three in a row
/// that are neither wall nor floor.
fn is_word(text: &str, table: &Table) -> bool {
    let mut unknown = text.chars().filter(|&c| c.is_alphabetic() && !table.knows_char(c));
    let is_plain =
        |c: &str| table.knows(c) && matches!(table.guess(c), Some(Kind::Open | Kind::Wall));
    let is_letter =
        |&c: &u8| c.is_ascii_alphabetic() && !is_plain(char::from(c).encode_utf8(&mut [0]));
    let spells =
        |three @ &[a, b, c]: &[u8; 3]| a != b && b != c && a != c && three.iter().all(is_letter);
    unknown.next().is_some_and(|first| unknown.any(|other| other != first))
        || text.as_bytes().array_windows().any(spells)
}

fn is_underline(line: &str, table: &Table) -> bool {
    line.trim().split_inclusive(|_| true).all(|c| "=-~".contains(c) && table.guess(c).is_none())
}

/// Whether a line with a word in it is nonetheless much like the rows below it.
fn is_damaged_row(line: &str, body: &[String], table: &Table) -> bool {
    if matches!(forms::distinct(body, table, None), Some((Format::Array, _))) {
        return false;
    }
    // The first line may be a header, and the second may be mostly blank floor.
    let rows = body.iter().take(2).map(|row| row.trim_matches(is_gap));
    let row = rows.max_by_key(|row| words(row).map(str::len).sum::<usize>()).unwrap_or_default();
    let line = line.trim_matches(is_gap);
    let shows = |c: char| body.iter().any(|row| row.contains(c));
    let is_used = |c| match c {
        '0' | '1' => shows('0') || shows('1'),
        _ => !is_gap(c) && table.knows_char(c) && shows(c),
    };
    if is_mostly_cells(line, row.chars().count(), is_used) {
        true
    } else if words(row).nth(1).is_some() && words(row).all(|word| table.knows(word)) {
        is_like_tokens(line, words(row).count(), table, is_used)
    } else {
        is_like_characters(line, row.chars().count(), is_used)
    }
}

/// Whether a line has a whole row in one run, or is mostly cells with stray letters stuck to them.
fn is_mostly_cells(line: &str, width: usize, is_used: impl Fn(char) -> bool + Copy) -> bool {
    let count = line.matches(is_used).count();
    let others = line.matches(|c| !is_used(c) && !is_gap(c)).count();
    let is_clean = |word: &str| word.chars().count() > 1 && !word.contains(is_used);
    line.split(|c| !is_used(c)).any(|run| run.chars().count() >= width.max(3))
        || line.starts_with(is_used) && count > others.max(2) && !words(line).any(is_clean)
}

/// Whether a line starts with a cell of a table, or has half a row of walls and floor.
fn is_like_tokens(line: &str, width: usize, table: &Table, is_used: impl Fn(char) -> bool) -> bool {
    let first_field =
        line.split_once([',', ';', '\t']).map(|(field, _)| field.trim_matches(is_gap));
    let is_plain = |word: &&str| matches!(table.guess(word), Some(Kind::Open | Kind::Wall));
    let cells =
        words(line).filter(is_plain).filter(|word| word.parse().map_or(true, &is_used)).count();
    first_field.is_some_and(|field| table.knows(field))
        || 2 * cells >= width && (cells > 1 || words(line).count() == width)
}

/// Whether a line has half a row of the maze's symbols in one run. A line that is one word, or has
/// them at both ends, needs fewer.
fn is_like_characters(line: &str, width: usize, is_used: impl Fn(char) -> bool + Copy) -> bool {
    let count = line.chars().filter(|&c| is_used(c)).count();
    let runs = line.split(|c| !is_used(c) && !is_space(c));
    let longest = runs.map(|run| run.trim().chars().count()).max().unwrap_or(0);
    let is_framed = line.starts_with(is_used) && line.ends_with(is_used);
    let (is_one_word, fits) = (words(line).count() == 1, line.chars().count() == width);
    let has_enough = count > 1 && 2 * count >= width || count > 0 && fits;
    longest > 2 && 2 * longest >= width || (is_framed || is_one_word) && has_enough
}
