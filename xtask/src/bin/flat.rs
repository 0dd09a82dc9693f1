//! The baseline as a whole program: `flat FILE FLAG VALUE…` prints what
//! `mazeway solve FILE --print moves FLAG VALUE…` does, for raw digits with both ends given.

use std::{
    error::Error,
    fs::File,
    io::{BufRead, BufReader, Seek, Write},
};

use baseline::{Flat, Job, Outcome};
use mazeway_grid::{Rules, Search};

fn main() -> Result<(), Box<dyn Error>> {
    let mut words = std::env::args().skip(1);
    let mut file = File::open(words.next().ok_or("name a file")?)?;
    let (mut rules, mut search, mut starts, mut goals) = (Rules::FOUR, Search::Bfs, vec![], vec![]);
    while let (Some(flag), Some(value)) = (words.next(), words.next()) {
        match flag.as_str() {
            "--search" => search = value.parse()?,
            "--moves" => rules.moves = value.parse()?,
            "--corners" => rules.corners = Some(value.parse()?),
            "--order" => rules.order = value.parse()?,
            "--from" => starts.push(value.parse()?),
            "--to" => goals.push(value.parse()?),
            _ => return Err(format!("{flag} is not a flag").into()),
        }
    }
    let width = BufReader::new(&file).skip_until(b'\n')? - 1;
    file.rewind()?;
    let mut flat = Flat::read(&file, width, file.metadata()?.len() as usize)?;
    let Outcome::Moves(Some(moves)) = flat.answer(&rules, &starts, Job::Path(search, &goals))
    else {
        return Ok(());
    };
    let mut text = Vec::with_capacity(3 * moves.len());
    for direction in moves {
        direction.name().bytes().for_each(|letter| text.push(letter));
        if rules.has_diagonals() {
            text.push(b' ');
        }
    }
    text.pop_if(|last| *last == b' ');
    text.push(b'\n');
    Ok(std::io::stdout().write_all(&text)?)
}
