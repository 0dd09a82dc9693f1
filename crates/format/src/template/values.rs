//! The value that an answer gives each placeholder.

use std::io::{self, Write};

use mazeway_grid::{Answer, Cost, Grid, Maze, Moves, Path, Symbols};
use num_bigint::BigInt;

use super::{
    placeholder::{Expression, Operand, Placeholder},
    style::{SizeOrder, Style},
};
use crate::{number::write_cost, printer::Printer};

/// What a template needs to know besides the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Context<'a> {
    /// The maze's number in its file, from 1.
    pub case: u64,
    /// The moves that were allowed.
    pub moves: Moves,
    /// The maze, for `{floor}`, `{table}` and `{grid}`.
    pub maze: Option<&'a Maze>,
    /// The symbols that it was written in, for `{grid}`.
    pub symbols: Option<&'a Symbols>,
}

/// An answer with its context. The path is apart from the answer, since it may be only borrowed.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub(super) answer: &'a Answer,
    pub(super) path: Option<&'a Path>,
    pub(super) context: Context<'a>,
}

impl Values<'_> {
    /// Writes anything but the cells or the moves of a path. What has no value is left empty.
    pub(super) fn write(
        self,
        expression: Expression,
        style: &Style,
        out: &mut Printer<impl Write>,
    ) -> io::Result<()> {
        match (expression.first, self.answer, expression.second) {
            (Placeholder::Sizes, Answer::Regions(sizes), _) => {
                write_sizes(sizes.clone(), style, out)
            }
            (Placeholder::Table, Answer::Distances(distances), _) => self
                .context
                .maze
                .map_or(Ok(()), |maze| style.table.write_distances(distances, maze, out)),
            (Placeholder::Grid, ..) => self.write_grid(style, out),
            (Placeholder::Number, Answer::Number(number), None) => write!(out, "{number}"),
            (first, _, None) => self.number(first).map_or(Ok(()), |number| write_cost(number, out)),
            (first, _, Some((sign, second))) => {
                let operands = [Operand::Placeholder(first), second];
                match (operands.map(|it| self.whole(it)), operands.map(|it| self.operand(it))) {
                    ([Some(first), Some(second)], _) => write!(out, "{}", first + second * sign),
                    (_, [Some(first), Some(second)]) => {
                        write!(out, "{:.6}", first.value() + second.value() * f64::from(sign))
                    }
                    _ => Ok(()),
                }
            }
        }
    }

    /// The value of a placeholder that is one number, other than a count of paths.
    fn number(self, placeholder: Placeholder) -> Option<Cost> {
        Some(Cost::Whole(match (placeholder, self.answer) {
            (Placeholder::Case, _) => self.context.case,
            (Placeholder::Floor, _) => self.context.maze?.open_count(),
            (Placeholder::Steps, _) => self.path?.steps(),
            (Placeholder::Cells, _) => self.path?.steps() + 1,
            (Placeholder::Turns, _) => self.path?.turns(),
            (Placeholder::Cost, _) => return Some(self.path?.cost(self.context.moves)),
            (Placeholder::Number, Answer::Cost(cost)) => return Some(*cost),
            (Placeholder::Number, Answer::Reach(reach)) => reach.open_count(),
            (Placeholder::Number, Answer::Regions(sizes)) => sizes.len() as u64,
            (Placeholder::Largest, Answer::Regions(sizes)) => {
                sizes.iter().copied().max().unwrap_or(0)
            }
            (Placeholder::Smallest, Answer::Regions(sizes)) => {
                sizes.iter().copied().min().unwrap_or(0)
            }
            _ => return None,
        }))
    }

    fn operand(self, operand: Operand) -> Option<Cost> {
        match operand {
            Operand::Constant(constant) => Some(Cost::Whole(constant)),
            Operand::Placeholder(placeholder) => self.number(placeholder),
        }
    }

    fn whole(self, operand: Operand) -> Option<BigInt> {
        match (operand, self.answer, self.operand(operand)) {
            (Operand::Placeholder(Placeholder::Number), Answer::Number(number), _) => {
                Some(number.clone().into())
            }
            (.., Some(Cost::Whole(number))) => Some(number.into()),
            _ => None,
        }
    }

    fn write_grid(self, style: &Style, out: &mut Printer<impl Write>) -> io::Result<()> {
        let (Some(maze), Some(symbols)) = (self.context.maze, self.context.symbols) else {
            return Ok(());
        };
        let mut on_path = Grid::walled(maze.width(), maze.height());
        // The two ends keep their symbols.
        let between =
            self.path.iter().flat_map(|path| path.cells().take(path.steps() as usize).skip(1));
        between.for_each(|cell| on_path.set_open(cell, true));
        let marked = if let Answer::Reach(reach) = self.answer { reach } else { &on_path };
        style.table.write((maze.width(), maze.height()), out, |cell, out| {
            let paint = match marked.is_open(cell) {
                true => style.paint.as_deref(),
                false => style.paint_others.as_deref().filter(|_| maze.is_open(cell)),
            };
            out.write_all(paint.or(symbols.get(cell)).unwrap_or_default().as_bytes())
        })
    }
}

fn write_sizes(
    mut sizes: Vec<u64>,
    style: &Style,
    out: &mut Printer<impl Write>,
) -> io::Result<()> {
    match style.size_order {
        SizeOrder::Rising => sizes.sort_unstable(),
        SizeOrder::Falling => sizes.sort_unstable_by(|one, other| other.cmp(one)),
        SizeOrder::Reading => {}
    }
    let mut separator = "";
    sizes.into_iter().try_for_each(|size| {
        out.write_all(std::mem::replace(&mut separator, &style.list_separator).as_bytes())?;
        write_cost(Cost::Whole(size), out)
    })
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self { case: 1, moves: Moves::Four, maze: None, symbols: None }
    }
}
