//! Animations as a GIF file.

use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use mazeway_grid::Search;

use crate::{
    animation::{Animation, Keyframe, timing::keyframes},
    canvas::{
        Canvas, Layout,
        badge::{LETTER, is_inked},
    },
    overlay::{Overlay, geometry::simplified},
    palette::Colour,
};

/// Writes a GIF that plays an animation in a loop, at a `speed` as in [`Animation::keyframes`].
///
/// Several play side by side, in step, each under the name of its search.
pub fn write_gif(animations: &[Animation], speed: f64, out: impl Write) -> io::Result<()> {
    let panels: Vec<_> =
        animations.iter().map(|animation| Panel::new(animation, SIDE / animations.len())).collect();
    let steps = animations.iter().map(Animation::steps).max().unwrap_or(0);
    let keyframes =
        keyframes(steps, animations.iter().any(|animation| animation.path.is_some()), speed);
    encode(&panels, &keyframes, out).map_err(|error| match error {
        EncodingError::Io(error) => error,
        error => io::Error::other(error),
    })
}

/// The length in pixels that the longer side aims for.
const SIDE: usize = 800;
/// The side in pixels of one dot of a caption's letters.
const CAPTION_DOT: usize = 3;
const CAPTION_HEIGHT: usize = 11 * CAPTION_DOT;

struct Panel<'a> {
    animation: &'a Animation<'a>,
    overlay: Overlay,
    layout: Layout,
}

impl<'a> Panel<'a> {
    fn new(animation: &'a Animation, side: usize) -> Self {
        let mut overlay = animation.scene().overlay(&animation.visible);
        overlay.line = simplified(&overlay.line, f64::from(2 * (animation.walls.scale - 1)));
        Self { animation, layout: Layout::new(&animation.walls, &overlay, side), overlay }
    }

    fn canvas(&self, keyframe: Keyframe) -> Canvas {
        let mut canvas = Canvas::new(&self.animation.tiles(keyframe), self.layout);
        // A search that ends before the others shows its path while it waits for them.
        let fraction =
            if keyframe.step > self.animation.steps() { 1.0 } else { keyframe.path_fraction };
        canvas.draw(&self.animation.scene(), &self.overlay.partly_drawn(fraction));
        canvas
    }
}

fn encode(panels: &[Panel], keyframes: &[Keyframe], out: impl Write) -> Result<(), EncodingError> {
    let (width, mut shown) = compose(panels, keyframes[0]);
    let size = |side: usize| u16::try_from(side).map_err(io::Error::other);
    let height = shown.len() / width.max(1);
    let mut encoder =
        Encoder::new(out, size(width)?, size(height)?, &Colour::palette(Colour::rgb))?;
    encoder.set_repeat(Repeat::Infinite)?;
    shown.fill(Colour::TRANSPARENT.0);
    for &keyframe in keyframes {
        let (_, pixels) = compose(panels, keyframe);
        // Viewers slow down any frame that asks for less than two hundredths of a second.
        let delay = (keyframe.delay.as_secs_f64() * 100.0).round().max(2.0) as u16;
        encoder.write_frame(&Frame { delay, ..changes(&shown, &pixels, width) })?;
        shown = pixels;
    }
    encoder.into_inner().map(drop)
}

/// The width and the pixels of the panels side by side.
fn compose(panels: &[Panel], keyframe: Keyframe) -> (usize, Vec<u8>) {
    let canvases: Vec<_> = panels.iter().map(|panel| panel.canvas(keyframe)).collect();
    let top = if panels.len() > 1 { CAPTION_HEIGHT } else { 0 };
    let width = canvases.iter().map(|canvas| canvas.width).sum();
    let height = top + canvases.iter().map(|canvas| canvas.height).max().unwrap_or(0);
    let mut pixels = vec![Colour::MARGIN.0; width * height];
    let mut left = 0;
    for (panel, canvas) in panels.iter().zip(&canvases) {
        for (y, row) in canvas.pixels.chunks(canvas.width).enumerate() {
            pixels[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
        for (x, y) in caption(panel.animation.search()).filter(|_| top > 0) {
            if x + panel.layout.margin < canvas.width {
                pixels[y * width + left + panel.layout.margin + x] = Colour::WALL.0;
            }
        }
        left += canvas.width;
    }
    (width, pixels)
}

/// The pixels of a search's name.
fn caption(search: Search) -> impl Iterator<Item = (usize, usize)> {
    let name = search.to_string().to_uppercase().into_bytes();
    let width = name.len() * LETTER * CAPTION_DOT;
    let pixels = (0..7 * CAPTION_DOT).flat_map(move |y| (0..width).map(move |x| (x, y)));
    let inked = pixels.filter(move |(x, y)| is_inked(&name, x / CAPTION_DOT, y / CAPTION_DOT));
    inked.map(|(x, y)| (x, y + 4 * CAPTION_DOT))
}

/// The smallest frame that turns one image into the next. It is transparent where they agree.
fn changes(old: &[u8], new: &[u8], width: usize) -> Frame<'static> {
    let rows = || old.chunks(width).zip(new.chunks(width));
    let changed = rows().enumerate().filter(|(_, (old, new))| old != new).map(|(y, (old, new))| {
        let differs = |&x: &usize| old[x] != new[x];
        ((0..width).find(differs).unwrap_or(0), (0..width).rfind(differs).unwrap_or(0), y, y)
    });
    let (left, right, top, bottom) =
        changed.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1), a.2, b.3)).unwrap_or_default();
    let mut buffer = Vec::new();
    for (old, new) in rows().take(bottom + 1).skip(top) {
        let pairs = old[left..=right].iter().zip(&new[left..=right]);
        buffer
            .extend(pairs.map(|(old, &new)| if *old == new { Colour::TRANSPARENT.0 } else { new }));
    }
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right + 1 - left) as u16,
        height: (bottom + 1 - top) as u16,
        buffer: buffer.into(),
        transparent: Some(Colour::TRANSPARENT.0),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    }
}
