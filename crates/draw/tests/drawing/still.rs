use mazeway_draw::{Scene, Shading};

use crate::*;

#[test]
fn svg_files() {
    let (small, thin) = (small(), thin_walled());
    let distances = mazeway_solve::distances(&thin, &Rules::FOUR);
    let shaded = svg(Scene {
        shading: Shading::by_distance(&distances),
        ..Scene::new(&thin, shortest(&thin).as_ref())
    });
    insta::assert_snapshot!(svg(Scene::new(&small, shortest(&small).as_ref())) + "\n" + &shaded);
}

/// The places that an SVG file's walls cover, and how many lines cover them.
fn walls_of(svg: &str, width: u32, height: u32) -> (Grid, u64) {
    let (mut grid, mut lines) = (Grid::open(width, height), 0);
    for element in svg.lines().filter(|line| line.contains("square")) {
        let (mut x, mut y) = (0, 0);
        let data = element.rsplit('"').nth(1).unwrap().replace('-', " -");
        let letters = data.matches(char::is_alphabetic);
        for (letter, numbers) in letters.zip(data.split(char::is_alphabetic).skip(1)) {
            let numbers: Vec<i32> =
                numbers.split_whitespace().map(|n| n.parse().unwrap()).collect();
            let (left, top) = (x, y);
            match letter {
                "m" => (x, y) = (x + numbers[0], y + numbers[1]),
                "h" => x += numbers[0],
                _ => y += numbers[0],
            }
            if letter != "m" {
                lines += 1;
                let places = (left..=x).flat_map(|x| (top..=y).map(move |y| (x, y)));
                places.for_each(|(x, y)| grid.set_open(Point::new(x as u32, y as u32), false));
            }
        }
    }
    (grid, lines)
}

#[test]
fn svg_lines_cover_exactly_the_walls_and_merge_their_runs() {
    for algorithm in Algorithm::ALL {
        for (width, height) in [(65, 40), (701, 501)] {
            let maze = Maze { costs: None, ..generated(algorithm, width, height) };
            let (grid, lines) = walls_of(&svg(Scene::new(&maze, None)), width, height);
            assert!(grid == maze.grid, "{algorithm}");
            let walls = u64::from(width * height) - grid.open_count();
            assert!(lines < walls / 3 || algorithm == Algorithm::Random, "{algorithm}");
        }
    }
}

#[test]
fn each_cell_of_a_png_has_the_colour_of_what_is_there() {
    // At these sizes a cell is 64, 9 and 3 pixels.
    for (side, pitch) in [(9, 64), (151, 9), (451, 3)] {
        let maze = generated(Algorithm::Wilson, side, 7);
        let path = shortest(&maze).unwrap();
        let image = png(Scene::new(&maze, Some(&path)));
        let first = (image.width() - side * pitch) / 2 + pitch / 2;
        let on_path: Vec<_> = path.cells().collect();
        let cells = maze.grid.points();
        for cell in cells.filter(|cell| (3..side - 3).contains(&cell.x)) {
            let floor = if on_path.contains(&cell) { PATH } else { [255; 3] };
            let expected = if maze.is_open(cell) { floor } else { WALL };
            assert_eq!(
                image[(first + cell.x * pitch, first + cell.y * pitch)].0,
                expected,
                "{cell}"
            );
        }
    }
}

#[test]
fn thin_walls_take_little_of_the_picture() {
    let wall_share = |maze: &Maze| {
        let image = png(Scene::new(maze, None));
        100 * image.pixels().filter(|pixel| pixel.0 == WALL).count() / image.pixels().len()
    };
    let thin = thin_walled();
    assert!((5..18).contains(&wall_share(&thin)));
    assert!(wall_share(&Maze { frame: Frame::Plain, ..thin }) > 40);
}

#[test]
fn a_path_through_a_large_maze_glows() {
    let maze = generated(Algorithm::Kruskal, 1501, 1001);
    let path = shortest(&maze).unwrap();
    let image = png(Scene::new(&maze, Some(&path)));
    let blue = image.pixels().filter(|pixel| pixel[2].saturating_sub(pixel[0]) > 100).count();
    assert!(blue as u64 > 4 * path.steps(), "{blue} pixels for {} steps", path.steps());
}

#[test]
fn the_smallest_and_thinnest_mazes_are_drawn() {
    for (width, height) in [(1, 1), (2, 1), (1, 5000), (5000, 3)] {
        let maze = generated(Algorithm::Random, width, height);
        let (path, distances) = (shortest(&maze), mazeway_solve::distances(&maze, &Rules::FOUR));
        let scene =
            Scene { shading: Shading::by_distance(&distances), ..Scene::new(&maze, path.as_ref()) };
        let image = png(scene);
        assert!(image.width() > width && image.height() > height && image.len() < 1 << 20);
        assert!(svg(scene).ends_with("</svg>\n"));
    }
}
