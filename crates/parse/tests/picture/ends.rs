//! Gaps, marks, central rooms and the ends that the caller gives.

use std::io::Cursor;

use image::{
    ImageFormat, Rgb, RgbImage,
    imageops::{self, FilterType},
};
use mazeway_grid::Point;
use mazeway_parse::{Ends, Options, Origin, Parsed, read};

use crate::scenes::*;

#[test]
fn marks_are_the_ends_and_floor() {
    let Parsed { maze, reading, .. } = parse(&png(marked(clean())));
    assert_eq!((reading.start, reading.goal), (Some(Origin::Marker), Some(Origin::Marker)));
    assert_eq!((maze.starts[0], maze.starts.len()), (Point::new(25, 25), 36));
    assert_eq!((maze.goals[0], maze.goals.len()), (Point::new(151, 151), 36));
    assert!(maze.grid == truth().grid);
    assert_near(&jpeg(&marked(clean()), 30), 1.0);

    let mut bordered = clean();
    fill(&mut bordered, [24, 24, 8, 8], BLACK);
    assert_eq!(steps(&parse(&png(marked(bordered))).maze), steps(&maze));
}

#[test]
fn a_mark_in_the_margin_goes_in_by_its_gap() {
    let mut image = clean();
    fill(&mut image, [25, 8, 6, 6], GREEN);
    assert_eq!(parse(&png(image.clone())).maze.goals, truth().goals);
    assert_near(&png(image.clone()), 1.0);
    fill(&mut image, [170, 170, 6, 6], RED);
    assert_near(&png(image), 1.05);
}

#[test]
fn unclear_ends_are_refused() {
    let mut image = clean();
    fill(&mut image, [MARGIN, 80, 2, 6], WHITE);
    assert!(error(&png(image)).contains("no coloured mark, and 3 gaps"));
    assert!(error(&png(drawing(WHITE, WHITE))).contains("no walls"));
}

#[test]
fn marks_are_floor_at_any_threshold() {
    let mut file = Cursor::new(Vec::new());
    marked(drawing(BLACK, Rgb([180; 3]))).write_to(&mut file, ImageFormat::Png).unwrap();
    let options = Options { threshold: Some(200), ends: Ends::Given, ..Options::default() };
    let maze = read(&file.get_ref()[..], &options).unwrap().maze;
    assert_eq!((maze.starts.len(), maze.goals.len()), (36, 36));
    assert!(maze.starts.iter().chain(&maze.goals).all(|&end| maze.is_open(end)));
}

#[test]
fn one_gap_leads_to_a_central_room() {
    // Three rings, whose doors are at the top, the bottom and the top.
    let rings = RgbImage::from_fn(201, 201, |x, y| {
        let radius = (x as f32 - 100.0).hypot(y as f32 - 100.0);
        let is_wall = |(ring, top): (f32, bool)| {
            (radius - ring).abs() < 1.0 && !(x.abs_diff(100) < 8 && (y < 100) == top)
        };
        if [(90.0, true), (65.0, false), (40.0, true)].into_iter().any(is_wall) {
            BLACK
        } else {
            WHITE
        }
    });
    let maze = parse(&png(rings)).maze;
    assert_eq!(maze.goals, [Point::new(100, 100)]);
    assert!(steps(&maze).unwrap() > 400);
}

#[test]
fn marks_may_be_blue_and_red_or_of_one_colour() {
    let expected = parse(&png(marked(clean()))).maze;
    for (start, goal) in [(BLUE, RED), (GREEN, BLUE), (RED, RED), (Rgb([10, 65, 35]), RED)] {
        let mut image = clean();
        fill(&mut image, [25, 25, 6, 6], start);
        fill(&mut image, [151, 151, 6, 6], goal);
        assert!(parse(&png(image)).maze == expected, "{start:?} to {goal:?}");
    }
}

/// The maze with both of its gaps walled up.
fn closed() -> RgbImage {
    let mut image = clean();
    outline(&mut image, [MARGIN, MARGIN, SIDE - 2 * MARGIN], 2);
    image
}

#[test]
fn two_dots_of_any_colour_are_the_ends_of_a_closed_maze() {
    let expected = parse(&png(marked(closed()))).maze;
    for colours in [[BLACK; 2], [Rgb([255, 230, 0]), Rgb([150, 40, 170])], [GREEN, BLACK]] {
        let mut image = closed();
        fill(&mut image, [25, 25, 6, 6], colours[0]);
        fill(&mut image, [151, 151, 6, 6], colours[1]);
        assert!(parse(&png(image)).maze == expected, "{colours:?}");
    }
}

#[test]
fn an_arrow_that_splits_a_gap_leaves_one_gap() {
    let mut image = imageops::resize(&clean(), 3 * SIDE, 3 * SIDE, FilterType::Nearest);
    fill(&mut image, [82, 40, 4, 50], BLACK);
    fill(&mut image, [3, 3, 2, 2], BLACK);
    assert_near(&png(image), 3.0);
}

#[test]
fn a_given_end_moves_onto_the_floor() {
    let start = |image: RgbImage, (x, y)| {
        let (from, to) = (vec![Point::new(x, y)], vec![Point::new(154, 154)]);
        let maze = read(&png(image)[..], &Options { from, to, ..Options::default() }).unwrap().maze;
        steps(&maze).map(|_| (maze.starts[0].x, maze.starts[0].y))
    };
    for image in [clean, closed] {
        assert_eq!(start(image(), (28, 84)), Some((28, 84)), "on the floor");
        assert_eq!(start(image(), (21, 84)), Some((22, 84)), "on a wall");
        assert_eq!(start(image(), (14, 84)), Some((22, 84)), "just outside");
        assert_eq!(start(image(), (u32::MAX, u32::MAX)), None, "off the picture");
    }
    assert_eq!(start(clean(), (28, 12)), Some((28, MARGIN)), "in front of a gap");
    assert_eq!(start(clean(), (0, 0)), Some((22, MARGIN)), "far out in the margin");
    assert_eq!(start(closed(), (0, 0)), None, "far from a closed maze");
}
