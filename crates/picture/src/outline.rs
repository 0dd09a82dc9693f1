//! Where the maze ends and the margin begins, and the gaps between the two.

use mazeway_grid::{Grid, Point};

use crate::{
    hull::Hull,
    runs::{Bounds, Regions, Run, Runs, cropped, opened},
};

/// A mark of ink this many times shorter than the longest wall may be a letter, an arrow or dust.
const STRAY: u32 = 8;

/// A maze cut out of its picture.
pub(crate) struct Outline {
    /// The picture's floor, with the margin walled up.
    pub(crate) grid: Grid,
    /// The pixels of each gap. Both the gaps and their pixels are in reading order.
    pub(crate) gaps: Vec<Vec<Point>>,
    hull: Hull,
    /// Whether there is an outer wall: the hull has floor, and most of its edge is no gap.
    walled: bool,
}

impl Outline {
    /// Finds the maze among the walls, if there are any. `ends` are the starts and the goals, as far
    /// as they are known; those that the caller gave may be anywhere.
    pub(crate) fn find(floor: &Grid, ends: [&[Point]; 2]) -> Option<Self> {
        let hull = Hull::of_walls(floor)?;
        let trimmed = if hull.is_rectangle() { None } else { without_strays(floor, &hull) };
        let trimmed = trimmed.map(|(floor, hull)| Self::within(&floor, hull, ends));
        let outline = trimmed.filter(|trimmed| trimmed.walled);
        let mut outline = outline.unwrap_or_else(|| Self::within(floor, hull, ends));
        let in_corner = |&end: &Point| {
            [0, floor.width() - 1].contains(&end.x)
                && [0, floor.height() - 1].contains(&end.y)
                && !outline.hull.contains(Run::at(end))
        };
        let unwalled = !outline.walled || ends.into_iter().flatten().any(in_corner);
        if unwalled && has_no_margin(floor, &outline.hull) {
            outline.grid = floor.clone();
            if floor.is_open(Point::new(0, 0)) && floor.is_open(floor.point(floor.bits().len() - 1))
            {
                outline.gaps.clear();
            }
        } else {
            ends.into_iter().for_each(|end| outline.let_in(end, floor));
        }
        Some(outline)
    }

    /// The maze that fills its picture.
    pub(crate) fn whole(floor: Grid, ends: [&[Point]; 2]) -> Self {
        let hull = Hull::whole(&floor);
        if ends.iter().any(|end| end.is_empty()) {
            return Self::within(&floor, hull, ends);
        }
        Self { grid: floor, gaps: Vec::new(), hull, walled: false }
    }

    /// The maze that is exactly what lies within a hull.
    fn within(floor: &Grid, hull: Hull, ends: [&[Point]; 2]) -> Self {
        let grid = cropped(floor, hull.runs());
        let edge = hull.edge();
        let mostly_wall = |gaps: &[Vec<Point>]| 3 * gaps.concat().len() <= edge.len();
        let mut gaps = openings(&grid, edge.clone());
        // Finding regions costs more than decoding, and a wall's only two openings need no sifting.
        let plain =
            gaps.len() <= 2 && mostly_wall(&gaps) && ends[0].is_empty() == ends[1].is_empty();
        if !plain {
            let floor = Regions::of(&grid, true);
            let largest = (0..floor.regions.len()).max_by_key(|&index| floor.regions[index].pixels);
            gaps.retain(|gap| gap.iter().any(|&pixel| floor.at(pixel) == largest));
        }
        Self { walled: mostly_wall(&gaps) && grid.open_count() > 0, grid, gaps, hull }
    }

    /// The index of the gap that an end covers or, if it lies in the margin, is nearest to.
    pub(crate) fn gap_at(&self, end: &[Point]) -> Option<usize> {
        let end_bounds = Bounds::of(end)?;
        if end.iter().any(|&pixel| self.hull.contains(Run::at(pixel))) {
            let covered = |pixel: &Point| {
                end.binary_search_by_key(&(pixel.y, pixel.x), |end| (end.y, end.x)).is_ok()
            };
            return self.gaps.iter().position(|gap| gap.iter().any(covered));
        }
        (0..self.gaps.len()).min_by_key(|&index| {
            let way = Bounds::of(&self.gaps[index]).map_or(end_bounds, |gap| gap.join(end_bounds));
            way.width() + way.height()
        })
    }

    /// Opens the margin between an end that lies in it and its gap, and nowhere else.
    fn let_in(&mut self, end: &[Point], floor: &Grid) {
        let mut way: Vec<Point> = end.iter().copied().filter(|&end| floor.is_open(end)).collect();
        way.retain(|&pixel| !self.hull.contains(Run::at(pixel)));
        let runs: Vec<Run> = match self.gap_at(&way) {
            _ if way.is_empty() => return,
            Some(gap) if way.len() == end.len() => {
                way.extend(&self.gaps[gap]);
                Bounds::of(&way).into_iter().flat_map(Bounds::runs).collect()
            }
            _ => way.into_iter().map(Run::at).collect(),
        };
        self.grid = opened(&self.grid, Runs::of(&cropped(floor, runs), true).all);
    }
}

/// The floor and the hull as they would be without what is written or drawn round the maze.
fn without_strays(floor: &Grid, hull: &Hull) -> Option<(Grid, Hull)> {
    let walls = Regions::of(floor, false);
    let length = |index: usize| walls.regions[index].bounds.length();
    let longest = (0..walls.regions.len()).map(length).max()?;
    let body = Hull::of(walls.runs(|index| length(index) * STRAY >= longest))?;
    if body == *hull {
        return None;
    }
    // An arrow that points into a gap would otherwise cut it in two.
    let mut strays = vec![false; walls.regions.len()];
    for run in walls.runs(|_| true).filter(|&run| !body.contains(run)) {
        strays[walls.at(Point::new(run.left, run.y))?] = true;
    }
    Some((opened(floor, walls.runs(|index| strays[index])), body))
}

/// Whether walls that have no outer wall are a grid that fills its picture. They are if they leave
/// no way round, unless they are all of a piece, as the corridors of a maze with light walls are.
fn has_no_margin(floor: &Grid, hull: &Hull) -> bool {
    let (width, height, bounds) = (floor.width(), floor.height(), hull.bounds());
    (bounds.width() == width || bounds.height() == height)
        && (width.min(height) < 7 || Regions::of(floor, false).regions.len() > 1)
}

/// The runs of floor along a closed edge.
fn openings(grid: &Grid, mut edge: Vec<Point>) -> Vec<Vec<Point>> {
    let is_wall = |&pixel: &Point| !grid.is_open(pixel);
    let first_wall = edge.iter().position(is_wall).unwrap_or(0);
    edge.rotate_left(first_wall);
    let mut runs: Vec<_> =
        edge.split(is_wall).filter(|run| !run.is_empty()).map(Vec::from).collect();
    runs.iter_mut().for_each(|run| run.sort_by_key(|&pixel| grid.index(pixel)));
    runs.sort_by_key(|run| grid.index(run[0]));
    runs
}
