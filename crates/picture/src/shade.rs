//! Whether the walls are the dark or the light part of a picture.

use image::DynamicImage;
use mazeway_grid::{Help, InputError, Setting};

use crate::{
    Options, WithEnds,
    reader::{Reader, Reading},
    regions::{Bounds, regions},
    threshold,
};

/// Walls are dark, unless the picture is mostly dark and its light parts are plainly a maze.
pub(crate) fn read(
    image: &DynamicImage,
    options: Options,
    with_ends: WithEnds,
) -> Result<Reading, InputError> {
    let reader = |light_walls| Reader::new(image, light_walls, options, with_ends);
    let first = reader(options.light_walls == Some(true));
    if options.light_walls.is_some() || options.threshold.is_some() || !first.is_mostly_dark {
        return threshold::read(&first);
    }
    let light = reader(true);
    if !is_plainly_a_maze(&light.read(light.level(threshold::USUAL), false)) {
        return threshold::read(&first);
    }
    let reading = threshold::read(&light)?;
    let picture = Bounds::whole(&reading.scan.walls);
    // A light margin round thick dark walls looks just like a light outer wall.
    if !reading.marks.is_empty()
        && reading.layout.as_ref().is_some_and(|it| it.hull.bounds == picture)
    {
        return Err(InputError::new(
            "the picture is mostly dark, and either shade could be its walls",
        )
        .help(Help::set(Setting::Wall, "light").when("if the dark is floor"))
        .help(Help::set(Setting::Wall, "dark").when("if it is wall")));
    }
    Ok(reading)
}

/// Corridors that are mistaken for walls are thick, or have openings all round. Marks say less than
/// two gaps do, for they touch both shades, so with them the walls must be thinner still.
fn is_plainly_a_maze(reading: &Reading) -> bool {
    let (Some(layout), Some(_)) = (&reading.layout, &reading.scan.ends) else { return false };
    let openings = regions(&layout.openings);
    let wide = openings.iter().filter(|it| it.bounds.length() as f32 > layout.pitch / 4.0);
    let thickness = layout.walls.open_count() as f32 / layout.floor.open_count() as f32;
    wide.count() <= 2 && thickness < if reading.marks.is_empty() { 1.25 } else { 0.6 }
}
