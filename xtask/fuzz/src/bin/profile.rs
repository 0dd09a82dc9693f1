//! The profile language. A profile that parses is then run on a small input, and checks its output.
#![no_main]

use mazeway_fuzz::{check_message, split};
use mazeway_profile::Profile;

const INPUTS: [&str; 5] = [
    "000\n010\n000\n",
    "2 3\nS.#\n..G\n",
    "2 2\n0 0\n0 1\n1 1 2 1\n",
    "1\n2\n1 1\n1 1\n",
    "2 2 1\n1 1 2 2\n1 2\n",
];

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (toml, answer) = split(data);
    let answer = String::from_utf8_lossy(answer.take_rest());
    let parsed = String::from_utf8_lossy(toml).parse::<Profile>();
    let Ok(profile) = parsed.inspect_err(check_message) else { return };
    for input in INPUTS.map(str::as_bytes) {
        let mut output = Vec::new();
        if profile.run(input, &mut output).is_ok() {
            for answer in [&String::from_utf8_lossy(&output), &answer] {
                profile.check(input, answer).expect("an input that can be solved can be checked");
            }
        }
    }
});
