//! Classifies the lines that are not queries.

use super::{
    fields::{self, DELIMITERS},
    heading::{Columns, meaning},
    layout::Layout,
};

pub(super) enum Text {
    /// An empty row, a comment, a Markdown fence or Excel's `sep=` line.
    Ignored,
    /// The `version 1` of a scenario.
    Version,
    Title,
    Underline,
    Heading(Columns),
    UnclearHeading,
    DamagedRow,
}

pub(super) fn classify(line: &str, layout: &Layout) -> Text {
    let words = fields::words(line);
    let Some(&first) = words.first() else { return Text::Ignored };
    let count = |test: fn(&str) -> bool| words.iter().filter(|word| test(word)).count();
    let values = count(is_value);
    let columns = |delimiter| {
        fields::split(line, |c| c == delimiter).filter(|field| !field.is_empty()).count()
    };
    let line_starts =
        |prefixes: &[&str]| prefixes.iter().any(|prefix| line.trim_start().starts_with(prefix));

    if line_starts(&["```", "\"\"\"", "'''", "/*", "*/"]) || first.starts_with("sep=") {
        return Text::Ignored;
    }
    if first.starts_with('#') || first.starts_with("//") {
        let text = line.trim_start_matches(|c: char| c.is_whitespace() || "#/".contains(c));
        // numpy writes a heading as a comment.
        let names = fields::words(text.rsplit(':').next().unwrap_or(text));
        let heading = match line_starts(&["#,", "#;", "#\t"]) {
            true => Columns::of_heading(line),
            false => Columns::named(&names, None).filter(|_| names.len() == 4),
        };
        // `#0,0,2,1` is a query that was switched off, but `#7,0,0,2,1` may be one with a label.
        let is_switched_off = layout.query(text).is_ok() && layout.starts_with_coordinate();
        let is_row = !line_starts(&["# ", "//"])
            && (is_spreadsheet_error(first) || values >= 4 && !is_switched_off);
        return heading
            .map_or(if is_row { Text::DamagedRow } else { Text::Ignored }, Text::Heading);
    }
    if matches!(words[..], [name, _] if name.eq_ignore_ascii_case("version")) {
        Text::Version
    } else if line.chars().all(|c| "=-~|:,;\t ".contains(c)) && first.len() > 2 {
        Text::Underline
    } else if 2 * values >= words.len().max(3) || values == words.len() {
        Text::DamagedRow
    } else if let Some(columns) = Columns::of_heading(line) {
        Text::Heading(columns)
    } else if count(|word| meaning(word).is_some()) >= 2
        || DELIMITERS.into_iter().any(|delimiter| columns(delimiter) >= 4)
        || words.len() == 4 && (count(is_word) < 2 || words[1..].contains(&first))
    {
        Text::UnclearHeading
    } else if count(is_word) > 0 {
        Text::Title
    } else {
        Text::DamagedRow
    }
}

/// Whether a line has several words, and no number.
pub(super) fn is_prose(line: &str) -> bool {
    let words = fields::words(line);
    words.len() > 1 && !words.into_iter().any(is_value)
}

/// Whether a field is a number, or what a program writes in place of one.
fn is_value(field: &str) -> bool {
    const MISSING: [&str; 7] = ["na", "n/a", "nan", "inf", "nil", "none", "null"];
    fields::number(field).is_some()
        || field.starts_with('#')
        || field.starts_with("Err:")
        || MISSING.iter().any(|missing| field.eq_ignore_ascii_case(missing))
}

/// `#DIV/0!`, `#N/A`, `#NAME?` and their translations.
fn is_spreadsheet_error(field: &str) -> bool {
    field.contains(['!', '?', '/'])
        && field.contains(char::is_uppercase)
        && !field.contains(char::is_lowercase)
}

/// Whether a field is a word of prose or a file's name, and not a short or numbered label.
fn is_word(field: &str) -> bool {
    let letters = field.trim_matches(|c: char| c.is_ascii_punctuation());
    letters.len() > 2 && letters.chars().all(char::is_alphabetic)
        || letters.contains('.') && letters.ends_with(char::is_alphabetic)
}
