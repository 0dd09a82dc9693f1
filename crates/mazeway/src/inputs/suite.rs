//! The series of inputs that tests a program, from tiny to the largest allowed.

use mazeway_grid::Answer;
use mazeway_profile::Case;

use super::{
    InputMaker, Test, no_input,
    objective::{BEST_SCORE, Objective, Variant},
    random::Random,
    walls::Pattern,
};
use crate::{Instance, Result, Solver};

/// A numbered series of inputs for a problem. The same seed and count give the same inputs on every
/// platform.
#[derive(Clone, Debug)]
pub struct Suite {
    pub(crate) maker: InputMaker,
    seed: u64,
    count: u32,
    variants: Vec<Variant>,
}

/// How large a case is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scale {
    /// Each side is at most this much over its least.
    Within(i64),
    /// As many columns, or rows, as there may be, and few of the other.
    Longest,
    /// As large as it may be, with these walls.
    Largest(Pattern),
}

/// The walls of the last inputs, from the very last backwards.
const LARGEST: [Pattern; 3] = [Pattern::AllFloor, Pattern::Scattered(25), Pattern::Serpentine];
/// How often a case is drawn before its problem is given up on.
const MOST_TRIES: i64 = 3000;
/// The cells that may be drawn in search of a case that meets an objective.
const SEARCH_CELLS: usize = 2000;

impl Suite {
    /// How many inputs find the usual mistakes in a few seconds.
    pub const DEFAULT_COUNT: u32 = 200;

    /// It is an error if the problem leaves its symbols to be guessed, or its limits allow no size.
    pub fn new(solver: Solver, seed: u64, count: u32) -> Result<Self> {
        let variants = Variant::all(solver.problem());
        let maker = InputMaker::new(solver)?;
        let (least, most) = (maker.ranges.fewest_cells(), maker.ranges.cells.max);
        if least > most {
            return Err(no_input(&format!(
                "its least size has {least} cells, but a case may have at most {most}"
            )));
        }
        Ok(Self { maker, seed, count, variants })
    }

    /// The solver of its problem.
    pub fn solver(&self) -> &Solver {
        &self.maker.solver
    }

    /// The number of inputs.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Makes the input at an index from 0. It is an error if none that keeps to the limits is found.
    pub fn test(&self, index: u32) -> Result<Test> {
        let (random, range) = (&mut Random::new(self.seed, index.into()), self.maker.ranges.cases);
        let scale = self.scale(index);
        let count = range.clamp(match scale {
            // The most cases come once, while they are still small.
            Scale::Within(_) if index == self.count / 4 => range.max.min(1000),
            Scale::Within(_) if index >= self.count / 20 => random.between(1, 4),
            _ => 1,
        });
        if count == 1 {
            return self.case(scale, random);
        }
        // Cases that are read rightly on their own may still run into each other.
        let mut reason = String::new();
        for count in [count, count, count, range.min] {
            // Sizes that go down as well as up show a program that keeps the last case's state.
            let scales = (0..count).map(|at| if at == 0 { scale } else { scale.at_most(12) });
            let tests = scales.map(|scale| self.case(scale, random)).collect::<Result<Vec<_>>>()?;
            match self.maker.verify(tests.into_iter().flat_map(|test| test.cases).collect()) {
                Ok(test) => return Ok(test),
                Err(invalid) => reason = invalid.0,
            }
        }
        Err(no_input(&reason))
    }

    fn scale(&self, index: u32) -> Scale {
        let after = self.count.saturating_sub(index + 1) as usize;
        let largest = (self.count as usize / 10).clamp(usize::from(self.count > 1), LARGEST.len());
        match u64::from(index) * 100 / u64::from(self.count.max(1)) {
            _ if after < largest => Scale::Largest(LARGEST[after]),
            _ if after < 3 * largest => Scale::Longest,
            0..4 => Scale::Within(1),
            4..15 => Scale::Within(3),
            15..55 => Scale::Within(6),
            55..80 => Scale::Within(12),
            80..93 => Scale::Within(40),
            _ => Scale::Within(150),
        }
    }

    /// A test of one case.
    fn case(&self, scale: Scale, random: &mut Random) -> Result<Test> {
        let objective = match scale {
            Scale::Within(_) => Objective::any(&self.variants, random),
            _ => Objective::Anything,
        };
        let budget =
            if let Objective::DiffersFrom(_) = objective { 5 * SEARCH_CELLS } else { SEARCH_CELLS };
        let (mut drawn, mut reason, mut best) = (0, String::new(), None);
        let mut failures = 0;
        while failures < MOST_TRIES {
            let case = self.draw(scale, failures, random);
            // Even the smallest case takes some time.
            drawn += case.cells.len() + 100;
            let mut score = 0;
            let observe = |instance: &Instance, answer: &Answer| {
                score = objective.score(self.solver(), instance, answer);
            };
            match self.maker.verify_part(vec![case], observe) {
                Ok(test) if best.as_ref().is_none_or(|&(most, _)| score > most) => {
                    best = Some((score, test));
                }
                Ok(_) => {}
                Err(invalid) => (reason, failures) = (invalid.0, failures + 1),
            }
            if best.is_some() && (score == BEST_SCORE || drawn > budget) {
                break;
            }
        }
        let (_, test) = best.ok_or_else(|| no_input(&reason))?;
        let is_wanted = matches!(objective, Objective::Path | Objective::Intricate);
        Ok(is_wanted.then(|| self.tighten_number(&test.cases[0], random)).flatten().unwrap_or(test))
    }

    /// Draws a case. The more `tries` have failed, the further it strays from the scale, since
    /// some promises need room and others can only be kept in a small maze.
    fn draw(&self, scale: Scale, tries: i64, random: &mut Random) -> Case {
        let ranges = &self.maker.ranges;
        let axes = [ranges.cols, ranges.rows, ranges.levels];
        let size = match scale {
            Scale::Within(most) if tries < MOST_TRIES / 2 => {
                let most = most + tries / 8;
                let mut size = axes.map(|it| {
                    let mut side = || random.between(it.min, it.max.min(it.min + most));
                    side().max(side())
                });
                size[2] = size[2].min(axes[2].min + random.between(0, most / 2));
                if random.chance(8) {
                    size[random.below(2)] = 1;
                }
                size
            }
            Scale::Longest if tries < 20 && !ranges.is_square => {
                let (mut size, axis) =
                    (axes.map(|it| random.near(it.min, it.min + 2)), random.below(2));
                size[axis] = axes[axis].max;
                size
            }
            Scale::Longest if tries < 20 => axes.map(|it| random.between(it.min, it.max / 4)),
            Scale::Largest(_) if tries < 20 => axes.map(|it| it.max),
            _ => axes.map(|it| random.near(it.min, it.max.min(it.min + 50))),
        };
        let pattern = match scale {
            Scale::Largest(pattern) if tries < 2 => pattern,
            _ => Pattern::any(random),
        };
        let is_largest = matches!(scale, Scale::Largest(_));
        let mut case = self.maker.draw_walls(ranges.fit(size), pattern, is_largest, random);
        self.maker.fill(&mut case, false, is_largest && tries < 20, random);
        case
    }

    /// Moves one of a case's numbers to either side of a value at which the answer changes, where
    /// a program that is off by one goes wrong.
    fn tighten_number(&self, case: &Case, random: &mut Random) -> Option<Test> {
        let at = random.below(case.numbers.len());
        let range =
            self.maker.ranges.numbers.get(at).filter(|_| case.cells.len() < SEARCH_CELLS)?;
        let test = |number| {
            let mut case = case.clone();
            case.numbers[at] = number;
            self.maker.verify_part(vec![case], |_, _| {}).ok()
        };
        let answer = |number| test(number).map(|test| test.expected);
        let (mut low, mut high) = (range.min, case.numbers[at]);
        let highest = answer(high);
        if answer(low) == highest {
            return None;
        }
        while low + 1 < high {
            let middle = low.midpoint(high);
            *(if answer(middle) == highest { &mut high } else { &mut low }) = middle;
        }
        test(random.pick(&[low, high]))
    }
}

impl Scale {
    fn at_most(self, most: i64) -> Self {
        Self::Within(if let Self::Within(own) = self { own.min(most) } else { most })
    }
}
