//! A maze with any number of ends, as a graph with two.

use mazeway_grid::{Maze, Point, Rules, raw::Bits};

use super::TooExpensive;
use crate::graph::{MoveMasks, directions, open_indices};

/// The places of a maze, a *source* that is joined to every start, and a *sink* that stands for all
/// the goals. The maze's simple paths are the simple paths from the source to the sink. Two moves
/// from one place to two goals are two edges.
pub(super) struct Network {
    links: MoveMasks,
    starts: Bits,
    goals: Bits,
    /// The neighbours of the source, and of the sink.
    end_neighbours: [Vec<u32>; 2],
}

/// How far a pass over a node's edges has got. The default is its beginning.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor(u32);

impl Network {
    pub(super) fn new(maze: &Maze, rules: &Rules) -> Result<Self, TooExpensive> {
        let size = maze.grid.bits().len();
        u32::try_from(size + 3).map_err(|_| TooExpensive)?;
        let (starts, goals) = (open_indices(maze, &maze.starts), open_indices(maze, &maze.goals));
        let set_of = |places: &[u32]| {
            let mut set = Bits::filled(size, false);
            places.iter().for_each(|&place| set.set(place as usize, true));
            set
        };
        let mut network = Self {
            links: MoveMasks::new(maze, rules),
            starts: set_of(&starts),
            goals: set_of(&goals),
            end_neighbours: Default::default(),
        };
        let beside_goals = goals.iter().flat_map(|&goal| network.neighbours(goal));
        network.end_neighbours = [
            starts.iter().map(|&start| network.node(start)).collect(),
            beside_goals.filter(|&node| node != network.sink()).collect(),
        ];
        Ok(network)
    }

    pub(super) fn source(&self) -> u32 {
        self.links.masks.len() as u32
    }

    /// The highest node.
    pub(super) fn sink(&self) -> u32 {
        self.source() + 1
    }

    /// Where a node lies in the grid. The source and the sink lie past its end.
    pub(super) fn position(&self, node: u32) -> Point {
        self.links.position(node)
    }

    /// The far end of each of a node's edges.
    #[inline]
    pub(super) fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || self.next_neighbour(node, &mut cursor))
    }

    /// The far end of a node's next edge.
    #[inline]
    pub(super) fn next_neighbour(&self, node: u32, Cursor(passed): &mut Cursor) -> Option<u32> {
        let Some(&mask) = self.links.masks.get(node as usize) else {
            *passed += 1;
            let neighbours = &self.end_neighbours[(node - self.source()) as usize];
            return neighbours.get(*passed as usize - 1).copied();
        };
        // A place's edges are numbered by direction, and that to the source is number 8.
        if let Some(direction) = directions(mask & (0xff_u32 << *passed) as u8).next() {
            *passed = direction as u32 + 1;
            return Some(self.node(self.links.follow(node, direction)));
        }
        (std::mem::replace(passed, 9) < 9 && self.starts.get(node as usize)).then(|| self.source())
    }

    #[inline]
    fn node(&self, place: u32) -> u32 {
        if self.goals.get(place as usize) { self.sink() } else { place }
    }
}
