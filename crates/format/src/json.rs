//! Paths as JSON. Lists of cells bypass `serde_json`, since they can have millions of items.

use std::io::{self, Write};

use mazeway_grid::{Cost, Maze, Path};

use crate::{
    number::write_cost,
    printer::Printer,
    template::{CellList, CellStyle, Context},
};

/// Writes one object, with no line break in it or after it. Cells are `[x,y]`.
///
/// With no path, `found` is `false` and the keys that describe the path are `null`.
pub fn write_json(
    file: &str,
    maze: &Maze,
    path: Option<&Path>,
    Context { case, moves }: Context,
    out: &mut Printer<impl Write>,
) -> io::Result<()> {
    let (file, width, height, found) = (quoted(file), maze.width(), maze.height(), path.is_some());
    write!(out, r#"{{"file":{file},"case":{case},"width":{width},"height":{height},"#)?;
    write!(out, r#""rule":"{moves}","found":{found},"#)?;
    match path {
        Some(path) => write!(out, r#""start":[{}],"goal":[{}],"#, path.start(), path.end())?,
        None => write!(out, r#""start":null,"goal":null,"#)?,
    }
    let cells = CellList::new(&CellStyle::column_first("", ",", ""), 0, "],[");
    let path =
        path.map(|path| (path.steps(), path.cost(moves), |out: &mut _| cells.write(path, out)));
    finish_object(path, out)
}

/// Writes the last keys of an object from a path's steps, its cost, and a function that writes its
/// cells as `0,0],[0,1`.
pub(crate) fn finish_object<W: Write>(
    path: Option<(u64, Cost, impl FnOnce(&mut Printer<W>) -> io::Result<()>)>,
    out: &mut Printer<W>,
) -> io::Result<()> {
    let Some((steps, cost, write_cells)) = path else {
        return out.write_all(br#""steps":null,"cost":null,"path":null}"#);
    };
    write!(out, r#""steps":{steps},"cost":"#)?;
    write_cost(cost, out)?;
    out.write_all(br#","path":[["#)?;
    write_cells(out)?;
    out.write_all(b"]]}")
}

/// A JSON string. JSON allows DEL and the C1 controls, but a terminal would obey them.
pub(crate) fn quoted(text: &str) -> String {
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}
