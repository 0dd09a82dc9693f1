//! Runs the searches whose results a drawing, a film or a trace needs.

use std::{
    borrow::Cow,
    io::{self, Write},
};

use mazeway_draw::{Film, Scene, Screen, Tint};
use mazeway_format::{EventFormat, Printer, write_event};
use mazeway_grid::{Event, Maze, Path, Question, Rules, Search};
use mazeway_profile::Case;

/// The search that a case stands for.
pub(super) struct Subject<'a> {
    maze: Cow<'a, Maze>,
    picture: Option<&'a [u8]>,
    rules: &'a Rules,
    search: Search,
}

impl<'a> Subject<'a> {
    pub(super) fn new(case: &'a Case, ask: Question, search: Search) -> Self {
        Self {
            maze: with_asked_ends(&case.maze, ask),
            picture: case.picture.as_deref(),
            rules: &case.rules,
            search,
        }
    }

    pub(super) fn path(&self) -> Option<Path> {
        mazeway_solve::path(&self.maze, self.rules, self.search)
    }

    /// Hands `draw` the scene: shaded by distance, or else, with no path, showing the reach.
    pub(super) fn with_scene<T>(
        &self,
        path: Option<&Path>,
        shaded: bool,
        draw: impl FnOnce(Scene) -> T,
    ) -> T {
        let tint = if shaded {
            Tint::Distance(&mazeway_solve::distances(&self.maze, self.rules))
        } else if path.is_none() {
            Tint::Reach(&mazeway_solve::reach(&self.maze, self.rules))
        } else {
            Tint::None
        };
        draw(Scene { maze: &self.maze, picture: self.picture, path, tint })
    }

    pub(super) fn film(&self, screen: Screen) -> Film<'_> {
        Film::record(&self.maze, self.picture, self.search, screen, |observe| self.run(observe))
    }

    pub(super) fn write_trace(
        &self,
        form: EventFormat,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        let mut written = Ok(());
        self.run(|event| {
            if written.is_ok() {
                written = write_event(event, form, out);
            }
        });
        written
    }

    fn run(&self, observe: impl FnMut(Event)) -> Option<Path> {
        mazeway_solve::trace(&self.maze, self.rules, self.search, observe)
    }
}

/// The maze without the ends that a question takes no notice of.
fn with_asked_ends(maze: &Maze, ask: Question) -> Cow<'_, Maze> {
    match ask {
        Question::Regions => {
            Cow::Owned(Maze { starts: Vec::new(), goals: Vec::new(), ..maze.clone() })
        }
        Question::Reach | Question::Farthest => {
            Cow::Owned(Maze { goals: Vec::new(), ..maze.clone() })
        }
        _ => Cow::Borrowed(maze),
    }
}
