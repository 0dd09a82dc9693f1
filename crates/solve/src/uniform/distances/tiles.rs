//! Distances from the wavefront. They are kept in bit planes, a byte a cell, until the search ends.

#![expect(clippy::needless_range_loop, reason = "iterator adapters are not always inlined")]

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};
use mazeway_grid::Point;

use super::Field;
use crate::uniform::{
    UniformProblem,
    problem::Declined,
    tiles::{Layout, ROUNDS, SIDE, Tile, wavefront},
};

/// The distances of the cells of one tile that were found within 252 rounds.
#[repr(C, align(64))]
struct Record {
    /// Plane `k` has bit `k` of each cell's *offset*, which is zero if the cell is not recorded here.
    planes: [Tile; 8],
    /// A cell's distance is this plus its offset. It wraps.
    base: u32,
    corner: Point,
}

pub(super) fn fill(
    problem: &UniformProblem,
    visits_per_tile: Option<u32>,
    field: &mut Field,
) -> Result<(), Declined> {
    let layout = Layout::new(problem.grid, (false, false));
    let mut corners = vec![Point::default(); layout.tiles()];
    layout.real_tiles().for_each(|(tile, corner)| corners[tile] = corner);
    // The front may pass a tile many times, so records are written out once there are this many.
    let most = layout.real_tiles().count() * 9 / 8;
    let (mut records, mut latest) = (Vec::with_capacity(most), vec![u32::MAX; layout.tiles()]);
    wavefront::spread(
        problem,
        visits_per_tile,
        #[inline(always)]
        |tile, distance, found| {
            let (mut union, mut any) = ([0; SIDE], 0);
            for y in 0..SIDE {
                union[y] = found[0][y] | found[1][y] | found[2][y] | found[3][y];
                any |= union[y];
            }
            if any == 0 {
                return;
            }
            let has_room = |record: &Record| distance.wrapping_sub(record.base) < 256;
            if !records.get(latest[tile] as usize).is_some_and(has_room) {
                if records.len() == most {
                    write(problem, &mut records, field);
                    latest.fill(u32::MAX);
                }
                latest[tile] = records.len() as u32;
                let base = distance.wrapping_sub(ROUNDS as u32);
                records.push(Record { planes: [[0; SIDE]; 8], base, corner: corners[tile] });
            }
            records[latest[tile] as usize].add(distance, found, &union);
        },
    )?;
    write(problem, &mut records, field);
    let values = field.values();
    problem.starts.iter().for_each(|&start| values[problem.grid.index(start)] = 0);
    Ok(())
}

/// Moves the records into the field.
#[inline(never)]
fn write(problem: &UniformProblem, records: &mut Vec<Record>, field: &mut Field) {
    let mut order: Vec<_> = records.iter().collect();
    order.sort_unstable_by_key(|record| (record.corner.y, record.corner.x));
    let (grid, values, mut offsets) = (problem.grid, field.values(), Vec::new());
    // Memory is written fastest in reading order, so a whole row of tiles is unpacked first.
    for band in order.chunk_by(|one, next| one.corner.y == next.corner.y) {
        offsets.resize(band.len(), [[0; SIDE]; SIDE]);
        let top = band[0].corner.y;
        dispatch!(problem.level, simd => {
            for at in 0..band.len() {
                band[at].unpack(simd, &mut offsets[at]);
            }
            for y in top..grid.height().min(top + SIDE as u32) {
                let row = &mut values[grid.index(Point::new(0, y))..][..grid.width() as usize];
                for at in 0..band.len() {
                    let (record, offsets) = (band[at], &offsets[at][(y - top) as usize]);
                    let row = &mut row[record.corner.x as usize..];
                    // The usual width is a constant, so that its loop is unrolled.
                    match row.first_chunk_mut::<SIDE>() {
                        Some(row) => record.write_row(row, offsets),
                        None => record.write_row(row, offsets),
                    }
                }
            }
        });
    }
    records.clear();
}

impl Record {
    /// Records the cells of four rounds, of which the first is at `distance`. That is a multiple of
    /// four past the base, so the rounds differ only in the two lowest bits of their offsets.
    #[inline(always)]
    fn add(&mut self, distance: u32, found: &[Tile; 4], union: &Tile) {
        let offset = distance.wrapping_sub(self.base);
        for y in 0..SIDE {
            self.planes[0][y] |= found[1][y] | found[3][y];
            self.planes[1][y] |= found[2][y] | found[3][y];
        }
        for bit in 2..8 {
            let mask = (offset >> bit & 1).wrapping_neg();
            for y in 0..SIDE {
                self.planes[bit][y] |= union[y] & mask;
            }
        }
    }

    #[inline(always)]
    fn unpack<S: Simd>(&self, simd: S, offsets: &mut [[u8; SIDE]; SIDE]) {
        for y in (0..SIDE).step_by(2) {
            let mut bytes = u8x64::splat(simd, 0);
            for bit in 0..8 {
                let cells =
                    u64::from(self.planes[bit][y]) | u64::from(self.planes[bit][y + 1]) << 32;
                bytes = mask8x64::from_bitmask(simd, cells).select(bytes | 1_u8 << bit, bytes);
            }
            bytes.store_slice(offsets[y..y + 2].as_flattened_mut());
        }
    }

    #[inline(always)]
    fn write_row(&self, row: &mut [u32], offsets: &[u8; SIDE]) {
        for x in 0..row.len() {
            let unrecorded = u32::from(offsets[x] == 0).wrapping_neg();
            row[x] &= self.base.wrapping_add(offsets[x].into()) | unrecorded;
        }
    }
}
