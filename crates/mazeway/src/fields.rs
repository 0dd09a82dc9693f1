//! Distance fields and flow fields, and the files that they are written as.

use std::io::Write;

use mazeway_draw::{Scene, Shading};
use mazeway_format::{Printer, TableStyle, write_npy};
use mazeway_grid::{Direction, Distances, InputError, Layer, Point, named_enum};
use mazeway_profile::Problem;

use crate::{Instance, OutputFormat, Result, format::MazeFormat};

/// A value for every cell of a maze.
#[derive(Clone, Debug, PartialEq)]
pub enum CellField {
    /// The cost of a cheapest path.
    Distances(Distances),
    /// The first move of a cheapest path to a goal.
    Flow(Layer<Option<Direction>>),
}

named_enum! {
    /// A format that a [`CellField`] can be written in.
    pub enum FieldFormat {
        /// Rows of values, one space apart, with `-1` for a wall or a cell out of reach.
        Text = "txt",
        /// The same, with commas.
        Csv = "csv",
        /// A NumPy array of floats, with infinity for a wall or a cell out of reach.
        Npy = "npy",
        /// A heat map.
        Png = "png",
        /// A heat map, as vector graphics.
        Svg = "svg",
    }
}

impl Instance {
    /// The distances from the starts or, if the problem gives only goals, to those.
    pub fn distance_field(&self, problem: &Problem) -> Result<CellField> {
        let is_to_goals = problem.gives_ends() == [false, true];
        let distances = if is_to_goals { self.distances_to_goals()? } else { self.distances()? };
        let Some(resolution) = self.resolution() else {
            return Ok(CellField::Distances(distances));
        };
        let metres = |cell| distances.get(cell).map_or(f64::INFINITY, |it| it.value() * resolution);
        Ok(CellField::Distances(Distances::Real(Layer::from_fn(
            self.maze.width(),
            self.maze.height(),
            metres,
        ))))
    }

    /// Each cell's first move towards a goal.
    pub fn flow_field(&self) -> Result<CellField> {
        self.flow().map(CellField::Flow)
    }

    /// Writes a field of this maze.
    pub fn write_field(
        &self,
        field: &CellField,
        format: FieldFormat,
        out: &mut Printer<impl Write>,
    ) -> Result<()> {
        let column_separator = if format == FieldFormat::Csv { "," } else { " " }.into();
        let table = TableStyle { column_separator, ..TableStyle::default() };
        let (width, height) = (self.maze.width(), self.maze.height());
        match (field, format) {
            (CellField::Distances(distances), FieldFormat::Text | FieldFormat::Csv) => {
                table.write_distances(distances, &self.maze, out)?;
            }
            (CellField::Distances(distances), FieldFormat::Npy) => {
                let cells = (0..height).flat_map(|y| (0..width).map(move |x| Point::new(x, y)));
                let values =
                    cells.map(|cell| distances.get(cell).map_or(f64::INFINITY, |it| it.value()));
                return Ok(write_npy(out, width, height, values)?);
            }
            (CellField::Distances(distances), FieldFormat::Png | FieldFormat::Svg) => {
                let view = self.view(mazeway_grid::Question::Path)?;
                let scene = Scene { shading: Shading::heat_map(distances), ..view.scene() };
                return Ok(if format == FieldFormat::Png {
                    scene.write_png(out)
                } else {
                    scene.write_svg(out)
                }?);
            }
            (CellField::Flow(flow), FieldFormat::Text | FieldFormat::Csv) => {
                let goals: std::collections::HashSet<_> = self.maze.goals.iter().collect();
                table.write((width, height), out, |cell, out| {
                    let name = flow.get(cell).copied().flatten().map(Direction::name);
                    out.write_all(
                        name.unwrap_or_else(|| if goals.contains(&cell) { "G" } else { "-1" })
                            .as_bytes(),
                    )
                })?;
            }
            (CellField::Flow(_), _) => {
                let error = InputError::new(format!("a flow field cannot be written as .{format}"));
                return Err(error.help("name a .txt or .csv file").into());
            }
        }
        Ok(out.write_all(b"\n")?)
    }
}

impl FieldFormat {
    /// The format that a file's extension names. Any name that suits text is text.
    pub fn of_file(file: &std::path::Path) -> Result<Self, InputError> {
        let named = file.extension().and_then(|extension| extension.to_str()?.parse().ok());
        let text = || OutputFormat::for_file(file, Some(OutputFormat::Text(MazeFormat::Spaced)));
        let unsuited = |error: InputError| {
            InputError::new(error.message).help("name a .txt, .csv, .npy, .png or .svg file")
        };
        named.map_or_else(|| text().map(|_| Self::Text).map_err(unsuited), Ok)
    }
}
