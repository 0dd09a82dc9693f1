//! The `.tmx` syntax.

use std::str::FromStr;

use quick_xml::{
    Reader, XmlVersion,
    events::{BytesStart, Event},
};

use super::{Bounds, Chunk, Layer, Map, Tiles, unreadable};
use crate::error::Result;

const MAX_CHUNKS: usize = 1 << 21;

pub(super) fn parse(text: &str) -> Result<Map<'_>> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut map = Map { orientation: "orthogonal".into(), is_infinite: false, layers: Vec::new() };
    for _ in 0..MAX_CHUNKS {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) if is(&tag, "map") => {
                map.orientation = attribute(&tag, "orientation")?.unwrap_or(map.orientation);
                map.is_infinite = attribute(&tag, "infinite")? == Some(1);
            }
            Event::Start(tag) if is(&tag, "layer") => {
                map.layers.push(read_layer(&mut reader, &tag)?)
            }
            Event::Start(tag) if !is(&tag, "group") => {
                _ = reader.read_to_end(tag.name()).map_err(unreadable)?
            }
            Event::End(tag) if tag.name().as_ref() == "map" => return Ok(map),
            Event::Eof => return Err(unreadable("it ends before </map>")),
            _ => {}
        }
    }
    Err(unreadable("it has too many layers"))
}

fn read_layer<'a>(reader: &mut Reader<&'a [u8]>, start: &BytesStart) -> Result<Layer<'a>> {
    let name = attribute(start, "name")?.unwrap_or_default();
    let mut layer = Layer { name, compression: String::new(), chunks: Vec::new() };
    let (mut area, mut encoding, mut tiles) = (bounds(start)?, None::<String>, None);
    while layer.chunks.len() < MAX_CHUNKS {
        match reader.read_event().map_err(unreadable)? {
            Event::Start(tag) if is(&tag, "data") => {
                encoding = attribute(&tag, "encoding")?;
                layer.compression = attribute(&tag, "compression")?.unwrap_or_default();
            }
            Event::Start(tag) if is(&tag, "chunk") => area = bounds(&tag)?,
            // With no encoding each tile is an element.
            Event::Start(tag) if is(&tag, "tile") => {
                if let Tiles::Csv(list) = tiles.get_or_insert(Tiles::Csv("".into())) {
                    list.to_mut()
                        .extend([&attribute(&tag, "gid")?.unwrap_or(0u32).to_string(), ","]);
                }
            }
            Event::Start(tag) => _ = reader.read_to_end(tag.name()).map_err(unreadable)?,
            Event::Text(text) if !text.trim_ascii().is_empty() => {
                tiles = Some(match encoding.as_deref() {
                    Some("csv") => Tiles::Csv(text.into_inner()),
                    Some("base64") => Tiles::Base64(text.into_inner()),
                    _ => return Err(unreadable("a layer's encoding is neither csv nor base64")),
                });
            }
            Event::End(tag) if tag.name() == start.name() => return Ok(layer),
            Event::End(tag) if tag.name().as_ref() != "tile" => {
                layer.chunks.extend(tiles.take().map(|tiles| Chunk { bounds: area, tiles }));
            }
            Event::Eof => return Err(unreadable("it ends before </layer>")),
            _ => {}
        }
    }
    Err(unreadable("it has too many chunks"))
}

fn is(tag: &BytesStart, name: &str) -> bool {
    tag.name().as_ref() == name
}

fn bounds(tag: &BytesStart) -> Result<Bounds> {
    let corner = |name| attribute::<i32>(tag, name).map(|it| it.unwrap_or(0).into());
    let side = |name| attribute::<u32>(tag, name).map(|it| it.unwrap_or(0).into());
    Ok(Bounds {
        left: corner("x")?,
        top: corner("y")?,
        width: side("width")?,
        height: side("height")?,
    })
}

fn attribute<T: FromStr>(tag: &BytesStart, name: &str) -> Result<Option<T>> {
    let Some(attribute) = tag.try_get_attribute(name).map_err(unreadable)? else { return Ok(None) };
    let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(unreadable)?;
    value.parse().map(Some).map_err(|_| unreadable(format!("{value:?} is no valid {name}")))
}
