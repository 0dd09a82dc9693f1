//! `mazeway.Maze`.

use std::{ffi::CString, path::PathBuf, sync::Arc};

use mazeway::{Answer, DrawingFormat, Instance, OutputFormat, Planner, Question, ZeroCost};
use numpy::{PyArray2, PyArray3, PyArrayMethods};
use pyo3::{
    exceptions::PyUserWarning,
    prelude::*,
    pybacked::PyBackedStr,
    types::{PyBytes, PyInt},
};

use crate::{
    arrays::{cells, from_cells, from_values, table, with_numbers},
    errors::{OrRaise, keywords, value_error},
    interrupt::{self, Work},
    options::{Keywords, apply_search},
    path::{self, Path},
    profile::Verdict,
    router::Router,
    sources::Source,
};

type Cells<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// A grid of open cells and walls, perhaps with costs, and its own starts and goals.
///
/// It never changes. Its searches take these options: `moves` (4, 8, "octile" or "knight"),
/// `corners`, `order`, `search`, `radius`, `nearest`, `wrap`, `break_walls`, `fewest_turns`, and
/// `rules`, the `[rules]` table of a profile as a dict. An end is a `(row, column)` or a list of them.
#[pyclass(frozen, module = "mazeway")]
pub(crate) struct Maze {
    instance: Arc<Instance>,
    source: Source,
}

#[pymethods]
impl Maze {
    /// A maze in which true or non-zero is a wall. Its ends are the top left and the bottom right.
    #[staticmethod]
    fn from_walls(walls: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (array, width) = table(walls, "walls")?;
        let instance = with_numbers!(array, numbers => {
            mazeway::from_rows(&numbers.chunks_exact(width).collect::<Vec<_>>()).or_raise()
        });
        Ok(Self::new(instance?, Source::Array))
    }

    /// A maze in which each number is the cost of entering its cell.
    ///
    /// `inf`, `nan` and negative numbers are walls. A 0 needs `zero="wall"` or `zero="free"`.
    #[staticmethod]
    #[pyo3(signature = (costs, zero = None))]
    fn from_costs(costs: &Bound<'_, PyAny>, zero: Option<&str>) -> PyResult<Self> {
        let zero = zero
            .map(str::parse::<ZeroCost>)
            .transpose()
            .map_err(|it| value_error(format!("zero: {it}")))?;
        let (array, width) = table(costs, "costs")?;
        let instance =
            with_numbers!(array, numbers => mazeway::from_costs(width, numbers, zero).or_raise());
        Ok(Self::new(instance?, Source::Array))
    }

    /// `(rows, columns)`.
    #[getter]
    fn shape(&self) -> (u32, u32) {
        (self.instance.maze.height(), self.instance.maze.width())
    }

    /// Its own starts, as an n×2 array.
    #[getter]
    fn starts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        from_cells(py, self.instance.maze.starts.iter().copied())
    }

    /// Its own goals, as an n×2 array.
    #[getter]
    fn goals<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        from_cells(py, self.instance.maze.goals.iter().copied())
    }

    /// A new array that is true at each wall. Where walls stand between cells, each has an element
    /// too, and cell `(row, column)` is at `[2 * row + 1, 2 * column + 1]`.
    #[getter]
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<bool>>> {
        let grid = &self.instance.maze.grid;
        from_values(py, grid.points().map(|at| !grid.is_open(at)).collect(), grid.width())
    }

    /// A new array of the cost of each cell, with `inf` for a wall.
    #[getter]
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let maze = &self.instance.maze;
        let cost = |cell| maze.cell_cost(cell).map_or(f64::INFINITY, |cost| cost.value());
        from_values(py, maze.cells().map(cost).collect(), maze.width())
    }

    /// A cheapest path from a start to a goal, or None. The ends default to the maze's own.
    #[pyo3(signature = (start = None, goal = None, **options))]
    fn solve(
        &self,
        py: Python<'_>,
        start: Cells,
        goal: Cells,
        options: Option<&Keywords>,
    ) -> PyResult<Option<Path>> {
        let instance = self.configured(start, goal, options)?;
        let path = interrupt::run(py, &instance, Work::Search, Instance::solve)?;
        Ok(path.map(|path| Path::new(path, instance)))
    }

    /// The cost of getting to each cell from the nearest start or, given only `goals`, from each cell
    /// to the nearest goal. A wall or a cell out of reach is `inf`.
    #[pyo3(signature = (starts = None, *, goals = None, **options))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Cells,
        goals: Cells,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (instance, is_to_goals) =
            (self.configured(starts, goals, options)?, starts.is_none() && goals.is_some());
        let distances = interrupt::run(py, &instance, Work::Search, move |instance| {
            if is_to_goals { instance.distances_to_goals() } else { instance.distances() }
                .map(|it| it.into_floats())
        });
        from_values(py, distances?, instance.maze.width())
    }

    /// Each cell's first move towards the nearest goal, as `[rows, columns]` along the last axis.
    /// It is `[0, 0]` at a goal, at a wall and out of reach.
    #[pyo3(signature = (goals = None, **options))]
    fn flow<'py>(
        &self,
        py: Python<'py>,
        goals: Cells,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyArray3<i8>>> {
        let instance = self.configured(None, goals, options)?;
        let flow = interrupt::run(py, &instance, Work::Search, Instance::flow)?;
        let deltas = flow.values().iter().map(|way| way.map_or((0, 0), |way| way.delta()));
        let values = deltas.flat_map(|(dx, dy)| [dy as i8, dx as i8]).collect();
        from_values(py, values, 2)?.reshape([flow.height() as usize, flow.width() as usize, 2])
    }

    /// The exact number of "regions", of "shortest" paths, or of "paths" that enter no cell twice.
    #[pyo3(signature = (what, start = None, goal = None, **options))]
    fn count<'py>(
        &self,
        py: Python<'py>,
        what: &str,
        start: Cells,
        goal: Cells,
        options: Option<&Keywords>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let question = match what {
            "regions" => Question::Regions,
            "shortest" => Question::CountShortest,
            "paths" => Question::CountPaths,
            _ => {
                return Err(value_error(format!(
                    "what: {what:?} is not one of regions, shortest, paths"
                )));
            }
        };
        let instance = self.configured(start, goal, options)?;
        let work = match question {
            Question::CountPaths => Work::CountPaths,
            Question::CountShortest => Work::CountShortest,
            _ => Work::Search,
        };
        let answer = interrupt::run(py, &instance, work, move |it| it.answer(question))?;
        let bytes =
            if let Answer::Number(count) = answer { count.to_bytes_le() } else { Vec::new() };
        py.get_type::<PyInt>().call_method1("from_bytes", (PyBytes::new(py, &bytes), "little"))
    }

    /// Judges a path, given as its cells or as moves such as "DDRR". Any cheapest path passes.
    #[pyo3(signature = (answer, start = None, goal = None, **options))]
    fn check(
        &self,
        py: Python<'_>,
        answer: &Bound<'_, PyAny>,
        start: Cells,
        goal: Cells,
        options: Option<&Keywords>,
    ) -> PyResult<Verdict> {
        let instance = self.configured(start, goal, options)?;
        let text = match answer.extract::<PyBackedStr>() {
            Ok(text) => text.to_string(),
            Err(_) => cells(answer, "answer")?
                .into_iter()
                .map(|cell| instance.name_of(cell) + "\n")
                .collect(),
        };
        interrupt::run(py, &instance, Work::Search, move |it| it.check(&text)).map(Verdict)
    }

    /// A router for many queries on this map, which may be edited between them.
    ///
    /// `prepare` says whether it builds an index: "none", "full", or "auto" once that pays.
    #[pyo3(signature = (*, prepare = "auto", threads = None, **options))]
    fn router(
        &self,
        py: Python<'_>,
        prepare: &str,
        threads: Option<i64>,
        options: Option<&Keywords>,
    ) -> PyResult<Router> {
        let prepare = prepare.parse().map_err(|error| value_error(format!("prepare: {error}")))?;
        let threads =
            threads.map_or(Some(usize::MAX), |it| it.try_into().ok().filter(|&it| it > 0));
        let threads = threads.ok_or_else(|| value_error("threads is a whole number from 1"))?;
        let instance = self.configured(None, None, options)?;
        let planner = py.detach(|| Planner::new(&instance)).or_raise()?;
        Ok(Router::new(planner.with_prepare(prepare).with_threads(threads)))
    }

    /// For a ROS map: the `(row, column)` that holds a point given in metres.
    fn to_cell(&self, x: f64, y: f64) -> PyResult<(u32, u32)> {
        let cell = self.instance.world().or_raise()?.to_cell([x, y]);
        cell.map(|cell| (cell.y, cell.x))
            .ok_or_else(|| value_error(format!("{x}, {y} is outside the map")))
    }

    /// For a ROS map: the centres of cells, as an n×2 array of `[x, y]` in metres.
    fn to_metres<'py>(&self, cells: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let (world, points) =
            (self.instance.world().or_raise()?, crate::arrays::cells(cells, "cells")?);
        from_values(
            cells.py(),
            points.into_iter().flat_map(|cell| world.to_metres(cell)).collect(),
            2,
        )
    }

    /// The maze in a text format, such as "characters", "csv" or "walls". It warns of what is lost.
    #[pyo3(signature = (format = "characters"))]
    fn to_text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let bytes = self.convert(py, output_format(format)?)?;
        String::from_utf8(bytes)
            .map_err(|_| value_error(format!("format: {format} is not text; use `save`")))
    }

    /// Writes the maze in a format, which by default the file's name implies. It warns of what is lost.
    #[pyo3(signature = (file, format = None))]
    fn save(&self, py: Python<'_>, file: PathBuf, format: Option<&str>) -> PyResult<()> {
        let format =
            OutputFormat::for_file(&file, format.map(output_format).transpose()?).or_raise()?;
        let bytes = self.convert(py, format)?;
        Ok(mazeway::save(file, |out| out.write_all(&bytes))?)
    }

    /// Draws the unsolved maze in a .svg or .png file.
    fn draw(&self, py: Python<'_>, file: PathBuf) -> PyResult<()> {
        let format = DrawingFormat::of_file(&file).or_raise()?;
        let view = self.instance.view(Question::Path).or_raise()?;
        let scene = view.scene();
        let write = |out: &mut dyn std::io::Write| match format {
            DrawingFormat::Svg => Ok(scene.write_svg(out)?),
            DrawingFormat::Png => Ok(scene.write_png(out)?),
            DrawingFormat::Gif => {
                Err(value_error("a .gif shows a search: draw the path of `solve`"))
            }
        };
        py.detach(|| mazeway::save(file, write))
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        path::png(py, |out| Ok(self.instance.view(Question::Path)?.scene().write_png(out)?))
    }

    fn __repr__(&self) -> String {
        let ((rows, columns), has_costs) = (self.shape(), self.instance.maze.costs.is_some());
        format!(
            "<Maze of {rows} rows and {columns} columns{}>",
            if has_costs { ", with costs" } else { "" }
        )
    }

    /// The costs if it has any, and otherwise the walls.
    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if copy == Some(false) {
            return Err(value_error("a maze cannot become an array without a copy"));
        }
        let array = if self.instance.maze.costs.is_some() {
            self.costs(py)?.into_any()
        } else {
            self.walls(py)?.into_any()
        };
        dtype.map_or(Ok(array.clone()), |dtype| array.call_method1("astype", (dtype,)))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (class, maze) = (py.get_type::<Self>(), &self.instance.maze);
        let (make, argument, zero) = match (&self.source, &maze.costs) {
            (Source::Array, None) => ("from_walls", self.walls(py)?.into_any(), None),
            (Source::Array, Some(costs)) if costs.are_whole(mazeway::Moves::Four) => {
                // Python's integers keep what floats would round.
                let exact =
                    |cell| maze.cell_cost(cell).map_or(-1, |it| it.whole().map_or(-1, i128::from));
                let rows: Vec<Vec<_>> = (0..maze.height())
                    .map(|y| (0..maze.width()).map(|x| exact((x, y).into())).collect())
                    .collect();
                ("from_costs", rows.into_pyobject(py)?, Some("free"))
            }
            (Source::Array, Some(_)) => ("from_costs", self.costs(py)?.into_any(), Some("free")),
            (source, _) => ("_from_source", pythonize::pythonize(py, source)?, None),
        };
        let arguments = match zero {
            Some(zero) => (argument, zero).into_pyobject(py)?,
            None => (argument,).into_pyobject(py)?,
        };
        Ok((class.getattr(make)?, arguments).into_pyobject(py)?.into_any())
    }

    #[staticmethod]
    fn _from_source(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        pythonize::depythonize::<Source>(source)?.into_maze()
    }
}

impl Maze {
    pub(crate) fn new(instance: Instance, source: Source) -> Self {
        Self { instance: Arc::new(instance.with_rows_first()), source }
    }

    /// The instance with the ends and the options of one call.
    fn configured(
        &self,
        start: Cells,
        goal: Cells,
        options: Option<&Keywords>,
    ) -> PyResult<Arc<Instance>> {
        let mut instance = Instance::clone(&self.instance);
        if let Some(start) = start {
            instance = instance.with_starts(cells(start, "start")?);
        }
        if let Some(goal) = goal {
            instance = instance.with_goals(cells(goal, "goal")?);
        }
        if options.is_some() {
            let mut problem = self.source.problem();
            apply_search(&mut problem, options)?;
            instance = instance.with_settings(&problem).or_raise()?;
        }
        Ok(instance.into())
    }

    fn convert(&self, py: Python<'_>, format: OutputFormat) -> PyResult<Vec<u8>> {
        let conversion = py.detach(|| self.instance.convert(format)).or_raise()?;
        for loss in conversion.losses {
            let remedy = loss.remedy.map(|remedy| format!(": use it with {}", keywords(&remedy)));
            let message = CString::new(loss.message + &remedy.unwrap_or_default())?;
            PyErr::warn(py, &py.get_type::<PyUserWarning>(), &message, 1)?;
        }
        Ok(conversion.bytes)
    }
}

fn output_format(name: &str) -> PyResult<OutputFormat> {
    name.parse().map_err(|error| value_error(format!("format: {error}")))
}
