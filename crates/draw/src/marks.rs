//! What is drawn on top of a maze, as geometry: the line of the path, and a dot at each end.
//!
//! Positions and sizes are in places of the grid. The centre of place `x,y` is at `[x, y]`.

use mazeway_grid::{Frame, Grid, Maze, Path, Point};

use crate::{centre::Clearance, paint::Ink};

pub(crate) type Spot = [f64; 2];

/// The share of a goal's radius that lies inside the white ring of its bullseye, and outside.
pub(crate) const BULLSEYE: [f64; 2] = [0.36, 0.66];

#[derive(Clone)]
pub(crate) struct Marks {
    /// The corners of the path.
    pub(crate) line: Vec<Spot>,
    pub(crate) line_width: f64,
    /// The width of a glow round a line that is too fine to see when the whole maze is in view.
    pub(crate) glow_width: Option<f64>,
    pub(crate) ends: Vec<(Spot, Ink)>,
    pub(crate) end_radius: f64,
    /// Whether corridors are too fine to make out when the whole maze is in view. The ends then
    /// cover many cells, so the line goes over them and not under.
    pub(crate) fine: bool,
}

impl Marks {
    /// The marks for a maze whose walls look like those of `visible`.
    pub(crate) fn new(maze: &Maze, visible: &Grid, path: Option<&Path>) -> Self {
        let (line, corridor, [starts, goals]) = if maze.frame == Frame::Pixels {
            on_picture(maze, visible, path)
        } else {
            let place = |cell| spot(maze.frame.to_grid(cell));
            let line = path.map(|path| corners(path).map(place).collect()).unwrap_or_default();
            let ends = [&maze.starts, &maze.goals].map(|ends| {
                ends.iter().copied().filter(|&end| maze.contains(end)).map(place).collect()
            });
            (line, if maze.frame == Frame::Walls { 1.6 } else { 1.0 }, ends)
        };
        let starts = starts.into_iter().map(|start| (start, Ink::Start));
        let ends: Vec<_> = starts.chain(goals.into_iter().map(|goal| (goal, Ink::Goal))).collect();

        let (width, height) = (f64::from(visible.width()), f64::from(visible.height()));
        let extent = width.max(height).min(16.0 * width.min(height));
        let widest = if corridor < 2.0 { 0.9 } else { 0.55 };
        let line_width = (extent / 130.0).clamp(0.36 * corridor, widest * corridor);
        // The glow of a path that winds far is narrower, or it would hide the whole maze.
        let glow_width =
            (extent / 140.0).max(3.0 * corridor).min(width * height / 2.0 / length(&line));
        let glows = extent > 180.0 * corridor && glow_width >= 3.0 * corridor;
        let least_radius = if ends.len() <= 16 { extent / 90.0 } else { 0.0 };
        let end_radius = least_radius.max(0.42 * corridor);
        let fine = extent > 560.0 * corridor;
        Self { line, line_width, glow_width: glows.then_some(glow_width), ends, end_radius, fine }
    }

    /// The same marks, with only the first `share` of the line.
    pub(crate) fn partly_drawn(&self, share: f64) -> Self {
        let mut left = share * length(&self.line);
        let mut line = Vec::new();
        for &[from, to] in self.line.array_windows() {
            if left > 0.0 {
                let part = (left / distance(from, to)).min(1.0);
                line.extend(line.is_empty().then_some(from));
                line.push([0, 1].map(|axis| from[axis] + part * (to[axis] - from[axis])));
                left -= distance(from, to);
            }
        }
        Self { line, ends: self.ends.clone(), ..*self }
    }
}

/// The line without corners that are within `gap` of the last one kept.
pub(crate) fn thinned(line: &[Spot], gap: f64) -> Vec<Spot> {
    let mut kept = line.to_vec();
    kept.dedup_by(|next, last| distance(*last, *next) < gap);
    kept.extend(line.last().filter(|&last| kept.last() != Some(last)));
    kept
}

pub(crate) fn spot(place: Point) -> Spot {
    [place.x.into(), place.y.into()]
}

pub(crate) fn distance(from: Spot, to: Spot) -> f64 {
    ((to[0] - from[0]).powi(2) + (to[1] - from[1]).powi(2)).sqrt()
}

fn length(line: &[Spot]) -> f64 {
    line.array_windows().map(|&[from, to]| distance(from, to)).sum()
}

fn corners(path: &Path) -> impl Iterator<Item = Point> {
    let straights = path.segments().chunk_by(|one, next| one.direction() == next.direction());
    let later = straights.scan(path.start(), |at, runs| {
        *at = at.step_by(runs[0].direction(), runs.iter().map(|run| run.count()).sum());
        Some(*at)
    });
    std::iter::once(path.start()).chain(later)
}

/// The line, the width of the corridors, and the starts and goals, where cells are pixels.
fn on_picture(
    maze: &Maze,
    visible: &Grid,
    path: Option<&Path>,
) -> (Vec<Spot>, f64, [Vec<Spot>; 2]) {
    let clearance = Clearance::new(visible);
    let corridor = clearance.usual_corridor(&maze.grid);
    let line = path.map(|path| clearance.centre_line(maze, path)).unwrap_or_default();
    let ends = match (line.first(), line.last()) {
        (Some(&start), Some(&goal)) => [vec![start], vec![goal]],
        // Every pixel of a gap or a mark is an end. One dot stands for them all.
        _ => [&maze.starts, &maze.goals].map(|ends| {
            let groups = ends.chunk_by(|&a, &b| distance(spot(a), spot(b)) <= 2.0 * corridor);
            groups.map(|group| spot(group[group.len() / 2])).collect()
        }),
    };
    (line, corridor, ends)
}
