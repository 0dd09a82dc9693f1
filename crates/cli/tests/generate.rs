//! `mazeway generate`.

mod common;

use common::Folder;
use mazeway::BuiltIn;
use mazeway::generate::Algorithm;

#[test]
fn seeded_mazes() {
    let runs = [
        "generate --seed 1",
        "generate --seed 2 --size 4x3 --as walls -a wilson --braid 100",
        "generate --seed 3 --size 8x4 --as csv -a random --density 40% --no-border",
        "generate --seed 4 --size 5x3 --profile dfs-path",
        "generate --seed 4 --size 5x3 --profile baekjoon-2178",
        "generate --seed 4 --size 5x3 --profile luogu-p1605",
        "generate --seed 4 --size 5x3 --profile leetcode-1926",
        "generate --seed 4 --size 5x3 --profile poj-1979 --cases 2",
        "generate --seed 4 --size 3 --profile gfg-rat --cases 2",
    ];
    insta::assert_snapshot!(Folder::with(&[]).transcript(&runs.map(|args| (args, ""))));
}

#[test]
fn refusals() {
    let runs = [
        "generate --size 0",
        "generate --size 9by9",
        "generate --size 99999999",
        "generate --braid 0.5",
        "generate --braid 50 -a caves",
        "generate --density 50",
        "generate --size 2 --solvable no",
        "generate -a rooms --as walls",
        "generate --profile acwing-1076 --size 5x3",
        "generate --profile acwing-1076 --cases 2",
        "generate --profile dfs-path --size 1",
        "generate --profile bfs-steps --size 9x1",
    ];
    insta::assert_snapshot!(Folder::with(&[]).transcript(&runs.map(|args| (args, ""))));
}

#[test]
fn the_seed_that_is_reported_makes_the_maze_again() {
    let folder = Folder::with(&[]);
    let first = folder.run("generate", "");
    let seed = first.stderr.split([' ', ':']).nth(1).unwrap();
    let again = folder.run(&format!("generate --seed {seed}"), "");
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn solve_reads_what_generate_writes() {
    let folder = Folder::with(&[]);
    let forms = [
        "characters",
        "digits",
        "spaced",
        "csv",
        "rows-cols",
        "width-height",
        "array",
        "movingai",
        "png",
    ];
    let variants = [("", 0), ("--size 20x12 --no-border", 0), ("--solvable no", 1)];
    let plain =
        Algorithm::ALL.into_iter().filter(|it| !matches!(it, Algorithm::Hills | Algorithm::Noise));
    for (algorithm, (flags, status)) in plain.zip(variants.into_iter().cycle()) {
        let answers = forms.map(|form| {
            let args = format!("generate -a {algorithm} --seed 1 {flags} --as {form}");
            let run = folder.run(
                "solve --moves 4 --print moves",
                folder.command(&args).output().unwrap().stdout,
            );
            assert_eq!(run.status, status, "{args}: {run}");
            run.stdout
        });
        assert!(answers.iter().all(|answer| *answer == answers[0]), "{algorithm}: {answers:?}");
    }
}

#[test]
fn the_smallest_mazes_are_solved_too() {
    let folder = Folder::with(&[]);
    for flags in ["1", "1 --as walls", "2x1", "1x2", "2", "3"] {
        let run = folder.run("solve", folder.run(&format!("generate --size {flags}"), "").stdout);
        assert_eq!(run.status, 0, "{flags}: {run}");
    }
}

#[test]
fn posts_and_walls_are_counted_in_cells() {
    let folder = Folder::with(&[]);
    for (solvable, status) in [("yes", 0), ("no", 1)] {
        let maze =
            folder.run(&format!("generate --as walls --size 16x10 --solvable {solvable}"), "");
        let run = folder.run("solve", maze.stdout);
        assert!(run.status == status && run.stdout.contains("from 0,0 to 15,9"), "{run}");
    }
}

#[test]
fn an_svg_is_a_drawing_of_the_unsolved_maze() {
    let folder = Folder::with(&[]);
    for flags in ["", "--as walls"] {
        folder.run(&format!("generate --size 7x5 {flags} -o m.svg"), "");
        let svg = String::from_utf8(folder.read("m.svg")).unwrap();
        assert!(svg.contains("A 7×5 maze") && !svg.contains("#155dfc"), "{svg}");
        assert_eq!(svg.contains(r#"stroke-width="0.25""#), flags == "--as walls");
    }
}

#[test]
fn every_profile_solves_and_accepts_its_own_input() {
    let (fixtures, scratch) = (Folder::fixtures(), Folder::with(&[]));
    let custom = ["fire", "mouse", "typeset"].map(|name| format!("{name}.toml"));
    custom.iter().for_each(|name| scratch.write(name, fixtures.read(&format!("custom/{name}"))));
    for name in
        BuiltIn::ALL.iter().map(|built_in| built_in.name).chain(custom.iter().map(String::as_str))
    {
        for flags in ["", "-a random"] {
            let symbols = if name == "typeset.toml" { "--wall 1" } else { "" };
            let made = scratch
                .run(&format!("generate --seed 1 --profile {name} {flags} {symbols} -o in"), "");
            let solved = scratch.run(&format!("solve in --profile {name}"), "");
            let checked = scratch.run(&format!("check in - --profile {name}"), &solved.stdout);
            assert_eq!(
                [made.status, solved.status, checked.status],
                [0; 3],
                "{made}{solved}{checked}"
            );
        }
    }
}
