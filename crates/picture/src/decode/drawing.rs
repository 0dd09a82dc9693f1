//! Mazeway's own SVG drawings, in which the path and the dots at its ends can hide walls.
//!
//! Such a file has one element on each line, and its unit is one position of the grid.

/// The drawing without its path and its shading, and with dots that fit in their cells. It is
/// `None` for any other SVG, or one that an editor has rewritten.
pub(super) fn maze_alone(svg: &str) -> Option<String> {
    let mut lines = svg.lines().map(str::trim_end);
    let (root, title) = (lines.next()?, lines.next()?);
    if !(title.starts_with("<title>A ") && title.ends_with(" maze</title>") && title.contains('×'))
    {
        return None;
    }
    let view = attribute(root, "viewBox")?;
    let mut kept = format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">"#);
    let (mut on_picture, mut last_dot) = (false, None);
    for line in lines {
        match line.split(' ').next()? {
            "<path" if line.contains(r#"stroke-linecap="square" d="#) => kept.push_str(line),
            "<rect" | "</svg>" => kept.push_str(line),
            "<image" => {
                on_picture = true;
                kept.push_str(line);
            }
            "<circle" => {
                let (x, y) = (attribute(line, "cx")?, attribute(line, "cy")?);
                let radius = if on_picture { attribute(line, "r")? } else { "0.5" };
                // The later circles at a goal are the rings of its bullseye.
                if last_dot.replace((x, y)) != Some((x, y)) {
                    let fill = attribute(line, "fill")?;
                    kept += &format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#);
                }
            }
            "<path" | "<g" | "</g>" => {}
            _ => return None,
        }
    }
    Some(kept)
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}
