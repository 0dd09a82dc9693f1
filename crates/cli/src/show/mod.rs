//! Seeing what `solve` does: `--draw`, `--animate`, `--trace`, and the maze under a summary.

mod player;
mod subject;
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
use mazeway_draw::{Screen, write_gif};
use mazeway_format::{EventFormat, Printer};
use mazeway_grid::{Moves, Path, Question, Search};
use mazeway_profile::{Case, Profile};

use crate::{
    failure::{Failure, note},
    input::Input,
    save::save,
};
use player::Player;
use subject::Subject;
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
    kind: Kind,
}

mazeway_grid::named_enum! {
    enum Kind {
        Svg = "svg",
        Png = "png",
        Gif = "gif",
    }
}

impl ShowFlags {
    /// Refuses what cannot be shown, before any maze is read.
    pub(crate) fn check(&self, files: &[Input]) -> Result<(), Failure> {
        if self.shows_anything() && files.len() > 1 {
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
        profile: &Profile,
        case: &Case,
        path: Option<&Path>,
        json: bool,
        out: &mut Printer<impl Write>,
    ) -> Result<(), Failure> {
        if !self.shows_anything() {
            return Ok(());
        }
        let films =
            self.animate || self.draw.as_ref().is_some_and(|drawing| drawing.kind == Kind::Gif);
        if (self.trace || films) && case.rules.moves == Moves::Octile {
            return Err(Failure::new(
                "the searches that can be watched count every move as 1, so they refuse octile \
                 moves\n  help: use --moves 8 or --moves 4",
            ));
        }
        let subject = Subject::new(case, profile.ask, profile.method);
        match &self.draw {
            Some(drawing) if case.number == 1 => {
                // A question such as "is there a path?" is answered without one.
                let found = path.is_none().then(|| subject.path()).flatten();
                self.save(drawing, file, &subject, path.or(found.as_ref()))?;
            }
            Some(_) if case.number == 2 => note("note: --draw shows the first case only"),
            _ => {}
        }
        if self.animate {
            out.flush()?;
            let player = Player::new()?;
            player.play(&subject.film(Screen::Terminal(player.window)), self.speed)?;
        }
        if self.trace {
            subject.write_trace(if json { EventFormat::Json } else { EventFormat::Text }, out)?;
        }
        Ok(())
    }

    /// If standard output is a terminal, shows the maze there or says how to see it.
    pub(crate) fn view(
        &self,
        case: &Case,
        path: Option<&Path>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        // The summary and the next prompt stay in sight.
        let Some(window) = stdout_window(4) else { return Ok(()) };
        if window.fits(&case.maze) {
            let subject = Subject::new(case, Question::Path, Search::Bfs);
            let lines = subject.with_scene(path, self.shade, |scene| scene.lines(window));
            lines.iter().flatten().try_for_each(|line| writeln!(out, "{line}"))
        } else if self.draw.is_none() {
            writeln!(out, "too large for this window: see it with --draw solved.png")
        } else {
            Ok(())
        }
    }

    fn shows_anything(&self) -> bool {
        self.draw.is_some() || self.animate || self.trace
    }

    fn save(
        &self,
        drawing: &Drawing,
        file: &Input,
        subject: &Subject,
        path: Option<&Path>,
    ) -> Result<(), Failure> {
        save(&drawing.path, &[file], |out| match drawing.kind {
            Kind::Svg => subject.with_scene(path, self.shade, |scene| scene.write_svg(out)),
            Kind::Png => subject.with_scene(path, self.shade, |scene| scene.write_png(out)),
            Kind::Gif => write_gif(&[subject.film(Screen::Gif)], self.speed, out),
        })
    }
}

impl Drawing {
    fn new(name: OsString) -> Result<Self, &'static str> {
        let path = PathBuf::from(name);
        let kind = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        Ok(Self { kind: kind.ok_or("the name must end in .svg, .png or .gif")?, path })
    }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.01..=1000.0).contains(speed));
    speed.ok_or("a speed is a number from 0.01 to 1000")
}
