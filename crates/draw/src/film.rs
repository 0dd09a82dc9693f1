//! A search, recorded so that any moment of it can be shown.
//!
//! The events are not kept, since a large maze has tens of millions. Each tile of the screen
//! keeps only the steps at which the search came to it and left it.

use std::borrow::Cow;

use mazeway_grid::{Event, Frame, Grid, Maze, Path, Search};

use crate::{
    pace::{Moment, moments},
    paint::Paint,
    picture,
    terminal::{self, Window},
    tiles::Tiles,
};

/// A search that can be played back.
pub struct Film<'a> {
    pub(crate) maze: &'a Maze,
    search: Search,
    pub(crate) visible: Cow<'a, Grid>,
    pub(crate) walls: Tiles,
    pub(crate) path: Option<Path>,
    steps: u64,
    stays: Vec<Stay>,
    deepest: u32,
}

/// Where a film will be shown. A maze with more cells than fit there is shrunk.
#[derive(Clone, Copy, Debug)]
pub enum Screen {
    /// In a GIF file.
    Gif,
    /// In a terminal.
    Terminal(Window),
}

/// When a tile was in the queue or on the stack.
#[derive(Clone, Copy)]
struct Stay {
    came: u64,
    left: u64,
    /// The depth of its first cell.
    depth: u32,
    /// How many of its cells are on the stack.
    stacked: u32,
}

const NEVER: u64 = u64::MAX;
/// The most tiles along a side of a GIF, so that each has two pixels. The walls of a picture are
/// several tiles apart, so it may have twice as many.
const GIF_TILES: u32 = 530;

impl<'a> Film<'a> {
    /// Records a search. `run` must run it on this maze, hand every event to its argument, and
    /// return the path.
    pub fn record(
        maze: &'a Maze,
        picture: Option<&[u8]>,
        search: Search,
        screen: Screen,
        run: impl FnOnce(&mut dyn FnMut(Event)) -> Option<Path>,
    ) -> Self {
        let scale = match screen {
            Screen::Gif => {
                let most = if maze.frame == Frame::Pixels { 2 * GIF_TILES } else { GIF_TILES };
                maze.grid.width().max(maze.grid.height()).div_ceil(most)
            }
            Screen::Terminal(window) => window.scale_for(maze),
        };
        let visible = picture::visible_walls(maze, picture);
        let walls = Tiles::new(maze, &visible, scale);
        let stays =
            vec![Stay { came: NEVER, left: NEVER, depth: 0, stacked: 0 }; walls.paints.len()];
        let mut film =
            Self { maze, search, visible, walls, path: None, steps: 0, stays, deepest: 0 };
        film.path = run(&mut |event| film.observe(event));
        film
    }

    /// Which search it is.
    pub fn search(&self) -> Search {
        self.search
    }

    /// The number of visits and backtracks.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The frames to show: the search, then the path. At a `speed` of 1 they take a few seconds,
    /// whatever the size of the maze; at 2, half as long.
    pub fn moments(&self, speed: f64) -> Vec<Moment> {
        moments(self.steps, self.path.is_some(), speed)
    }

    /// The lines that show one moment in the window that the film was recorded for.
    pub fn lines(&self, moment: Moment, window: Window) -> Vec<String> {
        let tiles = self.tiles(moment.step);
        terminal::lines(tiles, self.maze, self.path.as_ref(), moment.path_share, window)
    }

    /// The maze after so many steps.
    pub(crate) fn tiles(&self, step: u64) -> Tiles {
        // Seen from afar, a frontier one cell deep would not show, so its wake counts as well.
        let from_afar = self.walls.scale > 1 || self.walls.width.max(self.walls.height) > 300;
        let wake = if from_afar && self.search == Search::Bfs && step < self.steps {
            self.steps / 80
        } else {
            0
        };
        let waits = |stay: &Stay| stay.came <= step && step.saturating_sub(wake) < stay.left;
        let stack = self.stays.iter().filter(|stay| self.search == Search::Dfs && waits(stay));
        let top = stack.map(|stay| stay.came).max();
        let mut tiles = self.walls.clone();
        tiles.tint(|_, index| match &self.stays[index] {
            stay if step < stay.came => Paint::FLOOR,
            stay if Some(stay.came) == top => Paint::HEAD,
            stay if waits(stay) => Paint::FRONTIER,
            stay if self.search == Search::Bfs => Paint::shade(stay.depth, self.deepest),
            _ => Paint::VISITED,
        });
        tiles
    }

    fn observe(&mut self, event: Event) {
        let (Event::Queue { node, depth }
        | Event::Visit { node, depth }
        | Event::Backtrack { node, depth }) = event;
        let depth = depth as u32;
        self.steps += u64::from(!matches!(event, Event::Queue { .. }));
        let stay =
            &mut self.stays[self.walls.index(self.walls.holding(self.maze.frame.to_grid(node)))];
        if stay.came == NEVER {
            (stay.came, stay.depth) = (self.steps, depth);
            self.deepest = self.deepest.max(depth);
        }
        match (event, self.search) {
            // A tile of many cells is on the frontier for as long as a ripple takes to cross it.
            (Event::Visit { .. }, Search::Bfs) if depth - stay.depth < self.walls.scale => {
                stay.left = self.steps
            }
            (Event::Visit { .. }, Search::Dfs) => {
                (stay.stacked, stay.left) = (stay.stacked + 1, NEVER)
            }
            (Event::Backtrack { .. }, Search::Dfs) => {
                stay.stacked -= 1;
                stay.left = if stay.stacked == 0 { self.steps } else { NEVER };
            }
            _ => {}
        }
    }
}
