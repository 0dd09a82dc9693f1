//! Rasterises a sheet: its panels, and the annotations round them.

use super::{Canvas, Layout, text::LETTER};
use crate::{
    overlay::geometry::{Vec2, distance},
    palette::Colour,
    sheet::{Annotation, PanelShape, RIM, Sheet},
};

impl Canvas {
    pub(crate) fn shape(&self) -> PanelShape {
        let origin = self.to_pixels([0.0; 2]).map(|at| at + 0.5);
        PanelShape { size: [self.width as f64, self.height as f64], origin, zoom: self.zoom() }
    }

    /// The panels in their places on a sheet.
    pub(crate) fn of_sheet(sheet: &Sheet, mut panels: Vec<Self>) -> Self {
        if panels.len() == 1 && sheet.annotations.is_empty() {
            return panels.remove(0);
        }
        let [width, height] = sheet.size.map(|side| side as usize);
        let pixels = vec![Colour::MARGIN.0; width * height];
        let mut canvas =
            Self { width, height, pixels, layout: Layout::over_picture(1), scale: 1.0 };
        panels.iter().zip(&sheet.corners).for_each(|(panel, &corner)| canvas.paste(panel, corner));
        sheet.annotations.iter().for_each(|annotation| canvas.annotate(annotation));
        canvas
    }

    pub(crate) fn paste(&mut self, panel: &Self, corner: Vec2) {
        let [left, top] = corner.map(|at| at as usize);
        for (y, row) in panel.pixels.chunks(panel.width).enumerate() {
            self.pixels[(top + y) * self.width + left..][..row.len()].copy_from_slice(row);
        }
    }

    /// On a sheet, whole coordinates are at the corners of pixels, and here at their centres.
    fn annotate(&mut self, annotation: &Annotation) {
        match *annotation {
            Annotation::Text { ref text, centre, size } => {
                self.write(text.as_bytes(), centre.map(|at| at - 0.5), size / LETTER as f64)
            }
            Annotation::Rectangle { corner, size, colour } => {
                let far = [0, 1].map(|at| corner[at] + size[at]);
                self.blend_near([corner, far], 0.5, |_, _| colour)
            }
            Annotation::Ring { centre, radius, ink } => {
                let centre = centre.map(|at| at - 0.5);
                self.blend_near([centre; 2], radius + 0.5, |pixel, below| {
                    match radius + 0.5 - distance(pixel, centre) {
                        inside @ ..1.0 => below.inked(ink, inside as f32),
                        inside => Colour::FLOOR.inked(ink, (1.0 + RIM * radius - inside) as f32),
                    }
                })
            }
        }
    }
}
