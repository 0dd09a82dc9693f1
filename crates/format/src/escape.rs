//! Other people's text, made safe to show.

use std::fmt::{self, Write};

/// Displays a value with its control characters spelled out, so that a terminal shows them
/// rather than obeys them.
#[derive(Clone, Copy, Debug)]
pub struct Printable<T>(pub T);

impl<T: fmt::Display> fmt::Display for Printable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.to_string().chars().try_for_each(|character| match character.is_control() {
            true => write!(f, "{}", character.escape_default()),
            false => f.write_char(character),
        })
    }
}

/// Displays text as a JSON string. Beyond what JSON asks, it escapes every control character.
pub(crate) struct JsonString<'a>(pub(crate) &'a str);

impl fmt::Display for JsonString<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            _ if character.is_control() => write!(f, "\\u{:04x}", u32::from(character)),
            _ => f.write_char(character),
        })?;
        f.write_char('"')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_stay_text() {
        let name = "a\"b\\\u{1b}[2J\n\u{9b}é";
        assert_eq!(Printable(name).to_string(), r#"a"b\\u{1b}[2J\n\u{9b}é"#);
        assert_eq!(JsonString(name).to_string(), r#""a\"b\\\u001b[2J\u000a\u009bé""#);
    }
}
