//! The `mazeway` program.

fn main() -> std::process::ExitCode {
    mazeway::run()
}
