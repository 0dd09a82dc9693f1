//! Lists of queries: Moving AI scenarios, or lines of `x1 y1 x2 y2`.

use mazeway_grid::Point;

use crate::{
    Input,
    error::{Error, Result, counted},
    source::Source,
    token::{is_delimiter, is_quote, is_space},
};

/// A request for a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Its line in the file, from 1.
    pub line: u64,
    /// The start. A coordinate that is negative or too great is `u32::MAX`, outside every map.
    pub from: Point,
    /// The goal, likewise.
    pub to: Point,
    /// The cost that a scenario gives.
    pub length: Option<Length>,
}

/// A published cost, which is only as exact as it was printed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    /// The number as printed.
    pub value: f64,
    /// The power of ten of its last digit.
    last_digit: i32,
}

/// Reads every query. `size` is the map's width and height, which a scenario must agree with.
///
/// Numbers are set apart by spaces, tabs, commas or semicolons. Blank lines, comments that begin
/// with `#` and a first line of `version 1` or `x1 y1 x2 y2` are skipped.
pub fn queries<'a>(input: impl Into<Input<'a>>, size: (u32, u32)) -> Result<Vec<Query>> {
    let mut source = Source::new(input.into());
    let result = read_lines(&mut source, size);
    source.verdict(result)
}

impl Query {
    /// Whether the cost of a cheapest path, or the lack of one, is what the scenario gives. Some
    /// scenarios give 0 where there is no path.
    pub fn agrees_with(&self, cost: Option<f64>) -> bool {
        self.length.is_none_or(|Length { value, last_digit }| match cost {
            None => value < 0.0 || value == 0.0 && self.from != self.to,
            // A whole unit of the last digit is a difference, however the subtraction rounds.
            Some(cost) => {
                (cost - value).abs() <= (1e-5 * value.max(1.0)).max(0.999 * 10f64.powi(last_digit))
            }
        })
    }
}

/// A field of a line, and how many bytes come before it.
type Field<'a> = (usize, &'a str);

/// How many bytes into a line the fault is, and the fault.
type LineResult<T> = Result<T, (usize, Error)>;

const FORMS: &str = "a query is `x1 y1 x2 y2`, or a line of a Moving AI .scen file";

fn read_lines(source: &mut Source, size: (u32, u32)) -> Result<Vec<Query>> {
    let mut queries = Vec::new();
    while let (line, Some(bytes)) = (source.line_number(), source.line()) {
        // A map's name may be in any encoding, so what is not UTF-8 is an error only in a number.
        let (text, length) = (String::from_utf8_lossy(bytes), bytes.len());
        match read_line(&text, line, size, queries.is_empty()) {
            Err((at, error)) => return Err(error.at(source.place(at.min(length)))),
            Ok(None) => {}
            Ok(Some(query)) => {
                queries.push(query);
                source.note_progress();
            }
        }
        source.advance(length);
        source.take_line_end();
    }
    Ok(queries)
}

fn read_line(text: &str, line: u64, size: (u32, u32), is_first: bool) -> LineResult<Option<Query>> {
    let ends = |fields: &[Field], length| {
        let point =
            |at: usize| Ok(Point::new(coordinate(fields[at])?, coordinate(fields[at + 1])?));
        Ok(Some(Query { line, from: point(0)?, to: point(2)?, length }))
    };
    // A map's name may hold anything, so a scenario's fields are counted from the end.
    let (mut last, mut count) = ([(0, ""); 7], 0);
    let parts = text.split(|c| is_space(c) || is_delimiter(c) || is_quote(c));
    for word in parts.filter(|word| !word.is_empty()) {
        let is_title = || ["version", "x1"].iter().any(|title| word.eq_ignore_ascii_case(title));
        if word.starts_with('#') && count <= 4 && count != 1 {
            break;
        } else if count == 0 && is_first && is_title() {
            return Ok(None);
        }
        last[count % 7] = (word.as_ptr().addr() - text.as_ptr().addr(), word);
        count += 1;
    }
    match count {
        0 => Ok(None),
        4 => ends(&last, None),
        9.. => {
            last.rotate_left(count % 7);
            let given = (coordinate(last[0])?, coordinate(last[1])?);
            if given != size {
                let [given, size] =
                    [given, size].map(|(width, height)| format!("{width}×{height}"));
                let cause = format!("the query is for a {given} map, but this map is {size}");
                return Err((
                    last[0].0,
                    Error::new(cause).help("name the map that the scenario is for"),
                ));
            }
            ends(&last[2..], Some(length(last[6])?))
        }
        _ => {
            let cause = format!("the line has {}, not 4", counted(count, "field"));
            Err((
                if count < 4 { text.trim_end().len() } else { last[4].0 },
                Error::new(cause).help(FORMS),
            ))
        }
    }
}

fn coordinate((at, word): Field) -> LineResult<u32> {
    word.parse().or_else(|_| match word.parse::<f64>() {
        // Spreadsheets and numpy write 3 as 3.0 or 3.000e+00.
        Ok(number) if number.fract() == 0.0 => {
            Ok(if number < 0.0 { u32::MAX } else { number as u32 })
        }
        _ => Err((at, Error::new("this is not a whole number").help(FORMS))),
    })
}

fn length((at, word): Field) -> LineResult<Length> {
    let value = word.parse().ok().filter(|value: &f64| value.is_finite());
    let value = value.ok_or_else(|| (at, Error::new("this is not a length").help(FORMS)))?;
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
    Ok(Length { value, last_digit: exponent.parse().unwrap_or(0i32).saturating_sub(decimals) })
}
