//! Answers many queries on one map. Run it from the top of the repository.

fn main() -> mazeway::Result<()> {
    let map = mazeway::open("fixtures/route/yard.map")?;
    let costs = map.route_costs(&[((0, 0), (13, 6)), ((4, 3), (8, 2)), ((0, 6), (11, 2))])?;
    println!("{costs:.2?}");
    Ok(())
}
