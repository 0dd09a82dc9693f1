//! The reader or file that a maze is read from.

use std::{fs::File, io::Read};

/// Any reader, or a file. Neither needs a buffer of its own.
pub struct Input<'a> {
    pub(crate) reader: Box<dyn Read + 'a>,
    pub(crate) file: Option<&'a File>,
}

impl<'a> Input<'a> {
    /// A file. Unlike other readers it allows random access, so on Linux a large grid is read on
    /// two threads.
    pub fn file(file: &'a File) -> Self {
        Self { reader: Box::new(file), file: Some(file) }
    }
}

impl<'a, R: Read + 'a> From<R> for Input<'a> {
    fn from(reader: R) -> Self {
        Self { reader: Box::new(reader), file: None }
    }
}
