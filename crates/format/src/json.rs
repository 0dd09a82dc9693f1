//! Paths as JSON. Lists of cells bypass `serde_json`, since they can have millions of items.

use std::io::{self, Write};

use mazeway_grid::{Cost, Maze, Moves, Path, Search};

use crate::{
    number::write_cost,
    printer::Printer,
    template::{CellList, CellStyle},
};

/// The outcome of solving one maze.
#[derive(Clone, Copy, Debug)]
pub struct PathReport<'a> {
    /// The name of its file.
    pub file: &'a str,
    /// Its number in that file, from 1.
    pub case: u64,
    /// The maze.
    pub maze: &'a Maze,
    /// The moves that were allowed.
    pub moves: Moves,
    /// The name of the move rule.
    pub rule: &'a str,
    /// The path, if there is one.
    pub path: Option<&'a Path>,
    /// Whether the path stops short of the goals, if it was allowed to.
    pub stops_short: Option<bool>,
    /// Whether to report the number of turns.
    pub with_turns: bool,
    /// The path's cells in metres, to be written in place of columns and rows.
    pub metres: Option<&'a [[f64; 2]]>,
    /// The search that found it, if several are compared.
    pub search: Option<SearchReport>,
}

/// One of several searches that are compared.
#[derive(Clone, Copy, Debug)]
pub struct SearchReport {
    /// The search that was asked for.
    pub search: Search,
    /// The algorithm that ran.
    pub algorithm: Search,
    /// The number of its visits.
    pub visited: u64,
}

/// Writes one object, with no line break in it or after it. Cells are `[x,y]`.
///
/// With no path, `found` is `false` and the keys that describe the path are `null`.
pub fn write_json(report: &PathReport, out: &mut Printer<impl Write>) -> io::Result<()> {
    let PathReport { file, case, maze, moves, rule, path, metres, .. } = *report;
    let (file, width, height, found) = (quoted(file), maze.width(), maze.height(), path.is_some());
    write!(out, r#"{{"file":{file},"case":{case},"width":{width},"height":{height},"#)?;
    if let Some(SearchReport { search, algorithm, visited }) = report.search {
        write!(out, r#""search":"{search}","algorithm":"{algorithm}","visited":{visited},"#)?;
    }
    write!(out, r#""rule":{},"found":{found},"#, quoted(rule))?;
    report.stops_short.map_or(Ok(()), |is_short| write!(out, r#""stops_short":{is_short},"#))?;
    let in_metres = |[x, y]: &[f64; 2]| format!("{x},{y}");
    let ends = match metres {
        Some(points) => points.first().map(in_metres).zip(points.last().map(in_metres)),
        None => path.map(|path| (path.start().to_string(), path.end().to_string())),
    };
    match ends {
        Some((start, goal)) => write!(out, r#""start":[{start}],"goal":[{goal}],"#)?,
        None => write!(out, r#""start":null,"goal":null,"#)?,
    }
    if report.with_turns {
        write!(out, r#""turns":{},"#, path.map_or("null".into(), |path| path.turns().to_string()))?;
    }
    let cells = CellList::new(&CellStyle::column_first("", ",", ""), 0, "],[");
    let write_cells = |path, out: &mut Printer<_>| match metres {
        Some(points) => {
            out.write_all(points.iter().map(in_metres).collect::<Vec<_>>().join("],[").as_bytes())
        }
        None => cells.write(path, out),
    };
    finish_object(
        path.map(|path| {
            (path.steps(), path.cost(moves), move |out: &mut _| write_cells(path, out))
        }),
        out,
    )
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
