//! Where bytes come from.

use std::{fs::File, io::Read};

/// Any reader, or a file. Neither needs a buffer of its own.
pub struct Input<'a> {
    pub(crate) reader: Box<dyn Read + 'a>,
    pub(crate) file: Option<&'a File>,
}

impl<'a> Input<'a> {
    /// A file, which unlike other readers can be read in two places at once. On Linux a large grid
    /// is then read on two threads.
    pub fn file(file: &'a File) -> Self {
        Self { reader: Box::new(file), file: Some(file) }
    }
}

impl<'a, R: Read + 'a> From<R> for Input<'a> {
    fn from(reader: R) -> Self {
        Self { reader: Box::new(reader), file: None }
    }
}
