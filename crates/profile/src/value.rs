//! The kinds of value in a profile's TOML. Each fails while it is being read, which is what lets
//! the error carry a line.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer};

/// A value parsed from a string. A bare number will do for its digits, as in `moves = 8`.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Word<T>(pub(crate) T);

/// A string that is not empty.
pub(crate) struct Filled(pub(crate) String);

impl FromStr for Filled {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.is_empty() { Err("this cannot be empty") } else { Ok(Self(text.into())) }
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        mazeway_grid::raw::from_text(deserializer).map(Self)
    }
}
