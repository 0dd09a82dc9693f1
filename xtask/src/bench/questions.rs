//! Every question other than one path.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use baseline::{Job, Outcome};
use mazeway_grid::{Direction, Grid, Maze, Point, Rules, Search};
use mazeway_solve as solve;

use super::{
    Bench, Figure,
    mazes::{self, Ends, Family::*, Sample, named},
    search::vary,
};

pub(super) fn run(bench: &Bench) -> Result<()> {
    let sides = bench.quick_or(&[1000][..], &[1000, 4095]);
    let families = [Random(20), Random(35), Caves, Kruskal];
    let samples = vary(families, sides, |family, &side| family.square(side));
    let rows = vary(samples.iter().copied(), [Rules::FOUR, Rules::EIGHT], |sample, rules| {
        (format!("{sample} moves{}", rules.moves), (sample, rules))
    });
    for question in Question::ALL {
        bench.table(
            (question.name(), "As a library call, beside a flat-array BFS."),
            &["Mazeway", "flat", "speedup"],
            rows.clone(),
            |(sample, rules)| beside_baseline(bench, question, sample, &rules),
        )?;
    }

    let open = sides.iter().map(|&side| Open.square(side));
    bench.table(
        ("count-shortest", "The number of shortest paths, as a library call."),
        &["4 moves", "8 moves", "octile", "bits, for 4"],
        named(open.chain(samples)),
        |sample| {
            let maze = sample.maze();
            let runs = [Rules::FOUR, Rules::EIGHT, Rules::OCTILE]
                .map(|rules| bench.time(|| solve::count_shortest(&maze, &rules)));
            let bits = Figure::Text(runs[0].1.bits().to_string());
            Ok(runs.iter().map(|run| Figure::Time(run.0)).chain([bits]).collect())
        },
    )?;

    let lengths = bench.quick_or(&[25_000][..], &[25_000, 100_000, 400_000]);
    bench.table(
        (
            "count-strips",
            "The number of shortest paths along a strip with 8 moves, as a library call.",
        ),
        &["Mazeway", "bits"],
        named(vary([Open, Random(10)], lengths, |family, &length| family.sized(30, length))),
        |sample| {
            let maze = sample.maze();
            let (time, count) = bench.time(|| solve::count_shortest(&maze, &Rules::EIGHT));
            Ok(vec![Figure::Time(time), Figure::Text(count.bits().to_string())])
        },
    )?;

    bench.table(
        ("check-many-ends", "Checking moves, when the top and bottom thirds are starts and goals."),
        &["right answer", "wrong answer"],
        named([600, 1200].map(|side| Open.square(side))),
        |sample| check_with_many_ends(bench, sample.maze().grid),
    )?;

    let mut countable = vec![Open.square(10), Open.square(12), Open.sized(6, 1000)];
    countable.extend(sides.iter().flat_map(|&side| [Kruskal.square(side), Open.square(side)]));
    countable.extend(bench.quick_or(None, Some(Open.square(20))));
    bench.table(
        ("count-paths", "The number of simple paths, as a library call."),
        &["Mazeway", "bits"],
        named(countable),
        |sample| {
            let maze = sample.maze();
            let (time, count) = bench.time(|| solve::count_paths(&maze, &Rules::FOUR));
            let bits = count.map_or("refused".into(), |count| count.bits().to_string());
            Ok(vec![Figure::Time(time), Figure::Text(bits)])
        },
    )?;

    bench.table(
        ("all-paths", "Listing every simple path, as a library call."),
        &["Mazeway", "paths"],
        named([
            Open.square(bench.quick_or(5, 6)),
            Braided.square(31),
            Kruskal.square(bench.side()),
        ]),
        |sample| {
            let maze = sample.maze();
            let (time, listed) = bench.time(|| {
                let mut listed = 0_u64;
                let _ = solve::all_paths(&maze, &Rules::FOUR, |_| {
                    listed += 1;
                    ControlFlow::<()>::Continue(())
                });
                listed
            });
            ensure!(solve::count_paths(&maze, &Rules::FOUR)? == listed.into(), "the counts differ");
            Ok(vec![Figure::Time(time), Figure::Text(listed.to_string())])
        },
    )
}

fn check_with_many_ends(bench: &Bench, grid: Grid) -> Result<Vec<Figure>> {
    let third = grid.height() / 3;
    let starts = grid.points().filter(|cell| cell.y < third).collect();
    let goals = grid.points().filter(|cell| cell.y >= 2 * third).collect();
    let maze = Maze { starts, goals, ..Maze::without_ends(grid) };
    let time = |steps: u32, is_right: bool| {
        let moves = vec![Direction::Down; steps as usize];
        let (attempt, accept) = (solve::Attempt::Moves(&moves), solve::Accept::Shortest);
        let (time, verdict) =
            bench.time(|| solve::verdict(&maze, &Rules::FOUR, attempt, accept, Search::Bfs));
        ensure!(verdict.is_ok() == is_right, "the verdict is {verdict:?}");
        Ok(Figure::Time(time))
    };
    Ok(vec![time(third + 1, true)?, time(3 * third, false)?])
}

mazeway_grid::named_enum! {
    enum Question {
        Reachable = "reachable",
        Reach = "reach",
        Farthest = "farthest",
        FarthestFromMany = "farthest-from-many",
        Regions = "regions",
        NearestBorder = "nearest-border",
    }
}

fn beside_baseline(
    bench: &Bench,
    question: Question,
    sample: Sample,
    rules: &Rules,
) -> Result<Vec<Figure>> {
    let maze = &match question {
        Question::NearestBorder => {
            let maze = Sample { ends: Ends::Close, ..sample }.maze();
            Maze { goals: mazeway::profile::EndRule::Border.cells(&maze, 1), ..maze }
        }
        Question::FarthestFromMany => {
            let maze = sample.maze();
            Maze { starts: scattered(&maze.grid), ..maze }
        }
        _ => sample.maze(),
    };
    let to_goals = Job::Path(Search::Bfs, &maze.goals);
    let (job, ask): (Job, &dyn Fn() -> u64) = match question {
        Question::Reachable => (to_goals, &|| solve::reachable(maze, rules).into()),
        Question::Reach => (Job::Reach, &|| solve::reach(maze, rules).open_count()),
        Question::Farthest | Question::FarthestFromMany => {
            (Job::Farthest, &|| solve::farthest(maze, rules).distance)
        }
        Question::Regions => (Job::Regions, &|| solve::regions(maze, rules)),
        Question::NearestBorder => {
            (to_goals, &|| solve::path(maze, rules, Search::Bfs).map_or(0, |path| path.steps()))
        }
    };
    let (ours, answer) = bench.time(ask);
    let flat = mazes::flat(maze);
    let (theirs, outcome) =
        bench.time_with(|| flat.clone(), |flat| flat.answer(rules, &maze.starts, job));
    let wanted = match outcome {
        Outcome::Number(number) => number,
        Outcome::Moves(moves) if question == Question::Reachable => moves.is_some().into(),
        Outcome::Moves(moves) => moves.map_or(0, |moves| moves.len() as u64),
    };
    ensure!(answer == wanted, "Mazeway says {answer}, and the baseline {wanted}");
    Ok(Figure::race(ours, theirs))
}

/// The open cells among about one in ten thousand.
fn scattered(grid: &Grid) -> Vec<Point> {
    let cells = grid.points().step_by(10_133);
    cells.filter(|&cell| grid.is_open(cell)).collect()
}
