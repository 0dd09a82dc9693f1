//! The README's animation: both searches on one maze, side by side.

use std::fs;

use anyhow::Result;
use mazeway_draw::{Animation, Screen, write_gif};
use mazeway_generate::{Algorithm, Recipe};
use mazeway_grid::{Rules, Search};

use crate::workspace;

const FILE: &str = "docs/dfs-bfs.gif";

pub(crate) fn run() -> Result<()> {
    Ok(fs::write(workspace::root().join(FILE), gif()?)?)
}

fn gif() -> Result<Vec<u8>> {
    // With loops there are several paths, so the two searches end in different ones.
    let maze = Recipe { braid: 35, ..Recipe::new(Algorithm::Kruskal, 25, 17, 33) }.generate()?;
    let animations = [Search::Dfs, Search::Bfs].map(|search| {
        Animation::record(&maze, None, search, Screen::Gif, |observe| {
            mazeway_solve::trace(&maze, &Rules::FOUR, search, observe)
        })
    });
    let mut gif = Vec::new();
    write_gif(&animations, 1.0, &mut gif)?;
    Ok(gif)
}

#[test]
fn the_file_is_up_to_date() -> Result<()> {
    assert!(fs::read(workspace::root().join(FILE))? == gif()?, "run `cargo xtask animation`");
    Ok(())
}
