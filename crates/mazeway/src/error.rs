//! The library's error type.

use std::io;

use mazeway_grid::InputError;

/// Why a call got no answer. Having no path is an answer, not an error.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The input or a setting is wrong.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The profile refuses the input with a message of its own.
    #[error("{message}")]
    Refused {
        /// That message.
        message: String,
        /// The exit status that the profile asks for.
        status: u8,
    },
    /// The answer would take too long to find.
    #[error(transparent)]
    TooExpensive(#[from] mazeway_solve::TooExpensive),
    /// The answer cannot be written.
    #[error(transparent)]
    Write(#[from] io::Error),
}

/// A result whose error is the library's [`Error`] by default.
pub type Result<T, E = Error> = std::result::Result<T, E>;
