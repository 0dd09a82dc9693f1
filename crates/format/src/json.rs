//! A solved maze as JSON.

use std::io::{self, Write};

use mazeway_grid::{Maze, Path};

use crate::{
    CellStyle, Context, Printer, escape::JsonString, list::CellList, template::write_cost,
};

/// Writes one object, with no line break in it or after it. Cells are `[x,y]`.
///
/// With no path, `found` is `false` and the keys that describe the path are `null`.
pub fn write_json(
    file: &str,
    maze: &Maze,
    path: Option<&Path>,
    context: Context,
    out: &mut Printer<impl Write>,
) -> io::Result<()> {
    let (file, Context { case, moves }) = (JsonString(file), context);
    let (width, height, found) = (maze.width(), maze.height(), path.is_some());
    write!(out, r#"{{"file":{file},"case":{case},"width":{width},"height":{height},"#)?;
    write!(out, r#""rule":"{moves}","found":{found},"#)?;
    let Some(path) = path else {
        return write!(out, r#""start":null,"goal":null,"steps":null,"cost":null,"path":null}}"#);
    };
    let (start, goal, steps) = (path.start(), path.end(), path.steps());
    write!(out, r#""start":[{start}],"goal":[{goal}],"steps":{steps},"cost":"#)?;
    write_cost(path, moves, out)?;
    write!(out, r#","path":["#)?;
    CellList::new(&CellStyle::column_first("[", ",", "]"), 0, ",").write(path, out)?;
    write!(out, "]}}")
}
