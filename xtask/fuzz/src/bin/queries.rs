//! Query files.
#![no_main]

use mazeway_fuzz::{Trickle, check_message};
use mazeway_parse::Requests;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let items: Vec<_> = Requests::new(file, (4, 4)).map(|it| it.map_err(|bad| bad.error)).collect();
    let trickled = Requests::new(Trickle(file), (4, 4)).map(|it| it.map_err(|bad| bad.error));
    assert_eq!(Vec::from_iter(trickled), items);
    for item in items {
        match item {
            Ok(request) => assert!(
                request
                    .query()
                    .is_none_or(|query| query.agrees_with(query.length.map(|length| length.value)))
            ),
            Err(error) => check_message(&error),
        }
    }
});
