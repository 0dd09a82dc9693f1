//! Finds or installs a Rust toolchain that can compile for other platforms.

use std::{env, iter, path::PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::workspace;

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// The version to take from conda-forge, which does not have every target of every version.
const CONDA_RUST: &str = "1.96";

/// A shell at the top of the repository, whose `cargo` can compile for these targets.
///
/// It uses the current toolchain if that has them, or rustup can add them. Otherwise micromamba
/// installs a toolchain in the target directory.
pub(crate) fn shell_for(targets: &[&str]) -> Result<Shell> {
    let shell = workspace::shell()?;
    shell.set_var("CARGO_TARGET_DIR", target());
    if has_targets(&shell, targets) {
        return Ok(shell);
    }
    let folder = workspace::target().join("toolchain");
    let add = cmd!(shell, "rustup target add {targets...}").ignore_stderr();
    if !folder.exists() && add.run().is_ok() && has_targets(&shell, targets) {
        return Ok(shell);
    }
    let path = env::var_os("PATH").unwrap_or_default();
    shell.set_var(
        "PATH",
        env::join_paths(iter::once(folder.join("bin")).chain(env::split_paths(&path)))?,
    );
    if !has_targets(&shell, targets) {
        let action = if folder.exists() { "install" } else { "create" };
        let packages = targets.iter().map(|target| format!("rust-std-{target}={CONDA_RUST}"));
        cmd!(shell, "micromamba {action} --yes --quiet --prefix {folder} --channel conda-forge rust={CONDA_RUST} {packages...}")
            .run()
            .with_context(|| format!("this task needs `rustup target add {}`", targets.join(" ")))?;
    }
    Ok(shell)
}

/// Where those builds go. Another toolchain would rebuild everything in the usual directory.
pub(crate) fn target() -> PathBuf {
    workspace::target().join("cross")
}

fn has_targets(shell: &Shell, targets: &[&str]) -> bool {
    targets.iter().all(|target| {
        let libraries = cmd!(shell, "rustc --print target-libdir --target {target}").read();
        libraries.is_ok_and(|folder| shell.path_exists(folder))
    })
}
