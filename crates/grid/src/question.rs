//! What can be asked of a maze.

crate::named_enum! {
    /// A question about a maze.
    #[derive(Default)]
    pub enum Question {
        /// A path from a start to a goal.
        #[default]
        Path = "path",
        /// Whether there is a path.
        Reachable = "reachable",
        /// Every simple path, which is one that enters no cell twice.
        AllPaths = "all-paths",
        /// The number of simple paths.
        CountPaths = "count-paths",
        /// The number of shortest paths.
        CountShortest = "count-shortest",
        /// The number of cells reachable from a start, the starts included.
        Reach = "reach",
        /// The greatest distance from an open cell to its nearest start, if all are reachable.
        Farthest = "farthest",
        /// The number of regions: the connected components of the open cells.
        Regions = "regions",
        /// The distance of every cell from its nearest start.
        Distances = "distances",
        /// The greatest distance between two cells that a path joins.
        Diameter = "diameter",
    }
}

impl Question {
    /// Whether the answer depends on the maze's starts.
    pub fn needs_start(self) -> bool {
        !matches!(self, Self::Regions | Self::Diameter)
    }

    /// Whether the answer depends on the maze's goals.
    pub fn needs_goal(self) -> bool {
        self.needs_start() && !matches!(self, Self::Reach | Self::Farthest | Self::Distances)
    }
}
