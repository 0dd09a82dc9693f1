//! Manual pages, made from the command line's own help.

use std::path::PathBuf;

use anyhow::Result;

use crate::workspace;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Where to write them [default: target/man].
    folder: Option<PathBuf>,
}

pub(crate) fn run(options: Options) -> Result<()> {
    let folder = options.folder.unwrap_or_else(|| workspace::target().join("man"));
    std::fs::create_dir_all(&folder)?;
    clap_mangen::generate_to(mazeway::command(), &folder)?;
    println!("Read them with: man {}", folder.join("mazeway.1").display());
    Ok(())
}
