//! Breadth-first search by [`Wavefront`], for the commonest rules.
//!
//! It applies where every move is a fixed offset that costs 1, and the only other rules are a hazard,
//! a limit on cost and one counter.

use mazeway_grid::Corners;

use super::{
    Length, Puzzle, Result, SpentOn,
    cells::{INSIDE, OPEN},
    price::Price,
    search::{Query, Relaxation},
    state::State,
    step::Step,
    wavefront::{Mark, Wavefront},
};

/// A query that suits this search.
pub(super) struct LayerSearch<'a> {
    query: &'a Query<'a>,
    /// The maximum of the counter, if there is one that can run out.
    counter: Option<u32>,
}

impl<'a> LayerSearch<'a> {
    /// The most entries that are kept to trace a path back.
    const MOST_ENTRIES: usize = 1 << 27;

    /// The search, if the rules allow it.
    pub(super) fn new(query: &'a Query<'a>, relaxed: Relaxation) -> Option<Self> {
        let (puzzle, limits) = (query.puzzle, &query.puzzle.limits);
        let counter = match &puzzle.counters[..] {
            [] => None,
            [only] if only.max == 0 || !relaxed.lifts_counters && only.spent.mask != 0 => {
                let fits = only.max < 16_000
                    && (puzzle.layout.len as u64) << bits_for(only.max + 1) < 1 << 31;
                Some(fits.then_some(only.max as u32)?)
            }
            [_] => None,
            _ => return None,
        };
        let has_corners =
            |hop: &super::moves::Hop| hop.is_step && hop.offset[0] * hop.offset[1] != 0;
        let suits = puzzle.fields.exact_bits == 0
            && puzzle.has_unit_costs()
            && !(puzzle.layout.wrap || puzzle.has_stairs || puzzle.cells.has_thin_walls)
            && (limits.max_rise, limits.max_drop, limits.neighbours) == (None, None, None)
            && (limits.max_straight, limits.exact_moves) == (None, None)
            && puzzle.actions.iter().all(|it| {
                (it.length, it.hop.stride.is_some()) == (Length::One, true)
                    && (puzzle.corners == Corners::Squeeze || !has_corners(&it.hop))
            })
            && !puzzle.cells.any(|it| {
                it.ice
                    || it.portal.is_some()
                    || it.enter.or(it.leave).is_some()
                    || it.needs | it.refills != 0
            });
        suits.then_some(Self { query, counter })
    }

    /// The start and moves of the path that a first-in first-out search finds or, unless `wants_path`,
    /// only its last step. `visit` hears of each slot that is reached, and the price.
    pub(super) fn run(
        &self,
        wants_path: bool,
        visit: impl FnMut(u32, Price),
    ) -> Result<Option<Vec<Step>>> {
        match self.counter {
            Some(max) => self.run_with::<i16>(max + 1, wants_path, visit),
            None => self.run_with::<u8>(0, wants_path, visit),
        }
    }

    fn run_with<M: Mark>(
        &self,
        credit: u32,
        wants_path: bool,
        mut visit: impl FnMut(u32, Price),
    ) -> Result<Option<Vec<Step>>> {
        let (query, puzzle) = (self.query, self.query.puzzle);
        let (mut walker, mut hazard) = (self.walker::<M>(credit), puzzle.hazard_wavefront());
        let (mut layers, mut burnt_until) = (Vec::new(), 0);
        for cost in u64::from(puzzle.limits.count_start).. {
            let price = puzzle.scale.whole(cost);
            if walker.layer.is_empty() || !puzzle.affords(price) {
                break;
            }
            walker.slots().for_each(|slot| visit(slot, price));
            if query.only_goal.is_none_or(|goal| walker.holds(goal))
                && let Some(index) = walker.slots().position(|slot| query.goals.get(slot as usize))
            {
                return Ok(Some(self.trace_back(
                    &walker,
                    &layers,
                    walker.layer.start + index,
                    cost,
                )));
            }
            while !hazard.layer.is_empty() && burnt_until <= cost + 1 {
                hazard.slots().for_each(|slot| walker.marks[slot as usize] = M::CLOSED);
                hazard.compact();
                hazard.advance();
                burnt_until += 1;
            }
            if wants_path {
                layers.push(walker.layer.end as u32)
            } else {
                walker.compact()
            }
            // A move here takes a small part of the time of one in the general search.
            let work = (walker.layer.len() * walker.moves.len()) as u64 / 8;
            query.budget.spend(if walker.layer.end < Self::MOST_ENTRIES { work } else { u64::MAX });
            query.budget.check()?;
            walker.advance();
            if M::HAS_CREDIT && !wants_path {
                walker.drop_beaten();
            }
        }
        Ok(None)
    }

    fn walker<M: Mark>(&self, credit: u32) -> Wavefront<M> {
        let puzzle = self.query.puzzle;
        let passable = if puzzle.breaks_walls() { INSIDE } else { OPEN };
        let mark = |&flags: &u8| {
            if flags & passable == 0 { M::CLOSED } else { M::new((!flags & OPEN).into()) }
        };
        let mut marks: Vec<_> = puzzle.cells.flags.iter().map(mark).collect();
        if puzzle.cells.any(|it| it.spends != 0) {
            let tolled =
                puzzle.layout.slots().filter(|&slot| puzzle.cells.meaning(slot).spends != 0);
            tolled.for_each(|slot| marks[slot as usize] = M::new(1));
        }
        let credit_bits = bits_for(credit.into());
        let start = |start: &Step| {
            let mark = &mut marks[start.state.slot as usize];
            mark.arrive(credit + mark.toll());
            start.state.slot << credit_bits | credit
        };
        // Zeroed pages cost nothing until they are used.
        let mut queue = vec![0; puzzle.layout.len];
        queue.iter_mut().zip(self.query.starts.iter().map(start)).for_each(|(to, it)| *to = it);
        let moves = puzzle.actions.iter().map(|it| {
            let spends = M::HAS_CREDIT && it.spends | puzzle.spent_on[SpentOn::Moves as usize] != 0;
            (it.hop.stride.unwrap_or(0), u32::from(spends))
        });
        Wavefront {
            marks,
            moves: moves.collect(),
            layer: 0..self.query.starts.len(),
            queue,
            credit_bits,
        }
    }

    /// The steps to an entry of the queue, through the earlier layers that end at these indices.
    fn trace_back<M: Mark>(
        &self,
        walker: &Wavefront<M>,
        ends: &[u32],
        last: usize,
        cost: u64,
    ) -> Vec<Step> {
        let puzzle = self.query.puzzle;
        // Nothing reads the counter from these states.
        let step = |entry: u32, cost| {
            Step::at(
                State { slot: entry >> walker.credit_bits, memory: 0 },
                puzzle.scale.whole(cost),
            )
        };
        let (mut entry, mut steps) = (walker.queue[last], Vec::with_capacity(ends.len() + 1));
        for depth in (0..ends.len()).rev() {
            let first = depth.checked_sub(1).map_or(0, |before| ends[before] as usize);
            let mut next = step(entry, cost - steps.len() as u64);
            let slot = next.state.slot;
            let is_tolled = !puzzle.cells.has(slot, OPEN) || puzzle.cells.meaning(slot).spends != 0;
            let layer = &walker.queue[first..ends[depth] as usize];
            let found = walker.predecessor(layer, entry, u32::from(M::HAS_CREDIT && is_tolled));
            let (from, action) = found.expect("every entry after the starts has a predecessor");
            (entry, next.direction) = (from, puzzle.actions[action].hop.direction);
            steps.push(next);
        }
        steps.push(step(entry, cost - steps.len() as u64));
        steps.reverse();
        steps
    }
}

impl Puzzle {
    fn hazard_wavefront(&self) -> Wavefront<u8> {
        let queue: Vec<_> = self.hazard_sources().collect();
        let flags = if self.has_hazard { &self.cells.flags[..] } else { &[] };
        let mut marks: Vec<_> = flags.iter().map(|flags| flags & OPEN).collect();
        queue.iter().for_each(|&source| marks[source as usize] = u8::CLOSED);
        let moves = self.hazard_hops().iter().map(|hop| (hop.stride.unwrap_or(0), 0)).collect();
        Wavefront { marks, moves, layer: 0..queue.len(), queue, credit_bits: 0 }
    }
}

fn bits_for(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}
