//! The search that needs no index: A* over jump points, which remembers its scans.

use mazeway_grid::{Point, Run};

use super::{
    compass::{Heading, Headings},
    metric::Metric,
    queue::Queue,
    terrain::{Jump, Span, Terrain},
    trail::push_leg,
};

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
    cell: Point,
    corner: u32,
    /// A position in the queue. A start has none.
    parent: u32,
    arrival: Heading,
}

/// The complement of the lowest cost of a corner so far, and the headings that arrived at that cost.
/// Each of them counts, since each has its own moves onward.
type Mark = (u64, Headings);

/// Scans that were made before. The same few jump points come up in query after query.
struct Scans {
    /// By corner and arrival: a position in `known`, or 0. Empty if nothing is to be remembered.
    positions: Vec<[u32; 8]>,
    known: Vec<Scan>,
    /// The jumps of the known scans, then those of the latest, if it was not kept.
    jumps: Vec<Jump>,
}

#[derive(Clone, Copy, Default)]
struct Scan {
    span: Span,
    first_jump: u32,
    end: u32,
}

const NO_PARENT: u32 = u32::MAX;

impl Online {
    /// Past this many corners, remembered scans would take too much memory and miss the caches.
    const MOST_CORNERS_TO_REMEMBER: usize = 1 << 20;

    /// For many searches. Room that they may need is reserved, and costs nothing until used.
    pub(super) fn new(terrain: &Terrain) -> Self {
        let corners = terrain.corners.len();
        let remembered = if corners <= Self::MOST_CORNERS_TO_REMEMBER { corners } else { 0 };
        Self::with_room(terrain, remembered, 4 * corners + 1024)
    }

    /// For one search, which would gain nothing by remembering.
    pub(super) fn once(terrain: &Terrain) -> Self {
        Self::with_room(terrain, 0, 0)
    }

    fn with_room(terrain: &Terrain, remembered: usize, visits: usize) -> Self {
        let mut known = Vec::with_capacity(4 * remembered + 1);
        known.push(Scan::default());
        let jumps = Vec::with_capacity(32 * remembered + 2 * SCAN_ROOM);
        Self {
            // A leg raises cost plus estimate by nothing or by over half a move, so buckets this
            // narrow seldom give out a visit that is bettered later.
            queue: Queue::new(terrain.metric.unit() / 2, visits),
            marks: vec![(0, 0); terrain.corners.len() + 1],
            scans: Scans { positions: vec![[0; 8]; remembered], known, jumps },
        }
    }

    /// Finds a cheapest path from any of the open places `starts`.
    pub(super) fn search(
        &mut self,
        terrain: &Terrain,
        starts: &[Point],
        target: &impl Target,
    ) -> Option<Arrival> {
        let Self { queue, marks, scans } = self;
        let metric = terrain.metric;
        queue.items().for_each(|visit| marks[visit.corner as usize] = (0, 0));
        queue.restart(starts.iter().map(|&start| target.estimate(metric, start)).min()?);
        for &cell in starts.iter().rev() {
            let (corner, arrival) = (terrain.corners.len() as u32, Heading::RIGHT);
            let visit = Visit { cost: 0, cell, corner, parent: NO_PARENT, arrival };
            queue.push(target.estimate(metric, cell), visit);
        }
        let mut best = Arrival { cost: u64::MAX, goal: Point::default(), last_visit: NO_PARENT };
        while let Some(position) = queue.pop().filter(|_| queue.floor() < best.cost) {
            let visit = queue.item(position);
            if !visit.cost < marks[visit.corner as usize].0 {
                continue;
            }
            if best.cost != u64::MAX
                && visit.cost + target.estimate(metric, visit.cell) >= best.cost
            {
                continue;
            }
            let scan = scans.from(terrain, &visit);
            if let Some(goal) = target.seen(terrain, visit.cell, scan.span) {
                let cost = visit.cost + metric.between(visit.cell, goal);
                best = Arrival { cost, goal, last_visit: position };
                continue;
            }
            for &jump in &scans.jumps[scan.first_jump as usize..scan.end as usize] {
                let Jump { cell, corner, arrival } = jump;
                let cost = visit.cost + metric.between(visit.cell, cell);
                let mark = &mut marks[corner as usize];
                let tied = if !cost == mark.0 { mark.1 } else { 0 };
                if (!cost >= mark.0) & (tied & arrival.bit() == 0) {
                    *mark = (!cost, tied | arrival.bit());
                    let visit = Visit { cost, cell, corner, parent: position, arrival };
                    queue.push(cost + target.estimate(metric, cell), visit);
                }
            }
        }
        (best.last_visit != NO_PARENT).then_some(best)
    }

    /// Writes the path just found to the empty `runs`, and returns its start.
    pub(super) fn trace(&self, terrain: &Terrain, arrival: Arrival, runs: &mut Vec<Run>) -> Point {
        let (mut to, mut position) = (arrival.goal, arrival.last_visit);
        while position != NO_PARENT {
            let (visit, first) = (self.queue.item(position), runs.len());
            push_leg(runs, terrain, visit.cell, to);
            runs[first..].reverse();
            (to, position) = (visit.cell, visit.parent);
        }
        runs.reverse();
        to
    }
}

/// The jumps that are kept free for a scan that is not remembered.
const SCAN_ROOM: usize = 4096;

impl Scans {
    #[inline(always)]
    fn from(&mut self, terrain: &Terrain, visit: &Visit) -> Scan {
        match self.positions.get(visit.corner as usize).map(|all| all[visit.arrival.index()]) {
            None | Some(0) => self.make(terrain, visit),
            Some(position) => self.known[position as usize],
        }
    }

    #[inline(never)]
    fn make(&mut self, terrain: &Terrain, visit: &Visit) -> Scan {
        let first_jump = self.known.last().map_or(0, |scan| scan.end);
        self.jumps.truncate(first_jump as usize);
        let around = terrain.surroundings(visit.cell);
        let first_moves = if visit.parent == NO_PARENT {
            around.legal()
        } else {
            around.canonical(visit.arrival)
        };
        let span = terrain.jumps(visit.cell, first_moves, |jump| self.jumps.push(jump));
        let scan = Scan { span, first_jump, end: self.jumps.len() as u32 };
        let has_room = self.known.len() < self.known.capacity()
            && self.jumps.len() + SCAN_ROOM <= self.jumps.capacity();
        if has_room && let Some(positions) = self.positions.get_mut(visit.corner as usize) {
            positions[visit.arrival.index()] = self.known.len() as u32;
            self.known.push(scan);
        }
        scan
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
