//! What the fuzz targets share.

use std::{fmt::Display, io::Read};

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use mazeway_grid::{Cost, Point};
use mazeway_parse::{
    Axes, Cell, Ends, Field, Format, Framing, Header, Options, Origin, Others, Parsed,
};

/// Splits an input into a file and the choices that say how to read it. With no `§§` it is all
/// file, so any fixture is a seed as it stands.
pub fn split(data: &[u8]) -> (&[u8], Unstructured<'_>) {
    const MARK: &[u8] = "§§".as_bytes();
    match data.windows(MARK.len()).rposition(|window| window == MARK) {
        Some(at) => (&data[..at], Unstructured::new(&data[at + MARK.len()..])),
        None => (data, Unstructured::new(&[])),
    }
}

/// Any options that flags or a profile can give. When the choices run out, the rest are defaults.
pub fn options(choices: &mut Unstructured) -> Result<Options> {
    let mut options = Options::default();
    while !choices.is_empty() {
        let point = |choices: &mut Unstructured| -> Result<Point> {
            let (x, y): (i8, i8) = choices.arbitrary()?;
            Ok(Point::new(x as u32, y as u32))
        };
        let symbol = |choices: &mut Unstructured| -> Result<String> {
            let length = choices.int_in_range(1..=5)?;
            Ok(String::from_utf8_lossy(choices.bytes(length)?).into())
        };
        match choices.int_in_range(0..=25)? {
            0 => options.format = Some(*choices.choose(&Format::ALL)?),
            1 => options.header = Some(*choices.choose(&Header::ALL)?),
            2 => options.wall.push(symbol(choices)?),
            3 => options.open.push(symbol(choices)?),
            4 => options.start_mark.push(symbol(choices)?),
            5 => options.goal_mark.push(symbol(choices)?),
            6 => options.fields.push(choices.choose(&Field::KEYWORDS)?.clone()),
            7 => options.cases = *choices.choose(&Framing::ALL)?,
            8 => options.cell = Some(*choices.choose(&Cell::ALL)?),
            9 => options.square_line = true,
            10 => options.axes = *choices.choose(&Axes::ALL)?,
            11 => options.base = mazeway_parse::Base::Zero,
            12 => options.from.push(point(choices)?),
            13 => options.to.push(point(choices)?),
            14 => options.ends = *choices.choose(&Ends::ALL)?,
            15 => options.many_marks = Some(false),
            16 => options.others = Some(*choices.choose(&Others::ALL)?),
            17 => options.costs = true,
            18 => {
                let cost = Cost::try_from(f64::from(choices.arbitrary::<u16>()?) / 4.0).unwrap();
                options.cost.insert(symbol(choices)?, cost);
            }
            19 => options.keep_symbols = true,
            20 => options.also_open.push(symbol(choices)?),
            21 => options.fields.push(Field::Number(symbol(choices)?)),
            22 => {
                let (rows, cols): (u8, u8) = choices.arbitrary()?;
                (options.rows, options.cols) = (Some(rows.into()), Some(cols.into()));
            }
            23 => options.open_start = true,
            24 => options.layer = Some(symbol(choices)?),
            _ => options.threshold = Some(choices.arbitrary()?),
        }
    }
    Ok(options)
}

/// Checks what holds of every reading: its words are safe, and the ends that it found are floor.
pub fn check_reading(result: &Result<Parsed, mazeway_parse::Error>) {
    let Ok(parsed) = result.as_ref().inspect_err(check_message) else { return };
    let Parsed { maze, reading, symbols, .. } = parsed;
    let last = Point::new(maze.width() - 1, maze.height() - 1);
    assert!(maze.costs.iter().all(|costs| costs.get(last).value() >= 0.0));
    assert!(symbols.iter().all(|symbols| symbols.get(last).is_some()));
    check_message(reading);
    assert_eq!((reading.width, reading.height), (maze.width(), maze.height()));
    for (ends, origin) in [(&maze.starts, reading.start), (&maze.goals, reading.goal)] {
        if matches!(origin, Some(Origin::Marker | Origin::Gap)) {
            assert!(!ends.is_empty() && ends.iter().all(|&end| maze.is_open(end)), "{ends:?}");
        }
    }
}

/// Checks that a message says something, and could not steer a terminal.
pub fn check_message(message: &impl Display) {
    let message = message.to_string();
    assert!(!message.is_empty());
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

/// Gives its bytes a few at a time, as a slow pipe does.
pub struct Trickle<'a>(pub &'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(1 + self.0.len() % 23);
        self.0.read(&mut buffer[..count])
    }
}
