//! Terrain: a whole cost from 1 to 9 for each cell. It uses integers alone, so that every platform
//! rounds alike.

use mazeway_grid::{Grid, Layer, Point};

use crate::random::Random;

const GREATEST_COST: u32 = 9;
/// Heights, and the weights that blend them, are below this.
const UNIT: u64 = 1 << 12;

/// Each cell has a cost by chance, and is a wall by chance.
pub(crate) fn noise(
    width: u32,
    height: u32,
    density: u8,
    random: &mut Random,
) -> (Grid, Layer<u8>) {
    let costs = Layer::from_fn(width, height, |_| 1 + random.below(GREATEST_COST) as u8);
    (crate::scatter::walls(width, height, density, random), costs)
}

/// The cost rises with the height of the land, and the lowest cells are lakes of wall.
pub(crate) fn hills(
    width: u32,
    height: u32,
    density: u8,
    random: &mut Random,
) -> (Grid, Layer<u8>) {
    let heights = heights(width, height, random);
    let mut counts = vec![0; UNIT as usize];
    heights.values().iter().for_each(|&height| counts[usize::from(height)] += 1);
    // For each height, the number of cells that are lower.
    let lower: Vec<u64> =
        counts.iter().scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect();
    let cells = heights.values().len() as u64;
    let flooded = cells * u64::from(density) / 100;
    // Each cost covers about as much of the land as any other.
    let cost = |&height: &u16| {
        let rank = lower[usize::from(height)].saturating_sub(flooded);
        1 + (rank * u64::from(GREATEST_COST) / cells.saturating_sub(flooded).max(1)) as u8
    };
    let is_land = |cell| heights.get(cell).is_some_and(|&it| lower[usize::from(it)] >= flooded);
    (Grid::from_fn(width, height, is_land), heights.map(cost))
}

/// Value noise in three octaves. Each has half the wavelength of the last, and about half its weight.
fn heights(width: u32, height: u32, random: &mut Random) -> Layer<u16> {
    let wavelength = (width.max(height) / 4).clamp(4, 96);
    let octaves = [(1, 9), (2, 5), (4, 2)].map(|(divisor, sixteenths)| {
        let spacing = wavelength / divisor;
        let knot = |_| random.below(UNIT as u32) as u16;
        (Layer::from_fn(width / spacing + 2, height / spacing + 2, knot), spacing, sixteenths)
    });
    Layer::from_fn(width, height, |cell| {
        let parts =
            octaves.iter().map(|(knots, spacing, weight)| weight * blend(knots, *spacing, cell));
        (parts.sum::<u64>() / 16) as u16
    })
}

/// The four knots round a cell, blended by smoothstep.
fn blend(knots: &Layer<u16>, spacing: u32, Point { x, y }: Point) -> u64 {
    let [across, down] = [x, y].map(|at| {
        let along = u64::from(at % spacing) * UNIT / u64::from(spacing);
        along * along * (3 * UNIT - 2 * along) / (UNIT * UNIT)
    });
    let mix = |from: u64, to: u64, weight: u64| (from * (UNIT - weight) + to * weight) / UNIT;
    let knot = |right, below| {
        knots.get(Point::new(x / spacing + right, y / spacing + below)).map_or(0, |&it| it.into())
    };
    mix(mix(knot(0, 0), knot(1, 0), across), mix(knot(0, 1), knot(1, 1), across), down)
}
