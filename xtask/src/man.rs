//! Manual pages, made from the command line's own help.

use std::{fs, path::PathBuf};

use anyhow::Result;
use clap_mangen::Man;

use crate::workspace;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Where to write them [default: target/man].
    folder: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let folder = options.folder.unwrap_or_else(|| workspace::target().join("man"));
    fs::create_dir_all(&folder)?;
    let mut top = mazeway_cli::command().disable_help_subcommand(true);
    top.build();
    let source = top.render_version();
    for command in top.get_subcommands().chain([&top]) {
        let (man, mut page) = (Man::new(command.clone()).source(source.trim()), Vec::new());
        man.render(&mut page)?;
        // The examples are laid out in columns, which filling the lines would spoil.
        let page = String::from_utf8(page)?.replace(".SH EXTRA\nExamples:", ".SH EXAMPLES\n.nf");
        fs::write(folder.join(man.get_filename()), page)?;
    }
    println!("Read them with: man {}", folder.join("mazeway.1").display());
    Ok(())
}
