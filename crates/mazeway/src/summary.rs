//! An answer in words, with the reason if there is no path.

use std::fmt;

use mazeway_grid::{
    Corners, Frame, Help, Maze, Moves, Path, Point, Rules, Search, Setting, counted,
};
use serde::Serialize;

use crate::Instance;

/// What a search found, to be put into words.
#[derive(Clone, Copy, Debug)]
pub struct Summary<'a> {
    instance: &'a Instance,
    path: Option<&'a Path>,
}

/// Something true about a maze with no path, which helps to see why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum NoPathReason {
    /// An end is a wall.
    EndOnWall,
    /// The maze has no start or no goal.
    MissingEnd,
    /// One end is on land and the other on water.
    LandAndWater,
    /// These settings loosen the move rules least while giving a path.
    StrictRules(Help),
    /// The start can reach only so many cells, and the goal at least as many.
    StartEnclosed(u64),
    /// The goal can reach only so many cells, and the start more.
    GoalEnclosed(u64),
}

impl Instance {
    /// The summary of what [`Instance::solve`] returned.
    pub fn summary<'a>(&'a self, path: Option<&'a Path>) -> Summary<'a> {
        Summary { instance: self, path }
    }

    /// Explains a maze that has no path.
    pub fn why_no_path(&self) -> NoPathReason {
        let Self { maze, rules, .. } = self;
        if self.has_end_on_wall() {
            return NoPathReason::EndOnWall;
        }
        if maze.starts.is_empty() || maze.goals.is_empty() {
            return NoPathReason::MissingEnd;
        }
        if maze.goals.iter().all(|&goal| self.is_on_other_terrain(goal)) {
            return NoPathReason::LandAndWater;
        }
        if let Some(settings) = self.looser_rules() {
            return NoPathReason::StrictRules(settings);
        }
        let reach = |maze| mazeway_solve::reach(maze, rules).open_count();
        // The smaller side is where to look for the wall that is in the way.
        match (reach(maze), reach(&Maze { starts: maze.goals.clone(), ..maze.clone() })) {
            (start, goal) if goal < start => NoPathReason::GoalEnclosed(goal),
            (start, _) => NoPathReason::StartEnclosed(start),
        }
    }

    pub(crate) fn has_end_on_wall(&self) -> bool {
        self.maze.starts.iter().chain(&self.maze.goals).any(|&end| self.is_wall(end))
    }

    fn looser_rules(&self) -> Option<Help> {
        let Self { maze, rules, .. } = self;
        let finds = |corners| mazeway_solve::reachable(maze, &Rules::EIGHT.with_corners(corners));
        let is_loosest = rules.has_diagonals() && rules.corner_rule() == Corners::Squeeze;
        // Between pixels, or between posts, a diagonal would only slip through a wall.
        if maze.frame != Frame::Plain || is_loosest || !finds(Corners::Squeeze) {
            return None;
        }
        let eight = Help::set(Setting::Moves, Moves::Eight);
        Some(match (rules.has_diagonals(), rules.corners) {
            // Diagonals that avoid corners join nothing that straight moves do not.
            (true, _) if finds(Corners::Cut) => Help::set(Setting::Corners, Corners::Cut),
            (true, _) => Help::set(Setting::Corners, Corners::Squeeze),
            (false, None | Some(Corners::Squeeze)) => eight,
            (false, Some(_)) => eight.and_set(Setting::Corners, Corners::Squeeze),
        })
    }
}

impl Summary<'_> {
    /// One line for the answer and, if there is no path, one for a hint, in which `spell` writes
    /// each setting.
    pub fn describe(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let Instance { maze, rules, search, .. } = self.instance;
        let rule = match rules.moves {
            Moves::Four => "4 directions".into(),
            Moves::Eight => format!("8 directions, corners: {}", rules.corner_rule()),
            Moves::Octile => format!("octile, corners: {}", rules.corner_rule()),
        };
        let Some(path) = self.path else {
            let (starts, goals) = (ends(&maze.starts, "start"), ends(&maze.goals, "goal"));
            let hint = self.instance.why_no_path().describe(spell);
            return format!("no path from {starts} to {goals} ({rule})\nhint: {hint}");
        };
        let kind = match (search, rules.moves) {
            (Search::Dfs, _) => "depth-first path".into(),
            (_, Moves::Octile) => {
                format!("cheapest path, cost {}", path.cost(rules.moves))
            }
            (_, _) => "shortest path".into(),
        };
        let length = counted(path.steps(), "move");
        format!("{kind}: {length} from {} to {} ({rule})", path.start(), path.end())
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Setting::spell))
    }
}

impl NoPathReason {
    /// The reason in words, in which `spell` writes each setting.
    pub fn describe(&self, spell: impl Fn(Setting, Option<&str>) -> String) -> String {
        let enclosed = |end, cells| {
            format!("the {end} is shut in, with {} within its reach", counted(cells, "cell"))
        };
        match self {
            Self::EndOnWall => "an end is a wall".into(),
            Self::MissingEnd => "the maze lacks an end".into(),
            Self::LandAndWater => "one end is on land and the other on water".into(),
            Self::StrictRules(help) => format!("{} would find one", help.spell(spell)),
            Self::StartEnclosed(cells) => enclosed("start", cells),
            Self::GoalEnclosed(cells) => enclosed("goal", cells),
        }
    }
}

fn ends(cells: &[Point], noun: &str) -> String {
    match cells {
        [only] => only.to_string(),
        _ => counted(cells.len(), noun),
    }
}
