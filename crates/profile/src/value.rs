//! The kinds of value in a profile's TOML. Each fails while it is being read, which is what lets
//! the error carry a line.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde::{
    Deserialize, Deserializer,
    de::{Error, SeqAccess, Visitor},
};

/// A value parsed from a string. A bare number will do for its digits, as in `moves = 8`.
#[derive(Default, PartialEq, Eq, Hash)]
pub(crate) struct Word<T>(pub(crate) T);

/// One symbol, or a list of them.
#[derive(Default)]
pub(crate) struct Symbols(pub(crate) Vec<String>);

/// A string that is not empty.
pub(crate) struct Filled(pub(crate) String);

/// Names, separated by spaces or commas.
pub(crate) struct Names<T>(pub(crate) Vec<T>);

mazeway_grid::named_enum! {
    /// The number of the first row and of the first column.
    #[derive(Default)]
    pub(crate) enum Base {
        Zero = "0",
        #[default]
        One = "1",
    }
}

impl FromStr for Filled {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.is_empty() { Err("this cannot be empty") } else { Ok(Self(text.into())) }
    }
}

impl<T: FromStr> FromStr for Names<T> {
    type Err = T::Err;

    fn from_str(text: &str) -> Result<Self, T::Err> {
        let names = text.split([' ', ',']).filter(|name| !name.is_empty());
        names.map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl<'de, T: FromStr<Err: fmt::Display>> Deserialize<'de> for Word<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordVisitor(PhantomData)).map(Self)
    }
}

impl<'de> Deserialize<'de> for Symbols {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(SymbolsVisitor).map(Self)
    }
}

struct WordVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> Visitor<'_> for WordVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        text.parse().map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}

struct SymbolsVisitor;

impl<'de> Visitor<'de> for SymbolsVisitor {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a symbol in quotes, or a list of them")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<String>, E> {
        text.parse().map(|Filled(symbol)| vec![symbol]).map_err(E::custom)
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Vec<String>, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<String>, A::Error> {
        let mut symbols = Vec::new();
        while let Some(Word(Filled(symbol))) = list.next_element()? {
            symbols.push(symbol);
        }
        Ok(symbols)
    }
}
