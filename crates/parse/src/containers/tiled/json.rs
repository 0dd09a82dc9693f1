//! The `.tmj` syntax.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Bounds, Chunk, Layer, Map, Tiles, unreadable};
use crate::error::Result;

/// A map, a layer, a group or a chunk, whose keys overlap.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Object<'a> {
    #[serde(rename = "type")]
    kind: Box<str>,
    name: Box<str>,
    orientation: Option<Box<str>>,
    compression: Box<str>,
    infinite: bool,
    x: f64,
    y: f64,
    width: u32,
    height: u32,
    /// Left as text, since only one layer's is wanted.
    #[serde(borrow)]
    data: Option<&'a RawValue>,
    layers: Vec<Self>,
    chunks: Vec<Self>,
}

/// An object takes far more memory than the two braces that make one.
const MAX_OBJECTS: usize = 1 << 21;

pub(super) fn parse(text: &str) -> Result<Map<'_>> {
    if memchr::memchr_iter(b'{', text.as_bytes()).count() > MAX_OBJECTS {
        return Err(unreadable("it has more than 2^21 objects"));
    }
    let root: Object = serde_json::from_str(text).map_err(unreadable)?;
    let orientation = root.orientation.map_or("orthogonal".into(), String::from);
    let mut map = Map { orientation, is_infinite: root.infinite, layers: Vec::new() };
    add_layers(root.layers, &mut map.layers)?;
    Ok(map)
}

fn add_layers<'a>(objects: Vec<Object<'a>>, layers: &mut Vec<Layer<'a>>) -> Result<()> {
    for object in objects {
        if &*object.kind == "tilelayer" || object.data.is_some() {
            let chunks = [&object].into_iter().chain(&object.chunks);
            let chunks =
                chunks.filter_map(|it| Some(chunk(it, it.data?.get()))).collect::<Result<_>>()?;
            layers.push(Layer {
                name: object.name.into(),
                compression: object.compression.into(),
                chunks,
            });
        }
        add_layers(object.layers, layers)?;
    }
    Ok(())
}

fn chunk<'a>(object: &Object, data: &'a str) -> Result<Chunk<'a>> {
    let tiles = match data.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
        Some(list) => Tiles::Csv(list.into()),
        None => Tiles::Base64(serde_json::from_str::<String>(data).map_err(unreadable)?.into()),
    };
    let [left, top] = [object.x, object.y].map(|it| (it as i32).into());
    Ok(Chunk {
        bounds: Bounds { left, top, width: object.width.into(), height: object.height.into() },
        tiles,
    })
}
