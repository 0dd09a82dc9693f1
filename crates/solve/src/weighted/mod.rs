//! Searches on mazes whose cells have costs.

mod general;

pub(crate) use general::{cheapest_path, distances, flow};

/// Which end of a path a search spreads from. A move costs what it enters, so the two differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Starts,
    Goals,
}
