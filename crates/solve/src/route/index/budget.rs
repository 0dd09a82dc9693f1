//! The limits on building an index.

/// What preparing may take. If hub labels would exceed a limit, the index is the contraction
/// hierarchy alone. If the hierarchy would too, there is no index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Steps of work, each about a nanosecond.
    pub work: u64,
    /// Edges of the subgoal graph. Each takes about 130 bytes while preparing.
    pub edges: usize,
    /// Entries of hub labels, which take 16 bytes each.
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
