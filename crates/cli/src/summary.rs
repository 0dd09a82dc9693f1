//! `--print summary`: the answer in words.

use std::io::{self, Write};

use mazeway_grid::{Corners, Frame, Maze, Moves, Path, Point, Rules, Search};
use mazeway_profile::{Case, Profile};

/// Writes the answer, any hint, and how the file was read, a line each.
pub(crate) fn write(
    profile: &Profile,
    case: &Case,
    path: Option<&Path>,
    out: &mut impl Write,
) -> io::Result<()> {
    let Case { maze, rules, reading, .. } = case;
    let rule = match rules.moves {
        Moves::Four => "4 directions".into(),
        Moves::Eight => format!("8 directions, corners: {}", rules.corner_rule()),
        Moves::Octile => format!("octile, corners: {}", rules.corner_rule()),
    };
    if let Some(path) = path {
        let kind = match (profile.method, rules.moves) {
            (Search::Dfs, _) => "depth-first path".into(),
            (Search::Bfs, Moves::Octile) => {
                format!("cheapest path, cost {:.6}", path.move_counts().octile())
            }
            (Search::Bfs, _) => "shortest path".into(),
        };
        let length = counted(path.steps(), "move");
        writeln!(out, "{kind}: {length} from {} to {} ({rule})", path.start(), path.end())?;
    } else {
        let (starts, goals) = (ends(&maze.starts, "start"), ends(&maze.goals, "goal"));
        writeln!(out, "no path from {starts} to {goals} ({rule})")?;
        writeln!(out, "hint: {}", hint(profile, case))?;
    }
    writeln!(out, "read as {reading}")
}

/// Something true about a maze that has no path.
fn hint(profile: &Profile, case: &Case) -> String {
    if case.blocked {
        return "an end is a wall".into();
    }
    if let Some(flags) = looser_flags(profile, case) {
        return format!("{flags} would find one");
    }
    let Case { maze, rules, .. } = case;
    let backwards = Maze { starts: maze.goals.clone(), ..maze.clone() };
    let room = |maze| mazeway_solve::reach(maze, rules).open_count();
    // The smaller side is where to look for the wall that is in the way.
    let (end, cells) = match (room(maze), room(&backwards)) {
        (0, _) | (_, 0) => return "the maze lacks an end".into(),
        (start, goal) if goal < start => ("goal", goal),
        (start, _) => ("start", start),
    };
    format!("the {end} is shut in, with {} within its reach", counted(cells, "cell"))
}

/// The flags that loosen the move rules least, and give a path. Between pixels, or between posts,
/// a diagonal would only slip through a wall.
fn looser_flags(profile: &Profile, Case { maze, rules, .. }: &Case) -> Option<String> {
    let finds = |corners| mazeway_solve::reachable(maze, &Rules::EIGHT.with_corners(corners));
    let loosest = rules.has_diagonals() && rules.corner_rule() == Corners::Squeeze;
    if maze.frame != Frame::Plain || loosest || !finds(Corners::Squeeze) {
        return None;
    }
    // Diagonals that avoid corners join nothing that straight moves do not.
    let corners = || if finds(Corners::Cut) { Corners::Cut } else { Corners::Squeeze };
    Some(match (rules.has_diagonals(), profile.movement.corners) {
        (true, _) => format!("--corners {}", corners()),
        (false, None | Some(Corners::Squeeze)) => "--moves 8".into(),
        (false, Some(_)) => "--moves 8 --corners squeeze".into(),
    })
}

fn ends(cells: &[Point], noun: &str) -> String {
    match cells {
        [only] => only.to_string(),
        _ => counted(cells.len() as u64, noun),
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
