//! Recognises skipped text, such as `start 0 0` or `0 = wall`, that says how to read the maze.

use mazeway_grid::Maze;

const END_WORDS: &str =
    "start starts begin source entrance entry end ends exit goal target finish destination";
const POSITION_WORDS: &str = "top bottom left right centre center middle";
const WALL_WORDS: &str = "wall walls blocked obstacle obstacles";

/// Whether a line has a position soon after a word for an end, or has no numbers but pairs that
/// could be cells of the maze.
pub(super) fn gives_ends(line: &str, maze: &Maze) -> bool {
    let words = words(line);
    let is_position =
        |word: &String| word.ends_with(|c: char| c.is_ascii_digit()) || is_in(POSITION_WORDS, word);
    let names_an_end = (0..words.len())
        .any(|at| is_in(END_WORDS, &words[at]) && words[at..].iter().take(5).any(is_position));
    let (width, height) = (maze.width(), maze.height());
    let is_cell = |run: &[Option<u32>]| match *run {
        [Some(a), Some(b)] | [Some(a), Some(b), _, _] => {
            a.max(b) <= width.max(height) && ![(a, b), (b, a)].contains(&(width, height))
        }
        _ => false,
    };
    let numbers: Vec<Option<u32>> = words.iter().map(|word| word.parse().ok()).collect();
    let mut runs = numbers.split(Option::is_none).filter(|run| !run.is_empty()).peekable();
    // A date, a version or a size has other punctuation between its numbers.
    let is_plain =
        numbers.contains(&None) && !line.trim_matches(['/', ' ', '.']).contains(['.', '×', '/']);
    names_an_end || is_plain && runs.peek().is_some() && runs.all(is_cell)
}

/// Whether a clause of a line mentions walls and the symbol `floor`, but not the symbol `wall`.
pub(super) fn makes_floor_the_wall(line: &str, floor: &str, wall: &str) -> bool {
    line.split([',', ';']).map(words).any(|words| {
        let has = |symbol: &str| words.iter().any(|word| word.eq_ignore_ascii_case(symbol));
        has(floor) && !has(wall) && words.iter().any(|word| is_in(WALL_WORDS, word))
    })
}

fn words(text: &str) -> Vec<String> {
    text.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}
