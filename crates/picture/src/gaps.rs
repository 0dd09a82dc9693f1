//! The ways into a maze, and the room at its centre.

use mazeway_grid::{Grid, Point};

use crate::{
    layout::Layout,
    mask::Mask,
    regions::{Bounds, Region, Run, regions},
};

/// The least radius of a central room, in pitches: in a round maze, and in any other.
const LEAST_ROOM: [f32; 2] = [0.3, 0.8];

/// The pixels of each gap in the outer wall. Both the gaps and their pixels are in reading order.
pub(crate) fn gaps(layout: &Layout) -> Vec<Vec<Point>> {
    let mut openings = regions(&layout.openings);
    if !layout.is_plain {
        keep_gaps(&mut openings, layout);
    }
    openings.iter().map(|opening| opening.pixels().collect()).collect()
}

/// Keeps the openings that lead somewhere. Of more than two, those must lead to the most floor.
fn keep_gaps(openings: &mut Vec<Region>, layout: &Layout) {
    let (pieces, areas) = layout.pieces();
    let piece = |opening: &Region| opening.pixels().filter_map(|at| pieces.label(at)).next();
    let area = |opening: &Region| piece(opening).map_or(0, |piece| areas[piece as usize]);
    // A dent in the outer wall is wider than it is deep.
    let least = |opening: &Region| (opening.bounds.length() as f32).max(layout.pitch / 2.0).powi(2);
    openings.retain(|opening| area(opening) as f32 > least(opening));
    if openings.len() > 2 {
        let largest = areas.iter().max().copied();
        openings.retain(|opening| Some(area(opening)) == largest);
    }
}

/// The middle of the room at the maze's centre, if there is one and `gap` leads to it.
pub(crate) fn central_room(layout: &Layout, gap: &[Point]) -> Option<Point> {
    let (hull, pitch) = (&layout.hull, layout.pitch);
    let around = Bounds::from(Run::at(hull.bounds.centre()));
    let window = around.grown((3.0 * pitch) as u32, &layout.floor);
    let size = (window.width(), window.height());
    // A letter or an icon in the room does not make it smaller.
    let mut walls = regions(&layout.walls.moved(window, Point::new(0, 0), size));
    let inner = Bounds { left: 1, right: size.0 - 1, top: 1, bottom: size.1 - 1 };
    walls.retain(|wall| !inner.contains(wall.bounds));
    let walls = Grid::walled(size.0, size.1).with_only(walls.iter().flat_map(Region::runs));
    let walls: Vec<Point> = walls.boundary().members().collect();
    let squared = |a: Point, b: Point| {
        u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)
    };
    let centre = Point::new(around.left - window.left, around.top - window.top);
    let radius = (walls.iter().map(|&wall| squared(wall, centre)).min()? as f32).sqrt();
    let is_round = hull.corners.len() > 16 && 10 * hull.area() < 9 * hull.bounds.area();
    if radius < LEAST_ROOM[usize::from(!is_round)] * pitch {
        return None;
    }
    let pieces = &layout.pieces().0;
    let room = around.grown(radius as u32, &layout.floor).runs().flat_map(Run::pixels);
    let room = room.filter(|&at| pieces.label(at) == pieces.label(gap[0]));
    let middle = room.min_by_key(|&at| squared(at, around.corner()))?;
    (squared(middle, around.corner()) as f32 <= radius * radius).then_some(middle)
}

/// The floor with a way opened from each of `ends` that lies in the margin to the nearest gap, and
/// nowhere else.
pub(crate) fn let_in(floor: Grid, ends: &[Point], gaps: &[Vec<Point>], layout: &Layout) -> Grid {
    let outside = ends.iter().filter(|&&end| floor.contains(end) && !layout.inside.is_open(end));
    let way = |&end: &Point| {
        let end = Bounds::from(Run::at(end));
        let ways = gaps.iter().filter_map(|gap| Some(Bounds::of(gap)?.join(end)));
        let way = ways.min_by_key(|way| way.width() + way.height());
        way.unwrap_or(end).runs()
    };
    let ways: Vec<Run> = outside.flat_map(way).collect();
    if ways.is_empty() { floor } else { floor.or(&floor.with_only(ways).without(&layout.inside)) }
}
