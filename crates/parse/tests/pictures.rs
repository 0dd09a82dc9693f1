//! Pictures of one maze, drawn and saved in many ways, against the answer for its clean drawing.
#![cfg(feature = "picture")]

use std::io::Cursor;

use image::{
    DynamicImage, ImageEncoder, ImageFormat, Luma, Rgb, RgbImage, Rgba, RgbaImage,
    codecs::{jpeg::JpegEncoder, png::PngEncoder},
    imageops::{self, FilterType},
};
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Frame, Grid, Maze, Point, Rules, Search};
use mazeway_parse::{Ends, Options, Origin, Parsed, read};

const BLACK: Rgb<u8> = Rgb([0; 3]);
const WHITE: Rgb<u8> = Rgb([255; 3]);
const GREEN: Rgb<u8> = Rgb([34, 177, 76]);
const BLUE: Rgb<u8> = Rgb([30, 110, 230]);
const RED: Rgb<u8> = Rgb([237, 28, 36]);

/// Ten cells a side, of 12 pixels, with walls of 2 between them and a margin of 20.
const SIDE: u32 = 182;
const MARGIN: u32 = 20;

/// Whether a pixel is a wall of the maze, whose gaps are at the top left and the bottom right.
fn walls() -> impl Fn(u32, u32) -> bool {
    let grid = Recipe::new(Algorithm::Backtracker, 21, 21, 3).generate().unwrap().grid;
    let place = |pixel: u32| 2 * ((pixel - MARGIN) / 14) + u32::from((pixel - MARGIN) % 14 >= 2);
    move |x, y| is_inside(x, y) && !grid.is_open(Point::new(place(x), place(y)))
}

fn is_inside(x: u32, y: u32) -> bool {
    [x, y].iter().all(|pixel| (MARGIN..SIDE - MARGIN).contains(pixel))
}

fn drawing(wall: Rgb<u8>, floor: Rgb<u8>) -> RgbImage {
    let is_wall = walls();
    RgbImage::from_fn(SIDE, SIDE, |x, y| if is_wall(x, y) { wall } else { floor })
}

fn clean() -> RgbImage {
    drawing(BLACK, WHITE)
}

/// The maze as it should be read, worked out without the picture.
fn truth() -> Maze {
    let is_wall = walls();
    let grid = Grid::from_fn(SIDE, SIDE, |Point { x, y }| is_inside(x, y) && !is_wall(x, y));
    let gap = |y| (0..SIDE).map(|x| Point::new(x, y)).filter(|&at| grid.is_open(at)).collect();
    Maze {
        starts: gap(MARGIN),
        goals: gap(SIDE - MARGIN - 1),
        grid,
        frame: Frame::Plain,
        costs: None,
    }
}

fn fill(image: &mut RgbImage, [x, y, width, height]: [u32; 4], colour: Rgb<u8>) {
    imageops::replace(image, &RgbImage::from_pixel(width, height, colour), x.into(), y.into());
}

fn marked(mut image: RgbImage) -> RgbImage {
    fill(&mut image, [25, 25, 6, 6], GREEN);
    fill(&mut image, [151, 151, 6, 6], RED);
    image
}

fn save(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn png(image: impl Into<DynamicImage>) -> Vec<u8> {
    save(image, ImageFormat::Png)
}

fn jpeg(image: &RgbImage, quality: u8) -> Vec<u8> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, quality).encode_image(image).unwrap();
    file
}

fn parse(file: &[u8]) -> Parsed {
    read(file, &Options::default()).unwrap()
}

fn error(file: &[u8]) -> String {
    read(file, &Options::default()).unwrap_err().to_string()
}

fn steps(maze: &Maze) -> Option<u64> {
    mazeway_solve::path(maze, &Rules::FOUR, Search::Bfs).map(|path| path.steps())
}

#[track_caller]
fn assert_exact(file: &[u8]) {
    assert!(Maze { frame: Frame::Plain, ..parse(file).maze } == truth());
}

/// A route through a wall or round the margin is shorter by far more than this allows.
#[track_caller]
fn assert_near(file: &[u8], scale: f64) {
    let ratio = steps(&parse(file).maze).unwrap() as f64 / steps(&truth()).unwrap() as f64 / scale;
    assert!((0.92..1.12).contains(&ratio), "{ratio} times the true length, at scale {scale}");
}

#[test]
fn every_file_and_pixel_format_gives_the_same_maze() {
    let image = DynamicImage::from(clean());
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Pnm, ImageFormat::Jpeg] {
        assert_exact(&save(image.to_luma8(), format));
    }
    assert_exact(&save(clean(), ImageFormat::Bmp));
    assert_exact(&png(image.to_luma16()));
    assert_exact(&png(image.to_luma_alpha8()));
    assert_exact(&png(image.to_rgba16()));
    let tones: String = image.to_luma8().pixels().map(|Luma([v])| format!("{} ", v / 17)).collect();
    assert_exact(format!("P2\n# a comment\n{SIDE} {SIDE}\n15\n{tones}").as_bytes());
}

#[test]
fn colour_counts_and_never_the_palette_index() {
    let is_wall = walls();
    let indices: Vec<u8> =
        (0..SIDE * SIDE).map(|at| is_wall(at % SIDE, at / SIDE).into()).collect();
    // The floor has the lower index: first white, then black but transparent.
    for (floor, opacity) in [(255, 255), (0, 0)] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, SIDE, SIDE);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette([[floor; 3], [0; 3]].concat());
        encoder.set_trns(vec![opacity, 255]);
        encoder.write_header().unwrap().write_image_data(&indices).unwrap();
        assert_exact(&file);
    }
    let pixel = |x, y| Rgba([0, 0, 0, if is_wall(x, y) { 255 } else { 0 }]);
    let file = png(RgbaImage::from_fn(SIDE, SIDE, pixel));
    assert_exact(&file);
    assert!(parse(&file).picture.unwrap().pixels().as_flattened() == clean().as_raw());
}

#[test]
fn coloured_walls_and_paper_are_no_marks() {
    let (yellow, mint) = (Rgb([255, 255, 128]), Rgb([128, 224, 128]));
    for (wall, floor) in [(RED, WHITE), (GREEN, WHITE), (Rgb([0, 0, 255]), yellow), (BLACK, mint)] {
        assert_exact(&png(drawing(wall, floor)));
        assert_near(&jpeg(&drawing(wall, floor), 60), 1.0);
    }
}

#[test]
fn a_photograph_is_turned_upright() {
    let turn_right = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_exif_metadata(turn_right.into()).unwrap();
    imageops::rotate270(&clean()).write_with_encoder(encoder).unwrap();
    assert_exact(&file);
    assert!(parse(&file).picture.unwrap().pixels().as_flattened() == clean().as_raw());
}

#[test]
fn gaps_may_be_on_any_side_of_a_maze_at_any_angle() {
    assert_eq!(steps(&parse(&png(imageops::rotate90(&clean()))).maze), steps(&truth()));
    let (image, centre) = (clean(), SIDE as f32 / 2.0);
    for degrees in [1.0_f32, 10.0, 45.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turned = RgbImage::from_fn(240, 240, |x, y| {
            let (x, y) = (x as f32 - 120.0, y as f32 - 120.0);
            let (x, y) = (centre + x * cos + y * sin, centre - x * sin + y * cos);
            imageops::interpolate_bilinear(&image, x, y).unwrap_or(WHITE)
        });
        assert_near(&png(turned), if degrees < 45.0 { 1.0 } else { 1.08 });
    }
}

#[test]
fn scaled_and_compressed_copies_keep_their_walls() {
    for side in [64, 91, 130, SIDE, 400] {
        let image = imageops::resize(&clean(), side, side, FilterType::Triangle);
        let scale = f64::from(side) / f64::from(SIDE);
        assert_near(&jpeg(&image, 50), scale);
        assert_near(&png(image), scale);
    }
}

#[test]
fn uneven_light_is_evened_out() {
    let mut image = clean();
    for (x, y, Rgb(channels)) in image.enumerate_pixels_mut() {
        *channels = channels.map(|v| ((u32::from(v) * 3 / 4 + 40) * (x + y + 150) / 520) as u8);
    }
    assert_near(&png(image), 1.0);
}

#[test]
fn faint_walls_hold_unless_the_threshold_is_given() {
    for tone in [140, 180, 215] {
        let mut image = drawing(Rgb([tone; 3]), WHITE);
        assert_exact(&png(image.clone()));
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            if *pixel != WHITE && !(is_inside(x - 2, y - 2) && is_inside(x + 2, y + 2)) {
                *pixel = BLACK;
            }
        }
        let file = png(image);
        assert_exact(&file);
        assert!(parse(&file).reading.to_string().contains("raised"));
        let regions = Options { ends: Ends::Given, ..Options::default() };
        assert!(read(&file[..], &regions).unwrap().maze.grid == truth().grid);
        let halfway = Options { threshold: Some(128), ..Options::default() };
        assert!(steps(&read(&file[..], &halfway).unwrap().maze) < steps(&truth()));
    }
}

#[test]
fn a_grey_barrier_blocks_but_ruled_paper_does_not() {
    let mut barred = clean();
    fill(&mut barred, [MARGIN + 2, 96, 138, 2], Rgb([150; 3]));
    assert_eq!(steps(&parse(&png(barred)).maze), None);

    let mut ruled = clean();
    for (x, y, pixel) in ruled.enumerate_pixels_mut() {
        if *pixel == WHITE && (x % 7 == 3 || y % 7 == 3) {
            *pixel = Rgb([180; 3]);
        }
    }
    assert_exact(&png(ruled));
}

#[test]
fn letters_arrows_and_dust_are_not_the_outer_wall() {
    let mut image = clean();
    (0..8).for_each(|letter| fill(&mut image, [50 + 10 * letter, 4, 6, 9], BLACK));
    fill(&mut image, [27, 12, 2, 12], BLACK);
    fill(&mut image, [3, 170, 1, 1], BLACK);
    assert_exact(&png(image));
}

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
fn a_given_end_may_be_in_the_margin_or_off_the_picture() {
    let steps_from = |from| {
        let options = Options { from: vec![from], ..Options::default() };
        steps(&read(&png(clean())[..], &options).unwrap().maze)
    };
    let gap = *truth().starts.last().unwrap();
    assert_eq!(steps_from(Point::new(gap.x, 0)), steps_from(gap).map(|n| n + u64::from(MARGIN)));
    assert_eq!(steps_from(Point::new(u32::MAX, u32::MAX)), None);
}

#[test]
fn a_grid_with_no_outer_wall_has_no_margin() {
    let rows = ["S#...", ".#.#.", ".#.#.", ".#.#.", "...#G"];
    let image = RgbImage::from_fn(5, 5, |x, y| match rows[y as usize].as_bytes()[x as usize] {
        b'S' => GREEN,
        b'G' => RED,
        b'#' => BLACK,
        _ => WHITE,
    });
    assert_eq!(steps(&parse(&png(image)).maze), Some(16));
}

#[test]
fn light_walls_are_found_with_or_without_the_setting() {
    let mut options = Options::default();
    options.wall.push("light".into());
    for image in [drawing(WHITE, BLACK), marked(drawing(WHITE, BLACK))] {
        let file = png(image);
        assert!(parse(&file).maze.grid == truth().grid);
        assert!(read(&file[..], &options).unwrap().maze.grid == truth().grid);
    }
}

#[test]
fn unclear_ends_are_refused() {
    let mut image = clean();
    fill(&mut image, [MARGIN, 80, 2, 6], WHITE);
    assert!(error(&png(image)).contains("no coloured mark, and 3 gaps"));
    assert!(error(&png(drawing(WHITE, WHITE))).contains("no walls"));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    for format in [ImageFormat::Png, ImageFormat::Bmp, ImageFormat::Pnm, ImageFormat::Jpeg] {
        let file = save(DynamicImage::from(clean()).to_luma8(), format);
        assert!(error(&file[..file.len() * 9 / 10]).contains("picture"), "{format:?}");
    }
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

/// A picture in the middle of a page that is 60 pixels wider all round.
fn on_page(image: &RgbImage) -> RgbImage {
    let mut page = RgbImage::from_pixel(SIDE + 120, SIDE + 120, WHITE);
    imageops::replace(&mut page, image, 60, 60);
    page
}

fn outline(image: &mut RgbImage, [x, y, side]: [u32; 3], thickness: u32) {
    for (dx, dy) in [(0, 0), (side - thickness, side - thickness)] {
        fill(image, [x + dx, y, thickness, side], BLACK);
        fill(image, [x, y + dy, side, thickness], BLACK);
    }
}

#[test]
fn frames_tables_titles_and_icons_are_not_the_maze() {
    for thickness in [1, 5, 40] {
        let mut page = on_page(&clean());
        outline(&mut page, [0, 0, SIDE + 120], thickness);
        (0..8).for_each(|letter| fill(&mut page, [130 + 10 * letter, 44, 6, 9], RED));
        fill(&mut page, [50, 200, 8, 8], GREEN);
        assert_eq!(steps(&parse(&png(page)).maze), steps(&truth()), "{thickness}");
    }
}

#[test]
fn a_hairline_round_a_screenshot_does_not_close_its_gaps() {
    let grid = Recipe::new(Algorithm::Backtracker, 21, 21, 3).generate().unwrap().grid;
    let block = |x, y| if grid.is_open(Point::new(x / 9, y / 9)) { WHITE } else { BLACK };
    let mut image = RgbImage::from_fn(189, 189, block);
    let open = steps(&parse(&png(image.clone())).maze).unwrap();
    outline(&mut image, [0, 0, 189], 1);
    assert!(steps(&parse(&png(image)).maze).unwrap().abs_diff(open) <= 6);
}

#[test]
fn a_photograph_has_perspective_a_shadow_dark_corners_and_noise() {
    let page = on_page(&clean());
    for table in [WHITE, Rgb([70, 40, 22])] {
        let photograph = RgbImage::from_fn(800, 800, |column, row| {
            let (x, y) = (column as f32 / 400.0 - 1.0, row as f32 / 400.0 - 1.0);
            let scale = 200.0 / (1.0 + 0.15 * y);
            let (across, down) = (151.0 + scale * (x + 0.1 * y), 151.0 + scale * (y - 0.1 * x));
            let seen = imageops::interpolate_bilinear(&page, across, down).unwrap_or(table);
            let light = (0.8 - 0.15 * (20.0 * (x + y / 2.0)).tanh()) / (1.0 + x * x + y * y);
            let noise = (column * 800 + row)
                .wrapping_mul(0x9e37_79b9)
                .swap_bytes()
                .wrapping_mul(0x9e37_79b9)
                >> 28;
            Rgb(seen.0.map(|v| ((f32::from(v) * 0.85 + 25.0) * light) as u8 + noise as u8))
        });
        assert_near(&jpeg(&photograph, 80), 2.05);
    }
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

/// Ten pixels a symbol.
fn blocks(rows: &[&str]) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match rows[y as usize / 10].as_bytes()[x as usize / 10] {
        b'S' => GREEN,
        b'G' => RED,
        b'~' => BLUE,
        b'#' => BLACK,
        _ => WHITE,
    };
    png(RgbImage::from_fn(10 * rows[0].len() as u32, 10 * rows.len() as u32, pixel))
}

#[test]
fn a_route_goes_round_by_the_edge_and_round_water() {
    assert_eq!(steps(&parse(&blocks(&["...", "S#G", ".#."])).maze), Some(13));
    assert_eq!(steps(&parse(&blocks(&[".....", "S.~.G", "..#..", "..#.."])).maze), Some(33));
}

#[test]
fn a_route_that_is_drawn_in_blue_is_floor() {
    let expected = parse(&png(marked(clean()))).maze;
    let mut image = clean();
    let path = mazeway_solve::path(&expected, &Rules::FOUR, Search::Bfs).unwrap();
    path.cells().for_each(|at| image.put_pixel(at.x, at.y, BLUE));
    assert!(parse(&png(marked(image))).maze == expected);
}

#[test]
fn diagonal_moves_do_not_cross_thin_slanting_walls() {
    let grid = Recipe::new(Algorithm::Backtracker, 13, 13, 5).generate().unwrap().grid;
    let turned = RgbImage::from_fn(200, 200, |x, y| {
        let place = |along: u32| along / 24 * 2 + u32::from(!along.is_multiple_of(24));
        let position =
            Point::new(place((x + y).wrapping_sub(120)), place((x + 72).wrapping_sub(y)));
        if grid.contains(position) && !grid.is_open(position) { BLACK } else { WHITE }
    });
    let maze = parse(&png(turned)).maze;
    let diagonal = mazeway_solve::path(&maze, &Rules::EIGHT, Search::Bfs).unwrap().steps();
    assert!(2 * diagonal + 2 >= steps(&maze).unwrap());
}

#[test]
fn a_picture_that_is_no_maze_gets_no_path() {
    let waves = RgbImage::from_fn(300, 200, |x, y| {
        let wave = (x as f32 / 17.0).sin() * (y as f32 / 11.0 + x as f32 / 40.0).cos();
        Rgb([(128.0 + 120.0 * wave) as u8; 3])
    });
    let mut writing = RgbImage::from_pixel(300, 200, WHITE);
    (0..60).for_each(|n| outline(&mut writing, [20 + n % 15 * 17, 30 + n / 15 * 35, 12], 2));
    for image in [waves, writing] {
        assert!(read(&png(image)[..], &Options::default()).is_err());
    }
}

#[test]
fn greys_are_costs_and_colours_are_not() {
    let options = Options { costs: true, ends: Ends::Corners, ..Options::default() };
    let costs = |file: &[u8]| read(file, &options).map(|parsed| parsed.maze.costs);
    let grey = image::GrayImage::from_raw(3, 2, vec![1, 200, 3, 4, 5, 6]).unwrap();
    let expected = costs(b"1,200,3\n4,5,6\n").unwrap();
    assert!(expected.is_some());
    assert_eq!(costs(&png(grey.clone())).unwrap(), expected);
    assert_eq!(costs(&png(DynamicImage::from(grey).into_rgb8())).unwrap(), expected);
    assert!(costs(&png(marked(clean()))).unwrap_err().to_string().contains("25,25 is coloured"));
}

#[test]
fn a_light_margin_round_thick_walls_is_no_outer_wall() {
    let maze = Recipe::new(Algorithm::Backtracker, 21, 15, 1).generate().unwrap();
    let image = RgbImage::from_fn(216, 156, |x, y| {
        let cell = Point::new(x.wrapping_sub(3) / 10, y.wrapping_sub(3) / 10);
        match cell {
            _ if maze.starts.contains(&cell) => GREEN,
            _ if maze.goals.contains(&cell) => RED,
            _ if maze.contains(cell) && !maze.is_open(cell) => BLACK,
            _ => WHITE,
        }
    });
    let parsed = parse(&png(image)).maze;
    assert!(parsed.is_open(Point::new(18, 18)) && !parsed.is_open(Point::new(8, 8)));
    assert!(steps(&parsed).unwrap() > 6 * steps(&maze).unwrap());
}

#[test]
fn a_route_does_not_follow_the_grid_lines_between_tiles() {
    let file = blocks(&[".....", "S###G", ".###.", ".###."]);
    let mut image = image::load_from_memory(&file).unwrap().into_rgb8();
    image
        .enumerate_pixels_mut()
        .filter(|(x, y, _)| x % 10 == 9 || y % 10 == 9)
        .for_each(|it| *it.2 = WHITE);
    let maze = parse(&png(image)).maze;
    assert!(!maze.is_open(Point::new(25, 19)));
    assert!(steps(&maze).unwrap() > 33);
}

#[test]
fn a_map_with_a_pixel_for_each_cell_is_read_exactly() {
    for seed in 0..60_u32 {
        let (width, height) = ([2, 3, 9, 40, 70][seed as usize % 5], 2 + seed);
        let recipe = Recipe {
            border: false,
            density: Some([10, 20, 30][seed as usize % 3]),
            ..Recipe::new(Algorithm::Random, width, height, seed.into())
        };
        let grid = recipe.generate().unwrap().grid;
        let pixel = |x, y| if grid.is_open(Point::new(x, y)) { WHITE } else { BLACK };
        let options = Options { ends: Ends::Given, ..Options::default() };
        let read = read(&png(RgbImage::from_fn(width, height, pixel))[..], &options);
        if grid.open_count() < u64::from(width * height) {
            assert_eq!(read.unwrap().maze.grid, grid, "seed {seed}");
        }
    }
}

#[test]
fn a_map_of_rooms_keeps_all_of_its_floor() {
    let is_open = |Point { x, y }| match (x % 16, y % 16) {
        (0, door) | (door, 0) => door == 1 + (x / 16 * 7 + y / 16 * 3) % 20,
        _ => true,
    };
    let grid = Grid::from_fn(256, 256, is_open);
    let pixel = |x, y| if grid.is_open(Point::new(x, y)) { WHITE } else { BLACK };
    let options = Options { ends: Ends::Given, ..Options::default() };
    assert!(
        read(&png(RgbImage::from_fn(256, 256, pixel))[..], &options).unwrap().maze.grid == grid
    );
}
