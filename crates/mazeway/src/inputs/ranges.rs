//! A problem's limits, with a default for each that it leaves out.

use mazeway_grid::{Point, Question};
use mazeway_parse::Field;
use mazeway_profile::{Bounds, Case, EndRule, Problem};

use crate::Solver;

/// The least and the greatest that something may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub(crate) min: i64,
    pub(crate) max: i64,
}

/// How a case gets its starts, or its goals.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum EndSource {
    /// Markers or fields give so many of them.
    Written(Range),
    /// They follow from the size. Only a rule for a corner gives any.
    Implied(EndRule),
    /// The profile names the cells.
    Fixed(Vec<Point>),
}

#[derive(Clone, Debug)]
pub(crate) struct Ranges {
    pub(super) cols: Range,
    pub(super) rows: Range,
    pub(super) levels: Range,
    pub(super) cells: Range,
    pub(crate) is_square: bool,
    pub(super) cases: Range,
    pub(crate) numbers: Vec<Range>,
    pub(super) queries: Range,
    /// The starts, then the goals.
    pub(super) ends: [EndSource; 2],
    /// The most simple paths from the start, if programs must backtrack through them.
    pub(super) simple_paths: Option<u64>,
}

/// The most cells in a case, and items in a list, whatever the limits allow.
const MOST_CELLS: i64 = 1 << 24;
const SIDE: i64 = 50;
const CASES: i64 = 10;
const LEVELS: i64 = 5;
const NUMBER: i64 = 20;
const QUERIES: i64 = 100;
/// A program in Python tries this many paths in a fraction of a second.
const SIMPLE_PATHS: u64 = 30_000;

impl Range {
    /// Where the bounds have no greatest, it is `default`, if that leaves any room.
    pub(super) fn new(bounds: Option<Bounds>, least: i64, default: i64) -> Self {
        let min = bounds.map_or(least, |it| it.min);
        let default = if default > min { default } else { min.saturating_add(default) };
        Self { min, max: bounds.and_then(|it| it.max).unwrap_or(default) }
    }

    /// The range of a number of cells.
    pub(super) fn count(bounds: Option<Bounds>, least: i64) -> Self {
        Self::new(bounds, least, MOST_CELLS).within(0, MOST_CELLS)
    }

    fn size(bounds: Option<Bounds>, default: i64) -> Self {
        Self::new(bounds, 1, default).within(1, MOST_CELLS)
    }

    fn exactly(number: usize) -> Self {
        Self { min: number as i64, max: number as i64 }
    }

    fn within(self, min: i64, max: i64) -> Self {
        Self { min: self.min.clamp(min, max), max: self.max.clamp(min, max) }
    }

    pub(super) fn contains(self, number: impl TryInto<i64>) -> bool {
        number.try_into().is_ok_and(|number| (self.min..=self.max).contains(&number))
    }

    pub(super) fn clamp(self, number: i64) -> i64 {
        number.min(self.max).max(self.min)
    }
}

impl Ranges {
    pub(super) fn new(solver: &Solver, fields: &[Field]) -> Self {
        let problem = solver.problem();
        let (limits, input) = (&problem.limits, &problem.input);
        let side = |own: Option<Bounds>, fixed: Option<u32>| {
            Range::size(fixed.map(|it| Bounds::exactly(it.into())).or(own).or(limits.sides), SIDE)
        };
        let (mut cols, mut rows) = (side(limits.cols, input.cols), side(limits.rows, input.rows));
        let is_square = limits.square || fields.contains(&Field::Size);
        if is_square {
            cols = side(limits.cols.or(limits.rows), input.cols);
            rows = cols;
        }
        let optional = |is_present, bounds, default| match is_present {
            true => Range::size(bounds, default),
            false => Range::exactly(1),
        };
        let number = |field: &Field| match field {
            Field::Number(name) => Some(Range::new(limits.numbers.get(name).copied(), 1, NUMBER)),
            _ => None,
        };
        Self {
            cols,
            rows,
            levels: optional(fields.contains(&Field::Levels), limits.levels, LEVELS),
            cells: Range::size(limits.cells, MOST_CELLS),
            is_square,
            cases: optional(problem.has_several_cases(), limits.cases, CASES),
            numbers: fields.iter().filter_map(number).collect(),
            queries: Range::new(limits.queries, 1, QUERIES).within(0, MOST_CELLS),
            ends: [false, true].map(|is_goal| EndSource::new(solver, fields, is_goal)),
            simple_paths: most_simple_paths(problem),
        }
    }

    /// The nearest columns, rows and levels that the limits allow.
    pub(super) fn fit(&self, size: [i64; 3]) -> [u32; 3] {
        let ranges = [self.cols, self.rows, self.levels];
        let mut size = [0, 1, 2].map(|axis| ranges[axis].clamp(size[axis]));
        loop {
            if self.is_square {
                size[0] = size[1];
            }
            let can_shrink = |&axis: &usize| size[axis] > ranges[axis].min;
            let longest = (0..3).filter(can_shrink).max_by_key(|&axis| size[axis]);
            let cells = size.into_iter().fold(1, i64::saturating_mul);
            match longest.filter(|_| cells > self.cells.max) {
                Some(axis) => size[axis] -= 1 + (size[axis] - ranges[axis].min) / 1024,
                None => return size.map(|side| side as u32),
            }
        }
    }

    /// The number of cells in the smallest size.
    pub(super) fn fewest_cells(&self) -> i64 {
        [self.cols.min, self.rows.min, self.levels.min].into_iter().fold(1, i64::saturating_mul)
    }

    /// Whether the limits allow the size of a case.
    pub(crate) fn allows(&self, case: &Case) -> bool {
        self.cols.contains(case.cols)
            && self.rows.contains(case.rows)
            && self.levels.contains(case.levels)
            && self.cells.contains(case.cells.len())
            && (!self.is_square || case.cols == case.rows)
    }
}

impl EndSource {
    fn new(solver: &Solver, fields: &[Field], is_goal: bool) -> Self {
        let problem = solver.problem();
        let (input, search, limits) = (&problem.input, &problem.search, &problem.limits);
        let (one, list, marks, fixed, rule, bounds) = match is_goal {
            false => (
                Field::Start,
                Field::Starts,
                &input.start_mark,
                &input.from,
                search.start,
                limits.starts,
            ),
            true => {
                (Field::Goal, Field::Goals, &input.goal_mark, &input.to, search.goal, limits.goals)
            }
        };
        let is_needed = !fields.contains(&Field::Pairs)
            && match (is_goal, fields.contains(&Field::Queries)) {
                (false, false) => search.question.needs_start(),
                (false, true) => solver.queries_are_goals(),
                (true, has_queries) => search.question.needs_goal() && !has_queries,
            };
        let singles = fields.iter().filter(|&field| *field == one).count();
        let is_marked = !marks.is_empty() && fields.contains(&Field::Grid);
        if !fixed.is_empty() {
            Self::Fixed(fixed.clone())
        } else if singles > 0 {
            Self::Written(Range::exactly(singles))
        } else if fields.contains(&list) || is_marked && input.many_marks == Some(true) {
            Self::Written(Range::count(bounds, 1))
        } else if is_marked {
            Self::Written(Range::exactly(1))
        } else if is_needed && rule == EndRule::Given {
            Self::Implied(if is_goal { EndRule::BottomRight } else { EndRule::TopLeft })
        } else {
            Self::Implied(if is_needed { rule } else { EndRule::Given })
        }
    }

    /// The cells of an end that the input does not write.
    pub(super) fn unwritten(&self, case: &Case) -> Option<Vec<Point>> {
        let (right, bottom) = (case.cols - 1, case.height() - 1);
        Some(match self {
            Self::Written(_) => return None,
            Self::Fixed(cells) => {
                cells.iter().copied().filter(|cell| cell.x <= right && cell.y <= bottom).collect()
            }
            Self::Implied(EndRule::TopLeft) => vec![Point::new(0, 0)],
            Self::Implied(EndRule::TopRight) => vec![Point::new(right, 0)],
            Self::Implied(EndRule::BottomLeft) => vec![Point::new(0, bottom)],
            Self::Implied(EndRule::BottomRight) => vec![Point::new(right, bottom)],
            Self::Implied(_) => Vec::new(),
        })
    }
}

/// The limit on simple paths, which a problem that needs backtracking has by default.
pub(super) fn most_simple_paths(Problem { search, rules, limits, .. }: &Problem) -> Option<u64> {
    let counts_any_moves = search.question == Question::CountPaths && rules.moves.is_empty();
    let backtracks =
        search.question == Question::AllPaths || counts_any_moves || rules.simple || rules.cover;
    limits.simple_paths.or(backtracks.then_some(SIMPLE_PATHS))
}
