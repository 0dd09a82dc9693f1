//! A decoded picture, which can be scanned for a maze at any threshold.

use mazeway_grid::{Frame, InputError, Maze, Point};

use crate::{decode::decode, lighting, marks, outline::Outline, tones::Tones, trial::Trial};

/// What the caller knows about a picture. The default detects everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options<'a> {
    /// Whether the walls are lighter than the floor. Left out, they are taken to be darker.
    pub light_walls: Option<bool>,
    /// The brightness below which a pixel is wall.
    pub threshold: Option<u8>,
    /// The starts and the goals that replace the picture's own.
    pub ends: [&'a [Point]; 2],
    /// Whether unclear ends are an error.
    pub needs_ends: bool,
}

/// The maze in a picture.
#[derive(Clone, Debug)]
pub struct Scan {
    /// Its starts are the pixels of the green mark, and its goals those of the red one.
    pub maze: Maze,
    /// The pixels of each unmarked gap in the outer wall, in reading order.
    pub gaps: Vec<Vec<Point>>,
    /// The tones that count as wall, such as "darker than 128".
    pub wall: String,
}

pub(crate) struct Scanner<'a> {
    options: Options<'a>,
    with_ends: &'a dyn Fn(&Scan) -> Option<Maze>,
    pub(crate) tones: Tones,
    marks: [Vec<Point>; 2],
    /// Whether the picture is known to have a pixel for each cell and no margin.
    cells: bool,
}

impl<'a> Scanner<'a> {
    pub(crate) fn new(
        file: &[u8],
        options: Options<'a>,
        with_ends: &'a dyn Fn(&Scan) -> Option<Maze>,
    ) -> Result<Self, InputError> {
        // Mazeway puts this empty chunk after the palette of the PNGs that `convert` writes.
        let cells = memchr::memmem::find(&file[..file.len().min(128)], b"\0\0\0\0ceLL").is_some();
        let (mut tones, colours) = Tones::of(decode(file)?, options.light_walls == Some(true));
        lighting::even_out(&mut tones);
        let marks = colours.map(|colours| marks::take_marks(colours, &mut tones, cells));
        Ok(Self { options, with_ends, tones, marks: marks.unwrap_or_default(), cells })
    }

    /// The maze at one threshold, if there are any walls at it.
    pub(crate) fn scan_at(&self, threshold: u8) -> Option<Scan> {
        let mut floor = self.tones.floor(threshold);
        // A mark has the paper's tone, but is floor even at a threshold above that.
        self.marks.iter().flatten().for_each(|&pixel| floor.set_open(pixel, true));
        let ends = [0, 1].map(|end| match self.options.ends[end] {
            [] => &self.marks[end][..],
            given => given,
        });
        let mut outline = match self.cells {
            true => Outline::whole(floor, ends),
            false => Outline::find(&floor, ends)?,
        };
        for mark in &self.marks {
            if let Some(gap) = outline.gap_at(mark) {
                outline.gaps.remove(gap);
            }
        }
        let [starts, goals] = self.marks.clone();
        let maze = Maze { grid: outline.grid, starts, goals, frame: Frame::Pixels, costs: None };
        Some(Scan { maze, gaps: outline.gaps, wall: self.wall(threshold) })
    }

    /// Looks for ends even if the caller needs none, so that every command reads a picture alike.
    pub(crate) fn trial(&self, scan: &Scan) -> Option<Trial> {
        Trial::of((self.with_ends)(scan)?)
    }

    pub(crate) fn wall(&self, threshold: u8) -> String {
        match self.options.light_walls {
            Some(true) => format!("lighter than {}", u8::MAX - threshold),
            _ => format!("darker than {threshold}"),
        }
    }

    /// Whether the marks are enclosed by a dark area that is more likely the floor.
    pub(crate) fn looks_inverted(&self, scan: &Scan) -> bool {
        let (grid, marked) = (&scan.maze.grid, self.marks.concat().len() as u64);
        (!self.cells && self.options.light_walls.is_none())
            && self.marks.iter().all(|mark| !mark.is_empty())
            && (2 * marked..grid.bits().len() as u64 / 4)
                .contains(&self.tones.floor(u8::MAX / 2).open_count())
            && self.trial(scan).is_none()
    }
}
