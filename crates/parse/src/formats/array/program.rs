//! The program text round an array's values: declarations, constructors and comments.

use crate::{
    cells::SymbolTable,
    text::{
        Source,
        token::{
            Token, is_closer, is_delimiter, is_line_end, is_opener, is_punctuation, is_quote,
            is_space, number, skip_blanks,
        },
    },
};

/// The sides in `int maze[4][5] =`, or `None` for one that is not a number.
pub(super) fn subscripts(declaration: &str) -> Vec<Option<u64>> {
    declaration
        .split('[')
        .skip(1)
        .filter_map(|rest| Some(number(rest.split_once(']')?.0)))
        .collect()
}

/// Brackets are counted and not bytes, because a sample has longer characters in place of bytes
/// that are not UTF-8.
pub(super) fn skip_declaration(source: &mut Source, declaration: &str) {
    if !declaration.is_empty() {
        let bytes = (0..).zip(source.buffered());
        let mut brackets = bytes.filter(|&(_, &byte)| is_opener(byte.into()));
        let at = brackets.nth(declaration.matches(is_opener).count()).map_or(0, |(at, _)| at);
        source.advance(at);
    }
}

/// Where in a line an array starts.
pub(super) fn start(line: &str, table: &SymbolTable) -> Option<usize> {
    let is_comment = ["//", "/*", "# "].iter().any(|sign| line.trim_start().starts_with(sign));
    let mut brackets = line.match_indices(is_opener).filter(|(_, bracket)| !table.names(bracket));
    brackets
        .find(|&(at, _)| !is_comment && opens_array(&line[..at], &line[at..], table))
        .map(|(at, _)| at)
}

/// Whether the bracket that `rest` starts with is an array's. Those of a title, a colour code or
/// `int maze[4][4]` are not.
fn opens_array(before: &str, rest: &str, table: &SymbolTable) -> bool {
    let before = before.trim_matches(is_space);
    let inside = rest.trim_start_matches(|c| is_opener(c) || is_space(c));
    let is_nested = rest[..rest.len() - inside.len()].matches(is_opener).count() > 1;
    let (word, after) = inside.split_at(inside.find(ends_word).unwrap_or(inside.len()));
    let is_subscript = !is_nested && !before.is_empty() && after.starts_with(is_closer);
    let holds_value = (table.knows(word) || word.parse::<f64>().is_ok()) && !is_subscript;
    let goes_on =
        inside.is_empty() || inside.starts_with(|c| is_quote(c) || matches!(c, '/' | '#'));
    let is_expected = before.is_empty() || before.ends_with(['=', ':']);
    let holds_calls = is_expected && !word.is_empty() && after.starts_with('(');
    // A call's own bracket is skipped, so that its other arguments come after the array.
    let is_call = rest.starts_with('(') && !is_expected && (is_nested || !before.contains('='));
    !is_call
        && !before.ends_with('\x1B')
        && (holds_value || holds_calls || goes_on || is_nested && before.is_empty())
}

pub(super) fn ends_word(c: char) -> bool {
    is_punctuation(c) || is_space(c) || c == '/'
}

/// Moves past `new`, or a name in front of a bracket such as `vec!`, `listOf` or `int[]`.
pub(super) fn skip_constructor(source: &mut Source, token: &Token) -> bool {
    if !source.buffered()[0].is_ascii_alphabetic() {
        return false;
    }
    let subscripts = source.span(token.length, |c| matches!(c, '[' | ']' | ' ' | '0'..='9'));
    let length = match (source.byte(token.length), source.byte(subscripts)) {
        (Some(b'['), Some(b'{')) => subscripts,
        (Some(next), _) if is_opener(next.into()) || token.text(source) == "new" => token.length,
        _ => return false,
    };
    source.advance(length);
    true
}

/// Moves past a comment, if one is next. A `#` before a comma or a bracket is a cell.
pub(super) fn skip_comment(source: &mut Source) -> bool {
    match *source.ahead(2) {
        [b'#', b',' | b']' | b'}', ..] => return false,
        [b'#', ..] | [b'/', b'/', ..] => source.skip_text(),
        [b'/', b'*', ..] => {
            source.advance(2);
            while source.byte(0).is_some() {
                let ends = |source: &mut Source, at| match source.ahead(at + 2)[at..] {
                    [] | [b'*', b'/', ..] => true,
                    [byte, ..] => is_line_end(byte.into()),
                };
                let length = (0..usize::MAX).find(|&at| ends(source, at)).unwrap_or(0);
                source.skip_prose(length);
                if !source.take_line_end() {
                    let length = source.buffered().len().min(2);
                    source.advance(length);
                    break;
                }
            }
        }
        _ => return false,
    }
    true
}

/// Moves past the rest of the statement: closing brackets, comments and numpy's `dtype=`.
pub(super) fn skip_tail(source: &mut Source) {
    loop {
        skip_blanks(source, |c| is_closer(c) || is_delimiter(c));
        if source.ahead(5).starts_with(b"dtype") {
            let length = source.span(0, |c| c != '#' && !is_line_end(c));
            source.advance(length);
        } else if !skip_comment(source) {
            return;
        }
    }
}
