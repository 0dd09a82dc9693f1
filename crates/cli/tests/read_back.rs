//! Mazeway's own drawings read back as their mazes.

mod common;

use common::Folder;

#[test]
fn a_drawing_in_cells_is_the_maze_that_was_drawn() {
    let folder = Folder::with(&[]);
    for (recipe, formats) in [
        ("--size 21x15", &["svg", "png", "gif"][..]),
        ("--size 9 --as walls", &["svg", "png", "gif"]),
        ("--size 15 --solvable no", &["svg", "png", "gif"]),
        ("--size 20 -a random --no-border", &["svg", "png", "gif"]),
        ("--size 60x40 -a caves", &["svg"]),
        ("--size 151", &["svg"]),
    ] {
        folder.write("maze.txt", folder.run(&format!("generate --seed 3 {recipe}"), "").stdout);
        let expected = folder.run("convert maze.txt", "").stdout;
        for format in formats {
            folder.run(&format!("solve maze.txt --draw drawn.{format}"), "");
            let run = folder.run(&format!("convert drawn.{format} --cells"), "");
            assert!(run.stdout == expected && run.status == 0, "{recipe}\n{expected}\n{run}");
        }
    }
}

#[test]
fn a_drawing_whose_dots_hide_walls_is_refused() {
    let folder = Folder::with(&[]);
    folder.write("maze.txt", folder.run("generate --seed 3 --size 301", "").stdout);
    folder.run("solve maze.txt --draw drawn.png", "");
    let run = folder.run("solve drawn.png", "");
    assert!(run.status == 2 && run.stderr.contains("does not show all of its walls"), "{run}");
}
