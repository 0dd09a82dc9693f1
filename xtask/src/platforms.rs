//! Checks that the code compiles for the platforms that the tests do not run on.

use anyhow::Result;
use xshell::cmd;

use crate::toolchain::{self, WASM};

const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

pub(crate) fn run() -> Result<()> {
    let shell = toolchain::shell_for(&[DESKTOPS[0], DESKTOPS[1], WASM])?;
    for target in DESKTOPS {
        cmd!(
            shell,
            "cargo clippy --quiet --keep-going --all-targets --target {target} -- -D warnings"
        )
        .run()?;
    }
    Ok(cmd!(shell, "cargo clippy --quiet --package mazeway-web --target {WASM} -- -D warnings")
        .run()?)
}
