//! The rules again, written plainly from their descriptions, with searches that take no short cuts.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use mazeway_grid::{Corners, Direction, Frame, Moves, Point};
use mazeway_solve::puzzle::{CellRule, Length, MoveRule, Neighbours, Number, Portal, SpentOn};

use super::Case;

/// A column, a row and a level.
type Cell = [i64; 3];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Walker {
    cell: Cell,
    keys: BTreeSet<char>,
    left: BTreeMap<String, i64>,
    heading: Option<(i64, i64)>,
    run: i64,
    moves: i64,
    visited: BTreeSet<Cell>,
}

/// A walker, with the cost and the turns so far.
#[derive(Clone, Debug)]
pub(crate) struct Walk {
    walker: Walker,
    pub(crate) cost: f64,
    pub(crate) turns: u64,
    pub(crate) cells: Vec<Point>,
}

pub(crate) struct Naive<'a> {
    case: &'a Case,
    size: Cell,
    hazard: HashMap<Cell, f64>,
    named: HashMap<char, Vec<&'a CellRule>>,
}

pub(crate) const TOLERANCE: f64 = 1e-9;

fn number(number: &Option<Number>) -> Option<i64> {
    number.as_ref().map(|number| number.constant)
}

fn direction([x, y, z]: Cell) -> Option<Direction> {
    Direction::from_delta(x.signum(), y.signum())
        .filter(|_| z == 0 && (x * y == 0 || x.abs() == y.abs()))
}

impl Walk {
    /// Cost first, then turns if the rules count them.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        self.cost < other.cost - TOLERANCE
            || self.cost < other.cost + TOLERANCE && self.turns < other.turns
    }
}

/// The best of the walks to each state.
pub(crate) fn best_by_state(walks: impl IntoIterator<Item = Walk>) -> Vec<Walk> {
    let mut best = Vec::<Walk>::new();
    for walk in walks {
        match best.iter_mut().find(|old| old.walker == walk.walker) {
            Some(old) if walk.beats(old) => *old = walk,
            Some(_) => {}
            None => best.push(walk),
        }
    }
    best
}

impl<'a> Naive<'a> {
    pub(crate) fn new(case: &'a Case) -> Self {
        let size =
            [case.maze.width(), case.maze.height() / case.levels, case.levels].map(i64::from);
        let mut this = Self { case, size, hazard: HashMap::new(), named: HashMap::new() };
        for rule in &case.rules.cells {
            rule.symbols
                .expand()
                .concat()
                .chars()
                .for_each(|it| this.named.entry(it).or_default().push(rule));
        }
        let sources = this.cells().into_iter().filter(|&cell| this.is(cell, |it| it.hazard));
        let mut queue: VecDeque<_> = sources.map(|cell| (cell, 0.0)).collect();
        while let Some((cell, time)) = queue.pop_front() {
            if this.hazard.contains_key(&cell) {
                continue;
            }
            this.hazard.insert(cell, time);
            for by in [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]] {
                let next =
                    this.shift(cell, by).filter(|&next| this.walls(cell, by, next, true) == 0);
                queue.extend(
                    next.filter(|_| this.may_climb(cell, by)).map(|next| (next, time + 1.0)),
                );
            }
        }
        this
    }

    pub(crate) fn starts(&self) -> Vec<Walk> {
        let (rules, mut walks) = (&self.case.rules, Vec::<Walk>::new());
        for &start in self.case.maze.starts.iter().filter(|&&start| self.case.maze.is_open(start)) {
            let (x, y) = (i64::from(start.x), i64::from(start.y));
            let cell = [x, y % self.size[1], y / self.size[1]];
            let walker = Walker {
                cell,
                keys: self.is(cell, |it| it.key).then(|| self.symbol(cell)).into_iter().collect(),
                left: rules
                    .counters
                    .iter()
                    .map(|(name, it)| (name.clone(), it.max.constant))
                    .collect(),
                heading: rules.heading.map(|way| (way.delta().0.into(), way.delta().1.into())),
                visited: self.is_simple().then_some(cell).into_iter().collect(),
                ..Walker::default()
            };
            let cost = if rules.count_start { self.cost(cell) } else { 0.0 };
            if walks.iter().all(|walk| walk.cells != [start]) && self.affords(cost) {
                walks.push(Walk { walker, cost, turns: 0, cells: vec![start] });
            }
        }
        walks
    }

    pub(crate) fn is_done(&self, Walk { walker, .. }: &Walk) -> bool {
        let rules = &self.case.rules;
        let has_key =
            |&cell: &Cell| !self.is(cell, |it| it.key) || walker.keys.contains(&self.symbol(cell));
        let is_covered = |&cell: &Cell| !self.is_open(cell) || walker.visited.contains(&cell);
        self.case.maze.goals.contains(&self.point(walker.cell))
            && (!rules.all_keys || self.cells().iter().all(has_key))
            && (!rules.cover || self.cells().iter().all(is_covered))
            && number(&rules.exact_moves).is_none_or(|moves| moves == walker.moves)
            && (walker.run == 0 || walker.run >= number(&rules.min_straight).unwrap_or(0))
    }

    /// Every walk that was the best to its state when it was found, in first-in first-out order, unless
    /// there are more than `most`.
    pub(crate) fn explore(&self, most: usize) -> Option<Vec<Walk>> {
        let (mut walks, mut best) = (self.starts(), HashMap::new());
        best.extend(walks.iter().map(|walk| (walk.walker.clone(), walk.clone())));
        for index in 0..most {
            let Some(walk) = walks.get(index) else { return Some(walks) };
            for next in self.next(walk) {
                if best.get(&next.walker).is_none_or(|old| next.beats(old)) {
                    best.insert(next.walker.clone(), next.clone());
                    walks.push(next);
                }
            }
        }
        None
    }

    /// Every walk that is one move longer, in order.
    pub(crate) fn next(&self, walk: &Walk) -> Vec<Walk> {
        let names: Vec<_> = self.case.base.directions().iter().map(|way| way.name()).collect();
        let usual = [MoveRule { to: Some(names.join(",") + ",levels"), ..MoveRule::default() }];
        let (rules, from, mut found) = (&self.case.rules, walk.walker.cell, Vec::new());
        for rule in if rules.moves.is_empty() { &usual[..] } else { &rules.moves } {
            for (by, is_named) in self.offsets(rule) {
                let value = self.value(from).unwrap_or(0);
                let longest = if rules.wrap { self.size.iter().product() } else { value };
                for times in match rule.length {
                    Length::Value => value.max(1)..=value,
                    Length::UpToValue => 1..=value.min(longest),
                    _ => 1..=1,
                } {
                    self.travel(walk.clone(), rule, by.map(|it| it * times), is_named, &mut found);
                }
            }
        }
        if self.is(from, |it| it.portal == Some(Portal::Optional)) {
            for exit in self.twins(from).into_iter().filter(|&exit| self.admits(walk, exit, None)) {
                let mut walk = Walk { cost: walk.cost + 1.0, ..walk.clone() };
                let is_legal =
                    self.set_off(&mut walk, None, &None) && self.enter(&mut walk, exit, 0);
                found.extend(is_legal.then_some(walk));
            }
        }
        found.retain(|walk| self.affords(walk.cost));
        found.iter_mut().for_each(|walk| walk.cells.push(self.point(walk.walker.cell)));
        found
    }

    fn offsets(&self, rule: &MoveRule) -> Vec<(Cell, bool)> {
        let delta = |way: &Direction| [way.delta().0.into(), way.delta().1.into(), 0];
        let eight = mazeway_grid::Rules { moves: Moves::Eight, ..self.case.base };
        let set = |diagonal| {
            eight.directions().iter().filter(move |it| it.is_diagonal() == diagonal).map(delta)
        };
        let knight = [[-1, 2], [1, 2], [-2, 1], [2, 1], [-2, -1], [2, -1], [-1, -2], [1, -2]];
        let named = rule.to.iter().flat_map(|to| to.split(',')).flat_map(|word| match word {
            "straight" | "diagonal" => set(word == "diagonal").collect(),
            "knight" => knight.map(|[x, y]| [x, y, 0]).into(),
            "levels" => vec![[0, 0, 1], [0, 0, -1]],
            _ => vec![delta(&word.parse().unwrap())],
        });
        let listed =
            rule.offsets.iter().map(|it| [it[0], it[1], *it.get(2).unwrap_or(&0)].map(i64::from));
        let within = number(&rule.within).unwrap_or(0);
        let near = (-within..=within).flat_map(|y| (-within..=within).map(move |x| [x, y, 0]));
        let others = listed.chain(near).filter(|by| *by != [0; 3]).map(|by| (by, false));
        named.map(|by| (by, true)).chain(others).collect()
    }

    fn travel(
        &self,
        mut walk: Walk,
        rule: &MoveRule,
        by: Cell,
        is_named: bool,
        found: &mut Vec<Walk>,
    ) {
        let (way, longest) = (direction(by), number(&rule.max_length).unwrap_or(i64::MAX));
        let is_step = is_named && !matches!(rule.length, Length::Value | Length::UpToValue);
        let may_break =
            self.case.rules.counters.values().any(|it| it.spent_on == Some(SpentOn::Walls));
        let Some((mut cell, mut walls)) =
            self.hop(&walk, by, is_step).filter(|it| it.1 == 0 || may_break)
        else {
            return;
        };
        if !self.set_off(&mut walk, way, &rule.spends) {
            return;
        }
        let is_octile = self.case.base.moves == Moves::Octile
            && is_named
            && way.is_some_and(Direction::is_diagonal);
        let factor =
            number(&rule.cost).unwrap_or(1) as f64 * if is_octile { 2_f64.sqrt() } else { 1.0 };
        let (before, first) = (walk.cost, cell);
        for length in 1..200 {
            walk.cost = if rule.per_cell { walk.cost } else { before } + factor * self.cost(cell);
            if !self.enter(&mut walk, cell, walls) {
                return;
            }
            if self.is(cell, |it| it.portal == Some(Portal::Forced)) {
                let twin = self.twins(cell)[0];
                walk.cost +=
                    self.rules_of(cell).find_map(|it| number(&it.portal_cost)).unwrap_or(0) as f64;
                return found.extend(self.enter(&mut walk, twin, 0).then_some(walk));
            }
            let next = match way.filter(|_| self.is(cell, |it| it.ice)) {
                Some(_) => self.hop(&walk, by.map(i64::signum), true).map(|next| (next, false)),
                None if length < longest && matches!(rule.length, Length::Slide | Length::Any) => {
                    self.hop(&walk, by, is_step).map(|next| (next, rule.length == Length::Any))
                }
                None => None,
            };
            let Some(((next, 0), may_stop)) = next else { return found.push(walk) };
            found.extend(may_stop.then(|| walk.clone()));
            if next == first && (rule.length != Length::Slide || longest == i64::MAX) {
                return;
            }
            (cell, walls) = (next, 0);
        }
    }

    /// Where a hop lands and the walls in its way, unless something else stops it.
    fn hop(&self, walk: &Walk, by: Cell, is_step: bool) -> Option<(Cell, usize)> {
        let (from, way) = (walk.walker.cell, direction(by));
        let to = self
            .shift(from, by)
            .filter(|&to| self.admits(walk, to, way) && self.may_climb(from, by))?;
        if is_step && way.is_some_and(Direction::is_diagonal) {
            let beside = [[by[0], 0, 0], [0, by[1], 0]].map(|by| self.shift(from, by));
            let open = beside.into_iter().flatten().filter(|&it| self.is_open(it)).count();
            let needed = [Corners::Squeeze, Corners::Cut, Corners::Avoid]
                .iter()
                .position(|&it| it == self.case.base.corner_rule());
            if self.case.maze.frame == Frame::Walls || Some(open) < needed {
                return None;
            }
        }
        Some((to, self.walls(from, by, to, is_step)))
    }

    fn walls(&self, from: Cell, by: Cell, to: Cell, is_step: bool) -> usize {
        let maze = &self.case.maze;
        let is_shut =
            |cell, way| !maze.grid.is_open(maze.frame.to_grid(self.point(cell)).step(way));
        let way = direction(by).filter(|_| is_step && maze.frame == Frame::Walls);
        usize::from(!self.is_open(to))
            + usize::from(way.is_some_and(|way| is_shut(from, way) || is_shut(to, way.opposite())))
    }

    fn admits(&self, walk: &Walk, to: Cell, way: Option<Direction>) -> bool {
        let (rules, from) = (&self.case.rules, walk.walker.cell);
        let key = |rule: &CellRule| {
            rule.opened_by
                .as_ref()
                .map_or(self.symbol(to).to_ascii_lowercase(), |it| it.parse().unwrap())
        };
        let forbids = |set: &Option<mazeway_solve::puzzle::Directions>| {
            set.as_ref().is_some_and(|set| way.is_none_or(|way| !set.0.contains(&way)))
        };
        let rise = self.value(to).zip(self.value(from)).map(|(to, from)| to - from);
        !self.is(to, |it| it.door && !walk.walker.keys.contains(&key(it)) || forbids(&it.enter))
            && !self.is(from, |it| forbids(&it.leave))
            && rise.zip(number(&rules.max_rise)).is_none_or(|(rise, max)| rise <= max)
            && rise.zip(number(&rules.max_drop)).is_none_or(|(rise, max)| -rise <= max)
            && rules
                .neighbours
                .is_none_or(|it| (it == Neighbours::Same) == (self.symbol(from) == self.symbol(to)))
    }

    fn set_off(&self, walk: &mut Walk, way: Option<Direction>, spends: &Option<String>) -> bool {
        let (rules, walker) = (&self.case.rules, &mut walk.walker);
        let (min, max) = (number(&rules.min_straight).unwrap_or(0), number(&rules.max_straight));
        let (mut is_legal, mut turns) = (true, false);
        if let Some((x, y)) = way.map(|way| (i64::from(way.delta().0), i64::from(way.delta().1))) {
            if let Some(old) = walker.heading.filter(|&old| old != (x, y)) {
                is_legal = (rules.u_turns != Some(false) || old != (-x, -y))
                    && (walker.run == 0 || walker.run >= min);
                let angle =
                    ((y as f64).atan2(x as f64) - (old.1 as f64).atan2(old.0 as f64)).cos().acos();
                walk.cost += (angle.to_degrees().round() / 90.0).ceil()
                    * number(&rules.turn_cost).unwrap_or(0) as f64;
                walk.turns += u64::from(rules.fewest_turns);
                (turns, walker.run) = (true, 0);
            }
            is_legal &= max.is_none_or(|max| walker.run < max);
            (walker.heading, walker.run) = (Some((x, y)), (walker.run + 1).min(max.unwrap_or(min)));
        }
        walker.moves += i64::from(rules.exact_moves.is_some());
        is_legal &= walker.moves <= number(&rules.exact_moves).unwrap_or(0);
        is_legal
            && self.spend(walker, |name, cause| {
                spends.as_deref() == Some(name)
                    || cause == Some(SpentOn::Moves)
                    || turns && cause == Some(SpentOn::Turns)
            })
    }

    fn enter(&self, Walk { walker, cost, .. }: &mut Walk, cell: Cell, walls: usize) -> bool {
        let is_legal = (0..walls)
            .all(|_| self.spend(walker, |_, cause| cause == Some(SpentOn::Walls)))
            && self.spend(walker, |name, _| self.is(cell, |it| it.spends.as_deref() == Some(name)))
            && self.hazard.get(&cell).is_none_or(|time| *cost < time - TOLERANCE)
            && (!self.is_simple() || walker.visited.insert(cell));
        for name in self.rules_of(cell).filter_map(|it| it.refills.clone()) {
            walker.left.insert(name.clone(), self.case.rules.counters[&name].max.constant);
        }
        walker.keys.extend(self.is(cell, |it| it.key).then(|| self.symbol(cell)));
        walker.cell = cell;
        is_legal
    }

    fn spend(&self, walker: &mut Walker, applies: impl Fn(&str, Option<SpentOn>) -> bool) -> bool {
        walker.left.iter_mut().all(|(name, left)| {
            *left -= i64::from(applies(name, self.case.rules.counters[name].spent_on));
            *left >= 0
        })
    }

    fn shift(&self, cell: Cell, by: Cell) -> Option<Cell> {
        let wraps = |axis| self.case.rules.wrap && axis < 2;
        let to = [0, 1, 2].map(|axis| match cell[axis] + by[axis] {
            to if wraps(axis) => to.rem_euclid(self.size[axis]),
            to => to,
        });
        (0..3).all(|axis| (0..self.size[axis]).contains(&to[axis])).then_some(to)
    }

    fn may_climb(&self, from: Cell, by: Cell) -> bool {
        by[2] == 0
            || self.is(from, |it| it.stairs)
            || !self.case.rules.cells.iter().any(|it| it.stairs)
    }

    fn affords(&self, cost: f64) -> bool {
        number(&self.case.rules.max_cost).is_none_or(|max| cost <= max as f64 + TOLERANCE)
    }

    fn is_simple(&self) -> bool {
        self.case.rules.simple || self.case.rules.cover
    }

    fn cells(&self) -> Vec<Cell> {
        let [width, height, levels] = self.size;
        (0..width * height * levels)
            .map(|at| [at % width, at / width % height, at / width / height])
            .collect()
    }

    fn twins(&self, cell: Cell) -> Vec<Cell> {
        self.cells()
            .into_iter()
            .filter(|&it| it != cell && self.symbol(it) == self.symbol(cell))
            .collect()
    }

    fn point(&self, [x, y, z]: Cell) -> Point {
        Point::new(x as u32, (z * self.size[1] + y) as u32)
    }

    fn symbol(&self, cell: Cell) -> char {
        self.case.rows[self.point(cell).y as usize].as_bytes()[cell[0] as usize].into()
    }

    fn is_open(&self, cell: Cell) -> bool {
        self.symbol(cell) != '#'
    }

    fn rules_of(&self, cell: Cell) -> impl Iterator<Item = &'a CellRule> {
        self.named.get(&self.symbol(cell)).into_iter().flatten().copied()
    }

    fn is(&self, cell: Cell, test: impl Fn(&CellRule) -> bool) -> bool {
        self.rules_of(cell).any(test)
    }

    fn cost(&self, cell: Cell) -> f64 {
        let listed =
            self.case.maze.costs.as_ref().map_or(1.0, |costs| costs.get(self.point(cell)).value());
        self.rules_of(cell).find_map(|it| number(&it.cost)).map_or(listed, |cost| cost as f64)
    }

    fn value(&self, cell: Cell) -> Option<i64> {
        let usual =
            self.symbol(cell).to_digit(36).map(|digit| if digit < 10 { digit } else { digit - 10 });
        self.rules_of(cell).find_map(|it| number(&it.value)).or(usual.map(i64::from))
    }
}
