//! The limits on building an index.

/// What preparing may take. If hub labels would exceed a limit, the index is the contraction
/// hierarchy alone. If the hierarchy would too, it is landmarks, if they fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Steps of work, each about a nanosecond.
    pub work: u64,
    /// Edges of the subgoal graph. Each takes about 130 bytes while preparing.
    pub edges: usize,
    /// Entries of hub labels, which take 16 bytes each. Landmarks take as much as four a position.
    pub label_entries: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { work: 2_000_000_000, edges: 6_000_000, label_entries: 24_000_000 }
    }
}

/// Counts steps of work. Unlike a clock, that gives the same index on every run and machine.
pub(crate) struct WorkBudget<'a> {
    pub(crate) spent: u64,
    pub(crate) allowed: u64,
    pub(crate) progress: &'a mut dyn FnMut(f64),
}

impl WorkBudget<'_> {
    pub(crate) fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }

    /// Records work, and returns whether more may be done.
    pub(crate) fn spend(&mut self, work: u64) -> bool {
        const REPORT_EVERY: u64 = 1 << 24;
        let before = self.spent;
        self.spent += work;
        if before / REPORT_EVERY != self.spent / REPORT_EVERY {
            (self.progress)((self.spent as f64 / self.allowed as f64).min(1.0));
        }
        self.spent <= self.allowed
    }
}

/// Predicts the work that a contraction has left, so that a hopeless one is given up early.
///
/// The graph gets denser as it shrinks. On most maps each halving of its nodes still takes less
/// work than the last, but among thinly scattered walls it takes more, by a steady factor.
pub(super) struct Forecast {
    /// The recent work for one node.
    pace: f64,
    /// The number of nodes at which the present halving ends.
    next_half: usize,
    /// The work of the last halving, and of the present one so far.
    halvings: [f64; 2],
}

impl Forecast {
    pub(super) fn new(nodes: usize) -> Self {
        Self { pace: 0.0, next_half: nodes / 2, halvings: [f64::INFINITY, 0.0] }
    }

    /// Records the work on one node, after which so many are left.
    pub(super) fn work_left(&mut self, work: u64, nodes: usize) -> f64 {
        self.pace += (work as f64 - self.pace) / 256.0;
        self.halvings[1] += work as f64;
        // Work that is slow from the outset slows down the most.
        let slowing = if self.halvings[0].is_infinite() { self.pace / 100.0 } else { 0.0 };
        let by_pace = slowing.max(8.0) * self.pace * nodes as f64;
        if nodes > self.next_half {
            return by_pace;
        }
        let [earlier, latest] = self.halvings;
        (self.next_half, self.halvings) = (nodes / 2, [latest, 0.0]);
        // The last hundred or so nodes are too few to get any denser.
        let to_come = 1..=(nodes / 128).max(1).ilog2() as i32;
        by_pace.max(to_come.map(|count| latest * (latest / earlier).powi(count)).sum())
    }
}
