//! Maze problems as data. A [`Profile`] says how a problem's input is laid out, what it asks and
//! how the answer is written; it can then solve the problem, or check someone's answer to it.
//!
//! ```
//! use mazeway_profile::{Profile, Verdict};
//!
//! let profile: Profile = r#"
//!     version = 1
//!     input.fields = "rows cols grid"
//!     output.answer = "{steps}: {moves}"
//! "#.parse()?;
//! let input = "2 2\n0 0\n0 0\n".as_bytes();
//!
//! let mut output = Vec::new();
//! profile.run(input, &mut output)?;
//! assert_eq!(output, b"2: DR\n");
//! assert_eq!(profile.check(input, "2: RD")?, Verdict::Accepted);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod built_in;
mod case;
mod check;
mod error;
mod input;
mod profile;
mod run;
mod schema;
mod value;

pub use built_in::{BuiltIn, UnknownProfile};
pub use case::Case;
pub use check::Verdict;
pub use error::Error;
pub use profile::{Accept, Blocked, Goal, Movement, Output, Profile};
pub use run::Outcome;
