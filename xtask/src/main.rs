//! Tasks for working on Mazeway. Run them as `cargo xtask TASK`.

mod bench;
mod differential;
mod fuzz;
mod install;
mod man;
mod platforms;
mod python;
mod toolchain;
mod web;
mod workspace;

use clap::Parser;

/// Tasks for working on Mazeway.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Mazeway beside its baselines and peers, comparing their answers.
    Bench(bench::Options),
    /// Compare every fast engine with the plain searches, on seeded cases.
    Differential(differential::Options),
    /// Fuzz the parsers. It needs a C++ compiler, for libFuzzer.
    Fuzz(fuzz::Options),
    /// Install the command line in each way, and use it outside the checkout.
    InstallCheck(install::Options),
    /// Write the manual pages.
    Man(man::Options),
    /// Check that the code compiles for Windows, macOS and WebAssembly, with no warnings.
    Platforms,
    /// Build, lint and test the Python package. It needs Python 3.10 or later.
    Python(python::Options),
    /// Build the playground, as one HTML file. It needs Node.js.
    Web(web::Options),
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
        Task::Differential(options) => differential::run(&options),
        Task::Fuzz(options) => fuzz::run(options),
        Task::InstallCheck(options) => install::run(&options),
        Task::Man(options) => man::run(options),
        Task::Platforms => platforms::run(),
        Task::Python(options) => python::run(&options),
        Task::Web(options) => web::run(&options),
        Task::PeakMemory { command } => bench::print_peak_memory(&command),
    }
}
