//! The fields of a case: whether a list of them makes sense, and the numbers that they hold.

use mazeway_grid::Point;

use crate::{
    Axes, Field, Framing, Header, Options,
    cells::SymbolTable,
    error::{Error, Result},
    text::{
        Source,
        token::{
            Token, is_closer, is_delimiter, is_opener, is_punctuation, number, skip_blanks,
            skip_name,
        },
    },
};

impl Options {
    /// Checks that the symbols, the fields and the framing describe a maze. Reading does so too.
    pub fn check(&self) -> Result<(), Error> {
        SymbolTable::new(self).check_names()?;
        let (mut rows, mut cols, mut has_count, mut has_cells) = (0, 0, false, false);
        let fields = self.layout();
        for &field in &fields {
            let message = match field {
                _ if is_side(field) && has_cells => "the size must come before the cells",
                Field::Grid if has_cells => "there may be one `grid`, before any `walls`",
                Field::Walls if !has_count => "`walls` needs a `count` before it",
                Field::Walls if !has_cells && rows == 0 => {
                    "`walls` needs a size or a `grid` before it"
                }
                _ => {
                    rows += usize::from(matches!(field, Field::Rows | Field::Size));
                    cols += usize::from(matches!(field, Field::Cols | Field::Size));
                    has_count |= field == Field::Count;
                    has_cells |= matches!(field, Field::Grid | Field::Walls);
                    continue;
                }
            };
            return Err(Error::new(message));
        }
        if rows != cols || rows > 1 {
            Err(Error::new("the size is either `size`, or both `rows` and `cols`, once"))
        } else if !has_cells {
            Err(Error::new("the fields need a `grid` or `walls`"))
        } else if self.cases == Framing::UntilZero && !is_side(fields[0]) {
            Err(Error::new("cases that end at a zero must start with their size"))
        } else {
            Ok(())
        }
    }

    /// The fields of a case, with the header's in place of their own sizes.
    pub(crate) fn layout(&self) -> Vec<Field> {
        let mut fields =
            if self.fields.is_empty() { vec![Field::Grid] } else { self.fields.clone() };
        let sides: &[Field] = match self.header {
            None => return fields,
            Some(Header::None) => &[],
            Some(Header::Size) => &[Field::Size],
            Some(Header::WidthHeight) => &[Field::Cols, Field::Rows],
            Some(Header::RowsCols) => &[Field::Rows, Field::Cols],
        };
        let at = fields.iter().position(|&field| is_side(field)).unwrap_or(0);
        fields.retain(|&field| !is_side(field));
        fields.splice(at..at, sides.iter().copied());
        fields
    }
}

fn is_side(field: Field) -> bool {
    matches!(field, Field::Rows | Field::Cols | Field::Size)
}

/// Reads a whole number. `what` names it in an error.
pub(crate) fn read_number(source: &mut Source, what: &str) -> Result<u64> {
    loop {
        skip_blanks(source, |c| is_delimiter(c) || is_closer(c) || is_opener(c));
        if source.byte(0).is_none() {
            return Err(source.error(format!("the input ends where {what} should be")));
        }
        let token = Token::word(source, is_punctuation);
        if !skip_name(source, &token) {
            let text = token.text(source).into_owned();
            let value = number(&text).ok_or_else(|| {
                source.error(format!("{what} needs a whole number, not {text:?}"))
            })?;
            source.advance(token.length);
            source.note_progress();
            return Ok(value);
        }
    }
}

/// Reads two coordinates. One that is out of range gives a point outside every grid.
pub(crate) fn read_point(source: &mut Source, options: &Options, what: &str) -> Result<Point> {
    let mut coordinate = || {
        let value = read_number(source, what)?.min(i32::MAX as u64) as u32;
        Ok::<_, Error>(value.wrapping_sub(options.base as u32))
    };
    let (first, second) = (coordinate()?, coordinate()?);
    Ok(match options.axes {
        Axes::RowCol => Point::new(second, first),
        Axes::ColRow => Point::new(first, second),
    })
}
