//! Erases a solution that is drawn through the cells in another stroke than the walls.

use super::{HORIZONTAL, Text, arms, spacing::gcd};
use crate::walls::glyphs::to_byte;

/// The characters of a line with no junctions, in each stroke.
const STROKES: [&str; 4] = ["━┃┏┓┗┛╸╹╺╻", "═║╔╗╚╝", "┄┆┈┊╌╎┅┇┉┋╍╏╭╮╰╯", "─│┌┐└┘╴╵╶╷╭╮╰╯"];

impl Text {
    /// A stroke is a trail if its upright lines and corners all lie midway between those of the
    /// other strokes, and those draw inner walls.
    pub(super) fn erase_trail(&mut self) {
        let mut strokes_of = [0u8; 256];
        for (bit, stroke) in STROKES.iter().enumerate() {
            stroke.chars().for_each(|c| strokes_of[usize::from(to_byte(c))] |= 1 << bit);
        }
        // For each column, the strokes that some upright in it has, and those that some lacks.
        let mut columns: Vec<[u8; 2]> = Vec::new();
        for line in (0..self.ends.len()).map(|y| self.line(y)) {
            columns.resize(columns.len().max(line.len()), [0; 2]);
            for ([has, lacks], &byte) in columns.iter_mut().zip(line) {
                let upright = u8::MAX * u8::from((arms(byte) != 0) & (arms(byte) != HORIZONTAL));
                let strokes = strokes_of[usize::from(byte)];
                (*has, *lacks) = (*has | upright & strokes, *lacks | upright & !strokes);
            }
        }
        let is_trail = |stroke: &u8| {
            let xs = |which: usize| {
                (0..columns.len()).filter(|&x| columns[x][which] & stroke != 0).collect()
            };
            let (trail, walls): (Vec<_>, Vec<_>) = (xs(0), xs(1));
            let [left, _, .., right] = walls[..] else { return false };
            let spacing = walls.iter().fold(0, |spacing, x| gcd(spacing, x - left));
            let is_midway =
                |&x: &usize| left < x && x < right && 2 * ((x - left) % spacing) == spacing;
            !trail.is_empty() && trail.iter().all(is_midway)
        };
        if let Some(stroke) = (0..STROKES.len()).map(|bit| 1 << bit).find(is_trail) {
            let trail =
                self.bytes.iter_mut().filter(|it| strokes_of[usize::from(**it)] & stroke != 0);
            trail.for_each(|byte| *byte = b' ');
        }
    }
}
