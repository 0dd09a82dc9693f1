//! An unsolved maze, drawn as a puzzle to print.

use std::io::Write;

use mazeway_draw::Scene;
use mazeway_format::MazeFormat;
use mazeway_grid::{Frame, InputError, Question};

use super::DrawingFormat;
use crate::{Instance, OutputFormat, Result};

/// A PNG gives each position five pixels each way, so this many make a hundred million pixels.
const MAX_PNG_SIDE: u32 = 2001;

impl Instance {
    /// Draws the maze with no path, black on white and 18 cm long, as SVG or PNG. An arrow points in at
    /// a start on the edge, and out at a goal.
    pub fn write_printable(&self, format: DrawingFormat, out: &mut dyn Write) -> Result<()> {
        let (view, grid) = (self.view(Question::Path)?, &self.maze.grid);
        let scene = Scene { for_print: true, ..view.scene() };
        let is_large = grid.width().max(grid.height()) > MAX_PNG_SIDE;
        let refusal = match format {
            DrawingFormat::Svg => return Ok(scene.write_svg(out)?),
            DrawingFormat::Png if is_large && self.maze.frame != Frame::Pixels => InputError::new(
                format!("a PNG to print has at most {MAX_PNG_SIDE} cells and walls a side"),
            )
            .help("name a .svg file"),
            DrawingFormat::Png => return Ok(scene.write_png(out)?),
            DrawingFormat::Gif => InputError::new("a GIF shows a search, and not an unsolved maze")
                .help("name a .svg or .png file"),
        };
        Err(refusal.into())
    }

    /// The same maze with thin walls between its cells. It is an error unless it is a lattice of
    /// cells and walls already.
    pub fn with_thin_walls(&self) -> Result<Self> {
        Ok(OutputFormat::Text(MazeFormat::Walls).fit(&self.maze)?.maze().clone().into())
    }
}
