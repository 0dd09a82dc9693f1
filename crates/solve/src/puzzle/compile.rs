//! Applies puzzle rules to one maze.

use std::sync::OnceLock;

use mazeway_grid::{Corners, Costs, Direction, InputError, Maze, Rules, Symbols};

use super::{
    Neighbours, Number, PuzzleRules, Result, SpentOn,
    cells::Cells,
    fixed_cost::{FixedCost, Scale, TURNS},
    layout::Layout,
    moves::{self, Action},
    state::{Budget, Field},
    too_large,
};

/// A maze, with what else its input said.
#[derive(Clone, Copy, Debug)]
pub struct Board<'a> {
    /// The walls, and the costs if there are any. Its ends play no part.
    pub maze: &'a Maze,
    /// The symbols of the cells, for rules that [need them](PuzzleRules::needs_symbols).
    pub symbols: Option<&'a Symbols>,
    /// The number of levels, which are stacked downwards and share the maze's height equally.
    pub levels: u32,
    /// The input's named numbers.
    pub numbers: &'a [(String, i64)],
}

/// A maze under puzzle rules, ready for any number of queries.
///
/// A start that is a wall, or an end outside the maze, is ignored. A query that would take more than
/// a few seconds is refused. The work is counted and not timed, so a refusal is the same everywhere.
#[derive(Debug)]
pub struct Puzzle {
    pub(super) layout: Layout,
    pub(super) cells: Cells,
    pub(super) actions: Vec<Action>,
    pub(super) corners: Corners,
    pub(super) costs: Option<std::sync::Arc<Costs>>,
    pub(super) scale: Scale,
    pub(super) limits: Limits,
    pub(super) fields: Fields,
    pub(super) counters: Vec<Budget>,
    /// The counters that are spent on walls, on turns and on moves, a bit for each.
    pub(super) spent_on: [u64; 3],
    pub(super) has_hazard: bool,
    pub(super) has_stairs: bool,
    /// When the hazard reaches each slot.
    pub(super) hazard: OnceLock<Vec<u32>>,
}

/// The rules that hold everywhere, with their numbers filled in.
#[derive(Debug)]
pub(super) struct Limits {
    pub(super) count_start: bool,
    pub(super) heading: Option<Direction>,
    pub(super) turn_cost: u64,
    pub(super) u_turns: bool,
    pub(super) min_straight: u64,
    pub(super) max_straight: Option<u64>,
    pub(super) fewest_turns: bool,
    pub(super) max_rise: Option<f64>,
    pub(super) max_drop: Option<f64>,
    pub(super) neighbours: Option<Neighbours>,
    pub(super) all_keys: bool,
    /// The least cost that is too much.
    pub(super) cost_limit: Option<FixedCost>,
    pub(super) exact_moves: Option<u64>,
    pub(super) simple: bool,
    pub(super) cover: bool,
}

/// Where the parts of a state's memory lie.
#[derive(Debug)]
pub(super) struct Fields {
    pub(super) keys: Field,
    pub(super) heading: Field,
    pub(super) run: Field,
    pub(super) moves: Field,
    /// The bits of all the counters.
    pub(super) spent: u64,
    /// The number of low bits in which two states must agree for one to dominate the other.
    pub(super) exact_bits: u32,
    /// The number of bits of all the fields.
    pub(super) bits: u32,
}

/// No search gets far enough to spend this much, so a greater limit needs no bits in the state.
const NEVER_REACHED: u64 = u32::MAX as u64;

impl Puzzle {
    /// Applies the rules, in time linear in the size of the maze. `base` gives the corner rule, the
    /// order of directions, and the moves if `rules` list none.
    pub fn new(board: Board<'_>, base: &Rules, rules: &PuzzleRules) -> Result<Self> {
        let known: Vec<_> = board.numbers.iter().map(|(name, _)| name.clone()).collect();
        rules.validate(&known).map_err(|error| InputError::new(format!("rules.{error}")))?;
        if rules.counters.len() >= 64 {
            return Err(too_large("it has more than 63 counters"));
        }
        let names = Names { rules, numbers: board.numbers };
        let (actions, layout) = moves::compile(&board, base, rules, &names)?;
        let cells = Cells::new(&board, rules, &layout, &names)?;
        let costs = board.maze.costs.clone();
        let turn_cost = names.cost(&rules.turn_cost)?.unwrap_or(0);
        let scale = scale(&actions, &cells, costs.as_deref(), turn_cost, &layout)?;
        let cost_limit = |max: i64| {
            u64::try_from(max).map_or(0, |max| (scale.whole(max) | TURNS).saturating_add(1))
        };
        // Unless something takes the walker back, a straight run ends at the edge.
        let is_bounded = !rules.wrap
            && !cells.any(|it| it.portal.is_some())
            && actions.iter().all(|action| action.hop.direction.is_some());
        let longest_run =
            if is_bounded { layout.width.max(layout.height).into() } else { NEVER_REACHED };
        let limits = Limits {
            count_start: rules.count_start,
            heading: rules.heading,
            turn_cost,
            u_turns: rules.u_turns.unwrap_or(true),
            min_straight: names.limit(&rules.min_straight).unwrap_or(0),
            max_straight: names.limit(&rules.max_straight).filter(|&max| max < longest_run),
            fewest_turns: rules.fewest_turns,
            max_rise: names.number(&rules.max_rise).map(|max| max as f64),
            max_drop: names.number(&rules.max_drop).map(|max| max as f64),
            neighbours: rules.neighbours,
            all_keys: rules.all_keys,
            // No path makes a negative number of moves.
            cost_limit: match names.number(&rules.exact_moves) {
                Some(..0) => Some(0),
                _ => names.number(&rules.max_cost).map(cost_limit),
            },
            exact_moves: names.limit(&rules.exact_moves),
            simple: rules.simple || rules.cover,
            cover: rules.cover,
        };
        let spent_on = SpentOn::ALL.map(|cause| {
            let counters = rules.counters.values().zip(0..);
            counters.map(|(it, bit)| u64::from(it.spent_on == Some(cause)) << bit).sum::<u64>()
        });

        let run = limits.max_straight.unwrap_or(limits.min_straight.min(longest_run));
        let limits_turns = run > 0 || !limits.u_turns || spent_on[SpentOn::Turns as usize] != 0;
        let charges_turns = turn_cost > 0 || limits.fewest_turns;
        let has_diagonals = (actions.iter().map(|it| it.hop.direction).chain([rules.heading]))
            .any(|direction| direction.is_some_and(Direction::is_diagonal));
        let (used, headings) = (&mut 0, if has_diagonals { 8 } else { 4 });
        let mut fields = Fields {
            keys: Field::after(used, (1 << cells.keys.len()) - 1)?,
            heading: Field::after(used, if limits_turns { headings } else { 0 })?,
            run: Field::after(used, run)?,
            moves: Field::after(used, limits.exact_moves.unwrap_or(0).min(NEVER_REACHED))?,
            exact_bits: *used,
            spent: 0,
            bits: 0,
        };
        if charges_turns && !limits_turns {
            fields.heading = Field::after(used, headings)?;
        }
        let mut counters = Vec::new();
        for (name, counter) in &rules.counters {
            let max = counter.max.resolve(board.numbers).unwrap_or(0).max(0) as u64;
            let spent = Field::after(used, if max < NEVER_REACHED { max } else { 0 })?;
            fields.spent |= spent.mask;
            counters.push(Budget { name: name.clone(), max, spent });
        }
        fields.bits = *used;
        Ok(Self {
            has_hazard: cells.any(|it| it.hazard && !it.slots.is_empty()),
            has_stairs: rules.cells.iter().any(|rule| rule.stairs),
            hazard: OnceLock::new(),
            corners: base.corner_rule(),
            layout,
            cells,
            actions,
            costs,
            scale,
            limits,
            fields,
            counters,
            spent_on,
        })
    }

    /// The number of levels.
    pub fn levels(&self) -> u32 {
        self.layout.levels
    }
}

/// Looks up the names in rules that have been validated.
pub(super) struct Names<'a> {
    rules: &'a PuzzleRules,
    numbers: &'a [(String, i64)],
}

impl Names<'_> {
    pub(super) fn number(&self, number: &Option<Number>) -> Option<i64> {
        number.as_ref()?.resolve(self.numbers)
    }

    /// A limit, which allows nothing if it is negative.
    pub(super) fn limit(&self, number: &Option<Number>) -> Option<u64> {
        self.number(number).map(|limit| limit.max(0) as u64)
    }

    pub(super) fn cost(&self, number: &Option<Number>) -> Result<Option<u64>> {
        let negative = |cost| InputError::new(format!("a cost is a number from 0 up, not {cost}"));
        self.number(number).map(|cost| cost.try_into().map_err(|_| negative(cost))).transpose()
    }

    /// The bit of a counter, or 0 for none.
    pub(super) fn counter(&self, name: &Option<String>) -> u64 {
        let index = self.rules.counters.keys().position(|known| Some(known) == name.as_ref());
        index.map_or(0, |index| 1 << index)
    }
}

/// A scale that suits the most that one move can cost.
fn scale(
    actions: &[Action],
    cells: &Cells,
    costs: Option<&Costs>,
    turn_cost: u64,
    layout: &Layout,
) -> Result<Scale> {
    let listed = match costs {
        None | Some(Costs::Byte(_)) => 255.0,
        Some(Costs::Whole(layer)) => layer.values().iter().fold(1, |a, &b| b.max(a)) as f64,
        Some(Costs::Real(layer)) => layer.values().iter().fold(1.0, |a, &b| b.max(a)),
    };
    let named = cells.meanings.iter().map(|it| it.cost.unwrap_or(0).max(it.portal_cost));
    let cell = listed.max(named.max().unwrap_or(0) as f64);
    let length = |it: &Action| if it.per_cell { layout.cells() as f64 } else { 1.0 };
    let factor = actions.iter().map(|it| it.factor as f64 * length(it)).fold(1.0, f64::max);
    let is_real = matches!(costs, Some(Costs::Real(_))) || actions.iter().any(|it| it.is_octile);
    Scale::new(is_real, cell * (1.5 * factor + 1.0) + 2.0 * turn_cost as f64)
}
