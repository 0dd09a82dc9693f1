//! The search that needs no index: A* over jump points, which remembers its scans.

use mazeway_grid::{Point, Segment};

use super::{
    compass::Headings,
    legs::push_leg,
    queue::Queue,
    scans::Scans,
    terrain::{Jump, Span, Terrain},
};
use crate::metric::Metric;

/// What a search is looking for.
pub(super) trait Target {
    /// A lower bound on the cost from a cell, which no leg lowers by more than its own cost.
    fn estimate(&self, metric: Metric, from: Point) -> u64;

    /// The goal that a scan with this span began on or passed over, if any.
    fn seen(&self, terrain: &Terrain, from: Point, span: Span) -> Option<Point>;
}

/// The working memory of one search after another.
pub(super) struct Online {
    queue: Queue<Visit>,
    /// By corner, with one more that all starts share. Zero means not reached.
    marks: Vec<Mark>,
    /// The corners whose marks the next search must clear.
    marked: Vec<u32>,
    scans: Scans,
}

/// The end of a cheapest path.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) cost: u64,
    goal: Point,
    last_visit: u32,
}

/// One way of reaching a jump point, or a start.
#[derive(Clone, Copy)]
struct Visit {
    cost: u64,
    /// A position in the scans.
    jump: u32,
    /// A position in the queue. A start has none.
    parent: u32,
}

/// The complement of a corner's lowest cost so far, so that fresh memory needs no filling, and the
/// headings that arrived at that cost. Each of them counts, since each has its own moves onward.
type Mark = (u64, Headings);

const NO_PARENT: u32 = u32::MAX;

impl Online {
    /// For many searches.
    pub(super) fn new(terrain: &Terrain) -> Self {
        let corners = terrain.corners.len();
        Self::with(terrain, Scans::remembering(corners), 4 * corners + 1024)
    }

    /// For a search or a few, which would gain nothing by remembering their scans.
    pub(super) fn once(terrain: &Terrain) -> Self {
        Self::with(terrain, Scans::forgetful(), 0)
    }

    fn with(terrain: &Terrain, scans: Scans, visits: usize) -> Self {
        // A leg raises cost plus estimate by nothing or by over half a move, so buckets this
        // narrow seldom give out a visit that is bettered later.
        let queue = Queue::new(terrain.metric.unit() / 2, visits);
        Self {
            queue,
            marks: vec![(0, 0); terrain.corners.len() + 1],
            marked: Vec::with_capacity(visits),
            scans,
        }
    }

    /// Finds a cheapest path from any of the open places `starts`.
    pub(super) fn search(
        &mut self,
        terrain: &Terrain,
        starts: &[Point],
        target: &impl Target,
    ) -> Option<Arrival> {
        let Self { queue, marks, marked, scans } = self;
        let metric = terrain.metric;
        marked.drain(..).for_each(|corner| marks[corner as usize] = (0, 0));
        queue.restart(starts.iter().map(|&start| target.estimate(metric, start)).min()?);
        for jump in scans.restart(terrain, starts).rev() {
            let estimate = target.estimate(metric, scans.jump(jump).cell);
            queue.push(estimate, Visit { cost: 0, jump, parent: NO_PARENT });
        }
        let mut best = Arrival { cost: u64::MAX, goal: Point::default(), last_visit: NO_PARENT };
        while let Some(position) = queue.pop().filter(|_| queue.floor() < best.cost) {
            let visit = queue.item(position);
            let Jump { cell: from, corner, .. } = scans.jump(visit.jump);
            let is_bettered = !visit.cost < marks[corner as usize].0;
            if is_bettered
                || best.cost != u64::MAX && visit.cost + target.estimate(metric, from) >= best.cost
            {
                continue;
            }
            let scan = scans.onward(terrain, visit.jump);
            if let Some(goal) = target.seen(terrain, from, scan.span) {
                let cost = visit.cost + metric.between(from, goal);
                best = Arrival { cost, goal, last_visit: position };
                continue;
            }
            for (jump, Jump { cell, corner, arrival }) in scans.jumps(scan) {
                let cost = visit.cost + metric.between(from, cell);
                let mark = &mut marks[corner as usize];
                let tied = if !cost == mark.0 { mark.1 } else { 0 };
                if (!cost >= mark.0) & (tied & arrival.bit() == 0) {
                    *mark = (!cost, tied | arrival.bit());
                    marked.push(corner);
                    let key = cost + target.estimate(metric, cell);
                    queue.push(key, Visit { cost, jump, parent: position });
                }
            }
        }
        (best.last_visit != NO_PARENT).then_some(best)
    }

    /// How many jumps the last search queued.
    pub(super) fn visits(&self) -> usize {
        self.marked.len()
    }

    /// Writes the path just found to the empty `runs`, and returns its start.
    pub(super) fn trace(
        &self,
        terrain: &Terrain,
        arrival: Arrival,
        runs: &mut Vec<Segment>,
    ) -> Point {
        let (mut to, mut position) = (arrival.goal, arrival.last_visit);
        while position != NO_PARENT {
            let (visit, first) = (self.queue.item(position), runs.len());
            let from = self.scans.jump(visit.jump).cell;
            push_leg(runs, terrain, from, to);
            runs[first..].reverse();
            (to, position) = (from, visit.parent);
        }
        runs.reverse();
        to
    }
}

/// One goal, which no scan stops at.
impl Target for Point {
    #[inline(always)]
    fn estimate(&self, metric: Metric, from: Point) -> u64 {
        metric.between(from, *self)
    }

    #[inline(always)]
    fn seen(&self, terrain: &Terrain, from: Point, span: Span) -> Option<Point> {
        terrain.passed_over(from, span, *self).then_some(*self)
    }
}
