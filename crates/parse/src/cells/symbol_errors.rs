//! The errors for unknown and conflicting symbols, with the settings that resolve them.

use mazeway_grid::{Help, Setting};

use super::symbols::{Kind, SymbolTable};
use crate::{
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
        let rejected =
            self.used.iter().filter_map(|symbol| Some((symbol, symbol.rejection.as_ref()?)));
        let unknown: Vec<_> =
            rejected.clone().filter(|(symbol, _)| symbol.kind.is_none()).collect();
        let Some((symbol, rejection)) = unknown.first().copied().or(rejected.clone().next()) else {
            return self.check_floor();
        };
        let mut error = match (symbol.kind, &*symbol.text) {
            (Some(kind), _) => self.conflict(kind),
            (_, text) if text.contains(char::REPLACEMENT_CHARACTER) => {
                Error::new("these bytes are not text").help("save the file as UTF-8")
            }
            (_, "..." | "…") => Error::new("\"...\" stands for cells that were left out")
                .help("print the whole array; in numpy, with threshold=sys.maxsize"),
            (_, text) => {
                let counts = unknown.iter().map(|(s, r)| format!("{:?} ×{}", s.text, r.count));
                let list = counts.collect::<Vec<_>>().join(", ");
                let plural = if unknown.len() > 1 { "s" } else { "" };
                let rest = if is_complete { "" } else { " (as far as the grid could be read)" };
                self.suggest_roles(
                    Error::new(format!("unknown symbol{plural} {list}{rest}")),
                    text,
                    None,
                )
            }
        };
        if number(&symbol.text).is_some() {
            error = error.help(Help::choose(Setting::Profile).when("if this number is not a cell"));
        }
        Err(Error { location: rejection.location.clone().map(Box::new), ..error })
    }

    /// Dots and spaces are both floor only if some other symbol is the wall.
    fn check_floor(&self) -> Result<()> {
        let has_no_wall = !self.names_kind(Kind::Wall) && self.used(Kind::Wall).next().is_none();
        if has_no_wall && !self.names_kind(Kind::Open) && self.used(Kind::Open).count() > 1 {
            return Err(self.conflict(Kind::Open));
        }
        Ok(())
    }

    fn conflict(&self, kind: Kind) -> Error {
        let role = ROLES.iter().find(|role| role.0 == kind).map_or("", |role| role.2);
        let symbols: Vec<_> = self.used(kind).collect();
        let list: Vec<_> = symbols.iter().map(|symbol| format!("{symbol:?}")).collect();
        let all = if list.len() > 2 { "all" } else { "both" };
        let error = Error::new(format!("{} cannot {all} be the {role}", list.join(" and ")));
        // The later symbol is the likelier to be something else, unless it is the usual floor.
        let [usual, odd] = if matches!(symbols[1], "." | " ") { [1, 0] } else { [0, 1] };
        let other_kind = if kind == Kind::Open { Kind::Wall } else { Kind::Open };
        self.suggest_roles(error, symbols[odd], Some(kind)).help(self.assign(
            symbols[usual],
            other_kind,
            Some(kind),
        ))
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
            let others = self.used(role).filter(|&other| other != symbol);
            if role == kind {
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
