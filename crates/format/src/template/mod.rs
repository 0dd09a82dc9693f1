//! Text with placeholders for the parts of an answer.

mod lists;
mod parse;
mod style;

use std::{
    borrow::Cow,
    fmt::Display,
    io::{self, Write},
};

use mazeway_grid::{Answer, Moves, Path};

pub(crate) use self::lists::CellList;
use self::{lists::MoveList, parse::split_placeholders};
pub use self::{
    parse::TemplateError,
    style::{CellStyle, Style},
};
use crate::{
    number::{write_cost, write_number},
    printer::Printer,
};

mazeway_grid::named_enum! {
    /// A part of an answer. In a template it is its name in braces.
    pub enum Placeholder {
        /// The path's number of moves.
        Steps = "steps",
        /// The path's number of cells, which is one more.
        Cells = "cells",
        /// The path's cost: its steps, or six decimals for octile moves.
        Cost = "cost",
        /// The path, cell by cell.
        Path = "path",
        /// The path, move by move.
        Moves = "moves",
        /// An answer that is just a number.
        Number = "number",
        /// The maze's number in its file, from 1.
        Case = "case",
    }
}

/// The text of an answer, such as `Case {case}: {steps}`. `{{` and `}}` stand for braces.
#[derive(Clone, Debug)]
pub struct Template {
    /// The literal text before, between and after the placeholders.
    pub(crate) texts: Vec<String>,
    placeholders: Vec<Placeholder>,
    style: Style,
    cells: CellList,
    straight_moves: MoveList,
    all_moves: MoveList,
}

/// What a template needs to know besides the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context {
    /// The maze's number in its file, from 1.
    pub case: u64,
    /// The moves that were allowed.
    pub moves: Moves,
}

impl Template {
    /// Parses `text`. `style` says how its `{path}` and `{moves}` are written.
    pub fn new(text: &str, style: &Style) -> Result<Self, TemplateError> {
        let (texts, names) = split_placeholders(text)?;
        let placeholders = names.into_iter().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self::from_parts(texts, placeholders, style))
    }

    /// The template of one placeholder and nothing else.
    pub fn of(placeholder: Placeholder, style: &Style) -> Self {
        Self::from_parts(vec![String::new(); 2], vec![placeholder], style)
    }

    /// The template that is just this text, braces and all.
    pub fn literal(text: &str) -> Self {
        Self::from_parts(vec![text.into()], Vec::new(), &Style::default())
    }

    /// The placeholders, in order.
    pub fn placeholders(&self) -> &[Placeholder] {
        &self.placeholders
    }

    /// How paths are written.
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
        match answer {
            Answer::Path(path) => self.write_path(path, context, out),
            Answer::Number(number) => self.write_values(None, number, context, out),
            _ => self.write_values(None, &"", context, out),
        }
    }

    /// [`Template::write`] for a path that is only borrowed.
    pub fn write_path(
        &self,
        path: &Path,
        context: Context,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        self.write_values(Some(path), &"", context, out)
    }

    fn write_values(
        &self,
        path: Option<&Path>,
        number: &dyn Display,
        Context { case, moves }: Context,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        let oriented = |path| match self.style.reverse {
            true => Cow::Owned(Path::reversed(path)),
            false => Cow::Borrowed(path),
        };
        let move_list = if moves == Moves::Four { &self.straight_moves } else { &self.all_moves };
        out.write_all(self.texts[0].as_bytes())?;
        for (&placeholder, text) in self.placeholders.iter().zip(&self.texts[1..]) {
            match (placeholder, path) {
                (Placeholder::Case, _) => write_number(case, out)?,
                (Placeholder::Number, _) => write!(out, "{number}")?,
                (_, None) => {}
                (Placeholder::Steps, Some(path)) => write_number(path.steps(), out)?,
                (Placeholder::Cells, Some(path)) => write_number(path.steps() + 1, out)?,
                (Placeholder::Cost, Some(path)) => write_cost(path.cost(moves), out)?,
                (Placeholder::Path, Some(path)) => self.cells.write(&oriented(path), out)?,
                (Placeholder::Moves, Some(path)) => move_list.write(&oriented(path), out)?,
            }
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    fn from_parts(texts: Vec<String>, placeholders: Vec<Placeholder>, style: &Style) -> Self {
        let move_list = |moves| MoveList::new(&style.letters, style.move_separator(moves));
        Self {
            texts,
            placeholders,
            cells: CellList::new(&style.cell, style.base, &style.cell_separator),
            straight_moves: move_list(Moves::Four),
            all_moves: move_list(Moves::Eight),
            style: style.clone(),
        }
    }
}

impl Default for Context {
    fn default() -> Self {
        Self { case: 1, moves: Moves::Four }
    }
}
