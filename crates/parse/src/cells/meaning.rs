//! What a symbol means before any cell is read: by the caller's settings, or by default.

use std::{borrow::Cow, collections::BTreeMap};

use mazeway_grid::Cost;

use super::number::Number;
use crate::{
    Ends, Options, Others,
    error::{Error, Result},
    text::token::canonical,
};

pub(super) const UNIT_COST: Cost = Cost::Whole(1);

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

/// All that a symbol says about its cells.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub(super) kind: Kind,
    pub(super) cost: Cost,
    /// Whether it may appear beside the grid's one wall or one floor, as a cost's symbol may.
    pub(super) is_extra: bool,
}

/// The meanings of all symbols.
#[derive(Clone, Debug, Default)]
pub(crate) struct Meanings {
    named: BTreeMap<String, Meaning>,
    /// The values of the named symbols that are numbers, in order.
    named_numbers: Vec<f64>,
    /// For each kind, whether named symbols replace its defaults.
    replaced: [bool; 5],
    /// A symbol that is named for two kinds of cell.
    clash: Option<String>,
    default_markers: bool,
    /// Whether the start and the goal have one symbol, so that the first marker is the start.
    pub(super) shares_marker: bool,
    /// See [`Options::costs`].
    pub(crate) costs: bool,
    /// See [`Options::others`].
    pub(crate) others: Option<Kind>,
}

impl Meaning {
    pub(super) fn plain(kind: Kind) -> Self {
        Self { kind, cost: UNIT_COST, is_extra: false }
    }

    fn extra(kind: Kind, cost: Cost) -> Self {
        Self { kind, cost, is_extra: true }
    }
}

impl Meanings {
    pub(super) fn new(options: &Options) -> Self {
        let Options { start_mark, goal_mark, wall, open, .. } = options;
        let mut this = Self {
            default_markers: options.ends != Ends::Corners,
            shares_marker: !start_mark.is_empty() && start_mark == goal_mark,
            costs: options.costs,
            others: options
                .others
                .map(|it| if it == Others::Wall { Kind::Wall } else { Kind::Open }),
            ..Self::default()
        };
        let goal = if this.shares_marker { Kind::Start } else { Kind::Goal };
        for (list, kind) in [(start_mark, Kind::Start), (goal_mark, goal), (wall, Kind::Wall)] {
            for symbol in list {
                if this.name(symbol, Meaning::plain(kind)).kind != kind {
                    this.clash = Some(symbol.clone());
                }
            }
        }
        this.replaced[Kind::Goal as usize] |= this.shares_marker;
        for (symbol, &cost) in &options.cost {
            let meaning = this.name(symbol, Meaning::extra(Kind::Open, cost));
            meaning.cost = cost;
            if meaning.kind == Kind::Wall {
                this.clash = Some(symbol.clone());
            }
        }
        for symbol in open {
            // Among costs a number is open already, at its own cost.
            let is_clash = match this.number(symbol) {
                Some(Number::Cost(_)) => {
                    this.get(&this.spell(symbol)).is_some_and(|it| it != Kind::Open)
                }
                _ => this.name(symbol, Meaning::plain(Kind::Open)).kind != Kind::Open,
            };
            this.clash = this.clash.take().or(is_clash.then(|| symbol.clone()));
        }
        for symbol in &options.also_open {
            if !matches!(this.number(symbol), Some(Number::Cost(_))) {
                this.name(symbol, Meaning::extra(Kind::Open, UNIT_COST));
            }
        }
        let numbers = this.named.keys().filter_map(|symbol| this.number(symbol));
        this.named_numbers = numbers.map(Number::value).filter(|it| !it.is_nan()).collect();
        this.named_numbers.sort_by(f64::total_cmp);
        this
    }

    /// Refuses a symbol that is named for two kinds of cell.
    pub(crate) fn check_names(&self) -> Result<()> {
        self.clash.as_ref().map_or(Ok(()), |text| {
            Err(Error::new(format!("{text:?} is named for two kinds of cell")))
        })
    }

    /// What a text would stand for if it were the first cell of the grid.
    pub(crate) fn guess(&self, text: &str) -> Option<Kind> {
        let symbol = self.spell(text);
        let listed = self.listed(&symbol).map(|meaning| meaning.kind);
        listed.or(self.unnamed_kind().filter(|_| symbol.chars().count() == 1))
    }

    /// Whether a text is a named or a default symbol of any kind, or a cost. Digits that touch may
    /// be a row of costs, so they are not known.
    pub(crate) fn knows(&self, text: &str) -> bool {
        let is_row = text.len() > 1
            && text.starts_with(|c: char| c.is_ascii_digit())
            && text.chars().all(char::is_alphanumeric);
        let symbol = canonical(text);
        default_kind(&symbol).is_some()
            || self.names(&symbol)
            || !is_row && self.number(text).is_some()
    }

    pub(crate) fn knows_char(&self, c: char) -> bool {
        self.knows(c.encode_utf8(&mut [0; 4]))
    }

    /// Whether any number, or any symbol at all, may be a cell.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.costs || self.others.is_some()
    }

    pub(crate) fn names(&self, symbol: &str) -> bool {
        self.named.contains_key(symbol)
    }

    /// Whether a symbol is named only for its cost or for a puzzle rule.
    pub(crate) fn names_as_extra(&self, text: &str) -> bool {
        self.named.get(&*self.spell(text)).is_some_and(|meaning| meaning.is_extra)
    }

    /// Whether named symbols replace the defaults of a kind.
    pub(crate) fn names_kind(&self, kind: Kind) -> bool {
        self.replaced[kind as usize]
    }

    /// Whether a named symbol is more than one character.
    pub(crate) fn names_a_word(&self) -> bool {
        self.named.keys().any(|symbol| symbol.chars().count() > 1)
    }

    /// Whether a setting may override what a number means among costs.
    #[inline]
    pub(super) fn names_number(&self, number: Number) -> bool {
        self.named_numbers.binary_search_by(|named| named.total_cmp(&number.value())).is_ok()
    }

    /// The number that a text spells, if numbers are costs.
    pub(crate) fn number(&self, text: &str) -> Option<Number> {
        self.costs.then(|| Number::parse(text.as_bytes()))?
    }

    /// The one spelling of a symbol.
    #[inline]
    pub(super) fn spell<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = canonical(text);
        self.number(&text).and_then(Number::spelling).map_or(text, Cow::Owned)
    }

    /// The meaning that the settings or the defaults give a symbol in its one spelling.
    pub(super) fn listed(&self, symbol: &str) -> Option<Meaning> {
        let applies = |&kind: &Kind| {
            !self.names_kind(kind)
                && (self.default_markers || matches!(kind, Kind::Open | Kind::Wall))
                && !(self.costs && symbol == "-")
        };
        match (self.named.get(symbol), self.number(symbol), self.others) {
            (Some(&meaning), ..) => Some(meaning),
            (_, Some(Number::Cost(Cost::Whole(0)) | Number::TooLarge), _) => None,
            (_, Some(Number::Cost(cost)), _) => Some(Meaning::extra(Kind::Open, cost)),
            (_, number, _) if number.is_some() || self.costs && symbol == "#" => {
                Some(Meaning::extra(Kind::Wall, UNIT_COST))
            }
            (.., Some(kind)) => {
                (!self.is_run_of_cells(symbol)).then(|| Meaning::extra(kind, UNIT_COST))
            }
            _ => default_kind(symbol).filter(applies).map(Meaning::plain),
        }
    }

    /// Wall or floor, if only the other was named. Any one symbol may then be of this kind.
    pub(super) fn unnamed_kind(&self) -> Option<Kind> {
        match (self.names_kind(Kind::Wall), self.names_kind(Kind::Open)) {
            _ if self.is_open_ended() => None,
            (true, false) => Some(Kind::Open),
            (false, true) => Some(Kind::Wall),
            _ => None,
        }
    }

    /// Gives a symbol a meaning unless it has one, and returns the one that it has.
    pub(super) fn name(&mut self, symbol: &str, meaning: Meaning) -> &mut Meaning {
        self.replaced[meaning.kind as usize] |= !meaning.is_extra;
        self.named.entry(self.spell(symbol).into_owned()).or_insert(meaning)
    }

    /// Whether a word such as `##.` holds a named sign, and so is several cells and not one symbol.
    fn is_run_of_cells(&self, word: &str) -> bool {
        let is_named_sign =
            |c: char| !c.is_alphanumeric() && self.names(c.encode_utf8(&mut [0; 4]));
        word.contains(is_named_sign) && Number::parse(word.as_bytes()).is_none()
    }

    fn get(&self, symbol: &str) -> Option<Kind> {
        self.named.get(symbol).map(|meaning| meaning.kind)
    }
}

fn default_kind(symbol: &str) -> Option<Kind> {
    match symbol {
        "1" | "#" | "█" | "X" | "*" | "%" => Some(Kind::Wall),
        "0" | "." | "O" | "-" | " " => Some(Kind::Open),
        "3" | "S" | "s" | "A" | "P" => Some(Kind::Start),
        "4" | "G" | "g" | "E" | "e" | "F" | "B" => Some(Kind::Goal),
        _ => None,
    }
}
