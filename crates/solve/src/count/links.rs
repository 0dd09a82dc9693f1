//! The legal moves of a whole maze, worked out once.

use mazeway_grid::{Direction, Frame, Grid, Maze, Point, Rules};

/// A byte for each place of the grid, in reading order: bit `d` is set if `Direction::ALL[d]` is a
/// legal move from there.
///
/// Where walls stand between cells, a doorway is a place like any other. That doubles every length
/// and changes no count.
pub(super) struct Links {
    pub(super) masks: Vec<u8>,
    offsets: [u32; 8],
}

impl Links {
    pub(super) fn new(maze: &Maze, rules: &Rules) -> Self {
        let grid = &maze.grid;
        let rules = if maze.frame == Frame::Walls { &Rules::FOUR } else { rules };
        let mut masks = Vec::with_capacity(grid.bits().len());
        for y in 0..grid.height() {
            for x in (0..grid.width()).step_by(64) {
                let count = (grid.width() - x).min(64) as usize;
                let mut bytes = [0; 8];
                for &direction in rules.directions() {
                    let legal = legal_moves(grid, rules, Point::new(x, y), direction).to_le_bytes();
                    for (bytes, bits) in bytes.iter_mut().zip(legal).take(count.div_ceil(8)) {
                        *bytes |= BITS_TO_BYTES[usize::from(bits)] << direction as u8;
                    }
                }
                masks.extend(&bytes.map(u64::to_le_bytes).as_flattened()[..count]);
            }
        }
        let offsets = Direction::ALL.map(|direction| {
            let (dx, dy) = direction.delta();
            (dy * grid.width() as i32 + dx) as u32
        });
        Self { masks, offsets }
    }

    /// Where a legal move leads.
    #[inline]
    pub(super) fn follow(&self, place: u32, direction: Direction) -> u32 {
        place.wrapping_add(self.offsets[direction as usize])
    }
}

/// The places of those ends that are open, each once, in reading order.
pub(super) fn places(maze: &Maze, ends: &[Point]) -> Vec<u32> {
    let open = ends.iter().filter(|&&end| maze.is_open(end));
    let mut places: Vec<_> =
        open.map(|&end| maze.grid.index(maze.frame.to_grid(end)) as u32).collect();
    places.sort_unstable();
    places.dedup();
    places
}

/// The directions in a mask.
#[inline]
pub(super) fn directions(mut mask: u8) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let &direction = Direction::ALL.get(mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(direction)
    })
}

/// Bit `i` of the index, in the lowest bit of byte `i`.
const BITS_TO_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// From which of the 64 places from `first` rightwards a move is legal.
#[inline]
fn legal_moves(grid: &Grid, rules: &Rules, first: Point, direction: Direction) -> u64 {
    let open = |x: u32, y: u32| match x {
        u32::MAX => grid.row_word(Point::new(0, y)) << 1,
        _ => grid.row_word(Point::new(x, y)),
    };
    let to = first.step(direction);
    let ends = open(first.x, first.y) & open(to.x, to.y);
    if direction.is_diagonal() {
        ends & rules.corners.passable(open(first.x, to.y), open(to.x, first.y))
    } else {
        ends
    }
}
