//! Reading the files of other tools, beside the crates that decode them.

use std::io::{Cursor, Read, Write};

use anyhow::{Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use calamine::{Reader, Xlsx};
use flate2::read::{ZlibDecoder, ZlibEncoder};
use mazeway_grid::{Grid, Point};
use mazeway_parse::{Ends, Input, Options};
use quick_xml::events::Event;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::{Bench, Figure, mazes::Family::Random};

/// Writes a grid's walls as 1 and its floor as 0.
type Encode = fn(&Grid) -> Result<Vec<u8>>;
/// Decodes a file into its values with no maze in mind, and counts them.
type Decode = fn(&[u8]) -> Result<usize>;

const ROWS: [(&str, (Encode, Decode)); 7] = [
    ("npy", (npy, decode_npy)),
    ("xlsx", (xlsx, decode_xlsx)),
    ("tmx csv", (|grid| Ok(tmx(grid, r#"encoding="csv""#, &csv(grid))), decode_tmx)),
    (
        "tmx base64",
        (|grid| Ok(tmx(grid, r#"encoding="base64""#, &STANDARD.encode(ids(grid)))), decode_tmx),
    ),
    ("tmx zlib", (tmx_zlib, decode_tmx)),
    ("tmj", (tmj, decode_tmj)),
    ("ros", (pgm, |file| Ok(image::load_from_memory(file)?.into_luma8().len()))),
];
const YAML: &[u8] =
    b"image: map.pgm\nresolution: 1\norigin: [0, 0, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.6\n";

pub(super) fn run(bench: &Bench) -> Result<()> {
    let about =
        "A file to a maze, beside decoding alone. That of a .npy is a bare copy, not a crate.";
    bench.table(
        ("reading", about),
        &["mazeway", "decoding", "speedup"],
        ROWS,
        |(encode, decode)| {
            let grid = Random(25).square(bench.quick_or(300, 1000)).maze().grid;
            // The picture of a ROS map must outlive any borrow.
            let file: &'static [u8] = encode(&grid)?.leak();
            let options = Options { ends: Ends::Given, ..Options::default() };
            let first = if file.starts_with(b"P5") { YAML } else { file };
            let read =
                || mazeway_parse::read(Input::from(first).with_neighbour(|_| Ok(file)), &options);
            let ((ours, parsed), (theirs, count)) = (bench.time(read), bench.time(|| decode(file)));
            ensure!(parsed?.maze.grid == grid && count? == grid.bits().len(), "the grids differ");
            Ok(Figure::race(ours, theirs))
        },
    )
}

fn walls(grid: &Grid) -> impl Iterator<Item = u8> {
    grid.points().map(|cell| u8::from(!grid.is_open(cell)))
}

fn csv(grid: &Grid) -> String {
    walls(grid).map(|wall| wall.to_string()).collect::<Vec<_>>().join(",")
}

fn ids(grid: &Grid) -> Vec<u8> {
    walls(grid).flat_map(|wall| [wall, 0, 0, 0]).collect()
}

fn npy(grid: &Grid) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    mazeway_format::write_npy(&mut file, grid.width(), grid.height(), walls(grid).map(f64::from))?;
    Ok(file)
}

fn decode_npy(file: &[u8]) -> Result<usize> {
    let values: Vec<_> =
        file[128..].as_chunks().0.iter().copied().map(f64::from_le_bytes).collect();
    Ok(std::hint::black_box(values).len())
}

fn pgm(grid: &Grid) -> Result<Vec<u8>> {
    let header = format!("P5 {} {} 255\n", grid.width(), grid.height());
    Ok(header.bytes().chain(walls(grid).map(|wall| 254 * (1 - wall))).collect())
}

fn tmx(grid: &Grid, attributes: &str, data: &str) -> Vec<u8> {
    let size = format!(r#"width="{}" height="{}""#, grid.width(), grid.height());
    format!(r#"<map tilewidth="8"><layer {size}><data {attributes}>{data}</data></layer></map>"#)
        .into()
}

fn tmx_zlib(grid: &Grid) -> Result<Vec<u8>> {
    let mut packed = Vec::new();
    ZlibEncoder::new(&ids(grid)[..], flate2::Compression::default()).read_to_end(&mut packed)?;
    Ok(tmx(grid, r#"encoding="base64" compression="zlib""#, &STANDARD.encode(packed)))
}

fn decode_tmx(file: &[u8]) -> Result<usize> {
    let mut reader = quick_xml::Reader::from_str(str::from_utf8(file)?);
    let text = loop {
        if let Event::Text(text) = reader.read_event()? {
            break text.into_inner();
        }
    };
    if text[..2].ends_with(',') {
        return Ok(text.split(',').map(str::parse).collect::<Result<Vec<u32>, _>>()?.len());
    }
    let mut bytes = STANDARD.decode(&*text)?;
    if text.starts_with("eJ") {
        ZlibDecoder::new(&std::mem::take(&mut bytes)[..]).read_to_end(&mut bytes)?;
    }
    let ids: Vec<u32> = bytes.as_chunks().0.iter().map(|&id| u32::from_le_bytes(id)).collect();
    Ok(std::hint::black_box(ids).len())
}

fn tmj(grid: &Grid) -> Result<Vec<u8>> {
    let size = format!(r#""width": {}, "height": {}"#, grid.width(), grid.height());
    Ok(format!(r#"{{"layers": [{{"type": "tilelayer", {size}, "data": [{}]}}]}}"#, csv(grid))
        .into())
}

fn decode_tmj(file: &[u8]) -> Result<usize> {
    #[derive(Default, serde::Deserialize)]
    #[serde(default)]
    struct Object {
        layers: Vec<Self>,
        data: Vec<u32>,
    }
    Ok(serde_json::from_slice::<Object>(file)?.layers[0].data.len())
}

fn xlsx(grid: &Grid) -> Result<Vec<u8>> {
    let cell = |x, y| format!("<c><v>{}</v></c>", u8::from(!grid.is_open(Point::new(x, y))));
    let row =
        |y| format!("<row>{}</row>", (0..grid.width()).map(|x| cell(x, y)).collect::<String>());
    let rows: String = (0..grid.height()).map(row).collect();
    let link = |kind, target| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="r" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/1.xml")),
        (
            "xl/workbook.xml",
            r#"<workbook><sheets><sheet name="A" r:id="r"/></sheets></workbook>"#.into(),
        ),
        ("xl/worksheets/1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ];
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default())?;
        zip.write_all(text.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

fn decode_xlsx(file: &[u8]) -> Result<usize> {
    Ok(Xlsx::new(Cursor::new(file))?.worksheet_range("A")?.used_cells().count())
}
