//! Pictures: PNG, JPEG, BMP and PGM.
//!
//! ```text
//! bytes ─decode→ pixels ─tones, marks→ tones ─threshold→ floor ─outline→ maze and gaps
//!                                                  ↑                          │
//!                                                  └──────────trial───────────┘
//! ```

mod decode;
mod hull;
mod lighting;
mod marks;
mod outline;
mod runs;
#[cfg(test)]
mod tests;
mod threshold;
mod tones;
mod trial;

use std::{io::Read, sync::Arc};

use mazeway_grid::{Frame, Maze, Point};

pub(crate) use self::decode::is_picture;
use self::{outline::Outline, tones::Tones, trial::Trial};
use crate::{
    Ends, Options,
    ends::{Found, settle},
    error::{Error, Result},
};

pub(crate) fn read(mut input: impl Read, options: &Options) -> Result<Found> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let picture = Picture::new(bytes.into(), options)?;
    let found = match options.threshold {
        Some(threshold) => picture.read_at(threshold),
        None => threshold::read_steadily(&picture),
    };
    let found = found.ok_or_else(|| {
        Error::new("the picture has no walls: nothing in it is dark").help(
            "raise --threshold if they are faint, or give --wall light if they are the light part",
        )
    })?;
    if picture.looks_inverted(&found) {
        return Err(Error::new("the picture is mostly dark, and no light floor joins its marks")
            .help("give --wall light if the dark is floor, or else --wall dark"));
    }
    if options.ends == Ends::Detect && settle(&mut found.clone(), options).is_err() {
        return Err(no_ends(&found));
    }
    Ok(found)
}

/// Why the ends cannot be settled, in the terms of a picture.
fn no_ends(found: &Found) -> Error {
    let marks = match (found.maze.starts.is_empty(), found.maze.goals.is_empty()) {
        (true, true) => "no green or red mark",
        (true, false) => "a red mark but no green one",
        (false, _) => "a green mark but no red one",
    };
    let gaps = match found.gaps.as_deref().unwrap_or_default() {
        [] => "no free gap".into(),
        [gap] => format!("one gap, at {},", gap[gap.len() / 2]),
        gaps => format!("{} gaps", gaps.len()),
    };
    let cause =
        format!("the ends are unclear: the picture has {marks}, and {gaps} in its outer wall");
    let walls = found.wall.as_deref().unwrap_or_default();
    Error::new(cause).help(format!(
        "give --from X,Y and --to X,Y; or, unless its walls are {walls}, --threshold or --wall light"
    ))
}

/// A picture whose threshold is still open.
struct Picture<'a> {
    bytes: Arc<[u8]>,
    options: &'a Options,
    tones: Tones,
    marks: [Vec<Point>; 2],
    light_walls: bool,
    /// Whether it is known to have a pixel for each cell and no margin.
    cells: bool,
}

impl<'a> Picture<'a> {
    fn new(bytes: Arc<[u8]>, options: &'a Options) -> Result<Self> {
        let light_walls = match options.wall.first().map(String::as_str) {
            Some("light" | "white") => true,
            Some("dark" | "black") | None => false,
            Some(other) => {
                return Err(Error::new(format!("a picture has no symbol {other:?}"))
                    .help("give --wall dark or --wall light"));
            }
        };
        let image = decode::decode(&bytes)?;
        // Mazeway puts this empty chunk after the palette of the PNGs that `convert` writes.
        let cells = memchr::memmem::find(&bytes[..bytes.len().min(128)], b"\0\0\0\0ceLL").is_some();
        let (mut tones, colours) = Tones::of(image, light_walls);
        lighting::even_out(&mut tones);
        let marks = colours.map(|colours| marks::take_marks(colours, &mut tones, cells));
        Ok(Self { bytes, options, tones, marks: marks.unwrap_or_default(), light_walls, cells })
    }

    /// The maze at one threshold, if there are any walls at it.
    fn read_at(&self, threshold: u8) -> Option<Found> {
        let mut floor = self.tones.floor(threshold);
        // A mark has the paper's tone, but is floor even at a threshold above that.
        self.marks.iter().flatten().for_each(|&pixel| floor.set_open(pixel, true));
        let [green, red] = &self.marks;
        let ends = [(&self.options.from, green), (&self.options.to, red)]
            .map(|(given, mark)| if given.is_empty() { &mark[..] } else { &given[..] });
        let mut outline = match self.cells {
            true => Outline::whole(floor, ends),
            false => Outline::find(&floor, ends)?,
        };
        for mark in &self.marks {
            if let Some(gap) = outline.gap_at(mark) {
                outline.gaps.remove(gap);
            }
        }
        let frame = Frame::Pixels;
        let maze = Maze { grid: outline.grid, starts: green.clone(), goals: red.clone(), frame };
        Some(Found {
            maze,
            gaps: Some(outline.gaps),
            wall: Some(self.wall(threshold)),
            picture: Some(self.bytes.clone()),
        })
    }

    fn wall(&self, threshold: u8) -> String {
        match self.light_walls {
            true => format!("lighter than {}", u8::MAX - threshold),
            false => format!("darker than {threshold}"),
        }
    }

    /// Whether the marks are shut in by a darkness that is more likely the floor.
    fn looks_inverted(&self, found: &Found) -> bool {
        let (grid, marked) = (&found.maze.grid, self.marks.concat().len() as u64);
        (!self.cells && self.options.wall.is_empty())
            && self.marks.iter().all(|mark| !mark.is_empty())
            && (2 * marked..grid.bits().len() as u64 / 4)
                .contains(&self.tones.floor(u8::MAX / 2).open_count())
            && Trial::of(found, self.options).is_none()
    }
}
