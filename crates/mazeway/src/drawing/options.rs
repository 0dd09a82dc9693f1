//! The formats and the options of a drawing.

use mazeway_draw::Numbers;
use mazeway_grid::{InputError, named_enum};
use serde::{Deserialize, Serialize};

named_enum! {
    /// A file format to draw in.
    pub enum DrawingFormat {
        /// The maze and its path, as vector graphics.
        Svg = "svg",
        /// The maze and its path, as pixels.
        Png = "png",
        /// The running search.
        Gif = "gif",
    }
}

/// How to draw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DrawOptions {
    /// Whether to colour the cells that the search visited, by their distance from the start.
    /// [`Search::Cheapest`](crate::Search::Cheapest) is no one search, and colours all within reach.
    pub shade: bool,
    /// What to write in each cell that the search visited. It also shades them, and adds axes.
    pub numbers: Option<Numbers>,
    /// How fast an animation plays: 2 is twice the usual speed.
    pub speed: f64,
}

impl DrawingFormat {
    /// The format that a file's extension names.
    pub fn of_file(file: &std::path::Path) -> Result<Self, InputError> {
        let format = file.extension().and_then(|extension| extension.to_str()?.parse().ok());
        format.ok_or_else(|| InputError::new("the name must end in .svg, .png or .gif"))
    }
}

impl DrawOptions {
    pub(super) fn check(&self, format: DrawingFormat) -> Result<(), InputError> {
        if self.numbers.is_some() && format == DrawingFormat::Gif {
            let error = InputError::new("only a still drawing has numbers in its cells");
            return Err(error.help("draw it as .png or .svg"));
        }
        Ok(())
    }
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { shade: false, numbers: None, speed: 1.0 }
    }
}
