//! What the numbers in front of a grid say about its size.

use mazeway_grid::{Grid, Help, Setting};

use crate::{
    Header,
    error::{Error, Result, counted},
};

/// A size that [`Grid::check_size`] has passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Size {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// The number of levels, which share the height equally, if a field gave it.
    pub(crate) levels: Option<u32>,
    /// The order in which the sides were written.
    pub(crate) header: Header,
    /// Whether the header was only detected, so that the rows decide its order.
    pub(crate) detected: bool,
}

impl Size {
    /// A size whose order is known.
    pub(crate) fn new(width: u64, height: u64, header: Header) -> Result<Self> {
        let (width, height) = Grid::check_size(width, height)?;
        Ok(Self { width, height, levels: None, header, detected: false })
    }

    /// It cannot overflow, because `MAX_CELLS` depends on the width of `usize`.
    pub(crate) fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// This size, transposed if its order is undecided, such that its rows have this width.
    pub(crate) fn with_width(self, width: usize) -> Option<Self> {
        let turned =
            Self { width: self.height, height: self.width, header: self.swapped(), ..self };
        let sizes = [Some(self), self.detected.then_some(turned)];
        sizes.into_iter().flatten().find(|size| size.width as usize == width)
    }

    /// Checks this size against the grid that followed it, and returns the order of its sides.
    pub(crate) fn confirm(self, width: u32, height: u32) -> Result<Header> {
        match self.with_width(width as usize) {
            Some(size) if size.height == height => Ok(size.header),
            _ if (width, height) == (self.height, self.width) => Err(self.swapped_error()),
            _ => Err(self.mismatch(&format!("the grid has {}", shape(height, width)))),
        }
    }

    pub(crate) fn mismatch(self, found: &str) -> Error {
        let Self { width, height, .. } = self;
        if !self.detected {
            let says = if self.header == Header::None { "the size is" } else { "the header says" };
            return Error::new(format!("{says} {}, but {found}", shape(height, width)));
        }
        Error::new(format!("the header says {height} by {width}, but {found}"))
            .help(
                Help::set(Setting::Header, Header::None)
                    .when("if those numbers are a row of cells"),
            )
            .help(
                Help::choose(Setting::Profile)
                    .when("if the file holds more than a size and a grid"),
            )
    }

    pub(crate) fn swapped_error(self) -> Error {
        let error = self.mismatch(&format!("there are {} rows of {}", self.width, self.height));
        if self.header == Header::None || self.levels.is_some() {
            return error;
        }
        error.help(Help::set(Setting::Header, self.swapped()).when("if the rows are right"))
    }

    fn swapped(self) -> Header {
        if self.header == Header::RowsCols { Header::WidthHeight } else { Header::RowsCols }
    }
}

fn shape(height: u32, width: u32) -> String {
    format!("{} of {}", counted(height, "row"), counted(width, "cell"))
}
