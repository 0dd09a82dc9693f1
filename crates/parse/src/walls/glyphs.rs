//! Lines of a drawing with one byte for each character, so that a byte's index is its column.
//!
//! ASCII is itself, Unicode's 128 box-drawing characters are the bytes from 128 up, and any other
//! character is `?`. The exception is `·`, the usual trail, which takes the place of a diagonal.

use super::{EAST, NORTH, SOUTH, WEST};
use crate::text::{Source, token::is_space};

const FIRST_BOX: u32 = '─' as u32;
const MIDDLE_DOT: u8 = 0x80 + ('╳' as u32 - FIRST_BOX) as u8;

/// The box-drawing characters, by the bits of the sides that their arms reach.
const BY_ARMS: [&str; 16] = [
    "",
    "╵╹",
    "╶╺",
    "└┕┖┗╘╙╚╰",
    "╷╻",
    "│┃┆┇┊┋╎╏║╽╿",
    "┌┍┎┏╒╓╔╭",
    "├┝┞┟┠┡┢┣╞╟╠",
    "╴╸",
    "┘┙┚┛╛╜╝╯",
    "─━┄┅┈┉╌╍═╼╾",
    "┴┵┶┷┸┹┺┻╧╨╩",
    "┐┑┒┓╕╖╗╮",
    "┤┥┦┧┨┩┪┫╡╢╣",
    "┬┭┮┯┰┱┲┳╤╥╦",
    "┼┽┾┿╀╁╂╃╄╅╆╇╈╉╊╋╪╫╬",
];

const ARMS: [u8; 256] = {
    let (mut table, mut arms) = ([0; 256], 0);
    while arms < BY_ARMS.len() {
        let mut utf8 = BY_ARMS[arms].as_bytes();
        while let [_, high, low, rest @ ..] = utf8 {
            table[(0x80 | (*high & 1) << 6 | *low & 0x3F) as usize] = arms as u8;
            utf8 = rest;
        }
        arms += 1;
    }
    table[b'|' as usize] = NORTH | SOUTH;
    table[b'-' as usize] = EAST | WEST;
    table
};

/// The sides of its square that a character's lines reach.
pub(super) fn arms(byte: u8) -> u8 {
    ARMS[usize::from(byte)]
}

/// Whether a byte is a box-drawing character with arms.
pub(super) fn is_box(byte: u8) -> bool {
    !byte.is_ascii() && arms(byte) != 0
}

pub(super) fn to_byte(c: char) -> u8 {
    match c {
        '\0'..='\x7F' => c as u8,
        '·' => MIDDLE_DOT,
        '╳' => b'?',
        '─'..='╿' => 0x80 + (u32::from(c) - FIRST_BOX) as u8,
        _ if is_space(c) => b' ',
        _ => b'?',
    }
}

pub(super) fn to_char(byte: u8) -> char {
    let code = if byte.is_ascii() { byte.into() } else { FIRST_BOX + u32::from(byte - 0x80) };
    if byte == MIDDLE_DOT { '·' } else { char::from_u32(code).unwrap_or('?') }
}

/// Copies the line at the cursor, if there is one, and says whether it is plain ASCII.
pub(super) fn load(source: &mut Source, line: &mut Vec<u8>) -> Option<bool> {
    let text = source.line()?;
    line.clear();
    let is_plain = text.iter().fold(true, |all, &byte| all & byte.is_ascii() & (byte != b'\t'));
    if is_plain {
        line.extend_from_slice(text);
    } else {
        // A tab is one space only as indentation or at the end, where its width does not matter.
        let text = String::from_utf8_lossy(text);
        let body = text.trim_start_matches('\t');
        line.resize(text.len() - body.len(), b' ');
        line.extend(body.trim_end_matches(is_space).chars().map(to_byte));
    }
    Some(is_plain)
}

/// Double lines have no halves, so a drawing of nothing else may end a wall with a cap such as `╡`.
/// This turns those into half lines.
pub(super) fn uncap(drawing: &mut [u8]) {
    let [caps, halves] = [['╨', '╞', '╥', '╡'], ['╵', '╶', '╷', '╴']].map(|it| it.map(to_byte));
    let double = ['═', '║', '╔', '╗', '╚', '╝', '╠', '╣', '╦', '╩', '╬'].map(to_byte);
    if drawing.iter().all(|byte| !is_box(*byte) || double.contains(byte) || caps.contains(byte)) {
        for byte in drawing {
            *byte = caps.iter().position(|cap| cap == byte).map_or(*byte, |at| halves[at]);
        }
    }
}
