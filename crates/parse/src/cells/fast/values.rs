//! The fast path for grids of many symbols, whose costs or symbols may be kept.
//!
//! Like the other, it takes only spellings and gaps that a format has read, and costs. Packed cells
//! go 64 at a time, short costs through a loop of their own, and others one by one.

use std::collections::HashMap;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};
use mazeway_grid::Cost;

use super::{Gap, Scanned, Spellings};
use crate::{
    Cell,
    cells::{CellBuffer, Entry, Kind, Number, SymbolTable},
    text::token::{MAX_LENGTH, is_quote},
};

/// Later spellings are left to the formats, so that memory stays bounded.
const MAX_WORDS: usize = 1 << 16;

/// The cell that each spelling has made.
#[derive(Debug, Default)]
pub(crate) struct Values {
    /// Indexed by a spelling of one byte.
    bytes: Vec<Option<Entry>>,
    /// The index in the symbol table of each of `packed`, by its byte.
    symbols: Vec<u32>,
    words: HashMap<Box<[u8]>, Entry>,
    /// The walls and floor among `bytes` whose costs are bytes too.
    packed: Vec<Packed>,
    /// Whether the digits from 1 to 9 are their own costs. They are then left out of `packed`.
    digits: bool,
}

#[derive(Debug)]
struct Packed {
    byte: u8,
    cost: u8,
    is_wall: bool,
}

/// The text to scan, and how to read it. See [`Spellings::scan`].
pub(crate) struct Job<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) spellings: &'a Spellings,
    pub(crate) table: &'a SymbolTable,
    pub(crate) cell: Cell,
    pub(crate) commas_separate: bool,
    /// Whether the indices of visible floor are wanted.
    pub(crate) are_tracked: bool,
    pub(crate) width: Option<usize>,
    pub(crate) room: usize,
}

impl Values {
    /// Records a cell. With `are_tracked`, the indices of floor are wanted.
    pub(crate) fn learn(
        &mut self,
        text: &[u8],
        entry: Entry,
        table: &SymbolTable,
        are_tracked: bool,
    ) {
        if self.bytes.is_empty() {
            (self.bytes, self.symbols) = (vec![None; 256], vec![0; 256]);
            self.digits = !are_tracked && (b'1'..=b'9').all(|it| table.by_text(&[it]).is_some());
        }
        match *text {
            [byte] if self.bytes[usize::from(byte)].replace(entry).is_some() => {}
            [b'1'..=b'9'] if self.digits => {}
            [byte] => {
                if let (Kind::Open | Kind::Wall, Cost::Whole(cost @ ..256)) =
                    (entry.kind, entry.cost)
                {
                    self.symbols[usize::from(byte)] = entry.symbol;
                    self.packed.push(Packed {
                        byte,
                        cost: cost as u8,
                        is_wall: entry.kind == Kind::Wall,
                    });
                }
            }
            // Half of a quoted word would look the same.
            [first, .., last] if is_quote(first.into()) && last != first => {}
            _ if self.words.len() < MAX_WORDS => _ = self.words.insert(text.into(), entry),
            _ => {}
        }
    }

    /// Like [`Spellings::scan`].
    pub(crate) fn scan(&self, level: Level, job: &Job, buffer: &mut CellBuffer) -> Scanned {
        let &Job { text, spellings, cell, mut room, .. } = job;
        let is_packed = cell == Cell::Character
            && spellings.gaps.iter().any(|gap| gap.text.is_empty() && !gap.ends_row);
        let has_costs = cell == Cell::Token && job.table.skips_numbers() && !job.are_tracked;
        let is_separator = |gap: &&Gap| has_costs && !gap.ends_row && gap.lines == 0;
        let separator = spellings.gaps.iter().find(is_separator).map(|gap| &gap.text[..]);
        let width = job.width.unwrap_or(usize::MAX);
        let (mut run, mut rows, mut left_in_row) = (Scanned::default(), 0, width - buffer.column());
        let gap_at = |at: usize, left_in_row| spellings.gap(&text[at..], left_in_row == 0);
        let mut next_gap = gap_at(0, left_in_row);
        while let Some(gap) = next_gap.filter(|_| room > 0) {
            let start = run.bytes + gap.text.len();
            let Some((entry, length)) = self.cell(job, &text[start..]) else { break };
            left_in_row = if gap.ends_row { width } else { left_in_row } - 1;
            next_gap = gap_at(start + length, left_in_row);
            // Only a gap shows where a token ends.
            if cell == Cell::Token && next_gap.is_none() {
                break;
            }
            buffer.push(entry);
            (run.bytes, run.lines) = (start + length, run.lines + gap.lines);
            (rows, room) = (rows + usize::from(gap.ends_row), room - 1);
            if left_in_row > 1 {
                let (rest, most) = (&text[run.bytes..], left_in_row.min(room));
                let (count, bytes) = match separator {
                    _ if is_packed => {
                        let count =
                            dispatch!(level, simd => self.scan_packed(simd, rest, buffer, most));
                        (count, count)
                    }
                    Some(separator) => scan_costs(job, separator, rest, buffer, most),
                    None => continue,
                };
                (run.bytes, left_in_row, room) =
                    (run.bytes + bytes, left_in_row - count, room - count);
                next_gap = gap_at(run.bytes, left_in_row);
            }
        }
        buffer.end_rows(width, rows);
        run
    }

    /// The cell that a text starts with, and its length.
    #[inline(always)]
    fn cell(&self, job: &Job, text: &[u8]) -> Option<(Entry, usize)> {
        let length = match job.cell {
            Cell::Character => text.first()?.leading_ones().max(1) as usize,
            Cell::Token => text.iter().take(MAX_LENGTH).position(|&it| job.ends_token(it))?,
        };
        let entry = match text.get(..length)? {
            &[byte] => (*self.bytes.get(usize::from(byte))?)?,
            word => job.by_text(word).or_else(|| self.words.get(word).copied())?,
        };
        Some((entry, length))
    }

    /// Appends at most `room` cells of one byte each, and returns their number.
    #[inline(always)]
    fn scan_packed<S: Simd>(
        &self,
        simd: S,
        text: &[u8],
        buffer: &mut CellBuffer,
        room: usize,
    ) -> usize {
        let mut costs = match buffer.layers.costs.as_mut().map(|costs| costs.bytes_mut()) {
            Some(None) => return 0,
            bytes => bytes.flatten(),
        };
        let (splat, mut count) = (|byte| u8x64::splat(simd, byte), 0);
        for block in text.as_chunks::<64>().0 {
            let block = u8x64::from_slice(simd, block);
            let mut cost = block - splat(b'0');
            let mut known = (block - splat(b'1')).simd_lt(splat(9 * u8::from(self.digits)));
            let mut walls = 0;
            for symbol in &self.packed {
                let found = block.simd_eq(splat(symbol.byte));
                (known, cost) = (known | found, found.select(splat(symbol.cost), cost));
                if symbol.is_wall {
                    walls |= found.to_bitmask();
                }
            }
            let taken = (known.to_bitmask().trailing_ones() as usize).min(room - count);
            buffer.bits.push(!walls, taken);
            if let Some(costs) = &mut costs {
                costs.extend_from_slice(cost.as_slice());
                costs.truncate(costs.len() - (64 - taken));
            }
            count += taken;
            if taken < 64 {
                break;
            }
        }
        if let Some(symbols) = &mut buffer.layers.symbols {
            let indices: &[u32; 256] = self.symbols.first_chunk().expect("a cell was learnt");
            symbols.extend(text[..count].iter().map(|&byte| indices[usize::from(byte)]));
        }
        count
    }
}

/// Appends at most `room` short numbers, each with a separator before and after it. It returns their
/// number and the bytes up to the end of the last.
fn scan_costs(
    job: &Job,
    separator: &[u8],
    text: &[u8],
    buffer: &mut CellBuffer,
    room: usize,
) -> (usize, usize) {
    let (Some(costs), Some(true)) =
        (&mut buffer.layers.costs, separator.first().map(|&it| job.ends_token(it)))
    else {
        return (0, 0);
    };
    let point = if job.commas_separate { b'.' } else { b',' };
    let separates =
        |at: usize| (0..separator.len()).all(|n| text.get(at + n) == Some(&separator[n]));
    let (mut at, mut left) = (0, if separates(0) { room } else { 0 });
    let count = buffer.bits.push_while(
        1,
        #[inline(always)]
        || {
            left = left.checked_sub(1)?;
            let start = at + separator.len();
            let (number, length) = Number::parse_short(&text[start..], point)?;
            let entry = job.table.by_value(number).filter(|_| separates(start + length))?;
            costs.push(entry.cost);
            at = start + length;
            Some(u64::from(entry.kind != Kind::Wall))
        },
    );
    (count, at)
}

impl Job<'_> {
    #[inline(always)]
    fn ends_token(&self, byte: u8) -> bool {
        matches!(byte, 0..=b' ' | b';' | b']' | b'}' | b')') || byte == b',' && self.commas_separate
    }

    #[inline(always)]
    fn by_text(&self, word: &[u8]) -> Option<Entry> {
        let entry = self.table.by_text(word)?;
        Some(if self.are_tracked && entry.kind == Kind::Open {
            Entry { kind: Kind::Tracked, ..entry }
        } else {
            entry
        })
    }
}

impl Spellings {
    /// The longest known gap that a text starts with, of those that end a row or of the others.
    #[inline(always)]
    fn gap(&self, text: &[u8], ends_row: bool) -> Option<&Gap> {
        let matches = |gap: &&Gap| {
            gap.ends_row == ends_row
                && gap.text.len() <= text.len()
                && gap.text.iter().zip(text).all(|(a, b)| a == b)
        };
        self.gaps.iter().filter(matches).max_by_key(|gap| gap.text.len())
    }
}
