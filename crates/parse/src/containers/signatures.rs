//! Tells from its first bytes which tool wrote a file.

use memchr::memmem;

use crate::{
    Format::{self, Hex, Maz, Npy, Num, Ros, Tiled, Xlsx},
    Framing, Options,
    error::{Error, Result},
    picture,
    text::{Source, sample, token::is_fence},
    walls::{hex, micromouse},
};

const AS_XLSX: &str = "save it as .xlsx or CSV";
const AS_PICTURE: &str = "export the maze as a PNG picture";
const AS_TEXT: &str = "copy the maze into a text file, or export it as a PNG picture";
const UNPACK: &str = "unpack it first";
const AS_NPY: &str = "load it in Python, and save the one array with numpy.save";

/// Files that are not read: how each starts, something else that its first bytes hold, its name
/// and advice. The first match counts.
#[rustfmt::skip]
const UNSUPPORTED: &[(&[u8], &[u8], &str, &str)] = &[
    (b"%PDF-", b"", "a PDF document", AS_PICTURE),
    (b"%!PS", b"", "a PostScript file", AS_PICTURE),
    (b"8BPS\0", b"", "a Photoshop file", AS_PICTURE),
    (b"gimp xcf", b"", "a GIMP file", AS_PICTURE),
    (b"\0\0\0", b"ftyp", "a HEIC or AVIF picture, or a video", AS_PICTURE),
    (b"{\\rtf", b"", "an RTF document", "save it as plain text"),
    (b"\xD0\xCF\x11\xE0", b"", "an .xls or .doc file, or an Office file with a password", AS_XLSX),
    (ZIP, b"opendocument.spreadsheet", "an OpenDocument spreadsheet (.ods)", AS_XLSX),
    (ZIP, b"opendocument.", "an OpenDocument file", AS_TEXT),
    (ZIP, b"xl/workbook.bin", "a binary Excel workbook (.xlsb)", AS_XLSX),
    (ZIP, b"Index/Document.iwa", "a Numbers or Pages document", AS_XLSX),
    (ZIP, b"word/document", "a Word document (.docx)", AS_TEXT),
    (ZIP, b"ppt/presentation", "a PowerPoint file (.pptx)", AS_PICTURE),
    (ZIP, b".npyPK", "a NumPy archive (.npz)", AS_NPY),
    (b"\x1F\x8B", b"", "a gzip file", "unpack it first, or pipe it through gunzip"),
    (b"BZh", b"1AY&SY", "a bzip2 file", UNPACK),
    (b"\xFD7zXZ\0", b"", "an xz file", UNPACK),
    (b"\x28\xB5\x2F\xFD", b"", "a Zstandard file", UNPACK),
    (b"7z\xBC\xAF", b"", "a 7-Zip archive", UNPACK),
    (b"Rar!\x1A", b"", "a RAR archive", UNPACK),
    (b"MATLAB ", b"MAT-file", "a MATLAB .mat file", "save the matrix as CSV, with writematrix"),
    (b"\x89HDF\r\n", b"", "an HDF5 file", AS_NPY),
    (b"\x80\x02", b"", PICKLE, AS_NPY),
    (b"\x80\x03", b"", PICKLE, AS_NPY),
    (b"\x80\x04", b"", PICKLE, AS_NPY),
    (b"\x80\x05", b"", PICKLE, AS_NPY),
    (b"#ROSBAG", b"", "a ROS bag", "play it, and save the map with map_saver"),
    (b"{", b"\"LDtk Project JSON\"", "an LDtk project", "turn on its Super Simple Export, and open a layer's CSV file"),
    (b"[gd_scene", b"", "a Godot scene", "export the tile map's cells as CSV"),
    (b"<?xml", b"?>\n<tileset ", TILESET, AS_MAP),
    (b"<?xml", b"?>\r\n<tileset ", TILESET, AS_MAP),
    (b"{ \"columns\"", b"\"tilecount\"", TILESET, AS_MAP),
];
const ZIP: &[u8] = b"PK\x03\x04";
const PICKLE: &str = "a Python pickle";
const TILESET: &str = "a Tiled tileset";
const AS_MAP: &str = "open the map that uses it, which is a .tmx or .tmj file";

/// The format of a file that starts with `head`, if [`read`](super::read) is what reads it. A file
/// of a known kind that cannot be read is an error.
pub(crate) fn detect(
    head: Vec<u8>,
    source: &mut Source,
    options: &Options,
) -> Result<Option<Format>> {
    if let Some(format) = options.format {
        return Ok([Hex, Num, Maz, Npy, Xlsx, Tiled, Ros].contains(&format).then_some(format));
    }
    check_supported(&head)?;
    let format = match head.trim_ascii_start() {
        _ if head.starts_with(b"\x93NUMPY") => Npy,
        // A zip file lists what it holds at its end, so its reader tells a workbook from the rest.
        _ if head.starts_with(ZIP) => Xlsx,
        _ if micromouse::is_maz(&head) => Maz,
        _ if picture::is_picture(&head) => return Ok(None),
        text if is_tiled(text, source, options) => Tiled,
        text if is_ros(text) => Ros,
        text => return detect_masks(text, source, options),
    };
    Ok(Some(format))
}

/// Refuses by name a file of a known kind, given all of it or its first bytes.
pub(super) fn check_supported(file: &[u8]) -> Result<()> {
    let known =
        UNSUPPORTED.iter().find(|(start, part, ..)| file.starts_with(start) && holds(file, part));
    known.map_or(Ok(()), |(.., name, advice)| {
        Err(Error::new(format!("this is {name}, which cannot be read")).help(*advice))
    })
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    memmem::find(bytes, part).is_some()
}

fn is_tiled(text: &[u8], source: &mut Source, options: &Options) -> bool {
    /// Tiled sorts its keys, so `infinite` comes early, but other programs put the tiles first.
    const JSON_HEAD: usize = 1 << 16;
    match text.first() {
        Some(b'<') => holds(text, b"<map") && holds(text, b"tilewidth"),
        Some(b'{') => {
            let text = if options.cases == Framing::One { source.ahead(JSON_HEAD) } else { text };
            let text = &text[..text.len().min(JSON_HEAD)];
            let has = |key: &str| holds(text, format!("\"{key}\"").as_bytes());
            ["tilelayer", "tiledversion", "compressionlevel"].into_iter().any(has)
                || has("layers") && ["infinite", "tilewidth", "data"].into_iter().any(has)
        }
        _ => false,
    }
}

fn is_ros(text: &[u8]) -> bool {
    let has_key = |key: &[u8]| {
        memmem::find_iter(text, key).any(|at| {
            text[at + key.len()..].iter().find(|byte| !b"\"' ".contains(byte)) == Some(&b':')
        })
    };
    text.contains(&b':') && has_key(b"image") && has_key(b"resolution")
}

/// Masks have no symbols, sizes or further cases, so settings for those rule them out.
fn detect_masks(text: &[u8], source: &mut Source, options: &Options) -> Result<Option<Format>> {
    let symbols = [&options.wall, &options.open, &options.start_mark, &options.goal_mark];
    let has_settings = symbols.iter().any(|symbols| !symbols.is_empty())
        || options.costs
        || !options.cost.is_empty()
        || options.others.is_some()
        || options.header.is_some()
        || !options.fields.is_empty()
        || options.cases != Framing::One;
    // Most mazes are spared the sampling of their lines.
    let may_be_masks = text
        .first()
        .is_some_and(|&first| first.is_ascii_hexdigit() || first == b'`')
        && text.iter().any(|byte| matches!(byte, b'2' | b'5'..=b'9' | b'A'..=b'F' | b'a'..=b'f'));
    if has_settings || !may_be_masks {
        return Ok(None);
    }
    let mut lines = sample::lines(source, sample::MAX_LINES);
    lines.retain(|line| !is_fence(line.as_bytes()));
    Ok(if micromouse::starts_num(&lines) { Some(Num) } else { hex::starts(&lines)?.then_some(Hex) })
}
