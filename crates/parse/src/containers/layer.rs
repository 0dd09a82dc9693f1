//! Chooses one of a map's layers or of a workbook's sheets, and measures what it holds.

use mazeway_grid::{Help, Setting};

use super::MAX_PACKED_CELLS;
use crate::error::{Error, Result};

/// How many names an error lists.
const SHOWN: usize = 12;

/// The index of the layer that is `wanted` by name or by number from 1, or else of the only one.
pub(super) fn choose(noun: &str, names: &[&str], wanted: Option<&str>) -> Result<usize> {
    let named = |wanted| (0..names.len()).filter(move |&at| names[at] == wanted);
    let numbered =
        |wanted: &str| wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    let message = match (wanted, names.len()) {
        (_, 0) => return Err(Error::new(format!("there is no {noun}"))),
        (None, 1) => return Ok(0),
        (None, count) => format!("there are {count} {noun}s"),
        (Some(wanted), _) => {
            match (named(wanted).next(), named(wanted).count(), numbered(wanted)) {
                (Some(at), 1, _) | (None, _, Some(at)) => return Ok(at),
                (Some(_), count, _) => format!("{count} {noun}s are called {wanted:?}"),
                (None, ..) => format!("no {noun} is called {wanted:?}"),
            }
        }
    };
    let list = (1..).zip(names).take(SHOWN).map(|(number, name)| format!("{number} {name:.40?}"));
    let list: Vec<_> = list.chain((names.len() > SHOWN).then(|| "…".into())).collect();
    Err(Error::new(format!("{message}: {}", list.join(", ")))
        .help(Help::choose(Setting::Layer).when("to pick one by its name or its number")))
}

/// The smallest rectangle round some cells.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "tiled"), expect(dead_code))]
pub(super) struct Bounds {
    pub(super) left: i64,
    pub(super) top: i64,
    pub(super) width: u64,
    pub(super) height: u64,
}

impl Bounds {
    /// `None` if there are no cells. Their coordinates must fit in 33 bits.
    pub(super) fn round(cells: impl Iterator<Item = [i64; 2]>) -> Option<Self> {
        let [left, top, right, bottom] = cells
            .map(|[x, y]| [x, y, x, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        Some(Self { left, top, width: right.abs_diff(left) + 1, height: bottom.abs_diff(top) + 1 })
    }

    /// The number of cells, unless it is past the limit.
    pub(super) fn cells(self) -> Result<usize> {
        let Self { width, height, .. } = self;
        match width.saturating_mul(height) {
            cells @ ..=MAX_PACKED_CELLS => Ok(cells as usize),
            _ => Err(Error::new(format!(
                "{width}×{height} is too large: this format is for up to 2^25 cells"
            ))),
        }
    }

    /// The index of a cell inside.
    #[cfg(feature = "tiled")]
    pub(super) fn index(self, [x, y]: [i64; 2]) -> usize {
        (y.abs_diff(self.top) * self.width + x.abs_diff(self.left)) as usize
    }
}
