//! The profile language: what it refuses, and the keys that no built-in profile uses.

use mazeway::{BuiltIn, Outcome, Problem, Solver, Verdict};

fn profile(keys: &str) -> Solver {
    Solver::new(format!("version = 1\n{keys}").parse().unwrap()).unwrap()
}

fn answer(profile: &Solver, input: &str) -> String {
    let mut output = Vec::new();
    assert_eq!(profile.run(input.as_bytes(), &mut output).unwrap(), Outcome::Answered);
    String::from_utf8(output).unwrap()
}

fn passes(profile: &Solver, input: &str, answer: &str) -> bool {
    profile.check(input.as_bytes(), answer).unwrap() == Verdict::Accepted
}

#[test]
fn every_file_in_the_folder_is_built_in_and_has_a_title() {
    let folder =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../profile/profiles")).unwrap();
    for path in folder.map(|entry| entry.unwrap().path()) {
        let built_in = BuiltIn::find(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        assert!(!built_in.problem().title.is_empty());
    }
}

#[test]
fn a_wrong_profile_names_its_line_and_what_is_allowed() {
    let wrong = [
        "",
        "version = 2\nnovelty = true",
        "version = 1\n[inputs]",
        "version = 1\nfields = 'grid'",
        "version = 1\n[input]\nwalls = '#'",
        "version = 1\n[input]\nwall = #",
        "version = 1\n[input]\nwall = ['#', '']",
        "version = 1\n[input]\nfields = 'rows columns grid'",
        "version = 1\n[input]\nfields = 'rows grid'",
        "version = 1\n[input]\nbase = 2",
        "version = 1\n[search]\nquestion = 'length'",
        "version = 1\n[search]\nmoves = 6",
        "version = 1\n[search]\norder = 'D,D,L,U'",
        "version = 1\n[output]\nanswer = '{length}'",
        "version = 1\n[output]\nanswer = '{number}'",
        "version = 1\n[output]\nnone = '{steps}'",
        "version = 1\n[output]\ncell = '{x} {y}'",
        "version = 1\n[output]\nletters = { N = 'U' }",
        "version = 1\n[output]\nletters = { U = 'D' }",
        "version = 1\n[output]\nblocked_status = 3",
        "version = 1\n\"\\u001b[2J\" = 1",
    ];
    let said = wrong.map(|toml| toml.parse::<Problem>().unwrap_err().to_string());
    insta::assert_snapshot!(said.join("\n\n"));
}

#[test]
fn a_profile_may_leave_the_input_to_detection() {
    assert_eq!(answer(&profile(""), "S.\n#G\n"), "1 1\n1 2\n2 2\n");
    assert_eq!(answer(&profile("search.question = 'reach'"), "S.#.\n"), "2\n");
    assert_eq!(answer(&profile("search.question = 'reach'"), "..#.\n"), "2\n");
}

#[test]
fn a_count_of_no_paths_may_have_its_own_text() {
    let counting = profile("search.question = 'count-shortest'\noutput.none = 'none'");
    assert_eq!([answer(&counting, "00\n00\n"), answer(&counting, "010\n")], ["2\n", "none\n"]);
    assert!(passes(&counting, "010\n", "none") && !passes(&counting, "010\n", "0"));
}

#[test]
fn accept_decides_which_paths_pass() {
    let judged = |keys| {
        let profile = profile(&format!("output.answer = '{{moves}}'\n{keys}"));
        ["DRR", "RRD", "DRURD", "RLDRR"].map(|moves| passes(&profile, "000\n000\n", moves))
    };
    assert_eq!(judged("search.accept = 'exact'"), [true, false, false, false]);
    assert_eq!(judged(""), [true, true, false, false]);
    assert_eq!(judged("search.accept = 'simple'"), [true, true, true, false]);
}

#[test]
fn a_backwards_path_can_be_fixed() {
    let keys = "output = { answer = '{moves}', reverse = true }\nsearch.accept = 'exact'";
    assert_eq!(answer(&profile(keys), "00\n00\n"), "LU\n");
    assert_eq!(["LU", "UL"].map(|moves| passes(&profile(keys), "00\n00\n", moves)), [true, false]);
}

#[test]
fn an_octile_cost_may_have_more_decimals() {
    let octile = profile("search.moves = 'octile'\noutput.answer = '{cost}'");
    let judged = ["1.414214", "1.41421356", "1.41"].map(|cost| passes(&octile, "00\n00\n", cost));
    assert_eq!(judged, [true, true, false]);
}

#[test]
fn paths_of_several_cases_are_told_apart() {
    let several = profile("input = { fields = 'size grid', cases = 'until-end' }");
    let input = "2\n00\n00\n2\n00\n00\n";
    assert!(passes(&several, input, "1 1\n1 2\n2 2\n1 1\n2 1\n2 2\n"));
    assert!(!passes(&several, input, "1 1\n1 2\n2 2\n"));
}

#[test]
fn a_path_of_no_moves_may_be_an_empty_line() {
    let (rat, input) = (
        Solver::new(BuiltIn::find("gfg-rat").unwrap().problem()).unwrap(),
        "2\n1\n1\n2\n1 1 0 1\n",
    );
    assert_eq!(answer(&rat, input), "\nRD\n");
    assert!(passes(&rat, input, "\nRD\n") && !passes(&rat, input, "RD\nRD\n"));
}

#[test]
fn an_end_at_the_edge_of_the_numbers_is_outside_the_maze() {
    let profile = profile("input.fields = 'size grid start goal'");
    for start in ["0 0", "4294967295 4294967295", "4294967296 1"] {
        let error = profile.run(format!("1\n0\n{start} 1 1\n").as_bytes(), Vec::new()).unwrap_err();
        assert!(error.to_string().contains("outside"), "{start}: {error}");
    }
}

#[test]
fn a_key_that_is_not_ascii_is_an_error_on_its_line() {
    let text = "version = 1\ntitle = '\u{FFFD}\u{FFFD}'\n[input]\n§§ = 'col-row'\n";
    let error = text.parse::<Problem>().unwrap_err().to_string();
    assert!(error.contains("line 4"), "{error}");
}
