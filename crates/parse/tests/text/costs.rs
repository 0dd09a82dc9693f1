//! Costs, other symbols and the symbol of each cell.

use mazeway_grid::{Costs, Layer, Point, Setting};
use mazeway_parse::{Ends, Options, Others};

use crate::{drawn, naming, parse};

fn costs() -> Options {
    Options { costs: true, ends: Ends::Given, ..Options::default() }
}

fn with_cost(mut options: Options, costs: &[(&str, &str)]) -> Options {
    options.cost.extend(costs.iter().map(|&(symbol, cost)| (symbol.into(), cost.parse().unwrap())));
    options
}

/// The costs as `1 2/# 3`, or the error.
fn table(text: &str, options: &Options) -> String {
    let maze = match parse(text, options) {
        Ok(parsed) => parsed.maze,
        Err(error) => return error.to_string(),
    };
    let costs = maze.costs.as_ref().unwrap();
    let cell = |it| if maze.is_open(it) { costs.get(it).value().to_string() } else { "#".into() };
    let row = |y| (0..maze.width()).map(|x| cell(Point::new(x, y))).collect::<Vec<_>>().join(" ");
    (0..maze.height()).map(row).collect::<Vec<_>>().join("/")
}

#[test]
fn numbers_are_costs_in_every_format() {
    let cases = [
        ("134\n#92", "1 3 4/# 9 2"),
        ("S5.\n#9G", "1 5 1/# 9 1"),
        ("14\n28", "1 4/2 8"),
        ("1E5\n234", "1 1 5/2 3 4"),
        ("1 30 4\n-1 inf NaN", "1 30 4/# # #"),
        ("1 5 inf\n2 2 2", "1 5 #/2 2 2"),
        ("Terrain\n1,2.5,3e2\n-0.5,#,1.5E-1", "1 2.5 300/# # 0.15"),
        ("1;2,5;3\n4;5;6,25", "1 2.5 3/4 5 6.25"),
        ("1,5 2,5\n3 4,25", "1.5 2.5/3 4.25"),
        ("\"1,5\",2,3\n3,4,5", "1.5 2 3/3 4 5"),
        ("1.5\n-1\n20", "1.5/#/20"),
        ("1.000000000000000000e+00 2.500000000000000000e+00 inf\n", "1 2.5 #"),
        ("np.array([[1., 20.],\n [np.inf, .5]])", "1 20/# 0.5"),
        ("[[\"10\",\"20\"],[\"30\",\"40\"]]", "10 20/30 40"),
        ("[\"12\",\"3#\"]", "1 2/3 #"),
        ("+--+--+\n|S  12|\n+  +--+\n|3   G|\n+--+--+", "1 12/3 1"),
        ("2 3\n1 2 3\n4 5 6", "1 2 3/4 5 6"),
        ("2\n12\n34", "1 2/3 4"),
        ("5 7\n3 9\n1 1", "5 7/3 9/1 1"),
    ];
    for (text, expected) in cases {
        assert_eq!(table(text, &costs()), expected, "{text:?}");
    }
}

#[test]
fn costs_take_the_narrowest_type_and_stay_exact() {
    let read = |text| parse(text, &costs()).unwrap().maze.costs.unwrap();
    assert_eq!(*read("255 # 1.0"), Costs::Byte(Layer::new(3, vec![255, 1, 1])));
    assert_eq!(
        *read("9007199254740993 1 1"),
        Costs::Whole(Layer::new(3, vec![(1 << 53) + 1, 1, 1]))
    );
    assert_eq!(parse("00\n00", &Options::default()).unwrap().maze.costs, None);
}

#[test]
fn settings_override_a_numbers_value() {
    let walled = Options { wall: vec!["0".into(), "99".into()], ..costs() };
    assert_eq!(table("1 0.0 0e0\n99 -1 #", &walled), "1 # #/# # #");
    assert_eq!(table("120\n345", &walled), "1 2 #/3 4 5");
    assert_eq!(table("S,,\n,9,G", &with_cost(costs(), &[(" ", "2")])), "1 2 2/2 9 1");
    let named = with_cost(costs(), &[("0", "0"), ("2.5", "7"), ("-1", "3"), ("~", "0.5")]);
    assert_eq!(table("0 2.50 -1\n-2 ~ 4", &named), "0 7 3/# 0.5 4");
}

#[test]
fn symbols_have_costs_in_every_format() {
    let options = with_cost(Options::default(), &[("~", "5"), ("^", "2.5")]);
    let cases = [
        ("S~.\n#^G", "1 5 1/# 2.5 1"),
        ("S ~ .\n# ^ G", "1 5 1/# 2.5 1"),
        ("3,~,0\n1,^,4", "1 5 1/# 2.5 1"),
        ("S,~,\n#,^,G", "1 5 1/# 2.5 1"),
        ("  #####\n  #S~\n  #^ G#\n  #####", "# # # # #/# 1 5 1 1/# 2.5 1 1 #/# # # # #"),
        ("+-+-+\n|S ~|\n+ + +\n|^ G|\n+-+-+", "1 5/2.5 1"),
    ];
    for (text, expected) in cases {
        assert_eq!(table(text, &options), expected, "{text:?}");
    }
    let swamp = with_cost(Options::default(), &[("S", "3")]);
    assert_eq!(table("type octile\nheight 1\nwidth 4\nmap\n.ST.", &swamp), "1 3 # 1");
    assert!(with_cost(naming(["~", "", "", ""]), &[("~", "2")]).check().is_err());
}

#[test]
fn a_doubtful_cost_is_refused() {
    let cases = [
        ("1 2 3\n4 0 6", "line 2, column 3: a cost of 0"),
        ("1 2 3\n4 1e30 6", "line 2, column 3: this cost is too large"),
        ("1 2 3\n4 1e999 6", "too large"),
        ("1 2 3\n4 n/a 6", "line 2, column 3: unknown symbol \"n/a\""),
        ("1 2 3\n4 - 6", "unknown symbol \"-\""),
        ("1,2,3\n4,,6", "empty"),
        ("1e19 1e19 1e19", "too large to add up"),
        ("3 2\n1 2\n3 4\n5 6", "could be the size"),
        ("2 2 1 2 3 4", "could be the size"),
        ("+---+\n|2 3|\n+---+", "two costs"),
    ];
    for (text, mention) in cases {
        let error = table(text, &costs());
        assert!(error.contains(mention), "{text:?}: {error}");
    }
}

#[test]
fn unknown_symbols_suggest_costs_and_others() {
    let suggests = |text, setting| {
        let error = parse(text, &Options::default()).unwrap_err();
        error.help.iter().flat_map(|help| &help.settings).any(|pair| pair.0 == setting)
    };
    for text in ["1 1 3 1\n1 9 9 1\n1 4 1 1", "152\n971", "2.5,7\n8,6", "25 66 7\n8 9 22"] {
        assert!(suggests(text, Setting::Costs), "{text:?}");
    }
    assert!(suggests("S.~\n#.G", Setting::Cost) && suggests("S.~\n#.G", Setting::Others));
    assert!(!suggests("S.~\n#.G", Setting::Costs));
}

#[test]
fn others_replace_the_defaults() {
    let others = |others, symbols| Options { others: Some(others), ..naming(symbols) };
    assert_eq!(drawn("7,12,7\n7,7,7", &others(Others::Wall, ["", "7", "", ""])), "S#./..G");
    assert_eq!(drawn("7,3\n7,7", &others(Others::Wall, ["", "7", "", ""])), "S#/.G");
    assert_eq!(drawn("abc#\n#1XG", &others(Others::Open, ["#", "", "", ""])), "S..#/#..G");
    assert_eq!(
        drawn("The cave\nabc#\n#1XG", &others(Others::Open, ["#", "", "", ""])),
        "S..#/#..G"
    );
    let error = drawn("## ##\n.. ..", &others(Others::Wall, ["", ".", "", ""]));
    assert!(error.contains("unknown symbol \"..\""), "{error}");
    let tiles = others(Others::Wall, ["", "grass", "door", "chest"]);
    assert_eq!(drawn("rock,tree,lake\ndoor,grass,chest", &tiles), "###/S.G");
}

#[test]
fn each_cells_symbol_is_kept() {
    let options = Options {
        keep_symbols: true,
        also_open: vec!["a".into(), "A".into(), "12".into()],
        ends: Ends::Given,
        ..Options::default()
    };
    let symbols = |text, options: &Options| {
        let symbols = parse(text, options).unwrap().symbols.unwrap();
        symbols
            .cells
            .values()
            .iter()
            .map(|&it| &*symbols.legend[it as usize])
            .collect::<Vec<_>>()
            .join("|")
    };
    assert_eq!(symbols("S a .\n# A 12.0", &options), "S|a|.|#|A|12");
    let letters = Options { also_open: vec!["a".into()], ..options.clone() };
    assert_eq!(symbols("###\n#S\n# a", &letters), "#|#|#|#|S| |#| |a");
    assert_eq!(symbols("1e1 2.50 -1", &Options { costs: true, ..options.clone() }), "10|2.5|-1");

    let numbers: Vec<_> = (0..20_000).map(|number| number.to_string()).collect();
    let text: Vec<_> = numbers.chunks(100).map(|row| row.join(" ")).collect();
    let any = Options { others: Some(Others::Open), ..options };
    assert_eq!(symbols(&text.join("\n"), &any), numbers.join("|"));
}

#[test]
fn dashes_are_floor_only_among_hashes() {
    let read = |text| drawn(text, &Options::default());
    assert_eq!(read("s-#\n#-e"), "S.#/#.G");
    assert_eq!(read("Level one\n---\nS#G"), ".../S#G");
    assert_eq!(read("S - #\n# - G"), "S.#/#.G");
    assert!(read("S-.\n.-G").contains("cannot both"));
    assert!(read("S-X\nX-G").contains("only among"));
}
