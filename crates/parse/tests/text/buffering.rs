//! A reading does not depend on how many bytes have arrived.

use std::io::{Read, Result};

use mazeway_parse::{Framing, Input, Options, cases};

/// Gives a byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = buffer.len().min(1);
        self.0.read(&mut buffer[..count])
    }
}

#[test]
fn a_slow_pipe_is_read_as_a_file_is() {
    let files: [&[u8]; 5] = [
        b"S.G\n\nS#G\n\0",
        b"S.G\n\0\0\0",
        b"P2\n2 1\n255\n255 255\n",
        b"\x89PNG\r\n\x1a\n",
        b"<?xml version=\"1.0\"?>\n<tileset name=\"a\"/>",
    ];
    for (file, framing) in files.into_iter().flat_map(|file| Framing::ALL.map(|it| (file, it))) {
        let options = Options { cases: framing, ..Options::default() };
        let read = |input: Input| {
            Vec::from_iter(cases(input, &options).map(|it| it.map_err(|error| error.message)))
        };
        assert_eq!(read(Trickle(file).into()), read(file.into()), "{framing} {file:?}");
    }
}
