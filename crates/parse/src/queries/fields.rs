//! Splits a line into fields, and reads the numbers in them.

/// What a spreadsheet or a Markdown table may put between columns.
pub(super) const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];

/// The fields that are not empty, whatever separates them. A comma is a decimal comma if other
/// separators already make a row, as in `1,0;2,0;3,0;4,0`.
pub(super) fn words(line: &str) -> Vec<&str> {
    // A fast path for the usual line, which has only spaces or tabs between its fields.
    if line.bytes().all(|byte| matches!(byte, b'\t' | b' ' | b'-'..=b':' | b'<'..=b'z')) {
        let mut words = Vec::with_capacity(9);
        words.extend(line.split_ascii_whitespace());
        return words;
    }
    // Ctrl-Z ends a file that was typed at a Windows console.
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ';' | '|' | '\x1A');
    let split = |commas: bool| {
        let fields = split(line, |c| is_separator(c) || commas && c == ',');
        fields.filter(|field| !field.is_empty()).collect::<Vec<_>>()
    };
    let words = split(false);
    let is_one_value = |word: &&str| match word.split_once(',') {
        Some((whole, fraction)) => {
            !(whole.is_empty() || fraction.is_empty() || fraction.contains(','))
        }
        None => true,
    };
    if words.len() > 2 && words.iter().all(is_one_value) { words } else { split(true) }
}

/// Every field, without its quotes and the spaces round it. A separator inside quotes is text.
pub(super) fn split(line: &str, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?.trim_start_matches(|c: char| c.is_whitespace() && !is_separator(c));
        let quoted = quoted_length(text);
        let (length, after) = match text[quoted..].split_once(&is_separator) {
            Some((field, after)) => (quoted + field.len(), Some(after)),
            None => (text.len(), None),
        };
        rest = after;
        let field = text[..length].trim_end();
        Some(if quoted > 0 && field.len() == quoted { field[1..quoted - 1].trim() } else { field })
    })
}

/// The length of the quotation that a text starts with, or 0. A doubled quote does not end it.
fn quoted_length(text: &str) -> usize {
    let mut length = 0;
    while let [quote @ (b'"' | b'\''), rest @ ..] = &text.as_bytes()[length..]
        && let Some(inside) = memchr::memchr(*quote, rest)
    {
        length += inside + 2;
    }
    length
}

/// A finite number, with a decimal point or a decimal comma.
pub(super) fn number(field: &str) -> Option<f64> {
    let number = field.parse().or_else(|_| field.replace(',', ".").replace('−', "-").parse());
    number.ok().filter(|number: &f64| number.is_finite())
}
