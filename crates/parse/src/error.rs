//! What is wrong with an input: the place, the cause and the mend.

use std::{fmt, io};

use mazeway_grid::SizeError;

/// An input that cannot be read. Text that came from the input has no control characters left.
///
/// It is displayed as the place and the cause, then the excerpt and the mend on lines of their own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What is wrong.
    pub cause: String,
    /// What would put it right, such as a flag.
    pub mend: Option<String>,
    /// Where it is, unless it is the input as a whole.
    pub place: Option<Box<Place>>,
}

/// A place in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
    /// The part of the line round the place.
    pub excerpt: String,
    /// How many characters of the excerpt come before the place.
    pub caret: usize,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), mend: None, place: None }
    }

    pub(crate) fn mend(self, mend: impl Into<String>) -> Self {
        Self { mend: Some(mend.into()), ..self }
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Self { place: Some(Box::new(place)), ..self }
    }
}

impl Place {
    /// How many characters an excerpt shows on each side of the place.
    pub(crate) const REACH: usize = 32;

    /// The place between two parts of a line.
    pub fn new(line: u64, column: u64, before: &[u8], after: &[u8]) -> Self {
        let before = &before[before.len().saturating_sub(4 * Self::REACH)..];
        let after = &after[..after.len().min(4 * Self::REACH + 4)];
        let (mut excerpt, mut after) = (printable(before), printable(after));
        excerpt.drain(..excerpt.len().saturating_sub(Self::REACH));
        if column > excerpt.len() as u64 + 1 {
            excerpt.insert(0, '…');
        }
        if after.len() > Self::REACH {
            after.splice(Self::REACH.., ['…']);
        }
        Self { line, column, caret: excerpt.len(), excerpt: excerpt.iter().chain(&after).collect() }
    }
}

/// One harmless character for each of the text's, so that a caret still lines up.
fn printable(text: &[u8]) -> Vec<char> {
    let harmless = |c: char| match c {
        _ if c.is_whitespace() => ' ',
        '"' | '\'' | '\\' => c,
        _ if c.escape_debug().len() > 1 => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    String::from_utf8_lossy(text).chars().map(harmless).collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_deref() {
            None => f.write_str(&self.cause)?,
            Some(Place { line, column, excerpt, caret }) => {
                write!(f, "line {line}, column {column}: {}", self.cause)?;
                if !excerpt.trim().is_empty() {
                    write!(f, "\n  | {}\n  | {:caret$}^", excerpt.trim_end(), "")?;
                }
            }
        }
        self.mend.as_ref().map_or(Ok(()), |mend| write!(f, "\n  help: {mend}"))
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(error.to_string())
    }
}

impl From<SizeError> for Error {
    fn from(error: SizeError) -> Self {
        Self::new(error.to_string())
    }
}

/// "1 cell", "2 cells".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
