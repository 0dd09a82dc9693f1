//! Enums whose variants users name, in flags and in profiles.

/// A word that names no variant of an enum.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{given:?} is not one of {}", allowed.join(", "))]
pub struct UnknownName {
    /// What the user wrote.
    pub given: String,
    /// What they could have written.
    pub allowed: &'static [&'static str],
}

/// Declares an enum with one name a variant, and gives it `ALL`, `NAMES`, `name`, `Display` and
/// a `FromStr` that ignores letter case.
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
    };
}
