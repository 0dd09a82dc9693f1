//! Keyword arguments as the settings of a [`Problem`].

use mazeway::{Generator, Problem, profile::override_symbols};
use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyDict, PyString},
};
use serde::de::DeserializeOwned;

use crate::errors::value_error;

/// The `**options` of a call.
pub(crate) type Keywords<'py> = Bound<'py, PyDict>;

/// One keyword argument.
struct Keyword<'py> {
    name: PyBackedStr,
    value: Bound<'py, PyAny>,
}

pub(crate) fn apply_search(problem: &mut Problem, keywords: Option<&Keywords>) -> PyResult<()> {
    // The table of rules comes first, since the other keywords change it.
    if let Some(rules) =
        keywords.map(|it| it.get_item("rules")).transpose()?.flatten().filter(|it| !it.is_none())
    {
        problem.rules = pythonize::depythonize(&rules)
            .map_err(|error| value_error(format!("rules: {error}")))?;
    }
    for_each(keywords, |keyword| {
        match &*keyword.name {
            "moves" => problem.set_moves(keyword.parse()?),
            "corners" => problem.search.corners = keyword.parse()?,
            "order" => problem.search.order = keyword.parse()?,
            "search" => problem.search.method = keyword.parse()?,
            "radius" => problem.search.radius = keyword.parse()?,
            "nearest" => problem.search.nearest = keyword.parse()?,
            "wrap" => problem.rules.wrap = keyword.parse()?,
            "break_walls" => problem.break_walls(keyword.parse()?),
            "fewest_turns" => problem.rules.fewest_turns = keyword.parse()?,
            "rules" => {}
            _ => return Err(keyword.unexpected()),
        }
        Ok(())
    })
}

pub(crate) fn apply_input(problem: &mut Problem, keywords: Option<&Keywords>) -> PyResult<()> {
    let (input, mut symbols) = (&mut problem.input, <[Vec<String>; 4]>::default());
    for_each(keywords, |keyword| {
        match &*keyword.name {
            "format" => input.format = keyword.parse()?,
            "header" => input.header = keyword.parse()?,
            "wall" => symbols[0] = keyword.symbols()?,
            "open" => symbols[1] = keyword.symbols()?,
            "start_mark" => symbols[2] = keyword.symbols()?,
            "goal_mark" => symbols[3] = keyword.symbols()?,
            "others" => input.others = keyword.parse()?,
            "costs" => input.costs = keyword.parse()?,
            "cost" => input.cost.append(&mut keyword.parse()?),
            "layer" => input.layer = Some(keyword.value.str()?.to_string()),
            "cells" => input.cells = keyword.parse()?,
            "threshold" => input.threshold = keyword.parse()?,
            _ => return Err(keyword.unexpected()),
        }
        Ok(())
    })?;
    override_symbols(input, symbols.each_ref().map(Vec::as_slice));
    Ok(())
}

pub(crate) fn apply_generator(
    generator: &mut Generator,
    keywords: Option<&Keywords>,
) -> PyResult<()> {
    for_each(keywords, |keyword| {
        match &*keyword.name {
            "algorithm" => generator.algorithm = keyword.parse()?,
            "braid" => generator.braid = keyword.parse()?,
            "density" => generator.density = keyword.parse()?,
            "solvable" => generator.solvable = keyword.parse()?,
            "no_border" => generator.no_border = keyword.parse()?,
            "thin_walls" => generator.thin_walls = keyword.parse()?,
            _ => return Err(keyword.unexpected()),
        }
        Ok(())
    })
}

/// Visits each keyword argument that is not `None`.
fn for_each(
    keywords: Option<&Keywords>,
    mut visit: impl FnMut(Keyword) -> PyResult<()>,
) -> PyResult<()> {
    let mut given = keywords.into_iter().flatten().filter(|(_, value)| !value.is_none());
    given.try_for_each(|(name, value)| visit(Keyword { name: name.extract()?, value }))
}

impl Keyword<'_> {
    fn parse<T: DeserializeOwned>(&self) -> PyResult<T> {
        // A numpy scalar stands for the Python number that it holds.
        let is_numpy =
            !self.value.is_instance_of::<PyString>() && self.value.get_type().hasattr("dtype")?;
        let value = if is_numpy { &self.value.call_method0("item")? } else { &self.value };
        pythonize::depythonize(value)
            .map_err(|error| value_error(format!("{}: {error}", &*self.name)))
    }

    /// One symbol or a list of them, each a string or a number.
    fn symbols(&self) -> PyResult<Vec<String>> {
        let items = self
            .value
            .extract::<Vec<Bound<PyAny>>>()
            .ok()
            .filter(|_| !self.value.is_instance_of::<PyString>());
        let symbol = |item: Bound<PyAny>| match item.str()?.to_string() {
            symbol if symbol.is_empty() => {
                Err(value_error(format!("{} cannot be empty", &*self.name)))
            }
            symbol => Ok(symbol),
        };
        items.unwrap_or_else(|| vec![self.value.clone()]).into_iter().map(symbol).collect()
    }

    fn unexpected(&self) -> PyErr {
        PyTypeError::new_err(format!("unexpected keyword argument '{}'", &*self.name))
    }
}
