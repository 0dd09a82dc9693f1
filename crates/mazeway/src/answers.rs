//! Works out the answer that a problem's template needs, for a case or for each of its queries.

use mazeway_format::Placeholder;
use mazeway_grid::{Answer, Point, Question};
use mazeway_parse::Field;

use crate::{
    Instance, Result, Solver,
    questions::{Engine, sizes},
};

impl Solver {
    /// Answers one case. Asked for every path, it only finds whether there is one:
    /// [`Solver::write`] lists them as it goes.
    pub fn answer(&self, instance: &Instance) -> Result<Answer> {
        let puzzle = instance.puzzle_for(self.question())?;
        let engine = Engine { instance, puzzle: puzzle.as_ref() };
        if !self.has_queries() {
            return self.answer_one(&engine);
        }
        let (queries, is_symmetric) =
            (&instance.fields.queries, puzzle.as_ref().is_none_or(|it| it.is_symmetric()));
        let is_plain =
            !self.templates().answer.uses(&[Placeholder::Grid]) && !self.has_field(&Field::Pairs);
        // One search serves every query, where the question allows it.
        Ok(Answer::Each(match self.question() {
            Question::Distances if is_plain => {
                let distances = engine.distances()?;
                queries
                    .iter()
                    .map(|&cell| distances.get(cell).map_or(Answer::NoPath, Answer::Cost))
                    .collect()
            }
            Question::Reach if is_plain && is_symmetric => {
                let regions = engine.regions()?;
                let sizes = sizes(&regions);
                let size =
                    |&cell: &Point| regions.get(cell).and_then(|&label| sizes.get(label as usize));
                queries
                    .iter()
                    .map(|cell| Answer::Number(size(cell).copied().unwrap_or(0).into()))
                    .collect()
            }
            _ => {
                let mut answers = Vec::new();
                self.for_each_query(instance, |instance| {
                    self.answer_one(&Engine { instance, ..engine })
                        .map(|answer| answers.push(answer))
                })?;
                answers
            }
        }))
    }

    /// Whether each case holds a list of queries, with an answer for each.
    pub(crate) fn has_queries(&self) -> bool {
        self.has_field(&Field::Queries) || self.has_field(&Field::Pairs)
    }

    pub(crate) fn has_field(&self, field: &Field) -> bool {
        self.problem().input.fields.contains(field)
    }

    /// Hands `visit` the instance with the ends of each query in turn. A query of one cell is the
    /// goal if the question needs one or is about distances, and otherwise the start.
    pub(crate) fn for_each_query<E>(
        &self,
        instance: &Instance,
        mut visit: impl FnMut(&Instance) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut asked = instance.clone();
        for &cell in &instance.fields.queries {
            *(if self.queries_are_goals() {
                &mut asked.maze.goals
            } else {
                &mut asked.maze.starts
            }) = vec![cell];
            visit(&asked)?;
        }
        instance.fields.pairs.iter().try_for_each(|&(start, goal)| {
            (asked.maze.starts, asked.maze.goals) = (vec![start], vec![goal]);
            visit(&asked)
        })
    }

    pub(crate) fn queries_are_goals(&self) -> bool {
        self.question().needs_goal() || self.question() == Question::Distances
    }

    fn answer_one(&self, engine: &Engine) -> Result<Answer> {
        use Placeholder::{Grid, Largest, Sizes, Smallest};
        let (question, templates) = (self.question(), self.templates());
        if self.is_blocked(engine.instance) {
            return Ok(Answer::NoPath);
        }
        let answer = match question {
            Question::Reach if templates.answer.uses(&[Grid]) => Answer::Reach(engine.reach()?),
            Question::Regions if templates.answer.uses(&[Sizes, Largest, Smallest]) => {
                Answer::Regions(sizes(&engine.regions()?))
            }
            Question::Distances if self.has_queries() => {
                let cost =
                    |path: mazeway_grid::Path| Answer::Cost(path.cost(engine.instance.rules.moves));
                engine.path()?.map_or(Answer::NoPath, cost)
            }
            _ => engine.answer(question, self.problem().search.modulus.map(u64::from))?,
        };
        // A count modulo some number may be 0 although there are paths.
        let is_count = matches!(question, Question::CountPaths | Question::CountShortest)
            && self.problem().search.modulus.is_none();
        let is_nothing = is_count && answer == Answer::Number(0_u8.into())
            || answer == Answer::Regions(Vec::new());
        Ok(if is_nothing && templates.none.is_some() { Answer::NoPath } else { answer })
    }
}
