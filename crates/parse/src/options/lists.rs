//! How the lists in [`Options`](crate::Options) are written in a profile.

use std::fmt;

use mazeway_grid::raw::from_text;
use serde::{
    Deserialize, Deserializer,
    de::{Error, IntoDeserializer, SeqAccess, Visitor},
};

/// Deserializes one symbol or a list of them. A bare integer stands for its digits.
pub(crate) fn symbols<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<String>, D::Error> {
    input.deserialize_any(SymbolsVisitor)
}

/// A symbol, which is not empty.
#[derive(Deserialize)]
struct Symbol(#[serde(deserialize_with = "symbol")] String);

fn symbol<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let text: String = from_text(input)?;
    if text.is_empty() { Err(D::Error::custom("this cannot be empty")) } else { Ok(text) }
}

struct SymbolsVisitor;

impl<'de> Visitor<'de> for SymbolsVisitor {
    type Value = Vec<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a symbol in quotes, or a list of them")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Vec<String>, E> {
        Ok(vec![symbol(text.into_deserializer())?])
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Vec<String>, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Vec<String>, E> {
        Ok(vec![number.to_string()])
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<String>, A::Error> {
        let mut symbols = Vec::new();
        while let Some(Symbol(symbol)) = list.next_element()? {
            symbols.push(symbol);
        }
        Ok(symbols)
    }
}

/// Field names in one string, separated by spaces or commas.
pub(crate) mod names {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use crate::options::Field;

    pub(crate) fn serialize<S: Serializer>(fields: &[Field], out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&fields.iter().map(Field::to_string).collect::<Vec<_>>().join(" "))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Field>, D::Error> {
        let text = String::deserialize(input)?;
        let names = text.split([' ', ',']).filter(|name| !name.is_empty());
        names.map(|name| name.parse().map_err(D::Error::custom)).collect()
    }
}
