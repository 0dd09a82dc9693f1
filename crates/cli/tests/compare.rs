//! Lists of searches, `--numbers`, and mazes to print.

mod common;

use common::Folder;

const MAZE: &str = "S...#\n.#...\n.##.#\n.#..G\n";
const TERRAIN: &str = "S91\n191\n11G\n";

#[test]
fn a_list_of_searches_is_compared() {
    let folder = Folder::with(&[("a", MAZE), ("b", "S#G\n")]);
    insta::assert_snapshot!(folder.transcript(&[
        ("solve --search dfs,bfs,dijkstra,astar,greedy,dfs", MAZE),
        ("solve --search cheapest,bfs,greedy --costs --moves octile", TERRAIN),
        ("solve --search dfs,astar --print json", "S.\n.G\n"),
        ("solve --search bfs,greedy --print moves", MAZE),
        ("solve a b --search dfs,astar --print steps", ""),
        ("solve b --search dfs,astar", ""),
        ("solve b --search dfs,astar --nearest", ""),
        ("solve --search bfs,dijkstra --break 1", MAZE),
        ("solve --search dfs,bfs --profile bfs-steps", &"00000\n".repeat(5)),
        ("solve --search astar --costs --trace --print cost", TERRAIN),
        ("solve --search greedy --trace --print json", "SG\n"),
    ]));
}

#[test]
fn numbers_are_written_in_the_visited_cells() {
    insta::assert_snapshot!(Folder::with(&[]).transcript(&[
        ("solve --search dfs --numbers order", MAZE),
        ("solve --search bfs,astar --numbers distance", MAZE),
        ("solve --costs --moves octile --numbers distance --print cost", TERRAIN),
        ("solve --numbers order --print moves", "+--+--+\n S    |\n+  +  +\n|  | G \n+--+--+\n"),
        ("solve --numbers distance", "S.#G\n"),
    ]));
}

#[test]
fn refusals() {
    let wide = format!("S{}G\n", ".".repeat(99));
    let folder = Folder::with(&[("maze", MAZE), ("wide", &wide)]);
    insta::assert_snapshot!(folder.transcript(&[
        ("solve maze --search dfs,", ""),
        ("solve maze --search dfs,bfs --trace", ""),
        ("solve maze --search bfs,astar --wrap", ""),
        ("check maze --search dfs,bfs", "RR"),
        ("solve maze --numbers order --draw a.gif", ""),
        ("solve maze --numbers order --print json", ""),
        ("solve wide --numbers order --draw a.svg", ""),
        ("convert maze --draw a.gif", ""),
        ("convert maze --draw a.png -o a.png", ""),
        ("convert maze --draw a.png --as walls", ""),
        ("generate --size 2003x3 --seed 1 --draw a.png", ""),
    ]));
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn the_table_gives_the_path_and_the_visits_of_each_search_alone() {
    let folder = Folder::with(&[]);
    let maze = folder.run("generate -a hills --density 15 --seed 5", "").stdout;
    for rules in ["--moves 4", "--moves octile", "--moves 8 --order U,R,D,L"] {
        let solve =
            |flags: &str| folder.run(&format!("solve --costs {rules} {flags}"), &maze).stdout;
        let table = solve("--search cheapest,bfs,dfs,dijkstra,astar,greedy --print json");
        assert_eq!(table.lines().count(), 6);
        for (row, search) in table.lines().zip(mazeway::Search::ALL) {
            let alone = solve(&format!("--search {search} --trace --print json"));
            let (_, answer) = alone.rsplit_once(r#""rule":"#).unwrap();
            let visits = alone.matches(r#""event":"visit""#).count();
            let wanted = format!(r#""visited":{visits},"rule":{}"#, answer.trim_end());
            assert!(row.ends_with(&wanted), "{search} {rules}\n{row}\n{wanted}");
        }
    }
}

#[test]
fn a_maze_to_print_reads_back_as_itself() {
    let folder = Folder::with(&[]);
    for recipe in [
        "--size 21x15",
        "--size 9 --as walls",
        "--size 40x55 --as walls",
        "--size 11x9 -a random --no-border",
        "--size 3x2 -a random --no-border",
        "--size 60x40 -a caves",
        "--size 81x51 -a rooms",
        "--size 301x5",
    ] {
        folder.run(&format!("generate --seed 3 {recipe} -o maze.txt --draw made.png"), "");
        let expected = folder.run("convert maze.txt", "").stdout;
        assert_eq!(folder.run("convert maze.txt --draw a.png -o a.svg", "").stdout, "");
        assert_eq!(folder.read("made.png"), folder.read("a.png"), "{recipe}");
        for file in ["a.png", "a.svg"] {
            let run = folder.run(&format!("convert {file} --cells"), "");
            assert!(run.stdout == expected && run.status == 0, "{recipe} {file}\n{run}");
        }
    }
}

#[test]
fn a_comparison_reads_back_as_its_maze() {
    let folder = Folder::with(&[]);
    let maze = folder.run("generate --seed 3 --size 21x15 --braid 30", "").stdout;
    for file in ["a.svg", "a.png", "a.gif"] {
        folder.run(&format!("solve --search dfs,bfs,astar,greedy --speed 50 --draw {file}"), &maze);
        assert_eq!(folder.run(&format!("convert {file} --cells"), "").stdout, maze, "{file}");
    }
}
