//! Text mazes, judges' layouts and cases, under any options.
#![no_main]

use mazeway_fuzz::{Trickle, check_reading, options, split};
use mazeway_parse::{Error, cases};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (file, mut choices) = split(data);
    let Ok(options) = options(&mut choices) else { return };
    let mut trickled = cases(Trickle(file), &options);
    for case in cases(file, &options).take(8) {
        check_reading(&case);
        // How much of a line an error quotes depends on what has been read.
        let message = |error: Error| error.message;
        assert_eq!(trickled.next().map(|case| case.map_err(message)), Some(case.map_err(message)));
    }
});
