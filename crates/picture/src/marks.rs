//! Which patches of colour mark the ends of a maze, and which end each one marks.

use mazeway_grid::{Grid, Point};

use crate::{
    paint::{MAX_PATCHES, Patch, SPECK},
    regions::Bounds,
    tones::Hue,
};

/// How many pitches from a gap a word or an arrow can be, and still label it.
const LABEL_DISTANCE: f32 = 1.5;

/// The floor that is marked in one colour, at one place.
pub(crate) struct Mark {
    pub(crate) hue: Hue,
    pub(crate) pixels: Vec<Point>,
    pub(crate) is_at_gap: bool,
    bounds: Bounds,
    patches: usize,
}

impl Mark {
    /// Whether it is a dot or a block, and no letter or line.
    pub(crate) fn is_solid(&self) -> bool {
        3 * self.pixels.len() as u64 >= u64::from(self.bounds.length()).pow(2)
    }
}

/// The marks on a maze's floor or beside its gaps, in order from start to goal. A gap that has a
/// mark is taken out of `gaps`. Colour anywhere else is decoration.
pub(crate) fn marks(
    patches: &[&Patch],
    floor: &Grid,
    gaps: &mut Vec<Vec<Point>>,
    pitch: f32,
) -> Vec<Mark> {
    let mut marks = on_floor(patches, floor);
    gaps.retain(|gap| {
        let Some(bounds) = Bounds::of(gap) else { return false };
        let is_in_gap = |mark: &&mut Mark| mark.bounds.distance(bounds) as f32 <= pitch / 2.0;
        if let Some(mark) = marks.iter_mut().find(is_in_gap) {
            mark.is_at_gap = true;
            return false;
        }
        let labels = patches.iter().filter(|patch| {
            patch.region.bounds.distance(bounds) as f32 <= LABEL_DISTANCE * pitch
                && !patch.region.pixels().any(|pixel| floor.is_open(pixel))
        });
        let label = labels.min_by_key(|patch| patch.region.bounds.distance(bounds));
        marks.extend(label.map(|patch| Mark {
            hue: patch.hue,
            pixels: gap.clone(),
            is_at_gap: true,
            patches: 1,
            bounds,
        }));
        label.is_none()
    });
    marks.sort_by_key(|mark| (mark.hue, mark.bounds.top, mark.bounds.left));
    marks
}

/// The starts and the goals, unless there are too many marks to tell. One of them may be empty.
pub(crate) fn ends(marks: &[Mark], free_gaps: usize) -> Option<[Vec<Point>; 2]> {
    let of = |hue: Hue| marks.iter().filter(move |mark| mark.hue == hue);
    let pixels = |hue: Hue| {
        let mut pixels: Vec<Point> = of(hue).flat_map(|mark| mark.pixels.clone()).collect();
        pixels.sort_by_key(|pixel| (pixel.y, pixel.x));
        pixels
    };
    let (greens, reds) = (of(Hue::Green).count(), of(Hue::Red).count());
    // Several starts or goals are usual on a map. In a maze with gaps they are more likely pictures.
    let most = if free_gaps == 0 { MAX_PATCHES } else { 1 };
    match marks {
        _ if marks.iter().any(|mark| mark.patches > MAX_PATCHES) => None,
        [] => Some(Default::default()),
        [mark] if mark.hue == Hue::Red => Some([Vec::new(), mark.pixels.clone()]),
        [mark] => Some([mark.pixels.clone(), Vec::new()]),
        [start, goal] => Some([start.pixels.clone(), goal.pixels.clone()]),
        _ if greens + reds == marks.len()
            && [greens, reds].iter().all(|count| (1..=most).contains(count)) =>
        {
            Some([pixels(Hue::Green), pixels(Hue::Red)])
        }
        _ => None,
    }
}

/// Joins the letters of a word, or the rings of a target, into one mark, and drops specks.
fn on_floor(patches: &[&Patch], floor: &Grid) -> Vec<Mark> {
    let mut marks: Vec<Mark> = Vec::new();
    for Patch { hue, region } in patches {
        let pixels: Vec<Point> = region.pixels().filter(|&pixel| floor.is_open(pixel)).collect();
        let Some(bounds) = Bounds::of(&pixels) else { continue };
        let mut mark = Mark { hue: *hue, pixels, is_at_gap: false, patches: 1, bounds };
        let is_part = |other: &mut Mark| {
            let size = other.bounds.length().max(bounds.length());
            other.hue == *hue && 2 * other.bounds.distance(bounds) < size
        };
        for other in marks.extract_if(marks.len().saturating_sub(4 * MAX_PATCHES).., is_part) {
            mark.pixels.extend(other.pixels);
            mark.patches += other.patches;
            mark.bounds = mark.bounds.join(other.bounds);
        }
        marks.push(mark);
    }
    if marks.len() > 2 {
        let largest = marks.iter().map(|mark| mark.pixels.len()).max().unwrap_or(0);
        marks.retain(|mark| mark.pixels.len() >= largest.div_ceil(SPECK));
    }
    marks.iter_mut().for_each(|mark| mark.pixels.sort_by_key(|pixel| (pixel.y, pixel.x)));
    marks
}
