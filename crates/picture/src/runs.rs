//! A grid as runs along its rows. Walls and corridors are many pixels wide, so runs are far fewer.

use mazeway_grid::{
    Components, Connectivity, Grid, Point,
    raw::{Bits, low_bits, ones},
};

/// The pixels `left..right` of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) y: u32,
    pub(crate) left: u32,
    pub(crate) right: u32,
}

/// The longest runs of one kind of pixel, in reading order.
pub(crate) struct Runs {
    pub(crate) all: Vec<Run>,
    /// Where each row begins in `all`, and where the last one ends.
    rows: Vec<usize>,
}

/// The connected parts of a grid's open pixels, or of its walls.
pub(crate) struct Regions {
    components: Components,
    /// Each run, with the index of its region in `regions`.
    runs: Vec<(Run, u32)>,
    pub(crate) regions: Vec<Region>,
}

/// One connected part.
#[derive(Clone, Copy)]
pub(crate) struct Region {
    pub(crate) pixels: u32,
    pub(crate) bounds: Bounds,
}

/// An upright rectangle: `left..right` by `top..bottom`.
#[derive(Clone, Copy)]
pub(crate) struct Bounds {
    left: u32,
    right: u32,
    top: u32,
    bottom: u32,
}

impl Run {
    pub(crate) fn at(pixel: Point) -> Self {
        Self { y: pixel.y, left: pixel.x, right: pixel.x + 1 }
    }

    pub(crate) fn pixels(self) -> impl DoubleEndedIterator<Item = Point> {
        (self.left..self.right).map(move |x| Point::new(x, self.y))
    }
}

impl Runs {
    pub(crate) fn of(grid: &Grid, open: bool) -> Self {
        let (mut all, mut rows) = (Vec::new(), vec![0]);
        let mut changes = Vec::new();
        for y in 0..grid.height() {
            let mut carry = 0;
            // One step past the row's end, so that its last run is closed.
            for x in (0..=grid.width()).step_by(64) {
                let word = row_word(grid, Point::new(x, y), open);
                changes.extend(ones(word ^ (word << 1 | carry)).map(|bit| x + bit as u32));
                carry = word >> 63;
            }
            all.extend(changes.as_chunks().0.iter().map(|&[left, right]| Run { y, left, right }));
            changes.clear();
            rows.push(all.len());
        }
        Self { all, rows }
    }

    /// The index of the run that holds a pixel, which may lie outside the grid.
    pub(crate) fn at(&self, pixel: Point) -> Option<usize> {
        let &[from, to, ..] = self.rows.get(pixel.y as usize..)? else { return None };
        let index = from + self.all[from..to].partition_point(|run| run.right <= pixel.x);
        (index < to && self.all[index].left <= pixel.x).then_some(index)
    }

    /// Visits the indices of each run and a run below it that touch. Neither index ever goes back.
    pub(crate) fn for_each_contact(&self, mut visit: impl FnMut(usize, usize)) {
        for &[mut above, middle, end] in self.rows.array_windows() {
            let mut below = middle;
            while above < middle && below < end {
                let (upper, lower) = (self.all[above], self.all[below]);
                if upper.left < lower.right && lower.left < upper.right {
                    visit(above, below);
                }
                above += usize::from(upper.right <= lower.right);
                below += usize::from(upper.right >= lower.right);
            }
        }
    }
}

impl Regions {
    /// Open pixels join by their sides; walls by their corners too, as a slanting line's do.
    pub(crate) fn of(grid: &Grid, open: bool) -> Self {
        let components = if open {
            Components::new(grid, Connectivity::Four)
        } else {
            let walls = Grid::from_row_words(grid.width(), grid.height(), |at| !grid.row_word(at));
            Components::new(&walls, Connectivity::Eight)
        };
        let (mut runs, mut regions) = (Vec::new(), Vec::<Region>::new());
        components.for_each_run(|y, columns, label| {
            let run = Run { y, left: columns.start, right: columns.end };
            if label as usize == regions.len() {
                regions.push(Region { pixels: 0, bounds: run.into() });
            }
            let region = &mut regions[label as usize];
            region.pixels += run.right - run.left;
            region.bounds = region.bounds.join(run.into());
            runs.push((run, label));
        });
        Self { components, runs, regions }
    }

    /// The index of the region that holds a pixel.
    pub(crate) fn at(&self, pixel: Point) -> Option<usize> {
        self.components.label(pixel).map(|label| label as usize)
    }

    /// The runs of the regions whose indices pass a test, in reading order.
    pub(crate) fn runs(&self, keep: impl Fn(usize) -> bool) -> impl Iterator<Item = Run> {
        self.runs.iter().filter(move |&&(_, label)| keep(label as usize)).map(|&(run, _)| run)
    }
}

impl Bounds {
    pub(crate) fn of(pixels: &[Point]) -> Option<Self> {
        pixels.iter().map(|&pixel| Self::from(Run::at(pixel))).reduce(Self::join)
    }

    pub(crate) fn join(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            right: self.right.max(other.right),
            top: self.top.min(other.top),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Wider by `margin` all round, but no wider than the grid.
    pub(crate) fn grown(self, margin: u32, grid: &Grid) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            right: grid.width().min(self.right + margin),
            top: self.top.saturating_sub(margin),
            bottom: grid.height().min(self.bottom + margin),
        }
    }

    pub(crate) fn corner(self) -> Point {
        Point::new(self.left, self.top)
    }

    pub(crate) fn width(self) -> u32 {
        self.right - self.left
    }

    pub(crate) fn height(self) -> u32 {
        self.bottom - self.top
    }

    /// The longer side.
    pub(crate) fn length(self) -> u32 {
        self.width().max(self.height())
    }

    pub(crate) fn runs(self) -> impl Iterator<Item = Run> {
        (self.top..self.bottom).map(move |y| Run { y, left: self.left, right: self.right })
    }
}

impl From<Run> for Bounds {
    fn from(run: Run) -> Self {
        Self { left: run.left, right: run.right, top: run.y, bottom: run.y + 1 }
    }
}

/// The grid with these runs opened.
pub(crate) fn opened(grid: &Grid, runs: impl IntoIterator<Item = Run>) -> Grid {
    combine(grid, runs, |word, mask| word | mask)
}

/// The grid with everything but these runs walled up.
pub(crate) fn cropped(grid: &Grid, runs: impl IntoIterator<Item = Run>) -> Grid {
    combine(grid, runs, |word, mask| word & mask)
}

/// Which of the 64 pixels from `first` rightwards are inside the grid and open, or else walls.
pub(crate) fn row_word(grid: &Grid, first: Point, open: bool) -> u64 {
    let word = grid.row_word(first);
    if open { word } else { !word & low_bits((grid.width() - first.x) as usize) }
}

fn combine(
    grid: &Grid,
    runs: impl IntoIterator<Item = Run>,
    merge: impl Fn(u64, u64) -> u64,
) -> Grid {
    let mut words = vec![0; grid.bits().words().len()];
    for run in runs {
        let mut from = grid.index(Point::new(run.left, run.y));
        let to = grid.index(Point::new(run.right, run.y));
        while from < to {
            let count = (to - from).min(64 - from % 64);
            words[from / 64] |= low_bits(count) << (from % 64);
            from += count;
        }
    }
    words.iter_mut().zip(grid.bits().words()).for_each(|(mask, &word)| *mask = merge(word, *mask));
    Grid::from_bits(grid.width(), grid.height(), Bits::from_words(words, grid.bits().len()))
}
