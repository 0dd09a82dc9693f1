//! The syntax of placeholders.

use mazeway_grid::UnknownName;

/// Text that is not a template.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TemplateError {
    /// A placeholder's name is unknown.
    #[error("the placeholder {0}")]
    Unknown(#[from] UnknownName),
    /// A brace has no partner.
    #[error("a brace has no partner: to print one, double it")]
    LoneBrace,
    /// A sum or a difference holds a list.
    #[error("only numbers can be added or subtracted")]
    NotNumber,
    /// A cell's text does not give both of its coordinates.
    #[error("a cell holds {{row}} and {{col}}, once each, with something between them")]
    Cell,
}

/// The texts round the placeholders, and the names in them.
pub(super) fn split_placeholders(
    mut rest: &str,
) -> Result<(Vec<String>, Vec<&str>), TemplateError> {
    let (mut texts, mut names, mut text) = (Vec::new(), Vec::new(), String::new());
    while let Some(at) = rest.find(['{', '}']) {
        let (brace, after) = rest[at..].split_at(1);
        text.push_str(&rest[..at]);
        if let Some(after) = after.strip_prefix(brace) {
            text.push_str(brace);
            rest = after;
        } else {
            let placeholder = after.split_once('}').filter(|_| brace == "{");
            let (name, after) = placeholder.ok_or(TemplateError::LoneBrace)?;
            texts.push(std::mem::take(&mut text));
            names.push(name);
            rest = after;
        }
    }
    texts.push(text + rest);
    Ok((texts, names))
}
