//! Where the workspace is, and how to build its programs.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

/// The top of the repository.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace")
}

/// Cargo's target directory.
pub(crate) fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A shell at the top of the repository.
pub(crate) fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// Builds one program of a package for release, and says where it is.
pub(crate) fn build(package: &str, program: &str) -> Result<PathBuf> {
    let shell = shell()?;
    cmd!(shell, "cargo build --quiet --release --package {package} --bin {program}")
        .quiet()
        .run()?;
    Ok(target().join("release").join(program).with_extension(std::env::consts::EXE_EXTENSION))
}
