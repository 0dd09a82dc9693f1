//! Query files.
#![no_main]

use mazeway_fuzz::{Trickle, check_message};
use mazeway_parse::Queries;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let items: Vec<_> = Queries::new(file, (4, 4)).collect();
    assert_eq!(Vec::from_iter(Queries::new(Trickle(file), (4, 4))), items);
    for item in items {
        match item {
            Ok(query) => assert!(query.agrees_with(query.length.map(|length| length.value))),
            Err(error) => check_message(&error),
        }
    }
});
