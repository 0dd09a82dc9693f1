//! `--draw` and `--trace`. What needs a terminal is in `terminal.rs`.

mod common;

use common::Folder;
use mazeway::{
    BuiltIn, Instance, Moves,
    generate::{Algorithm, Recipe},
};

const MAZE: &str = "S..\n.#.\n.#G\n";

#[test]
fn traces() {
    insta::assert_snapshot!(Folder::with(&[]).transcript(&[
        ("solve --trace --search dfs --print moves", MAZE),
        ("solve --trace --print steps", MAZE),
        ("solve --trace --search dfs --print json", "S.#G\n"),
        ("solve --trace --profile dfs-reachable", "00\n10\n"),
        ("solve --trace --profile poj-1979", "3 1\n.@.\n0 0\n"),
    ]));
}

#[test]
fn refusals() {
    let folder = Folder::with(&[("maze.svg", MAZE)]);
    insta::assert_snapshot!(folder.transcript(&[
        ("solve maze.svg --draw solved.jpg", ""),
        ("solve maze.svg --draw ./maze.svg", ""),
        ("solve maze.svg maze.svg --draw solved.png", ""),
        ("solve maze.svg --animate", ""),
        ("solve maze.svg --draw search.gif --speed 0", ""),
    ]));
    assert_eq!(folder.read("maze.svg"), MAZE.as_bytes());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_drawing_is_of_the_kind_that_its_name_says_and_leaves_the_answer_alone() {
    let folder = Folder::with(&[]);
    for (maze, answer, status) in [(MAZE, "4\n", 0), ("S.#G\n", "-1\n", 1)] {
        for (name, magic) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.gif", b"GIF89a")]
        {
            let run = folder.run(&format!("solve --print steps --draw {name}"), maze);
            assert_eq!(
                (run.stdout.as_str(), run.stderr.as_str(), run.status),
                (answer, "", status)
            );
            assert!(folder.read(name).starts_with(magic), "{name}");
        }
    }
}

#[test]
fn flags_and_profiles_decide_what_is_drawn() {
    let folder = Folder::with(&[]);
    let drawn = |flags: &str, maze: &str| {
        folder.run(&format!("solve --draw a.svg {flags}"), maze);
        String::from_utf8(folder.read("a.svg")).unwrap()
    };
    let tints = |svg: String| svg.matches("crispEdges").count();
    assert_eq!(
        [drawn("", MAZE), drawn("--shade", MAZE), drawn("", "S.#G\n")].map(tints),
        [0, 5, 1]
    );
    // Depth-first search goes straight down, and never enters the other cells.
    assert_eq!(tints(drawn("--shade --search dfs", "S..\nG..\n")), 2);
    // This profile only asks whether there is a path, but the drawing shows it.
    let open = "000\n000\n000\n";
    assert_eq!(drawn("--profile dfs-reachable", open), drawn("--search dfs --order D,U,R,L", open));
    assert_ne!(drawn("--profile dfs-reachable", open), drawn("", open));
}

#[test]
fn every_built_in_problem_is_drawn_animated_and_traced() {
    let (fixtures, folder) = (Folder::fixtures(), Folder::with(&[]));
    for &BuiltIn { name, .. } in BuiltIn::ALL {
        let read = |kind| std::fs::read(fixtures.path().join(format!("{kind}/{name}.txt")));
        let input = read("judges").or_else(|_| read("reference")).unwrap();
        let run = |flags: &str| folder.run(&format!("solve --profile {name} {flags}"), &input);
        let plain = run("");
        for (file, magic) in [("a.svg", &b"<svg"[..]), ("a.png", b"\x89PNG"), ("a.gif", b"GIF89a")]
        {
            let drawn = run(&format!("--speed 1000 --draw {file}"));
            assert_eq!((&drawn.stdout, drawn.status), (&plain.stdout, plain.status), "{drawn}");
            assert!(folder.read(file).starts_with(magic), "{name}");
            std::fs::remove_file(folder.path().join(file)).unwrap();
        }
        let traced = run("--trace");
        let is_event = |line: &&str| line.starts_with("visit ") || line.starts_with("backtrack ");
        let (events, answer): (Vec<_>, Vec<_>) = traced.stdout.lines().partition(is_event);
        assert_eq!(
            (answer, traced.status),
            (plain.stdout.lines().collect(), plain.status),
            "{name}"
        );
        assert!(!events.is_empty(), "{name}");
    }
}

#[test]
fn generated_terrain_reads_back_and_its_trace_ends_at_the_printed_cost() {
    let folder = Folder::with(&[]);
    for (algorithm, border) in [(Algorithm::Hills, true), (Algorithm::Noise, false)] {
        let recipe = Recipe { density: Some(20), border, ..Recipe::new(algorithm, 39, 19, 4) };
        let path = Instance::from(recipe.generate().unwrap()).solve().unwrap().unwrap();
        let cost = path.cost(Moves::Four).to_string();
        let flags = if border { "" } else { "--no-border" };
        let file =
            folder.run(&format!("generate -a {algorithm} --density 20 --seed 4 {flags}"), "");
        let run = folder.run("solve --costs --trace --print cost", file.stdout);
        assert!(run.stdout.ends_with(&format!(" cost {cost}\n{cost}\n")), "{cost}: {run}");
    }
}
