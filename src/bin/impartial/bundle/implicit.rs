//! Code that a solution can use without naming it, and what betrays such a use.

use crate::bundle::library::{Kind, Library, Unit};

/// Which impls a row is about.
enum Subject {
    /// Those of a trait from `std`.
    Trait(&'static str),
    /// Those of `ImpartialGame` for a pointer, given by its first token.
    Pointer(&'static str),
    /// Those in a module, by its path.
    Module(&'static str),
    /// That of a trait for one type.
    Pair(&'static str, &'static str),
    /// `Debug` for an engine or a sum, which the library itself never prints.
    OpaqueDebug,
}

pub struct Row {
    subject: Subject,
    /// The words, methods or operators of a solution that may need the impls.
    pub clues: &'static [&'static str],
    /// Text that the compiler's message has if they are missing.
    pub complaints: &'static [&'static str],
    /// Whether a template has them even if it does not ask for their module.
    pub is_standard: bool,
}

/// The clue for a tuple of games, which no single word gives away.
pub const TUPLE_OF_GAMES: &str = "(game, game)";
/// The clue for a format string with `{:?}`.
pub const DEBUG_FORMAT: &str = "{:?}";
/// The clue for any format string.
pub const FORMAT: &str = "{}";

const fn standard(
    subject: Subject,
    clues: &'static [&'static str],
    complaints: &'static [&'static str],
) -> Row {
    Row { subject, clues, complaints, is_standard: true }
}

const fn optional(
    subject: Subject,
    clues: &'static [&'static str],
    complaints: &'static [&'static str],
) -> Row {
    Row { subject, clues, complaints, is_standard: false }
}

pub const ROWS: &[Row] = &[
    standard(
        Subject::Trait("From"),
        &[
            "from",
            "into",
            "try_from",
            "try_into",
            "From",
            "Into",
            "TryFrom",
            "TryInto",
            "histogram",
        ],
        &["From<", "Into<", "mismatched types"],
    ),
    standard(
        Subject::Trait("FromStr"),
        &["parse", "from_str", "FromStr", "input"],
        &["FromStr", "from_str"],
    ),
    standard(
        Subject::OpaqueDebug,
        &[DEBUG_FORMAT, "Debug", "dbg", "assert_eq", "assert_ne", "unwrap_err", "expect_err"],
        &["Debug"],
    ),
    standard(
        Subject::Pair("Debug", "Nimber"),
        &[
            DEBUG_FORMAT,
            "Debug",
            "dbg",
            "assert_eq",
            "assert_ne",
            "unwrap_err",
            "expect_err",
            "unwrap",
            "expect",
        ],
        &["Debug"],
    ),
    standard(
        Subject::Pair("Options", "OptionList"),
        &[".options", "Options", "BoxedGame"],
        &["Options<"],
    ),
    optional(Subject::Pair("Options", "Vec"), &[".options", "Options"], &["Options<"]),
    standard(Subject::Pair("Display", "HeapGame"), &[FORMAT, "to_string", "Display"], &["Display"]),
    standard(Subject::Pair("ImpartialGame", "HeapGame"), &["HeapGame"], &["HeapGame"]),
    standard(
        Subject::Pair("FromStr", "Nimber"),
        &["parse", "from_str", "FromStr", "input"],
        &["Nimber"],
    ),
    standard(Subject::Trait("Sum"), &["sum", "Sum"], &["Sum", "summing"]),
    standard(Subject::Pair("Add", "Nimber"), &["+", "add", "Add"], &["cannot add", "Add", "`add"]),
    standard(
        Subject::Pair("AddAssign", "Nimber"),
        &["+", "add_assign", "AddAssign"],
        &["+=", "AddAssign", "add_assign"],
    ),
    standard(
        Subject::Pair("Display", "Conjecture"),
        &[FORMAT, "to_string", "Display"],
        &["Display"],
    ),
    standard(Subject::Pair("Display", "Outcome"), &[FORMAT, "to_string", "Display"], &["Display"]),
    standard(
        Subject::Pair("Default", "Limits"),
        &["default", "Default", "take", "unwrap_or_default", "or_default"],
        &["Default", "`default"],
    ),
    optional(Subject::Trait("AsMut"), &[], &[]),
    standard(Subject::Pointer("&"), &["&"], &["&"]),
    optional(Subject::Pointer("Box"), &["Box::new", "Box::from", "Box<game>"], &["Box<"]),
    optional(Subject::Pointer("Arc"), &["Arc"], &["Arc<"]),
    optional(Subject::Module("game::tuple"), &[TUPLE_OF_GAMES], &["`(", "&("]),
    optional(
        Subject::Module("nimber::field"),
        &[
            "*",
            "/",
            "mul",
            "div",
            "mul_assign",
            "div_assign",
            "product",
            "Mul",
            "Div",
            "MulAssign",
            "DivAssign",
            "Product",
        ],
        &["multiply", "divide", "*=", "/=", "Mul", "Div", "Product", "product", "`mul", "`div"],
    ),
];

/// Modules that add methods to a type from elsewhere. A template has those methods only if it asks
/// for the module, or for something that the module defines.
pub const EXTRAS: &[&str] = &[
    "nimber::field",
    "nimber::logarithm",
    "game::hooked",
    "tables::ranges",
    "solver::best_play",
    "misere::best_play",
];

/// Methods that a template has exactly if it has a certain type, wherever they are defined.
pub const TIED_METHODS: &[(&str, &str)] = &[
    ("with_known_value", "FromFn"),
    ("with_dense_index", "FromFn"),
    ("heap_view", "HeapView"),
    ("with_heap_view", "HeapView"),
    ("move_words", "MixedMove"),
    ("check_guess", "GuessError"),
    ("lost_positions", "GuessError"),
    ("solved", "Solved"),
];

impl Row {
    pub fn module(&self) -> Option<&'static str> {
        match self.subject {
            Subject::Module(path) => Some(path),
            _ => None,
        }
    }

    /// Whether the row is about this impl or macro call.
    pub fn covers(&self, library: &Library, unit: &Unit) -> bool {
        let (subject, of_trait) = match &unit.kind {
            Kind::Impl { subject, of_trait: Some(of_trait), .. } => {
                (subject.as_str(), of_trait.as_str())
            }
            Kind::MacroCall(_) => ("", ""),
            _ => return false,
        };
        match self.subject {
            Subject::Trait(name) => of_trait == name,
            Subject::Pointer(first) => of_trait == "ImpartialGame" && subject == first,
            Subject::Pair(name, own) => of_trait == name && subject == own,
            Subject::Module(path) => library.modules[unit.module].path == path,
            Subject::OpaqueDebug => {
                let mut calls = unit.children.iter().flat_map(|&child| &library.units[child].calls);
                let is_opaque = calls.any(|call| call.name == "finish_non_exhaustive");
                of_trait == "Debug"
                    && (is_opaque || ["Sum", "Summands", "KnownMoves"].contains(&subject))
            }
        }
    }
}
