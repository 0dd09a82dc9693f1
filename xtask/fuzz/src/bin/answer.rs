//! The answer reader and the judge: the right answer to each built-in problem, with any part replaced.
#![no_main]

use std::{fs, path::Path, sync::LazyLock};

use mazeway::{BuiltIn, Problem, Solver, Verdict};
use mazeway_fuzz::check_message;

/// Each profile, with its fixture and the right answer.
static PROBLEMS: LazyLock<Vec<(Solver, Vec<u8>, Vec<u8>)>> = LazyLock::new(|| {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures");
    let built_in = BuiltIn::ALL.iter().map(|built_in| {
        let read = |folder| fs::read(fixtures.join(format!("{folder}/{}.txt", built_in.name)));
        (built_in.problem(), read("judges").or_else(|_| read("reference")).unwrap())
    });
    let plain = (Problem::default(), b"S..\n.#.\n..G\n".into());
    let solved = built_in.chain([plain]).map(|(problem, input)| {
        let (solver, mut answer) = (Solver::new(problem).unwrap(), Vec::new());
        solver.run(&input[..], &mut answer).unwrap();
        (solver, input, answer)
    });
    solved.collect()
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let &[problem, from, length, ref replacement @ ..] = data else { return };
    let (solver, input, right) = &PROBLEMS[usize::from(problem) % PROBLEMS.len()];
    let (before, rest) = right.split_at(usize::from(from) % (right.len() + 1));
    let answer = [before, replacement, rest.get(length.into()..).unwrap_or_default()].concat();
    match solver.check(&input[..], &String::from_utf8_lossy(&answer)).unwrap() {
        Verdict::Accepted => {}
        Verdict::Rejected(why) => {
            check_message(&why);
            assert!(answer != *right, "the right answer is rejected: {why}");
        }
    }
});
