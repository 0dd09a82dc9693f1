//! Runs the searches that a drawing, an animation or a trace needs.

use std::io::{self, Write};

use mazeway_draw::{Animation, Scene, Screen, Shading, write_gif};
use mazeway_format::{EventFormat, Printer, write_event};
use mazeway_grid::{Event, Help, InputError, Moves, Path, Search, Setting, named_enum};
use mazeway_parse::Picture;
use serde::{Deserialize, Serialize};

use crate::{Instance, Result};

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
    /// Whether to colour the floor by its distance from the start.
    pub shade: bool,
    /// How fast an animation plays: 2 is twice the usual speed.
    pub speed: f64,
}

impl Instance {
    /// Draws the maze and a path in a file whose name ends in `.svg`, `.png` or `.gif`.
    #[cfg(any(unix, windows))]
    pub fn draw(&self, path: Option<&Path>, file: impl AsRef<std::path::Path>) -> Result<()> {
        let format = DrawingFormat::of_file(file.as_ref())?;
        crate::save(file, |out| self.write_drawing(path, format, &DrawOptions::default(), out))
    }

    /// Draws the maze and a path. A GIF shows the search instead, which finds its own path.
    pub fn write_drawing(
        &self,
        path: Option<&Path>,
        format: DrawingFormat,
        options: &DrawOptions,
        out: &mut dyn Write,
    ) -> Result<()> {
        Ok(match format {
            DrawingFormat::Svg => self.with_scene(path, options, |scene| scene.write_svg(out)),
            DrawingFormat::Png => self.with_scene(path, options, |scene| scene.write_png(out)),
            DrawingFormat::Gif => write_gif(&[self.record(Screen::Gif)?], options.speed, out),
        }?)
    }

    /// Hands `draw` the still picture. With no path, it shows the cells that the start can reach.
    pub fn with_scene<T>(
        &self,
        path: Option<&Path>,
        options: &DrawOptions,
        draw: impl FnOnce(Scene) -> T,
    ) -> T {
        let distances = options.shade.then(|| mazeway_solve::distances(&self.maze, &self.rules));
        let shading = if let Some(distances) = &distances {
            Shading::by_distance(distances)
        } else if path.is_none() {
            Shading::Reach(&mazeway_solve::reach(&self.maze, &self.rules))
        } else {
            Shading::None
        };
        let pixels = self.picture.as_ref().map(Picture::pixels);
        draw(Scene { maze: &self.maze, picture: pixels.as_deref(), path, shading })
    }

    /// Records the textbook search, to be played back on a screen.
    pub fn record(&self, screen: Screen) -> Result<Animation<'_>> {
        self.validate_traceable()?;
        let pixels = self.picture.as_ref().map(Picture::pixels);
        let picture = pixels.as_deref();
        Ok(Animation::record(&self.maze, picture, self.traced_search(), screen, |observe| {
            self.trace(observe)
        }))
    }

    /// Writes each visit and each backtrack of the textbook search on a line.
    pub fn write_trace(&self, format: EventFormat, out: &mut Printer<impl Write>) -> Result<()> {
        self.validate_traceable()?;
        let mut written: io::Result<()> = Ok(());
        self.trace(|event| {
            if written.is_ok() {
                written = write_event(event, format, out);
            }
        });
        Ok(written?)
    }

    /// With no costs, the cheapest path is that of breadth-first search.
    fn traced_search(&self) -> Search {
        if self.search == Search::Dfs { Search::Dfs } else { Search::Bfs }
    }

    fn trace(&self, observe: impl FnMut(Event)) -> Option<Path> {
        mazeway_solve::trace(&self.maze, &self.rules, self.search, observe)
    }

    fn validate_traceable(&self) -> Result<(), InputError> {
        if self.rules.moves != Moves::Octile {
            return Ok(());
        }
        let message =
            "the searches that can be watched count every move as 1, so they refuse octile moves";
        Err(InputError::new(message).help(Help::set(Setting::Moves, Moves::Eight)))
    }
}

impl DrawingFormat {
    /// The format that a file's extension names.
    pub fn of_file(file: &std::path::Path) -> Result<Self, InputError> {
        let format = file.extension().and_then(|extension| extension.to_str()?.parse().ok());
        format.ok_or_else(|| InputError::new("the name must end in .svg, .png or .gif"))
    }
}

impl Default for DrawOptions {
    fn default() -> Self {
        Self { shade: false, speed: 1.0 }
    }
}
