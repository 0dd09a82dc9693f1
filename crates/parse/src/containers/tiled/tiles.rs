//! The encodings and compressions of a layer's tiles.

use std::{borrow::Cow, io::Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use super::unreadable;
use crate::error::Result;

/// The four highest bits of a tile say how it is flipped or turned.
const ID_BITS: u32 = u32::MAX >> 4;

/// Tiles in reading order, as the file holds them.
pub(super) enum Tiles<'a> {
    /// Decimal numbers with commas between them.
    Csv(Cow<'a, str>),
    /// Little-endian 32-bit numbers, perhaps compressed.
    Base64(Cow<'a, str>),
}

impl Tiles<'_> {
    /// The ids, of which there must be `count`. No more than that is unpacked.
    pub(super) fn decode(&self, compression: &str, count: usize) -> Result<Vec<u32>> {
        let ids = match self {
            Self::Csv(text) => from_csv(text, count)?,
            Self::Base64(text) => from_base64(text, compression, count)?,
        };
        if ids.len() != count {
            let amount = if ids.len() < count { "fewer" } else { "more" };
            return Err(unreadable(format!("a layer has {amount} tiles than its size, {count}")));
        }
        Ok(ids)
    }
}

fn from_csv(text: &str, count: usize) -> Result<Vec<u32>> {
    let invalid = || unreadable("a tile is not a 32-bit number");
    let (mut ids, mut id) = (Vec::new(), None::<u32>);
    for byte in text.bytes().chain([b',']) {
        match byte {
            b'0'..=b'9' => {
                let longer = u64::from(id.unwrap_or(0)) * 10 + u64::from(byte - b'0');
                id = Some(longer.try_into().map_err(|_| invalid())?);
            }
            _ if ids.len() > count => break,
            b',' | b' ' | b'\t' | b'\r' | b'\n' => ids.extend(id.take().map(|id| id & ID_BITS)),
            _ => return Err(invalid()),
        }
    }
    Ok(ids)
}

fn from_base64(text: &str, compression: &str, count: usize) -> Result<Vec<u32>> {
    // Tiled writes one line, but other programs wrap it.
    let packed = STANDARD.decode(text.trim_ascii());
    let packed =
        packed.or_else(|_| STANDARD.decode(text.split_ascii_whitespace().collect::<String>()));
    let packed = &packed.map_err(unreadable)?[..];
    let reader: Box<dyn Read> = match compression {
        "" => return Ok(from_bytes(packed)),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        "zstd" => Box::new(StreamingDecoder::new(packed).map_err(unreadable)?),
        other => return Err(unreadable(format!("the compression {other:?} is unknown"))),
    };
    let mut bytes = Vec::new();
    reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(from_bytes(&bytes))
}

fn from_bytes(bytes: &[u8]) -> Vec<u32> {
    bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id) & ID_BITS).collect()
}
