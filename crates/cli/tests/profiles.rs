//! Every built-in profile, and three that a user might write, on a fixture each.

mod common;

use common::Folder;
use insta::assert_snapshot;
use mazeway::BuiltIn;

/// The `--profile` argument, the snapshot's name and the fixture of every problem.
fn problems() -> impl Iterator<Item = (String, &'static str, String)> {
    let built_in = BuiltIn::ALL.iter().enumerate().map(|(index, &BuiltIn { name, .. })| {
        let folder = if index < 4 { "reference" } else { "judges" };
        (name.into(), name, format!("{folder}/{name}.txt"))
    });
    let custom = |name| (format!("custom/{name}.toml"), name, format!("custom/{name}.txt"));
    built_in.chain(["typeset", "mouse", "fire"].map(custom))
}

#[test]
fn each_problem_has_its_answer() {
    for (profile, name, fixture) in problems() {
        let run = Folder::fixtures().run(&format!("solve {fixture} --profile {profile}"), "");
        assert_snapshot!(name, run);
    }
}

#[test]
fn each_check_accepts_its_own_answer_however_spaced_and_nothing_more_or_less() {
    let fixtures = Folder::fixtures();
    for (profile, name, fixture) in problems() {
        let run = |command, stdin: &str| {
            fixtures.run(&format!("{command} {fixture} --profile {profile}"), stdin)
        };
        let answer = run("solve", "").stdout;
        let loose = format!("\u{feff}\n  {}", answer.replace(' ', " \t").replace('\n', " \r\n"));
        let mut short = answer.trim_end().to_owned();
        short.pop();
        let answers = [&answer, &loose, &short, &format!("{answer}7\n"), ""];
        assert_eq!(answers.map(|answer| run("check", answer).status), [0, 0, 1, 1, 1], "{name}");
    }
}

#[test]
fn profiles_that_were_saved_with_the_first_release_give_the_same_answers() {
    for name in ["baekjoon-7576", "bfs-path8", "gfg-rat", "leetcode-1926", "luogu-p1605"] {
        let (.., fixture) = problems().find(|problem| problem.1 == name).unwrap();
        let [old, new] = [format!("version1/{name}.toml"), name.into()].map(|profile| {
            Folder::fixtures().run(&format!("solve {fixture} --profile {profile}"), "")
        });
        assert_eq!((old.status, old.stdout), (0, new.stdout), "{name}");
    }
}

#[test]
fn a_printed_profile_works_as_a_file_however_it_is_saved() {
    let folder = Folder::with(&[]);
    let toml = folder.run("profiles cses-labyrinth", "").stdout;
    let toml = toml.replace(r#""YES\n{steps}\n{moves}""#, "'''\nYES\n{steps}\n{moves}'''");
    let windows = format!("\u{feff}{}", toml.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [toml.into_bytes(), windows.into_bytes(), utf16] {
        folder.write("mine.toml", bytes);
        assert_eq!(folder.run("solve --profile mine.toml", "1 3\nA.B\n").stdout, "YES\n2\nRR\n");
    }
}

#[test]
fn flags_override_a_profile() {
    assert_snapshot!(Folder::fixtures().transcript(&[
        ("solve reference/dfs-path.txt --profile dfs-path --search bfs --print steps", ""),
        ("solve reference/bfs-path8.txt --profile bfs-path8 --corners avoid", ""),
        ("solve reference/bfs-path8.txt --profile bfs-path8 --from 4,3", ""),
        ("solve reference/dfs-reachable.txt --profile dfs-reachable --print moves", ""),
        ("solve --profile bfs-steps --wall 0", "10\n11\n"),
        ("solve --profile cses-labyrinth --start-mark B --goal-mark A", "1 3\nA.B\n"),
        ("solve --profile leetcode-1091 --print summary", "[[0,0],[0,1]]"),
        ("solve judges/leetcode-1926.txt --profile leetcode-1926 --to 1,1", ""),
        ("solve judges/gfg-rat.txt --profile gfg-rat --print moves", ""),
        ("count shortest judges/gfg-rat.txt --profile gfg-rat", ""),
    ]));
}

#[test]
fn judges_with_the_usual_symbols_take_digits_and_characters() {
    let solve = |name, maze| Folder::with(&[]).run(&format!("solve --profile {name}"), maze).stdout;
    for maze in ["2 2\n0 1\n0 0\n", "2 2\n.#\n..\n"] {
        assert_eq!([solve("acwing-844", maze), solve("luogu-b3625", maze)], ["2\n", "Yes\n"]);
    }
    assert_eq!(solve("poj-3984", "0 1 0 0"), "(0, 0)\n(1, 0)\n(1, 1)\n");
}

#[test]
fn the_classic_programs_at_their_edges() {
    assert_snapshot!(Folder::fixtures().transcript(&[
        ("solve --profile dfs-reachable", "01\n10\n"),
        ("solve --profile dfs-reachable", "10\n00\n"),
        ("solve --profile bfs-steps", "0\n"),
        ("solve --profile bfs-steps", "000 110 000"),
        ("solve --profile dfs-path", "3 1\n3 1 4\n"),
        ("solve --profile dfs-path", "2 1\n3 0\n"),
        ("solve --profile bfs-path8", "1 2\n0 1\n"),
        ("solve --profile aha-rescue", "1 2\n0 1\n1 1 1 2\n"),
        ("solve --profile aha-rescue", "1 2\n0 0\n0 0 1 2\n"),
        ("solve --profile poj-1979", "2 1\n@.\n2 1\n..\n0 0\n"),
        ("solve --profile baekjoon-7576", "2 1\n0 0\n"),
    ]));
}

#[test]
fn names() {
    assert_snapshot!(Folder::fixtures().transcript(&[
        ("profiles", ""),
        ("profiles POJ-3984", ""),
        ("profiles cses-labirynth", ""),
        ("solve --profile 1091", ""),
        ("solve --profile zzz", ""),
    ]));
}
