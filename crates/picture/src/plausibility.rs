//! Tests that tell a maze from a photograph of something else, in which ends were found by chance.

use imageproc::drawing::BresenhamLineIter;
use mazeway_grid::{Grid, Point};

use crate::{Scan, mask::Mask, preprocess::Preprocessed, segmentation::Segmentation};

/// The greatest share of a maze's floor that is over twice as wide as the mean. In photographs of
/// mazes it measured 0.2 at most, and in those of other things 0.44 at least.
const MOST_ROOMS: f32 = 0.4;
/// The greatest share of the outline that the two gaps take. In a maze of 3×3 cells it is a sixth.
const MOST_OPEN: f32 = 0.2;
/// The least width of a gap, as a share of the corridors' mean width.
const LEAST_GAP: f32 = 0.4;

/// An end with less floor than this many square pitches is more likely misread than sealed off.
const POCKET: f32 = 4.0;

/// What is unlike a maze about a scan with ends, if anything is.
pub(crate) fn objection(
    scan: &Scan,
    maze: &Segmentation,
    picture: &Preprocessed,
) -> Option<&'static str> {
    let ends = scan.ends.as_ref()?;
    let [start, goal] = ends.each_ref().map(|end| end.get(end.len() / 2).copied());
    let all = ends.concat();
    let reached = maze.floor_at(&all);
    let corridor = reached.stroke_width();
    let rooms = || reached.opened(corridor.ceil() as u32).open_count() as f32;
    let open: Vec<_> = all.into_iter().filter(|&end| maze.openings.is_open(end)).collect();
    let perimeter = 2.0 * (maze.hull.bounds.width() + maze.hull.bounds.height()) as f32;
    let is_narrow =
        |gap: &Vec<Point>| open.contains(&gap[0]) && (gap.len() as f32) < LEAST_GAP * corridor;
    let is_walled_in =
        |end: &Vec<Point>| (maze.reach(end) as f32) < POCKET * maze.pitch * maze.pitch;
    let off_page = picture.surroundings.as_ref().map(|it| it.dilated(2));
    // A closed illustration can have most of the area, but little of the perimeter.
    let measures = [Grid::open_count, Grid::run_count];
    // A map that a program drew, with marks for its ends, may be open ground.
    let may_have_rooms = picture.is_drawing && open.is_empty();

    Some(if measures.iter().all(|measure| 2 * measure(&reached) < measure(&maze.floor)) {
        "most of the floor is cut off from the ends"
    } else if !maze.joins(ends) && (!picture.is_drawing || ends.iter().any(is_walled_in)) {
        "no route joins the ends"
    } else if open.len() as f32 > MOST_OPEN * perimeter {
        "much of the outer wall is missing"
    } else if off_page.is_some_and(|it| open.iter().any(|&end| it.is_open(end))) {
        "a gap lies on the edge of the page"
    } else if scan.gaps.iter().filter(|gap| !gap.is_empty()).any(is_narrow) {
        "a gap is much narrower than the corridors"
    } else if !line(start?, goal?).any(|pixel| maze.walls.is_open(pixel)) {
        "no wall stands between the ends"
    } else if !may_have_rooms && rooms() > MOST_ROOMS * reached.open_count() as f32 {
        "the floor has no corridors of an even width"
    } else {
        return None;
    })
}

/// The pixels of a line that is two wide, so that it cannot slip through a slanting wall.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let [from, to] = [from, to].map(|Point { x, y }| (x as f32, y as f32));
    BresenhamLineIter::new(from, to)
        .flat_map(|(x, y)| [Point::new(x as u32, y as u32), Point::new(x as u32 + 1, y as u32)])
}
