//! The text of fields: numbers, cells and lists of cells.

use std::str::FromStr;

use mazeway_grid::Point;

use crate::{
    Axes, Options,
    cells::Size,
    error::{Error, Result},
    text::{
        Source,
        token::{
            Token, canonical, is_closer, is_delimiter, is_opener, is_punctuation, skip_blanks,
            skip_name,
        },
    },
};

/// Reads a whole number. `what` names it in an error.
pub(crate) fn read_number<T: FromStr>(source: &mut Source, what: &str) -> Result<T> {
    skip_names(source, |c| is_delimiter(c) || is_closer(c) || is_opener(c));
    if source.byte(0).is_none() {
        return Err(source.error(format!("the input ends where {what} should be")));
    }
    let token = Token::word(source, is_punctuation);
    let Ok(value) = canonical(&token.text(source)).parse() else {
        let message = format!("{what} needs a whole number, not {:?}", token.text(source));
        return Err(source.error(message));
    };
    source.advance(token.length);
    source.note_progress();
    Ok(value)
}

/// Reads a cell's coordinates, which start with its level if the size has levels. One that is out
/// of range gives a point outside every grid.
pub(super) fn read_point(
    source: &mut Source,
    options: &Options,
    size: Option<Size>,
    what: &str,
) -> Result<Point> {
    let mut coordinate = || {
        let value = read_number::<u64>(source, what)?.min(i32::MAX as u64) as u32;
        Ok::<_, Error>(value.wrapping_sub(options.base as u32))
    };
    let levels = size.and_then(|size| Some((size.levels?, size.height)));
    let level = if levels.is_some() { coordinate()? } else { 0 };
    let (first, second) = (coordinate()?, coordinate()?);
    let (x, y) = if options.axes == Axes::RowCol { (second, first) } else { (first, second) };
    Ok(match levels.map(|(levels, height)| (levels, height / levels)) {
        None => Point::new(x, y),
        Some((levels, rows)) if level < levels && y < rows => Point::new(x, level * rows + y),
        Some(_) => Point::new(x, i32::MAX as u32),
    })
}

/// Moves into a list in brackets, such as `walls = [[0,1],[2,3]]` or `[]`, if one is next.
pub(super) fn enter_list(source: &mut Source) -> bool {
    skip_names(source, |c| is_delimiter(c) || is_closer(c));
    let inside = source.span(1, char::is_whitespace);
    let mut holds = |at, test: fn(char) -> bool| source.char(at).is_some_and(|(c, _)| test(c));
    let is_list = holds(0, is_opener) && holds(inside, |c| is_opener(c) || is_closer(c));
    source.advance(usize::from(is_list));
    is_list
}

/// Moves to the next item of a list in brackets, or past the end of the list, and says which.
pub(super) fn enter_item(source: &mut Source) -> Result<bool> {
    skip_blanks(source, is_delimiter);
    match source.char(0) {
        Some((c, _)) if is_opener(c) => Ok(true),
        Some((c, length)) if is_closer(c) => {
            source.advance(length);
            Ok(false)
        }
        _ => Err(source.error("the list needs a cell in brackets here, or its closing bracket")),
    }
}

/// Moves past the brackets that an item starts with, and returns their number.
pub(super) fn open_brackets(source: &mut Source) -> usize {
    (0..usize::MAX).take_while(|_| take_bracket(source, is_opener)).count()
}

/// Moves past the brackets that an item ends with.
pub(super) fn close_brackets(source: &mut Source, count: usize) -> Result<()> {
    if (0..count).all(|_| take_bracket(source, is_closer)) {
        return Ok(());
    }
    Err(source.error("this item of the list has the wrong number of coordinates"))
}

fn take_bracket(source: &mut Source, test: fn(char) -> bool) -> bool {
    skip_blanks(source, is_delimiter);
    let found = source.byte(0).is_some_and(|byte| test(byte.into()));
    source.advance(usize::from(found));
    found
}

/// Moves past blanks, `filler`, and names with their signs.
fn skip_names(source: &mut Source, filler: impl Fn(char) -> bool) {
    loop {
        skip_blanks(source, &filler);
        if source.byte(0).is_none_or(|byte| byte.is_ascii_digit() || is_opener(byte.into())) {
            return;
        }
        let token = Token::word(source, is_punctuation);
        if !skip_name(source, &token) {
            return;
        }
    }
}
