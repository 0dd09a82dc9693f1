//! Suggestions that come with an error. They are data, so that each front end can spell a setting
//! in its own way: as a flag, a keyword argument or a control on a page.

use std::fmt;

use serde::Serialize;

crate::named_enum! {
    /// A setting that the caller can change.
    pub enum Setting {
        /// The profile that describes a judge's problem.
        Profile = "profile",
        /// The format of the input.
        Format = "format",
        /// The numbers in front of a grid.
        Header = "header",
        /// The symbol of a wall.
        Wall = "wall",
        /// The symbol of an open cell.
        Open = "open",
        /// The symbol of a start.
        StartMark = "start_mark",
        /// The symbol of a goal.
        GoalMark = "goal_mark",
        /// What every symbol that no setting names is.
        Others = "others",
        /// Whether the numbers in a grid are costs.
        Costs = "costs",
        /// The cost of one symbol, as `SYMBOL=N`.
        Cost = "cost",
        /// What a cost of 0 means in an array.
        Zero = "zero",
        /// The layer of a Tiled map, or the sheet of a workbook.
        Layer = "layer",
        /// Whether a picture is read as a grid of cells, and not of pixels.
        Cells = "cells",
        /// The brightness that separates wall from floor in a picture.
        Threshold = "threshold",
        /// A start cell.
        From = "from",
        /// A goal cell.
        To = "to",
        /// The moves that are allowed.
        Moves = "moves",
        /// The corner rule for diagonal moves.
        Corners = "corners",
        /// The radius of a wide agent.
        Radius = "radius",
        /// Whether coordinates are in the metres of a ROS map.
        Metres = "metres",
        /// The search algorithm.
        Search = "search",
        /// The size of a generated maze.
        Size = "size",
        /// The algorithm that generates a maze.
        Algorithm = "algorithm",
        /// The format that a maze is written in.
        OutputFormat = "output_format",
    }
}

/// One way to fix an error.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Help {
    /// Advice in words. With settings, it is the condition under which they apply, and may be empty.
    pub text: String,
    /// The settings to give together, each with its value unless the user must choose one.
    pub settings: Vec<(Setting, Option<String>)>,
}

impl Help {
    /// Suggests a value for a setting.
    pub fn set(setting: Setting, value: impl fmt::Display) -> Self {
        Self::default().and_set(setting, value)
    }

    /// Suggests a setting whose value the user must choose.
    pub fn choose(setting: Setting) -> Self {
        Self::default().and_choose(setting)
    }

    /// Adds a setting with its value.
    pub fn and_set(mut self, setting: Setting, value: impl fmt::Display) -> Self {
        self.settings.push((setting, Some(value.to_string())));
        self
    }

    /// Adds a setting whose value the user must choose.
    pub fn and_choose(mut self, setting: Setting) -> Self {
        self.settings.push((setting, None));
        self
    }

    /// Says when the settings apply, as in "if spaces are floor".
    pub fn when(self, condition: impl Into<String>) -> Self {
        Self { text: condition.into(), ..self }
    }

    /// The suggestion as a sentence, in which `spell` writes each setting.
    pub fn describe(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        match (self.text.as_str(), self.spell(spell).as_str()) {
            (text, "") => text.into(),
            ("", settings) => format!("give {settings}"),
            (condition, settings) => format!("{condition}, give {settings}"),
        }
    }

    /// The settings alone, each written by `spell`.
    pub fn spell(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let settings = self.settings.iter().map(|(name, value)| spell(*name, value.as_deref()));
        settings.collect::<Vec<_>>().join(" ")
    }
}

impl Setting {
    /// The setting under its name in the library, such as `wall="#"`.
    pub fn spell(self, value: Option<&str>) -> String {
        value.map_or_else(|| format!("{self}=…"), |value| format!("{self}={value:?}"))
    }
}

impl From<String> for Help {
    fn from(text: String) -> Self {
        Self { text, settings: Vec::new() }
    }
}

impl From<&str> for Help {
    fn from(text: &str) -> Self {
        String::from(text).into()
    }
}
