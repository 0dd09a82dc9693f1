//! Runs the textbook search that a trace or an animation shows.

use std::cell::Cell;

use mazeway_draw::SearchKind;
use mazeway_format::EventState;
use mazeway_grid::{Cost, Event, Grid, InputError, Maze, Moves, Path, Point, Search};
use mazeway_solve::{
    plain,
    puzzle::{Puzzle, StateView},
    textbook::{CostTable, MazeSpace, dijkstra},
};

use super::View;

/// Dijkstra's algorithm keeps about 50 bytes for each cell.
const MAX_DIJKSTRA_CELLS: u64 = 1 << 24;

/// The least cost of each cell, which the search writes while its observer reads.
#[derive(Clone, Copy)]
struct SharedCosts<'a> {
    costs: &'a [Cell<f64>],
    width: usize,
}

impl View<'_> {
    pub(super) fn search_kind(&self) -> SearchKind {
        let (asked, fills_regions) = (self.instance.search, self.fills_regions());
        let has_costs = self.instance.rules.moves == Moves::Octile
            || self.maze.costs.is_some() && asked == Search::Cheapest;
        // A path that may not repeat a cell is found by backtracking, whichever path is wanted.
        let backtracks =
            self.instance.puzzle_rules.as_ref().is_some_and(|it| it.simple || it.cover);
        let search = match (asked, &self.puzzle) {
            (Search::Dfs, _) => Search::Dfs,
            (_, Some(_)) if fills_regions || backtracks => Search::Dfs,
            (_, Some(_)) => asked,
            _ if has_costs && !fills_regions => Search::Cheapest,
            _ => Search::Bfs,
        };
        SearchKind { search, revisits: self.puzzle.is_some(), fills_regions }
    }

    /// Runs the search, and returns its path if that is sure to be the one that is printed.
    pub(super) fn search(
        &self,
        mut observe: impl FnMut(Event, Option<&EventState>),
    ) -> Result<Option<Path>, InputError> {
        let SearchKind { search, fills_regions, .. } = self.search_kind();
        let mut with_state = |event, state| observe(event, Some(&state));
        match &self.puzzle {
            Some(puzzle) => self.search_states(puzzle, with_state)?,
            None if fills_regions => self.fill_regions(search, with_state),
            None if search == Search::Cheapest => self.dijkstra(|event, cost| {
                with_state(event, EventState { cost: Some(cost), ..EventState::default() })
            })?,
            None => {
                let observe = |event| observe(event, None);
                return Ok(mazeway_solve::trace(&self.maze, &self.instance.rules, search, observe));
            }
        }
        Ok(None)
    }

    fn dijkstra(&self, mut observe: impl FnMut(Event, Cost)) -> Result<(), InputError> {
        let (width, height) = (self.maze.width(), self.maze.height());
        if u64::from(width) * u64::from(height) > MAX_DIJKSTRA_CELLS {
            return Err(too_long(&format!(
                "Dijkstra's algorithm is shown on at most {MAX_DIJKSTRA_CELLS} cells"
            )));
        }
        // Breadth-first search ignores the costs of cells, but not that of an octile diagonal.
        let costs = self.maze.costs.clone().filter(|_| self.instance.search == Search::Cheapest);
        let (maze, rules) = (Maze { costs, ..Maze::clone(&self.maze) }, &self.instance.rules);
        let is_whole = maze.costs.as_ref().is_some_and(|costs| costs.are_whole(rules.moves));
        let costs = vec![Cell::new(f64::INFINITY); width as usize * height as usize];
        let table = SharedCosts { costs: &costs, width: width as usize };
        dijkstra(&MazeSpace::new(&maze, rules), &mut { table }, |event| {
            let (Event::Queue { node, .. }
            | Event::Visit { node, .. }
            | Event::Backtrack { node, .. }) = event;
            let cost = table.of(*node).get();
            observe(
                event.map(|&it| it),
                if is_whole { Cost::Whole(cost as u64) } else { Cost::Real(cost) },
            )
        });
        Ok(())
    }

    /// A flood fill from each cell that no earlier one has reached, in reading order.
    fn fill_regions(&self, search: Search, mut observe: impl FnMut(Event, EventState)) {
        let (maze, rules) = (&*self.maze, &self.instance.rules);
        let (mut seen, mut regions) = (Grid::walled(maze.width(), maze.height()), 0);
        for first in maze.cells().filter(|&cell| maze.is_open(cell)) {
            if seen.is_open(first) {
                continue;
            }
            regions += 1;
            let neighbours = |&cell: &Point| maze.neighbours(cell, rules);
            let mark = |&cell: &Point| {
                let is_new = !seen.is_open(cell);
                seen.set_open(cell, true);
                is_new
            };
            let observe = |event: Event<&Point>| observe(event.map(|&it| it), in_region(regions));
            match search {
                Search::Dfs => plain::dfs([first], neighbours, mark, |_| false, observe),
                _ => plain::bfs([first], neighbours, mark, |_| false, observe),
            };
        }
    }

    /// Regions are filled by one depth-first search, which has every cell as a start.
    fn search_states(
        &self,
        puzzle: &Puzzle,
        mut observe: impl FnMut(Event, EventState),
    ) -> Result<(), InputError> {
        let regions = self.fills_regions().then(|| puzzle.regions()).transpose()?;
        let every_cell = regions.as_ref().map(|_| Vec::from_iter(self.maze.cells()));
        let starts = every_cell.as_ref().unwrap_or(&self.maze.starts);
        let search = if regions.is_some() { Search::Dfs } else { self.instance.search };
        let searched = puzzle.trace(starts, &self.maze.goals, search, |event| {
            let mut state = EventState::default();
            let event = event.map(|StateView { cell, cost, keys, counters, heading }| {
                state = match regions.as_ref().and_then(|regions| regions.get(cell)) {
                    Some(region) => in_region(region.wrapping_add(1)),
                    None => EventState { cost: Some(cost), keys, counters, heading, region: None },
                };
                cell
            });
            observe(event, state)
        });
        searched.map(drop).map_err(|_| too_long("its rules give it too many states"))
    }
}

fn in_region(region: u32) -> EventState {
    EventState { region: Some(region), ..EventState::default() }
}

fn too_long(cause: &str) -> InputError {
    InputError::new(format!("the search is too long to trace or animate: {cause}"))
        .help("draw it as .png or .svg")
}

impl SharedCosts<'_> {
    fn of(&self, cell: Point) -> &Cell<f64> {
        &self.costs[cell.y as usize * self.width + cell.x as usize]
    }
}

impl CostTable<Point, f64> for SharedCosts<'_> {
    fn improve(&mut self, &cell: &Point, cost: f64) -> bool {
        cost < self.of(cell).replace(cost.min(self.of(cell).get()))
    }

    fn is_beaten(&self, &cell: &Point, cost: f64) -> bool {
        self.of(cell).get() < cost
    }
}
