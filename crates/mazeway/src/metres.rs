//! Ends and answers in the frame of a ROS map.

use mazeway_grid::{Cost, Help, InputError, Path, Point, Setting};
use mazeway_parse::WorldFrame;
use mazeway_profile::Metres;

use crate::Instance;

impl Instance {
    /// The centres of these cells in metres, to the micrometre, if answers are given in metres.
    pub fn to_metres(&self, cells: impl IntoIterator<Item = Point>) -> Option<Vec<[f64; 2]>> {
        let world = self.metric_frame()?;
        // Adding zero turns -0 into 0.
        let round = |metres: f64| (metres * 1e6).round() / 1e6 + 0.0;
        Some(cells.into_iter().map(|cell| world.to_metres(cell).map(round)).collect())
    }

    /// A cell as messages write it: `x,y`, in metres if answers are given so, or `(row, column)`.
    pub fn name_of(&self, cell: Point) -> String {
        match self.to_metres([cell]).as_deref() {
            Some([[x, y]]) => format!("{x},{y}"),
            _ if self.rows_first => format!("({}, {})", cell.y, cell.x),
            _ => cell.to_string(),
        }
    }

    /// Where the cells of a ROS map lie, in metres.
    pub fn world(&self) -> Result<&WorldFrame, InputError> {
        let error = || InputError::new("only a ROS map has a scale in metres");
        self.world.as_ref().ok_or_else(|| error().help("give its map.yaml, not its picture"))
    }

    /// The length of a cell's side in metres, if answers are given in metres.
    pub(crate) fn resolution(&self) -> Option<f64> {
        self.metric_frame().map(|world| world.resolution)
    }

    /// The path with its cost in metres, if answers are given so.
    pub(crate) fn scaled(&self, path: Path) -> Path {
        let Some(resolution) = self.resolution() else { return path };
        let cost = path.cost(self.rules.moves).value() * resolution;
        path.with_cost(Cost::Real(cost))
    }

    /// Takes the ends that are given, and returns the length of a cell's side.
    pub(crate) fn set_ends_in_metres(&mut self, metres: &Metres) -> Result<f64, InputError> {
        let world = *self.world()?;
        let ends = [
            ("start", Setting::From, &metres.from, &mut self.maze.starts),
            ("goal", Setting::To, &metres.to, &mut self.maze.goals),
        ];
        for (name, setting, points, cells) in ends.into_iter().filter(|end| !end.2.is_empty()) {
            let cell = |&[x, y]: &[f64; 2]| {
                let outside = || InputError::new(format!("the {name} {x},{y} is outside the map"));
                world.to_cell([x, y]).ok_or_else(|| outside().help(Help::choose(setting)))
            };
            *cells = points.iter().map(cell).collect::<Result<_, _>>()?;
        }
        Ok(world.resolution)
    }

    fn metric_frame(&self) -> Option<&WorldFrame> {
        self.world.as_ref().filter(|_| self.in_metres)
    }
}
