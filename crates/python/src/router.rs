//! `mazeway.Router`.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazeway::{Instance, Planner};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::{
    arrays::{cell, cells},
    errors::{OrRaise, value_error},
    path::Path,
};

/// Answers many queries on one map, which may be edited between them. `Maze.router` makes one.
#[pyclass(frozen, module = "mazeway")]
pub(crate) struct Router(Mutex<State>);

struct State {
    planner: Planner,
    /// The map as it has been since the last edit, which paths keep so that they can be drawn.
    snapshot: Option<Arc<Instance>>,
}

#[pymethods]
impl Router {
    /// A cheapest path between two cells, or None.
    fn route(
        &self,
        py: Python<'_>,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
    ) -> PyResult<Option<Path>> {
        let (start, goal) = (cell(start, "start")?, cell(goal, "goal")?);
        py.detach(|| {
            let State { planner, snapshot } = &mut *self.lock();
            let route = planner.route(start, goal).or_raise()?;
            let map = snapshot.get_or_insert_with(|| planner.map().clone().into());
            Ok(route.map(|route| Path::new(route.path, map.clone())))
        })
    }

    /// The cost of a cheapest path from each start to its goal, or `inf` where there is none.
    ///
    /// One of the two may be a single cell. It uses every core, and Ctrl-C stops it.
    fn costs<'py>(
        &self,
        py: Python<'py>,
        starts: &Bound<'_, PyAny>,
        goals: &Bound<'_, PyAny>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (starts, goals) = (cells(starts, "starts")?, cells(goals, "goals")?);
        let count = match (starts.len(), goals.len()) {
            (count, 1) | (1, count) => count,
            (count, other) if count == other => count,
            (count, other) => {
                return Err(value_error(format!("there are {count} starts, but {other} goals")));
            }
        };
        let queries: Vec<_> =
            starts.into_iter().cycle().zip(goals.into_iter().cycle()).take(count).collect();
        let mut signals = Ok(());
        let keep_going = || {
            signals = Python::attach(|py| py.check_signals());
            signals.is_ok()
        };
        let costs = py.detach(|| self.lock().planner.costs(&queries, keep_going));
        signals?;
        Ok(PyArray1::from_iter(
            py,
            costs.or_raise()?.into_iter().map(|it| it.map_or(f64::INFINITY, |it| it.value())),
        ))
    }

    /// Walls up a cell, or a list of them. The maze that the router came from does not change.
    fn wall(&self, cells: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit(cells, false)
    }

    /// Opens a cell, or a list of them.
    fn open(&self, cells: &Bound<'_, PyAny>) -> PyResult<()> {
        self.edit(cells, true)
    }
}

impl Router {
    pub(crate) fn new(planner: Planner) -> Self {
        Self(Mutex::new(State { planner, snapshot: None }))
    }

    /// It must be called without the interpreter lock, which a batch takes while it holds this one.
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn edit(&self, edited: &Bound<'_, PyAny>, open: bool) -> PyResult<()> {
        let cells = cells(edited, "cells")?;
        edited.py().detach(|| {
            let State { planner, snapshot } = &mut *self.lock();
            *snapshot = None;
            cells.into_iter().try_for_each(|cell| planner.set_open(cell, open)).or_raise()
        })
    }
}
