//! The word-level code of the grid crate, against one cell at a time.

use mazeway_grid::{
    Components, Connectivity, Corners, Direction, Distances, Grid, Layer, MAX_SIDE, Moves, Order,
    Path, Point, Rules, raw::Bits,
};
use proptest::{
    collection::vec,
    prelude::*,
    test_runner::{Config, RngSeed},
};

fn grids() -> impl Strategy<Value = Grid> {
    let widths = prop_oneof![1..9_usize, 62..67_usize, 127..131_usize];
    (widths, 1..7_usize, 0.1..0.7).prop_flat_map(|(width, height, walls)| {
        vec(vec(prop::bool::weighted(walls), width), height)
            .prop_map(|rows| Grid::from_rows(&rows).unwrap())
    })
}

/// Labels components by flood fill, in reading order.
fn flood_labels(grid: &Grid, rules: &Rules) -> Vec<Option<u32>> {
    let (mut labels, mut count) = (vec![None; grid.bits().len()], 0);
    for first in grid.points().filter(|&cell| grid.is_open(cell)) {
        let mut stack = Vec::from_iter(labels[grid.index(first)].is_none().then_some(first));
        count += stack.len() as u32;
        while let Some(cell) = stack.pop() {
            if labels[grid.index(cell)].replace(count - 1).is_none() {
                let legal = rules.directions().iter().filter(|&&way| rules.allows(grid, cell, way));
                stack.extend(legal.map(|&way| cell.step(way)));
            }
        }
    }
    labels
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn components_are_those_of_a_flood_fill(grid in grids()) {
        for (connectivity, rules) in [(Connectivity::Four, Rules::FOUR), (Connectivity::Eight, Rules::EIGHT)] {
            let (components, wanted) = (Components::new(&grid, connectivity), flood_labels(&grid, &rules));
            prop_assert_eq!(&grid.points().map(|cell| components.label(cell)).collect::<Vec<_>>(), &wanted);
            let mut painted = vec![None; wanted.len()];
            components.for_each_run(|y, columns, label| {
                columns.for_each(|x| painted[grid.index(Point::new(x, y))] = Some(label));
            });
            prop_assert_eq!(painted, wanted);
            prop_assert_eq!(components.sizes().iter().sum::<u64>(), grid.open_count());
            prop_assert_eq!(components.label(Point::new(u32::MAX, u32::MAX)), None);
        }
    }

    #[test]
    fn a_word_of_moves_is_each_move(grid in grids(), rule in 0..3_usize) {
        let rules = Rules::EIGHT.with_corners(Corners::ALL[rule]);
        for (cell, way) in grid.points().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let word = rules.allows_word(&grid, Point::new(cell.x / 64 * 64, cell.y), way);
            prop_assert_eq!(word >> (cell.x % 64) & 1 == 1, grid.is_open(cell) && rules.allows(&grid, cell, way));
        }
    }

    #[test]
    fn transposing_mirrors_every_cell(grid in grids()) {
        let mirrored = Grid::from_fn(grid.height(), grid.width(), |cell| grid.is_open(cell.transposed()));
        prop_assert_eq!(grid.transposed(), mirrored);
    }

    #[test]
    fn bits_are_appended_in_order(front in vec(any::<bool>(), 0..200), back in vec(any::<bool>(), 1..200), skip in 0..200_usize) {
        let pack = |bools: &[bool]| {
            let mut bits = Bits::default();
            bools.iter().for_each(|&bit| bits.push(bit.into(), 1));
            bits
        };
        let (mut joined, skip) = (pack(&front), skip % back.len());
        joined.extend_from(&pack(&back), skip);
        prop_assert_eq!(joined, pack(&[&front, &back[skip..]].concat()));
    }

    #[test]
    fn a_path_keeps_its_moves(runs in vec((0..8_usize, 1..80_u32), 0..9)) {
        let (mut path, mut moves) = (Path::new(Point::new(1000, 1000)), Vec::new());
        for (way, count) in runs {
            path.push(Direction::ALL[way], count);
            moves.extend((0..count).map(|_| Direction::ALL[way]));
        }
        prop_assert_eq!(path.moves().collect::<Vec<_>>(), moves);
        prop_assert_eq!(Some(path.end()), path.cells().last());
        prop_assert_eq!(Path::from_cells(path.reversed().cells()).unwrap().reversed(), path);
    }
}

#[test]
fn sizes_past_the_limits_are_refused_without_overflow() {
    let side = u64::from(MAX_SIDE);
    for (width, height) in [(0, 5), (side + 1, 1), (side, side), (u64::MAX, u64::MAX)] {
        assert!(Grid::check_size(width, height).is_err(), "{width}×{height}");
    }
    assert_eq!(Grid::check_size(side, 1), Ok((MAX_SIDE, 1)));
}

#[test]
fn rules_built_field_by_field_have_the_usual_corner_rule() {
    assert_eq!(Rules { moves: Moves::Eight, ..Rules::default() }, Rules::EIGHT);
    let rules = Moves::ALL.map(|moves| Rules::new(moves).corner_rule());
    assert_eq!(rules[1..], [Corners::Squeeze, Corners::Avoid]);
}

#[test]
fn text_is_parsed_or_refused() {
    assert_eq!(".#\n..".parse::<Grid>().unwrap().open_count(), 3);
    assert!(["", ".x", ".. ."].iter().all(|text| text.parse::<Grid>().is_err()));
    assert_eq!("r,d,l,u".parse::<Order>().unwrap().to_string(), "R,D,L,U,DL,DR,UL,UR");
    assert!(["D,D,L,U", "D,L,U", "N"].iter().all(|text| text.parse::<Order>().is_err()));
}

#[test]
fn distances_are_serialised_as_rows() {
    let distances = Distances::Small(Layer::new(2, vec![0, u32::MAX, 1, 2]));
    assert_eq!(serde_json::to_string(&distances).unwrap(), "[[0,null],[1,2]]");
}
