//! Costs such as `1,234`, whose sign could be a decimal point or could separate thousands.

use crate::{
    error::{Error, Result},
    text::token::is_space,
};

/// Whether a number has one to three digits, a `sign`, and three more.
pub(crate) fn may_be_thousands(number: &str, sign: char) -> bool {
    let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    number.split_once(sign).is_some_and(|(before, after)| {
        matches!(before.as_bytes(), [b'1'..=b'9', ..])
            && (before.len() <= 3 && after.len() == 3)
            && (are_digits(before) && are_digits(after))
    })
}

/// Whether a number's `sign` can only be its decimal point, as in `2,5` and `0,125`.
pub(crate) fn is_decimal(number: &str, sign: char) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    number.split_once(sign).is_some_and(|(before, after)| {
        before.ends_with(is_digit) && after.starts_with(is_digit) && !after.contains(sign)
    }) && !may_be_thousands(number, sign)
}

pub(crate) fn ambiguous(number: &str) -> Error {
    let (whole, decimal) = (number.replace([',', '.'], ""), number.replace(',', "."));
    Error::new(format!("the cost {number} could be {whole}, or a number with three decimals"))
        .help(format!("if it is {whole}, save the numbers without thousands separators"))
        .help(format!("if not, save them with another number of decimals, as in {decimal}0"))
}

/// Whether the first lines of a grid of costs show that commas are decimal points. Semicolons come
/// from countries that write thousands as `1.234`, so among them that spelling needs evidence too.
pub(super) fn has_decimal_commas(lines: &[String], commas_separate: bool) -> Result<bool> {
    let numbers = || {
        // Where commas separate the cells, only a quoted number can hold one.
        let parts = lines.iter().flat_map(|line| {
            let quoted = line.split('"').skip(commas_separate.into());
            quoted.step_by(1 + usize::from(commas_separate))
        });
        parts.flat_map(|part| part.split(|c| c == ';' || is_space(c)))
    };
    let has_decimal = |sign| numbers().any(|number| is_decimal(number, sign));
    if lines.first().is_some_and(|line| line.contains(';'))
        && let Some(number) = numbers().find(|number| may_be_thousands(number, '.'))
        && !has_decimal('.')
    {
        return Err(ambiguous(number));
    }
    Ok(has_decimal(','))
}
