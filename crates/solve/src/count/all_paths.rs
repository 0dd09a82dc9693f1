//! Lists every simple path.
//!
//! This is backtracking with the pruning of Johnson's algorithm for circuits: a cell from which no
//! goal was found stays *blocked* until the path leaves a cell that cut it off. No dead end is
//! searched twice between two paths, and the order of the paths is that of plain backtracking.

use std::ops::ControlFlow;

use mazeway_grid::{Direction, Grid, Maze, Path, Point, Rules, Segment};

/// Calls `visit` with every path from a start to a goal that enters no cell twice, until it breaks.
///
/// The paths come in the order of depth-first search, start by start. A path ends at the first
/// goal that it meets, and may pass other starts. The time between two paths is linear in the maze's size.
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
enum Status {
    Free,
    Goal,
    OnPath,
    /// Every path from here to a goal crosses the current one.
    Blocked,
}

/// A frame of the explicit stack.
struct StackFrame {
    cell: Point,
    tried: u8,
    found: bool,
}

struct Backtracker<'a> {
    maze: &'a Maze,
    rules: &'a Rules,
    /// One for each cell, in reading order.
    statuses: Vec<Status>,
    /// The stack of `unblock`, kept for its allocation.
    unblocked: Vec<Point>,
}

impl<'a> Backtracker<'a> {
    fn new(maze: &'a Maze, rules: &'a Rules) -> Self {
        let statuses = vec![Status::Free; maze.width() as usize * maze.height() as usize];
        let mut search = Self { maze, rules, statuses, unblocked: Vec::new() };
        for &goal in maze.goals.iter().filter(|&&goal| maze.is_open(goal)) {
            *search.status(goal) = Status::Goal;
        }
        search
    }

    fn paths_from<B>(
        &mut self,
        start: Point,
        visit: &mut impl FnMut(&Path) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        match self.status(start) {
            Status::Goal => return visit(&Path::new(start)),
            Status::Blocked => return ControlFlow::Continue(()),
            status => *status = Status::OnPath,
        }
        let mut stack = vec![StackFrame { cell: start, tried: 0, found: false }];
        let mut moves: Vec<Segment> = Vec::new();
        while let Some(frame) = stack.last_mut() {
            if let Some((direction, cell)) = self.next_move(frame) {
                moves.push(Segment::new(direction, 1));
                if *self.status(cell) == Status::Goal {
                    frame.found = true;
                    visit(&Path::from_segments(start, moves.clone()))?;
                    moves.pop();
                } else {
                    *self.status(cell) = Status::OnPath;
                    stack.push(StackFrame { cell, tried: 0, found: false });
                }
                continue;
            }
            let StackFrame { cell, found, .. } = *frame;
            stack.pop();
            moves.pop();
            if let Some(caller) = stack.last_mut() {
                caller.found |= found;
            }
            if found { self.unblock(cell) } else { *self.status(cell) = Status::Blocked }
        }
        ControlFlow::Continue(())
    }

    /// The first untried move that may still lead to a goal.
    fn next_move(&mut self, frame: &mut StackFrame) -> Option<(Direction, Point)> {
        loop {
            let &direction = self.rules.directions().get(usize::from(frame.tried))?;
            frame.tried += 1;
            if let Some(cell) = self.maze.step(frame.cell, direction, self.rules)
                && matches!(self.status(cell), Status::Free | Status::Goal)
            {
                return Some((direction, cell));
            }
        }
    }

    /// Frees a cell that leads to a goal, and all blocked cells connected to it.
    fn unblock(&mut self, cell: Point) {
        *self.status(cell) = Status::Free;
        self.unblocked.push(cell);
        while let Some(cell) = self.unblocked.pop() {
            for next in self.maze.neighbours(cell, self.rules) {
                if *self.status(next) == Status::Blocked {
                    *self.status(next) = Status::Free;
                    self.unblocked.push(next);
                }
            }
        }
    }

    #[inline]
    fn status(&mut self, cell: Point) -> &mut Status {
        &mut self.statuses[cell.y as usize * self.maze.width() as usize + cell.x as usize]
    }
}
