//! The line and column of the cursor, for errors.

use memchr::{memchr2, memrchr2};

use super::{HISTORY, Source};
use crate::error::{Error, Location, Result};

/// How many skipped lines are kept.
const MAX_SKIPPED: usize = 256;

impl Source<'_> {
    /// The location `at` bytes ahead of the cursor, on its line.
    pub(crate) fn location(&mut self, at: usize) -> Location {
        self.line_length(at, HISTORY + 4);
        let (before, after) = self.buffer[..self.filled].split_at(self.cursor + at);
        let (before, columns) = self.last_line(before);
        let after = &after[..memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        Location::new(self.line, columns + 1, before, after)
    }

    /// An error at the cursor.
    pub(crate) fn error(&mut self, cause: impl Into<String>) -> Error {
        Error::new(cause).at(self.location(0))
    }

    /// Puts the error, if there is one, at the cursor.
    #[inline]
    pub(crate) fn locate<T>(&mut self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.location(0)))
    }

    /// Moves to the end of a line of prose, and keeps the line.
    pub(crate) fn skip_text(&mut self) {
        let length = self.line_length(0, usize::MAX);
        self.skip_prose(length);
    }

    /// Moves past prose on one line, and keeps it.
    pub(crate) fn skip_prose(&mut self, length: usize) {
        let text = &self.buffered()[..length.min(1024)];
        if self.skipped.len() < MAX_SKIPPED {
            let text = String::from_utf8_lossy(text).into_owned();
            let location = self.location(0);
            self.skipped.push((location, text));
        }
        self.advance(length);
    }

    /// The last line of a prefix of the buffer, and the number of characters on it so far.
    pub(super) fn last_line<'b>(&self, front: &'b [u8]) -> (&'b [u8], u64) {
        let (line, earlier) = match memrchr2(b'\n', b'\r', front) {
            Some(end) => (&front[end + 1..], 0),
            None => (front, self.dropped_columns),
        };
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        let count =
            if line.is_ascii() { line.len() } else { line.iter().filter(starts_character).count() };
        (line, earlier + count as u64)
    }
}
