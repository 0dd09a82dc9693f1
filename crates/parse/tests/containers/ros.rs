use std::{f64::consts::FRAC_PI_2, io::Cursor};

use image::{ImageFormat, RgbaImage};
use mazeway_parse::Input;

use super::*;

const YAML: &str = "# A room\nimage: \"a b.pgm\"\nresolution: 0.5\norigin:\n- 1\n- 2.0\n- 0\n\
    occupied_thresh: 0.65\nfree_thresh: 0.196\n";
const GREYS: &[u8] = b"P2 6 1 255 0 50 100 205 206 255\n";

fn open(yaml: &str, picture: &[u8], options: &Options) -> Result<Parsed, Error> {
    let picture = Cursor::new(picture.to_vec());
    let input = Input::from(yaml.as_bytes()).with_neighbour(|name| {
        assert_eq!(name, "a b.pgm");
        Ok(picture)
    });
    read(input, options)
}

#[test]
fn thresholds_negate_and_modes_apply() {
    let cases = [
        ("", "####.."),
        ("negate: true", ".#####"),
        ("free_thresh: 0.25", "####.."),
        ("free_thresh: 0.62", "##.#.."),
        ("mode: scale", "##.#.."),
        ("mode: scale\noccupied_thresh: 1", "#..#.."),
        ("mode: raw", "..####"),
    ];
    for (line, expected) in cases {
        assert_eq!(drawn(open(&format!("{YAML}{line}"), GREYS, &options())), expected, "{line}");
    }
    assert_eq!(drawn(open(YAML, GREYS, &Options { threshold: Some(100), ..options() })), "##....");
}

#[test]
fn transparency_and_the_savers_grey_are_unknown_space() {
    let pixels = [[255; 4], [255, 255, 255, 0], [0, 0, 90, 255], [205, 205, 205, 255]].concat();
    let mut png = Cursor::new(Vec::new());
    RgbaImage::from_raw(4, 1, pixels).unwrap().write_to(&mut png, ImageFormat::Png).unwrap();
    for line in ["mode: scale", "free_thresh: 0.25"] {
        assert_eq!(drawn(open(&format!("{YAML}{line}"), png.get_ref(), &options())), ".###");
    }
}

#[test]
fn a_streamed_picture_is_read_as_its_colours_are() {
    for width in [1, 63, 64, 65, 6000] {
        let greys: Vec<u8> = (0..3 * width).map(|at| (at * 41 % 256) as u8).collect();
        let pgm = [format!("P5 {width} 3 255\n").as_bytes(), &greys].concat();
        let colours = Vec::from_iter(greys.iter().flat_map(|&grey| [grey; 3]));
        let ppm = [format!("P6 {width} 3 255\n").as_bytes(), &colours].concat();
        for line in ["", "free_thresh: 0", "free_thresh: 0.5", "negate: 1", "mode: raw"] {
            let maze = |file| open(&format!("{YAML}{line}"), file, &options()).unwrap().maze;
            assert_eq!(maze(&pgm), maze(&ppm), "{width} {line}");
        }
        assert!(open(YAML, &pgm[..pgm.len() - 1], &options()).is_err());
    }
}

#[test]
fn the_frame_is_turned_about_its_origin() {
    let yaml = YAML.replace("- 0\n", &format!("- {FRAC_PI_2}\n"));
    let world = open(&yaml, GREYS, &options()).unwrap().world.unwrap();
    let [x, y] = world.to_metres(Point::new(4, 0));
    assert!((x - 0.75).abs() < 1e-9 && (y - 4.25).abs() < 1e-9, "{x} {y}");
    assert_eq!([[x, y], [1.25, y]].map(|at| world.to_cell(at)), [Some(Point::new(4, 0)), None]);
}

#[test]
fn a_map_that_lacks_something_says_what() {
    assert_refused(YAML, &options(), "needs the picture \"a b.pgm\"");
    assert_refused(YAML.replace("- 0\n", ""), &options(), "3 numbers for `origin`");
    assert_refused(YAML.replace("0.5", "0"), &options(), "above 0");
    assert!(drawn(open(YAML, b"P6 60000 60000 255 ", &options())).contains("limit"));
}
