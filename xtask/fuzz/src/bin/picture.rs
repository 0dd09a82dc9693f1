//! Pictures, under any options, as pixels and as cells.
#![no_main]

use mazeway_fuzz::{check_reading, options, split};
use mazeway_parse::{Format, Options, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (file, mut choices) = split(data);
    let Ok(options) = options(&mut choices) else { return };
    for cells in [false, true] {
        let options = Options { format: Some(Format::Picture), cells, ..options.clone() };
        check_reading(&read(file, &options));
    }
});
