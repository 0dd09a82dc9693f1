//! Measures a view: how thick its walls and corridors are, and the period at which they repeat.

use std::{f64::consts::TAU, ops::Range};

use super::rectification::RectifiedView;

/// How many places are measured for a thickness, and how many rows or columns for a period.
const PLACES: usize = 8192;
const ROWS: usize = 512;
/// How many frequencies are tried from one whole number of periods to the next.
const OVERSAMPLING: f64 = 4.0;
/// The most lines that are looked for, since the search takes quadratic time.
const MAX_LINES: f64 = 16_384.0;

/// The typical thickness in pixels of the walls and of the corridors, if there are both.
pub(super) fn thicknesses(view: &RectifiedView) -> Option<[f64; 2]> {
    let mut found = [Vec::new(), Vec::new()];
    for n in 0..PLACES {
        let at = [spread(n, 0.754_877_666, view.size[0]), spread(n, 0.569_840_291, view.size[1])];
        let is_wall = view.is_wall(0, at[0], at[1]);
        // The runs through the place grow along both axes at once, until the shorter one ends.
        let mut runs = at.map(|at| [at, at]);
        let thickness = (1..).find(|_| {
            (0..2).any(|axis| {
                let is_same = |along: f64| {
                    (0.0..view.size[axis] as f64).contains(&along)
                        && view.is_wall(axis, along, at[1 - axis]) == is_wall
                };
                match &mut runs[axis] {
                    [first, _] if is_same(*first - 1.0) => *first -= 1.0,
                    [_, last] if is_same(*last + 1.0) => *last += 1.0,
                    _ => return true,
                }
                false
            })
        });
        found[usize::from(!is_wall)].extend(thickness.map(f64::from));
    }
    let [wall, corridor] = found.map(|mut all: Vec<f64>| {
        all.sort_by(f64::total_cmp);
        // Junctions and rooms are wider, so take a low quantile, and the mean of what is near it.
        let typical = *all.get(all.len() / 3)?;
        all.retain(|&it| it >= 0.6 * typical && it <= 1.5 * typical + 0.4);
        Some(all.iter().sum::<f64>() / all.len() as f64)
    });
    Some([wall?, corridor?])
}

/// How often something lies at each half pixel along one axis.
pub(super) struct Histogram(Vec<f64>);

impl Histogram {
    /// Counts the middles of the thin walls that cross an axis.
    pub(super) fn of_middles(
        view: &RectifiedView,
        axis: usize,
        [wall, corridor]: [f64; 2],
    ) -> Self {
        let mut counts = vec![0.0; 2 * view.size[axis] + 1];
        for (run, row) in runs(view, axis) {
            // The ragged edge of a wall that lies along the axis has short runs too.
            let middle = (run.start + run.end) as f64 / 2.0;
            let goes_on = |way: f64| view.is_wall(axis, middle, row + way * (wall / 2.0).ceil());
            if run.len() as f64 <= wall + (wall + 1.0).clamp(corridor / 4.0, corridor)
                && goes_on(-1.0)
                && goes_on(1.0)
            {
                counts[run.start + run.end] += 1.0;
            }
        }
        Self(counts)
    }

    /// Counts the sides of walls. The sides of the view count too, as if they were one wall's.
    pub(super) fn of_sides(view: &RectifiedView, axis: usize) -> Self {
        let mut counts = vec![0.0; 2 * view.size[axis] + 1];
        runs(view, axis)
            .flat_map(|(run, _)| [run.start, run.end])
            .for_each(|at| counts[2 * at] += 1.0);
        let most = counts.iter().copied().fold(1.0, f64::max);
        [0, 2 * view.size[axis]].into_iter().for_each(|side| counts[side] = most);
        Self(counts)
    }

    /// The evenly spaced lines that fit the counts best, each moved onto the counts nearest to it.
    /// They reach up to half a pitch beyond the view. A fit runs from 0 to 1; it must be `least`,
    /// and finer lines must beat it by `margin`, since they fit wherever every other one does.
    pub(super) fn lines(&self, pitches: Range<f64>, least: f64, margin: f64) -> Option<Vec<f64>> {
        let length = (self.0.len() / 2) as f64;
        let counts = self.0.iter().enumerate().filter(|(_, count)| **count > 0.0);
        let counts: Vec<_> = counts.map(|(at, &count)| (at as f64 / 2.0, count)).collect();
        let total: f64 = self.0.iter().sum();
        // The strength and the phase of the Fourier component with so many periods in the view.
        let component = |periods: f64| {
            let (sin, cos) = (TAU * periods / length / 2.0).sin_cos();
            let [x, y] = (self.0.iter().rev())
                .fold([0.0; 2], |[x, y], count| [x * cos - y * sin + count, x * sin + y * cos]);
            (x.hypot(y) / total, y.atan2(x) / TAU)
        };
        let [first, last] = [pitches.end, pitches.start.max(1.0)]
            .map(|pitch| (OVERSAMPLING * length / pitch).round() as usize);
        if counts.is_empty() || last as f64 > OVERSAMPLING * MAX_LINES {
            return None;
        }
        let tried: Vec<_> = (first.max(2)..=last)
            .map(|step| step as f64 / OVERSAMPLING)
            .map(|periods| (periods, component(periods).0))
            .collect();
        let strongest = tried.iter().map(|&(_, strength)| strength).fold(0.0, f64::max);
        let at = |step: usize| tried.get(step).map_or(0.0, |&(_, strength)| strength);
        let peaks = (0..tried.len()).filter(|&step| {
            at(step) >= at(step.wrapping_sub(1)).max(at(step + 1)).max(0.9 * strongest - margin)
        });
        let peaks = peaks.take(64).map(|step| climb(tried[step].0, |it| component(it).0));
        let (periods, strength) = peaks.reduce(|a, b| if b.1 > a.1 + margin { b } else { a })?;
        let pitch = length / periods;
        let start = component(periods).1 * pitch;
        let even = (0..).map(|n| start + f64::from(n) * pitch);
        let lines = even.take_while(|&line| line < length + pitch / 2.0).map(|line| {
            let [from, to] = [line - pitch / 3.0, line + pitch / 3.0]
                .map(|end| counts.partition_point(|&(at, _)| at < end));
            let near = &counts[from..to];
            let weight: f64 = near.iter().map(|(_, count)| count * count).sum();
            let moment: f64 = near.iter().map(|(at, count)| at * count * count).sum();
            if weight > 0.0 { moment / weight } else { line }
        });
        Some(lines.collect::<Vec<_>>()).filter(|it| it.len() > 1 && strength >= least)
    }
}

/// The top of the peak of a function that is within one step of `start`, and its height.
fn climb(start: f64, height: impl Fn(f64) -> f64) -> (f64, f64) {
    (1..9).fold((start, height(start)), |best, halvings| {
        let step = 0.5f64.powi(halvings) / OVERSAMPLING;
        let near = [best.0 - step, best.0 + step].map(|at| (at, height(at)));
        near.into_iter().fold(best, |best, next| if next.1 > best.1 { next } else { best })
    })
}

/// The runs of wall along an axis, in a sample of the rows or columns, each with its row.
fn runs<'a>(
    view: &'a RectifiedView,
    axis: usize,
) -> impl Iterator<Item = (Range<usize>, f64)> + 'a {
    let (length, rows) = (view.size[axis], view.size[1 - axis]);
    (0..rows.min(ROWS)).flat_map(move |n| {
        let row = if rows <= ROWS { n as f64 + 0.5 } else { spread(n, 0.618_033_989, rows) };
        let is_wall = move |&at: &usize| view.is_wall(axis, at as f64 + 0.5, row);
        let mut pixels = 0..length;
        std::iter::from_fn(move || {
            Some((pixels.find(is_wall)?..pixels.find(|at| !is_wall(at)).unwrap_or(length), row))
        })
    })
}

/// The centre of one of `count` pixels. An irrational `step` keeps a sample out of step with walls.
fn spread(n: usize, step: f64, count: usize) -> f64 {
    ((n as f64 * step).fract() * count as f64).floor() + 0.5
}
