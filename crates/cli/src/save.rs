//! The one way in which commands write a file.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

use crate::{failure::Failure, input::Input};

/// Makes a file of what `write` writes, all at once: until it has succeeded the old file is whole,
/// and on Linux the new one has no name, so not even a signal leaves a part of it behind.
///
/// It refuses to replace any of the command's `inputs`.
pub(crate) fn save(
    path: &Path,
    inputs: &[&Input],
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let result = if inputs.iter().any(|input| is_input(path, input)) {
        Err(Failure::new("this is the input, which would be lost: name another file"))
    } else {
        replace(path, write).map_err(|error| Failure::new(format!("cannot be written: {error}")))
    };
    result.map_err(|failure| failure.in_file(path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let buffered = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| out.flush())
    };
    if let Ok(old) = fs::metadata(path) {
        // A rename needs no permission from the old file, so ask for it by opening that.
        let file = File::options().write(true).open(path)?;
        if !old.is_file() {
            // A device or a pipe has no contents to keep, and must itself stay.
            return buffered(&file);
        }
    }
    // Through a symbolic link, it is the target that is replaced.
    let file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    buffered(file.as_file())?;
    file.commit()
}

/// Whether the two are one file, under whatever names.
fn is_input(path: &Path, input: &Input) -> bool {
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input.is_stdin() { Handle::stdin().ok() } else { handle(input.path()) };
    input.is_some() && input == handle(path)
}
