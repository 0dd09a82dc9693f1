//! The least that a Rust program can do: the floor under Mazeway's start-up time.

fn main() {}
