//! The cells at which a wavefront stops.

use mazeway_grid::Point;

use crate::uniform::tiles::layout::Layout;
use crate::uniform::tiles::rows::{SIDE, Tile};

/// The cells at which the search ends, kept only for the tiles that have some.
pub(super) struct Targets {
    /// For each tile, one more than its offset in `cells`, or 0 if it has no target.
    slots: Vec<u32>,
    cells: Vec<Tile>,
    pub(super) include_a_source: bool,
}

impl Targets {
    pub(super) fn new(layout: &Layout, targets: &[Point], sources: &[u32]) -> Self {
        let (mut slots, mut cells) = (vec![0; layout.tiles()], Vec::new());
        for &target in targets {
            let (row, bit) = layout.locate(target);
            if slots[row / SIDE] == 0 {
                cells.push([0; SIDE]);
                slots[row / SIDE] = cells.len() as u32;
            }
            cells[slots[row / SIDE] as usize - 1][row % SIDE] |= bit;
        }
        let include_a_source = targets.iter().any(|&target| layout.has(sources, target));
        Self { slots, cells, include_a_source }
    }

    /// Whether a plane has a target in this tile.
    pub(super) fn meet(&self, plane: &[u32], tile: usize) -> bool {
        let rows = &plane[tile * SIDE..];
        self.of(tile)
            .is_some_and(|targets| targets.iter().zip(rows).fold(0, |all, (a, b)| all | a & b) != 0)
    }

    #[inline(always)]
    pub(super) fn of(&self, tile: usize) -> Option<&Tile> {
        Some(&self.cells[self.slots[tile].checked_sub(1)? as usize])
    }
}
