//! Fuzzing, with libFuzzer on the stable toolchain. The targets are in `xtask/fuzz`.

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use xshell::cmd;

use crate::workspace;

/// What libFuzzer needs to see which branches and comparisons an input reaches. `cfg(fuzzing)` also
/// makes the PNG decoder ignore checksums.
const RUSTFLAGS: &str = "--cfg fuzzing -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=4 -Cllvm-args=-sanitizer-coverage-inline-8bit-counters \
    -Cllvm-args=-sanitizer-coverage-pc-table -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(Args)]
pub(crate) struct Options {
    /// The parsers to fuzz, one after another [default: all].
    targets: Vec<Target>,
    /// How long to fuzz each.
    #[arg(long, default_value_t = 600)]
    seconds: u32,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    /// Text mazes, judges' layouts and cases, under any options.
    Text,
    /// Pictures, under any options.
    Picture,
    /// The files of other tools, under any options.
    Container,
    /// Query files.
    Queries,
    /// The profile language.
    Profile,
    /// The answer reader.
    Answer,
}

/// Stops at the first finding, which libFuzzer prints and saves. What each target has learnt stays
/// in `target/fuzz` for the next run.
pub(crate) fn run(options: Options) -> Result<()> {
    let shell = workspace::shell()?;
    let folder = workspace::target().join("fuzz");
    let seconds = options.seconds.to_string();
    let chosen = Some(&options.targets[..]).filter(|targets| !targets.is_empty());
    for target in chosen.unwrap_or(Target::value_variants()) {
        let name = format!("{target:?}").to_lowercase();
        let corpus = shell.create_dir(folder.join("corpus").join(&name))?;
        let seeds: &[&str] = match target {
            Target::Text => &["fixtures/forms", "fixtures/judges", "fixtures/reference"],
            Target::Container => &["fixtures/forms"],
            Target::Picture => &["fixtures/pictures"],
            Target::Profile => &["crates/profile/profiles", "fixtures/custom"],
            Target::Queries => &["fixtures/route"],
            Target::Answer => &[],
        };
        // Naming the platform keeps the flags away from build scripts.
        cmd!(
            shell,
            "cargo run --release --manifest-path xtask/fuzz/Cargo.toml --bin {name}
                --target host-tuple --target-dir {folder} --
                {corpus} {seeds...} -dict=xtask/fuzz/words.dict -max_len=6000
                -max_total_time={seconds} -timeout=60 -print_final_stats=1
                -artifact_prefix={folder}/{name}-"
        )
        .env("RUSTFLAGS", RUSTFLAGS)
        .run()
        .with_context(|| format!("fuzzing {name} failed"))?;
    }
    Ok(())
}
