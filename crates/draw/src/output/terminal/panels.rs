//! Drawings of one maze side by side in a terminal.

use std::cmp::Reverse;

use super::Window;
use crate::{
    scene::Scene,
    sheet::{CAPTION_WIDTH, Caption},
};

/// The blank columns between two panels.
const GAP: u16 = 2;
const CAPTION_ROWS: u16 = 2;

impl Window {
    /// The part of this window that each of so many drawings of a scene gets, under its caption.
    pub fn panel(self, scene: &Scene, count: usize) -> Self {
        let count = count as u16;
        let panels = (1..=count).map(|across| Self {
            columns: ((self.columns.saturating_add(GAP)) / across).saturating_sub(GAP),
            rows: (self.rows / count.div_ceil(across)).saturating_sub(CAPTION_ROWS),
            ..self
        });
        let best = panels.min_by_key(|panel| {
            let is_full_size = Self { colour: false, ..*panel }.scale_for(scene) == 1;
            (panel.scale_for(scene), !is_full_size, Reverse(panel.rows))
        });
        best.filter(|_| count > 1).unwrap_or(self)
    }
}

/// Sets panels of the same size under their captions, with as many in a row as fit the window. A
/// caption may widen its panel up to `panel_columns`.
pub(crate) fn side_by_side(
    panels: Vec<(Option<&Caption>, Vec<String>)>,
    panel_columns: u16,
    window: Window,
) -> Vec<String> {
    if let [(None, lines)] = &panels[..] {
        return lines.clone();
    }
    let drawn = panels[0].1.iter().map(|line| visible_width(line)).max().unwrap_or(0);
    let (width, gap) = (drawn.max(CAPTION_WIDTH.min(panel_columns.into())), usize::from(GAP));
    let across = ((usize::from(window.columns) + gap) / (width + gap)).max(1);
    let mut lines = Vec::new();
    for row in panels.chunks(across) {
        let first = lines.len();
        for (caption, panel) in row {
            let caption = caption.iter().flat_map(|it| [&it.title, &it.detail]);
            let caption = caption.map(|line| line.chars().take(width).collect());
            for (y, line) in caption.chain(panel.iter().cloned()).enumerate() {
                lines.resize(lines.len().max(first + y + 1), String::new());
                let padding = width + gap - visible_width(&line);
                lines[first + y] += &(line + &" ".repeat(padding));
            }
        }
    }
    lines.iter().map(|line| line.trim_end().into()).collect()
}

/// The columns that a line takes. Its escape codes all end in `m`.
fn visible_width(line: &str) -> usize {
    let mut parts = line.split('\x1b');
    let first = parts.next().into_iter();
    let texts = first.chain(parts.filter_map(|part| Some(part.split_once('m')?.1)));
    texts.map(|text| text.chars().count()).sum()
}
