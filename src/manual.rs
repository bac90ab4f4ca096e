//! The manual. Start with the [guide].
//!
//! These modules hold only text. They exist in the documentation, and not in the compiled crate.

/// Makes a module of each page. The first definition of a link's label is the one that counts, so
/// these lead to modules where the page's own lead to files.
macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        /// [guide]: crate::manual::guide
        /// [recipes]: crate::manual::recipes
        /// [patterns]: crate::manual::patterns
        /// [opponent]: crate::manual::opponent
        /// [testing]: crate::manual::testing
        /// [contests]: crate::manual::contests
        /// [rulesets]: crate::manual::rulesets
        /// [heap-games]: crate::manual::heap_games
        /// [search]: crate::manual::search
        /// [misere]: crate::manual::misere
        /// [command-line]: crate::manual::command_line
        /// [serde]: crate::manual::serde
        /// [limits]: crate::manual::limits
        /// [performance]: crate::manual::performance
        /// [architecture]: crate::manual::architecture
        ///
        #[doc = include_str!(concat!("../docs/", $file))]
        pub mod $module {}
    )*};
}

pages! {
    guide: "guide.md",
    recipes: "recipes.md",
    patterns: "patterns.md",
    opponent: "opponent.md",
    testing: "testing.md",
    contests: "contests.md",
    rulesets: "rulesets.md",
    heap_games: "heap-games.md",
    search: "search.md",
    misere: "misere.md",
    command_line: "command-line.md",
    serde: "serde.md",
    limits: "limits.md",
    performance: "performance.md",
    architecture: "architecture.md",
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod readme {}
