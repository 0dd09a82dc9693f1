//! Every simple path, one after another.
//!
//! This is the recursive search, with the pruning of Johnson's algorithm for circuits: a cell from
//! which no goal was found stays *dead* until the path releases a cell that walled it in. Dead
//! ground is therefore never searched twice for one answer, and the order is unchanged.

use std::ops::ControlFlow;

use mazeway_grid::{Direction, Grid, Maze, Path, Point, Rules, Segment};

/// Hands `visit` every path from a start to a goal that enters no cell twice, until it breaks.
///
/// The paths come in the order of the recursive search, start by start. A path ends at the first
/// goal that it meets, and may pass other starts. The time between two paths is linear in the maze.
///
/// ```
/// use std::ops::ControlFlow;
/// use mazeway_grid::{Grid, Maze, Rules};
///
/// let maze = Maze::corner_to_corner(Grid::open(2, 2));
/// let mut found = Vec::new();
/// let _ = mazeway_solve::all_paths(&maze, &Rules::FOUR, |path| {
///     found.push(path.moves().map(|direction| direction.name()).collect::<String>());
///     ControlFlow::<()>::Continue(())
/// });
/// assert_eq!(found, ["DR", "RD"]);
/// ```
pub fn all_paths<B>(
    maze: &Maze,
    rules: &Rules,
    mut visit: impl FnMut(&Path) -> ControlFlow<B>,
) -> ControlFlow<B> {
    let mut search = Backtracker::new(maze, rules);
    let mut untried = Grid::open(maze.width(), maze.height());
    for &start in &maze.starts {
        if maze.is_open(start) && untried.is_open(start) {
            untried.set_open(start, false);
            search.paths_from(start, &mut visit)?;
        }
    }
    ControlFlow::Continue(())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Free,
    Goal,
    OnPath,
    /// Every way from here to a goal crosses the path.
    Dead,
}

/// One call of the recursion.
struct Call {
    cell: Point,
    tried: u8,
    found: bool,
}

struct Backtracker<'a> {
    maze: &'a Maze,
    rules: &'a Rules,
    /// A mark a cell, in reading order.
    marks: Vec<Mark>,
    released: Vec<Point>,
}

impl<'a> Backtracker<'a> {
    fn new(maze: &'a Maze, rules: &'a Rules) -> Self {
        let marks = vec![Mark::Free; maze.width() as usize * maze.height() as usize];
        let mut search = Self { maze, rules, marks, released: Vec::new() };
        for &goal in maze.goals.iter().filter(|&&goal| maze.is_open(goal)) {
            *search.mark(goal) = Mark::Goal;
        }
        search
    }

    fn paths_from<B>(
        &mut self,
        start: Point,
        visit: &mut impl FnMut(&Path) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.mark(start) {
            Mark::Goal => return visit(&Path::new(start)),
            Mark::Dead => return ControlFlow::Continue(()),
            mark => *mark = Mark::OnPath,
        }
        let mut calls = vec![Call { cell: start, tried: 0, found: false }];
        let mut moves: Vec<Segment> = Vec::new();
        while let Some(call) = calls.last_mut() {
            if let Some((direction, cell)) = self.next_move(call) {
                moves.push(Segment::new(direction, 1));
                if *self.mark(cell) == Mark::Goal {
                    call.found = true;
                    visit(&Path::from_segments(start, moves.clone()))?;
                    moves.pop();
                } else {
                    *self.mark(cell) = Mark::OnPath;
                    calls.push(Call { cell, tried: 0, found: false });
                }
                continue;
            }
            let Call { cell, found, .. } = *call;
            calls.pop();
            moves.pop();
            if let Some(caller) = calls.last_mut() {
                caller.found |= found;
            }
            if found { self.release(cell) } else { *self.mark(cell) = Mark::Dead }
        }
        ControlFlow::Continue(())
    }

    /// The first untried move that may still lead to a goal.
    fn next_move(&mut self, call: &mut Call) -> Option<(Direction, Point)> {
        loop {
            let &direction = self.rules.directions().get(usize::from(call.tried))?;
            call.tried += 1;
            if let Some(cell) = self.maze.step(call.cell, direction, self.rules)
                && matches!(self.mark(cell), Mark::Free | Mark::Goal)
            {
                return Some((direction, cell));
            }
        }
    }

    /// Frees a cell that leads to a goal, and with it the dead ground that it touches.
    fn release(&mut self, cell: Point) {
        *self.mark(cell) = Mark::Free;
        self.released.push(cell);
        while let Some(cell) = self.released.pop() {
            for next in self.maze.neighbours(cell, self.rules) {
                if *self.mark(next) == Mark::Dead {
                    *self.mark(next) = Mark::Free;
                    self.released.push(next);
                }
            }
        }
    }

    #[inline]
    fn mark(&mut self, cell: Point) -> &mut Mark {
        &mut self.marks[cell.y as usize * self.maze.width() as usize + cell.x as usize]
    }
}
