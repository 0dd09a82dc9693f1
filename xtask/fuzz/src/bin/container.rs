//! The files of other tools, under any options. Drawn walls are among the text target's formats.
#![no_main]

use std::io::Cursor;

use mazeway_fuzz::{check_reading, options, split};
use mazeway_parse::{Format, Input, Options, read};

const PICTURE: &[u8] = include_bytes!("../../../../fixtures/forms/room.pgm");
const YAML: &[u8] = include_bytes!("../../../../fixtures/forms/room.yaml");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    use Format::{Hex, Maz, Npy, Num, Ros, Tiled, Xlsx};
    let (file, mut choices) = split(data);
    let Ok(options) = options(&mut choices) else { return };
    for format in [Hex, Num, Maz, Npy, Xlsx, Tiled, Ros] {
        let input = Input::from(file).with_neighbour(|_| Ok(PICTURE));
        check_reading(&read(input, &Options { format: Some(format), ..options.clone() }));
    }
    // The file is also the picture of a ROS map.
    let picture = Cursor::new(file.to_vec());
    check_reading(&read(Input::from(YAML).with_neighbour(|_| Ok(picture)), &options));
});
