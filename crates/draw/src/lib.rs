//! Mazes, paths and running searches, as terminal frames, SVG, PNG and GIF.
//!
//! A [`Scene`] is a still picture, and a [`Film`] is a search that can be played back. This crate
//! searches nothing itself: it is handed paths and events.
//!
//! ```
//! use mazeway_draw::{Film, Scene, Screen, Window};
//! use mazeway_grid::{Grid, Maze, Point, Rules, Search};
//!
//! let maze = Maze::corner_to_corner(Grid::from_fn(3, 2, |cell| cell != Point::new(1, 0)));
//! let path = mazeway_solve::path(&maze, &Rules::FOUR, Search::Bfs);
//! let scene = Scene::new(&maze, path.as_ref());
//! let window = Window { columns: 80, rows: 24, colour: false };
//! assert_eq!(scene.lines(window).unwrap(), ["S ██  ", "→ → G "]);
//!
//! let mut gif = Vec::new();
//! let film = Film::record(&maze, None, Search::Dfs, Screen::Gif, |observe| {
//!     mazeway_solve::trace(&maze, &Rules::FOUR, Search::Dfs, observe)
//! });
//! mazeway_draw::write_gif(&[film], 1.0, &mut gif)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), std::io::Error>(())
//! ```

mod canvas;
mod centre;
mod film;
mod gif;
mod marks;
mod pace;
mod paint;
mod picture;
mod pixels;
mod png;
mod scene;
mod svg;
mod terminal;
mod tiles;

pub use film::{Film, Screen};
pub use gif::write_gif;
pub use pace::Moment;
pub use pixels::write_pixels;
pub use scene::{Scene, Tint};
pub use terminal::Window;
