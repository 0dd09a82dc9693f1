//! Estimates whether an index would repay the time to build it.
//!
//! It counts work and reads no clock, so the same batch always gets the same routes. A wrong
//! estimate costs time, but never exactness.

use std::sync::Arc;

use mazeway_grid::Point;

use super::{
    astar::AStar,
    index::{jump_table::JumpTable, subgoal_graph::later_neighbours},
    jps::JpsSearch,
    jump_grid::JumpGrid,
    map::{Layout, Map},
};

/// The measured time to prepare, in units of [`JpsSearch::work`], for each pair of edges at a
/// subgoal and for each position of a jump table.
const WORK_PER_PAIR: u64 = 40;
const WORK_PER_POSITION: u64 = 8;
/// The same for landmarks, in units of [`AStar::work`], for each cell.
const WORK_PER_CELL: u64 = 4;

/// Whether `count` queries without an index would take longer than building one, judging by a
/// sample.
pub(super) fn index_pays(
    map: &Arc<Map>,
    count: usize,
    sample: impl Iterator<Item = (Point, Point)>,
) -> bool {
    // Trying a query is wasted work, so try only a small share.
    let tried = (count / 16).min(16);
    if tried == 0 {
        return false;
    }
    let map = map.rebuilt();
    let sample =
        sample.take(tried).filter_map(|(from, to)| Some((from, to, map.locate(from, to)?)));
    let (work, preparing): (u64, _) = match &map.layout {
        Layout::Uniform(grid) => {
            let mut jps = JpsSearch::new(grid);
            let work = sample.map(|(_, _, [from, to])| {
                jps.search(grid, &[from], &to);
                jps.work()
            });
            (work.sum(), preparing_work(grid))
        }
        &Layout::Weighted { least_cost } => {
            let mut astar = AStar::new(&map, None);
            let work = sample.map(|(from, to, _)| {
                astar.search(&map, least_cost, from, to);
                astar.work()
            });
            (work.sum(), WORK_PER_CELL * map.cell_count() as u64)
        }
    };
    (work / tried as u64).saturating_mul(count as u64) > preparing
}

fn preparing_work(grid: &JumpGrid) -> u64 {
    // A hundred or so subgoals stand for all of them.
    let (stride, mut pairs) = (grid.subgoals.len() / 128 + 1, 0);
    for offset in grid.subgoals.members().step_by(stride) {
        let mut edges = 0;
        later_neighbours(grid, grid.rows.position(offset), |_| edges += 1);
        pairs += edges * edges * stride as u64;
    }
    let table_size = if JumpTable::suits(grid) { grid.open_cells as u64 } else { 0 };
    WORK_PER_PAIR * pairs + WORK_PER_POSITION * table_size
}
