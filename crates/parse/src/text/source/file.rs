//! Direct access to the file under a source, for the parallel scan.

use std::{
    fs::File,
    io::{Seek, SeekFrom},
    os::unix::fs::FileExt,
};

use super::{HISTORY, Source};

impl<'a> Source<'a> {
    pub(crate) fn file(&self) -> Option<&'a File> {
        self.file
    }

    /// Whether offsets in the text are offsets in the file: nothing was skipped or decoded.
    pub(crate) fn is_verbatim(&self) -> bool {
        let text = &self.buffer[..self.filled.min(64)];
        let mut bytes = vec![0; text.len()];
        self.file.is_some_and(|mut file| {
            file.stream_position().is_ok_and(|at| at == self.dropped + self.filled as u64)
                && file.read_exact_at(&mut bytes, self.dropped).is_ok()
                && bytes == text
        })
    }

    /// Moves past bytes of a verbatim file that hold `lines` line ends, one of them in the last
    /// `line` bytes.
    pub(crate) fn jump(&mut self, bytes: u64, lines: u64, line: usize) {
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
