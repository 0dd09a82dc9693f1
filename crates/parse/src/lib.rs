//! Reads mazes from text and pictures, as people and online judges write them.
//!
//! ```
//! use mazeway_grid::Point;
//! use mazeway_parse::{Format, Options, read};
//!
//! let parsed = read("S.#\n#.G\n".as_bytes(), &Options::default())?;
//! assert_eq!(parsed.reading.format, Format::Characters);
//! assert_eq!(parsed.maze.goals, [Point::new(2, 1)]);
//! # Ok::<(), mazeway_parse::Error>(())
//! ```
//!
//! Text is never held whole. It passes through a small buffer (`source`); `detect` looks at the
//! first lines of a grid and picks one of the `forms`, which cuts the text into tokens (`token`) and
//! gives them to `cells`. That looks each up (`symbols`) and lets `fast` take all that repeats.

mod case;
mod cases;
mod cells;
mod detect;
mod ends;
mod error;
mod fast;
mod fields;
mod forms;
mod input;
mod lists;
mod options;
mod picture;
mod queries;
mod reading;
mod sample;
mod sheet;
mod size;
mod source;
mod symbols;
mod token;

pub use cases::Cases;
pub use error::{Error, Location};
use fearless_simd::Level;
pub use input::Input;
pub use options::{Axes, Base, Cell, Ends, Field, Format, Framing, Header, Options};
pub use queries::{Length, Queries, Query, queries};
pub use reading::{Origin, Parsed, Reading};

/// Reads the one maze of an input.
pub fn read<'a>(input: impl Into<Input<'a>>, options: &Options) -> Result<Parsed, Error> {
    let mut cases = cases(input, options);
    let first = cases.next().unwrap_or_else(|| Err(Error::new("the input holds no maze")))?;
    match cases.next().transpose()? {
        None => Ok(first),
        Some(_) => Err(Error::new("the input holds several mazes, where one is wanted")),
    }
}

/// Reads the cases of an input one by one, as [`Options::cases`] tells them apart.
pub fn cases<'a, 'i: 'a>(input: impl Into<Input<'i>>, options: &'a Options) -> Cases<'a> {
    Cases::new(input.into(), options, || Some(Level::new()))
}
