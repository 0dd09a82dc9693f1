//! The symbol table of every text format: which text stands for which kind of cell.

use mazeway_grid::Maze;

use crate::{
    Ends, Options,
    ends::MarkedMaze,
    error::{Error, Location, Result},
    text::token::{canonical, number},
};

/// Reading goes on after a rejected symbol, so that one error can list them all, up to these limits.
const MAX_UNKNOWN_SYMBOLS: usize = 64;
const MAX_REJECTED_CELLS: u64 = 1 << 20;

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Start,
    Goal,
    /// An open cell whose index a format needs later: visible floor among blanks, or water.
    Tracked,
    Open,
    Wall,
}

/// The symbols that a grid may use, and those that it has used so far.
#[derive(Clone, Debug)]
pub(crate) struct SymbolTable {
    named: Vec<(String, Kind)>,
    default_markers: bool,
    /// The grid's symbols, in order of first appearance.
    pub(super) used: Vec<Symbol>,
    rejected_cells: u64,
}

/// A symbol that a grid uses.
#[derive(Clone, Debug)]
pub(super) struct Symbol {
    pub(super) text: String,
    /// `None` if it is unknown.
    pub(super) kind: Option<Kind>,
    /// Set if it is unknown, or conflicts with an earlier symbol of its kind.
    pub(super) rejection: Option<Rejection>,
}

/// How often a rejected symbol appears, and where it does first.
#[derive(Clone, Debug, Default)]
pub(super) struct Rejection {
    pub(super) count: u64,
    pub(super) location: Option<Location>,
}

impl SymbolTable {
    pub(crate) fn new(options: &Options) -> Self {
        let lists = [
            (&options.start_mark, Kind::Start),
            (&options.goal_mark, Kind::Goal),
            (&options.wall, Kind::Wall),
            (&options.open, Kind::Open),
        ];
        let named = lists.into_iter().flat_map(|(list, kind)| {
            list.iter().map(move |symbol| (canonical(symbol).into_owned(), kind))
        });
        let default_markers = options.ends != Ends::Corners;
        Self { named: named.collect(), default_markers, used: Vec::new(), rejected_cells: 0 }
    }

    /// Refuses a symbol that is named for two kinds of cell.
    pub(crate) fn check_names(&self) -> Result<()> {
        let twice = self.named.iter().find(|(text, kind)| self.named_kind(text) != Some(*kind));
        twice.map_or(Ok(()), |(text, _)| {
            Err(Error::new(format!("{text:?} is named for two kinds of cell")))
        })
    }

    /// Names a format's own characters. The caller's names take precedence.
    pub(crate) fn add(&mut self, symbols: &str, kind: Kind) {
        self.named.extend(symbols.chars().map(|symbol| (symbol.into(), kind)));
    }

    /// Looks up a cell's symbol, and returns its index among the symbols that the grid uses.
    #[inline]
    pub(crate) fn intern(&mut self, text: &str) -> usize {
        let text = canonical(text);
        let index = self.used.iter().position(|symbol| symbol.text.bytes().eq(text.bytes()));
        index.unwrap_or_else(|| self.insert(&text))
    }

    /// The kind of a cell with an interned symbol, or `None` if the symbol is rejected. Such cells
    /// are counted for [`SymbolTable::check_used`].
    #[inline]
    pub(crate) fn classify(
        &mut self,
        index: usize,
        location: impl FnOnce() -> Location,
    ) -> Result<Option<Kind>> {
        let symbol = &mut self.used[index];
        let Some(rejection) = &mut symbol.rejection else { return Ok(symbol.kind) };
        rejection.location.get_or_insert_with(location);
        rejection.count += 1;
        self.rejected_cells += 1;
        if self.rejected_cells >= MAX_REJECTED_CELLS || index >= MAX_UNKNOWN_SYMBOLS {
            self.check_used(false)?;
        }
        Ok(None)
    }

    /// What a text would stand for if it were the first cell of the grid.
    pub(crate) fn guess(&self, text: &str) -> Option<Kind> {
        let symbol = canonical(text);
        self.listed(&symbol).or(self.unnamed_kind().filter(|_| symbol.chars().count() == 1))
    }

    /// Whether a text is a named or a default symbol, of any kind.
    pub(crate) fn knows(&self, text: &str) -> bool {
        let symbol = canonical(text);
        default_kind(&symbol).is_some() || self.names(&symbol)
    }

    pub(crate) fn knows_char(&self, c: char) -> bool {
        self.knows(c.encode_utf8(&mut [0; 4]))
    }

    pub(crate) fn names(&self, symbol: &str) -> bool {
        self.named_kind(symbol).is_some()
    }

    pub(crate) fn names_kind(&self, kind: Kind) -> bool {
        self.named.iter().any(|named| named.1 == kind)
    }

    /// Whether a named symbol is more than one character.
    pub(crate) fn names_a_word(&self) -> bool {
        self.named.iter().any(|(symbol, _)| symbol.chars().count() > 1)
    }

    pub(crate) fn uses(&self, text: &str) -> bool {
        self.used.iter().any(|symbol| symbol.text == text)
    }

    /// The symbols of one kind that the grid has used.
    pub(crate) fn used(&self, kind: Kind) -> impl Iterator<Item = &str> {
        self.used.iter().filter(move |symbol| symbol.kind == Some(kind)).map(|symbol| &*symbol.text)
    }

    /// Pairs a maze with the symbols that it was written in.
    pub(crate) fn describe(&self, mut maze: Maze) -> MarkedMaze {
        let mut wall = self.used(Kind::Wall).next();
        // With `W` named as floor, many `B`s and nothing else are black cells, not goals.
        if let Some((symbol, kind)) = self.only_other_symbol()
            && maze.starts.len() + maze.goals.len() > 1
        {
            for cell in
                std::mem::take(&mut maze.starts).into_iter().chain(std::mem::take(&mut maze.goals))
            {
                maze.grid.set_open(maze.frame.to_grid(cell), kind == Kind::Open);
            }
            wall = wall.or(Some(symbol));
        }
        let markers =
            [Kind::Start, Kind::Goal].map(|kind| self.used(kind).map(String::from).collect());
        let floor =
            self.used(Kind::Open).next().filter(|floor| !self.names(floor)).map(String::from);
        MarkedMaze { wall: wall.map(String::from), floor, markers, ..MarkedMaze::new(maze) }
    }

    /// If the grid holds only a named wall or floor and one default marker: that marker's symbol,
    /// and the kind that was not named.
    fn only_other_symbol(&self) -> Option<(&str, Kind)> {
        let [first, second] = &self.used[..] else { return None };
        let (named, other) =
            if self.names(&first.text) { (first, second) } else { (second, first) };
        let is_marker = |symbol: &Symbol| matches!(symbol.kind, Some(Kind::Start | Kind::Goal));
        let kind = self.unnamed_kind()?;
        (is_marker(other)
            && !self.names(&other.text)
            && !is_marker(named)
            && named.kind != Some(kind))
        .then_some((&other.text, kind))
    }

    #[cold]
    fn insert(&mut self, text: &str) -> usize {
        let is_text = !text.contains(|c: char| c == char::REPLACEMENT_CHARACTER || c.is_control());
        let vacant =
            self.unnamed_kind().filter(|&kind| is_text && self.used(kind).next().is_none());
        let kind = self.listed(text).or(vacant).filter(|_| !self.is_stray_number(text));
        // Each kind has one symbol unless it is named, but dots and spaces may both be floor.
        let conflicts = |other: &str| !matches!((other, text), (".", " ") | (" ", "."));
        let is_accepted =
            kind.is_some_and(|kind| self.names_kind(kind) || !self.used(kind).any(conflicts));
        let rejection = (!is_accepted).then(Rejection::default);
        self.used.push(Symbol { text: text.into(), kind, rejection });
        self.used.len() - 1
    }

    /// Among characters and spaces, a `3` or a `4` is more likely a coordinate than a marker.
    fn is_stray_number(&self, symbol: &str) -> bool {
        matches!(symbol, "3" | "4")
            && !self.names(symbol)
            && self.uses(" ")
            && self.used(Kind::Wall).any(|wall| number(wall).is_none())
    }

    /// The kind that the caller or the defaults give a symbol.
    fn listed(&self, symbol: &str) -> Option<Kind> {
        let applies = |&kind: &Kind| {
            !self.names_kind(kind)
                && (self.default_markers || matches!(kind, Kind::Open | Kind::Wall))
        };
        self.named_kind(symbol).or_else(|| default_kind(symbol).filter(applies))
    }

    /// Wall or floor, if only the other was named. Any one symbol may then be of this kind.
    fn unnamed_kind(&self) -> Option<Kind> {
        match (self.names_kind(Kind::Wall), self.names_kind(Kind::Open)) {
            (true, false) => Some(Kind::Open),
            (false, true) => Some(Kind::Wall),
            _ => None,
        }
    }

    fn named_kind(&self, symbol: &str) -> Option<Kind> {
        self.named.iter().find(|(text, _)| text == symbol).map(|&(_, kind)| kind)
    }
}

fn default_kind(symbol: &str) -> Option<Kind> {
    match symbol {
        "1" | "#" | "█" | "X" | "*" | "%" => Some(Kind::Wall),
        "0" | "." | "O" | " " => Some(Kind::Open),
        "3" | "S" | "s" | "A" | "P" => Some(Kind::Start),
        "4" | "G" | "g" | "E" | "F" | "B" => Some(Kind::Goal),
        _ => None,
    }
}
