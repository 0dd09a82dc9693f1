//! The one case of another tool's file.

use super::{Cases, raw::RawCase};
use crate::{
    Format, Framing, Options,
    containers::{self, Content},
    error::{Error, Result},
};

impl Cases<'_> {
    pub(super) fn read_container(&mut self, format: Format) -> Result<RawCase> {
        let (source, options) = (&mut self.reader.source, self.reader.options);
        match containers::read(format, source, options, self.open_neighbour.take())? {
            Content::Maze(marked) => {
                // The ends of wall masks are coordinates in the file, and not markers.
                let ends = [&marked.maze.starts, &marked.maze.goals]
                    .map(|ends| (format == Format::Hex && !ends.is_empty()).then(|| ends.clone()));
                Ok(RawCase { ends, ..RawCase::new(*marked, format) })
            }
            Content::Csv(text) => {
                let options = Options { format: None, cases: Framing::One, ..options.clone() };
                let mut cases =
                    Cases::new(text.as_bytes().into(), &options, self.reader.simd_level);
                let case = cases.next_case();
                let case = cases.reader.source.or_read_error(case)?;
                Ok(RawCase { format, ..case.ok_or_else(|| Error::new("the input holds no maze"))? })
            }
        }
    }
}
