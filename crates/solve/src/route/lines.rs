//! Bitmaps of a grid's rows, along which a ray travels many cells at a time.

use mazeway_grid::{Corners, Grid, Point, raw::Bits};

use super::{
    bitmap::{Bitmap, places},
    compass::Heading,
};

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
        let mut bitmaps: [_; 5] = std::array::from_fn(|_| Bitmap::full(words));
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
                bitmap.set_word(word, stops | !open.words()[word]);
            }
        }
        for cell in extra_stops {
            let place = margin + cell.y as usize * stride + cell.x as usize;
            bitmaps[1..].iter_mut().for_each(|bitmap| bitmap.insert(place));
        }
        let [walls, rightward_stops, leftward_stops, diagonal_stops, corners] = bitmaps;
        Self { stride, margin, walls, rightward_stops, leftward_stops, diagonal_stops, corners }
    }

    /// The number of places, margins included.
    pub(super) fn len(&self) -> usize {
        self.walls.len()
    }

    pub(super) fn open_positions(&self) -> impl Iterator<Item = usize> {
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
