//! Runs every `console` block of the README and the docs, and compares its output and exit status.
//!
//! In a block, `$ ` begins a command, which goes on after a line that ends in `\` or `|`, and through
//! a here-document. The other lines are its output, standard error included. The commands of a page
//! run in order, by `sh -c`, in one scratch copy of the repository's files. A picture that a page
//! shows must be the file of that name that its commands make, if they make one.
#![cfg(unix)]

mod common;

use std::{fs, path::Path};

use common::Folder;

#[test]
fn the_docs_show_what_the_commands_print() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
    let (mut count, mut failures) = (0, Vec::new());
    for page in pages.chain([root.join("README.md")]) {
        let scratch = Folder::with(&[]);
        let copy = format!("cp -R '{0}/docs' '{0}/fixtures' .", root.display());
        assert_eq!(scratch.shell(&copy).status, 0);
        for Example { line, command, output } in examples(&fs::read_to_string(&page).unwrap()) {
            let run = scratch.shell(&format!("exec 2>&1\n{command}"));
            // Editors strip the spaces at the ends of a page's lines.
            let is_same =
                run.stdout.lines().map(str::trim_end).eq(output.lines().map(str::trim_end));
            if !is_same || !statuses(&output).contains(&run.status) {
                let name = page.file_name().unwrap().display();
                failures
                    .push(format!("{name}:{line}: $ {command}shows:\n{output}but gives:\n{run}"));
            }
            count += 1;
        }
        for picture in pictures(&fs::read_to_string(&page).unwrap()) {
            let shown = page.with_file_name(picture);
            let made = fs::read(scratch.path().join(shown.file_name().unwrap())).ok();
            if made.is_some() && made != fs::read(&shown).ok() {
                failures.push(format!("{picture}: make it again with the command on its page"));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    assert!(count > 0, "the docs have no commands");
}

/// The files of the lines `![description](file)`.
fn pictures(page: &str) -> impl Iterator<Item = &str> {
    page.lines().filter_map(|line| line.strip_prefix("![")?.rsplit_once("](")?.1.strip_suffix(')'))
}

/// The exit statuses that fit what a command shows. `-1` may also be a judge's ordinary answer.
fn statuses(output: &str) -> &'static [i32] {
    let has_line = |start: &str| output.lines().any(|line| line.starts_with(start));
    if has_line("error:") {
        &[2]
    } else if has_line("no path") || has_line("rejected:") {
        &[1]
    } else if output.lines().any(|line| line.ends_with("-1")) {
        &[0, 1]
    } else {
        &[0]
    }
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
