//! Maze problems as data. A [`Problem`] says how an input is laid out, what is asked and how the
//! answer is written. A *profile* is a problem written in TOML. The `mazeway` crate runs problems.
//!
//! ```
//! use mazeway_grid::Question;
//! use mazeway_profile::Problem;
//!
//! let problem: Problem = r#"
//!     version = 1
//!     input.fields = "rows cols grid"
//!     search.question = "regions"
//! "#.parse()?;
//! assert_eq!(problem.search.question, Question::Regions);
//! # Ok::<(), mazeway_grid::InputError>(())
//! ```

mod alphabet;
mod built_in;
mod case;
mod ends;
mod input;
mod layout;
mod limits;
mod output;
mod problem;
mod toml_file;

pub use alphabet::{Alphabet, Symbol, WALL};
pub use built_in::{BuiltIn, UnknownProfile};
pub use case::Case;
pub use ends::EndRule;
pub use input::InputWriter;
pub use layout::Layout;
pub use limits::{BlockedEnds, Bounds, Enclosure, Limits, PathPromise};
pub use mazeway_solve::Accept;
pub use output::{Blocked, OutputOptions, Templates, Text};
pub use problem::{KeyError, Metres, MoveSet, Problem, SearchOptions, Version, override_symbols};
