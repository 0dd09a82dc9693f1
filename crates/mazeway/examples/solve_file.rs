//! Solves a maze in a file of any format. Run it from the top of the repository.

fn main() -> mazeway::Result<()> {
    let maze = mazeway::open("fixtures/forms/walls.txt")?;
    println!("{}", maze.summary(maze.solve()?.as_ref()));
    Ok(())
}
