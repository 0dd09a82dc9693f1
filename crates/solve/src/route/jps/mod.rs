//! Jump point search (JPS): A* whose successors are jump points. It needs no index.
//!
//! It cannot use the general A*: a jump point's successors depend on the heading of arrival, and a
//! goal is found by the scan that passes over it.

mod bucket_queue;
mod footprints;
mod jump_cache;

use mazeway_grid::{Point, Segment};

use self::{bucket_queue::BucketQueue, jump_cache::JumpCache};
use super::jump_grid::{Jump, JumpGrid, ScanExtent, heading::Headings, segments::push_leg};
use crate::graph::Metric;

/// The goal or goals of a search.
pub(crate) trait Target {
    /// A lower bound on the cost from a position to a goal.
    fn heuristic(&self, metric: Metric, from: Point) -> u64;

    /// The goal, if any, that the scan from `from` began on or passed over.
    fn reached(&self, grid: &JumpGrid, from: Point, extent: ScanExtent) -> Option<Point>;

    /// Whether to abandon the search after this much [work](JpsSearch::work).
    fn gives_up(&self, _work: u64) -> bool {
        false
    }
}

/// The working memory of a search, which the next search reuses.
pub(crate) struct JpsSearch {
    queue: BucketQueue<Visit>,
    /// By subgoal, with one more that all starts share.
    marks: Vec<Mark>,
    /// The subgoals whose marks the next search must clear.
    marked: Vec<u32>,
    cache: JumpCache,
}

/// The end of a cheapest path.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub(crate) cost: u64,
    goal: Point,
    last_visit: u32,
}

/// One way of reaching a jump point, or a start.
#[derive(Clone, Copy)]
struct Visit {
    cost: u64,
    /// An id in the cache.
    jump: u32,
    /// An id in the queue.
    predecessor: u32,
}

/// A subgoal's lowest cost so far, complemented so that zeroed memory means unreached, and the
/// headings that arrived at that cost. Each heading is expanded, since each has its own successors.
type Mark = (u64, Headings);

const NO_PREDECESSOR: u32 = u32::MAX;

impl JpsSearch {
    /// For many searches: it caches scans, and reserves memory so that they seldom allocate.
    pub(crate) fn new(grid: &JumpGrid) -> Self {
        Self::with(grid, JumpCache::new(grid.subgoals.len()), capacity(grid))
    }

    /// For many searches that seldom cross the same jump points, so that to look a scan up would
    /// take longer than to make it.
    pub(crate) fn uncached(grid: &JumpGrid) -> Self {
        Self::with(grid, JumpCache::without_reuse(capacity(grid)), capacity(grid))
    }

    /// For a single search.
    pub(crate) fn once(grid: &JumpGrid) -> Self {
        Self::with(grid, JumpCache::without_reuse(0), 0)
    }

    fn with(grid: &JumpGrid, cache: JumpCache, capacity: usize) -> Self {
        let queue = BucketQueue::new(capacity);
        let marks = vec![(0, 0); grid.subgoals.len() + 1];
        Self { queue, marks, marked: Vec::with_capacity(capacity), cache }
    }

    /// Catches up with a grid in which `position` has just been opened or walled up.
    pub(crate) fn note_edit(&mut self, grid: &JumpGrid, position: Point) {
        self.marks.resize(grid.subgoals.len() + 1, (0, 0));
        self.cache.note_edit(grid, position);
    }

    /// Finds a cheapest path from any of the open positions `starts`, unless the target gives up.
    pub(crate) fn search(
        &mut self,
        grid: &JumpGrid,
        starts: &[Point],
        target: &impl Target,
    ) -> Option<Arrival> {
        let Self { queue, marks, marked, cache } = self;
        let metric = grid.metric;
        marked.drain(..).for_each(|subgoal| marks[subgoal as usize] = (0, 0));
        let floor = starts.iter().map(|&start| target.heuristic(metric, start)).min()?;
        // A leg raises cost plus heuristic by nothing or by over half a move, so buckets this
        // narrow seldom yield a visit that is improved on later.
        queue.restart(floor, metric.unit() / 2);
        for jump in cache.restart(grid, starts).rev() {
            let heuristic = target.heuristic(metric, cache.jump(jump).position);
            queue.push(heuristic, Visit { cost: 0, jump, predecessor: NO_PREDECESSOR });
        }
        let mut best =
            Arrival { cost: u64::MAX, goal: Point::default(), last_visit: NO_PREDECESSOR };
        while let Some(id) = queue.pop().filter(|_| queue.floor() < best.cost) {
            let visit = queue.item(id);
            let Jump { position: from, subgoal, .. } = cache.jump(visit.jump);
            let is_stale = !visit.cost < marks[subgoal as usize].0;
            if is_stale
                || best.cost != u64::MAX && visit.cost + target.heuristic(metric, from) >= best.cost
            {
                continue;
            }
            if target.gives_up(marked.len() as u64 + cache.moves_scanned) {
                return None;
            }
            let scan = cache.onward(grid, visit.jump);
            if let Some(goal) = target.reached(grid, from, scan.extent) {
                let cost = visit.cost + metric.distance(from, goal);
                best = Arrival { cost, goal, last_visit: id };
                continue;
            }
            for (jump, Jump { position, subgoal, arrival }) in cache.jumps(scan) {
                let cost = visit.cost + metric.distance(from, position);
                let mark = &mut marks[subgoal as usize];
                let tied = if !cost == mark.0 { mark.1 } else { 0 };
                if (!cost >= mark.0) & (tied & arrival.bit() == 0) {
                    *mark = (!cost, tied | arrival.bit());
                    marked.push(subgoal);
                    // A heuristic that was rounded may fall by more than a leg costs.
                    let key = (cost + target.heuristic(metric, position)).max(queue.floor());
                    queue.push(key, Visit { cost, jump, predecessor: id });
                }
            }
        }
        (best.last_visit != NO_PREDECESSOR).then_some(best)
    }

    /// The work of the last search: the visits that it queued, plus the moves that it scanned.
    pub(crate) fn work(&self) -> u64 {
        self.marked.len() as u64 + self.cache.moves_scanned
    }

    /// Writes the path just found to the empty `segments`, and returns its start.
    pub(crate) fn trace(
        &self,
        grid: &JumpGrid,
        arrival: Arrival,
        segments: &mut Vec<Segment>,
    ) -> Point {
        let (mut to, mut id) = (arrival.goal, arrival.last_visit);
        while id != NO_PREDECESSOR {
            let (visit, first) = (self.queue.item(id), segments.len());
            let from = self.cache.jump(visit.jump).position;
            push_leg(segments, grid, from, to);
            segments[first..].reverse();
            (to, id) = (from, visit.predecessor);
        }
        segments.reverse();
        to
    }
}

/// Enough visits for nearly any search.
fn capacity(grid: &JumpGrid) -> usize {
    4 * grid.subgoals.len().min(1 << 20) + 1024
}

/// A single goal. Scans do not stop at it, so they can be cached for other goals.
impl Target for Point {
    #[inline(always)]
    fn heuristic(&self, metric: Metric, from: Point) -> u64 {
        metric.distance(from, *self)
    }

    #[inline(always)]
    fn reached(&self, grid: &JumpGrid, from: Point, extent: ScanExtent) -> Option<Point> {
        grid.passed_over(from, extent, *self).then_some(*self)
    }
}
