use mazeway_draw::{Caption, Exploration, Numbers, Shading, write_png, write_svg};

use crate::*;

const WHITE: [u8; 3] = [255; 3];

fn explore(maze: &Maze, search: Search, numbers: Option<Numbers>) -> (Exploration, Option<Path>) {
    let mut exploration = Exploration::new(maze, numbers);
    let observe = |step: mazeway_grid::TraceStep| exploration.observe(step.event, step.cost);
    let path = mazeway_solve::trace_steps(maze, &Rules::FOUR, search, observe);
    (exploration, path)
}

#[test]
fn only_the_cells_that_a_search_came_to_are_painted() {
    let maze = Maze::new(Grid::open(9, 7), Point::new(2, 2), Point::new(4, 5));
    for search in Search::ALL {
        let mut seen = Grid::walled(9, 7);
        mazeway_solve::trace(&maze, &Rules::FOUR, search, |it| seen.set_open(*it.node(), true));
        assert!(seen.open_count() < 63, "{search}");
        let (exploration, _) = explore(&maze, search, None);
        let shading = Shading::Explored(&exploration, exploration.greatest());
        let image = png(Scene { shading, ..Scene::new(&maze, None) });
        // Cells are 64 pixels wide, and the maze is centred under a margin as deep as its sides'.
        let margin = (image.width() - 9 * 64) / 2;
        for cell in maze.cells() {
            let pixel = image[(margin + 64 * cell.x + 4, margin + 64 * cell.y + 4)].0;
            assert_eq!(pixel != WHITE, seen.is_open(cell), "{search} at {cell}");
        }
    }
}

#[test]
fn numbered_searches_stand_side_by_side() {
    let maze = maze(&["..", "#."]);
    let searches = [Search::Bfs, Search::Astar];
    let runs = searches.map(|search| explore(&maze, search, Some(Numbers::Order)));
    let captions = searches.map(|it| Caption { title: it.title().into(), detail: "a < b".into() });
    let scenes = [0, 1].map(|at| Scene {
        shading: Shading::Explored(&runs[at].0, 3.0),
        caption: Some(&captions[at]),
        ..Scene::new(&maze, runs[at].1.as_ref())
    });
    let (mut svg, mut file) = (Vec::new(), Vec::new());
    write_svg(&scenes, &mut svg).unwrap();
    insta::assert_snapshot!(String::from_utf8(svg).unwrap().replace("><", ">\n<"));
    write_png(&scenes, &mut file).unwrap();
    let image = image::load_from_memory(&file).unwrap().into_rgb8();
    assert_eq!(image.pixels().filter(|pixel| pixel.0 == WALL).count(), 2 * 64 * 64);
}

#[test]
fn a_maze_to_print_is_black_on_white_with_an_arrow_at_each_gap() {
    let maze = generated(Algorithm::Kruskal, 21, 15);
    let image = png(Scene { for_print: true, ..Scene::new(&maze, None) });
    assert!((1800..2400).contains(&image.width()));
    let is_plain = |pixel: &&image::Rgb<u8>| pixel.0 == [0; 3] || pixel.0 >= [255, 255, 254];
    assert!(image.pixels().filter(is_plain).count() > image.pixels().len() * 99 / 100);
    let margin = (image.width() - 21 * 86) / 2;
    let has_ink = |y| (0..image.width()).any(|x| image[(x, y)].0 == [0; 3]);
    assert!(has_ink(margin - 40) && has_ink(image.height() - margin + 40) && !has_ink(0));
}
