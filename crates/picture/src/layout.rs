//! Where the maze is: its walls, its outline and the floor inside.

use std::{cell::OnceCell, collections::BTreeSet};

use mazeway_grid::{Components, Connectivity, Grid, Point};

use crate::{
    hull::Hull,
    mask::Mask,
    outline::{enclosed, is_unwalled_grid, spans_picture},
    regions::{Bounds, Region, Run, regions},
    walls::{self, Walls},
};

/// The margin is where a square this many pitches wide can go. It fits no gap or corridor.
const PROBE: f32 = 3.0;
/// The least share of a maze's outline that is wall.
const LEAST_WALLED: f32 = 0.7;
/// The fewest walls that the mean row or column of a maze crosses, if there is other ink too.
const LEAST_CROSSINGS: f32 = 2.8;
/// The most pieces into which barriers cut a maze's floor, and the least share that they hold.
const WHOLE: (usize, f32) = (4, 0.85);

/// A maze cut out of its picture.
pub(crate) struct Layout {
    pub(crate) walls: Grid,
    /// The walls and all that they enclose.
    pub(crate) inside: Grid,
    pub(crate) floor: Grid,
    /// The floor that borders on the margin.
    pub(crate) openings: Grid,
    pub(crate) hull: Hull,
    /// See [`Walls::pitch`].
    pub(crate) pitch: f32,
    /// Whether it came from [`Layout::plain`], so that both openings are gaps.
    pub(crate) is_plain: bool,
    pieces: OnceCell<(Components, Vec<u64>)>,
}

impl Layout {
    /// Finds the maze among the ink, if any of it has an outer wall with more walls inside.
    /// `is_wall` judges each short region within the maze, given the pitch.
    pub(crate) fn find(ink: &Grid, is_wall: impl Fn(&Region, f32) -> bool) -> Option<Self> {
        let regions = regions(ink);
        let total = ink.open_count();
        let mut mazes = walls::candidates(&regions).filter_map(|mut walls| {
            walls.short.retain(|region| is_wall(region, walls.pitch));
            let layout = Self::of(&walls, ink, regions.len());
            layout.is_maze(total).then_some(layout)
        });
        // An illustration or a table of figures is full of closed shapes.
        let first = mazes.next()?;
        if 10 * first.walls.open_count() >= 9 * total || first.is_whole() {
            return Some(first);
        }
        let is_rival = |it: &Self| it.is_whole() && 4 * it.hull.area() > first.hull.area();
        Some(mazes.find(is_rival).unwrap_or(first))
    }

    /// The commonest maze, found without labelling anything: all of the ink lies in an upright
    /// rectangle, whose edge is wall but for two gaps.
    pub(crate) fn plain(ink: &Grid) -> Option<Self> {
        let bounds = ink.bounds()?;
        let is_corner = |at: &Point| {
            [bounds.left, bounds.right - 1].contains(&at.x)
                && [bounds.top, bounds.bottom - 1].contains(&at.y)
        };
        let edge = bounds.edge();
        let gaps: Vec<_> = edge.split(|&at| ink.is_open(at)).filter(|it| !it.is_empty()).collect();
        let [first, second] = gaps[..] else { return None };
        let (narrow, wide) = (first.len().min(second.len()), first.len().max(second.len()));
        let is_plain =
            wide <= 2 * narrow && 16 * wide < edge.len() && !gaps.concat().iter().any(is_corner);
        if !is_plain || ink.run_count() < 4 * u64::from(bounds.width() + bounds.height()) {
            return None;
        }
        let (inside, hull) = (ink.with_only(bounds.runs()), Hull::of(bounds, bounds.runs()));
        let (floor, openings) =
            (inside.without(ink), ink.with_only(gaps.concat().into_iter().map(Run::at)));
        let (pitch, pieces) = (wide as f32 + 1.0, OnceCell::new());
        Some(Self { walls: ink.clone(), inside, floor, openings, hull, pitch, is_plain, pieces })
    }

    fn of(walls: &Walls, ink: &Grid, region_count: usize) -> Self {
        let all = || walls.long.iter().chain(&walls.short);
        let mask = match all().count() == region_count {
            true => ink.clone(),
            false => ink.with_only(all().flat_map(|region| region.runs())),
        };
        let bounds = all().map(|region| region.bounds).fold(walls.hull.bounds, Bounds::join);
        let inside = enclosed(&mask, bounds, (PROBE * walls.pitch / 2.0).ceil() as u32);
        Self::new(mask, inside, walls.hull.clone(), walls.pitch)
    }

    fn new(walls: Grid, inside: Grid, hull: Hull, pitch: f32) -> Self {
        let (floor, openings) = (inside.without(&walls), inside.boundary().without(&walls));
        Self {
            walls,
            inside,
            floor,
            openings,
            hull,
            pitch,
            is_plain: false,
            pieces: OnceCell::new(),
        }
    }

    fn is_maze(&self, all_ink: u64) -> bool {
        let (bounds, ink) = (self.hull.bounds, self.walls.open_count());
        let (picture, framed) = (Bounds::whole(&self.walls), bounds.grown(1, &self.walls));
        let has_margin = framed.width() + framed.height() == bounds.width() + bounds.height() + 4;
        let is_alone = ink == all_ink && (has_margin || bounds == picture);
        let outline = self.inside.boundary().open_count() as f32;
        let crossings =
            || self.walls.run_count() as f32 / (bounds.width() + bounds.height()) as f32;
        let is_walled =
            |openings: &Grid| openings.open_count() as f32 <= (1.0 - LEAST_WALLED) * outline;
        // A wall that is drawn by hand, or at a slant, touches the outline only here and there.
        let clear_of_walls =
            || self.openings.without(&self.walls.dilated((self.pitch / 6.0) as u32));
        (is_walled(&self.openings) || is_walled(&clear_of_walls()))
            && 5 * self.floor.open_count() >= self.hull.area()
            && (is_alone || crossings() >= LEAST_CROSSINGS)
            && !is_unwalled_grid(&self.walls, bounds, self.pitch)
    }

    /// Whether this is rather some rooms of a map that fills the picture: it leaves no margin, or
    /// there is more ink round it than a frame has.
    pub(crate) fn is_part_of_map(&self, ink: &Grid) -> bool {
        let frame = 3 * u64::from(ink.width() + ink.height());
        !self.is_plain
            && spans_picture(ink)
            && (self.hull.bounds == Bounds::whole(ink)
                || ink.without(&self.walls).run_count() > frame)
    }

    /// The same maze without the outermost third of its walls' thickness, if that leaves a maze.
    pub(crate) fn shaved(&self) -> Option<Self> {
        let depth = (self.walls.open_count() / self.walls.run_count() / 3) as u32;
        let rim = self.inside.boundary().dilated(depth.checked_sub(1)?);
        let (inside, walls) = (self.inside.without(&rim), self.walls.without(&rim));
        Some(Self::new(walls, inside, self.hull.clone(), self.pitch)).filter(|it| it.is_maze(0))
    }

    /// The connected components of the floor, and the area of each.
    pub(crate) fn pieces(&self) -> &(Components, Vec<u64>) {
        self.pieces.get_or_init(|| {
            let components = Components::new(&self.floor, Connectivity::Four);
            let sizes = components.sizes();
            (components, sizes)
        })
    }

    /// Whether one piece of the floor has both a start and a goal.
    pub(crate) fn joins(&self, [starts, goals]: &[Vec<Point>; 2]) -> bool {
        !self.pieces_at(starts).is_disjoint(&self.pieces_at(goals))
    }

    fn pieces_at(&self, pixels: &[Point]) -> BTreeSet<u32> {
        pixels.iter().filter_map(|&pixel| self.pieces().0.label(pixel)).collect()
    }

    /// The area of the floor that is connected to any of these ends.
    pub(crate) fn reach(&self, ends: &[Vec<Point>; 2]) -> u64 {
        self.pieces_at(&ends.concat())
            .into_iter()
            .map(|piece| self.pieces().1[piece as usize])
            .sum()
    }

    /// Whether the floor is in a few large pieces. Ruled paper, or walls so thick that corridors
    /// close up, leave fragments.
    pub(crate) fn is_whole(&self) -> bool {
        let mut sizes = self.pieces().1.clone();
        sizes.sort_unstable();
        let largest: u64 = sizes.iter().rev().take(WHOLE.0).sum();
        largest as f32 >= WHOLE.1 * self.floor.open_count() as f32
    }
}
