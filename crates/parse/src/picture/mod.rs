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
mod tones;
mod trial;

use std::{io::Read, sync::Arc};

use image::ImageFormat;
use mazeway_grid::{Frame, Grid, Maze, Point};

use self::{
    outline::Outline,
    runs::{Runs, cropped},
    tones::Tones,
    trial::Trial,
};
use crate::{
    Ends, Options,
    ends::{Found, settle},
    error::{Error, Result},
};

/// The thresholds that are tried, in eighths of the way from ink to paper.
const HALFWAY: u16 = 4;
const FAINTER: [u16; 3] = [5, 6, 7];
/// A line paler than this may be a watermark, so it is no wall if it leaves no route at all.
const FAINTEST_BARRIER: u16 = 6;

/// Whether a file that begins with these bytes is a picture.
pub(crate) fn is_picture(head: &[u8]) -> bool {
    // Letters alone could begin a title or a row, so look at what follows them too.
    match image::guess_format(head) {
        Ok(ImageFormat::Png | ImageFormat::Jpeg) => true,
        // These are refused by name.
        Ok(ImageFormat::Gif | ImageFormat::Tiff | ImageFormat::WebP) => true,
        Ok(ImageFormat::Bmp) => head.get(16..18) == Some(&[0, 0]),
        Ok(ImageFormat::Pnm) => {
            let rest = head[2..].trim_ascii_start();
            rest.len() < head.len() - 2 && matches!(rest, [b'#' | b'1'..=b'9', ..])
        }
        _ => false,
    }
}

pub(crate) fn read(mut input: impl Read, options: &Options) -> Result<Found> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes)?;
    let picture = Picture::new(bytes.into(), options)?;
    let found = match options.threshold {
        Some(threshold) => picture.read_at(threshold),
        None => picture.read_steadily(),
    };
    let found = found.ok_or_else(|| {
        Error::new("the picture has no walls: nothing in it is dark").mend(
            "raise --threshold if they are faint, or give --wall light if they are the light part",
        )
    })?;
    if picture.looks_inverted(&found) {
        return Err(Error::new("the picture is mostly dark, and no light floor joins its marks")
            .mend("give --wall light if the dark is floor, or else --wall dark"));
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
    let walls = found.wall.as_deref().unwrap_or_default();
    Error::new(format!(
        "the ends are unclear: the picture has {marks}, and {gaps} in its outer wall"
    ))
    .mend(format!(
        "give --from X,Y and --to X,Y; or, if its walls are not what is {walls}, \
             --threshold or --wall light"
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
        let light_walls = match options.symbols.wall.first().map(String::as_str) {
            Some("light" | "white") => true,
            Some("dark" | "black") | None => false,
            Some(other) => {
                return Err(Error::new(format!("a picture has no symbol {other:?}"))
                    .mend("give --wall dark or --wall light"));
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

    /// Reads halfway between ink and paper, unless the route then passes through a fainter wall.
    fn read_steadily(&self) -> Option<Found> {
        let (ink, paper) = self.tones.range();
        let level = |eighths: u16| ink + (u16::from(paper - ink) * eighths).div_ceil(8) as u8;
        let mut best = self.read_at(level(HALFWAY));
        let faintest = self.tones.floor(level(FAINTER[2]));
        if faintest == self.tones.floor(level(HALFWAY)) {
            return best;
        }
        let mut trial = best.as_ref().and_then(|found| self.trial(found));
        if trial.as_ref().is_some_and(|trial| trial.survives(&faintest)) {
            return best;
        }
        for eighths in FAINTER {
            let (threshold, floor) = (level(eighths), self.tones.floor(level(eighths)));
            if trial.as_ref().is_some_and(|trial| trial.survives(&floor)) {
                continue;
            }
            let wall =
                format!("{} so that faint ones hold (see --threshold)", self.wall(threshold));
            let afresh =
                self.read_at(threshold).and_then(|found| Some((self.trial(&found)?, found)));
            // Where the threshold eats into the paper, specks make gaps with a few steps between.
            let afresh = afresh.filter(|(next, _)| trial.is_some() || next.is_long());
            if let Some((next, found)) = afresh {
                (best, trial) = (Some(Found { wall: Some(wall), ..found }), Some(next));
            } else if let (Some(found), Some(last)) = (&best, &trial) {
                let found = Found { wall: Some(wall), ..narrowed(found, &floor) };
                if let Some(next) = self.trial(&found) {
                    (best, trial) = (Some(found), Some(next));
                } else if eighths <= FAINTEST_BARRIER && last.is_barred(&found.maze.grid) {
                    return Some(found);
                }
            }
        }
        best
    }

    fn read_at(&self, threshold: u8) -> Option<Found> {
        let floor = self.tones.floor(threshold);
        let [green, red] = &self.marks;
        let ends = [(&self.options.from, green), (&self.options.to, red)]
            .map(|(given, mark)| if given.is_empty() { &mark[..] } else { &given[..] });
        let mut outline = match self.cells {
            true => Outline::whole(floor, ends),
            false => Outline::find(&floor, ends)?,
        };
        for mark in &self.marks {
            outline.gap_at(mark).map(|gap| outline.gaps.remove(gap));
        }
        let frame = Frame::Picture(self.bytes.clone());
        let maze = Maze { grid: outline.grid, starts: green.clone(), goals: red.clone(), frame };
        Some(Found { maze, gaps: Some(outline.gaps), wall: Some(self.wall(threshold)) })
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
        (!self.cells && self.options.symbols.wall.is_empty())
            && self.marks.iter().all(|mark| !mark.is_empty())
            && (2 * marked..grid.bits().len() as u64 / 4)
                .contains(&self.tones.floor(u8::MAX / 2).open_count())
            && self.trial(found).is_none()
    }

    /// The maze with its ends, and a route between them. Every command gets the same threshold,
    /// whether it needs ends or not.
    fn trial(&self, found: &Found) -> Option<Trial> {
        let mut found = found.clone();
        settle(&mut found, &Options { ends: Ends::Detect, ..self.options.clone() }).ok()?;
        Trial::of(found.maze)
    }
}

/// The same outline and gaps on less floor, where noise or a barrier keeps them from being found.
fn narrowed(found: &Found, floor: &Grid) -> Found {
    let mut found = found.clone();
    found.maze.grid = cropped(floor, Runs::of(&found.maze.grid, true).all);
    if let Some(gaps) = &mut found.gaps {
        gaps.iter_mut().for_each(|gap| gap.retain(|&pixel| floor.is_open(pixel)));
        gaps.retain(|gap| !gap.is_empty());
    }
    found
}
