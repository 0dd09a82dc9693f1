//! Errors and notes as the page shows them. Where the command line names a flag, these offer a button.

use std::fmt;

use mazeway::{Error, Help, InputError, Setting};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::settings::label;

/// An error or a note, with the ways to act on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Message {
    text: String,
    /// The line of the input that it is about, over a caret.
    excerpt: Option<String>,
    help: Vec<Suggestion>,
}

/// A sentence of advice, which ends in a button if it has settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Suggestion {
    text: String,
    button: String,
    settings: Vec<(Setting, Option<String>)>,
}

impl Message {
    pub(crate) fn new(text: impl fmt::Display) -> Self {
        Self { text: capitalised(&text.to_string()), ..Self::default() }
    }

    pub(crate) fn with_help(mut self, help: &Help) -> Self {
        // The page has the user click a cell, not type it.
        let advice = capitalised(&help.text.replace(" (column, then row, from 0)", ""));
        let actions =
            help.settings.iter().map(|(setting, value)| action(*setting, value.as_deref()));
        let actions = Vec::from_iter(actions);
        let is_complete = help.settings.iter().all(|(_, value)| value.is_some());
        let button = match &actions[..] {
            [_, ..] if is_complete && advice.starts_with("If ") => "Read it that way".into(),
            _ => capitalised(&actions.join(" and ")),
        };
        let text = if advice.is_empty() || button.is_empty() { advice } else { advice + ":" };
        self.help.push(Suggestion { text, button, settings: help.settings.clone() });
        self
    }
}

/// What the button for a setting does.
fn action(setting: Setting, value: Option<&str>) -> String {
    match (setting, value) {
        (Setting::From, None) => "place the start".into(),
        (Setting::To, None) => "place the goal".into(),
        (Setting::Moves, Some(moves)) => format!("use {moves} moves"),
        (Setting::Corners, Some("squeeze")) => "squeeze between corners".into(),
        (Setting::Corners, Some(rule)) => format!("{rule} corners"),
        (Setting::Profile, _) => "pick a judge’s problem".into(),
        (Setting::Costs, _) => "read the numbers as costs".into(),
        (Setting::Cells, _) => "find the picture’s cells".into(),
        (_, None) => format!("choose the {}", label(setting)),
        (_, value) => format!("set {}", spell(setting, value)),
    }
}

/// A setting in the page's words, for use in a sentence.
pub(crate) fn spell(setting: Setting, value: Option<&str>) -> String {
    let name = label(setting);
    value.map_or_else(|| format!("the {name}"), |value| format!("the {name} to “{value}”"))
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Text for the page.
pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("no type here has a map with keys that are not text")
}

impl From<InputError> for Message {
    fn from(InputError { message, help, location }: InputError) -> Self {
        let mut result = Self::new(&message);
        if let Some(at) = location {
            result.text = format!("Line {}, column {}: {message}", at.line, at.column);
            let excerpt = format!("{}\n{}^", at.excerpt.trim_end(), " ".repeat(at.caret));
            result.excerpt = Some(excerpt).filter(|_| !at.excerpt.trim().is_empty());
        }
        help.iter().fold(result, Self::with_help)
    }
}

impl From<Error> for Message {
    fn from(error: Error) -> Self {
        if let Error::Input(error) = error { error.into() } else { Self::new(error) }
    }
}

impl From<serde_json::Error> for Message {
    fn from(error: serde_json::Error) -> Self {
        Self::new(error)
    }
}

impl From<Message> for JsValue {
    fn from(message: Message) -> Self {
        json(&message).into()
    }
}
