//! Text with placeholders for the parts of an answer.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use mazeway_grid::{Answer, Moves, Path, UnknownName};

use crate::{
    Printer, Style,
    list::{CellList, MoveList},
};

mazeway_grid::named_enum! {
    /// A part of an answer. In a template it is its name in braces.
    pub enum Field {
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
        /// The maze's place in its file, from 1.
        Case = "case",
    }
}

/// The text of an answer, such as `Case {case}: {steps}`. `{{` and `}}` stand for braces.
#[derive(Clone, Debug)]
pub struct Template {
    /// There is one more text than fields: they alternate, a text first and last.
    pub(crate) texts: Vec<String>,
    fields: Vec<Field>,
    style: Style,
    cells: CellList,
    straight_moves: MoveList,
    all_moves: MoveList,
}

/// What a template needs to know besides the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context {
    /// The maze's place in its file, from 1.
    pub case: u64,
    /// The moves that were on offer.
    pub moves: Moves,
}

/// Text that is not a template.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    /// A placeholder names no field.
    #[error("the placeholder {0}")]
    Unknown(#[from] UnknownName),
    /// A brace has no partner.
    #[error("a brace has no partner: to print one, double it")]
    LoneBrace,
    /// A cell's text does not give both of its coordinates.
    #[error("a cell holds {{row}} and {{col}}, once each, with something between them")]
    Cell,
}

impl Template {
    /// Parses `text`. `style` says how its `{path}` and `{moves}` are spelled.
    pub fn new(text: &str, style: &Style) -> Result<Self, TemplateError> {
        let (texts, names) = split_placeholders(text)?;
        let fields = names.into_iter().map(str::parse).collect::<Result<_, _>>()?;
        Ok(Self::from_parts(texts, fields, style))
    }

    /// The template of one field and nothing else.
    pub fn of(field: Field, style: &Style) -> Self {
        Self::from_parts(vec![String::new(); 2], vec![field], style)
    }

    /// The template that is just this text, braces and all.
    pub fn literal(text: &str) -> Self {
        Self::from_parts(vec![text.into()], Vec::new(), &Style::default())
    }

    /// The placeholders, in order.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// How paths are spelled.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// Writes an answer, with no line break after it. A field that the answer lacks is left empty.
    pub fn write(
        &self,
        answer: &Answer,
        context: Context,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        self.write_fields(context, out, |field, out| match (field, answer) {
            (Field::Number, Answer::Number(number)) => write!(out, "{number}"),
            (_, Answer::Path(path)) => self.write_path_field(field, path, context.moves, out),
            _ => Ok(()),
        })
    }

    /// [`Template::write`] for a path that is only borrowed.
    pub fn write_path(
        &self,
        path: &Path,
        context: Context,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        self.write_fields(context, out, |field, out| {
            self.write_path_field(field, path, context.moves, out)
        })
    }

    fn write_fields<W: Write>(
        &self,
        context: Context,
        out: &mut Printer<W>,
        write_field: impl Fn(Field, &mut Printer<W>) -> io::Result<()>,
    ) -> io::Result<()> {
        out.write_all(self.texts[0].as_bytes())?;
        for (&field, text) in self.fields.iter().zip(&self.texts[1..]) {
            match field {
                Field::Case => write_number(context.case, out)?,
                _ => write_field(field, out)?,
            }
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    fn from_parts(texts: Vec<String>, fields: Vec<Field>, style: &Style) -> Self {
        let move_list = |moves| MoveList::new(&style.letters, style.move_separator(moves));
        Self {
            texts,
            fields,
            cells: CellList::new(&style.cell, style.base, &style.cell_separator),
            straight_moves: move_list(Moves::Four),
            all_moves: move_list(Moves::Eight),
            style: style.clone(),
        }
    }

    fn write_path_field(
        &self,
        field: Field,
        path: &Path,
        moves: Moves,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        let as_told = || match self.style.reverse {
            true => Cow::Owned(path.reversed()),
            false => Cow::Borrowed(path),
        };
        match field {
            Field::Steps => write_number(path.steps(), out),
            Field::Cells => write_number(path.steps() + 1, out),
            Field::Cost => write_cost(path, moves, out),
            Field::Path => self.cells.write(&as_told(), out),
            Field::Moves if moves == Moves::Four => self.straight_moves.write(&as_told(), out),
            Field::Moves => self.all_moves.write(&as_told(), out),
            Field::Number | Field::Case => Ok(()),
        }
    }
}

impl Default for Context {
    fn default() -> Self {
        Self { case: 1, moves: Moves::Four }
    }
}

pub(crate) fn write_cost(path: &Path, moves: Moves, out: &mut impl Write) -> io::Result<()> {
    match moves {
        Moves::Octile => write!(out, "{:.6}", path.move_counts().octile()),
        Moves::Four | Moves::Eight => write_number(path.steps(), out),
    }
}

/// The texts round the placeholders, and the names in them.
pub(crate) fn split_placeholders(
    mut rest: &str,
) -> Result<(Vec<String>, Vec<&str>), TemplateError> {
    let (mut texts, mut names, mut text) = (Vec::new(), Vec::new(), String::new());
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        text.push_str(&rest[..at]);
        if let Some(after) = after.strip_prefix(brace) {
            text.push_str(brace);
            rest = after;
        } else {
            let placeholder = after.split_once('}').filter(|_| brace == "{");
            let (name, after) = placeholder.ok_or(TemplateError::LoneBrace)?;
            texts.push(std::mem::take(&mut text));
            names.push(name);
            rest = after;
        }
    }
    texts.push(text + rest);
    Ok((texts, names))
}

fn write_number(number: u64, out: &mut impl Write) -> io::Result<()> {
    out.write_all(itoa::Buffer::new().format(number).as_bytes())
}
