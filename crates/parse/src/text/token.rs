//! The tokeniser of every text format: spaces, line ends, words and quoted words.

use std::{borrow::Cow, ops::Range};

use super::{BlankLines, Source};

/// No symbol or number is longer than this, so a longer word is cut short and fails to be one.
pub(crate) const MAX_LENGTH: usize = 64;

/// A piece of text that starts at the cursor.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    /// Its bytes, without the quotes.
    pub(crate) text: Range<usize>,
    /// The number of its bytes, with the quotes.
    pub(crate) length: usize,
}

impl Token {
    /// The next `length` bytes.
    #[inline]
    pub(crate) fn bare(length: usize) -> Self {
        Self { text: 0..length, length }
    }

    /// The text between the quotes at the cursor, if they close soon and on this line.
    pub(crate) fn quoted(source: &mut Source) -> Option<Self> {
        let quote = source.byte(0).filter(|&byte| is_quote(byte.into()))?;
        let ends = |byte: u8| byte == quote || is_line_end(byte.into());
        let end = (1..MAX_LENGTH).find(|&at| source.byte(at).is_none_or(ends))?;
        (source.byte(end) == Some(quote)).then_some(Self { text: 1..end, length: end + 1 })
    }

    /// A quoted text, or else the text up to a space, a line end or a character that `ends` it.
    /// It has at least one character, unless the input is over.
    #[inline]
    pub(crate) fn word(source: &mut Source, ends: impl Fn(char) -> bool) -> Self {
        Self::quoted(source).unwrap_or_else(|| {
            let mut length = source.char(0).map_or(0, |(_, bytes)| bytes);
            while let Some((c, bytes)) = source.char(length)
                && !(is_blank(c) || ends(c) || length >= MAX_LENGTH)
            {
                length += bytes;
            }
            Self::bare(length)
        })
    }

    /// Its text, without the quotes.
    #[inline]
    pub(crate) fn text<'a>(&self, source: &'a Source) -> Cow<'a, str> {
        String::from_utf8_lossy(&source.buffered()[self.text.clone()])
    }
}

/// The canonical spelling of a value: `1` for `1.0`, `1.000e+00`, `1,0` and `True`, and a plain
/// space for every kind of space.
pub(crate) fn canonical(text: &str) -> Cow<'_, str> {
    if text.len() == 1 {
        return text.into();
    }
    let trimmed = text.trim_matches(is_space);
    if trimmed.is_empty() && !text.is_empty() {
        return " ".into();
    }
    for (word, digit) in [("true", "1"), ("false", "0")] {
        if trimmed.eq_ignore_ascii_case(word) {
            return digit.into();
        }
    }
    // Without a point or a sign, `010` and `0E1` are rows of cells and not numbers.
    if trimmed.contains(['.', ',', '+'])
        && text.len() < MAX_LENGTH
        && trimmed.starts_with(|c: char| c.is_ascii_digit() || c == '-')
        && let Ok(number) = trimmed.replace(',', ".").parse::<f64>()
        && number as i64 as f64 == number
    {
        return (number as i64).to_string().into();
    }
    trimmed.into()
}

/// The whole number that a word spells.
pub(crate) fn number(word: &str) -> Option<u64> {
    canonical(word).parse().ok()
}

/// Moves past the lines that hold nothing but spaces and `filler`, and returns how many ended. The
/// next line keeps its indentation.
pub(crate) fn skip_blank_lines(source: &mut Source, filler: impl Fn(char) -> bool) -> u64 {
    let first = source.line_number();
    loop {
        let length = source.span(0, |c| is_space(c) || filler(c));
        if source.byte(length).is_some_and(|byte| !is_line_end(byte.into())) {
            break;
        }
        let (last, line) = (source.blank_lines, source.line_number());
        let is_whole_line = source.at_line_start();
        source.advance(length);
        if !source.take_line_end() {
            break;
        }
        let earlier = if (last.length, last.next_line) == (length, line) { last.count } else { 0 };
        let count = earlier + usize::from(is_whole_line);
        source.blank_lines = BlankLines { count, length, next_line: line + 1 };
    }
    source.line_number() - first
}

/// Moves past spaces, line ends and `filler`.
pub(crate) fn skip_blanks(source: &mut Source, filler: impl Fn(char) -> bool) {
    skip_blank_lines(source, &filler);
    let length = source.span(0, |c| is_space(c) || filler(c));
    source.advance(length);
}

/// Moves past a name and its sign, such as `grid =` or `"grid":`, if the token is one.
pub(crate) fn skip_name(source: &mut Source, token: &Token) -> bool {
    let end = source.span(token.length, is_space);
    let is_name = matches!(source.byte(end), Some(b'=' | b':'))
        && token.text(source).starts_with(char::is_alphabetic);
    if is_name {
        source.advance(end + 1);
    }
    is_name
}

/// Whether the line at the cursor closes a Markdown code block or a long string.
pub(crate) fn at_fence(source: &mut Source) -> bool {
    let indent = source.span(0, is_space);
    let length = source.line_length(indent, 3);
    is_fence(&source.buffered()[indent..indent + length])
}

pub(crate) fn is_fence(text: &[u8]) -> bool {
    matches!(text.first_chunk(), Some(b"```" | b"\"\"\"" | b"'''"))
}

/// Whether a character is a space of any width, or a tab.
#[inline]
pub(crate) fn is_space(c: char) -> bool {
    matches!(
        c,
        ' ' | '\t' | '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{205F}' | '\u{3000}'
    )
}

#[inline]
pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

#[inline]
pub(crate) fn is_blank(c: char) -> bool {
    is_space(c) || is_line_end(c)
}

#[inline]
pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'')
}

#[inline]
pub(crate) fn is_delimiter(c: char) -> bool {
    matches!(c, ',' | ';')
}

#[inline]
pub(crate) fn is_opener(c: char) -> bool {
    matches!(c, '[' | '{' | '(')
}

#[inline]
pub(crate) fn is_closer(c: char) -> bool {
    matches!(c, ']' | '}' | ')')
}

/// Whether a character ends a name or a value in program text.
#[inline]
pub(crate) fn is_punctuation(c: char) -> bool {
    is_delimiter(c) || is_opener(c) || is_closer(c) || matches!(c, '=' | ':')
}
