//! Seeded costs, and checks of the weighted engines against the textbook Dijkstra.

use std::{f64::consts::SQRT_2, sync::Arc};

use mazeway_grid::{
    Cost, Costs, Distances, Event, Frame, Layer, Maze, Moves, Point, Rules, Search,
};
use mazeway_solve::{
    Accept, Attempt, distance_bands, flow,
    testing::{Engine, Level},
    textbook::{DenseTable, Space, Weight, dijkstra},
    trace, verdict,
    weighted_testing::{Origin, WeightedEngine},
};

use crate::Dice;

impl Dice {
    /// Costs for a maze, or none: whole or real, tiny or huge, with or without zeros, in patches.
    pub fn costs(&mut self, maze: &Maze) -> Option<Arc<Costs>> {
        let (kind, patch) = (self.below(12), self.pick(&[1, 1, 3, 20]));
        let cells = u64::from(maze.width()) * u64::from(maze.height());
        let draws = Layer::from_fn(maze.width(), maze.height(), |_| self.below(1 << 30));
        let draws = Layer::from_fn(maze.width(), maze.height(), |cell| {
            u64::from(*draws.get(Point::new(cell.x / patch, cell.y / patch)).unwrap())
        });
        let whole = |cost: &dyn Fn(u64) -> u64| {
            Costs::from_numbers(maze.width(), draws.map(|&draw| cost(draw)).values())
        };
        let real = |cost: &dyn Fn(f64) -> f64| {
            let costs = draws.map(|&draw| cost(draw as f64 / f64::from(1 << 30)));
            Costs::from_numbers(maze.width(), costs.values())
        };
        let costs = match kind {
            0 => return None,
            1 | 2 => whole(&|draw| 1 + draw % 9),
            3 => whole(&|draw| draw % 3),
            4 => whole(&|draw| draw % 256),
            5 => whole(&|draw| 1 + draw),
            6 => whole(&|draw| (u64::MAX - 1) / cells - draw % 5),
            7 => real(&|draw| 1.0 + 8.0 * draw),
            8 => real(&|draw| (draw * 4.0).floor() / 10.0),
            9 => real(&|draw| draw * 1e-310),
            10 => real(&|draw| 10_f64.powf(36.0 * draw - 18.0)),
            _ => real(&|draw| 0.1 + (draw * 3.0).floor() / 10.0),
        };
        // A few huge costs may all be whole, and too large to add up.
        costs.ok().map(Arc::new)
    }
}

/// Checks the paths and distances of every weighted engine, and the flow. Tells `count` the question
/// and the engine of each answer.
///
/// # Panics
/// If an answer is wrong.
pub fn check_weighted(
    maze: &Maze,
    rules: &Rules,
    level: Level,
    mut count: impl FnMut(&'static str, &'static str),
) {
    let case = (maze, rules, level);
    let [from_starts, to_goals] =
        [Origin::Starts, Origin::Goals].map(|origin| reference_distances(maze, rules, origin));
    let order = |a: &Cost, b: &Cost| match (a, b) {
        (Cost::Whole(a), Cost::Whole(b)) => a.cmp(b),
        _ => a.value().total_cmp(&b.value()),
    };
    let cheapest = maze.goals.iter().filter_map(|&goal| from_starts.get(goal)).min_by(order);
    // Within one tile, a search is over before a second could begin.
    let is_one_tile = maze.width().max(maze.height()) <= 32;
    let applies = |engine: &_| !is_one_tile || *engine != WeightedEngine::BothEnds;
    for engine in WeightedEngine::ALL.into_iter().filter(applies) {
        if let Ok(path) = engine.path(level, maze, rules) {
            let cost = path.as_ref().map(|path| maze.cost_of(path, rules.moves));
            assert!(agree(cost, cheapest), "{engine}: {cost:?}, not {cheapest:?}, in {case:?}");
            if let Some(path) = &path {
                let cells = Attempt::Cells(&path.cells().collect::<Vec<_>>());
                let verdict = verdict(maze, rules, cells, Accept::Simple, Search::Cheapest);
                assert!(verdict.is_ok(), "{engine}: {verdict:?} in {case:?}");
            }
            assert_eq!(Ok(path), engine.path(Level::new(), maze, rules), "{engine} in {case:?}");
            count("weighted path", engine.name());
        }
        for (origin, expected) in [(Origin::Starts, &from_starts), (Origin::Goals, &to_goals)] {
            if let Ok(field) = engine.distances(level, maze, rules, origin) {
                let mut pairs = field.rows().flatten().zip(expected.rows().flatten());
                let wrong = pairs.find(|&(fast, expected)| !agree(fast, expected));
                assert_eq!(wrong, None, "{engine} from the {origin:?} in {case:?}");
                count("distances", engine.name());
            }
        }
    }
    for (origin, expected) in [(Origin::Starts, &from_starts), (Origin::Goals, &to_goals)] {
        let mut expected = expected.rows().flatten();
        for band in distance_bands(maze, rules, origin) {
            let is_right = band.rows().flatten().all(|fast| agree(fast, expected.next().unwrap()));
            assert!(is_right, "a band from the {origin:?} in {case:?}");
        }
        assert_eq!(expected.next(), None, "{case:?}");
        count("distances", "bands");
    }
    check_flow(maze, rules, &to_goals);
    count("flow", "");
}

/// Checks the distances of every engine for mazes with no costs, as [`check_weighted`] does.
pub fn check_uniform_distances(
    maze: &Maze,
    rules: &Rules,
    level: Level,
    mut count: impl FnMut(&'static str, &'static str),
) {
    let starts = maze.open_positions(&maze.starts).collect();
    let underlying = Maze { frame: Frame::Plain, starts, goals: Vec::new(), ..maze.clone() };
    let mut expected = vec![u32::MAX; maze.grid.bits().len()];
    trace(&underlying, &maze.frame.grid_rules(rules), Search::Bfs, |event| {
        if let Event::Visit { node, depth } = event {
            expected[maze.grid.index(node)] = depth as u32;
        }
    });
    for engine in Engine::ALL {
        if let Ok(field) = engine.distances(level, maze, rules) {
            assert!(field.values() == expected, "{engine} in {:?}", (maze, rules, level));
            count("distances with no costs", engine.name());
        }
    }
}

/// Every move must be legal and lose no cost, and the moves must form no cycle.
fn check_flow(maze: &Maze, rules: &Rules, to_goals: &Distances) {
    let (flow, case) = (flow(maze, rules), (maze, rules));
    let mut ending = mazeway_grid::Grid::walled(maze.width(), maze.height());
    for cell in ending.points() {
        let direction = *flow.get(cell).unwrap();
        let moves_on = to_goals.get(cell).is_some() && !maze.goals.contains(&cell);
        assert_eq!(direction.is_some(), moves_on, "{cell} in {case:?}");
        let Some(direction) = direction else { continue };
        let next = maze.step(cell, direction, rules).expect("the move is legal");
        let step = mazeway_grid::Path::from_cells([cell, next]).unwrap();
        let total = match (maze.cost_of(&step, rules.moves), to_goals.get(next).unwrap()) {
            (Cost::Whole(step), Cost::Whole(rest)) => Cost::Whole(step + rest),
            (step, rest) => Cost::Real(step.value() + rest.value()),
        };
        assert!(agree(Some(total), to_goals.get(cell)), "{cell} in {case:?}");
        let follow = |&at: &Point| Some(at.step((*flow.get(at)?)?));
        let trail = std::iter::successors(Some(cell), follow).take_while(|&at| !ending.is_open(at));
        let trail: Vec<_> = trail.take(flow.values().len() + 1).collect();
        assert!(trail.len() <= flow.values().len(), "a cycle from {cell} in {case:?}");
        trail.into_iter().for_each(|at| ending.set_open(at, true));
    }
}

pub(crate) fn agree(one: Option<Cost>, other: Option<Cost>) -> bool {
    match (one, other) {
        (Some(Cost::Real(one)), Some(Cost::Real(other))) => {
            (one - other).abs() <= other * 1e-9 + 1e-320
        }
        _ => one == other,
    }
}

pub(crate) fn reference_distances(maze: &Maze, rules: &Rules, origin: Origin) -> Distances {
    let cost = |cell| maze.costs.as_ref().map_or(Cost::Whole(1), |costs| costs.get(cell));
    if rules.moves != Moves::Octile && matches!(cost(Point::new(0, 0)), Cost::Whole(_)) {
        let price = &|cell, _, so_far: u64| match cost(cell) {
            Cost::Whole(cost) => cost.min(u64::MAX - so_far),
            Cost::Real(_) => unreachable!("the costs are whole"),
        };
        return Distances::Whole(Terrain { maze, rules, origin, price }.distances());
    }
    let diagonal = if rules.moves == Moves::Octile { SQRT_2 } else { 1.0 };
    let price =
        &|cell, is_diagonal, _| cost(cell).value() * if is_diagonal { diagonal } else { 1.0 };
    Distances::Real(Terrain { maze, rules, origin, price }.distances())
}

/// A maze searched from either end. `price` takes the cell entered, whether the move is diagonal,
/// and the cost so far.
struct Terrain<'a, C> {
    maze: &'a Maze,
    rules: &'a Rules,
    origin: Origin,
    price: &'a dyn Fn(Point, bool, C) -> C,
}

impl<C: Weight> Terrain<'_, C> {
    fn distances(&self) -> Layer<C> {
        let (width, height) = (self.maze.width(), self.maze.height());
        let index = |cell: &Point| (cell.y * width + cell.x) as usize;
        let mut table = DenseTable::new((width * height) as usize, index);
        dijkstra(self, &mut table, |_| {});
        Layer::new(width, table.costs)
    }
}

impl<C: Weight> Space for Terrain<'_, C> {
    type State = Point;
    type Cost = C;

    fn starts(&self) -> impl Iterator<Item = Point> {
        let ends = if self.origin == Origin::Starts { &self.maze.starts } else { &self.maze.goals };
        ends.iter().copied().filter(|&end| self.maze.is_open(end))
    }

    fn successors(&self, &cell: &Point, so_far: C, mut visit: impl FnMut(Point, C)) {
        for next in self.maze.neighbours(cell, self.rules) {
            let entered = if self.origin == Origin::Starts { next } else { cell };
            visit(next, (self.price)(entered, next.x != cell.x && next.y != cell.y, so_far));
        }
    }

    fn is_goal(&self, _: &Point) -> bool {
        false
    }
}
