//! The reader's smallest steps: whitespace, literals and digits.

use super::Reader;

impl<'a> Reader<'a> {
    /// A literal that, if `strict`, has no wider spacing before it than it holds itself.
    pub(super) fn separator(&mut self, separator: &str, strict: bool) -> Option<()> {
        (!strict || spacing(self.gap()) <= spacing(separator)).then_some(())?;
        self.literal(separator)
    }

    pub(super) fn literal(&mut self, literal: &str) -> Option<()> {
        let mut in_word = false;
        for wanted in literal.chars().map(to_half_width) {
            if wanted.is_whitespace() {
                (!self.is_inside_word()).then_some(())?;
            } else {
                if !(in_word && wanted.is_ascii_alphanumeric()) {
                    self.at += self.gap().len();
                }
                self.character(wanted)?;
            }
            in_word = wanted.is_ascii_alphanumeric();
        }
        Some(())
    }

    pub(super) fn digits(&mut self) -> Option<()> {
        self.digit()?;
        while self.digit().is_some() {}
        Some(())
    }

    pub(super) fn digit(&mut self) -> Option<u32> {
        self.next_if(|next| next.to_digit(10))
    }

    pub(super) fn character(&mut self, wanted: char) -> Option<()> {
        self.next_if(|next| (next == wanted).then_some(()))
    }

    fn next_if<T>(&mut self, accept: impl FnOnce(char) -> Option<T>) -> Option<T> {
        let next = self.rest().chars().next()?;
        accept(to_half_width(next)).inspect(|_| self.at += next.len_utf8())
    }

    /// Advances only if `read` succeeds.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub(super) fn is_inside_word(&self) -> bool {
        let is_letter = |character| to_half_width(character).is_ascii_alphanumeric();
        self.text[..self.at].ends_with(is_letter) && self.rest().starts_with(is_letter)
    }

    /// The whitespace at the cursor.
    pub(super) fn gap(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.len() - rest.trim_start().len()]
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }
}

/// The widest kind of whitespace in a text.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spacing {
    None,
    Space,
    Line,
}

pub(super) fn spacing(text: &str) -> Spacing {
    match text {
        "" => Spacing::None,
        _ if text.bytes().any(|byte| matches!(byte, b'\n' | b'\r')) => Spacing::Line,
        _ => Spacing::Space,
    }
}

/// The ASCII equivalent of a full-width character.
pub(super) fn to_half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    }
}
