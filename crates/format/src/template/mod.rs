//! Text with placeholders for the parts of an answer.

mod lists;
mod parse;
mod placeholder;
mod style;
mod values;

use std::{
    borrow::Cow,
    io::{self, Write},
};

use mazeway_grid::{Answer, Moves, Path};

pub(crate) use self::lists::CellList;
use self::{lists::MoveList, parse::split_placeholders, values::Values};
pub use self::{
    parse::TemplateError,
    placeholder::{Expression, Placeholder},
    style::{CellStyle, SizeOrder, Style},
    values::Context,
};
use crate::printer::Printer;

/// The text of an answer, such as `Case {case}: {steps}`. `{{` and `}}` stand for braces.
#[derive(Clone, Debug)]
pub struct Template {
    /// The literal text before, between and after the expressions.
    pub(crate) texts: Vec<String>,
    pub(crate) expressions: Vec<Expression>,
    style: Style,
    cells: CellList,
    straight_moves: MoveList,
    all_moves: MoveList,
}

impl Template {
    /// Parses `text`. `style` says how its paths, lists and tables are written.
    pub fn new(text: &str, style: &Style) -> Result<Self, TemplateError> {
        let (texts, names) = split_placeholders(text)?;
        let expressions = names.into_iter().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self::from_parts(texts, expressions, style))
    }

    /// The template of one expression and nothing else.
    pub fn of(expression: impl Into<Expression>, style: &Style) -> Self {
        Self::from_parts(vec![String::new(); 2], vec![expression.into()], style)
    }

    /// Every placeholder that it uses.
    pub fn placeholders(&self) -> impl Iterator<Item = Placeholder> {
        self.expressions.iter().flat_map(|expression| expression.placeholders())
    }

    /// Whether it uses any of these placeholders.
    pub fn uses(&self, wanted: &[Placeholder]) -> bool {
        self.placeholders().any(|placeholder| wanted.contains(&placeholder))
    }

    /// How paths, lists and tables are written.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// Writes an answer, with no line break after it. A placeholder with no value is empty.
    pub fn write(
        &self,
        answer: &Answer,
        context: Context,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        self.write_values(Values { answer, path: answer.path(), context }, out)
    }

    /// [`Template::write`] for a path that is only borrowed.
    pub fn write_path(
        &self,
        path: &Path,
        context: Context,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        self.write_values(Values { answer: &Answer::Reachable, path: Some(path), context }, out)
    }

    fn write_values(&self, values: Values, out: &mut Printer<impl Write>) -> io::Result<()> {
        let oriented = |path| match self.style.reverse {
            true => Cow::Owned(Path::reversed(path)),
            false => Cow::Borrowed(path),
        };
        let is_straight = values.context.moves == Moves::Four;
        let move_list = if is_straight { &self.straight_moves } else { &self.all_moves };
        out.write_all(self.texts[0].as_bytes())?;
        for (&expression, text) in self.expressions.iter().zip(&self.texts[1..]) {
            match (expression.first, values.path) {
                (Placeholder::Path, Some(path)) => self.cells.write(&oriented(path), out)?,
                (Placeholder::Moves, Some(path)) => move_list.write(&oriented(path), out)?,
                _ => values.write(expression, &self.style, out)?,
            }
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    fn from_parts(texts: Vec<String>, expressions: Vec<Expression>, style: &Style) -> Self {
        let move_list = |moves| MoveList::new(&style.letters, style.move_separator(moves));
        Self {
            texts,
            expressions,
            cells: CellList::new(&style.cell, style.base, &style.cell_separator),
            straight_moves: move_list(Moves::Four),
            all_moves: move_list(Moves::Eight),
            style: style.clone(),
        }
    }
}
