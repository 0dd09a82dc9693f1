//! Bitmaps of a grid's rows, which a straight scan reads many positions at a time.

use mazeway_grid::{Corners, Grid, Point, raw::Bits};

use super::{bitmap::Bitmap, heading::Heading};

/// The rows of a grid, end to end. A wall follows each row and a margin of walls surrounds them, so
/// a scan needs no test for the edge. A position's *offset* is the number of its bit:
///
/// ```text
/// . # .      # … #   . # . #   # . . #   # … #
/// # . .      margin  row 0     row 1     margin       x,y is at offset margin + y × stride + x
/// ```
///
/// Walls are set in every bitmap, so a scan ends at the first set bit.
#[derive(Clone)]
pub(crate) struct ScanLines {
    stride: usize,
    margin: usize,
    pub(crate) walls: Bitmap,
    /// The jump points, which have a forced neighbour, for a path that heads right.
    pub(crate) rightward_stops: Bitmap,
    /// The jump points for a path that heads left.
    pub(crate) leftward_stops: Bitmap,
    /// The jump points for a path that heads diagonally.
    pub(crate) diagonal_stops: Bitmap,
    /// The jump points for any heading.
    pub(crate) subgoals: Bitmap,
}

impl ScanLines {
    /// `extra_stops` are open positions that count as jump points for every heading.
    pub(crate) fn new(
        grid: &Grid,
        corner_rule: Corners,
        extra_stops: impl Iterator<Item = Point>,
    ) -> Self {
        let stride = grid.width() as usize + 1;
        let margin = (stride + 1).next_multiple_of(64) + 64;
        let open = padded(grid, margin);
        let words = open.words().len();
        let [walls, rightward_stops, leftward_stops, diagonal_stops, subgoals] =
            std::array::from_fn(|_| Bitmap::full(words));
        let mut lines = Self {
            stride,
            margin,
            walls,
            rightward_stops,
            leftward_stops,
            diagonal_stops,
            subgoals,
        };
        for word in margin / 64..words - margin / 64 {
            let near = lines.neighbours(word, |offset| open.word_at(offset));
            lines.set_word(word, open.words()[word], &near, corner_rule);
        }
        for position in extra_stops {
            let offset = lines.offset(position.x, position.y);
            lines.bitmaps()[1..].iter_mut().for_each(|bitmap| bitmap.set(offset, true));
        }
        lines
    }

    /// Opens a position or walls it up, and finds the jump points round it again. `changed` is told
    /// the number and the subgoals of each word that may have changed.
    pub(crate) fn set_open(
        &mut self,
        position: Point,
        open: bool,
        corner_rule: Corners,
        mut changed: impl FnMut(usize, u64),
    ) {
        let offset = self.offset(position.x, position.y);
        self.walls.set(offset, !open);
        let inside = self.margin / 64..(self.walls.len() - self.margin) / 64;
        for middle in [offset - self.stride, offset, offset + self.stride] {
            for word in ((middle - 1) / 64..=(middle + 1) / 64).filter(|it| inside.contains(it)) {
                let near = self.neighbours(word, |offset| !self.walls.word_at(offset));
                let open = !self.walls.word_at(64 * word);
                self.set_word(word, open, &near, corner_rule);
                changed(word, self.subgoals.word_at(64 * word) & open);
            }
        }
    }

    /// The offset of column `x` of row `y`.
    #[inline(always)]
    pub(crate) fn offset(&self, x: u32, y: u32) -> usize {
        self.margin + y as usize * self.stride + x as usize
    }

    /// The position at an offset.
    pub(crate) fn position(&self, offset: usize) -> Point {
        let index = offset - self.margin;
        Point::new((index % self.stride) as u32, (index / self.stride) as u32)
    }

    /// The offset one move away.
    #[inline(always)]
    pub(crate) fn step(&self, offset: usize, heading: Heading) -> usize {
        offset.wrapping_add_signed(displacement(heading, self.stride))
    }

    /// The open neighbours of a word's positions, by heading.
    #[inline(always)]
    fn neighbours(&self, word: usize, open_at: impl Fn(usize) -> u64) -> [u64; 8] {
        std::array::from_fn(|eighths| {
            open_at(self.step(64 * word, Heading::RIGHT.turned(eighths as i8)))
        })
    }

    /// Writes one word of every bitmap, given its open positions and their open neighbours.
    #[inline(always)]
    fn set_word(&mut self, word: usize, open: u64, near: &[u64; 8], corner_rule: Corners) {
        let [right, down, left, up] =
            Heading::STRAIGHT.map(|heading| has_forced_neighbour(near, heading, corner_rule));
        // A diagonal can turn only round the tip of a wall, and only where it may touch one.
        let diagonal = (right & left | down & up) & corner_rule.passable(u64::MAX, 0);
        let stops = [0, right, left, diagonal, right | down | left | up];
        for (bitmap, stops) in self.bitmaps().into_iter().zip(stops) {
            bitmap.set_word(word, stops | !open);
        }
    }

    #[inline(always)]
    fn bitmaps(&mut self) -> [&mut Bitmap; 5] {
        let Self { walls, rightward_stops, leftward_stops, diagonal_stops, subgoals, .. } = self;
        [walls, rightward_stops, leftward_stops, diagonal_stops, subgoals]
    }
}

#[inline(always)]
fn displacement(heading: Heading, stride: usize) -> isize {
    let (dx, dy) = heading.direction().delta();
    dy as isize * stride as isize + dx as isize
}

/// The open positions of a grid, in the layout of [`ScanLines`].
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

/// Which of 64 positions have a forced neighbour for a straight heading: the word-parallel form of
/// `Neighbourhood::canonical`. `near` holds their open neighbours by heading.
#[inline(always)]
fn has_forced_neighbour(near: &[u64; 8], heading: Heading, corner_rule: Corners) -> u64 {
    let to_side = |side: i8| {
        let open = |eighths: i8| near[heading.turned(side * eighths).index()];
        let could_cut = open(2) & corner_rule.passable(u64::MAX, open(3));
        let can_turn = open(2) | open(1) & corner_rule.passable(open(0), open(2));
        // A diagonal arrival on this side counts too, so that every wall tip has a subgoal.
        let can_arrive = open(4) | open(3);
        can_arrive & can_turn & !could_cut
    };
    to_side(-1) | to_side(1)
}
