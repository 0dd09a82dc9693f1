//! The `mazeway` program.

mod memory;

fn main() -> std::process::ExitCode {
    mazeway_cli::run()
}
