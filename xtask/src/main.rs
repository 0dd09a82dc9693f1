//! Tasks for working on Mazeway. Run them as `cargo xtask TASK`.

mod bench;
mod workspace;

use clap::Parser;

/// Tasks for working on Mazeway.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Mazeway beside its baselines and peers, comparing their answers.
    Bench(bench::Options),
    /// Run a command, and print the most memory that it held.
    #[command(hide = true)]
    PeakMemory {
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<String>,
    },
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Bench(options) => bench::run(options),
        Task::PeakMemory { command } => bench::print_peak_memory(&command),
    }
}
