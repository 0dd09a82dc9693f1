//! The fast path through a large file, on two threads.
//!
//! Rows mostly take the same number of bytes, so the second thread can start a whole number of rows
//! ahead, in the same column. That is only a guess: its cells are kept if the first thread arrives
//! at exactly that byte after exactly so many cells, and are dropped otherwise.

use std::{fs::File, os::unix::fs::FileExt};

use fearless_simd::Level;
use mazeway_grid::raw::{Bits, has_second_core, join};

use super::{Scanned, Spellings};
use crate::{cells::buffer::CellBuffer, text::Source};

/// Below this many cells a second thread costs more than it saves. Tests use it on any grid.
const MIN_CELLS: usize = if cfg!(test) { 64 } else { 3 << 20 };
/// The most bytes in a row. A few rows are held in memory.
const MAX_ROW_BYTES: usize = 1 << 20;

impl Spellings {
    /// Like [`Spellings::scan`], but moves the cursor. It does nothing unless the source is a file
    /// with many rows left.
    pub(crate) fn scan_parallel(
        &self,
        level: Level,
        source: &mut Source,
        buffer: &mut CellBuffer,
        width: usize,
        room: usize,
    ) {
        let Some((file, pitch, rows)) = rows_ahead(source, width, room) else { return };
        if !has_second_core() {
            return;
        }

        // This thread starts sooner, so it takes a little more.
        let (near, start, column) = (rows / 2 + rows / 32, source.offset(), buffer.column());
        let scan = |offset: u64, buffer: &mut CellBuffer, rows: usize| {
            self.scan_file(level, (file, offset), buffer, width, rows * width)
        };
        let mut far = CellBuffer::default();
        buffer.bits.reserve((rows + 1) * width);
        far.bits.reserve((rows - near + 1) * width);
        far.bits.extend_from(&Bits::filled(column, false), 0);
        let cells_before = buffer.bits.len();
        let (mut run, far_run) = join(
            || scan(start, buffer, near),
            || scan(start + (near * pitch) as u64, &mut far, rows - near),
        );
        if (run.bytes, buffer.bits.len() - cells_before) == (near * pitch, near * width) {
            buffer.append(&far, width);
            (run.bytes, run.lines) = (run.bytes + far_run.bytes, run.lines + far_run.lines);
        }
        source.jump(run.bytes as u64, run.lines, 4 * pitch);
    }

    fn scan_file(
        &self,
        level: Level,
        (file, offset): (&File, u64),
        buffer: &mut CellBuffer,
        width: usize,
        room: usize,
    ) -> Scanned {
        let (mut text, mut run, full) =
            (vec![0; 1 << 16], Scanned::default(), buffer.bits.len() + room);

        // What fails here is read again, by the formats, which report it.
        while let Ok(length) = file.read_at(&mut text, offset + run.bytes as u64) {
            let room = full - buffer.bits.len();
            let Scanned { bytes, lines } =
                self.scan(level, &text[..length], buffer, Some(width), room);
            if bytes == 0 {
                break;
            }
            (run.bytes, run.lines) = (run.bytes + bytes, run.lines + lines);
        }
        run
    }
}

/// The file, the bytes that its next whole row takes, and how many such rows there may be.
fn rows_ahead<'a>(
    source: &mut Source<'a>,
    width: usize,
    room: usize,
) -> Option<(&'a File, usize, usize)> {
    let file = source.file().filter(|_| room >= MIN_CELLS)?;
    let left = file.metadata().ok()?.len().checked_sub(source.offset())?;
    let left = usize::try_from(left).unwrap_or(usize::MAX);
    if left < MIN_CELLS || !source.is_verbatim() {
        return None;
    }
    let line_end = source.line_length(0, MAX_ROW_BYTES);
    let next = source.span(line_end, |c| matches!(c, '\r' | '\n'));
    let pitch = next - line_end + source.line_length(next, MAX_ROW_BYTES);
    let rows = left.checked_div(pitch)?.min(room / width);
    (pitch < MAX_ROW_BYTES && rows * width >= MIN_CELLS).then_some((file, pitch, rows))
}
