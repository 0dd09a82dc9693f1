//! A ROS occupancy map: a `map.yaml`, and the picture that it names. A pixel's occupancy is worked
//! out as the map server does it, and unknown space is wall.

use std::{collections::HashMap, io::Cursor};

use image::{DynamicImage, GenericImageView, ImageReader, Limits, Rgba};
use mazeway_grid::{Grid, MAX_SIDE, Maze, raw::Bits};
use yaml_rust2::parser::{Event, Parser};

use super::{damaged, read_whole};
use crate::{
    Options, WorldFrame,
    ends::MarkedMaze,
    error::{Error, Result},
    text::OpenNeighbour,
};

/// The limit on the picture, both as a file and decoded.
const MAX_PICTURE_MEBIBYTES: u64 = 256;

/// The scalars under each key at the top of a YAML file.
struct Keys(HashMap<String, Vec<String>>);

/// How a pixel becomes free space.
struct Rule {
    mode: Mode,
    negate: bool,
    free_below: f64,
    occupied_above: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Between the thresholds is unknown.
    Trinary,
    /// Between the thresholds is partly occupied, and transparent is unknown.
    Scale,
    /// A pixel's value is a percentage, and above 100 is unknown.
    Raw,
}

pub(super) fn read(
    file: &[u8],
    options: &Options,
    open: Option<OpenNeighbour>,
) -> Result<MarkedMaze> {
    let keys = Keys::parse(&String::from_utf8_lossy(file))?;
    let (name, rule) = (keys.text("image")?, Rule::new(&keys, options)?);
    let ([resolution], [x, y, yaw]) = (keys.numbers("resolution")?, keys.numbers("origin")?);
    if resolution <= 0.0 {
        return Err(unreadable("its resolution must be above 0"));
    }
    let open = open.ok_or_else(|| {
        Error::new(format!(
            "this ROS map needs the picture {name:.200?}, and no other file can be opened here"
        ))
    })?;
    let picture =
        open(name).map_err(Error::from).and_then(|file| read_whole(file, MAX_PICTURE_MEBIBYTES));
    let picture = picture.and_then(|file| decode(&file)).map_err(|error| Error {
        message: format!("its picture {name:.200?}: {}", error.message),
        ..error
    })?;
    let (width, height) = Grid::check_size(picture.width().into(), picture.height().into())?;
    let grid = Grid::from_bits(width, height, rule.free_space(&picture));
    let world = Some(WorldFrame { resolution, origin: [x, y], yaw, width, height });
    // The edge of a robot's map is no outer wall, so it has no gaps.
    Ok(MarkedMaze { world, gaps: Some(Vec::new()), ..MarkedMaze::new(Maze::without_ends(grid)) })
}

fn decode(file: &[u8]) -> Result<DynamicImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(MAX_PICTURE_MEBIBYTES << 20);
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    reader.limits(limits);
    reader.decode().map_err(|error| damaged("file", error))
}

impl Rule {
    fn new(keys: &Keys, options: &Options) -> Result<Self> {
        let word = |key, default| keys.text(key).unwrap_or(default).to_lowercase();
        let mode = match &*word("mode", "trinary") {
            "trinary" => Mode::Trinary,
            "scale" => Mode::Scale,
            "raw" => Mode::Raw,
            _ => return Err(unreadable("its mode must be trinary, scale or raw")),
        };
        let negate = match &*word("negate", "0") {
            "0" | "false" | "no" => false,
            "1" | "true" | "yes" => true,
            _ => return Err(unreadable("its negate must be 0 or 1")),
        };
        let ([free_below], [occupied_above]) =
            (keys.numbers("free_thresh")?, keys.numbers("occupied_thresh")?);
        let Some(threshold) = options.threshold else {
            return Ok(Self { mode, negate, free_below, occupied_above });
        };
        let darkness = 1.0 - (f64::from(threshold) - 0.5) / 255.0;
        Ok(Self { mode: Mode::Trinary, negate, free_below: darkness, occupied_above: darkness })
    }

    /// Whether a pixel is free, given the mean of its channels from 0 to 255.
    fn is_free(&self, mean: f64) -> bool {
        let occupancy = if self.negate { mean } else { 255.0 - mean } / 255.0;
        match self.mode {
            Mode::Trinary => occupancy < self.free_below && occupancy <= self.occupied_above,
            Mode::Scale => occupancy <= self.occupied_above,
            Mode::Raw => mean.round() / 100.0 <= self.occupied_above.min(1.0),
        }
    }

    fn free_space(&self, picture: &DynamicImage) -> Bits {
        let mut bits = Bits::default();
        if let Some(greys) = picture.as_luma8() {
            // The rule has one threshold, so the free greys are a range.
            let mut free = (0..=u8::MAX).filter(|&grey| self.is_free(grey.into()));
            let first = free.next();
            let range = first.map_or((1, 0), |first| (first, free.next_back().unwrap_or(first)));
            for greys in greys.chunks(64) {
                let mut flags = [0; 64];
                for (flag, &grey) in flags.iter_mut().zip(greys) {
                    *flag = u8::from((range.0 <= grey) & (grey <= range.1));
                }
                // The multiplication gathers the low bits of eight bytes in the highest one.
                let pack =
                    |&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                let word =
                    flags.as_chunks().0.iter().rev().fold(0, |word, it| word << 8 | pack(it));
                bits.push(word, greys.len());
            }
            return bits;
        }
        let averages_alpha = self.mode == Mode::Trinary && picture.has_alpha();
        for (_, _, Rgba([colour @ .., alpha])) in picture.pixels() {
            let sum: f64 = colour.map(f64::from).iter().sum();
            let mean = if averages_alpha { (sum + f64::from(alpha)) / 4.0 } else { sum / 3.0 };
            bits.push(
                (self.is_free(mean) && (self.mode != Mode::Scale || alpha == u8::MAX)).into(),
                1,
            );
        }
        bits
    }
}

impl Keys {
    /// It builds no tree, so aliases and deep nesting cannot make a small file large.
    fn parse(text: &str) -> Result<Self> {
        let (mut parser, mut keys) = (Parser::new_from_str(text), HashMap::new());
        let (mut depth, mut key, mut values) = (0, None, Vec::new());
        loop {
            match parser.next_token().map_err(unreadable)?.0 {
                Event::DocumentEnd | Event::StreamEnd => return Ok(Self(keys)),
                Event::MappingStart(..) | Event::SequenceStart(..) => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(text, ..) if depth == 1 && key.is_none() => {
                    key = Some(text);
                    continue;
                }
                Event::Scalar(text, ..) => values.push(text),
                _ => {}
            }
            if depth == 1 {
                keys.extend(key.take().zip(Some(std::mem::take(&mut values))));
            }
        }
    }

    fn text(&self, key: &str) -> Result<&str> {
        match self.0.get(key).map(Vec::as_slice) {
            Some([text]) if !text.is_empty() => Ok(text),
            _ => Err(unreadable(format!("it needs a value for `{key}`"))),
        }
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<[f64; N]> {
        let number = |text: &String| text.parse().ok().filter(|it: &f64| it.is_finite());
        let numbers =
            self.0.get(key).and_then(|it| it.iter().map(number).collect::<Option<Vec<_>>>());
        let count = mazeway_grid::counted(N, "number");
        numbers
            .and_then(|it| it.try_into().ok())
            .ok_or_else(|| unreadable(format!("it needs {count} for `{key}`")))
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    damaged("ROS map", cause)
}
