//! Bitmaps of a grid's rows, along which a ray travels many cells at a time.

use mazeway_grid::{Bits, Corners, Grid, Point};

use super::compass::Heading;

/// The rows of a grid, one after another with a wall between them and walls all round, so that no
/// ray needs to know where the grid ends. The columns are the rows of the transposed grid.
///
/// ```text
/// . # .      # … #   . # . #   # . . #   # … #
/// # . .      margin  row 0     row 1     margin       cell x,y is at margin + y × stride + x
/// ```
///
/// Every bitmap has its walls set, so a ray ends at the first set bit.
pub(super) struct Lines {
    stride: usize,
    margin: usize,
    pub(super) walls: Bitmap,
    /// Cells where a path that heads right may have to turn round a wall.
    pub(super) rightward_stops: Bitmap,
    /// The same for a path that heads left.
    pub(super) leftward_stops: Bitmap,
    /// The same for a path that heads diagonally.
    pub(super) diagonal_stops: Bitmap,
    /// Cells where a path with any heading may have to turn: the *corners*.
    pub(super) corners: Bitmap,
}

/// Bits that are read from any place by one unaligned load.
pub(super) struct Bitmap(Vec<u8>);

/// A set of places that numbers its members in order.
pub(super) struct Numbering {
    /// For each 64 places, which are members and how many members come before them.
    blocks: Vec<(u64, u32)>,
    len: usize,
}

/// How many bits of an unaligned load are sure to be the wanted ones.
const WINDOW: usize = 56;

impl Lines {
    /// Every ray also stops at `extra_stops`, which are inside the grid and count as corners.
    pub(super) fn new(
        grid: &Grid,
        rule: Corners,
        extra_stops: impl Iterator<Item = Point>,
    ) -> Self {
        let stride = grid.width() as usize + 1;
        let margin = (stride + 1).next_multiple_of(64) + 64;
        let open = padded(grid, margin);
        let words = open.words().len();
        let mut bitmaps: [_; 5] = std::array::from_fn(|_| Bitmap(vec![u8::MAX; 8 * words]));
        for word in margin / 64..words - margin / 64 {
            let near = std::array::from_fn(|eighths| {
                let heading = Heading::RIGHT.turned(eighths as i8);
                open.word_at((64 * word).wrapping_add_signed(offset(heading, stride)))
            });
            let [right, down, left, up] =
                Heading::STRAIGHT.map(|heading| may_turn(&near, heading, rule));
            // A diagonal can turn only round the tip of a wall, and only where it may touch one.
            let diagonal = (right & left | down & up) & rule.passable(u64::MAX, 0);
            let stops = [0, right, left, diagonal, right | down | left | up];
            for (bitmap, stops) in bitmaps.iter_mut().zip(stops) {
                let bytes = (stops | !open.words()[word]).to_le_bytes();
                bitmap.0[8 * word..][..8].copy_from_slice(&bytes);
            }
        }
        for cell in extra_stops {
            let place = margin + cell.y as usize * stride + cell.x as usize;
            bitmaps[1..].iter_mut().for_each(|bitmap| bitmap.0[place / 8] |= 1 << (place % 8));
        }
        let [walls, rightward_stops, leftward_stops, diagonal_stops, corners] = bitmaps;
        Self { stride, margin, walls, rightward_stops, leftward_stops, diagonal_stops, corners }
    }

    /// The number of places, margins included.
    pub(super) fn len(&self) -> usize {
        8 * self.walls.0.len()
    }

    pub(super) fn open_places(&self) -> impl Iterator<Item = usize> {
        places(self.walls.words().map(|walls| !walls))
    }

    /// Where a cell is in the bitmaps.
    #[inline(always)]
    pub(super) fn place(&self, x: u32, y: u32) -> usize {
        self.margin + y as usize * self.stride + x as usize
    }

    /// The cell at a place.
    pub(super) fn cell(&self, place: usize) -> Point {
        let index = place - self.margin;
        Point::new((index % self.stride) as u32, (index / self.stride) as u32)
    }

    /// The place one move from another.
    #[inline(always)]
    pub(super) fn step(&self, place: usize, heading: Heading) -> usize {
        place.wrapping_add_signed(offset(heading, self.stride))
    }
}

impl Bitmap {
    #[inline(always)]
    pub(super) fn get(&self, place: usize) -> bool {
        self.0[place / 8] >> (place % 8) & 1 == 1
    }

    /// At least [`WINDOW`] bits from `place` on, the first in the lowest bit.
    #[inline(always)]
    pub(super) fn window(&self, place: usize) -> u64 {
        self.load(place / 8) >> (place % 8)
    }

    /// The 64 bits from `place` on.
    #[inline(always)]
    pub(super) fn word(&self, place: usize) -> u64 {
        self.window(place) & u64::from(u32::MAX) | self.window(place + 32) << 32
    }

    /// How far it is from `place` to the next set bit.
    #[inline(always)]
    pub(super) fn to_next(&self, place: usize) -> u32 {
        let mut first = place + 1;
        loop {
            match self.window(first) {
                0 => first += WINDOW,
                bits => return (first - place) as u32 + bits.trailing_zeros(),
            }
        }
    }

    /// How far it is from `place` back to the previous set bit.
    #[inline(always)]
    pub(super) fn to_previous(&self, place: usize) -> u32 {
        let mut last = place - 1;
        loop {
            match self.load(last / 8 - 7) << (7 - last % 8) {
                0 => last -= WINDOW,
                bits => return (place - last) as u32 + bits.leading_zeros(),
            }
        }
    }

    /// All the bits, 64 at a time.
    pub(super) fn words(&self) -> impl Iterator<Item = u64> {
        self.0.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
    }

    #[inline(always)]
    fn load(&self, byte: usize) -> u64 {
        u64::from_le_bytes(self.0[byte..byte + 8].try_into().expect("eight bytes"))
    }
}

impl Numbering {
    pub(super) fn new(words: impl Iterator<Item = u64>) -> Self {
        let mut len = 0;
        let blocks = words.map(|word| {
            let before = len as u32;
            len += word.count_ones() as usize;
            (word, before)
        });
        Self { blocks: blocks.collect(), len }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The number of members before a place: the number of the member there, if there is one.
    #[inline(always)]
    pub(super) fn before(&self, place: usize) -> u32 {
        let (members, before) = self.blocks[place / 64];
        before + (members & ((1 << (place % 64)) - 1)).count_ones()
    }

    /// The places of the members, in order.
    pub(super) fn places(&self) -> impl Iterator<Item = usize> {
        places(self.blocks.iter().map(|&(members, _)| members))
    }
}

/// The positions of the set bits of a sequence of words.
pub(super) fn places(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(position, word)| ones(word).map(move |bit| 64 * position + bit))
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        first
    })
}

#[inline(always)]
fn offset(heading: Heading, stride: usize) -> isize {
    let (dx, dy) = heading.direction().delta();
    dy as isize * stride as isize + dx as isize
}

/// The open cells of a grid, laid out as [`Lines`] are.
fn padded(grid: &Grid, margin: usize) -> Bits {
    let mut open = Bits::filled(margin, false);
    for y in 0..grid.height() {
        for x in (0..=grid.width()).step_by(64) {
            open.push(grid.row_word(Point::new(x, y)), (grid.width() + 1 - x).min(64) as usize);
        }
    }
    (0..margin / 64).for_each(|_| open.push(0, 64));
    open
}

/// Those of 64 cells where a path with a straight heading has a canonical move other than straight
/// on. `near` holds their open neighbours by heading.
#[inline(always)]
fn may_turn(near: &[u64; 8], heading: Heading, rule: Corners) -> u64 {
    let to_side = |side: i8| {
        let open = |eighths: i8| near[heading.turned(side * eighths).index()];
        let could_cut = open(2) & rule.passable(u64::MAX, open(3));
        let can_turn = open(2) | open(1) & rule.passable(open(0), open(2));
        // Arriving from behind on this side counts, so that the tip of a wall is always a corner.
        let can_arrive = open(4) | open(3);
        can_arrive & can_turn & !could_cut
    };
    to_side(-1) | to_side(1)
}
