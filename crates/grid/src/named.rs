//! Values that users write as text: in flags, profiles and JSON.

use std::{fmt, marker::PhantomData, str::FromStr};

use serde::de::{Deserializer, Error, Visitor};

/// A word that names no variant of an enum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not one of {}", allowed.join(", "))]
pub struct UnknownName {
    /// What the user wrote.
    pub given: String,
    /// What they could have written.
    pub allowed: &'static [&'static str],
}

/// Declares an enum with one name a variant, and gives it `ALL`, `NAMES`, `name`, `Display`,
/// a `FromStr` that ignores letter case, and serde support through those two.
#[macro_export]
macro_rules! named_enum {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $enum:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        $visibility enum $enum {
            $($(#[$variant_attribute])* $variant,)+
        }

        impl $enum {
            /// Every variant, in the order declared.
            $visibility const ALL: [Self; Self::NAMES.len()] = [$(Self::$variant),+];
            /// The name of every variant, in the order declared.
            $visibility const NAMES: &'static [&'static str] = &[$($name),+];

            /// The name that users write.
            $visibility const fn name(self) -> &'static str {
                Self::NAMES[self as usize]
            }
        }

        impl ::std::fmt::Display for $enum {
            fn fmt(&self, f: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                f.pad(self.name())
            }
        }

        impl ::std::str::FromStr for $enum {
            type Err = $crate::UnknownName;

            fn from_str(text: &str) -> ::std::result::Result<Self, $crate::UnknownName> {
                let found = Self::ALL.into_iter().find(|v| v.name().eq_ignore_ascii_case(text));
                found.ok_or_else(|| $crate::UnknownName { given: text.into(), allowed: Self::NAMES })
            }
        }

        $crate::serde_as_text!($enum);
    };
}

/// Implements `Serialize` through `Display`, and `Deserialize` through `FromStr`.
#[macro_export]
macro_rules! serde_as_text {
    ($type:ty) => {
        impl $crate::raw::serde::Serialize for $type {
            fn serialize<S: $crate::raw::serde::Serializer>(
                &self,
                serializer: S,
            ) -> ::std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> $crate::raw::serde::Deserialize<'de> for $type {
            fn deserialize<D: $crate::raw::serde::Deserializer<'de>>(
                deserializer: D,
            ) -> ::std::result::Result<Self, D::Error> {
                $crate::raw::from_text(deserializer)
            }
        }
    };
}

/// Deserializes a value from a string. A bare integer stands for its digits, as in `moves = 8`.
pub fn from_text<'de, D: Deserializer<'de>, T: FromStr<Err: fmt::Display>>(
    deserializer: D,
) -> Result<T, D::Error> {
    deserializer.deserialize_any(TextVisitor(PhantomData))
}

struct TextVisitor<T>(PhantomData<T>);

impl<T: FromStr<Err: fmt::Display>> Visitor<'_> for TextVisitor<T> {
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

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_str(&number.to_string())
    }
}
