//! The fields of a case: whether a list of them makes sense, and the numbers that they hold.

use mazeway_grid::Point;

use crate::{
    Axes, Field, Framing, Header, Options,
    error::{Error, Result},
    source::Source,
    token::{
        Token, is_closer, is_delimiter, is_opener, is_punctuation, number, skip_blanks, skip_name,
    },
};

impl Options {
    /// Checks that the fields and the framing describe a maze. Reading does so too.
    pub fn check(&self) -> Result<(), Error> {
        let fields = self.layout();
        let count =
            |fields: &[Field], field| fields.iter().filter(|&&other| other == field).count();
        let before =
            |field| fields.iter().position(|&other| other == field).map(|at| &fields[..at]);
        let sides = |fields: &[Field]| {
            [Field::Rows, Field::Cols].map(|side| count(fields, side) + count(fields, Field::Size))
        };
        let lacks_size =
            |field| before(field).is_some_and(|earlier| sides(earlier) != sides(&fields));
        let fault = if !matches!(sides(&fields), [0, 0] | [1, 1]) {
            "the size is either `size`, or both `rows` and `cols`, once"
        } else if count(&fields, Field::Grid) > 1
            || count(&fields, Field::Grid) + count(&fields, Field::Walls) == 0
        {
            "the fields need one `grid`, or `walls`"
        } else if lacks_size(Field::Grid) || lacks_size(Field::Walls) {
            "the size must come before the cells"
        } else if before(Field::Walls).is_some_and(|earlier| {
            !earlier.contains(&Field::Count)
                || !earlier.contains(&Field::Grid)
                    && (sides(earlier) == [0, 0] || fields.contains(&Field::Grid))
        }) {
            "`walls` must come after `count`, and after the `grid` or, with none, the size"
        } else if self.framing == Framing::UntilZero && !is_side(fields[0]) {
            "cases that end at a zero must start with their size"
        } else {
            return Ok(());
        };
        Err(Error::new(fault))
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

/// Moves past the blanks and the punctuation between two fields.
pub(crate) fn skip_punctuation(source: &mut Source) {
    skip_blanks(source, |c| is_delimiter(c) || is_closer(c) || is_opener(c));
}

/// Reads a whole number. `what` names it in an error.
pub(crate) fn read_number(source: &mut Source, what: &str) -> Result<u64> {
    loop {
        skip_punctuation(source);
        if source.byte(0).is_none() {
            return Err(source.error(format!("the input ends where {what} should be")));
        }
        let token = Token::word(source, is_punctuation);
        if !skip_name(source, &token) {
            let text = token.text(source).into_owned();
            let value =
                number(&text).ok_or_else(|| source.error(format!("{text:?} is not {what}")))?;
            source.advance(token.length);
            source.note_progress();
            return Ok(value);
        }
    }
}

/// Reads two coordinates. One that no grid has gives a point outside every grid.
pub(crate) fn read_point(source: &mut Source, options: &Options, what: &str) -> Result<Point> {
    let mut coordinate = || {
        let value = read_number(source, what)?.min(i32::MAX as u64) as u32;
        Ok::<_, Error>(value.wrapping_sub(options.base))
    };
    let (first, second) = (coordinate()?, coordinate()?);
    Ok(match options.axes {
        Axes::RowCol => Point::new(second, first),
        Axes::ColRow => Point::new(first, second),
    })
}
