//! The rules of one move: where it leads, or why it is illegal.

use std::f64::consts::SQRT_2;

use mazeway_grid::{Direction, raw::ones};

use super::{
    Length, Neighbours, Portal, Puzzle, Reason, SpentOn,
    cells::{INSIDE, OPEN, SPECIAL, side},
    moves::{Action, Hop},
    price::{Price, TURNS},
    state::State,
};

/// A legal move, or a part of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) state: State,
    /// The price of the path so far, this move included.
    pub(super) price: Price,
    pub(super) direction: Option<Direction>,
    /// The slot that it disappears from, at a portal or a joined edge.
    pub(super) via: Option<u32>,
}

/// A broken rule, whose text borrows from the puzzle.
pub(super) type Broken<'a> = Reason<&'a str>;

/// Hears what becomes of each move that is tried.
pub(super) trait Listener<'a> {
    /// Whether hazards and the limit on cost apply.
    const IS_TIMED: bool = true;

    /// Another move sets off.
    fn begins(&mut self) {}
    /// The move enters a slot.
    fn enters(&mut self, _slot: u32) {}
    /// The move can end here. A rook's move then goes on.
    fn ends(&mut self, step: Step);
    /// The move is illegal, and was heading for `slot` if that is inside the maze.
    fn fails(&mut self, _slot: Option<u32>, _direction: Option<Direction>, _reason: Broken<'a>) {}
}

impl<F: FnMut(Step)> Listener<'_> for F {
    #[inline]
    fn ends(&mut self, step: Step) {
        self(step);
    }
}

/// A hop that nothing blocks.
#[derive(Clone, Copy)]
struct Landing {
    slot: u32,
    wraps: bool,
    /// The number of walls that it breaks.
    walls: u8,
}

impl Puzzle {
    /// The state and price of a path that begins in a slot, unless none can.
    pub(super) fn start(&self, slot: u32) -> Option<Step> {
        let mut memory = self.cells.meaning(slot).gives;
        self.fields.heading.set(&mut memory, self.limits.heading.map_or(0, |way| way as u64 + 1));
        let price = self.start_price(slot);
        (self.cells.has(slot, OPEN) && self.affords(price)).then_some(Step {
            state: State { slot, memory },
            price,
            direction: None,
            via: None,
        })
    }

    pub(super) fn start_price(&self, slot: u32) -> Price {
        if self.limits.count_start { self.cell_price(slot) } else { 0 }
    }

    /// Why a path may not end with this memory, if it may not.
    #[inline]
    pub(super) fn unfinished(&self, memory: u64) -> Option<Broken<'_>> {
        let (fields, limits) = (&self.fields, &self.limits);
        let (missing, made) = (fields.keys.get(!memory), fields.moves.get(memory));
        if limits.all_keys && missing != 0 {
            let key = &*self.cells.keys[missing.trailing_zeros() as usize];
            return Some(Reason::MissingKey { key });
        }
        if let Some(wanted) = limits.exact_moves.filter(|&wanted| wanted != made) {
            return Some(Reason::MoveCount { wanted });
        }
        let min = limits.min_straight;
        (1..min).contains(&fields.run.get(memory)).then_some(Reason::ShortRun { min })
    }

    /// Tries every move from a state, in order.
    #[inline]
    pub(super) fn try_moves<'a>(&'a self, from: State, price: Price, out: &mut impl Listener<'a>) {
        self.try_actions(from, price, out);
        self.try_portals(from, price, self.portal_exits(from.slot), out);
    }

    /// Tries every move but the jumps of optional portals.
    #[inline]
    pub(super) fn try_actions<'a>(
        &'a self,
        from: State,
        price: Price,
        out: &mut impl Listener<'a>,
    ) {
        for action in &self.actions {
            if !matches!(action.length, Length::Value | Length::UpToValue) {
                self.try_action(from, price, action, &action.hop, out);
                continue;
            }
            let value = self.cells.meaning(from.slot).value.unwrap_or(0.0) as u32;
            let side = self.layout.width.max(self.layout.height).max(self.layout.levels);
            let lengths = match action.length {
                Length::Value => value.max(1)..=value,
                _ if self.layout.wrap => 1..=value.min(self.layout.cells() as u32),
                _ => 1..=value.min(side),
            };
            for length in lengths {
                let offset = action.hop.offset.map(|change| change * i64::from(length));
                self.try_action(
                    from,
                    price,
                    action,
                    &Hop { offset, stride: None, ..action.hop },
                    out,
                );
            }
        }
    }

    /// The cells of the optional portal in a slot, itself included. Any other cell has none.
    #[inline]
    pub(super) fn portal_exits(&self, slot: u32) -> &[u32] {
        let meaning = self.cells.meaning(slot);
        if meaning.portal == Some(Portal::Optional) { &meaning.slots } else { &[] }
    }

    /// Tries the jumps from an optional portal to some of its exits.
    pub(super) fn try_portals<'a, L: Listener<'a>>(
        &'a self,
        from: State,
        price: Price,
        exits: &[u32],
        out: &mut L,
    ) {
        for &slot in exits.iter().filter(|&&exit| exit != { from.slot }) {
            out.begins();
            let mut step = Step { state: from, price, direction: None, via: Some(from.slot) };
            step.price += self.scale.whole(self.cells.meaning(slot).portal_cost);
            let result =
                (self.admits(from, slot, None)).and_then(|()| self.set_off(&mut step, 0)).and_then(
                    |()| self.enter(&mut step, Landing { slot, wraps: false, walls: 0 }, out),
                );
            match result {
                Ok(_) => self.finish(step, out),
                Err(reason) => out.fails(Some(slot), None, reason),
            }
        }
    }

    /// Follows one move from its first hop to wherever it stops.
    #[inline(always)]
    fn try_action<'a>(
        &'a self,
        from: State,
        price: Price,
        action: &Action,
        first: &Hop,
        out: &mut impl Listener<'a>,
    ) {
        out.begins();
        let direction = first.direction;
        let mut step = Step { state: from, price, direction, via: None };
        let mut landing = match self.land(from, first, self.breaks_walls()) {
            Ok(landing) if action.max_length > 0 => landing,
            Ok(_) => return,
            Err((slot, reason)) => return out.fails(slot, direction, reason),
        };
        if let Err(reason) = self.set_off(&mut step, action.spends) {
            return out.fails(Some(landing.slot), direction, reason);
        }
        let (mut paid, first_slot) = (step.price, landing.slot);
        for length in 1.. {
            let price = self.cell_price(landing.slot) * Price::from(action.factor);
            step.price = paid + if action.is_octile { times_root_two(price) } else { price };
            paid = if action.per_cell { step.price } else { paid };
            let is_teleported = match self.enter(&mut step, landing, out) {
                Ok(is_teleported) => is_teleported,
                Err(reason) => return out.fails(Some(landing.slot), direction, reason),
            };
            let ice = direction.filter(|_| self.cells.meaning(landing.slot).ice);
            let goes_on = matches!(action.length, Length::Slide | Length::Any);
            let hop = match ice {
                _ if is_teleported => return self.finish(step, out),
                Some(direction) => Hop::step(direction, &self.layout),
                None if goes_on && length < action.max_length => *first,
                None => return self.finish(step, out),
            };
            let Ok(next) = self.land(step.state, &hop, false) else {
                return self.finish(step, out);
            };
            if action.length == Length::Any && ice.is_none() {
                self.finish(step, out);
            }
            // Round joined edges, a move has now seen every cell of its line.
            let is_limited = action.length == Length::Slide && length < action.max_length;
            let will_stop = is_limited && action.max_length <= self.layout.cells();
            if next.slot == first_slot && !will_stop || length > 2 * self.layout.cells() {
                return out.fails(Some(first_slot), direction, Reason::Endless);
            }
            landing = next;
        }
    }

    /// Where a hop lands, unless an obstacle is in the way. Obstacles are what stop a slide.
    #[inline(always)]
    fn land(
        &self,
        from: State,
        hop: &Hop,
        may_break: bool,
    ) -> Result<Landing, (Option<u32>, Broken<'_>)> {
        let (slot, wraps) = self.target(from.slot, hop).ok_or((None, Reason::Leaves))?;
        let blocked = |reason| Err((Some(slot), reason));
        let mut walls = u8::from(!self.cells.has(slot, OPEN));
        if let Some(direction) = hop.direction.filter(|_| hop.is_step) {
            if !direction.is_diagonal() {
                walls += u8::from(self.is_walled_off(from.slot, direction, slot));
            } else if !self.passes_corner(from.slot, hop) {
                return blocked(Reason::Corner);
            }
        }
        if walls > 0 && !may_break {
            return blocked(Reason::Wall);
        }
        if hop.offset[2] != 0 && self.has_stairs && !self.cells.meaning(from.slot).stairs {
            return blocked(Reason::NoStairs);
        }
        if self.cells.has(from.slot, SPECIAL) | self.cells.has(slot, SPECIAL) {
            self.admits(from, slot, hop.direction).map_err(|reason| (Some(slot), reason))?;
        }
        Ok(Landing { slot, wraps, walls })
    }

    /// The slot that a hop leads to, if that is inside the maze, and whether it wraps.
    #[inline(always)]
    pub(super) fn target(&self, from: u32, hop: &Hop) -> Option<(u32, bool)> {
        match hop.stride.map(|stride| from.wrapping_add_signed(stride)) {
            Some(slot) if self.cells.has(slot, INSIDE) => Some((slot, false)),
            Some(_) if !self.layout.wrap => None,
            _ => self.layout.shift(from, hop.offset),
        }
    }

    /// Whether a wall stands between two cells that share a side.
    #[inline(always)]
    pub(super) fn is_walled_off(&self, from: u32, direction: Direction, to: u32) -> bool {
        self.cells.has_thin_walls
            && (self.cells.has(from, side(direction))
                || self.cells.has(to, side(direction.opposite())))
    }

    fn passes_corner(&self, from: u32, hop: &Hop) -> bool {
        let is_open = |offset| {
            let beside = Hop { offset, stride: self.layout.stride(offset), ..*hop };
            self.target(from, &beside).is_some_and(|(slot, _)| self.cells.has(slot, OPEN))
        };
        let [x, y, _] = hop.offset;
        !self.cells.has_thin_walls && self.corners.passable(is_open([x, 0, 0]), is_open([0, y, 0]))
    }

    /// Whether the symbols of two cells allow a move between them.
    fn admits(&self, from: State, to: u32, direction: Option<Direction>) -> Result<(), Broken<'_>> {
        let (source, target) = (self.cells.meaning(from.slot), self.cells.meaning(to));
        let allows = |set: Option<u8>| {
            set.is_none_or(|set| direction.is_some_and(|way| set >> way as u8 & 1 != 0))
        };
        let rise = target.value.zip(source.value).map(|(to, from)| to - from);
        let exceeded =
            |max: Option<f64>, sign: f64| max.filter(|&max| rise.is_some_and(|it| it * sign > max));
        let is_same = std::ptr::eq(source, target);
        Err(if from.memory & target.needs != target.needs {
            Reason::Door { door: &*target.symbol, key: target.opened_by.as_deref().unwrap_or("") }
        } else if !allows(source.leave) {
            Reason::NoExit { symbol: &*source.symbol }
        } else if !allows(target.enter) {
            Reason::NoEntry { symbol: &*target.symbol }
        } else if let Some(max) = exceeded(self.limits.max_rise, 1.0) {
            Reason::Rise { by: rise.unwrap_or(0.0), max }
        } else if let Some(max) = exceeded(self.limits.max_drop, -1.0) {
            Reason::Drop { by: 0.0 - rise.unwrap_or(0.0), max }
        } else if self.limits.neighbours.is_some_and(|rule| is_same != (rule == Neighbours::Same)) {
            Reason::Neighbours { from: &*source.symbol, to: &*target.symbol }
        } else {
            return Ok(());
        })
    }

    /// Applies what does not depend on where a move goes: its turn, and what it spends. A move with
    /// no direction makes no turn, and leaves the heading as it was.
    #[inline(always)]
    fn set_off(&self, step: &mut Step, mut spends: u64) -> Result<(), Broken<'_>> {
        let (fields, limits, mut memory) = (&self.fields, &self.limits, step.state.memory);
        if let Some(wanted) = limits.exact_moves {
            let made = fields.moves.get(memory) + 1;
            if made > wanted {
                return Err(Reason::MoveCount { wanted });
            }
            fields.moves.set(&mut memory, made);
        }
        if let Some(direction) =
            step.direction.filter(|_| fields.heading.mask != 0 || limits.max_straight.is_some())
        {
            let mut run = fields.run.get(memory);
            if let Some(heading) = fields.heading.direction(memory).filter(|&it| it != direction) {
                if !limits.u_turns && direction == heading.opposite() {
                    return Err(Reason::UTurn);
                }
                if (1..limits.min_straight).contains(&run) {
                    return Err(Reason::ShortRun { min: limits.min_straight });
                }
                // A turn of 45° counts as one quarter turn, and a turn of 135° as two.
                let ((x, y), (next_x, next_y)) = (heading.delta(), direction.delta());
                let quarters = if x * next_x + y * next_y < 0 { 2 } else { 1 };
                step.price += self.scale.whole(limits.turn_cost) * quarters;
                step.price += Price::from(limits.fewest_turns);
                spends |= self.spent_on[SpentOn::Turns as usize];
                run = 0;
            }
            run = match limits.max_straight {
                Some(max) if run >= max => return Err(Reason::LongRun { max }),
                Some(_) => run + 1,
                None => (run + 1).min(limits.min_straight),
            };
            fields.run.set(&mut memory, run);
            fields.heading.set(&mut memory, direction as u64 + 1);
        }
        step.state.memory = self.spend(memory, spends | self.spent_on[SpentOn::Moves as usize])?;
        Ok(())
    }

    /// Applies the effects of entering a cell, and says whether it was a forced portal.
    #[inline(always)]
    fn enter<'a, L: Listener<'a>>(
        &'a self,
        step: &mut Step,
        Landing { mut slot, wraps, walls }: Landing,
        out: &mut L,
    ) -> Result<bool, Broken<'a>> {
        let (meaning, mut memory) = (self.cells.meaning(slot), step.state.memory);
        for _ in 0..walls {
            memory = self.spend(memory, self.spent_on[SpentOn::Walls as usize])?;
        }
        memory = self.spend(memory, meaning.spends)? | meaning.gives;
        ones(meaning.refills).for_each(|index| self.counters[index].spent.set(&mut memory, 0));
        if wraps {
            step.via = Some(step.state.slot);
        }
        self.outruns_hazard::<L>(slot, step.price)?;
        out.enters(slot);
        let is_teleported = meaning.portal == Some(Portal::Forced);
        if is_teleported {
            step.via = Some(slot);
            step.price += self.scale.whole(meaning.portal_cost);
            slot ^= meaning.slots[0] ^ meaning.slots[1];
            self.outruns_hazard::<L>(slot, step.price)?;
            out.enters(slot);
        }
        step.state = State { slot, memory };
        Ok(is_teleported)
    }

    #[inline(always)]
    fn outruns_hazard<'a, L: Listener<'a>>(
        &self,
        slot: u32,
        price: Price,
    ) -> Result<(), Broken<'a>> {
        if L::IS_TIMED
            && self.has_hazard
            && let time = self.hazard_by_slot()[slot as usize]
            && time != u32::MAX
            && price >= self.scale.whole(time.into())
        {
            return Err(Reason::Hazard { time: time.into() });
        }
        Ok(())
    }

    /// Takes 1 from each of some counters.
    #[inline(always)]
    fn spend(&self, mut memory: u64, counters: u64) -> Result<u64, Broken<'_>> {
        for counter in ones(counters).map(|index| &self.counters[index]) {
            let spent = counter.spent.get(memory);
            if spent >= counter.max {
                return Err(Reason::Overspent { counter: &*counter.name, max: counter.max });
            }
            counter.spent.set(&mut memory, spent + 1);
        }
        Ok(memory)
    }

    #[inline(always)]
    fn finish<'a, L: Listener<'a>>(&self, step: Step, out: &mut L) {
        if L::IS_TIMED && !self.affords(step.price) {
            let cost = self.scale.cost(step.price);
            return out.fails(Some(step.state.slot), step.direction, Reason::TooCostly { cost });
        }
        out.ends(step);
    }

    /// Whether a path of this price is within the limit on cost.
    #[inline]
    pub(super) fn affords(&self, price: Price) -> bool {
        self.limits.price_limit.is_none_or(|limit| price < limit)
    }

    #[inline(always)]
    fn cell_price(&self, slot: u32) -> Price {
        match (self.cells.meaning(slot).cost, &self.costs) {
            (None, Some(costs)) => self.scale.price(costs.get(self.layout.cell(slot))),
            (cost, _) => self.scale.whole(cost.unwrap_or(1)),
        }
    }
}

fn times_root_two(price: Price) -> Price {
    (price as f64 * SQRT_2) as Price & !TURNS
}
