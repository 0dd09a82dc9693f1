//! `mazeway convert`, and the writing of files.

mod common;

use common::Folder;
use mazeway::format::{MazeFormat, MazeText};
use mazeway::generate::{Algorithm, Recipe, Solvable};
use mazeway::grid::{Cost, CostsBuilder, Frame, Maze, Point};
use mazeway::parse::{Ends, Format, Options};
use mazeway::{Instance, OutputFormat};

const MAZE: &str = "S.#\n#.G\n";
const GAPS: &str = "# ###\n#   #\n### #\n";

/// Seeded mazes of every kind and of awkward sizes: with no ends, their own, or several of each.
fn mazes() -> impl Iterator<Item = Maze> {
    const SIDES: [u32; 11] = [1, 2, 3, 4, 5, 7, 9, 16, 33, 64, 67];
    (0..700_usize).filter_map(|seed| {
        let algorithm = Algorithm::ALL[seed % Algorithm::ALL.len()];
        let recipe = Recipe::new(algorithm, SIDES[seed % 11], SIDES[seed / 11 % 11], seed as u64);
        let recipe = Recipe { border: seed % 2 == 0, solvable: Solvable::Maybe, ..recipe };
        let mut maze = Maze { costs: None, ..recipe.generate().ok()? };
        let open: Vec<Point> = maze.grid.points().filter(|&cell| maze.is_open(cell)).collect();
        let every = |skip| open.iter().copied().skip(skip).step_by(2 + open.len() / 3).collect();
        match seed % 5 {
            0 => (maze.starts, maze.goals) = (Vec::new(), Vec::new()),
            1 => (maze.starts, maze.goals) = (every(1), every(0)),
            _ => {}
        }
        Some(maze)
    })
}

/// Ends that share a cell cannot both be marked, and come back in reading order.
fn markable(maze: &Maze) -> Maze {
    let mut maze = maze.clone();
    maze.goals.retain(|goal| !maze.starts.contains(goal));
    for ends in [&mut maze.starts, &mut maze.goals] {
        ends.sort_by_key(|end| (end.y, end.x));
        ends.dedup();
    }
    maze
}

fn read(file: &[u8]) -> Result<Maze, mazeway::parse::Error> {
    Ok(mazeway::parse::read(file, &Options { ends: Ends::Given, ..Options::default() })?.maze)
}

#[test]
fn every_text_form_reads_back() {
    let mut written = [0; MazeFormat::ALL.len()];
    for (maze, form) in mazes().flat_map(|maze| MazeFormat::ALL.map(|form| (maze.clone(), form))) {
        let Ok(text) = MazeText::new(&maze, form) else { continue };
        let (mut file, mut wanted) = (Vec::new(), markable(text.maze()));
        text.write(&mut file).unwrap();
        if form == MazeFormat::MovingAi {
            (wanted.starts, wanted.goals) = (Vec::new(), Vec::new());
        }
        // Masks have room for one start and one goal, and with no outer wall they look like any digits.
        if form == MazeFormat::Hex {
            let Maze { starts, goals, .. } = text.maze().clone();
            let has_ends = starts.len() == 1 && goals.len() == 1;
            (wanted.starts, wanted.goals) =
                if has_ends { (starts, goals) } else { Default::default() };
            let hex =
                Options { format: Some(Format::Hex), ends: Ends::Given, ..Options::default() };
            assert_eq!(mazeway::parse::read(&file[..], &hex).unwrap().maze, wanted);
            written[form as usize] += usize::from(read(&file) == Ok(wanted));
            continue;
        }
        assert_eq!(read(&file), Ok(wanted), "{form}:\n{}", String::from_utf8_lossy(&file));
        written[form as usize] += 1;
    }
    assert!(written.iter().all(|&count| count >= 25), "{written:?}");
}

#[test]
fn a_png_reads_back() {
    for maze in mazes() {
        let mut file = Vec::new();
        mazeway::draw::write_pixels(&maze, &mut file).unwrap();
        let copy = Maze { frame: Frame::Plain, ..read(&file).unwrap() };
        assert_eq!(copy, markable(MazeText::new(&maze, MazeFormat::Digits).unwrap().maze()));
    }
}

#[test]
fn a_numpy_array_reads_back() {
    for maze in mazes() {
        let copy = read(&OutputFormat::Npy.encode(&maze).unwrap());
        assert_eq!(copy, Ok(markable(MazeText::new(&maze, MazeFormat::Digits).unwrap().maze())));
    }
}

/// `convert` reads its output back and compares the costs, so it is enough that it succeeds.
#[test]
fn costs_are_kept_by_every_format_with_room_for_them() {
    let kinds: [fn(u64) -> Cost; 4] = [
        |n| Cost::Whole(n % 10),
        |n| Cost::Whole(n % 256),
        |n| Cost::Whole((1 << 53) * u64::from(n % 97 == 0) + n),
        |n| (n as f64 / 7.0).try_into().unwrap(),
    ];
    let formats: Vec<OutputFormat> =
        OutputFormat::names().map(|name| name.parse().unwrap()).collect();
    let mazes = mazes().filter(|maze| (5..=33).contains(&maze.width().min(maze.height())));
    for (seed, maze) in mazes.step_by(3).enumerate() {
        let thin = MazeText::new(&maze, MazeFormat::Walls).map(|text| text.maze().clone());
        let mut maze = thin.unwrap_or(maze);
        let mut costs = CostsBuilder::default();
        (0..u64::from(maze.width() * maze.height()))
            .for_each(|n| costs.push(kinds[seed % 4](n * 31)));
        maze.costs = Some(costs.finish(maze.width()).unwrap().into());
        for &format in &formats {
            let has_room = match &*format.to_string() {
                "png" | "hex" | "movingai" => false,
                "characters" | "digits" => MazeFormat::Digits.holds_costs(&maze),
                _ => maze.frame == Frame::Walls || !format.has_thin_walls(),
            };
            let conversion = Instance::from(maze.clone()).convert(format);
            assert_eq!(conversion.is_ok(), has_room, "{seed} as {format}: {:?}", conversion.err());
        }
    }
}

#[test]
fn costs_come_with_the_flags_that_read_them_back() {
    insta::assert_snapshot!(Folder::with(&[]).transcript(&[
        ("convert --costs", "S 2 #\n9 3 G\n"),
        ("convert --costs --cost 0=0 --from 1,0", "S 2.5 inf\n0 300 G\n"),
        ("convert --cost ~=4 --as array", "S~#\n..G\n"),
        ("convert --costs --as box", "+---+---+\n| S  12 |\n+---+   +\n| G  0.5|\n+---+---+\n"),
        ("convert --costs --as csv", "+---+---+\n| S  12 |\n+---+---+\n"),
        ("convert --costs --as digits", "1 20\n"),
        ("convert --costs -o costs.png", "1 2\n"),
    ]));
}

#[test]
fn it_converts_and_says_what_is_lost() {
    let transcript = Folder::with(&[]).transcript(&[
        ("convert --as csv", MAZE),
        ("convert", "0 1\n0 0\n"),
        ("convert --to 0,1", "0 1\n0 0\n"),
        ("convert --as digits", "###\n#.#\n###\n"),
        ("convert --as walls", GAPS),
        ("convert --as box", GAPS),
        ("convert --as hex", "+--+--+\n|S  G |\n+--+--+\n"),
        ("convert", "+--+--+\n|S  G |\n+--+--+\n"),
        ("convert --as movingai --from 1,0", MAZE),
        ("convert", "type octile\nheight 1\nwidth 2\nmap\n.T\n"),
        ("convert --to 0,0", MAZE),
        ("convert --as walls", MAZE),
        ("convert --to 2,0", MAZE),
        ("convert -o maze.jpg", MAZE),
    ]);
    insta::assert_snapshot!(transcript);
}

#[test]
fn the_name_of_a_file_picks_its_form() {
    let folder = Folder::with(&[("maze.txt", MAZE)]);
    for (name, begins) in [
        ("a.PNG", &b"\x89PNG"[..]),
        ("a.npy", b"\x93NUMPY"),
        ("a.csv", b"3,0,1"),
        ("a.json", b"[[3"),
    ] {
        assert_eq!(folder.run(&format!("convert maze.txt -o {name}"), "").stderr, "");
        assert!(folder.read(name).starts_with(begins));
        assert_eq!(folder.run(&format!("convert {name}"), "").stdout, MAZE);
    }
}

#[cfg(unix)]
mod files {
    use std::{
        fs::{self, File, Permissions},
        os::unix::fs::{PermissionsExt, symlink},
    };

    use super::*;

    #[test]
    fn the_input_is_never_replaced() {
        let folder = Folder::with(&[("maze.txt", MAZE)]);
        let maze = folder.path().join("maze.txt");
        symlink(&maze, folder.path().join("soft")).unwrap();
        fs::hard_link(&maze, folder.path().join("hard")).unwrap();
        for name in ["maze.txt", "./maze.txt", "soft", "hard"] {
            let run = folder.run(&format!("convert maze.txt --as csv -o {name}"), "");
            assert!(run.status == 2 && run.stderr.contains("is the input"), "{run}");
        }
        let mut redirected = folder.command("convert --as csv -o maze.txt");
        let output = redirected.stdin(File::open(&maze).unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert_eq!(folder.read("maze.txt"), MAZE.as_bytes());
    }

    #[test]
    fn permissions_and_links_stay_as_they_were() {
        let folder = Folder::with(&[("plain", ""), ("private", "")]);
        let mode = |name| fs::metadata(folder.path().join(name)).unwrap().permissions().mode();
        fs::set_permissions(folder.path().join("private"), Permissions::from_mode(0o640)).unwrap();
        symlink("private", folder.path().join("link")).unwrap();
        assert_eq!(folder.run("convert -o new", MAZE).status, 0);
        assert_eq!(folder.run("convert -o link", MAZE).status, 0);
        assert_eq!((mode("new"), mode("private") & 0o777), (mode("plain"), 0o640));
        assert_eq!(folder.read("private"), MAZE.as_bytes());
        assert_eq!(folder.run("convert -o /dev/stdout", MAZE).stdout, MAZE);
    }

    #[test]
    fn a_place_that_cannot_be_written_is_named() {
        let folder = Folder::with(&[("file", "")]);
        for name in ["missing/maze.txt", "file/maze.txt", "."] {
            let run = folder.run(&format!("convert -o {name}"), MAZE);
            assert_eq!(run.status, 2);
            assert!(run.stderr.starts_with(&format!("error: {name}: cannot be written")), "{run}");
        }
    }
}
