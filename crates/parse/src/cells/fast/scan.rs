//! The two vector loops: one for the middle of a long row, and one for everything else.

use fearless_simd::{prelude::*, u8x64};
use mazeway_grid::raw::{Bits, low_bits};

use super::{
    Gap, MAX_SPELLINGS, Scanned, Spellings, WINDOW,
    masks::{find, gather_with, multiples},
};
use crate::cells::{
    buffer::{CellBuffer, TRACKED},
    meaning::Kind,
};

/// See [`Spellings::scan`].
#[inline(always)]
pub(super) fn scan<S: Simd>(
    simd: S,
    spellings: &Spellings,
    text: &[u8],
    buffer: &mut CellBuffer,
    width: Option<usize>,
    mut room: usize,
) -> Scanned {
    let stride = Stride::new(simd, spellings);
    let width = width.unwrap_or(usize::MAX);
    let row_starts = multiples(width);
    let (mut run, mut rows) = (Scanned::default(), 0);
    let mut left_in_row = width - buffer.column();
    loop {
        if let Some(stride) = &stride {
            let count = stride.scan(&text[run.bytes..], &mut buffer.bits, left_in_row.min(room));
            run.bytes += count * stride.bytes;
            (left_in_row, room) = (left_in_row - count, room - count);
        }
        let Some(window) = text[run.bytes..].first_chunk() else { break };
        let mut chain = Chain::new(simd, spellings, window);
        let due = if left_in_row < 64 { row_starts << left_in_row } else { 0 };
        let found = gather_with(simd, chain.row_starts, chain.cells);
        let valid = ((found ^ due).trailing_zeros() as usize).min(room);
        if valid < chain.cells.count_ones() as usize {
            chain.truncate(valid);
        }
        let count = chain.cells.count_ones() as usize;
        if count == 0 {
            break;
        }
        for kind in TRACKED {
            if chain.kinds[kind as usize] & chain.cells != 0 {
                buffer.track(kind, gather_with(simd, chain.kinds[kind as usize], chain.cells));
            }
        }
        buffer.bits.push(gather_with(simd, !chain.kinds[Kind::Wall as usize], chain.cells), count);
        for (gap, after) in spellings.gaps.iter().zip(chain.after_gap) {
            run.lines += gap.lines * u64::from((after & chain.cells).count_ones());
        }
        let ended = (due & low_bits(count)).count_ones() as usize;
        left_in_row = left_in_row + ended * width - count;
        (rows, room) = (rows + ended, room - count);
        run.bytes += chain.ends.ilog2() as usize;
    }
    buffer.end_rows(width, rows);
    run
}

/// The cells that follow one another, alternating gap and symbol, from the start of a window.
///
/// ```text
/// text         , 0 , - 1 ↵ 1 , 0 , ?
/// cells        . 1 . 1 . . 1 . . . .
/// ends         1 . 1 . . 1 . 1 . . .     The last 0 is left: what follows it is not known.
/// row_starts   . . . . . . 1 . . . .
/// ```
struct Chain {
    /// Where each symbol starts. The other masks are valid only at these bits.
    cells: u64,
    /// Where the cell before the window ends, and then each of the chain's.
    ends: u64,
    row_starts: u64,
    kinds: [u64; 5],
    after_gap: [u64; MAX_SPELLINGS],
}

impl Chain {
    #[inline(always)]
    fn new<S: Simd>(simd: S, spellings: &Spellings, window: &[u8; WINDOW]) -> Self {
        let (mut symbols, mut kinds) = ([0; MAX_SPELLINGS], [0; 5]);
        let (mut before_symbol, mut after_symbol) = (0, 1);
        for (symbol, starts) in spellings.symbols.iter().zip(&mut symbols) {
            *starts = find(simd, window, &symbol.text) & !before_symbol;
            kinds[symbol.kind as usize] |= *starts;
            before_symbol |= *starts;
            after_symbol |= *starts << symbol.text.len();
        }
        let mut after_gap = [0; MAX_SPELLINGS];
        let (mut gaps, mut cells, mut row_starts) = (0, 0, 0);
        for (gap, after) in spellings.gaps.iter().zip(&mut after_gap) {
            let starts =
                find(simd, window, &gap.text) & after_symbol & before_symbol >> gap.text.len();
            *after = starts << gap.text.len();
            gaps |= starts;
            cells |= *after;
            row_starts |= if gap.ends_row { *after } else { 0 };
        }
        let mut ends = 1;
        for (symbol, starts) in spellings.symbols.iter().zip(symbols) {
            ends |= (starts & cells) << symbol.text.len();
        }
        // The chain holds for as long as cells end exactly where gaps start.
        let broken = ends ^ gaps;
        ends = ends & broken.wrapping_sub(1) & !broken | 1;
        Self { cells: cells & low_bits(ends.ilog2() as usize), ends, row_starts, kinds, after_gap }
    }

    /// Keeps the first `count` cells. There must be more than that.
    #[inline(always)]
    fn truncate(&mut self, count: usize) {
        let end = (0..count).fold(self.ends, |ends, _| ends & (ends - 1)).trailing_zeros() as usize;
        self.ends &= low_bits(end + 1);
        self.cells &= low_bits(end);
    }
}

/// Walls and floor of one byte each, with one separator, so that every cell is at a fixed offset.
struct Stride<S: Simd> {
    /// Until both floor and wall have been seen, the one that has is used for both.
    open: u8x64<S>,
    /// Zero if `open` is really the wall, and otherwise all ones.
    open_mask: u64,
    walls: [u8x64<S>; 2],
    /// The separator, repeated, with a byte for a cell after each.
    pattern: u8x64<S>,
    cells: u64,
    /// The separators, with the one after the last cell, which shows that the cell ends there.
    separators: u64,
    /// The bytes that a separator and a cell take.
    bytes: usize,
}

impl<S: Simd> Stride<S> {
    #[inline(always)]
    fn new(simd: S, spellings: &Spellings) -> Option<Self> {
        // A block must hold a cell with a separator on each side.
        let fits = |gap: &&Gap| !gap.ends_row && gap.lines == 0 && 2 * gap.text.len() < 64;
        let separator = &spellings.gaps.iter().find(fits)?.text;
        let spelt = |kind| spellings.symbols.iter().filter(move |symbol| symbol.kind == kind);
        let (open, wall) = (spelt(Kind::Open).next(), spelt(Kind::Wall).next());
        let symbols = [open.or(wall)?, wall.or(open)?, spelt(Kind::Wall).next_back().or(open)?];
        let open_mask = if open.is_some() { u64::MAX } else { 0 };
        let [&[open], &[wall], &[other_wall]] = symbols.map(|symbol| symbol.text.as_slice()) else {
            return None;
        };
        let bytes = separator.len() + 1;
        let mut pattern = [0; 64];
        for unit in pattern.chunks_mut(bytes) {
            unit.iter_mut().zip(separator).for_each(|(slot, &byte)| *slot = byte);
        }
        let used = low_bits((64 - separator.len()) / bytes * bytes + separator.len());
        let cells = multiples(bytes) << separator.len() & used;
        Some(Self {
            open: u8x64::splat(simd, open),
            open_mask,
            walls: [u8x64::splat(simd, wall), u8x64::splat(simd, other_wall)],
            pattern: u8x64::from_slice(simd, &pattern),
            cells,
            separators: used & !cells,
            bytes,
        })
    }

    /// Appends at most `room` cells, and returns their number.
    #[inline(always)]
    fn scan(&self, text: &[u8], bits: &mut Bits, room: usize) -> usize {
        let step = self.cells.count_ones() as usize;
        if room < step {
            0
        } else if step == 64 {
            let mut blocks = text.as_chunks::<64>().0.iter().take(room / 64);
            bits.push_while(
                64,
                #[inline(always)]
                || self.open_bytes(blocks.next()?, u64::MAX, 0),
            )
        } else {
            let mut blocks = text.windows(64).step_by(step * self.bytes).take(room / step);
            bits.push_while(
                step,
                #[inline(always)]
                || {
                    let open = self.open_bytes(blocks.next()?, self.cells, self.separators)?;
                    Some(gather_with(self.open.simd, open, self.cells))
                },
            )
        }
    }

    /// Which of 64 bytes are floor, if cells and separators are where the masks say.
    #[inline(always)]
    fn open_bytes(&self, block: &[u8], cells: u64, separators: u64) -> Option<u64> {
        let block = u8x64::from_slice(self.open.simd, block);
        let open = block.simd_eq(self.open);
        let known = open | block.simd_eq(self.walls[0]) | block.simd_eq(self.walls[1]);
        let repeated = block.simd_eq(self.pattern).to_bitmask();
        (!known.to_bitmask() & cells | !repeated & separators == 0)
            .then_some(open.to_bitmask() & self.open_mask)
    }
}
