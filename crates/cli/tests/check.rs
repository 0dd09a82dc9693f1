//! What `check` tells a student.

mod common;

use common::Folder;
use insta::assert_snapshot;

/// The verdict on each answer, a line each.
fn verdicts(flags: &str, maze: &str, answers: &[&str]) -> String {
    let folder = Folder::with(&[("maze.txt", maze)]);
    let line = |answer: &&str| {
        let run = folder.run(&format!("check maze.txt {flags}"), answer);
        assert_eq!((run.status, &*run.stderr), (i32::from(run.stdout != "accepted\n"), ""));
        format!("{answer:?}\n    {}", run.stdout)
    };
    answers.iter().map(line).collect()
}

#[test]
fn without_a_profile() {
    let answers = [
        "RRDD",
        "D D R R",
        "0 0\n1 0\n2 0\n2 1\n2 2\n",
        "RDRD",
        "RLRRDD",
        "RRD",
        "U",
        "RRdd",
        "0 0\n2 0\n",
        "0 0\n1 1\n",
        "-1 0\n0 0\n",
        "0 0\n1 0\n2 x\n",
        "(0,0)",
        "no path",
        "-1",
        "\x1b[2J",
        "",
    ];
    assert_snapshot!(verdicts("", "000\n010\n000\n", &answers));
}

#[test]
fn where_there_is_no_path() {
    let plain = verdicts("", "010\n", &["", "no path", "-1", "RR", "0 0"]);
    let judge = verdicts("--profile cses-labyrinth", "1 3\nA#B\n", &["NO", "No", "YES 2 RR", ""]);
    assert_snapshot!(plain + &judge);
}

#[test]
fn a_length_with_a_path() {
    let answers = ["YES 4 RRDD", "YES 5 RRDD", "YES 4 RDRD", "YES 6 RLDDRR", "NO", "yes 4 RRDD"];
    assert_snapshot!(verdicts("--profile cses-labyrinth", "3 3\nA..\n.#.\n..B\n", &answers));
}

#[test]
fn numbers() {
    let cells = verdicts("--profile baekjoon-2178", "1 2\n11\n", &["2", "1", "two"]);
    let regions = verdicts("--profile hdu-1241", "1 1\n@\n1 3\n@*@\n0 0\n", &["1 2", "1 1", "1"]);
    let days = verdicts("--profile baekjoon-7576", "3 1\n1 -1 0\n", &["-1", "0"]);
    assert_snapshot!(cells + &regions + &days);
}

#[test]
fn a_fixed_path() {
    let cells = verdicts("--profile dfs-path", "2 2\n3 0\n0 4\n", &["0 0 0 1 1 1", "0 0 1 0 1 1"]);
    let moves = verdicts("--profile lanqiao-2019", "00\n00\n", &["DR", "RD", "DURD"]);
    assert_snapshot!(cells + &moves);
}

#[test]
fn a_path_told_backwards() {
    let answers = ["（2,3）（1,2） （1,1）", "(1,1)(1,2)(2,3)", "(2,3)(2,2)(1,1)"];
    assert_snapshot!(verdicts("--profile bfs-path8", "2 3\n0 0 0\n0 1 0\n", &answers));
}

#[test]
fn every_path() {
    let answers =
        ["DR RD\n-1", "DR\n-1", "RD DR\n-1", "DR RR\n-1", "DR RD DR\n-1", "-1\n-1", "DR RD\nDR"];
    assert_snapshot!(verdicts("--profile gfg-rat", "2\n2\n1 1 1 1\n2\n1 0 0 1\n", &answers));
}
