//! `mazeway completions`.

use std::io::Write;

use clap::{Args, builder::PossibleValuesParser};
use clap_complete::Shell;
use mazeway::BuiltIn;

use crate::{
    failure::{Failure, Status},
    output::Out,
};

/// Print a shell's completion script
#[derive(Args)]
#[command(after_help = "\
Examples:
  mazeway completions bash > ~/.local/share/bash-completion/completions/mazeway
  mazeway completions zsh > ~/.zfunc/_mazeway
  mazeway completions fish > ~/.config/fish/completions/mazeway.fish")]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, out: &mut Out) -> Result<Status, Failure> {
        // `--profile` also takes any file, so only here can its values be a closed list.
        let names = || PossibleValuesParser::new(BuiltIn::ALL.iter().map(|built_in| built_in.name));
        let mut command = crate::command().mut_subcommands(|command| {
            command.mut_args(|arg| match arg.get_id().as_str() {
                "profile" | "name" => arg.value_parser(names()),
                _ => arg,
            })
        });
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "mazeway", &mut script);
        out.write_all(&script)?;
        Ok(Status::ANSWERED)
    }
}
