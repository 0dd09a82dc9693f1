//! The profile language: its keys, their defaults, and the checks that span several keys.

use std::{collections::HashMap, fmt, ops::Range, str::FromStr};

use mazeway_format::{CellStyle, Field, Printable, Style, Template};
use mazeway_grid::{Corners, Direction, Moves, Order, Question, Search};
use mazeway_parse::{self as parse, Base, Location, Options};
use serde::Deserialize;
use toml::Spanned;

use crate::{
    Accept, Blocked, Goal, Movement, Output, Profile,
    value::{Filled, Word},
};

/// The version of the language. Adding a key keeps it; changing what one means does not.
const VERSION: i64 = 1;

/// Reads a profile from its TOML.
impl FromStr for Profile {
    type Err = parse::Error;

    fn from_str(text: &str) -> Result<Self, parse::Error> {
        // A line break inside a long string must not depend on the editor that saved it.
        let text = text.replace("\r\n", "\n");
        read(&text).map_err(|fault| parse::Error {
            message: Printable(fault.cause).to_string(),
            help: Vec::new(),
            location: fault.span.map(|span| Box::new(place(&text, span.start))),
        })
    }
}

/// The one key that every version has. It is read alone, since other versions have other keys.
#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct File {
    version: serde::de::IgnoredAny,
    title: String,
    input: Option<Spanned<Options>>,
    search: SearchTable,
    output: OutputTable,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct SearchTable {
    question: Word<Question>,
    method: Word<Search>,
    moves: Option<Word<Moves>>,
    corners: Option<Word<Corners>>,
    order: Word<Order>,
    goal: Word<Goal>,
    accept: Option<Word<Accept>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table")]
struct OutputTable {
    answer: Option<Spanned<Word<String>>>,
    none: Option<Spanned<Word<String>>>,
    blocked: Option<Spanned<Word<String>>>,
    blocked_status: Option<Spanned<u8>>,
    cell: Option<Word<CellStyle>>,
    base: Word<Base>,
    letters: Option<Spanned<HashMap<Word<Direction>, Word<Filled>>>>,
    reverse: bool,
    cell_separator: Option<String>,
    move_separator: Option<String>,
    path_separator: Option<String>,
}

/// What is wrong with a profile, and with which bytes of it.
struct Fault {
    cause: String,
    span: Option<Range<usize>>,
}

fn read(text: &str) -> Result<Profile, Fault> {
    let Some(version) = toml::from_str::<Versioned>(text)?.version else {
        return Err(Fault { cause: format!("a profile begins `version = {VERSION}`"), span: None });
    };
    if *version.get_ref() != VERSION {
        return Err(Fault::at(
            version.span(),
            format!("this Mazeway reads version {VERSION} only"),
        ));
    }
    let File { title, input, search, output, .. } = toml::from_str(text)?;
    Ok(Profile {
        title,
        input: options(input.unwrap_or_else(|| Spanned::new(0..0, <_>::default())))?,
        ask: search.question.0,
        method: search.method.0,
        movement: Movement {
            moves: search.moves.map(|moves| moves.0),
            corners: search.corners.map(|corners| corners.0),
            order: search.order.0,
        },
        goal: search.goal.0,
        accept: search.accept.map(|accept| accept.0),
        output: output.output(search.question.0)?,
    })
}

fn options(table: Spanned<Options>) -> Result<Options, Fault> {
    let (span, mut options) = (table.span(), table.into_inner());
    options.many_marks.get_or_insert(false);
    options.check().map_err(|error| Fault::at(span, error.message))?;
    Ok(options)
}

impl OutputTable {
    fn output(self, ask: Question) -> Result<Output, Fault> {
        use Field::{Case, Cells, Cost, Moves, Number, Path, Steps};
        let style = self.style()?;
        let (usual, fields): (_, &[_]) = match ask {
            Question::Path | Question::AllPaths => {
                (Template::of(Path, &style), &[Steps, Cells, Cost, Path, Moves, Case])
            }
            Question::Reachable => (Template::literal("Yes"), &[Case]),
            _ => (Template::of(Number, &style), &[Number, Case]),
        };
        let blocked = match (self.blocked, self.blocked_status) {
            (None, None) => Blocked::Error,
            (None, Some(status)) => {
                return Err(Fault::at(status.span(), "`blocked_status` needs a `blocked` text"));
            }
            (Some(text), Some(status)) if *status.get_ref() != 0 => {
                Blocked::Refusal { message: text.into_inner().0, status: status.into_inner() }
            }
            (Some(text), _) => Blocked::Answer(Box::new(template(&text, &[Case], &style)?)),
        };
        Ok(Output {
            answer: self.answer.map_or(Ok(usual), |text| template(&text, fields, &style))?,
            path_separator: self.path_separator.unwrap_or_else(|| "\n".into()),
            none: self.none.map(|text| template(&text, &[Case], &style)).transpose()?,
            blocked,
        })
    }

    fn style(&self) -> Result<Style, Fault> {
        let mut style = Style {
            cell: self.cell.as_ref().map_or(CellStyle::row_first("", " ", ""), |it| it.0.clone()),
            base: self.base.0 as u32,
            move_separator: self.move_separator.clone(),
            reverse: self.reverse,
            ..Style::default()
        };
        style.cell_separator = self.cell_separator.clone().unwrap_or(style.cell_separator);
        let Some(letters) = &self.letters else { return Ok(style) };
        for (&Word(direction), Word(Filled(letter))) in letters.get_ref() {
            style.letters[direction as usize].clone_from(letter);
        }
        match (1..8).find(|&at| style.letters[..at].contains(&style.letters[at])) {
            Some(at) => {
                Err(Fault::at(letters.span(), format!("two moves are {:?}", style.letters[at])))
            }
            None => Ok(style),
        }
    }
}

/// A template that may use only the fields that are `known` where it is written.
fn template(
    text: &Spanned<Word<String>>,
    known: &[Field],
    style: &Style,
) -> Result<Template, Fault> {
    let template =
        Template::new(&text.get_ref().0, style).map_err(|error| Fault::at(text.span(), error))?;
    let Some(field) = template.fields().iter().find(|field| !known.contains(field)) else {
        return Ok(template);
    };
    let known: Vec<_> = known.iter().map(|field| format!("{{{field}}}")).collect();
    let cause = format!("this answer has no {{{field}}}: it has {}", known.join(", "));
    Err(Fault::at(text.span(), cause))
}

fn place(text: &str, at: usize) -> Location {
    let (before, after) = text.split_at(text.floor_char_boundary(at));
    let line = before.matches('\n').count() as u64 + 1;
    let before = before.rsplit('\n').next().unwrap_or_default();
    let after = after.split('\n').next().unwrap_or_default();
    Location::new(line, before.chars().count() as u64 + 1, before.as_bytes(), after.as_bytes())
}

impl Fault {
    fn at(span: Range<usize>, cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string(), span: Some(span) }
    }
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        // In a profile, "field" is a part of the input.
        let cause = error.message().replacen("unknown field", "unknown key", 1);
        Self { cause, span: error.span() }
    }
}
