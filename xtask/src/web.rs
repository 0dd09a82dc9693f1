//! Builds the playground, and tests it in Chromium.

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;
use xshell::cmd;

use crate::{
    toolchain::{self, WASM},
    workspace,
};

/// The most bytes that the page may have.
const MAX_SIZE: u64 = 4_000_000;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Also lint it, and test it in Chromium: `chromium` on the PATH, or the program in $CHROMIUM.
    #[arg(long)]
    test: bool,
    /// Also time it in Chromium.
    #[arg(long)]
    bench: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let shell = toolchain::shell_for(&[WASM])?;
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    cmd!(shell, "{npm} --version")
        .read()
        .context("this task needs Node.js 20 or later, with npm")?;
    cmd!(shell, "cargo build --quiet --package mazeway-web --profile web --target {WASM}").run()?;

    shell.change_dir("crates/web/page");
    Bindgen::new()
        .input_path(toolchain::target().join(WASM).join("web/mazeway_web.wasm"))
        .out_name("mazeway")
        .web(true)?
        .omit_default_module_path(true)
        .typescript(true)
        .remove_name_section(true)
        .generate(shell.current_dir().join("generated"))?;
    let page = shell.create_dir(workspace::target().join("playground"))?.join("mazeway.html");
    cmd!(shell, "{npm} ci --silent").run()?;
    cmd!(shell, "node build.js {page}").run()?;
    let size = page.metadata()?.len();
    ensure!(size <= MAX_SIZE, "the page has {size} bytes, more than {MAX_SIZE}");
    println!("{}: {size} bytes", page.display());

    shell.set_var("MAZEWAY_PAGE", page);
    if options.test {
        cmd!(shell, "{npm} run --silent lint").run()?;
        cmd!(shell, "{npm} test --silent").run()?;
    }
    if options.bench {
        cmd!(shell, "node bench.js").run()?;
    }
    Ok(())
}
