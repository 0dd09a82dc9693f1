//! One call from a maze and a question to an answer.

use mazeway_grid::{Answer, Maze, Question, Rules, Search};

use crate::{Farthest, TooExpensive};

/// Answers a question. Only [`Question::CountPaths`] can be out of reach.
///
/// ```
/// use mazeway_grid::{Answer, Grid, Maze, Question, Rules, Search};
///
/// let maze = Maze::corner_to_corner(Grid::open(3, 3));
/// let answer = mazeway_solve::answer(&maze, &Rules::FOUR, Question::CountShortest, Search::Bfs);
/// assert_eq!(answer, Ok(Answer::Number(6_u32.into())));
/// ```
pub fn answer(
    maze: &Maze,
    rules: &Rules,
    question: Question,
    search: Search,
) -> Result<Answer, TooExpensive> {
    Ok(match question {
        Question::Path => crate::path(maze, rules, search).map_or(Answer::NoPath, Answer::Path),
        Question::Reachable | Question::AllPaths if crate::reachable(maze, rules) => {
            Answer::Reachable
        }
        Question::Reachable | Question::AllPaths => Answer::NoPath,
        Question::Reach => Answer::Number(crate::reach(maze, rules).open_count().into()),
        Question::Farthest => match crate::farthest(maze, rules) {
            Farthest { distance, unreached: 0 } => Answer::Number(distance.into()),
            _ => Answer::NoPath,
        },
        Question::Regions => Answer::Number(crate::regions(maze, rules).into()),
        Question::CountShortest => Answer::Number(crate::count_shortest(maze, rules)),
        Question::CountPaths => Answer::Number(crate::count_paths(maze, rules)?),
    })
}
