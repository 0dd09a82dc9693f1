//! Well-known problems that are not built in, each written from the manual: solved, then checked.

use mazeway::{Solver, Verdict};

/// The answer, which must also pass the check, as it must not with a digit changed.
#[track_caller]
fn answer(keys: &str, input: &str) -> String {
    let solver = Solver::new(format!("version = 1\n{keys}").parse().unwrap()).unwrap();
    let mut output = Vec::new();
    solver.run(input.as_bytes(), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert_eq!(solver.check(input.as_bytes(), &output).unwrap(), Verdict::Accepted);
    let last_digit = output.rfind(|c: char| c.is_ascii_digit()).unwrap_or(0);
    let wrong = format!("{}77{}", &output[..last_digit], &output[last_digit + 1..]);
    assert_ne!(solver.check(input.as_bytes(), &wrong).unwrap(), Verdict::Accepted, "{wrong}");
    output.trim_end().into()
}

#[test]
fn the_largest_island_and_the_cells_that_cannot_reach_the_edge() {
    let input = "input = { fields = 'grid', wall = 0, open = 1 }";
    let grid = "grid = [[1,0,0,0],[0,1,1,0],[0,0,1,0],[0,0,0,1]]";
    let sizes = "search.question = 'regions'\noutput.answer = '{largest} {smallest}: {sizes}'";
    let keys =
        format!("{input}\n{sizes}\noutput.size_order = 'reading'\noutput.list_separator = ','");
    assert_eq!(answer(&keys, grid), "3 1: 1,3,1");
    let enclaves =
        "search = { question = 'reach', start = 'edge' }\noutput.answer = '{floor-number}'";
    assert_eq!(answer(&format!("{input}\n{enclaves}"), grid), "3");
}

#[test]
fn regions_of_equal_symbols() {
    let keys = "input = { fields = 'size grid', cell = 'character' }\nsearch.question = 'regions'
        rules = { cells = [{ symbols = ['R', 'G', 'B'] }], neighbours = 'same' }";
    assert_eq!(answer(keys, "3\nRRB\nGRB\nGGR\n"), "4");
}

#[test]
fn distances_with_walls_apart_from_cells_out_of_reach() {
    let keys = "input = { fields = 'rows cols grid', wall = 0, open = 1, start_mark = 2 }
        search.question = 'distances'\noutput.wall = 0";
    assert_eq!(answer(keys, "2 4\n2 1 0 1\n1 1 0 1\n"), "0 1 0 -1\n1 2 0 -1");
}

#[test]
fn ripening_through_levels() {
    let keys = "search.question = 'farthest'\noutput.none = -1
        input = { fields = 'cols rows levels grid', wall = -1, open = 0, start_mark = 1, many_marks = true }";
    assert_eq!(answer(keys, "2 2 2\n1 0\n-1 -1\n0 0\n-1 0\n"), "3");
}

#[test]
fn a_named_number_after_a_literal_limits_the_walls() {
    let keys = "input = { fields = 'grid $k', wall = 1, open = 0 }
        rules.counters.walls = { max = '$k', spent_on = 'walls' }\noutput = { answer = '{steps}', none = -1 }";
    let steps = |k| answer(keys, &format!("grid = [[0,1,1],[1,1,1],[1,0,0]], k = {k}"));
    assert_eq!([steps(1), steps(2)], ["-1", "4"]);
}

#[test]
fn paths_that_only_go_downhill() {
    let keys = "input.fields = 'rows cols grid'\nsearch.question = 'count-paths'
        rules = { cells = [{ symbols = '0-10000' }], max_rise = -1 }";
    assert_eq!(answer(keys, "2 3\n90 80 70\n85 60 50\n"), "3");
}

#[test]
fn an_answer_for_each_pair_of_ends() {
    let keys = "input.fields = 'rows cols grid count pairs'\noutput.answer = '{steps} {moves}'";
    assert_eq!(answer(keys, "2 4\n..#.\n..#.\n3\n1 1 2 2\n1 1 1 4\n2 4 1 4\n"), "2 DR\n-1\n1 U");
}

#[test]
fn from_any_cell_of_the_top_to_any_of_the_bottom() {
    let keys = "input = { fields = 'rows cols grid', costs = true }\noutput.answer = '{cost}'
        search = { start = 'top', goal = 'bottom' }\nrules = { moves = [{ to = 'D,DL,DR' }], count_start = true }";
    assert_eq!(answer(keys, "3 3\n2 1 3\n6 5 4\n7 8 9\n"), "13");
}

#[test]
fn the_grid_with_its_path_painted() {
    let keys = "input = { fields = 'grid', start_mark = 'S', goal_mark = 'G' }
        output = { answer = '{grid}', paint = '*' }";
    assert_eq!(answer(keys, "S.#\n#..\n#.G\n"), "S*#\n#*.\n#*G");
    let solver = mazeway::Solver::new(format!("version = 1\n{keys}").parse().unwrap()).unwrap();
    let passes = |answer| {
        solver.check(&b"S.#\n#..\n#.G\n"[..], answer).unwrap() == mazeway::Verdict::Accepted
    };
    assert!(passes("S*#\n#*.\n#*G") && passes("S*#\n#**\n#.G"));
    assert!(!passes("S*#\n#**\n#*G") && !passes("S*#\n#*.\n#.G") && !passes("S**\n#.*\n#.G"));
}

#[test]
fn keys_on_ice_and_costs_with_portals() {
    let keys = |cells| format!("rules.cells = [{cells}]\noutput.answer = '{{moves}} {{cost}}'");
    let ice = "{ symbols = '~', ice = true }, { symbols = 'k', key = true }, { symbols = 'K', door = true }";
    assert!(answer(&keys(ice), "k~~S~~KG\n").starts_with("LRRR "));
    let portal =
        "{ symbols = 'x', portal = 'forced', portal_cost = 2 }, { symbols = '^', cost = 9 }";
    assert_eq!(answer(&keys(portal), "Sx^^xG\n"), "RR 4");
}

#[test]
fn a_mistake_in_the_rules_points_at_its_key() {
    for (keys, line) in [
        ("[rules]\nwrap = true\nmax_cost = '$t'", 4),
        ("[[rules.cells]]\nsymbols = 'a'\n[[rules.cells]]\nsymbols = 'b'\nrefills = 'fuel'", 6),
        ("[rules]\n\nmoves = [{ to = 'bishop' }]", 4),
        ("[output]\nanswer = '{path+1}'", 3),
    ] {
        let error = format!("version = 1\n{keys}").parse::<mazeway::Problem>().unwrap_err();
        assert_eq!(error.location.as_ref().map(|at| at.line), Some(line), "{error}");
    }
}

#[test]
fn more_symbols_than_a_byte_holds() {
    let keys = "input.fields = 'grid'\nrules.max_rise = 1\nrules.cells = [{ symbols = '0-299' }]
        output.answer = '{steps}'";
    let row = Vec::from_iter((0..300).map(|height: u32| height.to_string())).join(" ");
    assert_eq!(answer(keys, &row), "299");
}
