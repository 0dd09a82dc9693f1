//! Evens out the light on a photograph or a scan, so that one threshold suits all of it.

use crate::tones::Tones;

/// The paper is sampled in this many blocks a side, at this many pixels a side of each.
const BLOCKS: usize = 8;
const SAMPLES: usize = 16;

/// Brightens the paper to white, if its tone drifts across the picture. Light changes gently, so
/// a sharp step between blocks is part of the drawing, which is then left alone.
pub(crate) fn even_out(tones: &mut Tones) {
    let (width, height) = (tones.width as usize, tones.height as usize);
    if width.min(height) < BLOCKS * SAMPLES {
        return;
    }
    let paper: [[f32; BLOCKS]; BLOCKS] =
        std::array::from_fn(|row| std::array::from_fn(|column| paper(tones, column, row)));
    let all = paper.as_flattened();
    let gentle = |one: f32, other: f32| one.min(other) > 0.75 * one.max(other);
    let across = paper.iter().flat_map(|row| row.array_windows()).all(|&[a, b]| gentle(a, b));
    let down = all.iter().zip(&all[BLOCKS..]).all(|(&a, &b)| gentle(a, b));
    // A drawing has a few flat tones, where light has many.
    let mut levels: Vec<u8> = all.iter().map(|&tone| tone as u8 / 4).collect();
    levels.sort_unstable();
    levels.dedup();
    if !(across && down && levels.len() >= 4) {
        return;
    }
    let columns: Vec<_> = (0..width).map(|x| between(x, width)).collect();
    for (y, row) in tones.values.chunks_mut(width).enumerate() {
        let (block, share) = between(y, height);
        let line: [f32; BLOCKS] =
            std::array::from_fn(|x| mix(paper[block][x], paper[block + 1][x], share));
        for (tone, &(block, share)) in row.iter_mut().zip(&columns) {
            *tone = (255.0 * f32::from(*tone) / mix(line[block], line[block + 1], share)) as u8;
        }
    }
}

/// The tone of the paper in a block: the upper quartile, which neither ink nor glare moves.
fn paper(tones: &Tones, column: usize, row: usize) -> f32 {
    let place = |block: usize, sample: usize, side: u32| {
        (block * SAMPLES + sample) * side as usize / (BLOCKS * SAMPLES)
    };
    let mut samples: [u8; SAMPLES * SAMPLES] = std::array::from_fn(|index| {
        let x = place(column, index % SAMPLES, tones.width);
        tones.values[place(row, index / SAMPLES, tones.height) * tones.width as usize + x]
    });
    f32::from(*samples.select_nth_unstable(SAMPLES * SAMPLES * 3 / 4).1)
}

/// The block whose centre comes before a pixel, and how far on the pixel is towards the next.
fn between(pixel: usize, side: usize) -> (usize, f32) {
    let place = (pixel * BLOCKS) as f32 / side as f32 - 0.5;
    let block = (place as usize).min(BLOCKS - 2);
    (block, place - block as f32)
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
