//! The errors for unknown and conflicting symbols, with the settings that resolve them.

use mazeway_grid::{Cost, Help, Setting};

use super::{
    meaning::Kind,
    number::Number,
    symbols::{Symbol, SymbolTable},
};
use crate::{
    Others,
    error::{Error, Result},
    text::token::number,
};

const ROLES: [(Kind, Setting, &str); 4] = [
    (Kind::Wall, Setting::Wall, "wall"),
    (Kind::Open, Setting::Open, "floor"),
    (Kind::Start, Setting::StartMark, "start"),
    (Kind::Goal, Setting::GoalMark, "goal"),
];

impl SymbolTable {
    /// Fails if the grid used a rejected symbol. Unless it was read to its end, the counts are
    /// lower bounds.
    pub(crate) fn check_used(&self, is_complete: bool) -> Result<()> {
        let rejected = || self.used.iter().filter(|symbol| symbol.rejection.is_some());
        let unknown: Vec<_> = rejected().filter(|symbol| symbol.meaning.is_none()).collect();
        let Some(symbol) = unknown.first().copied().or(rejected().next()) else {
            return if is_complete { self.check_floor() } else { Ok(()) };
        };
        let text = &*symbol.text;
        let mut error = match (symbol.meaning, self.number(text)) {
            (Some(meaning), _) => self.conflict(meaning.kind),
            (_, Some(Number::Cost(Cost::Whole(0)))) => {
                Error::new("a cost of 0 could be a wall or a free cell")
                    .help(Help::set(Setting::Wall, 0).when("if it is a wall"))
                    .help(Help::set(Setting::Cost, "0=0").when("if it is free"))
            }
            (_, Some(_)) => Error::new("this cost is too large: the limit is 2^64 - 1")
                .help(Help::set(Setting::Wall, text).when("if it stands for a wall")),
            _ if text.contains(char::REPLACEMENT_CHARACTER) => {
                Error::new("these bytes are not text").help("save the file as UTF-8")
            }
            _ if matches!(text, "..." | "…") => {
                Error::new("\"...\" stands for cells that were left out")
                    .help("print the whole array; in numpy, with threshold=sys.maxsize")
            }
            _ => self.unknown(&unknown, is_complete),
        };
        if !self.costs && number(text).is_some() {
            error = error.help(Help::choose(Setting::Profile).when("if this number is not a cell"));
        }
        let location = symbol.rejection.as_ref().and_then(|it| it.location.clone());
        Err(Error { location: location.map(Box::new), ..error })
    }

    /// Dots and spaces are both floor only among walls, and dashes only among `#`.
    fn check_floor(&self) -> Result<()> {
        let wall = self.used(Kind::Wall).next();
        if self.names_kind(Kind::Wall) || self.names_kind(Kind::Open) {
            Ok(())
        } else if wall.is_none() && self.used_plain(Kind::Open).count() > 1 {
            Err(self.conflict(Kind::Open))
        } else if wall != Some("#") && self.has_default_dashes() {
            Err(self.suggest_roles(Error::new("\"-\" is floor only among \"#\""), "-", None))
        } else {
            Ok(())
        }
    }

    fn lacks_floor(&self) -> bool {
        self.used(Kind::Open).next().is_none() && !self.names_kind(Kind::Wall)
    }

    fn has_default_dashes(&self) -> bool {
        !self.names("-") && self.used_plain(Kind::Open).eq(["-"])
    }

    fn unknown(&self, symbols: &[&Symbol], is_complete: bool) -> Error {
        let count = |symbol: &Symbol| symbol.rejection.as_ref().map_or(0, |it| it.count);
        let list: Vec<_> =
            symbols.iter().map(|it| format!("{:?} ×{}", it.text, count(it))).collect();
        let plural = if list.len() > 1 { "s" } else { "" };
        let rest = if is_complete { "" } else { " (as far as the grid could be read)" };
        // Among unknown symbols, a dash may as well be part of a drawing.
        let dash = if self.has_default_dashes() { "; \"-\" was taken for floor" } else { "" };
        let mut error =
            Error::new(format!("unknown symbol{plural} {}{rest}{dash}", list.join(", ")));
        let first = &*symbols[0].text;
        if Number::parse(first.as_bytes()) == Some(Number::TooLarge) {
            return self.suggest_roles(error, first, None);
        }
        let is_number = |symbol: &&Symbol| Number::parse(symbol.text.as_bytes()).is_some();
        let are_costs = !self.costs && symbols.iter().any(is_number);
        if are_costs {
            error = error.help(Help::choose(Setting::Costs).when("if the numbers are costs"));
        }
        error = self.suggest_roles(error, first, None);
        if !are_costs {
            let help = Help::set(Setting::Cost, format!("{first}=5"));
            error = error.help(help.when(format!("if {first:?} is floor that costs 5")));
        }
        if self.others.is_some() { error } else { error.help(self.suggest_others(first)) }
    }

    /// `others` turns the defaults off, so the symbols in use must be named with it. In a grid with
    /// neither wall nor floor, `first` stands for the floor.
    fn suggest_others(&self, first: &str) -> Help {
        let has = |kind| self.used_plain(kind).next().is_some();
        let (others, kind, role) = if has(Kind::Wall) {
            (Others::Open, Kind::Open, "floor")
        } else {
            (Others::Wall, Kind::Wall, "a wall")
        };
        let roles = ROLES.iter().filter(|role| role.0 != kind);
        let named = roles.flat_map(|role| self.used_plain(role.0).map(|text| (role.1, text)));
        let floor =
            (!has(Kind::Wall) && !has(Kind::Open) && !self.costs).then_some((Setting::Open, first));
        let help =
            named.chain(floor).fold(Help::default(), |help, (it, text)| help.and_set(it, text));
        help.and_set(Setting::Others, others).when(format!("if every other symbol is {role}"))
    }

    fn conflict(&self, kind: Kind) -> Error {
        let role = ROLES.iter().find(|role| role.0 == kind).map_or("", |role| role.2);
        let symbols: Vec<_> = self.used_plain(kind).collect();
        let list: Vec<_> = symbols.iter().map(|symbol| format!("{symbol:?}")).collect();
        let all = if list.len() > 2 { "all" } else { "both" };
        let error = Error::new(format!("{} cannot {all} be the {role}", list.join(" and ")));
        // The later symbol is the likelier to be something else, unless it is the usual floor.
        let [usual, odd] = if matches!(symbols[1], "." | " ") { [1, 0] } else { [0, 1] };
        let other_kind = if kind == Kind::Open { Kind::Wall } else { Kind::Open };
        let help = self.assign(symbols[usual], other_kind, Some(kind));
        self.suggest_roles(error, symbols[odd], Some(kind)).help(help)
    }

    /// Adds a suggestion for each role that a symbol could have. A marker's role is offered only
    /// if no other symbol has it, or it is the one in `conflict`.
    fn suggest_roles(&self, error: Error, symbol: &str, conflict: Option<Kind>) -> Error {
        let is_possible = |&kind: &Kind| {
            matches!(kind, Kind::Wall | Kind::Open)
                || symbol != " " && (Some(kind) == conflict || self.used(kind).next().is_none())
        };
        let kinds = ROLES.iter().map(|role| role.0).filter(is_possible);
        kinds.fold(error, |error, kind| error.help(self.assign(symbol, kind, conflict)))
    }

    /// The settings that give `symbol` a kind and leave the grid's other symbols as they are. A
    /// setting replaces the defaults of its kind, so it must repeat the symbols in use.
    fn assign(&self, symbol: &str, kind: Kind, conflict: Option<Kind>) -> Help {
        let mut help = Help::default();
        for (role, setting, name) in ROLES {
            let others = self.used_plain(role).filter(|&other| other != symbol);
            // If a grid of `1` and `2` has no floor yet, the one that is not the wall must be it.
            let is_floor = |other| kind == Kind::Wall && other == "1" && self.lacks_floor();
            if role == kind {
                let others = others.filter(|&other| !is_floor(other));
                help = others.chain([symbol]).fold(help, |help, text| help.and_set(setting, text));
                let article = if kind == Kind::Open { "" } else { "a " };
                help = help.when(format!("if {symbol:?} is {article}{name}"));
            } else if Some(role) == conflict {
                help = others.fold(help, |help, text| help.and_set(setting, text));
            }
        }
        help
    }
}
