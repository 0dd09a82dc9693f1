//! Runs every `console` block of the README and the docs, and compares what it prints.
//!
//! In a block, `$ ` begins a command, which goes on after a line that ends in `\` or `|`, and through
//! a here-document. The other lines are its output, standard error included. The commands of a page
//! run in order, by `sh -c`, in one scratch copy of the repository's files.
#![cfg(unix)]

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

use tempfile::TempDir;

#[test]
fn the_docs_show_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let (mut run, mut failures) = (0, Vec::new());
    for page in pages.chain([root.join("README.md")]) {
        let scratch = TempDir::new().unwrap();
        let mut copy = Command::new("cp");
        copy.current_dir(&root).args(["-R", "docs", "fixtures"]).arg(scratch.path());
        assert!(copy.status().unwrap().success());
        for Example { line, command, output } in examples(&fs::read_to_string(&page).unwrap()) {
            let (name, printed) = (page.file_name().unwrap(), shell(&command, scratch.path()));
            // Editors strip the spaces at the ends of a page's lines.
            if !printed.lines().map(str::trim_end).eq(output.lines().map(str::trim_end)) {
                let place = format!("{}:{line}", name.display());
                failures
                    .push(format!("{place}: $ {command}shows:\n{output}but prints:\n{printed}"));
            }
            run += 1;
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    assert!(run > 0, "the docs have no commands");
}

#[test]
fn a_block_is_split_into_commands_and_their_output() {
    let page =
        "```sh\n$ no\n```\n```console\n$ a |\n  b\n1\n\n$ c <<'END'\n$ d\nEND\n2\n```\nNo.\n";
    let found = examples(page);
    let parts: Vec<_> = found.iter().map(|at| (at.line, &*at.command, &*at.output)).collect();
    assert_eq!(parts, [(5, "a |\n  b\n", "1\n\n"), (9, "c <<'END'\n$ d\nEND\n", "2\n")]);
}

struct Example {
    line: usize,
    command: String,
    output: String,
}

fn examples(page: &str) -> Vec<Example> {
    let (mut examples, mut in_block) = (Vec::<Example>::new(), false);
    for (line, text) in (1..).zip(page.split_inclusive('\n')) {
        if text.starts_with("```") {
            in_block = text.trim_end() == "```console";
        } else if in_block {
            match (examples.last_mut(), text.strip_prefix("$ ")) {
                (Some(last), _) if is_unfinished(&last.command) => last.command += text,
                (_, Some(command)) => {
                    examples.push(Example { line, command: command.into(), output: String::new() });
                }
                (last, None) => last.expect("a block begins with a command").output += text,
            }
        }
    }
    examples
}

fn is_unfinished(command: &str) -> bool {
    match command.split_once("<<").and_then(|(_, rest)| rest.split_whitespace().next()) {
        Some(end) => command.lines().last() != Some(end.trim_matches(['\'', '"'])),
        None => command.trim_end().ends_with(['\\', '|']),
    }
}

fn shell(command: &str, folder: &Path) -> String {
    let programs = Path::new(env!("CARGO_BIN_EXE_mazeway")).parent().unwrap();
    let output = Command::new("sh")
        .args(["-c", &format!("exec 2>&1\n{command}")])
        .env("PATH", format!("{}:{}", programs.display(), env::var("PATH").unwrap()))
        .env_remove("CLICOLOR_FORCE")
        .current_dir(folder)
        .stdin(Stdio::null())
        .output();
    String::from_utf8_lossy(&output.unwrap().stdout).into()
}
