//! Which field of a row is which, by position or by the names in a heading.

use mazeway_grid::{InputError, Point, counted};

use super::{
    Length, LineError, Query,
    fields::{self, DELIMITERS},
};

pub(super) struct Layout {
    /// The width and the height of the map.
    size: (u32, u32),
    pub(super) columns: Option<Columns>,
}

/// What a heading says.
pub(super) struct Columns {
    /// Left out, any separator will do and empty fields do not count.
    delimiter: Option<char>,
    count: usize,
    /// The columns of x1, y1, x2 and y2.
    indices: [usize; 4],
}

const HELP: &str = "a query is `x1 y1 x2 y2`, or a line of a Moving AI .scen file";

impl Layout {
    pub(super) fn plain(size: (u32, u32)) -> Self {
        Self { size, columns: None }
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
        let error = |field: &str, message: &str, help: &str| {
            (field.as_ptr().addr() - line.as_ptr().addr(), InputError::new(message).help(help))
        };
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
            _ => {
                let message =
                    format!("the line has {}, not {count}", counted(fields.len(), "field"));
                let end = &line[line.trim_end().len()..];
                return Err(error(fields.get(count).unwrap_or(&end), &message, HELP));
            }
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

impl Columns {
    const PLAIN: Self = Self { delimiter: None, count: 4, indices: [0, 1, 2, 3] };

    /// The columns of a heading that names each coordinate once.
    pub(super) fn of_heading(line: &str) -> Option<Self> {
        let mut delimiters = DELIMITERS.map(Some).into_iter().chain([None]);
        delimiters.find_map(|delimiter| Self::named(&split(line, delimiter, 0), delimiter))
    }

    pub(super) fn named(names: &[&str], delimiter: Option<char>) -> Option<Self> {
        let named = names.iter().zip(0..).filter_map(|(name, index)| Some((meaning(name)?, index)));
        let mut named: Vec<_> = named.collect();
        named.sort_unstable();
        let [(('x', a), x1), (('x', b), x2), (('y', c), y1), (('y', d), y2)] = named[..] else {
            return None;
        };
        // In `x,y,x,y` the first pair is the start.
        let is_bare = |index: usize| !names[index].contains('1');
        let is_clear = (a, b) == (c, d) && (a != b || a == 1 && is_bare(x1) && is_bare(x2));
        is_clear.then_some(Self { delimiter, count: names.len(), indices: [x1, y1, x2, y2] })
    }
}

/// The fields of a line, without the empty ones at its end that come after `count`.
fn split(line: &str, delimiter: Option<char>, count: usize) -> Vec<&str> {
    let Some(delimiter) = delimiter else { return fields::words(line) };
    let mut fields: Vec<_> = fields::split(line, |c| c == delimiter).collect();
    fields.truncate(
        count.max(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)),
    );
    fields
}

/// What a column's name may say beside its axis, by rank. Of two ranks, the lower is the start.
const ENDS: [&[&str]; 4] = [
    &["0", "a", "s", "start", "from", "src", "source", "origin", "begin"],
    &["", "1"],
    &["2"],
    &["b", "e", "g", "t", "goal", "to", "end", "dst", "dest", "destination", "target", "finish"],
];

/// The axis and the rank of a name such as `x1`, `Start X (px)` or `goalRow`.
pub(super) fn meaning(name: &str) -> Option<(char, usize)> {
    let name =
        name.split(['(', '[']).next()?.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let axes = [
        ('x', "x"),
        ('x', "column"),
        ('x', "col"),
        ('x', "c"),
        ('y', "y"),
        ('y', "row"),
        ('y', "r"),
    ];
    axes.into_iter().find_map(|(axis, word)| {
        let ends = [name.strip_prefix(word), name.strip_suffix(word)];
        Some((
            axis,
            ENDS.iter().position(|names| ends.iter().flatten().any(|end| names.contains(end)))?,
        ))
    })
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
