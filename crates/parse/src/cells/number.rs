//! A cell's text as a cost.

use mazeway_grid::Cost;

/// Up to this many digits, a mantissa and a power of ten are exact floats, so their quotient is
/// correctly rounded.
const EXACT_DIGITS: usize = 15;

/// A number, as a grid of costs takes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Number {
    Cost(Cost),
    /// It is negative, infinite or NaN.
    Wall(f64),
    TooLarge,
}

impl Number {
    /// The number that a text spells, with a decimal point or a decimal comma.
    #[inline]
    pub(crate) fn parse(text: &[u8]) -> Option<Self> {
        Self::parse_plain(text).or_else(|| Self::parse_any(str::from_utf8(text).ok()?))
    }

    #[inline]
    pub(super) fn value(self) -> f64 {
        match self {
            Self::Cost(cost) => cost.value(),
            Self::Wall(value) => value,
            Self::TooLarge => f64::MAX,
        }
    }

    /// Its plainest spelling, which equal numbers share.
    pub(super) fn spelling(self) -> Option<String> {
        match self {
            Self::Cost(Cost::Whole(cost)) => Some(cost.to_string()),
            _ => Some(self.value())
                .filter(|it| (1e-9..1e19).contains(&it.abs()))
                .map(|it| it.to_string()),
        }
    }

    /// A few digits, perhaps with a sign and a fraction.
    #[inline]
    fn parse_plain(text: &[u8]) -> Option<Self> {
        let digits = text.strip_prefix(b"-").unwrap_or(text);
        if !(1..=EXACT_DIGITS).contains(&digits.len()) {
            return None;
        }
        let (mut mantissa, mut scale) = (0, 0);
        for (at, &byte) in digits.iter().enumerate() {
            match byte {
                b'0'..=b'9' => {
                    (mantissa, scale) = (10 * mantissa + i64::from(byte - b'0'), 10 * scale);
                }
                b'.' | b',' if scale == 0 && at > 0 && at + 1 < digits.len() => scale = 1i64,
                _ => return None,
            }
        }
        Some(match (digits.len() < text.len(), scale) {
            (false, 0) => Self::Cost(Cost::Whole(mantissa as u64)),
            (false, _) => (mantissa as f64 / scale as f64).into(),
            (true, _) => (-mantissa as f64 / scale.max(1) as f64).into(),
        })
    }

    fn parse_any(text: &str) -> Option<Self> {
        if let Ok(cost) = text.parse() {
            return Some(Self::Cost(Cost::Whole(cost)));
        }
        let value: f64 = text.parse().ok().or_else(|| match text.split_once([',', '.'])? {
            ("np" | "numpy" | "math", name @ ("inf" | "nan")) => name.parse().ok(),
            (whole, fraction) if !whole.is_empty() && !fraction.is_empty() => {
                format!("{whole}.{fraction}").parse().ok()
            }
            _ => None,
        })?;
        let overflowed = value == f64::INFINITY && text.contains(|c: char| c.is_ascii_digit());
        Some(if overflowed { Self::TooLarge } else { value.into() })
    }
}

impl From<f64> for Number {
    #[inline]
    fn from(value: f64) -> Self {
        if value < 0.0 || !value.is_finite() {
            Self::Wall(value)
        } else if value > 0.0 && value < 1e15 && value as i64 as f64 != value {
            Self::Cost(Cost::Real(value))
        } else {
            Cost::try_from(value).map_or(Self::TooLarge, Self::Cost)
        }
    }
}

#[test]
fn plain_numbers_are_read_as_any_number_is() {
    use rand_pcg::{Pcg64, rand_core::Rng};
    let mut random = Pcg64::new(3, 3);
    let mut plain = 0;
    for _ in 0..50_000 {
        let length = random.next_u32() % 18;
        let symbol = |_| char::from(b"0001234567899.,-"[random.next_u32() as usize % 16]);
        let text: String = (0..length).map(symbol).collect();
        if let Some(number) = Number::parse_plain(text.as_bytes()) {
            assert_eq!(Some(number), Number::parse_any(&text), "{text}");
            plain += 1;
        }
    }
    assert!(plain > 10_000);
}
