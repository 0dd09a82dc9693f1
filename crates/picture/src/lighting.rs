//! Evens out the light on a photograph, so that one threshold suits all of it.

use crate::tones::Tones;

/// The paper is sampled in about this many blocks along the longer side.
const BLOCKS: usize = 96;
/// The least side of a block, and the most samples along one.
const SAMPLES: usize = 4;
/// Ink is narrower than this many blocks on each side of its middle. Anything wider is shadow.
const INK_RADIUS: usize = 4;
/// Added to every tone before dividing, so that noise in the darkest parts does not become ink.
const PEDESTAL: f32 = 12.0;

/// Divides each tone by that of the paper round it, if that drifts across the picture, and says
/// whether it did. A threshold is then a local one: a share of the paper's brightness.
pub(crate) fn even_out(tones: &mut Tones) -> bool {
    let (width, height) = (tones.width as usize, tones.height as usize);
    let side = (width.max(height) / BLOCKS).max(SAMPLES);
    let (columns, rows) = (width / side, height / side);
    if columns.min(rows) < 4 * INK_RADIUS || !drifts(&tones.sample().collect::<Vec<_>>()) {
        return false;
    }
    let brightest = |block: usize| {
        let sample = |at: usize| {
            let x = block % columns * side + at % SAMPLES * side / SAMPLES;
            tones.values[(block / columns * side + at / SAMPLES * side / SAMPLES) * width + x]
        };
        let mut samples: [u8; SAMPLES * SAMPLES] = std::array::from_fn(sample);
        *samples.select_nth_unstable(SAMPLES * SAMPLES * 3 / 4).1
    };
    // A closing removes the ink, and leaves the edge of a shadow where it is.
    let paper: Vec<u8> = (0..columns * rows).map(brightest).collect();
    let paper = filtered(&paper, columns, INK_RADIUS, u8::max);
    let paper = filtered(&paper, columns, INK_RADIUS + 1, u8::min);
    if !drifts(&paper) {
        return false;
    }
    smooth(tones);
    let between = |pixel: usize, blocks: usize| {
        let place = ((pixel as f32 + 0.5) / side as f32 - 0.5).clamp(0.0, (blocks - 1) as f32);
        let block = (place as usize).min(blocks - 2);
        (block, place - block as f32)
    };
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let gain = |block: usize| 255.0 / (f32::from(paper[block]) + PEDESTAL);
    let places: Vec<_> = (0..width).map(|x| between(x, columns)).collect();
    for (y, row) in tones.values.to_mut().chunks_mut(width).enumerate() {
        let (block, share) = between(y, rows);
        let blocks = block * columns..(block + 1) * columns;
        let gains: Vec<f32> = blocks.map(|at| mix(gain(at), gain(at + columns), share)).collect();
        for (tone, &(block, share)) in row.iter_mut().zip(&places) {
            *tone =
                ((f32::from(*tone) + PEDESTAL) * mix(gains[block], gains[block + 1], share)) as u8;
        }
    }
    true
}

/// Whether the paper has many tones, as light gives it. A drawing has a few flat ones.
fn drifts(paper: &[u8]) -> bool {
    let mut counts = [0; 64];
    paper.iter().for_each(|&tone| counts[usize::from(tone / 4)] += 1);
    counts.iter().filter(|&&count| 100 * count >= paper.len()).count() >= 6
}

/// The greatest or least value within `radius` rows and columns of each.
fn filtered(values: &[u8], width: usize, radius: usize, pick: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    let pass = |values: &[u8], stride: usize, length: usize| -> Vec<u8> {
        let line = |at: usize| {
            let place = at / stride % length;
            let near = place.saturating_sub(radius)..length.min(place + radius + 1);
            near.map(|other| values[at - place * stride + other * stride]).fold(values[at], &pick)
        };
        (0..values.len()).map(line).collect()
    };
    pass(&pass(values, 1, width), width, values.len() / width)
}

/// A 3×3 binomial blur, which takes out most of a sensor's noise.
fn smooth(tones: &mut Tones) {
    for stride in [1, tones.width as usize] {
        let before = tones.values.to_vec();
        let sides = before.iter().zip(&before[2 * stride..]);
        for (tone, (&a, &b)) in tones.values.to_mut()[stride..].iter_mut().zip(sides) {
            *tone = ((u16::from(a) + 2 * u16::from(*tone) + u16::from(b) + 2) / 4) as u8;
        }
    }
}
