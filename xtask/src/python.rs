//! Builds, lints and tests the Python package, in a virtual environment under `target/`.

use std::{
    env::consts::EXE_EXTENSION,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::workspace;

const TOOLS: [&str; 5] = ["maturin>=1.9.4,<2", "mypy==2.5.0", "numpy", "pytest", "ruff==0.17.8"];

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Build with optimisation, for timing.
    #[arg(long)]
    release: bool,
    /// Also install from a wheel, a source distribution and a git URL, and use each outside the
    /// checkout. The git URL sees only what is committed.
    #[arg(long)]
    install_check: bool,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let (shell, environment) = (workspace::shell()?, workspace::target().join("python"));
    let python = virtual_environment(&shell, &environment)?;
    cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check {TOOLS...}").run()?;
    shell.change_dir("crates/python");
    shell.set_var("VIRTUAL_ENV", &environment);
    shell.set_var("PYO3_PYTHON", &python);
    let release = options.release.then_some("--release");
    cmd!(shell, "cargo clippy --quiet --features extension -- -D warnings").run()?;
    cmd!(shell, "{python} -m maturin develop --quiet {release...}").run()?;
    for tool in [
        "ruff check",
        "ruff format --check",
        "mypy python",
        "mypy.stubtest mazeway",
        "pytest --quiet",
    ] {
        let words = tool.split(' ');
        cmd!(shell, "{python} -m {words...}").run()?;
    }
    if options.install_check { check_installs(&shell, &python) } else { Ok(()) }
}

/// Makes a virtual environment, unless it is there, and returns its interpreter.
fn virtual_environment(shell: &Shell, folder: &Path) -> Result<PathBuf> {
    let (system, programs) = if cfg!(windows) { ("python", "Scripts") } else { ("python3", "bin") };
    let python = folder.join(programs).join("python").with_extension(EXE_EXTENSION);
    if !python.exists() {
        cmd!(shell, "{system} -m venv {folder}")
            .run()
            .context("this task needs Python 3.10 or later")?;
    }
    Ok(python)
}

fn check_installs(shell: &Shell, python: &Path) -> Result<()> {
    let scratch = shell.create_temp_dir()?;
    let archives = scratch.path().join("dist");
    cmd!(shell, "{python} -m maturin build --quiet --out {archives}").run()?;
    cmd!(shell, "{python} -m maturin sdist --out {archives}").run()?;
    let git = format!("git+file://{}#subdirectory=crates/python", workspace::root().display());
    let sources = shell.read_dir(archives)?.into_iter().map(|path| path.display().to_string());

    let outside = Shell::new()?;
    outside.change_dir(scratch.path());
    // An unoptimised build finds the same missing files, and shares the checkout's dependencies.
    outside.set_var("MATURIN_PEP517_ARGS", "--profile dev");
    outside.set_var("CARGO_TARGET_DIR", workspace::target());
    let installed = virtual_environment(&outside, &scratch.path().join("environment"))?;
    let command = installed.with_file_name("mazeway").with_extension(EXE_EXTENSION);
    for source in sources.chain([git]) {
        cmd!(outside, "{installed} -m pip install --quiet --no-cache-dir {source}").run()?;
        let script =
            "import mazeway; print(mazeway.Maze.from_walls([[0, 1], [0, 0]]).solve().moves)";
        let by_import = cmd!(outside, "{installed} -c {script}").read()?;
        let by_command = cmd!(outside, "{command} solve --print moves").stdin("01\n00\n").read()?;
        ensure!(
            [&by_import, &by_command] == ["DR"; 2],
            "{source} printed {by_import} and {by_command}"
        );
        cmd!(outside, "{installed} -m pip uninstall --quiet --yes mazeway").run()?;
        println!("{source}: installed, and it works");
    }
    Ok(())
}
