//! Draws a maze and its path in `solved.svg`.

fn main() -> mazeway::Result<()> {
    let maze = mazeway::parse("S.#\n#.G\n")?;
    maze.draw(maze.solve()?.as_ref(), "solved.svg")
}
