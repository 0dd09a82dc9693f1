//! Which field of a row is which, by position or by the names in a heading.

use mazeway_grid::{InputError, Point, counted};

use super::{
    Edit, Length, LineError, Query, fields,
    heading::{Columns, split},
};

pub(super) struct Layout {
    /// The width and the height of the map.
    size: (u32, u32),
    pub(super) columns: Option<Columns>,
}

const HELP: &str = "a query is `x1 y1 x2 y2`, or a line of a Moving AI .scen file";
const EDIT_HELP: &str = "an edit is `wall X Y` or `open X Y`";

impl Layout {
    pub(super) fn plain(size: (u32, u32)) -> Self {
        Self { size, columns: None }
    }

    /// A fast path for the usual line: four plain numbers with one separator, and a line end.
    /// Returns the query that `bytes` begin with, and its length.
    #[inline]
    pub(super) fn simple_query(&self, bytes: &[u8]) -> Option<(Query, usize)> {
        let (mut numbers, mut after, mut at) = ([0; 4], [0; 4], 0);
        for (number, after) in numbers.iter_mut().zip(&mut after) {
            let first = at;
            while let digit @ b'0'..=b'9' = *bytes.get(at)? {
                (*number, at) =
                    (u32::checked_mul(*number, 10)?.checked_add((digit - b'0').into())?, at + 1);
            }
            (*after, at) = ((at > first).then_some(bytes[at])?, at + 1);
        }
        let Columns { count, indices, .. } = self.columns.as_ref().unwrap_or(&Columns::PLAIN);
        let is_simple = matches!(after, [b' ' | b'\t' | b',' | b';', _, _, b'\n' | b'\r'])
            && after[1..3] == [after[0]; 2]
            && *count == 4;
        let [x1, y1, x2, y2] = is_simple.then(|| indices.map(|index| numbers[index]))?;
        let (from, to) = (Point::new(x1, y1), Point::new(x2, y2));
        Some((Query { line: 0, from, to, length: None }, at - 1))
    }

    /// The edit on a line whose first word is `wall` or `open`. It may end in a comment.
    pub(super) fn edit(&self, line: &str, number: u64) -> Option<Result<Edit, LineError>> {
        let comment = line.find('#').filter(|&at| line[..at].ends_with([' ', '\t']));
        let line = &line[..comment.unwrap_or(line.len())];
        let fields = fields::words(line);
        let open = fields.first()?.eq_ignore_ascii_case("open");
        let coordinate =
            |field| self.coordinate(field).map_err(|why| error_at(line, field, why, EDIT_HELP));
        let cell = || match fields[..] {
            [_, x, y] => Ok(Point::new(coordinate(x)?, coordinate(y)?)),
            _ => Err(wrong_count(line, &fields, 3, EDIT_HELP)),
        };
        let is_edit = open || fields[0].eq_ignore_ascii_case("wall");
        is_edit.then(|| Ok(Edit { line: number, cell: cell()?, open }))
    }

    /// The query on a line, which may end in a comment.
    pub(super) fn query(&self, line: &str) -> Result<Query, LineError> {
        if matches!(line.trim_start().as_bytes(), [b'#', ..] | [b'/', b'/', ..]) {
            let error = InputError::new("this may be a comment or a damaged row");
            return Err((0, error.help("fix the row, or put \"# \" before a comment")));
        }
        // A name may hold `#`, so the whole line is tried first.
        self.row(line).or_else(|error| match line.split_once('#') {
            Some((row, _)) if row.ends_with([' ', '\t']) => self.row(row).or(Err(error)),
            _ => Err(error),
        })
    }

    pub(super) fn starts_with_coordinate(&self) -> bool {
        self.columns.as_ref().is_none_or(|columns| columns.indices.contains(&0))
    }

    fn row(&self, line: &str) -> Result<Query, LineError> {
        let error = |field, message: &str, help| error_at(line, field, message, help);
        let Columns { delimiter, count, indices } =
            *self.columns.as_ref().unwrap_or(&Columns::PLAIN);
        let fields = split(line, delimiter.filter(|&delimiter| line.contains(delimiter)), count);
        let coordinate = |field| self.coordinate(field).map_err(|why| error(field, why, HELP));
        let (ends, length) = match fields[..] {
            _ if fields.len() == count => (indices.map(|index| fields[index]), None),
            // A map's name may hold anything, so a scenario's fields are counted from the end.
            [_, _, .., width, height, x1, y1, x2, y2, length] if self.columns.is_none() => {
                let (given, (map_width, map_height)) =
                    ((coordinate(width)?, coordinate(height)?), self.size);
                if given != self.size {
                    let message = format!(
                        "the query is for a {}×{} map, but this map is {map_width}×{map_height}",
                        given.0, given.1
                    );
                    return Err(error(width, &message, "name the map that the scenario is for"));
                }
                let parsed = parse_length(length);
                (
                    [x1, y1, x2, y2],
                    Some(parsed.ok_or_else(|| error(length, "this is not a length", HELP))?),
                )
            }
            _ => return Err(wrong_count(line, &fields, count, HELP)),
        };
        let [x1, y1, x2, y2] = ends.map(coordinate);
        Ok(Query { line: 0, from: Point::new(x1?, y1?), to: Point::new(x2?, y2?), length })
    }

    fn coordinate(&self, field: &str) -> Result<u32, &'static str> {
        let longest_side = f64::from(self.size.0.max(self.size.1));
        // Spreadsheets and numpy write 3 as 3.0 or 3.000e+00.
        field.parse().or_else(|_| {
            match fields::number(field).filter(|number| number.fract() == 0.0) {
                None => Err("this is not a whole number"),
                Some(number) if number < 0.0 => Ok(u32::MAX),
                Some(number)
                    if field.ends_with(",000") && (1.0..longest_side / 1e3).contains(&number) =>
                {
                    Err("this comma may mark decimals or thousands")
                }
                Some(number) => Ok(number as u32),
            }
        })
    }
}

/// An error at a field, which must be a part of the line.
fn error_at(line: &str, field: &str, message: &str, help: &str) -> LineError {
    (field.as_ptr().addr() - line.as_ptr().addr(), InputError::new(message).help(help))
}

fn wrong_count(line: &str, fields: &[&str], count: usize, help: &str) -> LineError {
    let message = format!("the line has {}, not {count}", counted(fields.len(), "field"));
    let end = &line[line.trim_end().len()..];
    error_at(line, fields.get(count).unwrap_or(&end), &message, help)
}

fn parse_length(field: &str) -> Option<Length> {
    let value = fields::number(field)?;
    // Scenarios were computed in single precision, and many are printed to six digits.
    let relative = 1e-5 * value.max(1.0);
    let (digits, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
    let tolerance = match digits.split_once(['.', ',']) {
        None => relative.min(0.5),
        Some((_, decimals)) => {
            let last_digit = exponent.parse().unwrap_or(0i32).saturating_sub(decimals.len() as i32);
            // A whole unit of the last digit is a difference, however the subtraction rounds.
            relative.max(0.999 * 10f64.powi(last_digit))
        }
    };
    Some(Length { value, tolerance })
}
