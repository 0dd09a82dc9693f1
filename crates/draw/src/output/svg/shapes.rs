//! Badges, strokes and annotations as SVG elements.

use std::{
    f64::consts::SQRT_2,
    io::{self, Write},
};

use super::elements::{PathData, hex};
use crate::{
    overlay::shapes::{Badge, OUTLINE, Shape, Stroke},
    palette::{Colour, Rgb},
    sheet::{Annotation, RIM},
};

/// Writes the strokes of each width and colour together, in the order of the first of each.
pub(super) fn write_strokes(
    strokes: &[Stroke],
    rgb: fn(Colour) -> Rgb,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut groups: Vec<((Colour, f64), PathData)> = Vec::new();
    for &Stroke { ends: [from, to], width, colour } in strokes {
        let known = groups.iter().position(|(style, _)| *style == (colour, width));
        let index = known.unwrap_or(groups.len());
        groups.extend(known.is_none().then(|| ((colour, width), PathData::default())));
        groups[index].1.line(from, to);
    }
    let round = r#"stroke-linecap="round" stroke-linejoin="round""#;
    groups
        .iter()
        .try_for_each(|((colour, width), data)| data.write(rgb(*colour), *width, round, out))
}

pub(super) fn write_badge(badge: Badge, out: &mut impl Write) -> io::Result<()> {
    let (Badge { centre: [x, y], radius, label, .. }, ink) = (badge, hex(Colour::WALL.rgb()));
    // The unit is a hundredth of the radius, since some viewers lay out a tiny font badly.
    write!(out, r#"<g transform="translate({x} {y}) scale({:.4})">"#, radius / 100.0)?;
    if let Some(colour) = badge.colour {
        let (half, outline) = (100.0 - 50.0 * OUTLINE, 100.0 * OUTLINE);
        let tip = (half * SQRT_2).round();
        match badge.shape {
            Shape::Disc => write!(out, r#"<circle r="{half}""#),
            Shape::Square => write!(out, r#"<path d="M-{half}-{half}H{half}V{half}H-{half}z""#),
            Shape::Diamond => write!(out, r#"<path d="M0-{tip}L{tip} 0L0 {tip}L-{tip} 0z""#),
        }?;
        write!(out, r#" fill="{}" stroke="{ink}" stroke-width="{outline}"/>"#, hex(colour.rgb()))?;
    }
    if !label.is_empty() {
        let size = (260 / label.chars().count()).clamp(1, 140);
        let font = format!(r#"font-family="sans-serif" font-weight="bold" font-size="{size}""#);
        let (baseline, text) = (size / 3, escaped(label));
        write!(
            out,
            r#"<text y="{baseline}" text-anchor="middle" {font} fill="{ink}">{text}</text>"#
        )?;
    }
    writeln!(out, "</g>")
}

/// Writes the annotations as one group, on one line.
pub(super) fn write_annotations(all: &[Annotation], out: &mut impl Write) -> io::Result<()> {
    if all.is_empty() {
        return Ok(());
    }
    let ink = hex(Colour::WALL.rgb());
    write!(
        out,
        r#"<g font-family="monospace" font-weight="bold" text-anchor="middle" fill="{ink}">"#
    )?;
    for annotation in all {
        match *annotation {
            Annotation::Text { ref text, centre: [x, y], size } => {
                // A character of a monospaced font is 0.6 em wide, and its digits 0.7 em high.
                let (em, text) = (size / 0.62, escaped(text));
                let y = y + 0.35 * em;
                write!(out, r#"<text x="{x:.1}" y="{y:.1}" font-size="{em:.1}">{text}</text>"#)
            }
            Annotation::Rectangle { corner: [x, y], size: [width, height], colour } => write!(
                out,
                r#"<path d="M{x:.1} {y:.1}h{:.1}v{height:.1}H{x:.1}z" fill="{}"/>"#,
                width + 0.5,
                hex(colour.rgb())
            ),
            Annotation::Ring { centre: [x, y], radius, ink } => write!(
                out,
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="{:.1}" fill="#fff" stroke="{}" stroke-width="{:.1}"/>"##,
                radius * (1.0 - RIM / 2.0),
                hex(ink.solid().rgb()),
                radius * RIM
            ),
        }?;
    }
    writeln!(out, "</g>")
}

/// Text as the content of an element. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let is_illegal = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    let legal = text.replace(is_illegal, "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
