//! Mazes whose walls stand between their cells. There are two readers:
//!
//! ```text
//! +--+  o--o  *--*  ── drawn ──────────────┐
//! ┌──┐  |__|        ── drawn ── postless ──┴─→ drawing
//!
//! D53               ── hex ────────────────┐
//! .num  .maz        ── micromouse ─────────┴─→ masks
//! ```

mod drawing;
pub(crate) mod drawn;
mod glyphs;
pub(crate) mod hex;
mod masks;
pub(crate) mod micromouse;
mod postless;

// The bits of a cell's walls, and of the arms of a box-drawing character.
const NORTH: u8 = 1;
const EAST: u8 = 2;
const SOUTH: u8 = 4;
const WEST: u8 = 8;
