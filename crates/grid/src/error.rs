//! The error for bad input: what is wrong, where, and how to fix it.

use std::{fmt, io};

use serde::Serialize;

use crate::{Help, Setting, SizeError};

/// Input that cannot be used. Text quoted from the input has no control characters left.
///
/// It is displayed as the location and the message, then the excerpt and the help on lines of their
/// own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct InputError {
    /// What is wrong.
    pub message: String,
    /// The ways to fix it.
    pub help: Vec<Help>,
    /// Where it is, unless it concerns the input as a whole.
    pub location: Option<Box<Location>>,
}

/// A line and column in a text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Location {
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
    /// The part of the line round the location.
    pub excerpt: String,
    /// How many characters of the excerpt come before the location.
    pub caret: usize,
}

impl InputError {
    /// An error with no help and no location.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: Vec::new(), location: None }
    }

    /// Adds a way to fix the error.
    pub fn help(mut self, help: impl Into<Help>) -> Self {
        self.help.push(help.into());
        self
    }

    /// Says where the error is.
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(Box::new(location)), ..self }
    }

    /// The error as it is displayed, but with each setting in its help written by `spell`.
    pub fn describe(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let mut text = self.message.clone();
        if let Some(Location { line, column, excerpt, caret }) = self.location.as_deref() {
            text = format!("line {line}, column {column}: {text}");
            if !excerpt.trim().is_empty() {
                text += &format!("\n  | {}\n  | {:caret$}^", excerpt.trim_end(), "");
            }
        }
        self.help.iter().fold(text, |text, help| text + "\n  help: " + &help.describe(&spell))
    }
}

impl Location {
    /// How many characters an excerpt shows on each side of the location.
    pub const CONTEXT: usize = 32;

    /// The location between two parts of a line.
    pub fn new(line: u64, column: u64, before: &[u8], after: &[u8]) -> Self {
        let before = &before[before.len().saturating_sub(4 * Self::CONTEXT)..];
        let after = &after[..after.len().min(4 * Self::CONTEXT + 4)];
        let (mut excerpt, mut after) = (printable(before), printable(after));
        excerpt.drain(..excerpt.len().saturating_sub(Self::CONTEXT));
        if column > excerpt.len() as u64 + 1 {
            excerpt.insert(0, '…');
        }
        if after.len() > Self::CONTEXT {
            after.splice(Self::CONTEXT.., ['…']);
        }
        Self { line, column, caret: excerpt.len(), excerpt: excerpt.iter().chain(&after).collect() }
    }
}

/// Replaces control characters one for one, so that the caret still lines up.
fn printable(text: &[u8]) -> Vec<char> {
    let harmless = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '"' | '\'' | '\\' => c,
        _ if c.escape_debug().len() > 1 => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    String::from_utf8_lossy(text).chars().map(harmless).collect()
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Setting::spell))
    }
}

impl std::error::Error for InputError {}

impl From<io::Error> for InputError {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl From<SizeError> for InputError {
    fn from(error: SizeError) -> Self {
        Self::new(error.to_string())
    }
}

/// A count with its noun, for messages: "1 cell", "2 cells".
pub fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
