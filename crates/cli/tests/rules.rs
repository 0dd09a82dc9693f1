//! The flags for costs, distances and puzzle rules.

mod common;

use common::Folder;
use insta::assert_snapshot;

const HILLS: &str = "1 1 9 1\n9 1 9 1\n9 1 1 1\n";
const OPEN: &str = "....\n....\n....\n";

#[test]
fn costs() {
    assert_snapshot!(Folder::with(&[("hills", HILLS)]).transcript(&[
        ("solve hills", ""),
        ("solve hills --costs --to 3,0", ""),
        ("solve hills --costs --to 3,0 --search bfs", ""),
        ("solve hills --costs --moves octile --print json", ""),
        ("solve hills --costs --print waypoints", ""),
        ("count shortest hills --costs --moves 8", ""),
        ("check hills --costs --to 3,0", "RRR"),
        ("solve --costs --print cost", "1 0.25\n3 0.5\n"),
        ("solve --costs", "1 0\n3 5\n"),
        ("solve --cost .=-1", OPEN),
    ]));
}

#[test]
fn distances() {
    let folder = Folder::with(&[("hills", HILLS), ("shut", "S.#.\n..#G\n")]);
    assert_snapshot!(folder.transcript(&[
        ("distances hills --costs --to 2,0", ""),
        ("distances hills --costs --from 2,0 --from 0,2", ""),
        ("distances shut --moves octile", ""),
        ("distances shut --wrap", ""),
        ("distances shut --print flow", ""),
        ("distances shut --print flow -o flow.png", ""),
        ("distances shut -o table.pdf", ""),
        ("distances shut --from 2,0", ""),
    ]));
    for (name, start) in [("d.csv", &b"0,1,-1,-1\n1,2,-1,-1\n"[..]), ("d.png", b"\x89PNG")] {
        assert_eq!(folder.run(&format!("distances shut -o {name}"), "").status, 0);
        assert!(folder.read(name).starts_with(start), "{name}");
    }
}

#[test]
fn wide_agents_and_goals_out_of_reach() {
    assert_snapshot!(Folder::with(&[("gap", "S..#..G\n.......\n...#...\n")]).transcript(&[
        ("solve gap --radius 1", ""),
        ("solve gap --radius 1 --from 2,0", ""),
        ("solve gap --radius -1", ""),
        ("solve gap --radius 1 --nearest --print json", ""),
        ("solve gap --nearest --to 3,0 --print path", ""),
        ("check gap --nearest --to 3,0", "RR"),
        ("solve gap --metres --from 0.5,0.5", ""),
        ("solve gap --from 0.5,0.5", ""),
    ]));
}

#[test]
fn puzzle_flags() {
    assert_snapshot!(Folder::with(&[("open", OPEN), ("thick", "S##G\n")]).transcript(&[
        ("solve open --moves knight", ""),
        ("solve open --moves knight --print moves", ""),
        ("check open --moves knight", "0 0\n1 1\n"),
        ("check open --moves knight", "+1,+2 +1,-2 +1,+2\n"),
        ("check open --moves knight", "+2,+1 -2,+1"),
        ("solve open --fewest-turns --print json", ""),
        ("check open --fewest-turns", "RDRDR"),
        ("solve open --wrap --print path", ""),
        ("solve thick --break 1", ""),
        ("check thick --break 1", "RRR"),
        ("check thick --break 2", "RRR"),
    ]));
}
