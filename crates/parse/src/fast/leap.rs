//! The fast path through a large file, on two threads.
//!
//! Rows mostly take the same number of bytes, so the second thread can start a whole number of rows
//! ahead, in the same column. That is only a guess: its cells are kept if the first thread arrives
//! at exactly that byte after exactly so many cells, and are dropped otherwise.

use std::{fs::File, os::unix::fs::FileExt, thread};

use fearless_simd::Level;
use mazeway_grid::raw::Bits;
use rustix::thread::{sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::{Run, Spellings};
use crate::{sheet::Sheet, source::Source};

/// Below this many cells a second thread costs more than it saves. Tests take it on any grid.
const FEWEST_CELLS: usize = if cfg!(test) { 64 } else { 3 << 20 };
/// The most bytes in a row. A few rows are held in memory.
const LONGEST_ROW: usize = 1 << 20;

impl Spellings {
    /// Does as [`Spellings::scan`] does, and moves the cursor, if the source is a file with many rows left.
    pub(crate) fn leap(
        &self,
        level: Level,
        source: &mut Source,
        sheet: &mut Sheet,
        width: usize,
        room: usize,
    ) {
        let Some((file, pitch, rows)) = rows_ahead(source, width, room) else { return };
        let Ok(cores) = sched_getaffinity(None) else { return };
        let mut other_cores = cores;
        other_cores.unset(sched_getcpu());
        if other_cores.count() == 0 {
            return;
        }

        // This thread starts sooner, so it takes a little more.
        let (near, start, column) = (rows / 2 + rows / 32, source.offset(), sheet.column());
        let scan = |offset: u64, sheet: &mut Sheet, rows: usize| {
            self.scan_file(level, (file, offset), sheet, width, rows * width)
        };
        let mut far = Sheet::default();
        sheet.bits.reserve((rows + 1) * width);
        far.bits.reserve((rows - near + 1) * width);
        far.bits.extend_from(&Bits::filled(column, false), 0);
        let second_half = || {
            // A new thread is often left to wait on its parent's core for longer than the job
            // takes. So it moves to another, and is then free again.
            let _ = [other_cores, cores].map(|cores| sched_setaffinity(None, &cores));
            (scan(start + (near * pitch) as u64, &mut far, rows - near), far)
        };
        let cells_before = sheet.bits.len();
        let (mut run, far) = thread::scope(|scope| {
            let second = thread::Builder::new().spawn_scoped(scope, second_half);
            thread::yield_now();
            (scan(start, sheet, near), second.ok().and_then(|second| second.join().ok()))
        });
        if let Some((far_run, far)) = far
            && (run.bytes, sheet.bits.len() - cells_before) == (near * pitch, near * width)
        {
            sheet.append(&far, width);
            (run.bytes, run.lines) = (run.bytes + far_run.bytes, run.lines + far_run.lines);
        }
        source.jump(run.bytes as u64, run.lines, 4 * pitch);
    }

    fn scan_file(
        &self,
        level: Level,
        (file, offset): (&File, u64),
        sheet: &mut Sheet,
        width: usize,
        room: usize,
    ) -> Run {
        let (mut buffer, mut run, full) =
            (vec![0; 1 << 16], Run::default(), sheet.bits.len() + room);

        // What fails here is read again, by the forms, which report it.
        while let Ok(length) = file.read_at(&mut buffer, offset + run.bytes as u64) {
            let room = full - sheet.bits.len();
            let Run { bytes, lines } =
                self.scan(level, &buffer[..length], sheet, Some(width), room);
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
    let file = source.file().filter(|_| room >= FEWEST_CELLS)?;
    let left = file.metadata().ok()?.len().checked_sub(source.offset())? as usize;
    if left < FEWEST_CELLS || !source.is_verbatim() {
        return None;
    }
    let line_end = source.line_length(0, LONGEST_ROW);
    let next = source.span(line_end, |c| matches!(c, '\r' | '\n'));
    let pitch = next - line_end + source.line_length(next, LONGEST_ROW);
    let rows = left.checked_div(pitch)?.min(room / width);
    (pitch < LONGEST_ROW && rows * width >= FEWEST_CELLS).then_some((file, pitch, rows))
}
