//! A sample of each format of text, and what the command line says of one that it refuses.

mod common;

use common::Folder;

#[test]
fn every_sample_is_read() {
    let fixtures = Folder::fixtures();
    let files = fixtures.path().join("forms").read_dir().unwrap();
    let mut names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    names.sort();
    let solve = |name: &str| fixtures.run(&format!("solve forms/{name}"), "").to_string();
    let runs: Vec<_> = names.iter().map(|name| solve(&name.display().to_string())).collect();
    insta::assert_snapshot!(runs.join("\n"));
}

#[test]
fn a_file_with_two_readings_names_the_flag_that_settles_it() {
    let (flat, swapped, two_walls) = ("2 3 0 0 0 1 1 0\n", "110\n011\n", "#####\n#S.X#\n#####\n");
    insta::assert_snapshot!(Folder::fixtures().transcript(&[
        ("solve", flat),
        ("solve --header rows-cols", flat),
        ("solve", swapped),
        ("solve --wall 0", swapped),
        ("solve", two_walls),
        ("solve --goal-mark X", two_walls),
    ]));
}
