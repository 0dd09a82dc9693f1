use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    read::{GzEncoder, ZlibEncoder},
};
use mazeway_parse::Others;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use super::*;

/// Tile 7 is floor, whichever way it is flipped.
const TILES: [u32; 6] = [7, 9, 0xF000_0007, 0, 0x8000_0007, 7];

fn floor(layer: Option<&str>) -> Options {
    Options {
        open: vec!["7".into()],
        others: Some(Others::Wall),
        layer: layer.map(String::from),
        ..options()
    }
}

fn tmx(attributes: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map tilewidth=\"8\" {attributes}><tileset source=\"a.tsx\"/>{body}</map>"
    )
}

fn layer(name: &str, data: &str) -> String {
    format!(
        "<layer name=\"{name}\" width=\"3\" height=\"2\"><properties><property/></properties><data {data}</data></layer>"
    )
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => _ = ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut out),
        "gzip" => _ = GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut out),
        "zstd" => out = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => out = bytes.to_vec(),
    }
    STANDARD.encode(out)
}

#[test]
fn every_encoding_gives_the_same_grid() {
    let json = |data: String| {
        format!(r#"{{"layers": [{{"type": "tilelayer", "width": 3, "height": 2, {data}}}]}}"#)
    };
    let csv = TILES.map(|id| id.to_string()).join(",\n");
    let elements =
        TILES.map(|id| if id == 0 { "<tile/>".into() } else { format!("<tile gid=\"{id}\"/>") });
    let mut files = vec![
        tmx("", &layer("a", &format!("encoding=\"csv\">{csv}"))),
        tmx("", &layer("a", &format!(">{}", elements.join("\n")))),
        json(format!("\"data\": [{csv}]")),
        tmx("orientation=\"isometric\"", &layer("a", &format!("encoding=\"csv\">{csv}"))),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(compression, &TILES.map(u32::to_le_bytes).concat());
        files.push(tmx(
            "",
            &layer("a", &format!("encoding=\"base64\" compression=\"{compression}\">\n {data}\n")),
        ));
        let data = data.replace('/', "\\/");
        files.push(json(format!(r#""compression": "{compression}", "data": "{data}""#)));
    }
    for file in files {
        assert_eq!(drawn(read(file.as_bytes(), &floor(None))), ".#./#..", "{file}");
    }
}

#[test]
fn a_layer_is_picked_by_name_or_number_and_may_be_in_a_group() {
    let layers = [("Ground", "7,7,7,7,7,7"), ("A &amp; B", "7,1,1,1,1,7")];
    let [first, second] =
        layers.map(|(name, tiles)| layer(name, &format!("encoding=\"csv\">{tiles}")));
    let file = tmx(
        "",
        &format!(
            "{first}<objectgroup><object/></objectgroup><group><group>{second}</group></group>"
        ),
    );
    for name in ["A & B", "2"] {
        assert_eq!(drawn(read(file.as_bytes(), &floor(Some(name)))), ".##/##.");
    }
    assert_refused(&file, &floor(None), "2 tile layers: 1 \"Ground\", 2 \"A & B\"");
    assert_refused(&file, &floor(Some("3")), "no tile layer is called \"3\"");
}

#[test]
fn an_infinite_map_is_the_rectangle_round_its_tiles() {
    let chunks = [(-2, -2, "0,0,0,7"), (0, 0, "9,7,0,0")];
    let xml = chunks.map(|(x, y, tiles)| {
        format!(r#"<chunk x="{x}" y="{y}" width="2" height="2">{tiles}</chunk>"#)
    });
    let json = chunks.map(|(x, y, tiles)| {
        format!(r#"{{"x": {x}, "y": {y}, "width": 2, "height": 2, "data": [{tiles}]}}"#)
    });
    let files = [
        tmx("infinite=\"1\"", &layer("a", &format!("encoding=\"csv\">{}", xml.join("\n")))),
        format!(
            r#"{{"infinite": true, "layers": [{{"layers": [{{"type": "tilelayer", "chunks": [{}]}}]}}]}}"#,
            json.join(",")
        ),
    ];
    for file in files {
        assert_eq!(drawn(read(file.as_bytes(), &floor(None))), ".##/##.");
        assert_refused(file.replace("-2", "-2000000000"), &floor(None), "too large");
    }
}

#[test]
fn a_map_with_no_single_reading_or_too_many_tiles_is_refused() {
    let csv = |tiles| layer("a", &format!("encoding=\"csv\">{tiles}"));
    let zeros = packed("zlib", &vec![0; 1 << 20]);
    let files = [
        (tmx("orientation=\"hexagonal\"", ""), "\"hexagonal\""),
        (tmx("", &csv("3,3,1,1,4,4")), "tile 3 appears 2 times"),
        (tmx("", "<objectgroup/>"), "no tile layer"),
        (tmx("", &csv("0,0,1,2,3,9")), "if every tile is a wall"),
        (tmx("", &csv("0,0")), "fewer tiles"),
        (tmx("", &csv("0,0")).replace("width=\"3\"", "width=\"4000000000\""), "too large"),
        (
            tmx("", &layer("a", &format!("encoding=\"base64\" compression=\"zlib\">{zeros}"))),
            "more tiles",
        ),
    ];
    for (file, mention) in files {
        assert_refused(file, &options(), mention);
    }
}
