//! Reading mazes from pictures.
#![cfg(feature = "picture")]

mod cells;
mod ends;
mod file_formats;
mod maps;
mod photographs;
mod pixel_formats;
mod scenes;
mod segmentation;
mod walls;
