//! Answers "no path" without a search, on a map that may change.

use std::{
    collections::BTreeMap,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use mazeway_grid::{Components, Connectivity, Direction, Grid, Point, UnionFind};

/// Groups of positions, with no path from one group to another.
///
/// At first they are the connected components. Opening a position merges the groups round it. A new
/// wall splits no group, so a search may fail, and the map is labelled again once failed searches
/// have cost about as much as that does.
pub(super) struct Reachability {
    connectivity: Connectivity,
    /// As the map was when it was last labelled.
    components: Components,
    /// The labels of the positions that have been opened since, by row and column.
    opened: BTreeMap<(u32, u32), u32>,
    /// Which labels are in one group. It is `None` until a position is opened.
    groups: Option<UnionFind>,
    wasted_work: AtomicUsize,
    /// The components of the map as it is now, if searches have paid for them.
    current: OnceLock<Components>,
}

/// Labelling this many positions takes about as long as a unit of a search's work.
const POSITIONS_PER_WORK: usize = 32;

impl Reachability {
    pub(super) fn new(grid: &Grid, connectivity: Connectivity) -> Self {
        Self::of(Components::new(grid, connectivity), connectivity)
    }

    /// False only if no path joins two open positions. It is exact until the first edit.
    #[inline]
    pub(super) fn may_connect(&self, [from, to]: [Point; 2]) -> bool {
        if let Some(current) = self.current.get() {
            return current.label(from) == current.label(to);
        }
        let group = |position| {
            let label = self.label(position)?;
            Some(self.groups.as_ref().map_or(label, |groups| groups.root(label)))
        };
        group(from) == group(to)
    }

    /// Records a search that found no path after this much work.
    pub(super) fn note_failure(&self, grid: &Grid, work: u64) {
        let wasted =
            self.wasted_work.fetch_add(work as usize, Relaxed).saturating_add(work as usize);
        if wasted > grid.bits().len() / POSITIONS_PER_WORK {
            self.current.get_or_init(|| Components::new(grid, self.connectivity));
        }
    }

    /// Catches up with a grid in which `position` has just been opened or walled up.
    pub(super) fn note_edit(&mut self, grid: &Grid, position: Point) {
        if let Some(current) = self.current.take() {
            *self = Self::of(current, self.connectivity);
        }
        if !grid.is_open(position) {
            return;
        }
        let count = self.components.count();
        let mut groups = self.groups.take().unwrap_or_else(|| UnionFind::new(count));
        let label = self.label(position).unwrap_or_else(|| {
            *self.opened.entry((position.y, position.x)).or_insert(groups.push())
        });
        let directions = if self.connectivity == Connectivity::Four { 4 } else { 8 };
        let neighbours = Direction::ALL[..directions].iter().map(|&to| position.step(to));
        for other in neighbours.filter(|&it| grid.is_open(it)).filter_map(|it| self.label(it)) {
            groups.union(label, other);
        }
        self.groups = Some(groups);
        // This bounds the memory, and the edits so far pay for it.
        if self.opened.len() > grid.bits().len() / 256 + 16 {
            *self = Self::new(grid, self.connectivity);
        }
    }

    fn of(components: Components, connectivity: Connectivity) -> Self {
        let (opened, groups, wasted_work, current) = Default::default();
        Self { connectivity, components, opened, groups, wasted_work, current }
    }

    #[inline]
    fn label(&self, position: Point) -> Option<u32> {
        let opened = || self.opened.get(&(position.y, position.x)).copied();
        self.components.label(position).or_else(opened)
    }
}

impl Clone for Reachability {
    fn clone(&self) -> Self {
        let (opened, groups, current) =
            (self.opened.clone(), self.groups.clone(), self.current.clone());
        Self { opened, groups, current, ..Self::of(self.components.clone(), self.connectivity) }
    }
}
