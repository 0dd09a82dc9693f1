//! Seeing what `solve` does: `--draw`, `--animate`, `--trace`, and the maze under a summary.

mod player;
mod window;

use std::{ffi::OsString, io::Write, path::PathBuf};

use clap::{
    Args, ValueHint,
    builder::{OsStringValueParser, TypedValueParser},
};
use mazeway::{
    DrawOptions, DrawingFormat, InputError, Instance, Path, Question,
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
        question: Question,
        path: Option<&Path>,
        json: bool,
        out: &mut Printer<impl Write>,
    ) -> Result<(), Failure> {
        if self.draw.is_some() && instance.case == 2 {
            note("note: --draw shows the first case only");
        }
        let drawing = self.draw.as_ref().filter(|_| instance.case == 1);
        if drawing.is_none() && !self.animate && !self.trace {
            return Ok(());
        }
        let view = instance.view(question)?;
        if let Some(Drawing { path: target, format }) = drawing {
            let found = path.is_none().then(|| view.find_path()).flatten();
            save(target, &[file], |out| {
                view.write_drawing(path.or(found.as_ref()), *format, &self.options(), out)
            })?;
        }
        if self.animate {
            out.flush()?;
            let player = Player::new()?;
            player.play(&view.record(Screen::Terminal(player.window))?, self.speed)?;
        }
        if self.trace {
            view.write_trace(if json { EventFormat::Json } else { EventFormat::Text }, out)?;
        }
        Ok(())
    }

    /// If standard output is a terminal, shows the maze there or says how to see it.
    pub(crate) fn view(
        &self,
        instance: &Instance,
        path: Option<&Path>,
        out: &mut impl Write,
    ) -> Result<(), Failure> {
        // The summary and the next prompt stay in sight.
        let Some(window) = stdout_window(4) else { return Ok(()) };
        let view =
            window.fits(&instance.maze).then(|| instance.view(Question::Path)).transpose()?;
        match view.and_then(|view| view.lines(path, &self.options(), window)) {
            Some(lines) => lines.iter().try_for_each(|line| writeln!(out, "{line}"))?,
            None if self.draw.is_some() => {}
            None => writeln!(out, "too large for this window: see it with --draw solved.png")?,
        }
        Ok(())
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
