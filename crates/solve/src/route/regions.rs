//! Which region each cell is in, so that "no path" needs no search.

use mazeway_grid::Corners;

use super::{
    bitmap::{Numbering, places},
    compass::Heading,
    terrain::Terrain,
};

/// A region's number for every *stretch*: a row of open cells between two walls.
pub(super) struct Regions {
    stretch_starts: Numbering,
    of_stretch: Vec<u32>,
    /// How many contacts joined stretches that were joined already: about one for each wall that
    /// can be passed on either side.
    pub(super) loops: usize,
}

impl Regions {
    pub(super) fn new(terrain: &Terrain) -> Self {
        let rows = &terrain.rows;
        let stretch_starts = Numbering::new(beginnings(rows.walls.words().map(|walls| !walls)));
        let of_stretch = (0..stretch_starts.len() as u32).collect();
        let mut regions = Self { stretch_starts, of_stretch, loops: 0 };
        let turns: &[i8] = if terrain.rule == Corners::Squeeze { &[-1, 0, 1] } else { &[0] };
        for &turn in turns {
            let above = |place| rows.step(place, Heading::UP.turned(turn));
            let contacts = rows.walls.words().enumerate().map(|(word, walls)| {
                let near = |turn| rows.walls.word(rows.step(64 * word, Heading::UP.turned(turn)));
                match turn {
                    _ if walls == u64::MAX => 0,
                    0 => !walls & !near(0),
                    // Any other diagonal move could go round by a cell beside it.
                    _ => !walls & !near(turn) & near(0) & near(2 * turn),
                }
            });
            for place in places(beginnings(contacts)) {
                regions.join(regions.stretch(place), regions.stretch(above(place)));
            }
        }
        for stretch in 0..regions.of_stretch.len() {
            regions.of_stretch[stretch] = regions.of_stretch[regions.of_stretch[stretch] as usize];
        }
        regions
    }

    /// The region of an open place.
    #[inline]
    pub(super) fn of(&self, place: usize) -> u32 {
        self.of_stretch[self.stretch(place)]
    }

    #[inline]
    fn stretch(&self, place: usize) -> usize {
        self.stretch_starts.before(place + 1) as usize - 1
    }

    /// Union-find in which a stretch always points at an earlier one, or at itself.
    fn join(&mut self, one: usize, other: usize) {
        let [one, other] = [one, other].map(|mut stretch| {
            while self.of_stretch[stretch] as usize != stretch {
                let grandparent = self.of_stretch[self.of_stretch[stretch] as usize];
                self.of_stretch[stretch] = grandparent;
                stretch = grandparent as usize;
            }
            stretch
        });
        self.loops += usize::from(one == other);
        self.of_stretch[one.max(other)] = one.min(other) as u32;
    }
}

/// The first bit of each run of set bits.
fn beginnings(words: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    let mut previous = 0;
    words.map(move |word| word & !(word << 1 | std::mem::replace(&mut previous, word) >> 63))
}
