//! Seeing what `solve` does: `--draw`, `--animate`, `--trace`, and the maze under a summary.

mod player;
mod window;

use std::{
    ffi::OsString,
    io::{self, Write},
    path::PathBuf,
};

use clap::{
    Args, ValueHint,
    builder::{OsStringValueParser, TypedValueParser},
};
use mazeway::{
    DrawOptions, DrawingFormat, InputError, Instance, Path,
    draw::Screen,
    format::{EventFormat, Printer},
};

use crate::{
    failure::{Failure, note},
    input::Input,
    output::save,
};
use player::Player;
pub(crate) use window::stdout_window;

#[derive(Args)]
#[command(next_help_heading = "Seeing it")]
pub(crate) struct ShowFlags {
    /// Draw the maze and its path as .svg or .png, or the running search as .gif
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath,
        value_parser = OsStringValueParser::new().try_map(Drawing::new))]
    draw: Option<Drawing>,
    /// Colour the floor by its distance from the start
    #[arg(long)]
    shade: bool,
    /// Play the search in the terminal. Space pauses, the arrow keys step, q skips to the answer
    #[arg(long)]
    animate: bool,
    /// How fast --animate and a .gif play: 2 is twice as fast, 0.5 half
    #[arg(long, value_name = "FACTOR", default_value = "1", value_parser = speed)]
    speed: f64,
    /// Print each visit and each backtrack before the answer; as JSON with --print json
    #[arg(long)]
    trace: bool,
}

/// A file to draw in.
#[derive(Clone)]
struct Drawing {
    path: PathBuf,
    format: DrawingFormat,
}

impl ShowFlags {
    /// Refuses what cannot be shown, before any maze is read.
    pub(crate) fn check(&self, files: &[Input]) -> Result<(), Failure> {
        if (self.draw.is_some() || self.animate || self.trace) && files.len() > 1 {
            return Err(Failure::new("--draw, --animate and --trace show one maze: name one file"));
        }
        if self.animate {
            Player::new()?;
        }
        Ok(())
    }

    /// Traces, animates and draws one case, as far as the flags ask.
    pub(crate) fn show(
        &self,
        file: &Input,
        instance: &Instance,
        path: Option<&Path>,
        json: bool,
        out: &mut Printer<impl Write>,
    ) -> Result<(), Failure> {
        match &self.draw {
            Some(Drawing { path: target, format }) if instance.case == 1 => {
                // A question such as "is there a path?" is answered without one.
                let found = path.is_none().then(|| instance.solve().ok().flatten()).flatten();
                save(target, &[file], |out| {
                    instance.write_drawing(path.or(found.as_ref()), *format, &self.options(), out)
                })?;
            }
            Some(_) if instance.case == 2 => note("note: --draw shows the first case only"),
            _ => {}
        }
        if self.animate {
            out.flush()?;
            let player = Player::new()?;
            player.play(&instance.record(Screen::Terminal(player.window))?, self.speed)?;
        }
        if self.trace {
            instance.write_trace(if json { EventFormat::Json } else { EventFormat::Text }, out)?;
        }
        Ok(())
    }

    /// If standard output is a terminal, shows the maze there or says how to see it.
    pub(crate) fn view(
        &self,
        instance: &Instance,
        path: Option<&Path>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        // The summary and the next prompt stay in sight.
        let Some(window) = stdout_window(4) else { return Ok(()) };
        if window.fits(&instance.maze) {
            let lines = instance.with_scene(path, &self.options(), |scene| scene.lines(window));
            lines.iter().flatten().try_for_each(|line| writeln!(out, "{line}"))
        } else if self.draw.is_none() {
            writeln!(out, "too large for this window: see it with --draw solved.png")
        } else {
            Ok(())
        }
    }

    fn options(&self) -> DrawOptions {
        DrawOptions { shade: self.shade, speed: self.speed }
    }
}

impl Drawing {
    fn new(name: OsString) -> Result<Self, InputError> {
        let path = PathBuf::from(name);
        Ok(Self { format: DrawingFormat::of_file(&path)?, path })
    }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.01..=1000.0).contains(speed));
    speed.ok_or("a speed is a number from 0.01 to 1000")
}
