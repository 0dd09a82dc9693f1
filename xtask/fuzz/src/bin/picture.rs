//! Pictures, under any options.
#![no_main]

use mazeway_fuzz::{check_reading, options, split};
use mazeway_parse::{Format, Options, read};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (file, mut choices) = split(data);
    let Ok(options) = options(&mut choices) else { return };
    check_reading(&read(file, &Options { format: Some(Format::Picture), ..options }));
});
