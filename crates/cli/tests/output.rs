//! Output that goes to odd places: nothing is lost, and the exit status stays true.
#![cfg(target_os = "linux")]

mod common;

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    os::unix::fs::{PermissionsExt, symlink},
};

use common::Folder;

const OPEN: &str = "00\n00\n";
const SHUT: &str = "01\n10\n";

/// The exit status of a command whose standard output is a pipe that nobody reads.
fn status_with_closed_pipe(folder: &Folder, args: &str) -> i32 {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    folder.command(args).stdout(writer).output().unwrap().status.code().unwrap()
}

#[test]
fn a_name_for_an_open_descriptor_is_written_to_and_not_replaced() {
    let folder = Folder::with(&[("maze", OPEN)]);
    for target in
        ["/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/5 5>>log", "/proc/self/fd/1 >>log"]
    {
        folder.write("log", "old\n");
        assert_eq!(folder.shell(&format!("mazeway convert maze -o {target}")).status, 0);
        assert_eq!(folder.read("log"), b"old\n..\n..\n", "{target}");
    }
    folder.shell("{ echo a; mazeway convert maze -o /dev/stdout; echo b; } >log");
    assert_eq!(folder.read("log"), b"a\n..\n..\nb\n");
}

#[test]
fn a_dangling_link_stays_a_link_and_its_target_is_an_ordinary_file() {
    let folder = Folder::with(&[("maze", OPEN)]);
    fs::create_dir(folder.path().join("sub")).unwrap();
    for (link, target) in [("first", "sub/second"), ("sub/second", "new"), ("loop", "loop")] {
        symlink(target, folder.path().join(link)).unwrap();
    }
    assert_eq!(folder.shell("umask 022; mazeway convert maze -o first").status, 0);
    assert!(
        folder.path().join("first").is_symlink() && folder.path().join("sub/second").is_symlink()
    );
    assert_eq!(
        fs::metadata(folder.path().join("sub/new")).unwrap().permissions().mode() & 0o777,
        0o644
    );
    assert_eq!(folder.run("convert maze -o loop", "").status, 2);
}

#[test]
fn the_longest_name_is_written_and_keeps_its_permissions() {
    let name = "n".repeat(255);
    let folder = Folder::with(&[("maze", OPEN), (&name, "old")]);
    fs::set_permissions(folder.path().join(&name), fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(folder.run(&format!("convert maze -o {name}"), "").status, 0);
    assert_eq!(folder.read(&name), b"..\n..\n");
    assert_eq!(
        fs::metadata(folder.path().join(&name)).unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert_eq!(folder.run(&format!("convert maze -o {name}n"), "").status, 2);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_name_that_promises_a_folder_or_another_format_is_refused() {
    let folder = Folder::with(&[("maze", OPEN)]);
    for args in [
        "convert maze -o new/",
        "convert maze -o new/.",
        "solve maze --draw new.svg/",
        "generate -o x.pdf",
        "generate -o x.DOCX",
        "generate --as walls -o x.png",
        "generate --profile poj-3984 -o x.png",
        "convert maze --as csv -o x.xlsx",
        "convert maze --as png -o x.jpg",
    ] {
        assert_eq!(folder.run(args, "").status, 2, "{args}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{args}");
    }
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let late_bad_query = format!("{}9 9 0 0\n", "0 0 1 1\n".repeat(50_000));
    let late_wrong_length =
        format!("version 1\n{}0 m 2 2 0 0 1 1 9\n", "0 m 2 2 0 0 1 1 2\n".repeat(50_000));
    let late_bad_case = format!("{}1 1\n7\n", "1 2\n0 0\n".repeat(50_000));
    let folder = Folder::with(&[
        ("open", OPEN),
        ("shut", SHUT),
        ("wrong", "RR"),
        ("queries", &late_bad_query),
        ("scenario", &late_wrong_length),
        ("cases", &late_bad_case),
    ]);
    for (args, status) in [
        ("solve open", 0),
        ("--help", 0),
        ("solve shut", 1),
        ("solve shut --trace --print moves", 1),
        ("check open wrong", 1),
        ("solve open open shut", 1),
        ("solve open missing open", 2),
        ("route open queries", 2),
        ("route open scenario --verify", 1),
        ("solve cases --profile nowcoder-hj43", 2),
    ] {
        assert_eq!(status_with_closed_pipe(&folder, args), status, "{args}");
    }
}

#[test]
fn a_closed_pipe_ends_endless_work() {
    let room = format!("9 9\n{}1 1 9 9\n", "1 1 1 1 1 1 1 1 1\n".repeat(9));
    let folder = Folder::with(&[("room", &room)]);
    for script in [
        "yes '1 1 0' | mazeway solve --profile nowcoder-hj43",
        "mazeway solve room room --profile luogu-p1238",
    ] {
        assert_eq!(folder.shell(&format!("{script} | head -n 3")).stdout.lines().count(), 3);
    }
}

#[test]
fn a_full_disk_is_an_error_for_every_kind_of_output() {
    let folder = Folder::with(&[("open", OPEN), ("cases", "1 1\n0\n")]);
    for args in [
        "--help",
        "--version",
        "solve --help",
        "solve open open",
        "solve cases --profile nowcoder-hj43",
    ] {
        assert_eq!(folder.shell(&format!("mazeway {args} >/dev/full")).status, 2, "{args}");
    }
}

#[test]
fn each_case_is_answered_before_the_next_arrives() {
    let mut child =
        Folder::with(&[]).command("solve --profile hdu-1241").current_dir("/").spawn().unwrap();
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for (case, wanted) in [("1 3\n@*@\n", "2\n"), ("2 2\n**\n**\n", "0\n")] {
        input.write_all(case.as_bytes()).unwrap();
        let mut answer = String::new();
        output.read_line(&mut answer).unwrap();
        assert_eq!(answer, wanted);
    }
    drop(input);
    assert_eq!(output.read(&mut [0]).unwrap(), 0);
    assert!(child.wait().unwrap().success());
}
