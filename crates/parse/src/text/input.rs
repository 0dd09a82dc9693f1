//! The reader or file that a maze is read from.

use std::{
    fs::File,
    io::{self, Read},
};

/// Any reader, or a file. Neither needs a buffer of its own.
pub struct Input<'a> {
    pub(crate) reader: Box<dyn Read + 'a>,
    pub(crate) file: Option<&'a File>,
    pub(crate) open_neighbour: Option<OpenNeighbour<'a>>,
}

/// Opens a file that the input names.
pub(crate) type OpenNeighbour<'a> = Box<dyn FnOnce(&str) -> io::Result<Box<dyn Read>> + 'a>;

impl<'a> Input<'a> {
    /// A file. Unlike other readers it allows random access, so on Linux a large grid is read on
    /// two threads.
    pub fn file(file: &'a File) -> Self {
        Self { file: Some(file), ..file.into() }
    }

    /// Lets the input name one other file, as a ROS `map.yaml` names its picture. `open` is given
    /// the name as the input spells it, and decides what may be read. Without it, nothing is.
    pub fn with_neighbour<R: Read + 'static>(
        self,
        open: impl FnOnce(&str) -> io::Result<R> + 'a,
    ) -> Self {
        Self { open_neighbour: Some(Box::new(|name| Ok(Box::new(open(name)?)))), ..self }
    }
}

impl<'a, R: Read + 'a> From<R> for Input<'a> {
    fn from(reader: R) -> Self {
        Self { reader: Box::new(reader), file: None, open_neighbour: None }
    }
}
