//! How a command ends: an exit status, or a failure to report.

use std::{
    fmt::Display,
    io::{self, Write},
};

use mazeway::{Error, InputError, Setting, format::Printable};

/// An exit status. Of several, the highest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Status(u8);

/// Why a command stopped.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad input or usage. Its text is safe to show.
    Bad(String),
    /// The same, and it names the file that it is about.
    BadFile(String),
    /// A profile refuses the input with its own message and status.
    Refused(String, Status),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Status {
    pub(crate) const ANSWERED: Self = Self(0);
    /// No path, or a rejected answer.
    pub(crate) const NO: Self = Self(1);
    pub(crate) const BAD: Self = Self(2);
}

impl Failure {
    /// Bad input or usage. Users' text in `message` must already be [`Printable`].
    pub(crate) fn new(message: impl Display) -> Self {
        Self::Bad(message.to_string())
    }

    /// Says which file the failure is about, unless it already does.
    pub(crate) fn in_file(self, name: impl Display) -> Self {
        match self {
            Self::Bad(message) => Self::BadFile(format!("{}: {message}", Printable(name))),
            other => other,
        }
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Tells the user, and returns the status to exit with.
    pub(crate) fn report(self) -> Status {
        let (message, status) = match self {
            Self::Bad(message) | Self::BadFile(message) => {
                (format!("error: {message}"), Status::BAD)
            }
            Self::Refused(message, status) => (message, status),
            // A command whose status could be another deals with a closed pipe itself.
            _ if self.is_closed_pipe() => return Status::ANSWERED,
            Self::Output(error) => {
                (format!("error: cannot write the output: {error}"), Status::BAD)
            }
        };
        note(message);
        status
    }
}

/// A setting as a flag that can be pasted into a shell.
pub(crate) fn flag(setting: Setting, value: Option<&str>) -> String {
    let (name, placeholder) = match setting {
        Setting::From | Setting::To => (setting.name(), " X,Y"),
        Setting::Wall | Setting::Open | Setting::StartMark | Setting::GoalMark => {
            (setting.name(), " SYMBOL")
        }
        Setting::Cost => (setting.name(), " SYMBOL=N"),
        Setting::OutputFormat => ("as", ""),
        _ => (setting.name(), ""),
    };
    let name = name.replace('_', "-");
    let is_plain = |c: char| c.is_alphanumeric() || ",.-_+=".contains(c);
    match value.map(|value| Printable(value).to_string()) {
        None => format!("--{name}{placeholder}"),
        Some(value) if !value.is_empty() && value.chars().all(is_plain) => {
            format!("--{name} {value}")
        }
        Some(value) => format!("--{name} '{}'", value.replace('\'', r"'\''")),
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn note(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

impl From<Status> for u8 {
    fn from(status: Status) -> Self {
        status.0
    }
}

/// A bare I/O error is one of standard output: those of named files say which file.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::new(error.describe(flag))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Refused { message, status } => Self::Refused(message, Status(status)),
            Error::Write(error) => Self::Output(error),
            Error::Input(error) => error.into(),
            Error::TooExpensive(_) => Self::new(error),
        }
    }
}
