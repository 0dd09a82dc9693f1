//! The buffer that answers are written into.

use std::io::{self, Write};

/// The buffer is written at this size, which is what a pipe holds and fits in the cache.
const BLOCK: usize = 64 << 10;

/// A buffered writer that exposes its buffer, so that a long path is formatted with no copy.
///
/// Dropping it writes nothing: end with [`Write::flush`] or [`Printer::finish`].
#[derive(Debug)]
pub struct Printer<W> {
    writer: W,
    /// The text so far is `buffer[..used]`; the rest is spare.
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

    /// Reserves `capacity` bytes for `fill`, which returns how many it wrote.
    #[inline]
    pub(crate) fn fill(
        &mut self,
        capacity: usize,
        fill: impl FnOnce(&mut [u8]) -> usize,
    ) -> io::Result<()> {
        if self.used >= BLOCK {
            self.drain()?;
        }
        if self.buffer.len() < self.used + capacity {
            self.buffer.resize(self.used + capacity, 0);
        }
        self.used += fill(&mut self.buffer[self.used..][..capacity]);
        Ok(())
    }

    /// Removes the last bytes of the last [`Printer::fill`], which is always still in the buffer.
    pub(crate) fn unwrite(&mut self, bytes: usize) {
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
        self.fill(bytes.len(), |spare| {
            spare.copy_from_slice(bytes);
            bytes.len()
        })?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        self.writer.flush()
    }
}
