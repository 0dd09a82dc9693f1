//! The settings for reading a file, as the page names, lists and gives them.

use std::{fmt::Display, str::FromStr};

use mazeway::{
    Problem, Setting,
    parse::{Format, Header, Others},
};
use serde::Serialize;

use crate::{Message, Result};

/// One field of the form "How to read the file".
#[derive(Serialize)]
pub(crate) struct Control {
    setting: Setting,
    label: &'static str,
    /// The values to choose from. With none, the value is typed.
    choices: &'static [&'static str],
}

const YES: &[&str] = &["yes"];

pub(crate) fn controls() -> Vec<Control> {
    let fields = [
        (Setting::Wall, &[][..]),
        (Setting::Open, &[]),
        (Setting::StartMark, &[]),
        (Setting::GoalMark, &[]),
        (Setting::Others, Others::NAMES),
        (Setting::Format, Format::NAMES),
        (Setting::Header, Header::NAMES),
        (Setting::Layer, &[]),
        (Setting::Costs, YES),
        (Setting::Cost, &[]),
        (Setting::Cells, YES),
        (Setting::Threshold, &[]),
    ];
    fields.map(|(setting, choices)| Control { setting, label: label(setting), choices }).into()
}

pub(crate) fn label(setting: Setting) -> &'static str {
    match setting {
        Setting::Wall => "wall symbol",
        Setting::Open => "floor symbol",
        Setting::StartMark => "start symbol",
        Setting::GoalMark => "goal symbol",
        Setting::Others => "other symbols",
        Setting::Header => "numbers above the grid",
        Setting::Layer => "layer or sheet",
        Setting::Costs => "numbers are costs",
        Setting::Cost => "symbol costs (~=5)",
        Setting::Cells => "find a picture’s cells",
        Setting::Threshold => "wall brightness (0–255)",
        Setting::From => "start",
        Setting::To => "goal",
        Setting::OutputFormat => "format",
        _ => setting.name(),
    }
}

/// The problem for a JSON list of settings and their values. A setting may be repeated.
pub(crate) fn problem(settings: &str) -> Result<Problem> {
    let mut problem = Problem::default();
    let input = &mut problem.input;
    for (setting, value) in serde_json::from_str::<Vec<(Setting, String)>>(settings)? {
        match setting {
            Setting::Wall => input.wall.push(value),
            Setting::Open => input.open.push(value),
            Setting::StartMark => input.start_mark.push(value),
            Setting::GoalMark => input.goal_mark.push(value),
            Setting::Others => input.others = Some(parse(setting, &value)?),
            Setting::Format => input.format = Some(parse(setting, &value)?),
            Setting::Header => input.header = Some(parse(setting, &value)?),
            Setting::Layer => input.layer = Some(value),
            Setting::Costs => input.costs = true,
            Setting::Cells => input.cells = true,
            Setting::Threshold => input.threshold = Some(parse(setting, &value)?),
            Setting::From => input.from.push(parse(setting, &value)?),
            Setting::To => input.to.push(parse(setting, &value)?),
            Setting::Cost => {
                let wrong = || Message::new("write a symbol and its cost, as in ~=5");
                let (symbol, cost) = value.rsplit_once('=').ok_or_else(wrong)?;
                input.cost.insert(symbol.into(), parse(setting, cost)?);
            }
            _ => return Err(Message::new(format!("a file is not read with “{setting}”"))),
        }
    }
    Ok(problem)
}

pub(crate) fn parse<T: FromStr<Err: Display>>(setting: Setting, value: &str) -> Result<T> {
    let wrong =
        |error| Message::new(format!("“{value}” does not suit the {}: {error}", label(setting)));
    value.parse().map_err(wrong)
}
