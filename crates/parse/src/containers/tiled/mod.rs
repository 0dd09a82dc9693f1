//! A map of the Tiled editor. A tile's global id, without its flip bits, is its symbol, so no
//! tileset is needed. The `tiled` crate would open them, and reads no JSON.

mod json;
mod tiles;
mod xml;

use mazeway_grid::{Help, Setting};

use self::tiles::Tiles;
use super::{
    damaged,
    layer::{Bounds, choose},
};
use crate::{
    Options,
    cells::table::Table,
    ends::MarkedMaze,
    error::{Error, Result},
};

/// What both syntaxes hold.
struct Map<'a> {
    orientation: String,
    is_infinite: bool,
    /// The tile layers in the file's order, with those of groups in their places.
    layers: Vec<Layer<'a>>,
}

struct Layer<'a> {
    name: String,
    compression: String,
    /// A layer of a finite map is one chunk.
    chunks: Vec<Chunk<'a>>,
}

struct Chunk<'a> {
    bounds: Bounds,
    tiles: Tiles<'a>,
}

pub(super) fn read(file: &[u8], options: &Options) -> Result<MarkedMaze> {
    let text = String::from_utf8_lossy(file);
    let text = text.trim_start();
    let map = if text.starts_with('{') { json::parse(text) } else { xml::parse(text) }?;
    if map.orientation != "orthogonal" {
        let message = format!(
            "this Tiled map is {:.20?}, and only orthogonal maps are read",
            map.orientation
        );
        return Err(Error::new(message).help(match &*map.orientation {
            "isometric" | "oblique" => {
                "its cells are a square grid: set Orientation to Orthogonal in Map Properties"
            }
            _ => "its cells are not a square grid, so the paths on one would be wrong",
        }));
    }
    let names: Vec<&str> = map.layers.iter().map(|layer| &*layer.name).collect();
    let layer = &map.layers[choose("tile layer", &names, options.layer.as_deref())?];
    let (bounds, ids) = match &layer.chunks[..] {
        [Chunk { bounds, tiles }] if !map.is_infinite => {
            (*bounds, tiles.decode(&layer.compression, bounds.cells()?)?)
        }
        _ => join_chunks(layer)?,
    };
    let mut table = Table::new(options, bounds.width, bounds.height)?;
    table.extend(&ids, |id| id)?;
    let marked = table.finish()?;
    check_markers(&marked, options)?;
    Ok(marked)
}

/// The tiles of an infinite layer, in the rectangle round those that are not empty.
fn join_chunks(layer: &Layer) -> Result<(Bounds, Vec<u32>)> {
    let (mut chunks, mut total) = (Vec::new(), 0);
    for Chunk { bounds, tiles } in &layer.chunks {
        total += bounds.cells()? as u64;
        if total > super::MAX_PACKED_CELLS {
            return Err(Error::new("too large: this format is for up to 2^25 cells"));
        }
        chunks.push((*bounds, tiles.decode(&layer.compression, bounds.cells()?)?));
    }
    let tiles = || {
        chunks.iter().flat_map(|(Bounds { left, top, width, .. }, ids)| {
            let rows = (*top..).zip(ids.chunks((*width).max(1) as usize));
            rows.flat_map(|(y, row)| {
                (*left..).zip(row).filter(|it| *it.1 != 0).map(move |(x, &id)| ([x, y], id))
            })
        })
    };
    let bounds = Bounds::round(tiles().map(|(cell, _)| cell))
        .ok_or_else(|| Error::new(format!("the layer {:.40?} has no tiles", layer.name)))?;
    let mut ids = vec![0; bounds.cells()?];
    tiles().for_each(|(cell, id)| ids[bounds.index(cell)] = id);
    Ok((bounds, ids))
}

/// Tiles 3 and 4 are the default markers, but a tile that appears often is more likely scenery.
fn check_markers(marked: &MarkedMaze, options: &Options) -> Result<()> {
    let ends = [
        (&marked.maze.starts, &options.start_mark, Setting::StartMark, "start"),
        (&marked.maze.goals, &options.goal_mark, Setting::GoalMark, "goal"),
    ];
    for ((cells, named, setting, name), symbols) in ends.into_iter().zip(&marked.markers) {
        if let ([symbol], 2.., []) = (&symbols[..], cells.len(), &named[..]) {
            return Err(Error::new(format!(
                "tile {symbol} appears {} times, and could be scenery or the {name}",
                cells.len()
            ))
            .help(
                Help::choose(Setting::Open)
                    .and_set(Setting::Others, "wall")
                    .when("to name the tiles of the floor"),
            )
            .help(Help::set(setting, symbol).when(format!("if it is the {name}"))));
        }
    }
    Ok(())
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    damaged("Tiled map", cause)
}
