//! Reads the heading of a table of queries.

use super::fields::{self, DELIMITERS};

/// What a heading says.
pub(super) struct Columns {
    /// Left out, any separator will do and empty fields do not count.
    pub(super) delimiter: Option<char>,
    pub(super) count: usize,
    /// The columns of x1, y1, x2 and y2.
    pub(super) indices: [usize; 4],
}

impl Columns {
    pub(super) const PLAIN: Self = Self { delimiter: None, count: 4, indices: [0, 1, 2, 3] };

    /// The columns of a heading that names each coordinate once.
    pub(super) fn of_heading(line: &str) -> Option<Self> {
        let mut delimiters = DELIMITERS.map(Some).into_iter().chain([None]);
        delimiters.find_map(|delimiter| Self::named(&split(line, delimiter, 0), delimiter))
    }

    pub(super) fn named(names: &[&str], delimiter: Option<char>) -> Option<Self> {
        let named = names.iter().zip(0..).filter_map(|(name, index)| Some((meaning(name)?, index)));
        let mut named: Vec<_> = named.collect();
        named.sort_unstable();
        let [(('x', a), x1), (('x', b), x2), (('y', c), y1), (('y', d), y2)] = named[..] else {
            return None;
        };
        // In `x,y,x,y` the first pair is the start.
        let is_bare = |index: usize| !names[index].contains('1');
        let is_clear = (a, b) == (c, d) && (a != b || a == 1 && is_bare(x1) && is_bare(x2));
        is_clear.then_some(Self { delimiter, count: names.len(), indices: [x1, y1, x2, y2] })
    }
}

/// The fields of a line, without the empty ones at its end that come after `count`.
pub(super) fn split(line: &str, delimiter: Option<char>, count: usize) -> Vec<&str> {
    let Some(delimiter) = delimiter else { return fields::words(line) };
    let mut fields: Vec<_> = fields::split(line, |c| c == delimiter).collect();
    fields.truncate(
        count.max(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1)),
    );
    fields
}

/// What a column's name may say beside its axis, by rank. Of two ranks, the lower is the start.
const ENDS: [&[&str]; 4] = [
    &["0", "a", "s", "start", "from", "src", "source", "origin", "begin"],
    &["", "1"],
    &["2"],
    &["b", "e", "g", "t", "goal", "to", "end", "dst", "dest", "destination", "target", "finish"],
];

/// The axis and the rank of a name such as `x1`, `Start X (px)` or `goalRow`.
pub(super) fn meaning(name: &str) -> Option<(char, usize)> {
    let name =
        name.split(['(', '[']).next()?.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let axes = [
        ('x', "x"),
        ('x', "column"),
        ('x', "col"),
        ('x', "c"),
        ('y', "y"),
        ('y', "row"),
        ('y', "r"),
    ];
    axes.into_iter().find_map(|(axis, word)| {
        let ends = [name.strip_prefix(word), name.strip_suffix(word)];
        Some((
            axis,
            ENDS.iter().position(|names| ends.iter().flatten().any(|end| names.contains(end)))?,
        ))
    })
}
