//! What is shown: one search, or several side by side.

use std::{borrow::Cow, io::Write};

use mazeway::{
    Comparison, DrawOptions, DrawingFormat, Instance, Path, Question, Result, View,
    draw::{Animation, Screen, Window},
};

pub(crate) enum Subject<'a> {
    One(Box<View<'a>>, Option<Cow<'a, Path>>),
    Several(&'a Comparison<'a>),
}

impl<'a> Subject<'a> {
    /// One search, with the path of its answer or else one that backs the answer up.
    pub(crate) fn one(
        instance: &'a Instance,
        question: Question,
        path: Option<&'a Path>,
    ) -> Result<Self> {
        let view = instance.view(question)?;
        let path = path.map(Cow::Borrowed).or_else(|| view.find_path().map(Cow::Owned));
        Ok(Self::One(view.into(), path))
    }

    pub(super) fn write_drawing(
        &self,
        format: DrawingFormat,
        options: &DrawOptions,
        out: &mut dyn Write,
    ) -> Result<()> {
        match self {
            Self::One(view, path) => view.write_drawing(path.as_deref(), format, options, out),
            Self::Several(comparison) => comparison.write_drawing(format, options, out),
        }
    }

    pub(super) fn lines(
        &self,
        options: &DrawOptions,
        window: Window,
    ) -> Result<Option<Vec<String>>> {
        match self {
            Self::One(view, path) => view.lines(path.as_deref(), options, window),
            Self::Several(comparison) => comparison.lines(options, window),
        }
    }

    pub(super) fn record(&self, screen: Screen) -> Result<Vec<Animation<'_>>> {
        match self {
            Self::One(view, _) => Ok(vec![view.record(screen)?]),
            Self::Several(comparison) => comparison.record(screen),
        }
    }
}
