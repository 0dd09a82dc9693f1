//! Links the binary at a fixed address on GNU/Linux. A position-independent one applies thousands of
//! relocations at every start, which takes longer than solving a small maze.

fn main() {
    let is = |key, value| std::env::var(key).is_ok_and(|found| found == value);
    let features = std::env::var("CARGO_CFG_TARGET_FEATURE").unwrap_or_default();
    let is_dynamic = !features.contains("crt-static");
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") && is_dynamic {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
