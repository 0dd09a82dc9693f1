//! Links the binary so that it starts quickly on GNU/Linux, where starting up takes longer than
//! solving a small maze:
//!
//! - at a fixed address, since a position-independent program applies thousands of relocations;
//! - with a static C library, since loading three shared ones is a fifth of the time;
//! - with its commonest code side by side, as `startup.ld` explains.
//!
//! The last two are used only in a native release build, and only if a small program works with them.
//! `RUSTFLAGS="-C target-feature=-crt-static"` keeps the C library shared.

use std::{env, fs, io, path::Path, process::Command};

/// It uses what static linking is most likely to break: threads, unwinding and mathematics.
const PROBE: &str = "fn main() {
    assert!(std::thread::spawn(|| panic!()).join().is_err());
    assert!(std::hint::black_box(2_f64).powf(0.7) > 1.0);
}";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-changed=startup.ld");
    if variable("CARGO_CFG_TARGET_OS") != "linux" || variable("CARGO_CFG_TARGET_ENV") != "gnu" {
        return Ok(());
    }
    let is_static = variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    let mut arguments = if is_static { Vec::new() } else { vec!["-no-pie".to_owned()] };
    if variable("PROFILE") == "release" && variable("HOST") == variable("TARGET") {
        let out = variable("OUT_DIR");
        let mut options = vec![vec![format!("-T{}/startup.ld", variable("CARGO_MANIFEST_DIR"))]];
        if !variable("CARGO_ENCODED_RUSTFLAGS").contains("crt-static") {
            options.push(link_statically(Path::new(&out))?);
        }
        for option in options {
            let with_option = [&arguments[..], &option].concat();
            if works(&with_option, Path::new(&out)).unwrap_or(false) {
                arguments = with_option;
            }
        }
    }
    arguments.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    Ok(())
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_default()
}

/// The linker's arguments for a static program. A package cannot turn on `crt-static` for itself, so
/// each shared library that Rust asks for is shadowed by a linker script that names the static one.
fn link_statically(out: &Path) -> io::Result<Vec<String>> {
    for name in ["c", "dl", "m", "pthread", "rt", "util"] {
        fs::write(
            out.join(format!("lib{name}.so")),
            format!("GROUP(-l:lib{name}.a -lgcc_eh -lgcc)"),
        )?;
    }
    fs::write(out.join("libgcc_s.so"), "GROUP(-lgcc_eh -lgcc)")?;
    Ok(vec!["-static".into(), format!("-L{}", out.display())])
}

/// Whether the probe links with these arguments, and then runs.
fn works(arguments: &[String], out: &Path) -> io::Result<bool> {
    let (source, program) = (out.join("probe.rs"), out.join("probe"));
    fs::write(&source, PROBE)?;
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.arg(&source).arg("-o").arg(&program);
    rustc.args(variable("CARGO_ENCODED_RUSTFLAGS").split('\x1f').filter(|flag| !flag.is_empty()));
    rustc.args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")));
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    Ok(rustc.output()?.status.success() && Command::new(program).output()?.status.success())
}
