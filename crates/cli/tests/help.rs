//! Help and completions.

mod common;

use common::Folder;

#[test]
fn the_flags_are_consistent() {
    mazeway_cli::command().debug_assert();
}

#[test]
fn help_reads_well() {
    let runs = [("--help", ""), ("solve --help", ""), ("check -h", ""), ("count -h", "")];
    insta::assert_snapshot!(Folder::fixtures().transcript(&runs).replace(".exe", ""));
}

#[test]
fn every_command_has_examples() {
    for command in mazeway_cli::command().get_subcommands().map(|command| command.get_name()) {
        let help = Folder::fixtures().run(&format!("{command} --help"), "").stdout;
        let examples = help.split_once("Examples:").unwrap_or_default().1;
        assert!(examples.contains(&format!("mazeway {command}")), "{help}");
    }
}

#[test]
fn completions_know_flags_values_and_profiles() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Folder::fixtures().run(&format!("completions {shell}"), "").stdout;
        for word in ["start-mark", "octile", "cses-labyrinth"] {
            assert!(script.contains(word), "{shell} lacks {word}");
        }
    }
}
