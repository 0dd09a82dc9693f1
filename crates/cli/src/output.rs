//! Standard output, and the files that commands write.

use std::{
    io::{self, Write},
    path::Path,
};

use mazeway::format::Printer;
use same_file::Handle;

use crate::{failure::Failure, input::Input};

/// Buffered standard output. It is flushed when the command ends.
pub(crate) type Out = Printer<Stdout>;

/// The descriptor itself, since [`io::Stdout`] searches all that it writes for line breaks.
#[cfg(unix)]
pub(crate) type Stdout = std::fs::File;

#[cfg(unix)]
pub(crate) fn stdout() -> io::Result<Out> {
    use std::os::fd::AsFd;
    Ok(Printer::new(io::stdout().as_fd().try_clone_to_owned()?.into()))
}

/// Only [`io::Stdout`] knows how to give a Windows console text that is not ASCII.
#[cfg(not(unix))]
pub(crate) type Stdout = io::Stdout;

#[cfg(not(unix))]
pub(crate) fn stdout() -> io::Result<Out> {
    Ok(Printer::new(io::stdout()))
}

/// A reader that closes the pipe has all that it wants, so that is no error.
pub(crate) fn ignore_closed_pipe(result: io::Result<()>) -> io::Result<()> {
    result.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

/// Writes a file all at once, unless it is one of the command's `inputs`.
pub(crate) fn save(
    path: &Path,
    inputs: &[&Input],
    write: impl FnOnce(&mut dyn Write) -> mazeway::Result<()>,
) -> Result<(), Failure> {
    if inputs.iter().any(|input| is_input(path, input)) {
        let failure = Failure::new("this is the input, which would be lost: name another file");
        return Err(failure.in_file(path.display()));
    }
    mazeway::save(path, write).map_err(|error| match error {
        mazeway::Error::Write(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Failure::new(format!("cannot be written: {error}")).in_file(path.display())
        }
        other => other.into(),
    })
}

/// Whether the two are one file, under whatever names.
fn is_input(path: &Path, input: &Input) -> bool {
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input.is_stdin() { Handle::stdin().ok() } else { handle(input.path()) };
    input.is_some() && input == handle(path)
}
