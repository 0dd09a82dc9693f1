//! Recovers the cells of a rectangular maze from its pixels.
//!
//! ```text
//! outline ─view→ level walls ─lattice→ lines between cells ─tracing→ grid ─check→ maze
//! ```
//!
//! Nothing is guessed: each wall must be plainly there or absent, and the grid must join the same
//! places as the pixels do.

mod lattice;
mod tracing;
mod view;

use std::collections::{BTreeMap, HashMap};

use mazeway_grid::{Components, Connectivity, Frame, Grid, InputError, Maze, Point, counted};

use self::{tracing::Tracing, view::View};
use crate::Scan;

/// Walls and corridors whose thicknesses differ by less than this factor are blocks of one size.
const ALIKE: f64 = 1.3;

/// The maze in a picture, in cells.
#[derive(Clone, Debug)]
pub struct Cells {
    /// Its frame is [`Frame::Walls`] or, for blocks, [`Frame::Plain`]. Its ends are the marked ones.
    pub maze: Maze,
    /// The cells at each unmarked gap in the outer wall, in reading order.
    pub gaps: Vec<Vec<Point>>,
}

/// Why a view gives no cells, from the earliest stage to the latest.
#[derive(Clone, Copy, Debug)]
enum Doubt {
    NoGrid,
    Unclear { size: [u32; 2], count: usize, cell: Point },
    Connectivity { size: [u32; 2], cell: Point },
    Ends { size: [u32; 2] },
}

impl Cells {
    /// Recovers the cells of a scan of `file`.
    pub fn of(scan: &Scan, file: &[u8]) -> Result<Self, InputError> {
        if crate::exact::is_exact(file) {
            let maze = Maze { frame: Frame::Plain, ..scan.maze.clone() };
            return Ok(Self { maze, gaps: scan.gaps.clone() });
        }
        let mut doubt = Doubt::NoGrid;
        for view in View::candidates(&scan.walls, &scan.outline) {
            match trace(&view).and_then(|tracing| Self::checked(tracing, &view, scan)) {
                Ok(cells) => return Ok(cells),
                Err(new) if matches!(doubt, Doubt::NoGrid) => doubt = new,
                Err(_) => {}
            }
        }
        Err(doubt.into())
    }

    fn checked(tracing: Tracing, view: &View, scan: &Scan) -> Result<Self, Doubt> {
        let size = tracing.size();
        if let Some(cell) = disagreement(&tracing, view, &scan.maze.grid) {
            return Err(Doubt::Connectivity { size, cell });
        }
        let in_cells = |pixels| end_cells(pixels, &tracing, view).ok_or(Doubt::Ends { size });
        let (starts, goals) = (in_cells(&scan.maze.starts)?, in_cells(&scan.maze.goals)?);
        let mut gaps = scan.gaps.iter().map(|gap| in_cells(gap)).collect::<Result<Vec<_>, _>>()?;
        // In a tilted picture, the reading order of pixels is not that of cells.
        gaps.sort_by_key(|gap| gap.first().map(|cell| (cell.y, cell.x)));
        if starts.iter().any(|start| goals.contains(start)) {
            return Err(Doubt::Ends { size });
        }
        let maze = Maze { starts, goals, frame: tracing.frame, ..Maze::without_ends(tracing.grid) };
        Ok(Self { maze, gaps })
    }
}

/// Reads walls between cells or, if there are none, blocks.
fn trace(view: &View) -> Result<Tracing, Doubt> {
    let thicknesses @ [wall, corridor] = lattice::thicknesses(view).ok_or(Doubt::NoGrid)?;
    let thinner = wall.min(corridor);
    let walls = || Tracing::of_walls(view, thicknesses);
    let is_alike = wall.max(corridor) < ALIKE * thinner;
    // Most often the thinnest features are one block thick. In a cave they are many.
    let blocks = || Tracing::of_blocks(view, thinner / 1.6..1.5 * thinner, is_alike, corridor);
    let small_blocks = || Tracing::of_blocks(view, thinner / 12.0..1.5 * thinner, false, corridor);
    let order: [&dyn Fn() -> _; 3] =
        if is_alike { [&blocks, &walls, &small_blocks] } else { [&walls, &blocks, &small_blocks] };
    let mut results = order.into_iter().map(|read| read());
    results.find(|result| !matches!(result, Err(Doubt::NoGrid))).unwrap_or(Err(Doubt::NoGrid))
}

/// A cell that is joined to different cells in the grid than in the picture's `floor`.
fn disagreement(tracing: &Tracing, view: &View, floor: &Grid) -> Option<Point> {
    let [in_grid, in_floor] =
        [&tracing.grid, floor].map(|it| Components::new(it, Connectivity::Four));
    let (sizes, areas) = (in_grid.sizes(), in_floor.sizes());
    let (mut to_floor, mut to_grid) = (HashMap::new(), HashMap::new());
    let [width, height] = tracing.size();
    Grid::walled(width, height).points().find(|&cell| {
        let Some(ours) = in_grid.label(tracing.frame.to_grid(cell)) else { return false };
        // A speck or a letter may cover the centre.
        let places = [[0.5, 0.5], [0.35, 0.35], [0.65, 0.35], [0.35, 0.65], [0.65, 0.65]];
        let labels = places.map(|at| in_floor.label(view.pixel(tracing.place_in(cell, at))));
        match labels.into_iter().flatten().max_by_key(|&label| areas[label as usize]) {
            Some(theirs) => {
                *to_floor.entry(ours).or_insert(theirs) != theirs
                    || *to_grid.entry(theirs).or_insert(ours) != ours
            }
            None => sizes[ours as usize] > 1,
        }
    })
}

/// The cells that a mark or a gap stands for. They are unclear if they are walls, or if a mark
/// fills them and spills into others, for then it may hide a wall.
fn end_cells(pixels: &[Point], tracing: &Tracing, view: &View) -> Option<Vec<Point>> {
    let mut counts = BTreeMap::new();
    for &pixel in pixels {
        let cell = tracing.cell_at(view.place(pixel));
        *counts.entry((cell.y, cell.x)).or_insert(0u64) += 1;
    }
    let most = counts.values().copied().max().unwrap_or(0);
    let [from, to] = [0.0, 1.0].map(|at| tracing.place_in(Point::new(0, 0), [at; 2]));
    let (area, largest) = ((to[0] - from[0]) * (to[1] - from[1]), most as f64);
    let spills = 0.1 * largest + area.sqrt()..2.0 * largest / 3.0;
    if largest > area / 2.0 && counts.values().any(|&count| spills.contains(&(count as f64))) {
        return None;
    }
    let covered = counts.into_iter().filter(|&(_, count)| 3 * count > 2 * most);
    let cells: Vec<_> = covered.map(|((y, x), _)| Point::new(x, y)).collect();
    cells.iter().all(|&cell| tracing.grid.is_open(tracing.frame.to_grid(cell))).then_some(cells)
}

impl From<Doubt> for InputError {
    fn from(doubt: Doubt) -> Self {
        let seen = |[width, height]: [u32; 2], but: String| {
            format!("the picture looks like {width}×{height} cells, but {but}")
        };
        let message = match doubt {
            Doubt::NoGrid => "the picture's walls lie on no rectangular grid of even cells".into(),
            Doubt::Unclear { size, count, cell } => {
                let places = counted(count, "place");
                seen(size, format!("a wall is only partly there in {places}, first at cell {cell}"))
            }
            Doubt::Connectivity { size, cell } => {
                seen(size, format!("its pixels join cell {cell} to other places than they would"))
            }
            Doubt::Ends { size } => seen(size, "it is unclear which of them are the ends".into()),
        };
        Self::new(message).help("read it as pixels, which need no grid")
    }
}
