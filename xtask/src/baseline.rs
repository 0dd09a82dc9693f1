//! The baseline of the benchmarks: BFS and DFS as a careful contest solution would write them.
//!
//! The text of the maze is the grid, a byte a cell; line breaks and padding are walls; a visited
//! cell holds the move that reached it; the queue is one array; and nothing recurses.

use std::io::Read;

use mazeway_grid::{Corners, Direction, Point, Rules, Search};

/// A maze of raw digits, which a search overwrites with its marks.
#[derive(Clone)]
pub struct Flat {
    cells: Vec<u8>,
    stride: usize,
}

/// What to ask of a [`Flat`] maze.
#[derive(Clone, Copy)]
pub enum Job<'a> {
    /// The path to any of these goals.
    Path(Search, &'a [Point]),
    /// The greatest distance from the starts.
    Farthest,
    /// The number of cells within their reach.
    Reach,
    /// The number of regions.
    Regions,
}

/// The answer to a [`Job`].
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The moves of the path, if there is one.
    Moves(Option<Vec<Direction>>),
    /// A distance or a count.
    Number(u64),
}

impl Flat {
    /// Reads about `size` bytes: rows of `0` and `1`, each ended by a line break.
    pub fn read(mut input: impl Read, width: usize, size: usize) -> std::io::Result<Self> {
        let (stride, padding) = (width + 1, width + 2);
        let mut cells = Vec::with_capacity(size + 2 * padding);
        cells.resize(padding, WALL);
        input.read_to_end(&mut cells)?;
        cells.resize(cells.len() + padding, WALL);
        Ok(Self { cells, stride })
    }

    /// Does the job, with a loop compiled for these rules.
    pub fn answer(&mut self, rules: &Rules, starts: &[Point], job: Job) -> Outcome {
        match (rules.has_diagonals(), rules.corner_rule()) {
            (false, _) => Searcher::<4, 2>::new(self, rules).answer(starts, job),
            (true, Corners::Squeeze) => Searcher::<8, 2>::new(self, rules).answer(starts, job),
            (true, Corners::Cut) => Searcher::<8, 1>::new(self, rules).answer(starts, job),
            (true, Corners::Avoid) => Searcher::<8, 0>::new(self, rules).answer(starts, job),
        }
    }
}

const OPEN: u8 = b'0';
const WALL: u8 = b'1';
/// A flag on an open cell.
const GOAL: u8 = 0x80;
/// The mark of a start. Other visited cells hold the rank, in the order, of the move into them.
const START: u8 = 8;

/// There are `MOVES` moves, and a diagonal one may pass `WALLS` walls.
struct Searcher<'a, const MOVES: usize, const WALLS: u8> {
    cells: &'a mut [u8],
    stride: usize,
    directions: [Direction; MOVES],
    /// The offset of each move, split into its horizontal and vertical parts, which wrap.
    parts: [[usize; 2]; MOVES],
    offsets: [usize; MOVES],
}

impl<'a, const MOVES: usize, const WALLS: u8> Searcher<'a, MOVES, WALLS> {
    fn new(flat: &'a mut Flat, rules: &Rules) -> Self {
        let directions: [_; MOVES] = std::array::from_fn(|at| rules.directions()[at]);
        let parts = directions.map(|direction| {
            let (dx, dy) = direction.delta();
            [dx as usize, (dy as usize).wrapping_mul(flat.stride)]
        });
        let offsets = parts.map(|[across, down]| across.wrapping_add(down));
        Self { cells: &mut flat.cells, stride: flat.stride, directions, parts, offsets }
    }

    fn answer(mut self, starts: &[Point], job: Job) -> Outcome {
        let index = |cell: &Point| (cell.y as usize + 1) * self.stride + cell.x as usize + 1;
        let starts: Vec<_> = starts.iter().map(index).collect();
        let mut queue = vec![0; self.cells.len()];
        Outcome::Number(match job {
            Job::Path(search, goals) => {
                goals.iter().for_each(|goal| self.cells[index(goal)] |= GOAL);
                let end = match search {
                    Search::Dfs => starts.iter().find_map(|&start| self.dfs(start)),
                    _ => self.bfs(&starts, &mut queue).ok(),
                };
                return Outcome::Moves(end.map(|end| self.moves_to(end)));
            }
            Job::Farthest => {
                let reached = self.bfs(&starts, &mut queue).unwrap_err();
                self.moves_to(queue[reached - 1] as usize).len()
            }
            Job::Reach => self.bfs(&starts, &mut queue).unwrap_err(),
            Job::Regions => (0..self.cells.len())
                .filter(|&at| self.cells[at] == OPEN && self.bfs(&[at], &mut queue).is_err())
                .count(),
        } as u64)
    }

    /// The first goal reached, or else the number of cells reached. No start is a goal.
    fn bfs(&mut self, starts: &[usize], queue: &mut [u32]) -> Result<usize, usize> {
        let (cells, offsets, parts) = (&mut *self.cells, self.offsets, self.parts);
        let (mut head, mut tail) = (0, 0);
        for &start in starts {
            (cells[start], queue[tail]) = (START, start as u32);
            tail += 1;
        }
        while head < tail {
            let at = queue[head] as usize;
            head += 1;
            for mark in 0..MOVES {
                let next = at.wrapping_add(offsets[mark]);
                let cell = cells[next];
                if cell & !GOAL == OPEN && Self::passes(cells, at, parts[mark]) {
                    cells[next] = mark as u8;
                    if cell != OPEN {
                        return Ok(next);
                    }
                    queue[tail] = next as u32;
                    tail += 1;
                }
            }
        }
        Err(tail)
    }

    /// The first goal reached. Backtracking follows the marks, so there is no separate stack.
    fn dfs(&mut self, start: usize) -> Option<usize> {
        let (cells, offsets, parts) = (&mut *self.cells, self.offsets, self.parts);
        if cells[start] != OPEN {
            return None;
        }
        cells[start] = START;
        let (mut at, mut mark) = (start, 0);
        loop {
            if mark >= MOVES {
                mark = usize::from(cells[at]);
                at = at.wrapping_sub(*offsets.get(mark)?);
                mark += 1;
                continue;
            }
            let next = at.wrapping_add(offsets[mark]);
            let cell = cells[next];
            if cell & !GOAL == OPEN && Self::passes(cells, at, parts[mark]) {
                (cells[next], at, mark) = (mark as u8, next, 0);
                if cell != OPEN {
                    return Some(at);
                }
            } else {
                mark += 1;
            }
        }
    }

    /// Whether the corner rule allows a move.
    /// For a straight move the two parts lead to its own two cells, which are not walls.
    #[inline(always)]
    fn passes(cells: &[u8], at: usize, [across, down]: [usize; 2]) -> bool {
        let wall = |part| u8::from(cells[at.wrapping_add(part)] == WALL);
        WALLS == 2 || wall(across) + wall(down) <= WALLS
    }

    fn moves_to(&self, mut at: usize) -> Vec<Direction> {
        let mut moves = Vec::new();
        while let Some(offset) = self.offsets.get(usize::from(self.cells[at])) {
            moves.push(self.directions[usize::from(self.cells[at])]);
            at = at.wrapping_sub(*offset);
        }
        moves.reverse();
        moves
    }
}
