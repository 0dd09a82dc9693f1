//! The cells and the moves of a path, turned into text in bulk.
//!
//! Copying a few bytes of unknown length costs a call and a mispredicted branch. So every piece of
//! text is stored at a fixed width instead, and the next piece overwrites what was too much:
//!
//! ```text
//! DDDDDDDD          three moves down: store 8, keep 3
//! DDDRRRRRRRR       two moves right:  store 8, keep 2
//! ```

use std::io::{self, Write};

use mazeway_grid::{Direction, Path, Point, Segment};

use crate::{CellStyle, Printer};

/// The width of a store: a run of one-letter moves always fits.
const WIDE: usize = Segment::LONGEST as usize;
/// How many runs become text between two looks at the buffer.
const BATCH: usize = 128;
/// The most digits in a coordinate.
const DIGITS: usize = 10;

/// Writes the moves of paths.
#[derive(Clone, Debug)]
pub(crate) struct MoveList {
    /// For each direction, its longest run, with a separator after every move.
    runs: [Text; 8],
    /// The bytes in one move and its separator.
    sizes: [usize; 8],
    separator: usize,
}

/// Writes the cells of paths.
#[derive(Clone, Debug)]
pub(crate) struct CellList {
    style: CellStyle,
    base: u32,
    between: Text,
    /// All that stands between the last digit of a cell and the first digit of the next.
    joint: Text,
}

/// Text whose beginning can be copied with one store.
#[derive(Clone, Debug)]
struct Text {
    head: [u8; WIDE],
    whole: Box<[u8]>,
}

impl MoveList {
    pub(crate) fn new(letters: &[String; 8], separator: &str) -> Self {
        let moves = letters.each_ref().map(|letter| [letter, separator].concat());
        Self {
            runs: moves.each_ref().map(|one| Text::new(one.repeat(Segment::LONGEST as usize))),
            sizes: moves.each_ref().map(String::len),
            separator: separator.len(),
        }
    }

    pub(crate) fn write(&self, path: &Path, out: &mut Printer<impl Write>) -> io::Result<()> {
        let longest = self.runs.iter().fold(WIDE, |longest, run| longest.max(run.whole.len()));
        for runs in path.segments().chunks(BATCH) {
            out.fill(runs.len() * longest, |room| self.put(runs, room))?;
        }
        if !path.segments().is_empty() {
            out.retract(self.separator);
        }
        Ok(())
    }

    fn put(&self, runs: &[Segment], room: &mut [u8]) -> usize {
        runs.iter().fold(0, |at, run| {
            let direction = run.direction() as usize;
            self.runs[direction].put(self.sizes[direction] * run.count() as usize, room, at)
        })
    }
}

impl CellList {
    pub(crate) fn new(style: &CellStyle, base: u32, separator: &str) -> Self {
        Self {
            style: style.clone(),
            base,
            between: Text::new(style.between.clone()),
            joint: Text::new([&style.after, separator, &style.before].concat()),
        }
    }

    pub(crate) fn write(&self, path: &Path, out: &mut Printer<impl Write>) -> io::Result<()> {
        let longest = self.joint.whole.len() + self.between.whole.len() + 2 * DIGITS;
        let Point { x, y } = path.start();
        let mut cell = self.style.in_order([x, y].map(|n| n.wrapping_add(self.base)));
        out.write_all(self.style.before.as_bytes())?;
        out.fill(longest + WIDE, |room| self.put_cell(cell, room, 0))?;
        // Runs are spread out into moves first, since a loop over each run mispredicts its end.
        let mut moves = [0; BATCH * WIDE];
        for runs in path.segments().chunks(BATCH) {
            let count = runs.iter().fold(0, |at, run| {
                moves[at..][..WIDE].fill(run.direction() as u8);
                at + run.count() as usize
            });
            out.fill(count * longest + WIDE, |room| self.put(&mut cell, &moves[..count], room))?;
        }
        out.write_all(self.style.after.as_bytes())
    }

    /// Makes the moves from `from`, and puts each cell that they enter.
    fn put(&self, from: &mut [u32; 2], moves: &[u8], room: &mut [u8]) -> usize {
        let deltas = Direction::ALL.map(|direction| self.style.in_order(direction.delta().into()));
        let (mut cell, mut at) = (*from, 0);
        for &direction in moves {
            let delta = deltas[usize::from(direction & 7)];
            cell = [0, 1].map(|axis| cell[axis].wrapping_add_signed(delta[axis]));
            at = self.joint.put(self.joint.whole.len(), room, at);
            at = self.put_cell(cell, room, at);
        }
        *from = cell;
        at
    }

    #[inline(always)]
    fn put_cell(&self, [first, second]: [u32; 2], room: &mut [u8], at: usize) -> usize {
        let at = put_number(first, room, at);
        let at = self.between.put(self.between.whole.len(), room, at);
        put_number(second, room, at)
    }
}

impl Text {
    fn new(text: String) -> Self {
        let whole = text.into_bytes().into_boxed_slice();
        Self { head: std::array::from_fn(|at| whole.get(at).copied().unwrap_or(0)), whole }
    }

    /// Puts the first `length` bytes at `at`, and returns where they end.
    #[inline(always)]
    fn put(&self, length: usize, room: &mut [u8], at: usize) -> usize {
        room[at..at + WIDE].copy_from_slice(&self.head);
        if length > WIDE {
            room[at..at + length].copy_from_slice(&self.whole[..length]);
        }
        at + length
    }
}

/// Puts a number at `at`, and returns where it ends.
#[inline(always)]
pub(crate) fn put_number(number: u32, room: &mut [u8], at: usize) -> usize {
    /// Every number of four digits, a digit a byte, the first in the lowest.
    static QUADS: [u32; 10_000] = {
        let (mut quads, mut n) = ([0; 10_000], 0);
        while n < 10_000 {
            quads[n as usize] =
                (n / 1000) | (n / 100 % 10) << 8 | (n / 10 % 10) << 16 | (n % 10) << 24;
            n += 1;
        }
        quads
    };
    if number >= 100_000_000 {
        return put_long_number(number, room, at);
    }
    let quad = |n: u32| u64::from(QUADS[n as usize]);
    let digits = quad(number / 10_000) | quad(number % 10_000) << 32;
    // The last digit is kept even when it is zero.
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let text = digits >> (8 * zeros) | u64::from_ne_bytes([b'0'; 8]);
    room[at..at + 8].copy_from_slice(&text.to_le_bytes());
    at + 8 - zeros as usize
}

/// No grid is large enough to need it, but a path need not lie in a grid.
#[cold]
fn put_long_number(number: u32, room: &mut [u8], at: usize) -> usize {
    let text = number.to_string();
    room[at..at + text.len()].copy_from_slice(text.as_bytes());
    at + text.len()
}
