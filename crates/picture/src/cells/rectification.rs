//! A picture seen square on: a rectangle mapped onto the maze's four corners.

use imageproc::geometric_transformations::Projection;
use mazeway_grid::{Grid, Point};

/// A place in a view or a picture. Pixel `x,y` reaches from `[x, y]` to `[x + 1, y + 1]`.
pub(super) type Vec2 = [f64; 2];

/// The walls with the perspective taken out, at about the picture's own resolution.
pub(super) struct RectifiedView<'a> {
    walls: &'a Grid,
    pub(super) size: [usize; 2],
    to_picture: Projection,
}

impl<'a> RectifiedView<'a> {
    /// The views in which the walls may be level, the likelier first. `outline` is convex.
    pub(super) fn candidates(walls: &'a Grid, outline: &[Point]) -> Vec<Self> {
        let outline: Vec<Vec2> = outline.iter().map(|&pixel| centre(pixel)).collect();
        let along = |axis: usize| outline.iter().map(move |corner| corner[axis]);
        let [left, top] = [0, 1].map(|axis| along(axis).fold(f64::MAX, f64::min));
        let [right, bottom] = [0, 1].map(|axis| along(axis).fold(0.0, f64::max));
        let upright = [[left, top], [right, top], [right, bottom], [left, bottom]];
        let tilted = quadrilateral(outline).filter(|&corners| corners != upright);
        let views = tilted.into_iter().chain([upright]);
        views.filter_map(|corners| Self::new(walls, corners)).collect()
    }

    /// `corners` are the centres of the view's corner pixels, clockwise from the top left.
    fn new(walls: &'a Grid, corners @ [a, b, c, d]: [Vec2; 4]) -> Option<Self> {
        let length = |from: Vec2, to: Vec2| (to[0] - from[0]).hypot(to[1] - from[1]);
        let spans = [length(a, b).max(length(d, c)), length(a, d).max(length(b, c))];
        let spans = spans.map(f64::round);
        let most = 2.0 * f64::from(walls.width().max(walls.height()));
        if !spans.iter().all(|span| (1.0..most).contains(span)) {
            return None;
        }
        let [right, bottom] = spans.map(|span| span as f32 + 0.5);
        let rectangle = [(0.5, 0.5), (right, 0.5), (right, bottom), (0.5, bottom)];
        let to_picture =
            Projection::from_control_points(rectangle, corners.map(|[x, y]| (x as f32, y as f32)))?;
        Some(Self { walls, size: spans.map(|span| span as usize + 1), to_picture })
    }

    /// The pixel of the picture at a place in the view. It may lie outside the picture.
    pub(super) fn pixel(&self, [u, v]: Vec2) -> Point {
        let (x, y) = self.to_picture * (u as f32, v as f32);
        let [x, y] = [x, y].map(|at| if at < 0.0 { u32::MAX } else { at as u32 });
        Point::new(x, y)
    }

    /// The place in the view of a pixel of the picture.
    pub(super) fn place(&self, pixel: Point) -> Vec2 {
        let [x, y] = centre(pixel);
        let (u, v) = self.to_picture.invert() * (x as f32, y as f32);
        [u.into(), v.into()]
    }

    /// Whether a pixel of the picture is in view.
    pub(super) fn contains(&self, pixel: Point) -> bool {
        self.place(pixel)
            .into_iter()
            .zip(self.size)
            .all(|(at, size)| (0.0..size as f64).contains(&at))
    }

    /// Whether there is wall at `along` on an axis, and `across` on the other.
    pub(super) fn is_wall(&self, axis: usize, along: f64, across: f64) -> bool {
        self.walls.is_open(self.pixel(if axis == 0 { [along, across] } else { [across, along] }))
    }
}

/// The four corners that are left after dropping, again and again, the side of a convex polygon
/// whose neighbours meet nearest to it. They are clockwise from the top left.
fn quadrilateral(mut polygon: Vec<Vec2>) -> Option<[Vec2; 4]> {
    polygon.dedup();
    polygon.truncate(polygon.len() - usize::from(polygon.first()? == polygon.last()?));
    while polygon.len() > 4 {
        let count = polygon.len();
        let meetings = (0..count).filter_map(|at| {
            let [a, b, c, d] = [count - 1, 0, 1, 2].map(|step| polygon[(at + step) % count]);
            let (before, side, after) = (minus(b, a), minus(c, b), minus(d, c));
            let turn = Some(cross(before, after)).filter(|&turn| turn > 0.0)?;
            let reach = cross(side, after) / turn;
            let corner = [0, 1].map(|axis| b[axis] + reach * before[axis]);
            Some((reach * cross(before, side), at, corner))
        });
        let (_, at, corner) = meetings.min_by(|a, b| a.0.total_cmp(&b.0))?;
        polygon[at] = corner;
        polygon.remove((at + 1) % count);
    }
    let mut corners: [Vec2; 4] = polygon.try_into().ok()?;
    let rightwards = |at: usize| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|step| corners[(at + step) % 4]);
        let [x, y] = minus(minus(b, a), minus(d, c));
        x / x.hypot(y)
    };
    let top_left = (0..4).max_by(|&a, &b| rightwards(a).total_cmp(&rightwards(b)))?;
    corners.rotate_left(top_left);
    Some(corners)
}

fn centre(pixel: Point) -> Vec2 {
    [f64::from(pixel.x) + 0.5, f64::from(pixel.y) + 0.5]
}

fn minus(a: Vec2, b: Vec2) -> Vec2 {
    [a[0] - b[0], a[1] - b[1]]
}

fn cross(a: Vec2, b: Vec2) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}
