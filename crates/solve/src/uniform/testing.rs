//! Internals for tests and benchmarks. Not part of the public API.

pub use fearless_simd::Level;
use mazeway_grid::{Maze, Path, Rules, Search};

pub use super::problem::Declined;
use super::tiles::{sweep, wave};
use super::{Lattice, UniformProblem, cells, chosen_path};

mazeway_grid::named_enum! {
    /// One way to find a path with four or eight moves.
    pub enum Engine {
        /// Whichever the rule picks, as [`path`](crate::path) does.
        Chosen = "chosen",
        /// Search by detours: breadth-first, four moves, one start and one goal.
        Sweep = "sweep",
        /// Breadth-first search a tile at a time.
        Wave = "wave",
        /// Either search on a lattice maze, with its dead ends filled.
        Lattice = "lattice",
        /// Either search a cell at a time, without unpredictable branches.
        Cells = "cells",
    }
}

impl Engine {
    /// The path that this engine finds with these vector instructions, however long it takes.
    pub fn path(
        self,
        level: Level,
        maze: &Maze,
        rules: &Rules,
        search: Search,
    ) -> Result<Option<Path>, Declined> {
        let problem = &UniformProblem::new(maze, rules, level);
        let path = match (self, search) {
            (Self::Chosen, _) => chosen_path(problem, search),
            (Self::Sweep, Search::Bfs) => sweep::path(problem, None)?,
            (Self::Wave, Search::Bfs) => wave::path(problem, None)?,
            (Self::Sweep | Self::Wave, Search::Dfs) => return Err(Declined),
            (Self::Lattice, _) => Lattice::of(problem).ok_or(Declined)?.path(problem, search),
            (Self::Cells, _) => cells::path(problem, search),
        };
        Ok(path.map(|path| maze.frame.path_in_cells(path)))
    }
}

/// Every level of vector instructions that this machine has, the best first.
pub fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = [
        best.as_avx512().map(Level::Avx512),
        best.as_avx2().map(Level::Avx2),
        best.as_sse4_2().map(Level::Sse4_2),
        best.as_sse2().map(Level::Sse2),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let levels = [Some(best)];
    levels.into_iter().flatten().collect()
}
