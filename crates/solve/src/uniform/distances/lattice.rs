//! Distances in a lattice maze: a search of its nodes alone, and then a pass for the passages.
//!
//! A diagonal move that cuts a corner joins two passages of one node. It saves a move at each turn,
//! so the passages at right angles to the one that entered a node are as near as the node itself.
//! The search of the nodes ignores that, and so is right only if there is one way to each: a tree.

use fearless_simd::dispatch;
use mazeway_grid::{Direction, Moves, Point, Rules};

use super::{Field, UNREACHED};
use crate::uniform::{Lattice, UniformProblem, cells, problem::Declined};

/// A node's *label* is four times its distance, plus one of these if a move along that axis turns
/// a corner that may be cut.
const ACROSS: u32 = 1;
const UPRIGHT: u32 = 2;
/// The distance in the label of a node that was not reached.
const FAR: u32 = UNREACHED >> 2;

pub(super) fn fill(
    problem: &UniformProblem,
    lattice: &Lattice,
    field: &mut Field,
) -> Result<(), Declined> {
    let strips = Lattice::strips(problem);
    let cuts = problem.diagonals().is_some_and(|corners| corners.passable(true, false));
    let passages = if cuts { lattice.passages() } else { 0 };
    let on_nodes = problem.starts.iter().filter(|&&start| lattice.is_node(start)).count();
    if problem.grid.bits().len() >= FAR as usize
        || 0 < on_nodes && on_nodes < problem.starts.len()
        || cuts && problem.starts.len() > 1
        || passages >= strips.width as usize * strips.height as usize
    {
        return Err(Declined);
    }
    // The labels have a margin all round. An odd number of cache lines in a row keeps a column from
    // falling into few cache sets.
    let stride = ((strips.width as usize + 2).div_ceil(16) | 1) * 16;
    let mut labels = vec![UNREACHED; stride * (strips.height as usize + 2)];
    let inside = &mut labels[stride + 1..];
    let axes = if cuts { [UPRIGHT, ACROSS] } else { [0, 0] };
    let turn = |is_upright: bool| axes[usize::from(is_upright)];

    let mut starts = Vec::new();
    for &start in problem.starts.iter() {
        let beside = Direction::ALL[..4].iter().map(|&direction| start.step(direction));
        for at in beside.chain([start]) {
            if problem.grid.is_open(at) && lattice.is_node(at) {
                let label = if at == start { 0 } else { 4 | turn(at.x == start.x) };
                inside[at.y as usize / 2 * stride + at.x as usize / 2] = label;
                starts.push(Point::new(at.x / 2, at.y / 2));
            }
        }
    }
    let rules = Rules { moves: Moves::Four, ..problem.rules };
    let nodes = &UniformProblem { rules, starts: starts.into(), ..problem.clone() };
    let (legal, values) = (lattice.legal_moves(), (inside, stride));
    if cuts {
        let reached = cells::propagate(nodes, strips, legal, values, |label, is_upright| {
            let axis = ACROSS << u32::from(is_upright);
            (passage(label, axis) + 1) << 2 | axis ^ (ACROSS | UPRIGHT)
        });
        if reached != passages + 1 {
            return Err(Declined);
        }
    } else {
        cells::propagate(nodes, strips, legal, values, |label, _| label.wrapping_add(8));
    }

    let values = field.values();
    dispatch!(problem.level, _ => write(problem, lattice.first, &labels, stride, values));
    problem.starts.iter().for_each(|&start| values[problem.grid.index(start)] = 0);
    Ok(())
}

/// The distance that a node offers to its passages along an axis.
#[inline(always)]
fn passage(label: u32, axis: u32) -> u32 {
    (label >> 2) + u32::from(label & axis == 0)
}

/// Writes the distance of each position. `first` is the position of the first node.
#[inline(always)]
fn write(
    problem: &UniformProblem,
    first: Point,
    labels: &[u32],
    stride: usize,
    values: &mut [u32],
) {
    let width = problem.grid.width() as usize;
    // For each node, from the margin on: the position in its column, and that on the right.
    let mut pairs = vec![[0; 2]; stride - 1];
    let mut open = vec![0; width.div_ceil(64)];
    for (y, row) in (0..problem.grid.height()).zip(values.chunks_exact_mut(width)) {
        let nodes = &labels[(y + 2 - first.y) as usize / 2 * stride..];
        let (here, right, below) =
            (&nodes[..pairs.len()], &nodes[1..][..pairs.len()], &nodes[stride..][..pairs.len()]);
        if y % 2 == first.y {
            for (x, pair) in pairs.iter_mut().enumerate() {
                *pair = [here[x] >> 2, passage(here[x], ACROSS).min(passage(right[x], ACROSS))];
            }
        } else {
            for (x, pair) in pairs.iter_mut().enumerate() {
                *pair = [passage(here[x], UPRIGHT).min(passage(below[x], UPRIGHT)), FAR];
            }
        }
        problem.grid.read_row(Point::new(0, y), &mut open);
        let distances = &pairs.as_flattened()[2 - first.x as usize..][..width];
        for (at, (row, distances)) in row.chunks_mut(32).zip(distances.chunks(32)).enumerate() {
            let open = (open[at / 2] >> (at % 2 * 32)) as u32;
            match (row.as_mut_array::<32>(), distances.as_array::<32>()) {
                (Some(row), Some(distances)) => keep_open(row, distances, open),
                _ => keep_open(row, distances, open),
            }
        }
    }
}

/// Copies up to 32 distances, but not those of walls or of positions that were not reached.
#[inline(always)]
fn keep_open(row: &mut [u32], distances: &[u32], open: u32) {
    for x in 0..row.len() {
        let is_reached = (open & 1 << x != 0) & (distances[x] < FAR);
        row[x] = if is_reached { distances[x] } else { UNREACHED };
    }
}
