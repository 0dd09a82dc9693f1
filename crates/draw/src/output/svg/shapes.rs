//! Badges, strokes and legends as SVG elements.

use std::{
    f64::consts::SQRT_2,
    io::{self, Write},
};

use super::elements::{PathData, hex};
use crate::{
    legend::Legend,
    overlay::shapes::{Badge, OUTLINE, Shape, Stroke},
    palette::Colour,
};

/// Writes the strokes of each width and colour together, in the order of the first of each.
pub(super) fn write_strokes(strokes: &[Stroke], out: &mut impl Write) -> io::Result<()> {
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
        .try_for_each(|((colour, width), data)| data.write(colour.rgb(), *width, round, out))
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

/// Writes a legend whose strip has this top left corner, and whose bar is `unit` high.
pub(super) fn write_legend(
    legend: &Legend,
    [x, y]: [f64; 2],
    unit: f64,
    out: &mut impl Write,
) -> io::Result<()> {
    let style = r#"font-family="sans-serif" font-size="100" shape-rendering="crispEdges""#;
    let (scale, ink) = (unit / 100.0, hex(Colour::WALL.rgb()));
    writeln!(out, r#"<g transform="translate({x} {y}) scale({scale})" {style} fill="{ink}">"#)?;
    for (left, colour) in legend.bands() {
        let (x, fill) = (100.0 * left, hex(colour.rgb()));
        writeln!(out, r#"<rect x="{x}" y="30" width="100" height="100" fill="{fill}"/>"#)?;
    }
    for (left, text) in legend.labels() {
        writeln!(out, r#"<text x="{:.0}" y="115">{text}</text>"#, 100.0 * left)?;
    }
    writeln!(out, "</g>")
}

/// Text as the content of an element. XML has no way to write most control characters.
fn escaped(text: &str) -> String {
    let is_illegal = |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}');
    let legal = text.replace(is_illegal, "\u{fffd}");
    legal.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
