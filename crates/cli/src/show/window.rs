//! The terminal's size, and whether it wants colour.

use std::io::{self, IsTerminal};

use anstream::{AutoStream, ColorChoice, stream::RawStream};
use mazeway::draw::Window;

/// The window, less `spare_rows`, if standard output is a terminal.
pub(crate) fn stdout_window(spare_rows: u16) -> Option<Window> {
    window(io::stdout(), spare_rows)
}

pub(super) fn window(stream: impl RawStream + IsTerminal, spare_rows: u16) -> Option<Window> {
    IsTerminal::is_terminal(&stream).then(|| {
        // A terminal that does not know its size says 0.
        let size =
            crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        let colour = AutoStream::auto(stream).current_choice() != ColorChoice::Never;
        Window { columns, rows: rows.saturating_sub(spare_rows), colour }
    })
}
