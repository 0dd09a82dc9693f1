//! Detection: what comes before a grid, and which form the grid is in.

pub(crate) mod header;
mod rows;
mod sample;
pub(crate) mod title;

use self::sample::MOST_LINES;
use crate::{
    Form, Options,
    forms::{Plan, array, map, walls},
    size::Size,
    source::Source,
    symbols::Table,
    token::is_opener,
};

/// The form of the grid at the cursor, and how to read it.
pub(crate) fn form(
    source: &mut Source,
    table: &Table,
    options: &Options,
    size: Option<Size>,
) -> (Form, Plan) {
    let is = |form: Form, looks_so: bool| options.form.map_or(looks_so, |given| given == form);
    let first = sample::line(source);
    if is(Form::Map, map::starts(&first)) {
        return (Form::Map, Plan::Map);
    }
    let start = array::start(&first, table);
    if is(Form::Array, start.is_some()) {
        return (
            Form::Array,
            Plan::Array(start.map_or(0, |at| bracket_offset(source, &first[..at]))),
        );
    }
    // The lines after a grid of a sure size may be other fields or other cases.
    let size = size.filter(|size| !size.detected);
    let lines = sample::lines(source, size.map_or(MOST_LINES, |size| size.height as usize));
    if is(Form::Walls, walls::starts(&lines, table)) {
        return (Form::Walls, Plan::Walls);
    }
    rows::form(&lines, table, options, size.is_some())
}

/// How many bytes ahead the bracket after this part of a sample is. The sample's own offsets do not
/// serve, because it has longer characters in place of bytes that are not UTF-8.
fn bracket_offset(source: &Source, before: &str) -> usize {
    let mut brackets = (0..).zip(source.buffered()).filter(|&(_, &byte)| is_opener(byte.into()));
    brackets.nth(before.matches(is_opener).count()).map_or(0, |(at, _)| at)
}
