//! Finds how far every cell is from the start.

fn main() -> mazeway::Result<()> {
    let distances = mazeway::parse("S.#\n#.G\n")?.distances()?;
    println!("{:?}", distances.get((2, 1)));
    Ok(())
}
