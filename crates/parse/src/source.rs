//! Decoded text through a small reused buffer, with the line and column of its cursor.

use std::{
    fs::File,
    io::{self, Read},
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use memchr::{memchr2, memrchr2};

use crate::{
    Input,
    error::{Error, Location, Result},
};

/// A small maze should not pay for a large buffer, and a large one should stay in the cache.
const FIRST_CAPACITY: usize = 1 << 12;
const FULL_CAPACITY: usize = 1 << 16;
/// How many bytes behind the cursor stay in the buffer.
const HISTORY: usize = 4 * Location::CONTEXT;
/// The most text that may pass without [`Source::note_progress`]. This one limit ends every endless
/// line, token, comment or run of blanks.
const MAX_IDLE: u64 = 1 << 26;

/// A cursor in a stream of UTF-8.
///
/// A failure to read looks like the end of the input, so that scanning needs no error handling.
/// Whatever was scanned must therefore go through [`Source::verdict`].
pub(crate) struct Source<'a> {
    reader: Box<dyn Read + 'a>,
    /// What `reader` reads, if it is a file.
    file: Option<&'a File>,
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// The number of bytes that came before the buffer.
    dropped: u64,
    /// The number of characters that came before the buffer on its first line.
    dropped_columns: u64,
    line: u64,
    progress: u64,
    ended: bool,
    failure: Option<Error>,
}

impl<'a> Source<'a> {
    pub(crate) fn new(Input { reader, file }: Input<'a>) -> Self {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
        Self {
            reader: Box::new(decoder),
            file,
            buffer: vec![0; FIRST_CAPACITY],
            cursor: 0,
            filled: 0,
            dropped: 0,
            dropped_columns: 0,
            line: 1,
            progress: 0,
            ended: false,
            failure: None,
        }
    }

    /// The result of scanning, unless reading failed beneath it.
    pub(crate) fn verdict<T>(&mut self, result: Result<T>) -> Result<T> {
        self.failure.take().map_or(result, Err)
    }

    /// The bytes from the cursor on: at least `count` of them, unless the input ends first.
    #[inline]
    pub(crate) fn ahead(&mut self, count: usize) -> &[u8] {
        while self.filled - self.cursor < count && self.refill() {}
        self.buffered()
    }

    /// The bytes from the cursor on that have been read already.
    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        &self.buffer[self.cursor..self.filled]
    }

    /// The bytes from an earlier [`Source::offset`] to the cursor, if they are still at hand.
    #[inline]
    pub(crate) fn since(&self, offset: u64) -> Option<&[u8]> {
        self.buffer.get(offset.checked_sub(self.dropped)? as usize..self.cursor)
    }

    /// The byte so far ahead of the cursor.
    #[inline]
    pub(crate) fn byte(&mut self, at: usize) -> Option<u8> {
        self.ahead(at + 1).get(at).copied()
    }

    /// The character that starts so many bytes ahead, and its length in bytes.
    #[inline]
    pub(crate) fn char(&mut self, at: usize) -> Option<(char, usize)> {
        let first = self.byte(at)?;
        if first.is_ascii() {
            return Some((first.into(), 1));
        }
        let bytes = &self.ahead(at + 4)[at..];
        let decoded = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next();
        Some(decoded.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, c.len_utf8())))
    }

    /// How many bytes ahead the first character from `at` on is that fails the test.
    #[inline]
    pub(crate) fn span(&mut self, mut at: usize, test: impl Fn(char) -> bool) -> usize {
        while let Some((_, length)) = self.char(at).filter(|&(c, _)| test(c)) {
            at += length;
        }
        at
    }

    /// The rest of the line, without its line end; `None` at the end of the input.
    pub(crate) fn line(&mut self) -> Option<&[u8]> {
        let length = self.line_length(0, usize::MAX);
        self.byte(0).map(|_| &self.buffered()[..length])
    }

    /// The number of bytes from `at` to the next line end, but no more than `enough`.
    pub(crate) fn line_length(&mut self, at: usize, enough: usize) -> usize {
        let mut length = 0;
        while length < enough
            && self.byte(at + length).is_some_and(|byte| !matches!(byte, b'\n' | b'\r'))
        {
            let rest = &self.buffered()[at + length..];
            let rest = &rest[..rest.len().min(enough - length)];
            length += memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
        }
        length
    }

    /// Whether nothing of the cursor's line is behind it.
    pub(crate) fn at_line_start(&self) -> bool {
        matches!(self.buffer[..self.cursor], [] | [.., b'\n' | b'\r'])
    }

    /// Moves to the start of the next line.
    pub(crate) fn skip_line(&mut self) {
        let length = self.line().map_or(0, <[u8]>::len);
        self.advance(length);
        self.take_line_end();
    }

    /// Moves past an LF, a CR or a CRLF, if one is next.
    #[inline]
    pub(crate) fn take_line_end(&mut self) -> bool {
        let length = match self.byte(0) {
            Some(b'\r') if self.byte(1) == Some(b'\n') => 2,
            Some(b'\r' | b'\n') => 1,
            _ => return false,
        };
        self.advance_lines(length, 1);
        true
    }

    /// Moves past bytes that have been looked at and hold no line end.
    #[inline]
    pub(crate) fn advance(&mut self, bytes: usize) {
        self.advance_lines(bytes, 0);
    }

    /// Moves past bytes that have been looked at and hold so many line ends.
    #[inline]
    pub(crate) fn advance_lines(&mut self, bytes: usize, lines: u64) {
        self.cursor += bytes;
        self.line += lines;
    }

    /// Says that the text so far has been of use, which puts off the refusal of an endless input.
    #[inline]
    pub(crate) fn note_progress(&mut self) {
        self.progress = self.offset();
    }

    /// The number of bytes before the cursor.
    #[inline]
    pub(crate) fn offset(&self) -> u64 {
        self.dropped + self.cursor as u64
    }

    /// The cursor's line, from 1.
    #[inline]
    pub(crate) fn line_number(&self) -> u64 {
        self.line
    }

    /// The place so many bytes ahead of the cursor, on its line.
    pub(crate) fn place(&mut self, at: usize) -> Location {
        self.ahead(at + HISTORY);
        let (before, after) = self.buffer[..self.filled].split_at(self.cursor + at);
        let (before, columns) = self.last_line(before);
        let after = &after[..memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        Location::new(self.line, columns + 1, before, after)
    }

    /// An error at the cursor.
    pub(crate) fn error(&mut self, cause: impl Into<String>) -> Error {
        Error::new(cause).at(self.place(0))
    }

    /// Puts the error, if there is one, at the cursor.
    #[inline]
    pub(crate) fn locate<T>(&mut self, result: Result<T>) -> Result<T> {
        result.map_err(|error| error.at(self.place(0)))
    }

    /// Everything from the cursor on, as bytes.
    pub(crate) fn rest(&mut self) -> impl Read {
        self.ended = true;
        let unread = std::mem::replace(&mut self.cursor, self.filled);
        self.buffer[unread..self.filled].chain(&mut self.reader)
    }

    /// The last line of a front part of the buffer, and the number of characters on it so far.
    fn last_line<'b>(&self, front: &'b [u8]) -> (&'b [u8], u64) {
        let (line, earlier) = match memrchr2(b'\n', b'\r', front) {
            Some(end) => (&front[end + 1..], 0),
            None => (front, self.dropped_columns),
        };
        let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        let count =
            if line.is_ascii() { line.len() } else { line.iter().filter(starts_character).count() };
        (line, earlier + count as u64)
    }

    /// Reads more, and says whether there was any.
    #[cold]
    fn refill(&mut self) -> bool {
        if !self.ended && self.filled == self.buffer.len() {
            self.make_room();
        }
        while !self.ended {
            match self.reader.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.ended = true,
                Ok(count) => {
                    self.filled += count;
                    return true;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.fail(error.into()),
            }
        }
        false
    }

    fn make_room(&mut self) {
        if self.dropped + self.filled as u64 - self.progress > MAX_IDLE {
            let line = self.line;
            return self
                .fail(Error::new(format!("line {line}: 64 MiB of text hold nothing to read")));
        }
        let spent = self.cursor.saturating_sub(HISTORY);
        self.dropped_columns = self.last_line(&self.buffer[..spent]).1;
        self.dropped += spent as u64;
        self.buffer.copy_within(spent.., 0);
        self.cursor -= spent;
        self.filled -= spent;
        let capacity = FULL_CAPACITY.max(2 * self.filled);
        if self.buffer.len() < capacity {
            self.buffer.resize(capacity, 0);
        }
    }

    fn fail(&mut self, error: Error) {
        (self.ended, self.failure) = (true, Some(error));
    }
}

/// What [`leap`](crate::fast) needs to read a file behind the cursor's back.
#[cfg(target_os = "linux")]
impl<'a> Source<'a> {
    pub(crate) fn file(&self) -> Option<&'a File> {
        self.file
    }

    /// Whether offsets in the text are offsets in the file: nothing was skipped or decoded.
    pub(crate) fn is_verbatim(&self) -> bool {
        use std::{io::Seek, os::unix::fs::FileExt};
        let text = &self.buffer[..self.filled.min(64)];
        let mut bytes = vec![0; text.len()];
        self.file.is_some_and(|mut file| {
            file.stream_position().is_ok_and(|at| at == self.dropped + self.filled as u64)
                && file.read_exact_at(&mut bytes, self.dropped).is_ok()
                && bytes == text
        })
    }

    /// Moves past bytes of a verbatim file that hold so many line ends, one of them in the last `line` bytes.
    pub(crate) fn jump(&mut self, bytes: u64, lines: u64, line: usize) {
        use std::io::{Seek, SeekFrom};
        let (target, kept) = (self.offset() + bytes, HISTORY + line);
        if let Some(first) = target
            .checked_sub(kept as u64)
            .filter(|&first| first > self.dropped + self.filled as u64)
        {
            if let Some(Err(error)) = self.file.map(|mut file| file.seek(SeekFrom::Start(first))) {
                return self.fail(error.into());
            }
            (self.dropped, self.progress, self.dropped_columns) = (first, first, 0);
            (self.cursor, self.filled) = (0, 0);
        }
        let bytes = (target - self.offset()) as usize;
        // The file may have shrunk meanwhile.
        let bytes = bytes.min(self.ahead(bytes).len());
        self.advance_lines(bytes, lines);
    }
}
