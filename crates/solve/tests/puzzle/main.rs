//! The engine for puzzle rules.

mod examples;
mod fast_paths;
mod limits;
mod properties;

use mazeway_testkit::puzzle::Case;
