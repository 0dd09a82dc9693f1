//! Finds a maze in a picture: PNG, JPEG, BMP or PGM. Each pixel becomes a cell.
//!
//! ```text
//! bytes ─decode→ pixels ─tones, marks→ tones ─threshold→ floor ─outline→ maze and gaps
//!                                                  ↑                          │
//!                                                  └──────────trial───────────┘
//! ```

mod decode;
mod hull;
mod lighting;
mod marks;
mod outline;
mod runs;
mod scanner;
#[cfg(test)]
mod tests;
mod threshold;
mod tones;
mod trial;

use mazeway_grid::{Help, InputError, Maze, Setting};

use self::scanner::Scanner;
pub use self::{
    decode::pixels,
    scanner::{Options, Scan},
};

/// Reads a picture file.
///
/// `with_ends` returns a scan's maze with its starts and goals chosen, or `None` if they are
/// unclear. A route between them is what tests the threshold.
pub fn read(
    file: &[u8],
    options: Options,
    with_ends: &dyn Fn(&Scan) -> Option<Maze>,
) -> Result<Scan, InputError> {
    let scanner = Scanner::new(file, options, with_ends)?;
    let scan = match options.threshold {
        Some(threshold) => scanner.scan_at(threshold),
        None => threshold::scan_at_best(&scanner),
    };
    let scan = scan.ok_or_else(|| {
        InputError::new("the picture has no walls: nothing in it is dark")
            .help(Help::choose(Setting::Threshold).when("if they are faint"))
            .help(Help::set(Setting::Wall, "light").when("if they are the light part"))
    })?;
    if scanner.looks_inverted(&scan) {
        return Err(InputError::new(
            "the picture is mostly dark, and no light floor joins its marks",
        )
        .help(Help::set(Setting::Wall, "light").when("if the dark is floor"))
        .help(Help::set(Setting::Wall, "dark").when("if it is wall")));
    }
    if options.needs_ends && with_ends(&scan).is_none() {
        return Err(unclear_ends(&scan));
    }
    Ok(scan)
}

fn unclear_ends(scan: &Scan) -> InputError {
    let marks = match (scan.maze.starts.is_empty(), scan.maze.goals.is_empty()) {
        (true, true) => "no green or red mark",
        (true, false) => "a red mark but no green one",
        (false, _) => "a green mark but no red one",
    };
    let gaps = match &scan.gaps[..] {
        [] => "no free gap".into(),
        [gap] => format!("one gap, at {},", gap[gap.len() / 2]),
        gaps => format!("{} gaps", gaps.len()),
    };
    let message =
        format!("the ends are unclear: the picture has {marks}, and {gaps} in its outer wall");
    InputError::new(message)
        .help(Help::choose(Setting::From).and_choose(Setting::To))
        .help(Help::choose(Setting::Threshold).when(format!("unless its walls are {}", scan.wall)))
        .help(Help::set(Setting::Wall, "light").when("if they are the light part"))
}
