//! The profile language. A profile that parses is then run on a small input, and checks its output.
#![no_main]

use mazeway::{Problem, Solver};
use mazeway_fuzz::{check_message, split};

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
    let parsed = String::from_utf8_lossy(toml).parse::<Problem>();
    let Ok(problem) = parsed.inspect_err(check_message) else { return };
    let solver = Solver::new(problem).expect("a profile that parses is valid");
    for input in INPUTS.map(str::as_bytes) {
        let mut output = Vec::new();
        if solver.run(input, &mut output).is_ok() {
            for answer in [&String::from_utf8_lossy(&output), &answer] {
                solver.check(input, answer).expect("an input that can be solved can be checked");
            }
        }
    }
});
