//! Writes a file without ever losing the old one.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use same_file::Handle;

/// A temporary name is longer than the name it is made from, and most systems stop at 255 bytes.
const LONG_NAME: usize = 200;
/// How many symbolic links Linux follows.
const MOST_LINKS: usize = 40;

/// Makes a file of what `write` writes, all at once. Until that has succeeded the old file is
/// whole, and on Linux the new one has no name, so not even a signal leaves a part of it behind.
///
/// A symbolic link stays, and its target is written. A device, a pipe or a name for an open
/// descriptor, such as `/dev/stdout`, is written to and never replaced.
pub fn save<E: From<io::Error>>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let write_to = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out).and_then(|()| Ok(out.flush()?))
    };
    let path = path.as_ref();
    let old = fs::metadata(path).ok();
    let target = follow_links(path)?;
    if old.is_some() {
        // A rename needs no permission from the old file, so ask for it by opening that.
        let file = Handle::from_file(File::options().append(true).open(path)?)?;
        let streams = [Handle::stdout(), Handle::stderr()];
        if let Some(stream) = streams.iter().flatten().find(|&stream| *stream == file) {
            // Writing through the stream keeps its offset right for whatever it is given next.
            return write_to(stream.as_file());
        }
        if is_descriptor(&target) || old.as_ref().is_some_and(|old| !old.is_file()) {
            return write_to(file.as_file());
        }
    }
    let is_long = target.file_name().is_some_and(|name| name.len() > LONG_NAME);
    let short = is_long.then(|| target.with_file_name(format!(".mazeway-{}", std::process::id())));
    let file = AtomicWriteFile::open(short.as_ref().unwrap_or(&target))?;
    write_to(file.as_file())?;
    let Some(short) = short else { return Ok(file.commit()?) };
    old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
    file.commit()?;
    Ok(fs::rename(&short, &target).inspect_err(|_| drop(fs::remove_file(&short)))?)
}

/// The file that a path leads to, which need not exist.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // `Path` ignores a final `/` or `/.`, but they say that a folder is meant.
        let name = path.file_name().unwrap_or("/".as_ref()).as_encoded_bytes();
        if name == b"/" || !path.as_os_str().as_encoded_bytes().ends_with(name) {
            return Err(io::Error::new(io::ErrorKind::IsADirectory, "it names a folder"));
        }
        match fs::read_link(&path) {
            Ok(link) if !is_descriptor(&path) => path.set_file_name(link),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether the path is in `/dev/fd` or `/proc/PID/fd`.
fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder
        .is_some_and(|it| it.ends_with("fd") && (it.starts_with("/proc") || it.starts_with("/dev")))
}
