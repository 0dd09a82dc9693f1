use std::io::{Cursor, Write};

use mazeway_parse::Format;
use zip::{ZipWriter, write::SimpleFileOptions};

use super::*;

fn zip(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A workbook whose sheets are given as CSV, and are called `Sheet 1` and so on.
fn workbook(sheets: &[&str]) -> Vec<u8> {
    let cell = |x: u8, y: usize, text: &str| match (x as char, text.parse::<f64>()) {
        (x, _) if text.is_empty() => format!("<c r=\"{x}{y}\" s=\"0\"/>"),
        (x, Ok(_)) => format!("<c r=\"{x}{y}\"><v>{text}</v></c>"),
        (x, _) => format!("<c r=\"{x}{y}\" t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    let row = |(y, line): (usize, &str)| {
        let cells: String =
            (b'A'..).zip(line.split(',')).map(|(x, text)| cell(x, y, text)).collect();
        format!("<row r=\"{y}\">{cells}</row>")
    };
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let (mut parts, mut names, mut links) = (Vec::new(), String::new(), String::new());
    for (n, csv) in (1..).zip(sheets) {
        let rows: String = (1..).zip(csv.lines()).map(row).collect();
        parts.push((
            format!("xl/worksheets/{n}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
        names += &format!("<sheet name=\"Sheet {n}\" r:id=\"r{n}\"/>");
        links += &format!(
            "<Relationship Id=\"r{n}\" Type=\"{kind}/worksheet\" Target=\"worksheets/{n}.xml\"/>"
        );
    }
    let root = format!(
        "<Relationship Id=\"r\" Type=\"{kind}/officeDocument\" Target=\"xl/workbook.xml\"/>"
    );
    parts.push(("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")));
    parts.push((
        "xl/_rels/workbook.xml.rels".into(),
        format!("<Relationships>{links}</Relationships>"),
    ));
    parts
        .push(("xl/workbook.xml".into(), format!("<workbook><sheets>{names}</sheets></workbook>")));
    zip(&parts)
}

#[test]
fn a_sheet_is_read_as_its_csv_is() {
    let costs = Options { costs: true, ..options() };
    let sheets = [
        ("Week 1,,,\n,,,\n,S,1,0\n,0,0,G", options()),
        ("#,,#\n#,S,#\n,,G", options()),
        ("2,3,\n0,1,0\n0,0,0", options()),
        ("1,0.1,#\n-1,300,1e-7", costs),
    ];
    for (csv, options) in sheets {
        let mut expected = read(csv.as_bytes(), &options).unwrap();
        expected.reading.format = Format::Xlsx;
        assert_eq!(read(&workbook(&[csv])[..], &options), Ok(expected));
    }
}

#[test]
fn a_sheet_must_be_picked_if_several_have_values() {
    assert_eq!(drawn(read(&workbook(&[",", "0,1"])[..], &options())), ".#");
    let two = workbook(&["1,0", "0,1"]);
    assert_refused(&two, &options(), "2 sheets: 1 \"Sheet 1\", 2 \"Sheet 2\"");
    assert_eq!(
        drawn(read(&two[..], &Options { layer: Some("Sheet 2".into()), ..options() })),
        ".#"
    );
    assert_refused(workbook(&[",,"]), &options(), "colours and borders");
}

#[test]
fn a_sheet_is_not_unpacked_beyond_its_stated_size_or_the_limit() {
    let file = workbook(&[&"0,1\n".repeat(500)]);
    let entry = file.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (size, mention) in [(1u32 << 31, "too large"), (100, "larger than")] {
        let mut file = file.clone();
        for at in [22, entry + 24] {
            file[at..][..4].copy_from_slice(&size.to_le_bytes());
        }
        assert_refused(file, &options(), mention);
    }
}

#[test]
fn other_zip_files_are_named() {
    for (name, mention) in
        [("word/document.xml", ".docx"), ("maze.npy", ".npz"), ("maze.txt", "zip archive")]
    {
        assert_refused(zip(&[(name.into(), "0".into())]), &options(), mention);
    }
}
