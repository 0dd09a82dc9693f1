//! Solves a maze that is held as rows of numbers.

fn main() -> mazeway::Result<()> {
    let rows: Vec<Vec<u8>> = vec![vec![0, 1, 0], vec![0, 1, 0], vec![0, 0, 0]];
    let path = mazeway::from_rows(&rows)?.solve()?;
    println!("{path:?}");
    Ok(())
}
