//! The symbol table under every text form: which text stands for which kind of cell.

use crate::{
    Ends, Options,
    error::{Error, Result},
    token::{canonical, number},
};

/// What a symbol stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Start,
    Goal,
    /// Floor that is not a space, in a maze whose spaces are floor too. Only `Cells` tells it apart.
    Dot,
    Open,
    Wall,
}

/// The symbols that a grid may use, and those that it has used so far.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    named: Vec<(String, Kind)>,
    usual_markers: bool,
    seen: Vec<(String, Kind)>,
}

impl Table {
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
        Self {
            named: named.collect(),
            usual_markers: options.ends != Ends::Corners,
            seen: Vec::new(),
        }
    }

    /// Refuses a symbol that is named for two kinds of cell.
    pub(crate) fn check(&self) -> Result<()> {
        let is_taken = |(symbol, kind): &&(String, Kind)| find(&self.named, symbol) != Some(*kind);
        match self.named.iter().find(is_taken) {
            Some((symbol, _)) => {
                Err(Error::new(format!("{symbol:?} is named for two kinds of cell")))
            }
            None => Ok(()),
        }
    }

    /// Names the characters of a form that has its own. Those that the caller named come first.
    pub(crate) fn add(&mut self, symbols: &str, kind: Kind) {
        self.named.extend(symbols.chars().map(|symbol| (symbol.into(), kind)));
    }

    /// Forgets what the last grid used.
    pub(crate) fn reset(&mut self) {
        self.seen.clear();
    }

    /// The kind of a cell of the grid. It fails if the symbol is unknown or clashes with one before.
    #[inline]
    pub(crate) fn classify(&mut self, text: &str) -> Result<Kind> {
        let symbol = canonical(text);
        find(&self.seen, &symbol).map_or_else(|| self.admit(&symbol), Ok)
    }

    /// What a text would stand for if it were the first cell of the grid.
    pub(crate) fn guess(&self, text: &str) -> Option<Kind> {
        let symbol = canonical(text);
        self.listed(&symbol).or(self.unnamed_side().filter(|_| symbol.chars().count() == 1))
    }

    /// Whether a text is a named or a usual symbol, of whatever kind.
    pub(crate) fn knows(&self, text: &str) -> bool {
        let symbol = canonical(text);
        usual(&symbol).is_some() || self.names(&symbol)
    }

    pub(crate) fn knows_char(&self, c: char) -> bool {
        self.knows(c.encode_utf8(&mut [0; 4]))
    }

    pub(crate) fn names(&self, symbol: &str) -> bool {
        find(&self.named, symbol).is_some()
    }

    /// Whether a named symbol is more than one character.
    pub(crate) fn names_a_word(&self) -> bool {
        self.named.iter().any(|(symbol, _)| symbol.chars().count() > 1)
    }

    pub(crate) fn has_seen(&self, symbol: &str) -> bool {
        find(&self.seen, symbol).is_some()
    }

    /// The first symbol of a kind that the grid used.
    pub(crate) fn first_seen(&self, kind: Kind) -> Option<&str> {
        self.seen.iter().find(|seen| seen.1 == kind).map(|(symbol, _)| symbol.as_str())
    }

    /// In a grid of a named wall or floor and just one other symbol, which is only usually a marker:
    /// that symbol, and the kind that the naming leaves for it.
    pub(crate) fn doubtful_marker(&self) -> Option<(&str, Kind)> {
        let [first, second] = &self.seen[..] else { return None };
        let ((symbol, kind), (_, other)) =
            if self.names(&first.0) { (second, first) } else { (first, second) };
        let is_marker = |kind: &Kind| matches!(kind, Kind::Start | Kind::Goal);
        let side = self.unnamed_side()?;
        (is_marker(kind) && !self.names(symbol) && !is_marker(other) && *other != side)
            .then_some((symbol, side))
    }

    #[cold]
    fn admit(&mut self, symbol: &str) -> Result<Kind> {
        let is_text =
            !symbol.contains(|c: char| c == char::REPLACEMENT_CHARACTER || c.is_control());
        let vacant = self.unnamed_side().filter(|&kind| is_text && self.first_seen(kind).is_none());
        let kind = self.listed(symbol).or(vacant).filter(|_| !self.is_stray_number(symbol));
        let kind = kind.ok_or_else(|| unknown(symbol))?;
        let rival = self.seen.iter().find(|(other, other_kind)| {
            *other_kind == kind && !self.names_kind(kind) && self.clash(kind, other, symbol)
        });
        if let Some((other, _)) = rival {
            let role = if kind == Kind::Wall { "the wall" } else { "the floor" };
            return Err(Error::new(format!("{other:?} and {symbol:?} cannot both be {role}"))
                .help(
                    "say which is which with --wall, --open, --start-mark and --goal-mark; if it is \
                     no cell, describe the file with --profile",
                ));
        }
        self.seen.push((symbol.into(), kind));
        Ok(kind)
    }

    /// Where spaces are floor, nothing else keeps a line of coordinates out of a maze of characters.
    fn is_stray_number(&self, symbol: &str) -> bool {
        matches!(symbol, "3" | "4")
            && !self.names(symbol)
            && self.has_seen(" ")
            && self.first_seen(Kind::Wall).is_some_and(|wall| number(wall).is_none())
    }

    /// Whether two symbols that nobody named are too unlikely to mean the same.
    fn clash(&self, kind: Kind, first: &str, second: &str) -> bool {
        let spaced_digits = matches!((first, second), ("0", " ") | (" ", "0"));
        kind == Kind::Wall || self.listed(first).is_none() || spaced_digits
    }

    fn listed(&self, symbol: &str) -> Option<Kind> {
        let in_force = |&kind: &Kind| {
            !self.names_kind(kind)
                && (self.usual_markers || matches!(kind, Kind::Open | Kind::Wall))
        };
        find(&self.named, symbol).or_else(|| usual(symbol).filter(in_force))
    }

    /// Wall or floor, if only the other was named. Any one symbol may then take its place.
    fn unnamed_side(&self) -> Option<Kind> {
        match (self.names_kind(Kind::Wall), self.names_kind(Kind::Open)) {
            (true, false) => Some(Kind::Open),
            (false, true) => Some(Kind::Wall),
            _ => None,
        }
    }

    fn names_kind(&self, kind: Kind) -> bool {
        self.named.iter().any(|named| named.1 == kind)
    }
}

#[inline]
fn find(symbols: &[(String, Kind)], symbol: &str) -> Option<Kind> {
    symbols.iter().find(|(text, _)| text.bytes().eq(symbol.bytes())).map(|&(_, kind)| kind)
}

fn usual(symbol: &str) -> Option<Kind> {
    match symbol {
        "1" | "#" | "█" | "X" | "*" | "%" => Some(Kind::Wall),
        "0" | "." | "O" | " " => Some(Kind::Open),
        "3" | "S" | "s" | "A" | "P" => Some(Kind::Start),
        "4" | "G" | "g" | "E" | "F" | "B" => Some(Kind::Goal),
        _ => None,
    }
}

fn unknown(symbol: &str) -> Error {
    if symbol.contains(char::REPLACEMENT_CHARACTER) {
        return Error::new("these bytes are not text").help("save the file as UTF-8");
    }
    if matches!(symbol, "..." | "…") {
        return Error::new("\"...\" stands for cells that were left out")
            .help("print the whole array; in numpy, with threshold=sys.maxsize");
    }
    Error::new(format!("unknown symbol {symbol:?}")).help(
        "name it with --wall, --open, --start-mark or --goal-mark; if it is no cell, describe the \
         file with --header or --profile",
    )
}
