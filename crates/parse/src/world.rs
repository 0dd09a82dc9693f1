//! Where the cells of a robot's map lie in the world.

use mazeway_grid::Point;
use serde::{Deserialize, Serialize};

/// The frame of a ROS map, in which `y` counts upwards and lengths are in metres.
///
/// ```
/// use mazeway_grid::Point;
/// use mazeway_parse::WorldFrame;
///
/// let world = WorldFrame { resolution: 0.5, origin: [-1.0, 2.0], yaw: 0.0, width: 5, height: 3 };
/// assert_eq!(world.to_metres(Point::new(0, 0)), [-0.75, 3.25]);
/// assert_eq!(world.to_cell([0.4, 2.1]), Some(Point::new(2, 2)));
/// assert_eq!(world.to_cell([0.4, 1.9]), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldFrame {
    /// The side of a cell, in metres.
    pub resolution: f64,
    /// Where the bottom left corner of the map lies.
    pub origin: [f64; 2],
    /// How far the map is turned anticlockwise about that corner, in radians.
    pub yaw: f64,
    /// The number of columns of cells.
    pub width: u32,
    /// The number of rows of cells.
    pub height: u32,
}

impl WorldFrame {
    /// The cell that holds a point, unless the point is off the map. A cell holds its left and its
    /// bottom edge.
    pub fn to_cell(&self, [x, y]: [f64; 2]) -> Option<Point> {
        // In floating point 0.15 / 0.05 is just under 3, but whoever types it means the edge.
        const ROUNDING: f64 = 1e-9;
        let [right, up] = rotate([x - self.origin[0], y - self.origin[1]], -self.yaw);
        let index = |metres: f64, count: u32| {
            let cells = metres / self.resolution + ROUNDING;
            (0.0..count.into()).contains(&cells).then_some(cells as u32)
        };
        let row_from_bottom = index(up, self.height)?;
        Some(Point::new(index(right, self.width)?, self.height - 1 - row_from_bottom))
    }

    /// The centre of a cell.
    pub fn to_metres(&self, cell: Point) -> [f64; 2] {
        let cells = [f64::from(cell.x) + 0.5, f64::from(self.height) - f64::from(cell.y) - 0.5];
        let [x, y] = rotate(cells.map(|cells| cells * self.resolution), self.yaw);
        [self.origin[0] + x, self.origin[1] + y]
    }
}

/// The numbers of a map that was read are finite.
impl Eq for WorldFrame {}

fn rotate([x, y]: [f64; 2], angle: f64) -> [f64; 2] {
    let (sin, cos) = angle.sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}
