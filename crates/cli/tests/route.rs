//! `mazeway route`.

mod common;

use std::io::{BufRead, BufReader, Write};

use common::Folder;
use serde_json::Value;

const CORNER: (&str, &str) = ("m.txt", "000\n110\n010\n100\n");

#[test]
fn every_form_has_a_line_for_each_query() {
    let queries = "0 0 1 3\n1 0 1 0\n0 0 0 2\n";
    let runs = [
        "route m.txt",
        "route m.txt --print waypoints",
        "route m.txt --print path",
        "route m.txt --print json",
        "route m.txt - --moves 8",
        "route m.txt --moves 8 --corners cut --print waypoints",
        "route m.txt --moves octile",
        "route m.txt --moves octile --corners squeeze --print json",
    ];
    insta::assert_snapshot!(Folder::with(&[CORNER]).transcript(&runs.map(|args| (args, queries))));
}

#[test]
fn faults_are_named() {
    let walls = ("w.txt", "+--+--+\n|     |\n+--+  +\n|     |\n+--+--+\n");
    let scenario = "version 1\n0 m 3 4 0 0 2 0 2\n0 m 3 4 0 0 2 2 3.41421\n0 m 3 4 0 0 0 2 2\n";
    insta::assert_snapshot!(Folder::with(&[CORNER, walls]).transcript(&[
        ("route m.txt", "0 1 0 0\n0 0 2 0\n0 0 3 0\n-1 0 0 0\n"),
        ("route m.txt --print json", "0 0 1 1\n"),
        ("route m.txt", "0 0 2 0\n0 0 two 0\n"),
        ("route m.txt --verify", "0 0 2 0\n"),
        ("route m.txt --verify --moves octile", scenario),
        ("route w.txt", scenario),
        ("route w.txt --print path", "0 0 0 1\n0 0 2 0\n"),
        ("route w.txt --moves 8", "0 0 0 1\n"),
        ("route m.txt", ""),
        ("route - -", ""),
    ]));
}

#[test]
fn neither_threads_nor_an_index_change_a_cost() {
    let folder = Folder::with(&[]);
    folder.write("m.txt", Folder::fixtures().read("route/yard.map"));
    let cells = || (0..14 * 7).map(|cell| format!("{} {}", cell % 14, cell / 14));
    let queries: String =
        cells().flat_map(|a| cells().map(move |b| format!("{a} {b}\n"))).collect();
    let plain = folder.run("route m.txt --prepare none --threads 1", &queries);
    assert_eq!(plain.stdout.lines().count(), 98 * 98);
    for flags in ["--prepare none --threads 3", "--prepare full --threads 1", "--prepare auto"] {
        let run = folder.run(&format!("route m.txt {flags}"), &queries);
        assert!((&run.stdout, &run.stderr) == (&plain.stdout, &plain.stderr), "{flags}");
    }
}

#[test]
fn auto_prepares_only_for_many_queries() {
    for (count, index) in [(1, "none"), (50_000, "labels")] {
        let run = Folder::fixtures().run("route route/yard.map --stats", "4 3 8 2\n".repeat(count));
        let stats: Value = serde_json::from_str(&run.stderr).unwrap();
        assert_eq!((&stats["queries"], &stats["index"]), (&count.into(), &index.into()));
        for key in ["prepare_seconds", "query_seconds"] {
            assert!(stats[key].as_f64().is_some_and(|seconds| seconds >= 0.0), "{stats}");
        }
    }
}

#[test]
fn a_picture_is_a_map() {
    let folder = Folder::fixtures();
    let solved = folder.run("solve pictures/marks.bmp --moves octile --print json", "");
    let solved: Value = serde_json::from_str(&solved.stdout).unwrap();
    let query = format!("{} {}", solved["start"], solved["goal"]).replace(['[', ']'], "");
    let routed = folder.run("route pictures/marks.bmp --moves octile --print json", query);
    assert_eq!(serde_json::from_str::<Value>(&routed.stdout).unwrap()["cost"], solved["cost"]);
}

#[test]
fn edits_change_the_map_for_later_queries() {
    let lake = ("lake.map", "type octile\nheight 2\nwidth 3\nmap\nWWW\n.@.\n");
    let edits = "0 0 2 2\nwall 2 1\n0 0 2 2\n2 1 0 0\nopen 1 1\nopen 1 2\n0 0 2 2\n";
    insta::assert_snapshot!(Folder::with(&[CORNER, lake]).transcript(&[
        ("route m.txt", edits),
        ("route m.txt --stream --prepare full", edits),
        ("route m.txt", "wall 3 0\n0 0 2 0\n"),
        ("route m.txt", "0 0 2 0\nwall 3\n"),
        ("route m.txt --stream", "hello there\n0 0 2 0\nwall 3\n0 0 two 0\n0 0 1 0\n"),
        ("route m.txt --stream --print json", "0 0 2\n"),
        ("route lake.map", "wall 1 0\n0 0 2 0\nopen 1 0\nopen 1 1\n0 0 2 0\n0 1 2 1\n1 0 1 1\n"),
    ]));
}

#[test]
fn an_index_is_built_again_only_if_the_queries_repay_it() {
    for flags in ["--prepare full", "--prepare auto", "--stream"] {
        for (count, index) in [(20, "none"), (20_000, "labels")] {
            let queries = format!("4 3 8 2\nwall 9 0\n{}", "4 3 8 2\n".repeat(count));
            let run =
                Folder::fixtures().run(&format!("route route/yard.map --stats {flags}"), queries);
            let stats: Value = serde_json::from_str(&run.stderr).unwrap();
            assert_eq!((&stats["queries"], &stats["index"]), (&(count + 1).into(), &index.into()));
        }
    }
}

#[test]
fn a_stream_answers_before_the_next_line_comes() {
    let folder = Folder::with(&[CORNER]);
    let mut child = folder.command("route m.txt --stream").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for (lines, reply) in [("oops\n", "-1"), ("0 0 2 0\r\n", "2"), ("wall 1 0\n0 0 2 0\n", "-1")] {
        input.write_all(lines.as_bytes()).unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn costs_and_a_radius_apply_to_routes() {
    let files = [("hill.txt", "191\n191\n1#1\n"), ("field.txt", "00000\n00000\n00000\n00000\n")];
    insta::assert_snapshot!(Folder::with(&files).transcript(&[
        (
            "route hill.txt --costs",
            "0 0 2 0\nopen 1 2\n0 0 2 0\nwall 1 2\nwall 1 0\nopen 1 0\n0 0 2 0\n"
        ),
        ("route hill.txt --costs --moves octile --print json", "0 0 1 1\n"),
        ("route field.txt --radius 1", "wall 2 0\n0 0 4 0\n1 0 4 0\nopen 2 0\n0 0 4 0\n"),
        ("route field.txt --moves knight", "0 0 1 2\n"),
    ]));
}
