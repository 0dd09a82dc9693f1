//! A search, recorded so that any step of it can be shown.
//!
//! The events are not kept, since a large maze has tens of millions. Each tile of the screen
//! keeps only the steps at which the search entered it and left it.

pub(crate) mod timing;

use std::borrow::Cow;

use mazeway_grid::{Event, Frame, Grid, Maze, Path, Search};

pub use self::timing::Keyframe;
use crate::{
    output::terminal::{self, Window},
    palette::Colour,
    picture,
    tiles::Tiles,
};

/// A search that can be played back.
pub struct Animation<'a> {
    pub(crate) maze: &'a Maze,
    search: Search,
    pub(crate) visible: Cow<'a, Grid>,
    pub(crate) walls: Tiles,
    pub(crate) path: Option<Path>,
    steps: u64,
    intervals: Vec<Interval>,
    max_depth: u32,
}

/// Where an animation will be shown. A maze with more cells than fit there is shrunk.
#[derive(Clone, Copy, Debug)]
pub enum Screen {
    /// In a GIF file.
    Gif,
    /// In a terminal.
    Terminal(Window),
}

/// When a tile was in the queue or on the stack.
#[derive(Clone, Copy)]
struct Interval {
    entered: u64,
    left: u64,
    /// The depth of its first cell.
    depth: u32,
    /// How many of its cells are on the stack.
    on_stack: u32,
}

const NEVER: u64 = u64::MAX;
/// The most tiles along a side of a GIF, so that each has two pixels. The walls of a picture are
/// several tiles apart, so it may have twice as many.
const GIF_TILES: u32 = 530;

impl<'a> Animation<'a> {
    /// Records a search. `run` must run it on this maze, hand every event to its argument, and
    /// return the path. `picture` is as in [`Scene::picture`](crate::Scene::picture).
    pub fn record(
        maze: &'a Maze,
        picture: Option<&[[u8; 3]]>,
        search: Search,
        screen: Screen,
        run: impl FnOnce(&mut dyn FnMut(Event)) -> Option<Path>,
    ) -> Self {
        let scale = match screen {
            Screen::Gif => {
                let limit = if maze.frame == Frame::Pixels { 2 * GIF_TILES } else { GIF_TILES };
                maze.grid.width().max(maze.grid.height()).div_ceil(limit)
            }
            Screen::Terminal(window) => window.scale_for(maze),
        };
        let visible = picture::visible_walls(maze, picture);
        let walls = Tiles::new(maze, &visible, scale);
        let intervals = vec![
            Interval { entered: NEVER, left: NEVER, depth: 0, on_stack: 0 };
            walls.colours.len()
        ];
        let mut animation =
            Self { maze, search, visible, walls, path: None, steps: 0, intervals, max_depth: 0 };
        animation.path = run(&mut |event| animation.observe(event));
        animation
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
    pub fn keyframes(&self, speed: f64) -> Vec<Keyframe> {
        timing::keyframes(self.steps, self.path.is_some(), speed)
    }

    /// The lines that show one frame in the window that the animation was recorded for.
    pub fn lines(&self, keyframe: Keyframe, window: Window) -> Vec<String> {
        let tiles = self.tiles(keyframe.step);
        terminal::lines(tiles, self.maze, self.path.as_ref(), keyframe.path_fraction, window)
    }

    /// The maze after this many steps.
    pub(crate) fn tiles(&self, step: u64) -> Tiles {
        // When zoomed out, a frontier one cell deep is invisible, so recent cells are included.
        let zoomed_out = self.walls.scale > 1 || self.walls.width.max(self.walls.height) > 300;
        let trail = if zoomed_out && self.search == Search::Bfs && step < self.steps {
            self.steps / 80
        } else {
            0
        };
        let is_queued = |interval: &Interval| {
            interval.entered <= step && step.saturating_sub(trail) < interval.left
        };
        let stack = self
            .intervals
            .iter()
            .filter(|interval| self.search == Search::Dfs && is_queued(interval));
        let top = stack.map(|interval| interval.entered).max();
        let mut tiles = self.walls.clone();
        tiles.tint(|_, index| match &self.intervals[index] {
            interval if step < interval.entered => Colour::FLOOR,
            interval if Some(interval.entered) == top => Colour::HEAD,
            interval if is_queued(interval) => Colour::FRONTIER,
            interval if self.search == Search::Bfs => Colour::shade(interval.depth, self.max_depth),
            _ => Colour::VISITED,
        });
        tiles
    }

    fn observe(&mut self, event: Event) {
        let (Event::Queue { node, depth }
        | Event::Visit { node, depth }
        | Event::Backtrack { node, depth }) = event;
        let depth = depth as u32;
        self.steps += u64::from(!matches!(event, Event::Queue { .. }));
        let interval = &mut self.intervals
            [self.walls.index(self.walls.holding(self.maze.frame.to_grid(node)))];
        if interval.entered == NEVER {
            (interval.entered, interval.depth) = (self.steps, depth);
            self.max_depth = self.max_depth.max(depth);
        }
        match (event, self.search) {
            // A tile of many cells is on the frontier until the wavefront has crossed it.
            (Event::Visit { .. }, Search::Bfs) if depth - interval.depth < self.walls.scale => {
                interval.left = self.steps
            }
            (Event::Visit { .. }, Search::Dfs) => {
                (interval.on_stack, interval.left) = (interval.on_stack + 1, NEVER)
            }
            (Event::Backtrack { .. }, Search::Dfs) => {
                interval.on_stack -= 1;
                interval.left = if interval.on_stack == 0 { self.steps } else { NEVER };
            }
            _ => {}
        }
    }
}
