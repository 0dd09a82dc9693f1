//! Standard output.

use std::io;

use mazeway_format::Printer;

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
