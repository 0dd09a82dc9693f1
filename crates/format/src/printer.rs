//! The buffer that answers are written into.

use std::io::{self, Write};

/// How much text gathers before it is written: what a pipe holds, and little enough to stay in cache.
const BLOCK: usize = 64 << 10;

/// A buffered writer that lends out its buffer, so that a long path becomes text in place.
///
/// Dropping it writes nothing: end with [`Write::flush`] or [`Printer::finish`].
#[derive(Debug)]
pub struct Printer<W> {
    writer: W,
    /// The text so far is `buffer[..used]`; the rest is scratch.
    buffer: Vec<u8>,
    used: usize,
}

impl<W: Write> Printer<W> {
    /// A printer onto `writer`, which needs no buffer of its own.
    pub fn new(writer: W) -> Self {
        Self { writer, buffer: Vec::new(), used: 0 }
    }

    /// Flushes, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        self.flush()?;
        Ok(self.writer)
    }

    /// Lends `fill` a scratch of `room` bytes, and keeps as many from its front as `fill` returns.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        room: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> io::Result<()> {
        if self.used >= BLOCK {
            self.drain()?;
        }
        if self.buffer.len() < self.used + room {
            self.buffer.resize(self.used + room, 0);
        }
        self.used += fill(&mut self.buffer[self.used..][..room]);
        Ok(())
    }

    /// Takes back the end of the last [`Printer::fill`], which is always still in the buffer.
    pub(crate) fn retract(&mut self, bytes: usize) {
        self.used -= bytes;
    }

    fn drain(&mut self) -> io::Result<()> {
        let used = std::mem::take(&mut self.used);
        self.writer.write_all(&self.buffer[..used])
    }
}

impl<W: Write> Write for Printer<W> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() >= BLOCK {
            self.drain()?;
            return self.writer.write(bytes);
        }
        self.fill(bytes.len(), |room| {
            room.copy_from_slice(bytes);
            bytes.len()
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        self.writer.flush()
    }
}
