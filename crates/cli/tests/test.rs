//! `mazeway test` and `mazeway generate --suite`.

mod common;

use common::Folder;
use mazeway::BuiltIn;

#[test]
fn solve_passes_on_every_built_in_profile() {
    let folder = Folder::with(&[]);
    for BuiltIn { name, toml, .. } in BuiltIn::ALL {
        // The largest grids take seconds, and the same code makes smaller ones.
        let cap = if toml.contains("\ncells = \"") { "" } else { "\ncells = \"..1500\"" };
        folder.write("p.toml", toml.replace("[limits]", &format!("[limits]{cap}")));
        let mut command = folder.command("test --profile p.toml --count 5 --time 60 --");
        command.args([env!("CARGO_BIN_EXE_mazeway"), "solve", "--profile", name]);
        let output = command.output().unwrap();
        assert_eq!(output.stdout, b"accepted: 5 inputs\n", "{name}: {output:?}");
    }
}

#[test]
fn a_suite_replaces_no_file() {
    let folder = Folder::with(&[]);
    let write = |seed| {
        folder.run(&format!("generate --profile hdu-1072 --suite s --count 10 --seed {seed}"), "")
    };
    assert_eq!(write(1).status, 0);
    let first = folder.read("s/10.in");
    assert_eq!(folder.run("check s/10.in s/10.out --profile hdu-1072", "").status, 0);
    assert_eq!((write(2).status, folder.read("s/10.in")), (2, first));
}

#[cfg(unix)]
mod unix {
    use super::Folder;

    const TEST: &str = "mazeway test --profile cses-rooms";
    /// A problem with one input, so that nothing is left to shrink.
    const TINY: &str = "version = 1\ninput = { fields = 'grid', wall = '#' }\n\
        search.question = 'regions'\nlimits = { sides = 1, walls = 0 }";

    #[test]
    fn the_suite_holds_the_inputs_that_a_program_is_given() {
        let script = "mazeway generate --profile hdu-1072 --count 9 --suite s &&
            mazeway test --profile hdu-1072 --count 9 --time 60 -- \
                sh -c 'tee -a seen | mazeway solve --profile hdu-1072' && cat s/*.in | cmp - seen";
        let run = Folder::with(&[]).shell(script);
        assert_eq!(run.status, 0, "{run}");
    }

    #[test]
    fn every_misbehaviour_gets_a_verdict() {
        let folder = Folder::with(&[("tiny.toml", TINY)]);
        let programs = [
            ("--time 0.1 -- sleep 60", "timeout", "still running after 0.1 s"),
            ("--time 60 -- yes", "wrong", "more than 64 MiB"),
            (r"--time 60 -- printf '\377'", "wrong", "not valid UTF-8"),
            (
                "--time 60 -- sh -c 'echo oh no >&2; exit 3'",
                "crash",
                "status 3, after saying: oh no",
            ),
            ("--time 60 -- sh -c 'kill -9 $$'", "crash", "SIGKILL"),
        ];
        for (program, verdict, reason) in programs {
            let run =
                folder.shell(&format!("mazeway test --profile tiny.toml --print json {program}"));
            let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
            assert_eq!((run.status, report["verdict"].as_str()), (1, Some(verdict)), "{run}");
            assert!(report["reason"].as_str().unwrap().contains(reason), "{run}");
        }
        for usage in ["-- ./missing", "tiny.toml -- cat", "missing -- cat {}", "--time 0 -- cat"] {
            assert_eq!(folder.shell(&format!("{TEST} {usage}")).status, 2, "{usage}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn no_process_is_left_behind() {
        let fork = "sleep 60 & echo $! >> pids; setsid sleep 60 & echo $! >> pids; echo $$ >> pids";
        // The second program interrupts its tester, as Ctrl-C does.
        for (last, status) in [("echo 1", "0"), ("kill -INT $PPID; sleep 60", "130")] {
            let folder = Folder::with(&[("tiny.toml", TINY), ("p.sh", &format!("{fork}; {last}"))]);
            let run = folder
                .shell("mazeway test --profile tiny.toml --count 1 --time 60 -- sh p.sh; echo $?");
            assert_eq!(run.stdout.lines().last(), Some(status), "{run}");
            let pids = String::from_utf8(folder.read("pids")).unwrap();
            let is_gone = |pid| !std::path::Path::new("/proc").join(pid).exists();
            assert_eq!(pids.lines().filter(|&pid| is_gone(pid)).count(), 3, "{last}");
        }
    }

    #[test]
    fn output_and_names_stay_text() {
        let program = r"printf '=1+1\033[2J\302\233'";
        let folder = Folder::with(&[("=a\x1b.sh", program), ("p.sh", program)]);
        for flags in
            ["-- sh p.sh", "=* -- sh {}", "--print json =* -- sh {}", "--print csv =* -- sh {}"]
        {
            let run = folder.shell(&format!("{TEST} --time 60 {flags}"));
            assert!(run.status == 1 && run.stdout.contains("=1"), "{run}");
            assert!(run.stdout.chars().all(|it| it == '\n' || !it.is_control()), "{run}");
            assert!(!flags.contains("csv") || run.stdout.matches(",\"'=").count() == 1, "{run}");
            assert!(!flags.contains("csv") || run.stdout.contains("\n\"'=a"), "{run}");
        }
    }
}
