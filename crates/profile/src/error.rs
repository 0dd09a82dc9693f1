//! Why a problem got no answer.

use std::io;

/// Why a problem got no answer. Having no path is not among the reasons.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input cannot be read, or the question makes no sense of it.
    #[error(transparent)]
    Input(#[from] mazeway_parse::Error),
    /// The profile refuses the input in its own words.
    #[error("{message}")]
    Refused {
        /// Those words.
        message: String,
        /// The exit status that it asks for.
        status: u8,
    },
    /// The count would take too long.
    #[error(transparent)]
    TooExpensive(#[from] mazeway_solve::TooExpensive),
    /// The answer cannot be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// A fault of an input as a whole, with its help.
pub(crate) fn fault(cause: impl Into<String>, help: impl Into<String>) -> mazeway_parse::Error {
    mazeway_parse::Error::new(cause).help(help.into())
}
