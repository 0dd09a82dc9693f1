//! What a cell can see: the scans that both the search and the index are made of.
//!
//! A cheapest path bends only at *corners*, the cells beside the end of a wall. Between two bends
//! it is one *leg*: some diagonal moves, then some straight ones.

use mazeway_grid::{Corners, Frame, Maze, Moves, Point, Rules};

use super::{
    bitmap::{Bitmap, Numbering},
    compass::{Heading, Headings, Surroundings},
    legs::Leg,
    lines::Lines,
};
use crate::metric::Metric;

/// A maze's grid, laid out for scanning. Its points are places in the grid, whatever the frame.
pub(super) struct Terrain {
    pub(super) rows: Lines,
    columns: Lines,
    pub(super) corners: Numbering,
    /// The place diagonally beyond the last.
    pub(super) far_corner: Point,
    pub(super) open_cells: usize,
    pub(super) moves: Moves,
    pub(super) rule: Corners,
    pub(super) metric: Metric,
    pub(super) frame: Frame,
}

/// The end of a leg, where a path may have to turn.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub(super) cell: Point,
    pub(super) corner: u32,
    pub(super) arrival: Heading,
}

/// How many moves a scan went along each diagonal. No diagonal of a grid has 2^16 moves.
#[derive(Clone, Copy, Default)]
pub(super) struct Span(pub(super) [u16; 4]);

impl Terrain {
    /// `extra_stops` are open places that are to count as corners.
    pub(super) fn new(maze: &Maze, rules: &Rules, extra_stops: &[Point]) -> Self {
        let frame = if maze.frame == Frame::Walls { Frame::Walls } else { Frame::Plain };
        let moves = frame.grid_rules(rules).moves;
        let rule = if moves == Moves::Four { Corners::Avoid } else { rules.corner_rule() };
        let rows = Lines::new(&maze.grid, rule, extra_stops.iter().copied());
        let flipped_stops = extra_stops.iter().map(|cell| cell.transposed());
        let columns = Lines::new(&maze.grid.transposed(), rule, flipped_stops);
        let corners = rows.corners.words().zip(rows.walls.words());
        let corners = Numbering::new(corners.map(|(stops, walls)| stops & !walls));
        let open_cells = maze.grid.open_count() as usize;
        let metric = Metric::new(moves, open_cells as u64);
        let far_corner = Point::new(maze.grid.width(), maze.grid.height());
        Self { rows, columns, corners, far_corner, open_cells, moves, rule, metric, frame }
    }

    #[inline(always)]
    pub(super) fn place(&self, cell: Point) -> usize {
        self.rows.place(cell.x, cell.y)
    }

    #[inline(always)]
    pub(super) fn surroundings(&self, cell: Point) -> Surroundings {
        let left = self.place(cell) - 1;
        let [above, level, below] =
            [self.rows.step(left, Heading::UP), left, self.rows.step(left, Heading::DOWN)]
                .map(|first| (self.rows.walls.window(first) & 7) as u8);
        let mirrored = [0, 4, 2, 6, 1, 5, 3, 7][usize::from(below)];
        let walls = level >> 2 | mirrored << 1 | (level & 1) << 4 | above << 5;
        Surroundings { open: !walls, rule: self.rule }
    }

    /// Jump point search's scan: follows every canonical leg that begins with one of the legal
    /// moves `first_moves`, and reports those that end where the path may have to turn.
    #[inline(always)]
    pub(super) fn jumps(
        &self,
        from: Point,
        first_moves: Headings,
        mut found: impl FnMut(Jump),
    ) -> Span {
        // Spelt out so that each heading is a constant in its own copy of the loops.
        let [right, down, left, up] = Heading::STRAIGHT;
        Span([
            self.quarter(from, right, first_moves, &mut found),
            self.quarter(from, down, first_moves, &mut found),
            self.quarter(from, left, first_moves, &mut found),
            self.quarter(from, up, first_moves, &mut found),
        ])
    }

    /// Whether one leg joins two open cells. It is sure to say so if the scan from the first,
    /// whose span this is, passed over the second.
    #[inline(always)]
    pub(super) fn passed_over(&self, from: Point, span: Span, to: Point) -> bool {
        let diagonals = from.x.abs_diff(to.x).min(from.y.abs_diff(to.y));
        let quarter = [[2, 3], [1, 0]][usize::from(to.y > from.y)][usize::from(to.x > from.x)];
        diagonals <= u32::from(span.0[quarter]) && {
            let Leg { diagonal, straight: (heading, count) } = Leg::new(from, to);
            let elbow = from.step_by(diagonal.0.direction(), diagonal.1);
            self.to_stop(elbow, heading) >= count
        }
    }

    /// Reports the corners after `from` in reading order that every ordering of a leg's moves
    /// reaches without meeting a wall or another corner. The relation is symmetric, and its graph
    /// holds a cheapest path between any two corners.
    pub(super) fn later_neighbours(&self, from: Point, mut found: impl FnMut(Point)) {
        // A ray of the parallelogram must end before those alongside it did. Returns its clear length.
        let mut look = |from: Point, heading: Heading, limit: u32| {
            let length = self.ray(from, heading, |lines, _| &lines.corners);
            let end = from.step_by(heading.direction(), length);
            if length <= limit && self.is_open_after(from, heading, length) {
                found(end);
            }
            limit.min(length - 1)
        };
        let right = look(from, Heading::RIGHT, u32::MAX);
        let down = look(from, Heading::DOWN, u32::MAX);
        let left = self.ray(from, Heading::LEFT, |lines, _| &lines.corners) - 1;
        let mut diagonal_ends = [None; 2];
        let quarters = [(Heading::RIGHT, [right, down]), (Heading::DOWN, [down, left])];
        for ((straight, mut limits), end) in quarters.into_iter().zip(&mut diagonal_ends) {
            let (diagonal, mut at) = (straight.turned(1), from);
            while self.can_cross(self.place(at), diagonal) {
                at = at.step(diagonal.direction());
                if self.rows.corners.get(self.place(at)) {
                    *end = Some(at);
                    break;
                }
                limits = [look(at, straight, limits[0]), look(at, straight.turned(2), limits[1])];
            }
        }
        diagonal_ends.into_iter().flatten().for_each(found);
    }

    /// Whether `count` moves with a straight heading meet no wall.
    pub(super) fn is_clear(&self, from: Point, heading: Heading, count: u32) -> bool {
        self.ray(from, heading, |lines, _| &lines.walls) > count
    }

    /// Scans a straight heading and the diagonal after it. Returns the moves along the diagonal.
    #[inline(always)]
    fn quarter(
        &self,
        from: Point,
        straight: Heading,
        first_moves: Headings,
        found: &mut impl FnMut(Jump),
    ) -> u16 {
        if first_moves & straight.bit() != 0 {
            self.jump_straight(from, straight, found);
        }
        let diagonal = straight.turned(1);
        if first_moves & diagonal.bit() == 0 {
            return 0;
        }
        let (mut at, mut moves) = (from, 0);
        loop {
            (at, moves) = (at.step(diagonal.direction()), moves + 1);
            let place = self.place(at);
            if self.rows.diagonal_stops.get(place) {
                found(Jump { cell: at, corner: self.corners.before(place), arrival: diagonal });
                return moves;
            }
            self.jump_straight(at, straight.turned(2), found);
            self.jump_straight(at, straight, found);
            if !self.can_cross(place, diagonal) {
                return moves;
            }
        }
    }

    #[inline(always)]
    fn jump_straight(&self, from: Point, heading: Heading, found: &mut impl FnMut(Jump)) {
        let length = self.to_stop(from, heading);
        if self.is_open_after(from, heading, length) {
            let cell = from.step_by(heading.direction(), length);
            found(Jump { cell, corner: self.corners.before(self.place(cell)), arrival: heading });
        }
    }

    #[inline(always)]
    fn to_stop(&self, from: Point, heading: Heading) -> u32 {
        self.ray(from, heading, |lines, forward| {
            if forward { &lines.rightward_stops } else { &lines.leftward_stops }
        })
    }

    /// The number of moves with a straight heading to the first set bit of the bitmap that `stops`
    /// picks, given the lines and whether the ray runs forward along them.
    #[inline(always)]
    fn ray(&self, from: Point, heading: Heading, stops: impl Fn(&Lines, bool) -> &Bitmap) -> u32 {
        let (lines, place, forward) = self.line(from, heading);
        let stops = stops(lines, forward);
        if forward { stops.to_next(place) } else { stops.to_previous(place) }
    }

    #[inline(always)]
    fn is_open_after(&self, from: Point, heading: Heading, moves: u32) -> bool {
        let (lines, place, forward) = self.line(from, heading);
        !lines.walls.get(if forward { place + moves as usize } else { place - moves as usize })
    }

    #[inline(always)]
    fn line(&self, cell: Point, heading: Heading) -> (&Lines, usize, bool) {
        let forward = heading == Heading::RIGHT || heading == Heading::DOWN;
        if heading == Heading::RIGHT || heading == Heading::LEFT {
            (&self.rows, self.rows.place(cell.x, cell.y), forward)
        } else {
            (&self.columns, self.columns.place(cell.y, cell.x), forward)
        }
    }

    /// Whether a diagonal move from a place is legal.
    #[inline(always)]
    pub(super) fn can_cross(&self, place: usize, diagonal: Heading) -> bool {
        let open = |eighths| {
            u64::from(!self.rows.walls.get(self.rows.step(place, diagonal.turned(eighths))))
        };
        open(0) & self.rule.passable(open(-1), open(1)) == 1
    }
}
