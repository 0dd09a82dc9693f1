//! One maze, written in every way that people write it.

use mazeway_parse::{Format, Header, Options, read};

use crate::{draw, drawn, naming, parse};

#[track_caller]
fn all_read_as(expected: &str, format: Format, texts: &[&str]) {
    for text in texts {
        let parsed = parse(text, &Options::default()).unwrap_or_else(|e| panic!("{text:?}: {e}"));
        assert_eq!(
            (draw(&parsed.maze).as_str(), parsed.reading.format),
            (expected, format),
            "{text:?}"
        );
    }
}

/// The text as editors, terminals and chats hand it back.
fn resaved(text: &str) -> Vec<Vec<u8>> {
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| [before, line, after].concat()).collect()
    };
    let texts: [String; 14] = [
        each_line("", "\r\n"),
        each_line("", "\r"),
        each_line("", "\n\n"),
        each_line("", "\r\r\n"),
        each_line("", " \n"),
        each_line("   ", "\n"),
        each_line("\t", "\n"),
        text.trim_end().into(),
        text.replace(' ', "\u{A0}"),
        format!("\u{FEFF}{text}"),
        format!("\n \n{text}\n  \n\n"),
        format!("Maze of the week\n================\n\n{text}"),
        format!("# Level 2 (easy)\n{text}"),
        format!("```text\n{text}```\n"),
    ];
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
    };
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn saving_a_file_again_changes_nothing() {
    let texts = [
        "01000\n01010\n00010\n",
        "3 5\n0 1 0 0 0\n0 1 0 1 0\n0 0 0 1 0\n",
        "0,1,0,0,0\n0,1,0,1,0\n0,0,0,1,0\n",
        "S#...\n.#.#.\n...#G\n",
        "# #####\n#     #\n# ### #\n#   #\n#######\n",
        "# # # # #\n# S   G #\n# # # # #\n",
        "S#  \n    \n ##G\n",
        "[[0, 1, 0],\n [0, 0, 0]]\n",
        "+  +--+\n|  |  |\n+  +  +\n|\n+--+--+\n",
        "type octile\nheight 2\nwidth 3\nmap\n.T.\n...\n",
    ];
    for text in texts {
        let clean = parse(text, &Options::default()).unwrap().maze;
        for bytes in resaved(text) {
            let maze = read(&bytes[..], &Options::default()).map(|parsed| parsed.maze);
            assert_eq!(maze.as_ref(), Ok(&clean), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn a_title_may_hold_symbols() {
    for title in [
        "Maze 1",
        "Maze 4 x 4",
        "A maze, small",
        "Sample 10x10",
        "10x10 maze",
        "### Maze",
        "Maze1",
        "BFS",
        "DFS",
        "EASY",
    ] {
        for maze in
            ["0100000\n0000000", "0 1 0 0\n0 0 0 0", "#######\n#S  G #\n#######", "S   #\n #  G"]
        {
            let parsed = parse(&format!("{title}\n{maze}"), &Options::default());
            assert_eq!(parsed.map(|parsed| parsed.reading.title), Ok(Some(title.into())), "{maze}");
        }
    }
}

#[test]
fn separated_cells() {
    let texts = [
        "0  1  0\n0  0  0",
        "0\t1\t0\n0\t0\t0",
        "0, 1, 0,\n0, 0, 0,",
        "sep=;\n0;1;0\n0;0;0\n;;\n;;\n",
        "Maze,,\n,,\n0,1,0\n0,0,0",
        ",,,\n,0,1,0\n,0,0,0",
        "\"0\",\"1\",\"0\",\"\"\n\"0\",\"0\",\"0\",\"\"",
        "0.0 1.000e+00 0.\n0.0 0.0 0.0",
        "0,0;1,0;0,0\n0,0;0,0;0,0",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,FALSE",
        "S  #  .\n.  .  G",
        "S,X,\n,,G",
        "2,3,\n0,1,0\n0,0,0",
    ];
    all_read_as("S#./..G", Format::Separated, &texts);
}

#[test]
fn characters() {
    all_read_as("S#./..G", Format::Characters, &["s█O\nOOg", "A*\n  B", ".%.\n..."]);
    all_read_as(
        "S#G/.../###",
        Format::Characters,
        &["S#G\n   \n###", "m = \"\"\"\nS#G\n   \n###\n\"\"\""],
    );
    all_read_as("#S###/#...#/###G#", Format::Characters, &["1S111\n1   1\n111G1"]);
    all_read_as("#####/#S.G#/#####", Format::Characters, &["%%%%%\n%P .%\n%%%%%"]);
}

#[test]
fn array_literals() {
    let texts = [
        "/*\n * A maze [2][3]\n */\nint maze[2][3] = { // rows\n {0,1,0}, /* [1] */\n {0,0,0},\n};",
        "int[][] m = new int[][]{\n new int[]{0,1,0},\n new int[] {0,0,0}};",
        "maze = ((0,1,0),\n (0,0,0))",
        "import numpy as np\nm = np.array([\n [0,1,0], # top\n [0,0,0]\n], dtype=np.uint8)",
        "array(['S#.', '..G'], dtype='<U3')",
        "char m[2][4] = {\"S# \", \"  G\"};",
        "[['S','#',' '],[' ',' ','G']]",
        "[[S, #, .], [., ., G]]",
        "let m: [[u8; 3]; 2] = [[0,1,0],[0,0,0]];",
        "let m = vec![vec![0,1,0], vec![0,0,0]];",
        "val m = listOf(listOf(0,1,0), listOf(0,0,0))",
        "grid := [][]int{{0,1,0},{0,0,0}}",
        "[0, 1, 0]\n[0, 0, 0]",
        "[0 1 0; 0 0 0]",
        "int m[2][3] = {0,1,0,0,0,0};",
        "int m[2][3] = {0,1,\n0,0,\n0,0};",
        "maze = [list(\"S#.\"),\n list(\"..G\")]",
        "[[0. 1. 0.]\n [0. 0. 0.]]",
        "[[False  True False]\n [False False False]]",
        "{\"maze\": [[false,true,false],[false,false,false]]}",
    ];
    all_read_as("S#./..G", Format::Array, &texts);
}

#[test]
fn posts_and_walls() {
    let texts = [
        "+-+-+\n|S|G|\n+ + +\n|   |\n+-+-+",
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o",
        "+--+-----+\n|S |   G |\n|  |     |\n+  +     +\n|        |\n+--+-----+",
        "+ - + - +\n| S | G |\n+   +   +\n|       |\n+ - + - +",
        "+--+--+\n|S |G |\n|  +  |\n|     |\n+-----+",
    ];
    all_read_as("#####/#S#G#/#.#.#/#...#/#####", Format::Walls, &texts);
    all_read_as(
        "#####/.S.G./#####",
        Format::Walls,
        &["+--+--+\n\n+--+--+", "+--+--+\nS     G\n+--+--+"],
    );
}

#[test]
fn moving_ai_maps() {
    all_read_as("S##/..G", Format::Map, &["type octile\nheight 2\nwidth 3\nmap\n.@T\nGS.\n"]);
}

#[test]
fn the_rows_tell_a_header_from_a_row_and_its_order() {
    let cases = [
        ("2\n01\n00", Header::Size, "S#/.G"),
        ("2 3\n010\n000", Header::RowsCols, "S#./..G"),
        ("3 2\n010\n000", Header::WidthHeight, "S#./..G"),
        ("2 2 0 1 0 0", Header::RowsCols, "S#/.G"),
        ("1 1\n0", Header::RowsCols, "S"),
        ("3 4\n#  #\n#  #\n#  #", Header::RowsCols, "#SS#/#..#/#GG#"),
        ("3 3\nS #\n   \n# G", Header::RowsCols, "S.#/.../#.G"),
        ("3 3\nS #\n\n# G", Header::RowsCols, "S.#/.../#.G"),
        ("3\n2\n0 1 0\n0 0 0", Header::WidthHeight, "S#./..G"),
        ("2\n3\n010\n000", Header::RowsCols, "S#./..G"),
        ("3\n100\n000\n304", Header::Size, "#../.../S.G"),
        ("3 4\n0 0", Header::None, "SG/.."),
        ("3\n0\n4", Header::None, "S/./G"),
        ("31\n04", Header::None, "S#/.G"),
    ];
    for (text, header, expected) in cases {
        let parsed = parse(text, &Options::default()).unwrap();
        assert_eq!(
            (parsed.reading.header, draw(&parsed.maze).as_str()),
            (header, expected),
            "{text:?}"
        );
    }
}

#[test]
fn naming_one_symbol_settles_the_other() {
    let cases = [
        ("101\n111", ["0", "", "", ""]),
        ("1 0 1\n1 1 1", ["", "1", "", ""]),
        ("cWc\nccc", ["W", "", "", ""]),
        ("0 -1 0\n0 0 0", ["-1", "", "", ""]),
        ("path wall path\npath path path", ["wall", "", "", ""]),
        ("[[True, False, True], [True, True, True]]", ["False", "", "", ""]),
        ("@#.\n..X", ["", "", "@", "X"]),
    ];
    for (text, symbols) in cases {
        assert_eq!(drawn(text, &naming(symbols)), "S#./..G", "{text:?}");
    }
}

#[test]
fn the_other_of_two_symbols_is_no_marker() {
    for symbols in [["", "W", "", ""], ["B", "", "", ""]] {
        assert_eq!(drawn("WBB\nWWW", &naming(symbols)), "S##/..G");
    }
    assert_eq!(drawn(" 00\n0 0\n0  ", &naming(["0", "", "", ""])), "S##/#.#/#.G");
    assert_eq!(drawn("PWW\nPPP", &naming(["W", "", "", ""])), "S##/..G");
    assert_eq!(drawn("#S#\n#G#", &naming(["#", "", "", ""])), "#S#/#G#");
}

#[test]
fn a_named_format_keeps_blank_columns() {
    let options = Options { format: Some(Format::Characters), ..Options::default() };
    assert_eq!(drawn("S # G\n#   #", &options), "S.#.G/#...#");
    let separated = Options { format: Some(Format::Separated), ..Options::default() };
    assert_eq!(drawn("S # G\n#   #", &separated), "S#G/#.#");
}

#[test]
fn the_reading_is_one_harmless_line() {
    let parsed = parse("Week \x1B[1;31mtwo\n3 2\nS##\n#.#\n", &Options::default()).unwrap();
    let expected = "characters, 3×2, width-height header, wall \"#\", start from its marker (\"S\" ×1), goal from \
                    a gap in the outer wall, title \"Week \\u{1b}[1;31mtwo\" skipped";
    assert_eq!(parsed.reading.to_string(), expected);
}
