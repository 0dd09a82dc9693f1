//! What a case should show. Most random mazes are dull, so several are drawn and the best is kept.

use mazeway_grid::{Answer, Path, Question};
use mazeway_profile::Problem;
use mazeway_solve::puzzle::PuzzleRules;

use super::{random::Random, verify::lacks_path};
use crate::{Instance, Solver};

#[derive(Clone, Copy, Debug)]
pub(super) enum Objective<'a> {
    Anything,
    Path,
    NoPath,
    /// A path with many turns and detours, or a large number.
    Intricate,
    /// The answer is another in this variant of the problem.
    DiffersFrom(&'a Variant),
}

/// A problem with one of its rules left out or slightly changed, as a program might get it wrong.
#[derive(Clone, Debug)]
pub(super) struct Variant {
    problem: Problem,
    ignores_costs: bool,
}

/// The score of a case that meets an objective fully.
pub(super) const BEST_SCORE: u64 = u64::MAX;

impl<'a> Objective<'a> {
    pub(super) fn any(variants: &'a [Variant], random: &mut Random) -> Self {
        match random.below(if variants.is_empty() { 6 } else { 12 }) {
            0 => Self::Anything,
            1 => Self::Path,
            2 => Self::NoPath,
            3..=5 => Self::Intricate,
            _ => Self::DiffersFrom(&variants[random.below(variants.len())]),
        }
    }

    /// How well a case with this answer meets it.
    pub(super) fn score(self, solver: &Solver, instance: &Instance, answer: &Answer) -> u64 {
        let has_path = !lacks_path(answer) && *answer != Answer::Number(0_u8.into());
        let is_met = match self {
            Self::Anything => true,
            Self::Path => has_path,
            Self::NoPath => !has_path,
            Self::Intricate => return intricacy(instance, answer),
            Self::DiffersFrom(variant) => {
                let mut changed = instance.clone();
                changed.maze.costs.take_if(|_| variant.ignores_costs);
                let other =
                    changed.with_settings(&variant.problem).and_then(|it| solver.answer(&it));
                other.is_ok_and(|other| match (other.path(), answer.path()) {
                    (Some(one), Some(other)) => one.steps() != other.steps(),
                    _ => other != *answer,
                })
            }
        };
        if is_met { BEST_SCORE } else { 0 }
    }
}

impl Variant {
    pub(super) fn all(problem: &Problem) -> Vec<Self> {
        let (own, mut variants) = (&problem.rules, Vec::new());
        let mut add = |change: &dyn Fn(&mut PuzzleRules)| {
            let mut problem = problem.clone();
            change(&mut problem.rules);
            // The usual moves can loop, which makes counting every path take exponential time.
            let is_too_slow = problem.search.question == Question::CountPaths
                && problem.rules.moves.is_empty()
                && !own.moves.is_empty();
            if problem.rules != *own && !is_too_slow && problem.compile().is_ok() {
                variants.push(Self { problem, ignores_costs: false });
            }
        };
        add(&|rules| *rules = PuzzleRules::default());
        add(&|rules| rules.heading = None);
        add(&|rules| rules.u_turns = None);
        add(&|rules| (rules.min_straight, rules.max_straight) = (None, None));
        (0..own.moves.len()).for_each(|at| add(&|rules| drop(rules.moves.remove(at))));
        (0..own.cells.len()).for_each(|at| add(&|rules| drop(rules.cells.remove(at))));
        for step in [-1, 1] {
            add(&|rules| {
                for max in rules.counters.values_mut().map(|counter| &mut counter.max) {
                    max.constant = max.constant.saturating_add(step);
                }
            });
        }
        if problem.input.costs || !problem.input.cost.is_empty() {
            variants.push(Self { problem: problem.clone(), ignores_costs: true });
        }
        variants
    }
}

fn intricacy(instance: &Instance, answer: &Answer) -> u64 {
    let of_path = |path: &Path| {
        let (start, end) = (path.start(), path.end());
        let direct = u64::from(start.x.abs_diff(end.x)) + u64::from(start.y.abs_diff(end.y));
        path.steps() + path.turns() + 2 * path.steps().saturating_sub(direct)
    };
    match answer {
        Answer::NoPath => 0,
        Answer::Path(path) => of_path(path),
        Answer::Reachable => instance.solve().ok().flatten().as_ref().map_or(0, of_path),
        Answer::Number(number) => number.try_into().unwrap_or(BEST_SCORE),
        Answer::Cost(cost) => cost.value() as u64,
        Answer::Distances(distances) => distances.farthest().map_or(0, |it| it.value() as u64),
        Answer::Reach(grid) => grid.open_count(),
        Answer::Regions(sizes) => sizes.len() as u64,
        Answer::Each(answers) => {
            answers.iter().map(|it| intricacy(instance, it)).fold(0, u64::saturating_add)
        }
    }
}
