//! Query files.
#![no_main]

use mazeway_fuzz::{Trickle, check_message};
use mazeway_parse::queries;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let read = queries(file, (4, 4)).inspect_err(check_message).map_err(|error| error.cause);
    assert_eq!(queries(Trickle(file), (4, 4)).map_err(|error| error.cause), read);
    for query in read.into_iter().flatten() {
        assert!(query.agrees_with(query.length.map(|length| length.value)), "{query:?}");
    }
});
