//! Runs the real binary. Every test of the command line goes through [`Folder::run`].
#![allow(dead_code, reason = "each test program uses a part of this")]

use std::{
    fmt, fs,
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use tempfile::TempDir;

/// Where the binary runs.
pub(crate) struct Folder {
    path: PathBuf,
    _scratch: Option<TempDir>,
}

/// What one run did. It displays as a transcript, for snapshots.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) args: String,
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Folder {
    /// The repository's `fixtures/`. Write nothing there.
    pub(crate) fn fixtures() -> Self {
        Self { path: Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures"), _scratch: None }
    }

    /// A new folder that holds these files, and is deleted when dropped.
    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let scratch = TempDir::new().unwrap();
        let folder = Self { path: scratch.path().into(), _scratch: Some(scratch) };
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path.join(name), bytes).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path.join(name)).unwrap()
    }

    /// The command, not yet started. `args` are split at spaces.
    pub(crate) fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_mazeway"));
        command.args(args.split(' ').filter(|arg| !arg.is_empty())).current_dir(&self.path);
        command.env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &str, stdin: impl AsRef<[u8]>) -> Run {
        Self::finish(self.command(args), args, stdin.as_ref())
    }

    /// Runs a shell script, in which `mazeway` is the binary.
    pub(crate) fn shell(&self, script: &str) -> Run {
        let binaries = Path::new(env!("CARGO_BIN_EXE_mazeway")).parent().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).current_dir(&self.path).env_remove("CLICOLOR_FORCE");
        shell.env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()));
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self::finish(shell, script, b"")
    }

    fn finish(mut command: Command, args: &str, stdin: &[u8]) -> Run {
        let mut child = command.spawn().unwrap();
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            // The write fails when the command has no use for all of its input.
            scope.spawn(move || pipe.write_all(stdin));
            child.wait_with_output().unwrap()
        });
        Run {
            args: args.into(),
            status: output.status.code().expect("no signal ended it"),
            stdout: String::from_utf8_lossy(&output.stdout).into(),
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    /// Runs each pair of arguments and standard input, and joins the transcripts.
    pub(crate) fn transcript(&self, runs: &[(&str, &str)]) -> String {
        let one = |&(args, stdin): &(&str, &str)| match stdin {
            "" => self.run(args, stdin).to_string(),
            _ => format!("# {stdin:?}\n{}", self.run(args, stdin)),
        };
        runs.iter().map(one).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "$ mazeway {}\n{}", self.args, self.stdout)?;
        self.stderr.lines().try_for_each(|line| writeln!(f, "! {line}"))?;
        writeln!(f, "[exit {}]", self.status)
    }
}
